-- News of single people, which a player can follow only while the town is small.

local census = require("scripts.census")

local news = {}

local MOST_PEOPLE = 150

---@param faction Faction
---@param key string
---@param args table<string, any>?
function news.personal(faction, key, args)
  if faction == game.player() and census.population(faction) <= MOST_PEOPLE then
    game.notify(key, args)
  end
end

return news
