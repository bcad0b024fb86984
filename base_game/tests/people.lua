-- Newcomers and children.

local census = require("scripts.census")
local stage = require("tests.support.stage")
local town = require("scripts.town")

---@return Entity
local function traveller()
  game.apply({ send_traveller = true })
  return game.entities({ definition = "traveller" })[1]
end

test.case("a traveller settles where there is room, and takes a bed", function()
  stage.plain()
  local shack = test.place("shack")
  stage.await_removal("60s", traveller())
  test.advance("3s")
  assert(census.population(game.player()) > 6 and shack:residents() > 0, "they have moved in")
end)

test.case("a traveller who finds no bed leaves news and moves on", function()
  stage.plain()
  local insight, guest = game.player():currency(), traveller()
  test.advance_until("60s", function()
    return guest:state("guest").leaving
  end)
  test.equal({ census.population(game.player()), game.player():currency() }, { 6, insight + 3 })
end)

test.case("a park draws travellers, and foul air keeps them away", function()
  ---@return number
  local function pull()
    test.advance("21s")
    storage.traveller_due = 0
    game.apply({ draw_travellers = true })
    return storage.traveller_due
  end
  local plain = pull()
  test.place("park")
  assert(pull() > plain, "the park has told")
  game.fill_layer("pollution", 1200)
  test.equal(pull(), 0)
  assert(town.mean(game.player(), "appeal") < 150, "the town is foul")
end)

test.case("children are born only where there is room", function()
  stage.plain()
  test.advance("3s")
  ---@return integer
  local function births()
    for _ = 1, 100 do
      game.apply({ bear_children = true })
    end
    return census.children(game.player())
  end
  test.equal(births(), 0)
  test.place("shack")
  test.equal(births(), 3)
end)

test.case("a child plays within the town, and keeps its name when it grows up", function()
  stage.plain()
  local child = stage.person("child", 52, 48)
  local name, inside = child:state("person").name, 0
  for _ = 1, 12 do
    test.advance("4s")
    inside = inside + (game.layer("density", child:position()) >= 40 and 1 or 0)
  end
  assert(name ~= "" and inside >= 10, "it has mostly kept inside the border")
  game.apply({ grow_up = true }, { entity = child })
  test.equal({ child:definition(), child:state("person").name }, { "base:survivor", name })
end)
