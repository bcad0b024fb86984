-- What the inspector shows of each of an entity's components. Each function gives false where there is nothing to show.

local common = require("panels.common")
local items = require("panels.items")
local windows = require("panels.windows")

local ORDER_BATCHES = 5
---The components of which less is better, and what their rate is shown as.
local HARMFUL = { inventory = "rot", emission = "emission", market = "price" }
---The rules use the rates of these as switches, which the inspector shows in other ways.
local SWITCHES = { cesspit = true }

local components = {}

local is_filtering, filter_choice = false, { tab = items.GROUPS[1] }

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
    local made = common.def("recipe", recipe)
    local allowed, reason = game.holds(made.prereq, { faction = game.player(), entity = entity })
    local ordered = production.picked == recipe and production.ordered or 0
    lines[#lines + 1] = ui.button(
      game.text("place_order", { count = ORDER_BATCHES, recipe = { recipe = recipe } }),
      function()
        ui.send("set_recipe", { entity = entity, recipe = recipe, batches = ordered + ORDER_BATCHES })
      end,
      {
        disabled = not allowed,
        tip = items.exchange(made) .. "\n" .. (not allowed and reason or game.text("order_tip")),
      }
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
function components.farm(entity)
  local farm, definition = entity:farm(), entity:component("farm")
  if not (farm and definition) then
    return false
  end
  return ui.column({
    ui.progress(farm.progress, game.text("stage_" .. farm.stage)),
    ui.label(farm.status),
    ui.label(items.exchange({ inputs = definition.needs, outputs = definition.crop }), { style = "weak" }),
  })
end

---@param entity Entity
---@return Widget|false
function components.pasture(entity)
  local pasture, definition = entity:pasture(), entity:component("pasture")
  if not (pasture and definition) then
    return false
  end
  local herd = { animal = { item = definition.animal }, count = pasture.animals, most = definition.herd }
  local terms = {
    hours = common.hours(definition.every),
    feed = common.item_list(definition.feed),
    gives = common.item_list(definition.gives),
  }
  return ui.column({
    ui.label(game.text("herd", herd), { style = "strong" }),
    ui.progress(pasture.progress, game.text("next_feeding")),
    ui.label(pasture.status),
    ui.label(game.text("herd_terms", terms), { style = "weak" }),
  })
end

---@param entity Entity
---@return Widget|false
function components.housing(entity)
  local housing = entity:component("housing")
  return housing ~= nil and ui.label(game.text("residents", { count = entity:residents(), beds = housing.beds }))
end

---@param entity Entity
---@return Widget|false
function components.durability(entity)
  local left, most = entity:durability()
  -- A person's is their health, which is among their needs.
  if not (left and most) or entity:component("person") then
    return false
  end
  local text = game.text("condition", { left = math.ceil(left), most = math.ceil(most) })
  return left < most and common.meter(left / most, text, left < most / 2) or ui.label(text, { style = "weak" })
end

---@param entity Entity
---@return Widget|false
function components.weapon(entity)
  local weapon = entity:component("weapon")
  if not weapon then
    return false
  end
  local damage = weapon.damage * entity:rate("weapon") * game.ticks("1s") / math.max(weapon.every, 1)
  return ui.label(game.text("weapon", { damage = math.round(damage), range = weapon.range }))
end

---@param entity Entity
---@return Widget|false
function components.gate(entity)
  if not entity:component("portal") then
    return false
  end
  local is_open = entity:is_open()
  return ui.button(game.text(is_open and "bar_gate" or "unbar_gate"), function()
    ui.send("set_open", { entity = entity, open = not is_open })
  end, { selected = not is_open, tip = game.text("bar_gate_tip") })
end

---@param entity Entity
---@return Widget|false
function components.barracks(entity)
  local barracks, count = entity:component("barracks"), 0
  if not barracks then
    return false
  end
  for _, guard in ipairs(entity:state("barracks").guards) do
    count = count + (guard:exists() and 1 or 0)
  end
  local has_arms, lack = game.holds({ has_items = barracks.arms })
  return ui.column({
    ui.label(game.text("posts", { count = count, posts = barracks.posts })),
    count < barracks.posts and not has_arms and ui.label(lack or "", { style = "bad" }),
  })
end

---@param entity Entity
---@return Widget|false
function components.latrine(entity)
  local latrine = entity:component("latrine")
  if not latrine then
    return false
  end
  local share = entity:state("latrine").uses / latrine.holds
  return common.meter(
    share,
    game.text(share >= 1 and "needs_cleaning" or "filled", { share = common.percent(share) }),
    share >= 1
  )
end

---@param entity Entity
---@return Widget|false
function components.market(entity)
  return entity:component("market") ~= nil and windows.button("barter")
end

---@param entity Entity
---@return Widget|false
function components.radio(entity)
  local production = entity:component("production")
  local is_mast = production ~= nil and table.find(production.recipes, "base:bearing") ~= nil
  return is_mast and ui.label(game.text("bearings", { count = storage.bearings or 0 }), { style = "strong" })
end

---Those that change nothing are left out, as a field alone has nine.
---@param entity Entity
---@return Widget|false
function components.multipliers(entity)
  local lines = {}
  for _, factor in ipairs(entity:multipliers()) do
    local component = factor.component:match("[^:]*$")
    local effect = HARMFUL[component] or common.def("multiplier", factor.multiplier).affects
    local is_shown = math.abs(factor.value - 1) >= 0.005 and (effect ~= "rot" or next(entity:items()) ~= nil)
    if is_shown and not SWITCHES[component] then
      local args = { name = { multiplier = factor.multiplier }, share = common.percent(factor.value) }
      local is_good = (factor.value > 1) == (HARMFUL[component] == nil)
      lines[#lines + 1] = ui.label(game.text("factor_" .. effect, args), { style = is_good and "good" or "bad" })
    end
  end
  return #lines > 0 and ui.column(lines)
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
  local ids, buttons = items.grouped()[filter_choice.tab], {}
  for _, accepted in ipairs({ true, false }) do
    buttons[#buttons + 1] = ui.button(game.text(accepted and "all" or "none"), function()
      for _, item in ipairs(ids) do
        ui.send("set_filter", { entity = entity, item = item, accepted = accepted })
      end
    end)
  end
  for _, item in ipairs(ids) do
    local accepted = entity:accepts(item)
    buttons[#buttons + 1] = ui.button(game.name("item", item), function()
      ui.send("set_filter", { entity = entity, item = item, accepted = not accepted })
    end, { selected = accepted })
  end
  return ui.column({
    ui.button(game.text("takes"), function()
      is_filtering = not is_filtering
    end, { selected = is_filtering }),
    is_filtering and ui.column({ common.tabs(filter_choice, items.GROUPS), ui.separator(), ui.row(buttons) }),
  })
end

return components
