-- What can be made by hand from the stock, and what has been ordered.

local common = require("panels.common")
local items = require("panels.items")
local windows = require("panels.windows")

local recipes = common.once(function()
  local ids = {}
  for _, id in ipairs(game.defs("recipe")) do
    ids[#ids + 1] = common.def("recipe", id).by_hand and id or nil
  end
  return common.by_name("recipe", ids)
end)

---@param recipe string
---@param batches integer 0 cancels the order.
---@param is_disabled boolean
---@return Widget
local function order_button(recipe, batches, is_disabled)
  return ui.button(batches > 0 and "+" .. batches or game.text("cancel"), function()
    ui.send("craft", { recipe = recipe, batches = batches })
  end, { disabled = is_disabled })
end

windows.add("crafting", function()
  local is_ordered, cells, queue = {}, {}, {}
  for _, order in ipairs(game.player():crafts()) do
    is_ordered[order.recipe] = true
    queue[#queue + 1] = ui.label(game.text("order", { count = order.batches, recipe = { recipe = order.recipe } }))
    queue[#queue + 1] = ui.progress(order.progress)
    queue[#queue + 1] = ui.label(order.status, { style = "weak" })
  end
  for _, id in ipairs(recipes()) do
    local recipe = common.def("recipe", id)
    local is_locked = not game.holds(recipe.prereq)
    local has_inputs, lack = game.holds({ has_items = recipe.inputs })
    cells[#cells + 1] = ui.label(game.name("recipe", id), { style = "strong" })
    cells[#cells + 1] = order_button(id, 1, is_locked)
    cells[#cells + 1] = order_button(id, 5, is_locked)
    cells[#cells + 1] = order_button(id, 0, not is_ordered[id])
    cells[#cells + 1] = ui.label(items.exchange(recipe), { style = common.alarm(not has_inputs), tip = lack })
  end
  -- Empty lines keep the window's height, so that an order does not move the buttons from under the pointer.
  for _ = #queue + 1, 3 * #recipes() do
    queue[#queue + 1] = ui.label("")
  end
  return ui.column({
    ui.label(game.text("crafting_tip"), { style = "weak" }),
    ui.grid(5, cells),
    ui.label(game.text("on_order"), { style = "heading" }),
    ui.grid(3, queue),
  })
end)
