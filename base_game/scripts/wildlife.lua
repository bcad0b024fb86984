-- Where wild animals come from. None wanders in from outside, so a kind that is hunted out is gone for good.

local hooks = require("scripts.hooks")
local places = require("scripts.places")
local town = require("scripts.town")

---A herd starts so far along the way from the town to the edge of the map.
local REMOTENESS = 0.6

---@param wild Faction
---@param unit string
---@param point Point
local function add_animal(wild, unit, point)
  wild:spawn_unit(unit, point.x, point.y):set_need("rut", 0.5 + math.random() / 2)
end

game.effect("release_wildlife", { doc = "Puts the first herds of each wild animal on the map." }, function(ctx)
  local wild, middle = town.faction("base:wild"), town.middle(ctx.faction)
  for _, unit in ipairs(game.defs("unit")) do
    local wildlife = assert(game.def("unit", unit), "it is listed")["base:wildlife"]
    for _ = 1, wild and wildlife and wildlife.herds or 0 do
      local edge = places.way_in(ctx.faction)
      local range = { x = middle.x + (edge.x - middle.x) * REMOTENESS, y = middle.y + (edge.y - middle.y) * REMOTENESS }
      for _ = 1, wildlife.herd do
        add_animal(assert(wild, "there is a wild"), unit, places.near(range, 3))
      end
    end
  end
end)

game.condition("can_breed", { doc = "The animal has a mate near, and the land has room for another." }, function(ctx)
  local animal = hooks.subject(ctx)
  local wildlife, kin = hooks.component(animal, "wildlife"), { kind = "unit", definition = animal:definition() }
  return game.count(kin) < wildlife.most and game.nearest(animal, kin, wildlife.range) ~= nil
end)

game.effect("breed", { doc = "The animal has young if it can, and then rests from that." }, function(ctx)
  local animal = hooks.subject(ctx)
  animal:set_need("rut", 1)
  if game.holds({ can_breed = true }) then
    add_animal(ctx.faction, animal:definition(), places.of(animal))
  end
end)
