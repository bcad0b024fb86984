-- Points picked at random: near another, or on the edge of the map.

local town = require("scripts.town")

local places = {}

local SIDES = { "north", "east", "south", "west" }
---Lakes can cut off much of the edge, so this many points are tried.
local TRIES = 30

---@class Point
---@field x number
---@field y number

---@param point Point
---@param reach number
---@return Point point On the map, and at most `reach` from the other along each axis.
function places.near(point, reach)
  local width, height = game.map_size()
  return {
    x = math.clamp(point.x + (2 * math.random() - 1) * reach, 0.5, width - 0.5),
    y = math.clamp(point.y + (2 * math.random() - 1) * reach, 0.5, height - 0.5),
  }
end

---@param entity Entity
---@return Point
function places.of(entity)
  local x, y = entity:position()
  return { x = x, y = y }
end

---@param side string
---@return Point
local function on_side(side)
  local width, height = game.map_size()
  return {
    x = side == "west" and 0.5 or side == "east" and width - 0.5 or 0.5 + math.random() * (width - 1),
    y = side == "north" and 0.5 or side == "south" and height - 0.5 or 0.5 + math.random() * (height - 1),
  }
end

---@param faction Faction
---@return Point point On the edge, with a way to the faction's town if one is found.
---@return string side
function places.way_in(faction)
  local centre = town.centre(faction) or town.middle(faction)
  local point, side
  for _ = 1, TRIES do
    side = SIDES[math.random(#SIDES)]
    point = on_side(side)
    if game.walking_cost(point.x, point.y) > 0 and game.connects(point, centre, { faction = faction }) then
      break
    end
  end
  return point, side
end

---Removes a unit that has left the map, with its goods, which would otherwise go to its faction's stock.
---@param unit Entity
function places.vanish(unit)
  unit:take(unit:items())
  unit:remove()
end

---Sends a guest off the map. One who has no way out slips away.
---@param guest Entity
---@param host Faction
function places.see_off(guest, host)
  guest:set_state("guest", { leaving = true })
  if not guest:walk_to((places.way_in(host))) then
    places.vanish(guest)
  end
end

return places
