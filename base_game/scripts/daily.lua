-- The round of the day: the weather each hour, and ideas and newcomers in the morning.

local census = require("scripts.census")

local MORNING_HOUR = 6

game.condition(
  "attracts_settlers",
  { doc = "There is a bed to spare, two days' food and a day's water." },
  function(ctx)
    local population = #census.people(ctx.faction)
    return population > 0
      and census.beds(ctx.faction) > population
      and census.supply(ctx.faction, "food") >= 2 * population
      and census.supply(ctx.faction, "drink") >= population
  end
)

game.effect("morning", { doc = "Each person has had an idea, and a settler may come." }, function(ctx)
  ctx.faction:add_currency(#census.people(ctx.faction))
  if game.holds({ attracts_settlers = true }) then
    game.apply({ welcome_settlers = 1 })
  end
end)

-- An hour need not be a whole number of ticks, so the clock is watched rather than counted along with.
game.every(10, function()
  local hour = game.calendar().hour
  if hour ~= storage.hour then
    game.apply({ change_weather = true })
    if hour == MORNING_HOUR then
      game.apply({ morning = true })
    end
  end
  storage.hour = hour
end)

game.on("action_completed", function(event)
  game.notify("action_completed", { action = { action = event.action } })
end)
