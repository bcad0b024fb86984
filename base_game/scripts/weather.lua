-- The sky. It is set each hour as multipliers, so whatever should follow it only has to list them.

local places = require("scripts.places")
local seasons = require("scripts.seasons")
local town = require("scripts.town")

---It rains where more of the sky than this is covered.
local RAIN_CLOUD = 0.65
---A front takes about so many hours to pass.
local FRONT_HOURS = 14
---The share of the ground's wetness that is left after an hour, and what an hour's downpour adds.
local DRYING, SOAKING = 0.98, 0.25
---How fast crops grow on parched ground and on soaked.
local PARCHED, SOAKED = 0.85, 1.25
local STORM_WIND = 1.5
---In each hour a storm does so much harm to so many buildings, within so many cells of the town's middle.
local STORM_HARM, STORM_STRIKES, STORM_REACH = 30, 2, 16

game.effect("change_weather", {
  doc = "Sets sunlight, wind, rain and what follows the season, for this hour.",
}, function()
  storage.weather_seed = storage.weather_seed or math.random(1000000)
  local date = game.calendar()
  local id, season = seasons.on(date.day)
  local time = (date.day * 24 + date.hour) / FRONT_HOURS
  local cloud = math.clamp(season.cloud + 0.6 * game.noise(time, 0, storage.weather_seed), 0, 1)
  local from_noon = math.min(math.abs(date.hour + 0.5 - 12) / season.daylight, 0.5)
  local sun = from_noon < 0.5 and math.cos(from_noon * math.pi) or 0
  local wind = math.max(0, season.wind * (1 + 1.2 * game.noise(time, 9, storage.weather_seed)))
  local rain = math.max(0, cloud - RAIN_CLOUD) / (1 - RAIN_CLOUD)
  storage.wetness = math.min((storage.wetness or 0.5) * DRYING + rain * SOAKING, 1)

  game.set_multiplier("sunlight", sun * (1 - 0.75 * cloud))
  game.set_multiplier("wind", wind)
  game.set_multiplier("rain", rain)
  game.set_multiplier("moisture", PARCHED + (SOAKED - PARCHED) * storage.wetness)
  game.set_multiplier("chill", season.cold + rain)
  game.set_multiplier("season", season.growth)
  game.set_multiplier("springs", season.springs)
  game.set_multiplier("warmth", season.warmth)
  game.set_multiplier("breeding", season.breeding)
  if storage.season and storage.season ~= id then
    game.notify("season_began", { season = { season = id } })
  end
  storage.season = id

  if wind > STORM_WIND then
    if not storage.storm then
      game.notify("storm_began")
    end
    game.apply({ storm = true })
  end
  storage.storm = wind > STORM_WIND
end)

game.effect("storm", { doc = "An hour of storm damages a few buildings, but brings none down." }, function(ctx)
  local middle = town.middle(ctx.faction)
  for _ = 1, STORM_STRIKES do
    local filter = { kind = "building", component = "durability", owner = ctx.faction }
    local building = game.nearest(places.near(middle, STORM_REACH), filter, STORM_REACH)
    if building and not building:construction() and (building:durability() or 0) > 2 * STORM_HARM then
      building:harm(STORM_HARM)
    end
  end
end)
