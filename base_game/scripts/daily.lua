-- The round of the day: what happens each hour, and each morning.

local census = require("scripts.census")

local MORNING_HOUR = 6
---The stores are searched for empty slots only while they are so few.
local MOST_STORES = 40
local FEWEST_SLOTS = 3

game.effect("each_hour", { doc = "The weather changes, and travellers and raiders come and go." }, function()
  game.apply({ { change_weather = true }, { draw_travellers = true }, { end_raid = true }, { record_peak = true } })
end)

game.effect("have_ideas", { doc = "Each adult gives one insight." }, function(ctx)
  ctx.faction:add_currency(census.adults(ctx.faction))
end)

game.effect("warn_of_shortage", {
  doc = "Tells the player if food, water, beds or room are running short.",
}, function(ctx)
  local population = census.population(ctx.faction)
  if census.supply(ctx.faction, "food") < population then
    game.notify("short_of_food")
  end
  if 2 * census.supply(ctx.faction, "drink") < population then
    game.notify("short_of_water")
  end
  if ctx.faction:beds() < population then
    game.notify("short_of_beds")
  end
  local stores = game.count({ component = "storage", owner = ctx.faction })
  if stores <= MOST_STORES and census.free_slots(ctx.faction) < FEWEST_SLOTS then
    game.notify("short_of_room")
  end
end)

game.effect("morning", { doc = "All that happens once a day." }, function()
  game.apply({
    { have_ideas = true },
    { pay_upkeep = true },
    { take_heart = true },
    { bear_children = true },
    { expect_trader = true },
    { tempt_raiders = true },
    { warn_of_shortage = true },
    { warn_of_pollution = true },
  })
end)

game.on("start", function()
  game.apply({ change_weather = true })
  storage.hour = game.calendar().hour
end)

-- An hour need not be a whole number of ticks, so the clock is watched rather than counted along with.
game.every(10, function()
  local hour = game.calendar().hour
  if hour ~= storage.hour then
    storage.hour = hour
    game.apply({ each_hour = true })
    if hour == MORNING_HOUR then
      game.apply({ morning = true })
    end
  end
end)

game.on("action_completed", function(event)
  game.notify("action_completed", { action = { action = event.action } })
end)
