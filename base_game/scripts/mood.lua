-- What moves the whole town's mood, and what becomes of someone who has had enough.

local census = require("scripts.census")
local hooks = require("scripts.hooks")
local news = require("scripts.news")
local places = require("scripts.places")
local town = require("scripts.town")

---Grief is at its worst when one in so many has just died.
local PEOPLE_PER_DEATH = 5
local GRIEF_LEFT_AFTER_A_DAY = 0.6

---@param faction Faction
---@param grief number
local function set_grief(faction, grief)
  storage.grief = math.clamp(grief, 0, 1)
  faction:set_multiplier("grief", storage.grief)
end

game.effect("grieve", { arg = "number", doc = "The town mourns so many more deaths, or fewer." }, function(ctx, deaths)
  set_grief(ctx.faction, (storage.grief or 0) + deaths * PEOPLE_PER_DEATH / math.max(census.population(ctx.faction), 1))
end)

game.effect("take_heart", {
  doc = "Grief fades, and the kinds of food in stock are counted for the day.",
}, function(ctx)
  set_grief(ctx.faction, (storage.grief or 0) * GRIEF_LEFT_AFTER_A_DAY)
  local _, kinds = census.supply(ctx.faction, "food")
  ctx.faction:set_multiplier("variety", kinds)
end)

game.effect("celebrate", { arg = "duration", doc = "Everyone's mood rises for so long." }, function(ctx, length)
  storage.festival_ends = game.tick() + game.ticks(length)
  ctx.faction:set_multiplier("festivity", 1)
  game.after(length, "end_celebration")
end)

game.effect("end_celebration", { doc = "The festival is over, unless another has begun." }, function(ctx)
  if game.tick() >= storage.festival_ends then
    ctx.faction:set_multiplier("festivity", nil)
  end
end)

game.effect("leave_town", { doc = "The person walks off the map. Raises `person_left`." }, function(ctx)
  local person, guests = hooks.subject(ctx), town.faction("base:guests")
  local name, x, y = person:state("person").name, person:position()
  news.personal(ctx.faction, "left_town", { name = name })
  person:remove()
  -- A unit cannot change its faction, so a traveller takes its place.
  if guests then
    places.see_off(guests:spawn_unit("traveller", x, y), ctx.faction)
  end
  game.emit("person_left", { name = name })
end)
