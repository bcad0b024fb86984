-- Counts of people and goods. Rules and panels both use them, so nothing here changes the game.

local census = {}

---What a home, a store or a workshop adds to a town's wealth, beside the worth of its goods.
local WORTH_OF_BUILDING = { housing = 20, storage = 20, production = 20 }

---The list takes as long to make as it is long, so no rule asks for it.
---@param faction Faction
---@return Entity[]
function census.people(faction)
  return game.entities({ component = "person", owner = faction })
end

---@param faction Faction
---@return integer
function census.population(faction)
  return game.count({ component = "person", owner = faction })
end

---@param faction Faction
---@return integer
function census.children(faction)
  return game.count({ component = "youth", owner = faction })
end

---@param faction Faction
---@return integer
function census.adults(faction)
  return census.population(faction) - census.children(faction)
end

---@param faction Faction
---@return integer
function census.guards(faction)
  return game.count({ kind = "unit", component = "weapon", owner = faction })
end

---@param definition { tags: string[] }?
---@param tag string
---@return boolean
function census.has_tag(definition, tag)
  return definition ~= nil and table.find(definition.tags, tag) ~= nil
end

---@param faction Faction
---@param tag string
---@return integer count The items with that tag in its stock.
---@return integer kinds How many different ones they are.
function census.supply(faction, tag)
  local sum, kinds = 0, 0
  for item, count in pairs(faction:stock()) do
    if count > 0 and census.has_tag(game.def("item", item), tag) then
      sum, kinds = sum + count, kinds + 1
    end
  end
  return sum, kinds
end

---@param items table<string, integer>
---@return number
function census.worth(items)
  local sum = 0
  for item, count in pairs(items) do
    sum = sum + count * assert(game.def("item", item), "it is an item").worth
  end
  return sum
end

---@param faction Faction
---@return number wealth The worth of its stock and its buildings. Walls and towers do not count.
function census.wealth(faction)
  local wealth = census.worth(faction:stock())
  for component, worth in pairs(WORTH_OF_BUILDING) do
    wealth = wealth + worth * game.count({ component = component, owner = faction })
  end
  return wealth
end

---It looks at every store, so it is not for a city.
---@param faction Faction
---@return integer slots Those that are empty in the stores that take anything, finished or not.
function census.free_slots(faction)
  local free = 0
  for _, store in ipairs(game.entities({ component = "storage", owner = faction })) do
    if not assert(store:component("storage"), "it is a store").tags then
      free = free + assert(store:component("inventory"), "a store has slots").slots
      for item, count in pairs(store:items()) do
        free = free - math.ceil(count / assert(game.def("item", item), "it is an item").stack)
      end
    end
  end
  return free
end

return census
