-- Every mod's items in three groups, each short enough for the screen, and how one item is shown.

local census = require("scripts.census")
local common = require("panels.common")

local items = { GROUPS = { "materials", "food", "other" } }

local GROUP_OF_TAG = { material = "materials", food = "food", drink = "food", produce = "food" }

---@return table<string, string[]> ids By group, in the order of their names.
local function sort_into_groups()
  local groups = { materials = {}, food = {}, other = {} }
  for _, id in ipairs(common.by_name("item", table.clone(game.defs("item")))) do
    local group = "other"
    for tag, its_group in pairs(GROUP_OF_TAG) do
      group = census.has_tag(common.def("item", id), tag) and its_group or group
    end
    table.insert(groups[group], id)
  end
  return groups
end

items.grouped = common.once(sort_into_groups)

---@param id string
---@return Widget
function items.swatch(id)
  return ui.swatch(common.def("item", id).color or "#999999")
end

---@param id string
---@return Widget
function items.label(id)
  local item, lines = common.def("item", id), { common.description("item", id) }
  if item.rots then
    lines[#lines + 1] = game.text("keeps_for", { days = math.round(item.rots.after / game.ticks("1d")) })
  end
  lines[#lines + 1] = game.text("worth_each", { worth = item.worth })
  return ui.label(game.name("item", id), { tip = table.concat(lines, "\n") })
end

---@param recipe table<string, any>
---@return string
function items.exchange(recipe)
  local sides = { inputs = common.item_list(recipe.inputs), outputs = common.item_list(recipe.outputs) }
  return game.text(sides.inputs == "" and "makes" or sides.outputs == "" and "uses" or "exchange", sides)
end

return items
