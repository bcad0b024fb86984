-- Sets the stage for a test.

local census = require("scripts.census")

local stage = {}

---Clears the land, and leaves the camp and its people with enough to eat and drink.
function stage.plain()
  for _, entity in ipairs(game.entities()) do
    if entity:kind() == "resource" or entity:component("wildlife") then
      entity:remove()
    end
  end
  game.fill_ground("grass")
  game.fill_height(0)
  game.fill_layer("fertility", 500)
  test.give({ ration = 12, water = 24 })
end

---@return Entity
function stage.camp()
  return game.entities({ definition = "camp" })[1]
end

---@return Entity
function stage.someone()
  return census.people(game.player())[1]
end

---@param need string
---@param level number
function stage.everyone(need, level)
  for _, person in ipairs(census.people(game.player())) do
    person:set_need(need, level)
  end
end

---@param unit string
---@param x number
---@param y number
---@return Entity
function stage.person(unit, x, y)
  game.apply({ add_person = { unit = unit, x = x, y = y } })
  local people = census.people(game.player())
  return people[#people]
end

---@param definition string
---@return integer
function stage.count(definition)
  return game.count({ definition = definition })
end

---@param limit Duration
---@param item string
---@param count integer
function stage.await_stock(limit, item, count)
  test.advance_until(limit, function()
    return game.player():count(item) >= count
  end)
end

---@param limit Duration
---@param entity Entity
function stage.await_removal(limit, entity)
  test.advance_until(limit, function()
    return not entity:exists()
  end)
end

---Walls the camp in.
---@param reach integer
---@param gate boolean Whether there is a gate, in the south side.
function stage.palisade(reach, gate)
  local x, y = stage.camp():position()
  for east = -reach, reach do
    for south = -reach, reach do
      if math.max(math.abs(east), math.abs(south)) == reach then
        local building = gate and east == 0 and south == reach and "gate" or "wall"
        assert(game.player():place_building(building, x + east, y + south, { finished = true }))
      end
    end
  end
end

return stage
