-- Outhouses and burials, and the warnings that the air is turning. Waste and smoke need no script.

local hooks = require("scripts.hooks")
local town = require("scripts.town")

---An overused latrine stinks more and more, up to so many times its emission.
local MOST_FILTH = 3
local SHALLOW_GRAVE = 3000
---A proper burial takes back this share of the grief of a death.
local SOLACE = 0.5
---The mean pollution in the middle of the town at which each warning is given, worst first.
local WARNINGS =
  { { level = 500, text = "air_deadly" }, { level = 250, text = "air_foul" }, { level = 120, text = "air_stale" } }

game.effect("pollute", { arg = "integer", doc = "Adds so much pollution where the entity is." }, function(ctx, amount)
  local x, y = hooks.subject(ctx):position()
  game.add_to_layer("pollution", x, y, amount)
end)

game.effect("foul_latrine", { doc = "The latrine has been used once more." }, function(ctx)
  local latrine = hooks.subject(ctx)
  local uses = latrine:state("latrine").uses + 1
  latrine:set_state("latrine", { uses = uses })
  if game.holds({ latrine_is_full = true }) then
    latrine:set_multiplier("filth", math.clamp(uses / hooks.component(latrine, "latrine").holds - 1, 0, MOST_FILTH))
    latrine:set_multiplier("overflow", 1)
  end
end)

game.condition("latrine_is_full", { doc = "The latrine needs cleaning." }, function(ctx)
  local latrine = hooks.subject(ctx)
  return latrine:state("latrine").uses >= hooks.component(latrine, "latrine").holds
end)

game.effect("clean_latrine", {
  doc = "The latrine is as good as new, and the visitor carries off the waste.",
}, function(ctx)
  local latrine = hooks.subject(ctx)
  local cleaner = game.visitor() or ctx.faction
  latrine:set_state("latrine", { uses = 0 })
  latrine:set_multiplier("filth", nil)
  latrine:set_multiplier("overflow", nil)
  cleaner:give(hooks.component(latrine, "latrine").leaves)
end)

game.condition("has_graveyard", { doc = "A finished graveyard is within reach of the entity." }, function(ctx)
  local x, y = hooks.subject(ctx):position()
  local graveyard = game.nearest(hooks.subject(ctx), { component = "graves", owner = ctx.faction })
  if not graveyard or graveyard:construction() then
    return false
  end
  local grave_x, grave_y = graveyard:position()
  return math.max(math.abs(grave_x - x), math.abs(grave_y - y)) <= hooks.component(graveyard, "graves").reach
end)

game.effect("bury", {
  doc = "The remains go to a graveyard, or else into a shallow grave where they lie.",
}, function(ctx)
  game.apply(game.holds({ has_graveyard = true }) and { grieve = -SOLACE } or { pollute = SHALLOW_GRAVE })
  hooks.subject(ctx):remove()
end)

game.effect("warn_of_pollution", { doc = "Tells the player if the air in the town is bad." }, function(ctx)
  local pollution = town.mean(ctx.faction, "pollution")
  for _, warning in ipairs(WARNINGS) do
    if pollution >= warning.level then
      game.notify(warning.text, { waste = ctx.faction:count("waste") })
      return
    end
  end
end)
