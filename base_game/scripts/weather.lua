-- The sky. It is set each hour as multipliers, so whatever should follow it only has to list them.

local seasons = require("scripts.seasons")

---It rains where more of the sky than this is covered.
local RAIN_CLOUD = 0.65
---A front takes about so many hours to pass.
local FRONT_HOURS = 14

game.effect("change_weather", { doc = "Sets sunlight, wind, rain and the season's growth for this hour." }, function()
  storage.weather_seed = storage.weather_seed or math.random(1000000)
  local date = game.calendar()
  local id, season = seasons.on(date.day)
  local time = (date.day * 24 + date.hour) / FRONT_HOURS
  local cloud = math.clamp(season.cloud + 0.6 * game.noise(time, 0, storage.weather_seed), 0, 1)
  local from_noon = math.min(math.abs(date.hour + 0.5 - 12) / season.daylight, 0.5)
  local sun = from_noon < 0.5 and math.cos(from_noon * math.pi) or 0

  game.set_multiplier("sunlight", sun * (1 - 0.75 * cloud))
  game.set_multiplier("wind", math.max(0, season.wind * (1 + 1.2 * game.noise(time, 9, storage.weather_seed))))
  game.set_multiplier("rain", math.max(0, cloud - RAIN_CLOUD) / (1 - RAIN_CLOUD))
  game.set_multiplier("season", season.growth)
  if storage.season and storage.season ~= id then
    game.notify("season_began", { season = { season = id } })
  end
  storage.season = id
end)
