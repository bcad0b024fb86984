-- Counts of people, beds and food. Rules and panels both use them, so nothing here changes the game.

local census = {}

---@param faction Faction
---@return Entity[]
function census.people(faction)
  return game.entities({ component = "person", owner = faction })
end

---@param faction Faction
---@return integer
function census.beds(faction)
  local beds = 0
  for _, home in ipairs(game.entities({ component = "housing", owner = faction })) do
    local housing = home:component("housing")
    if housing and not home:construction() then
      beds = beds + housing.beds
    end
  end
  return beds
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
function census.supply(faction, tag)
  local sum = 0
  for item, count in pairs(faction:stock()) do
    if census.has_tag(game.def("item", item), tag) then
      sum = sum + count
    end
  end
  return sum
end

return census
