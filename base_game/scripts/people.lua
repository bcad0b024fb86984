-- How people join the town, are born and grow up.

local census = require("scripts.census")
local hooks = require("scripts.hooks")
local news = require("scripts.news")
local places = require("scripts.places")
local town = require("scripts.town")

local BEGINNINGS =
  { "Ar", "Bre", "Cal", "Dor", "El", "Fen", "Gar", "Hal", "Is", "Jo", "Kes", "Mar", "Ned", "Ro", "Tam", "Vi", "Wen" }
local MIDDLES = { "", "", "", "l", "m", "r" }
local ENDINGS = { "a", "an", "ia", "en", "ic", "in", "ey", "o", "et", "is", "us", "yn" }
---Newcomers differ in these, so that they do not all eat and drink in the same second ever after.
local STAGGERED_NEEDS = { "food", "water", "relief" }
---About where mood settles in a plain camp, so that it moves only when something has changed.
local FIRST_MOOD = 0.65
local BIRTHS_PER_ADULT = 0.015
---However large the town, a morning considers no more births than this.
local MOST_BIRTHS = 20
local MOOD_FOR_A_CHILD = 0.5

---@param choices string[]
---@return string
local function any_of(choices)
  return choices[math.random(#choices)]
end

game.condition("has_population", {
  arg = "integer",
  doc = "At least this many people belong to the faction.",
}, function(ctx, wanted)
  return census.population(ctx.faction) >= wanted, "too_few_people", { count = wanted }
end)

game.condition("has_room", { doc = "There is a bed to spare, and a day's food and half a day's water." }, function(ctx)
  local population = census.population(ctx.faction)
  return ctx.faction:beds() > population
    and census.supply(ctx.faction, "food") >= population
    and 2 * census.supply(ctx.faction, "drink") >= population
end)

game.effect("add_person", {
  arg = { unit = { type = "unit", default = "survivor" }, x = "number", y = "number", news = "string?" },
  doc = "Makes one named person at a point. The player is told only if there is `news`, a text that takes the name.",
}, function(ctx, arg)
  local person = ctx.faction:spawn_unit(arg.unit, arg.x, arg.y)
  local name = any_of(BEGINNINGS) .. any_of(MIDDLES) .. any_of(ENDINGS)
  person:set_state("person", { name = name })
  for _, need in ipairs(STAGGERED_NEEDS) do
    person:set_need(need, 0.5 + math.random() / 2)
  end
  person:set_need("mood", FIRST_MOOD)
  if person:component("youth") then
    game.apply({ begin_childhood = true }, { faction = ctx.faction, entity = person })
  end
  if arg.news then
    news.personal(ctx.faction, arg.news, { name = name })
  end
end)

game.effect("welcome_settlers", {
  arg = "integer",
  doc = "So many people join, in the middle of the town, whether or not there is room.",
}, function(ctx, count)
  local middle = town.middle(ctx.faction)
  for _ = 1, count do
    local point = places.near(middle, 3)
    game.apply({ add_person = { x = point.x, y = point.y, news = "settler_arrived" } })
  end
end)

game.effect("begin_childhood", { doc = "The child grows up when its `youth` says." }, function(ctx)
  game.after(hooks.component(hooks.subject(ctx), "youth").after, "grow_up")
end)

game.effect("grow_up", { doc = "The child becomes an adult." }, function(ctx)
  local child = hooks.remaining(ctx)
  local youth = child and child:component("youth")
  if child and youth then
    child:become(youth.into)
    news.personal(ctx.faction, "grew_up", { name = child:state("person").name })
  end
end)

game.condition("wants_child", { doc = "The person is content, and has a home." }, function(ctx)
  local parent = hooks.subject(ctx)
  return parent:home() ~= nil and parent:needs()["base:mood"] >= MOOD_FOR_A_CHILD
end)

game.effect("bear_children", { doc = "A few adults, picked at random, have a child if there is room." }, function(ctx)
  local adults, middle = census.adults(ctx.faction), town.middle(ctx.faction)
  for _ = 1, math.min(math.floor(adults * BIRTHS_PER_ADULT + math.random()), MOST_BIRTHS) do
    local parent =
      game.nearest(places.near(middle, 2 * math.sqrt(adults)), { definition = "survivor", owner = ctx.faction })
    if
      parent
      and game.holds({ { wants_child = true }, { has_room = true } }, { faction = ctx.faction, entity = parent })
    then
      local x, y = parent:position()
      game.apply({ add_person = { unit = "child", x = x, y = y, news = "child_born" } })
    end
  end
end)
