-- What the inspector shows of each of an entity's components. Each function gives false where there is nothing to show.

local common = require("panels.common")

local ORDER_BATCHES = 5

local components = {}

---@param entity Entity
---@return Widget|false
function components.production(entity)
  local production, definition = entity:production(), entity:component("production")
  if not (production and definition) then
    return false
  end
  local lines = {
    production.recipe and ui.progress(production.progress, game.name("recipe", production.recipe)) or false,
    ui.label(production.status),
    production.ordered and ui.label(game.text("ordered", { count = production.ordered })) or false,
  }
  for _, recipe in ipairs(definition.recipes) do
    local ordered = production.picked == recipe and production.ordered or 0
    lines[#lines + 1] = ui.button(
      game.text("order", { count = ORDER_BATCHES, recipe = { recipe = recipe } }),
      function()
        ui.send("set_recipe", { entity = entity, recipe = recipe, batches = ordered + ORDER_BATCHES })
      end,
      { tip = game.text("order_tip") }
    )
  end
  lines[#lines + 1] = production.ordered ~= nil
    and ui.button(game.text("cancel_order"), function()
      ui.send("set_recipe", { entity = entity })
    end)
  return ui.column(lines)
end

---@param entity Entity
---@return Widget|false
function components.multipliers(entity)
  local cells = {}
  for _, factor in ipairs(entity:multipliers()) do
    local style = factor.value < 0.95 and "bad" or factor.value > 1.05 and "good" or "normal"
    local affects = assert(game.def("multiplier", factor.multiplier), "it is listed").affects
    cells[#cells + 1] = ui.label(game.name("multiplier", factor.multiplier))
    cells[#cells + 1] = ui.label(common.percent(factor.value), { style = style })
    cells[#cells + 1] = ui.label(game.text("of_" .. affects), { style = "weak" })
  end
  return #cells > 0 and ui.grid(3, cells)
end

---@param entity Entity
---@return Widget|false
function components.power(entity)
  local grid, priority = entity:grid(), entity:power_priority()
  if not grid then
    local is_electric = priority or entity:component("generator") or entity:component("battery")
    return is_electric and ui.label(game.text("no_grid"), { style = "bad" }) or false
  end
  local figures = { supply = math.round(grid.output + grid.standby), demand = math.round(grid.demand) }
  local fuel = entity:fuel()
  return ui.column({
    ui.label(game.text("grid", figures), { style = figures.supply < figures.demand and "bad" or "normal" }),
    grid.capacity > 0 and ui.progress(grid.stored / grid.capacity, game.text("charge")),
    next(fuel) ~= nil and ui.label(game.text("fuel", { items = common.item_list(fuel) })),
    priority ~= nil and ui.button(game.text("serve_first"), function()
      ui.send("set_power_priority", { entity = entity, priority = priority > 0 and 0 or 1 })
    end, { selected = priority > 0 }),
  })
end

---@param entity Entity
---@return Widget|false
function components.storage(entity)
  if not entity:component("storage") then
    return false
  end
  local buttons = {}
  for _, item in ipairs(game.defs("item")) do
    local accepted = entity:accepts(item)
    buttons[#buttons + 1] = ui.button(game.name("item", item), function()
      ui.send("set_filter", { entity = entity, item = item, accepted = not accepted })
    end, { selected = accepted })
  end
  return ui.column({ ui.label(game.text("takes"), { style = "weak" }), ui.grid(3, buttons) })
end

return components
