-- Where a town is, and what it is like there. Rules and panels both use this, so nothing here changes the game.

local town = {}

---So many cells around its centre stand for the whole town.
local RADIUS = 10

---@param faction Faction
---@return Entity? centre Its camp, or without one a home.
function town.centre(faction)
  local width, height = game.map_size()
  local middle = { x = width / 2, y = height / 2 }
  return game.nearest(middle, { component = "headquarters", owner = faction })
    or game.nearest(middle, { component = "housing", owner = faction })
end

---@param faction Faction
---@return { x: number, y: number } point The place of its centre, or without one the middle of the map.
function town.middle(faction)
  local centre = town.centre(faction)
  if centre then
    local x, y = centre:position()
    return { x = x, y = y }
  end
  local width, height = game.map_size()
  return { x = width / 2, y = height / 2 }
end

---@param faction Faction
---@param layer string
---@return number mean Of the layer, around the town's centre.
function town.mean(faction, layer)
  local middle = town.middle(faction)
  local sum, cells = game.sum_layer(layer, { x = middle.x, y = middle.y, radius = RADIUS })
  return sum / math.max(cells, 1)
end

---@param identity string The full id of a faction's definition.
---@return Faction? faction Nil in a scenario that leaves it out.
function town.faction(identity)
  for _, faction in ipairs(game.factions()) do
    if faction:identity() == identity then
      return faction
    end
  end
  return nil
end

return town
