-- The round of the day: news and newcomers in the morning, supper in the evening.

local census = require("scripts.census")

---Someone who misses this many suppers in a row leaves.
local PATIENCE_DAYS = 3

---@type table<integer, string>
local EFFECT_BY_HOUR = { [6] = "morning", [19] = "supper" }

game.condition("attracts_settlers", { doc = "There is a bed to spare, and two days' food." }, function(ctx)
  local population = #census.people(ctx.faction)
  return population > 0 and census.beds(ctx.faction) > population and census.food(ctx.faction) >= 2 * population
end)

game.effect("morning", { doc = "Each person has had an idea, and a settler may come." }, function(ctx)
  ctx.faction:add_currency(#census.people(ctx.faction))
  if game.holds({ attracts_settlers = true }) then
    game.apply({ welcome_settlers = 1 })
  end
end)

game.effect("supper", { doc = "Each person eats one food, or goes hungry." }, function(ctx)
  local hungry = 0
  for place, person in ipairs(census.people(ctx.faction)) do
    local _, food = census.food(ctx.faction)
    local shares = place % 3 == 0 and hungry == 0 and ctx.faction:has_completed("rationing")
    local state = person:state("person")
    if shares or (food and ctx.faction:take({ [food] = 1 })) then
      person:set_state("person", { hungry_days = 0 })
    elseif state.hungry_days + 1 < PATIENCE_DAYS then
      person:set_state("person", { hungry_days = state.hungry_days + 1 })
      hungry = hungry + 1
    else
      game.notify("settler_left", { name = state.name })
      person:remove()
    end
  end
  if hungry > 0 then
    game.notify("went_hungry", { count = hungry })
  end
end)

-- An hour need not be a whole number of ticks, so the clock is watched rather than counted along with.
game.every(10, function()
  local hour = game.calendar().hour
  if hour ~= storage.hour then
    game.apply({ change_weather = true })
    if EFFECT_BY_HOUR[hour] then
      game.apply({ [EFFECT_BY_HOUR[hour]] = true })
    end
  end
  storage.hour = hour
end)

game.on("action_completed", function(event)
  game.notify("action_completed", { action = { action = event.action } })
end)
