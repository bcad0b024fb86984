-- Illness, its cure, and death. content/health.toml says when each of these runs.

local hooks = require("scripts.hooks")
local news = require("scripts.news")

local RESISTANCE_AFTER_ILLNESS = 0.7
---Someone who dies within so long of a blow has died of it.
local WOUNDS_KILL_WITHIN = "3s"
---The causes of `health` that have a text of their own. A mod's go by the plain one.
local EPITAPHS = { wounds = true, hunger = true, thirst = true, illness = true, smoke = true }

---@param person Entity
local function cure(person)
  person:set_state("person", { ill = false })
  person:set_multiplier("illness", nil)
end

---@param person Entity
---@return string
local function cause_of_death(person)
  local struck = person:state("person").struck
  if struck and game.tick() - struck <= game.ticks(WOUNDS_KILL_WITHIN) then
    return "wounds"
  end
  local worst, worst_change = "unknown", 0
  for cause, change in pairs(person:need_causes("health")) do
    if change < worst_change then
      worst, worst_change = cause, change
    end
  end
  return worst
end

game.effect("fall_ill", {
  arg = "duration",
  doc = "The person is ill for so long, unless cured.",
}, function(ctx, length)
  local person = hooks.subject(ctx)
  local state = person:state("person")
  if not state.ill then
    news.personal(ctx.faction, "fell_ill", { name = state.name })
  end
  person:set_need("resistance", RESISTANCE_AFTER_ILLNESS)
  person:set_state("person", { ill = true, recovers = game.tick() + game.ticks(length) })
  person:set_multiplier("illness", 1)
  game.after(length, "recover")
end)

game.effect("recover", { doc = "The illness passes, unless the person has caught it again since." }, function(ctx)
  local person = hooks.remaining(ctx)
  if person and game.tick() >= person:state("person").recovers then
    cure(person)
  end
end)

game.effect("treat", { doc = "The visitor is cured." }, function()
  local patient = assert(game.visitor(), "this hook belongs to a visit")
  cure(patient)
  patient:set_need("resistance", 1)
end)

game.on("harmed", function(event)
  if event.points > 0 and event.entity:exists() and event.entity:component("person") then
    event.entity:set_state("person", { struck = game.tick() })
  end
end)

game.effect("die", { doc = "The person dies, leaves a corpse and is mourned. Raises `person_died`." }, function(ctx)
  local person = hooks.subject(ctx)
  local cause, name, x, y = cause_of_death(person), person:state("person").name, person:position()
  storage.deaths = storage.deaths or {}
  storage.deaths[cause] = (storage.deaths[cause] or 0) + 1
  news.personal(ctx.faction, EPITAPHS[cause] and "died_of_" .. cause or "died", { name = name })
  game.apply({ grieve = 1 })
  person:remove()
  game.place_resource("corpse", x, y)
  game.emit("person_died", { name = name, cause = cause })
end)
