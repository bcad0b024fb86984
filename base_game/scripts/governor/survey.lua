-- What the governor knows of the town in one round.

local census = require("scripts.census")
local town = require("scripts.town")

local survey = {}

---What each manner of governor turns a blind eye to.
local IGNORES = { dirty = "pollution", defenceless = "defence" }

---@class View
---@field faction Faction
---@field ignores string? The concern that it does nothing about.
---@field people integer
---@field food integer
---@field water integer
---@field pollution number
---@field wealth number
---@field stock fun(item: string): integer By a bare name.
---@field has fun(building: string): integer Finished or not.

---@param faction Faction
---@param manner string
---@return View
function survey.of(faction, manner)
  local stock = faction:stock()
  return {
    faction = faction,
    ignores = IGNORES[manner],
    people = census.population(faction),
    food = (census.supply(faction, "food")),
    water = (census.supply(faction, "drink")),
    pollution = town.mean(faction, "pollution"),
    wealth = census.wealth(faction),
    stock = function(item)
      return stock[item] or stock["base:" .. item] or 0
    end,
    has = function(building)
      return game.count({ kind = "building", definition = building, owner = faction })
    end,
  }
end

return survey
