-- The button that picks up a building, which the build menu and the goals both offer.

local common = require("panels.common")

local placing = {
  ---Whether the building agent chooses the site, in place of the player.
  is_automatic = false,
}

---@param id string
---@return string? text What the stock lacks of a building's cost, if anything.
local function shortfall(id)
  local lacking = {}
  for item, count in pairs(common.def("building", id).construction.cost) do
    local missing = count - game.player():count(item)
    lacking[item] = missing > 0 and missing or nil
  end
  return next(lacking) and game.text("lacking", { items = common.item_list(lacking) })
end

---@param id string
---@return string
function placing.cost(id)
  return game.text("cost", { items = common.item_list(common.def("building", id).construction.cost) })
end

---@return string? building
function placing.in_hand()
  local _, tool = ui.tool()
  return tool and tool.building
end

---@param id string
---@param text string? By default its name, and how many there are.
---@return Widget button
---@return boolean is_allowed
function placing.button(id, text)
  local allowed, reason = game.holds(common.def("building", id).prereq)
  local in_hand, count = placing.in_hand() == id, game.count({ definition = id, owner = game.player() })
  local tip = { common.description("building", id), placing.cost(id), not allowed and reason or shortfall(id) }
  local name = game.name("building", id)
  local button = ui.button(text or count > 0 and string.format("%s (%d)", name, count) or name, function()
    if placing.is_automatic then
      ui.send("request_building", { building = id })
    else
      ui.set_tool(not in_hand and "place_building" or nil, { building = id })
    end
  end, { disabled = not allowed, selected = in_hand, tip = table.concat(tip, "\n") })
  return button, allowed
end

return placing
