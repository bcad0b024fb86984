-- The switch that hands the town to the governor, and what the governor did last.

local governor = {}

---@return boolean
local function is_on()
  return (storage.governor or "off") ~= "off"
end

---@return Widget
function governor.switch()
  return ui.button(game.text("governor"), function()
    ui.send("set_governor", not is_on())
  end, { selected = is_on(), tip = game.text("governor_tip") })
end

---@return Widget|false
function governor.last_move()
  local move = is_on() and storage.governor_did
  local kind = move and (move.building and "building" or "action")
  -- A saved id may be of a mod that is gone.
  if not (move and kind and game.def(kind, move[kind])) then
    return false
  end
  return ui.label(game.text("governor_did", { move = game.name(kind, move[kind]) }), { style = "weak" })
end

return governor
