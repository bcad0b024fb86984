-- The action tree, and the actions that are under way.

local common = require("panels.common")

---@param id string
---@return string
local function terms(id)
  local action = assert(game.def("action", id))
  local price = action.price
  local hours = math.round(action.length / game.ticks("1d") * 24)
  local cost = type(price) == "table" and common.item_list(price) or game.text("insight", { count = price })
  return game.text("terms", { price = cost, hours = hours })
end

---@param id string
---@return Widget
local function state_of(id)
  local player = game.player()
  local status, allowed, reason = player:action(id), player:can_start_action(id)
  if status.progress then
    return ui.progress(status.progress, math.floor(status.progress * 100) .. "%")
  elseif status.completions > 0 and not assert(game.def("action", id)).repeatable then
    return ui.label(game.text("done"), { style = "good" })
  end
  return ui.column({
    ui.button(terms(id), function()
      ui.send("start_action", id)
    end, { disabled = not allowed }),
    reason ~= nil and ui.label(reason, { style = "bad" }),
  })
end

ui.panel("actions", { anchor = "center" }, function()
  if not common.actions_open then
    return nil
  end
  local boxes = {}
  for _, id in ipairs(game.defs("action")) do
    local content = ui.column({
      ui.label(game.name("action", id), { style = "strong" }),
      ui.label(game.name("action", id, "description"), { style = "weak" }),
      state_of(id),
    })
    boxes[#boxes + 1] = { id = id, after = game.player():action(id).after, content = content }
  end
  local close = ui.button(game.text("close"), function()
    common.actions_open = false
  end)
  return ui.column({ ui.row({ ui.label(game.text("actions"), { style = "heading" }), close }), ui.graph(boxes) })
end)

ui.panel("under_way", { anchor = "right", title = "under_way" }, function()
  local bars = {}
  for _, id in ipairs(game.defs("action")) do
    local progress = game.player():action(id).progress
    bars[#bars + 1] = progress and ui.progress(progress, game.name("action", id))
  end
  return #bars > 0 and ui.column(bars) or nil
end)
