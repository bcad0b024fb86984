-- How the governor works through its plan. The building agent chooses every site.

local plan = require("scripts.governor.plan")

local building = {}

local PEOPLE_PER_SITE = 8
---A building for which there was no site is not asked for again for so long.
local PATIENCE = "12h"

---@param view View
---@return table<string, integer> owed What the unfinished buildings still need, by item.
---@return table<string, boolean> under_way Their definitions.
---@return integer count
local function sites(view)
  local owed, under_way, count = {}, {}, 0
  for _, site in ipairs(game.entities({ kind = "building", owner = view.faction })) do
    local construction = site:construction()
    if construction then
      under_way[site:definition()], count = true, count + 1
      for item, missing in pairs(construction.missing) do
        owed[item] = (owed[item] or 0) + missing
      end
    end
  end
  return owed, under_way, count
end

---@param view View
---@param cost table<string, integer>
---@param owed table<string, integer>
---@return boolean
local function can_afford(view, cost, owed)
  for item, count in pairs(cost) do
    -- Goods keep coming while the first are carried, so half is enough to begin.
    if view.stock(item) - (owed[item] or 0) < count / 2 then
      return false
    end
  end
  return true
end

---@param view View
---@param want Want
---@return boolean placed
local function request(view, want)
  if want.powered then
    local pole = game.entities({ component = "pole", owner = view.faction })[1]
    return pole ~= nil
      and game.send("request_building", { building = want.building, anchor = pole, iterations = 3, spacing = 2 })
  end
  return game.send("request_building", { building = want.building })
    or game.send("request_building", { building = want.building, iterations = 12, spacing = 3 })
end

---Marks out the first building of the plan that is wanted and can be paid for.
---@param view View
function building.advance(view)
  local owed, under_way, count = sites(view)
  if count >= 2 + view.people / PEOPLE_PER_SITE then
    return
  end
  storage.governor_waits = storage.governor_waits or {}
  for _, want in ipairs(plan) do
    local id = "base:" .. want.building
    local definition = assert(game.def("building", id), "it is a building")
    if
      (not want.concern or want.concern ~= view.ignores)
      and not under_way[id]
      and game.tick() >= (storage.governor_waits[id] or 0)
      and view.has(id) + 1 <= want.count(view)
      and game.holds(definition.prereq)
      and can_afford(view, definition.construction.cost, owed)
    then
      if request(view, want) then
        storage.governor_did = { building = id }
      else
        storage.governor_waits[id] = game.tick() + game.ticks(PATIENCE)
      end
      return
    end
  end
end

return building
