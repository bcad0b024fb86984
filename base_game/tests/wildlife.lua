-- Wild animals.

local stage = require("tests.support.stage")
local town = require("scripts.town")

---@param x number
---@param y number
---@return Entity
local function deer(x, y)
  return assert(town.faction("base:wild"), "the scenario has it"):spawn_unit("deer", x, y)
end

test.case("a new world has deer and boar", function()
  test.equal({ stage.count("deer"), stage.count("boar") }, { 12, 6 })
end)

test.case("deer breed only near a mate, and only as many as the land feeds", function()
  stage.plain()
  local doe = deer(10, 10)
  deer(80, 80)
  game.apply({ breed = true }, { faction = doe:owner(), entity = doe })
  test.equal(stage.count("deer"), 2)
  deer(12, 10)
  doe:set_need("rut", 0)
  test.advance("2s")
  test.equal(stage.count("deer"), 4)
  for _ = 1, 30 do
    game.apply({ breed = true }, { faction = doe:owner(), entity = doe })
  end
  test.equal(stage.count("deer"), assert(doe:component("wildlife"), "it is wild").most)
end)

test.case("deer wander out of the town", function()
  stage.plain()
  local herd = { deer(52, 48), deer(44, 48), deer(48, 52), deer(48, 44) }
  test.advance("70s")
  for _, animal in ipairs(herd) do
    assert(game.layer("density", animal:position()) < 40, "it is beyond the border")
  end
end)

test.case("deer can be hunted out", function()
  stage.plain()
  test.place("hunters_hut")
  deer(58, 48)
  deer(58, 50)
  stage.await_stock("80s", "meat", 9)
  test.equal(stage.count("deer"), 0)
end)
