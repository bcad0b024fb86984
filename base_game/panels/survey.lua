-- The state of the town in a few figures. It costs about the same for six people as for sixty thousand.

local census = require("scripts.census")
local common = require("panels.common")
local town = require("scripts.town")

---In a town larger than this, a few people stand for all.
local MOST_ASKED = 200
---Those few are the nearest to the points of a square grid around its centre, so many cells apart.
local SAMPLE_STEP, SAMPLE_RINGS = 12, 2
---The stores are searched for room only while they are so few.
local MOST_STORES = 40

local survey = {}

---@param player Faction
---@return Entity[]
local function sample(player)
  if census.population(player) <= MOST_ASKED then
    return census.people(player)
  end
  local middle, people, width, height = town.middle(player), {}, game.map_size()
  for across = -SAMPLE_RINGS, SAMPLE_RINGS do
    for down = -SAMPLE_RINGS, SAMPLE_RINGS do
      local x = math.clamp(middle.x + across * SAMPLE_STEP, 0, width - 1)
      local y = math.clamp(middle.y + down * SAMPLE_STEP, 0, height - 1)
      people[#people + 1] = game.nearest({ x = x, y = y }, { component = "person", owner = player })
    end
  end
  return people
end

---@return { mood: number, causes: table<string, number>, ill: integer } means The causes are those of mood.
local function ask_people()
  local player = game.player()
  local people, mood, causes, ill = sample(player), 0, {}, 0
  for _, person in ipairs(people) do
    local own = person:needs()["base:mood"]
    mood = mood + (own or 0.5) / #people
    ill = ill + (person:state("person").ill and 1 / #people or 0)
    for cause, change in pairs(own and person:need_causes("mood") or {}) do
      causes[cause] = (causes[cause] or 0) + change / #people
    end
  end
  return { mood = mood, causes = causes, ill = math.round(ill * census.population(player)) }
end

---@return { beds: integer, meals: integer, drinks: integer, is_full: boolean, wealth: number, appeal: number }
local function take_stock()
  local player = game.player()
  local has_few_stores = game.count({ component = "storage", owner = player }) <= MOST_STORES
  return {
    beds = player:beds(),
    meals = (census.supply(player, "food")),
    drinks = (census.supply(player, "drink")),
    is_full = has_few_stores and census.free_slots(player) <= 0,
    wealth = census.wealth(player),
    appeal = town.mean(player, "appeal"),
  }
end

survey.people = common.cached("2h", ask_people)
survey.town = common.cached("1s", take_stock)

return survey
