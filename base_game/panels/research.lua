-- One action as a widget: its terms, and the button that starts it. The tree and the goals both show these.

local common = require("panels.common")

local research = {}

---@param id string
---@return string
function research.terms(id)
  local action = common.def("action", id)
  local price = action.price
  local cost = type(price) == "table" and common.item_list(price) or game.text("insight", { count = price })
  return game.text("terms", { price = cost, hours = common.hours(action.length) })
end

---@param id string
---@return boolean
function research.is_done(id)
  return game.player():has_completed(id) and not common.def("action", id).repeatable
end

---@param id string
---@return string
function research.tip(id)
  local _, reason = game.player():can_start_action(id)
  return table.concat({ common.description("action", id), research.terms(id), reason }, "\n")
end

---@param id string
---@param text string
---@return Widget widget A bar while it is under way.
function research.start_button(id, text)
  local progress = game.player():action(id).progress
  return progress and ui.progress(progress, common.percent(progress))
    or ui.button(text, function()
      ui.send("start_action", id)
    end, { disabled = not game.player():can_start_action(id), tip = research.tip(id) })
end

---@param id string
---@return Widget widget For a column.
function research.shortcut(id)
  local player = game.player()
  local progress, _, reason = player:action(id).progress, player:can_start_action(id)
  return progress and ui.progress(progress, game.name("action", id))
    or ui.column({
      research.start_button(id, game.text("start_named", { action = { action = id } })),
      reason ~= nil and ui.label(reason, { style = "weak" }),
    })
end

return research
