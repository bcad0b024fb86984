-- What the governor wants built, most urgent first.

local census = require("scripts.census")

---The town that it aims for, a little larger than the call needs.
local MOST_BEDS = 54

---@class Want
---@field building string
---@field count fun(view: View): number How many there should be by now.
---@field concern string?
---@field powered boolean? It goes within reach of the first pole.

---@param people integer
---@return fun(view: View): number count One, as soon as there are so many people.
local function from(people)
  return function(view)
    return view.people >= people and 1 or 0
  end
end

---@param people number
---@param besides number?
---@return fun(view: View): number count One for each so many people.
local function per(people, besides)
  return function(view)
    return view.people / people + (besides or 0)
  end
end

---@param building string
---@param is_short fun(view: View): boolean
---@return fun(view: View): number count One more than there is, for as long as something is short.
local function while_short(building, is_short)
  return function(view)
    return view.has(building) + (is_short(view) and 1 or 0)
  end
end

---@param view View
---@return boolean
local function lacks_beds(view)
  return view.faction:beds() < math.min(view.people + 2 + view.people / 10, MOST_BEDS)
end

---@param view View
---@return boolean
local function lacks_shack(view)
  return lacks_beds(view)
    and (not view.faction:has_completed("carpentry") or view.stock("brick") < 8)
    and view.has("house") * 5 + view.has("shack") * 3 + 6 <= view.faction:beds()
end

---@param view View
---@return boolean
local function lacks_water(view)
  return view.water < view.people and view.has("well") < 1 + view.people / 7
end

---@param view View
---@return boolean
local function lacks_room(view)
  return census.free_slots(view.faction) < 5
end

---@param view View
---@return boolean
local function lacks_materials(view)
  local is_short = view.stock("log") < 10 or view.stock("scrap") < 8
  return is_short and view.has("outpost") < (view.people - 6) / 6
end

---@param view View
---@return number
local function incinerators(view)
  return math.min(view.people / 20, 1) + view.stock("waste") / 80
end

---@param view View
---@return number
local function scrubbers(view)
  return view.pollution / 100
end

---@param view View
---@return number
local function towers(view)
  return 0.5 + view.wealth / 450
end

---@type Want[]
return {
  { building = "sawmill", count = from(1) },
  { building = "well", count = per(10, 1.3) },
  { building = "outhouse", count = per(10, 1), concern = "pollution" },
  { building = "fire_pit", count = per(16, 1) },
  { building = "garden", count = per(12, 1.5) },
  { building = "stockpile", count = while_short("stockpile", lacks_room) },
  { building = "well", count = while_short("well", lacks_water) },
  { building = "study", count = from(1) },
  { building = "field", count = per(7, 0.5) },
  { building = "kitchen", count = per(30, 1) },
  { building = "hunters_hut", count = from(1) },
  { building = "compost_heap", count = per(20, 1), concern = "pollution" },
  { building = "watchtower", count = towers, concern = "defence" },
  { building = "house", count = while_short("house", lacks_beds) },
  { building = "shack", count = while_short("shack", lacks_shack) },
  { building = "outpost", count = while_short("outpost", lacks_materials) },
  { building = "kiln", count = per(34, 1) },
  { building = "park", count = per(10) },
  { building = "coop", count = per(30, 1) },
  { building = "guard_house", count = per(18), concern = "defence" },
  { building = "mill", count = per(36, 1) },
  { building = "bakery", count = per(36, 1) },
  { building = "incinerator", count = incinerators, concern = "pollution" },
  { building = "herb_bed", count = from(16) },
  { building = "trading_post", count = from(14) },
  { building = "graveyard", count = from(18), concern = "pollution" },
  { building = "sawmill", count = per(24, 1) },
  { building = "smelter", count = from(1) },
  { building = "smithy", count = from(1) },
  { building = "tavern", count = from(1) },
  { building = "pasture", count = from(1) },
  { building = "machine_shop", count = from(1) },
  { building = "pole", count = from(1) },
  { building = "turbine", count = per(20), powered = true },
  { building = "radio_mast", count = from(1), powered = true },
  { building = "engine", count = from(40), powered = true },
  { building = "dairy", count = from(1) },
  { building = "butcher", count = from(30) },
  { building = "weaver", count = from(1) },
  { building = "cold_store", count = from(1), concern = "pollution" },
  { building = "clinic", count = from(1) },
  { building = "scrubber", count = scrubbers, concern = "pollution" },
  { building = "battery", count = from(1), powered = true },
  { building = "smokehouse", count = from(1) },
  { building = "tannery", count = from(1) },
}
