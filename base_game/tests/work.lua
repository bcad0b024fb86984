-- Gathering, crafting, mending, and what grows back.

local census = require("scripts.census")
local stage = require("tests.support.stage")

test.case("a sawmill turns the stock's logs into planks", function()
  test.place("sawmill")
  stage.await_stock("60s", "plank", 3)
end)

test.case("a felled tree leaves a stump, which grows back", function()
  stage.plain()
  local logs = game.player():count("log")
  stage.await_removal("60s", assert(game.place_resource("tree", 54.5, 48.5)))
  local stump = assert(game.entity_at(54.5, 48.5), "something is left")
  test.equal(stump:definition(), "base:stump")
  stage.await_stock("20s", "log", logs + 6)
  game.apply({ regrow = true }, { entity = stump })
  test.equal(assert(game.entity_at(54.5, 48.5), "something has grown"):definition(), "base:tree")
end)

test.case("a spear is made by hand, from the stock", function()
  stage.plain()
  test.give({ plank = 1 })
  assert(game.send("craft", { recipe = "rough_spear", batches = 1 }))
  stage.await_stock("40s", "spear", 1)
  test.equal({ game.player():count("plank"), game.player():count("scrap") }, { 0, 5 })
end)

test.case("a chest takes only what it is told to", function()
  local chest = test.place("chest")
  game.send("set_filter", { entity = chest, item = "waste", accepted = false })
  test.equal({ chest:accepts("waste"), chest:accepts("log") }, { false, true })
end)

test.case("a stockpile makes room when the camp is full", function()
  test.give({ scrap = 1000 })
  test.equal(census.free_slots(game.player()), 0)
  test.place("stockpile")
  test.advance("2s")
  assert(census.free_slots(game.player()) > 0, "what waited in reserve has been put away, with room to spare")
end)

test.case("a damaged workshop is slow until it is repaired", function()
  local sawmill = test.place("sawmill")
  sawmill:harm(120)
  assert(sawmill:rate("production") < 0.6, "it is half a ruin")
  test.advance_until("60s", function()
    local left, most = sawmill:durability()
    return left == most
  end)
  test.equal(sawmill:rate("production"), 1)
end)

test.case("tools speed the work, and wear out", function()
  local before = stage.someone():rate("worker")
  test.give({ tools = 2 })
  game.apply({ pay_upkeep = true })
  test.near(stage.someone():rate("worker"), before * 1.25, 1e-6)
  for _ = 1, 40 do
    game.apply({ pay_upkeep = true })
  end
  test.equal({ game.player():count("tools"), (stage.someone():rate("worker")) }, { 0, before })
end)

test.case("every building can be damaged and repaired", function()
  for _, id in ipairs(game.defs("building")) do
    assert(assert(game.def("building", id), "it is listed").durability.repair, id)
  end
end)

test.case("no one digs clay until there is a use for it", function()
  local player = game.player()
  test.advance("12h")
  test.equal(player:count("clay"), 0)
  game.apply(assert(game.def("action", "brickmaking"), "it is defined").complete)
  test.advance_until("1d", function()
    return player:count("clay") > 0
  end)
end)
