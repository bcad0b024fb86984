-- Who lives in the settlement.

local census = require("scripts.census")

local BEGINNINGS =
  { "Ar", "Bre", "Cal", "Dor", "El", "Fen", "Gar", "Hal", "Is", "Jo", "Kes", "Mar", "Ned", "Ro", "Tam" }
local ENDINGS = { "a", "an", "da", "en", "ic", "in", "la", "o", "ra", "sa", "us", "wyn" }

game.condition("has_population", {
  arg = "integer",
  doc = "At least this many people belong to the faction.",
}, function(ctx, wanted)
  return #census.people(ctx.faction) >= wanted, "too_few_people", { count = wanted }
end)

game.effect("welcome_settlers", {
  arg = "integer",
  doc = "So many people join, beside the faction's oldest home.",
}, function(ctx, count)
  local width, height = game.map_size()
  local x, y = width / 2, height / 2
  local home = game.entities({ component = "housing", owner = ctx.faction })[1]
  if home then
    x, y = home:position()
  end
  for _ = 1, count do
    local settler = ctx.faction:spawn_unit(
      "survivor",
      math.clamp(x + math.random() * 6 - 3, 0, width - 1),
      math.clamp(y + math.random() * 6 - 3, 0, height - 1)
    )
    local name = BEGINNINGS[math.random(#BEGINNINGS)] .. ENDINGS[math.random(#ENDINGS)]
    settler:set_state("person", { name = name })
    if game.tick() > 0 then
      game.notify("settler_arrived", { name = name })
    end
  end
end)
