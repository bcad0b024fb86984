-- People see to their needs, and suffer when they cannot.

local census = require("scripts.census")

local function everyone(need, level)
  for _, person in ipairs(census.people(game.player())) do
    person:set_need(need, level)
  end
end

test.case("hungry and thirsty people each take one food and one water", function()
  local player = game.player()
  local rations, water, people = player:count("ration"), player:count("water"), #census.people(player)
  everyone("food", 0.1)
  everyone("water", 0.1)
  test.advance("10s")
  test.equal({ player:count("ration"), player:count("water") }, { rations - people, water - people })
end)

test.case("people sleep at night, and get up rested", function()
  local person = census.people(game.player())[1]
  test.advance("19h")
  test.equal(person:job(), "base:sleep")
  test.advance("5h")
  assert(person:needs()["base:rest"] > 0.85, "the night has done its work")
end)

test.case("someone with no water says so, dies, fouls the air and is buried", function()
  local player = game.player()
  local person = census.people(player)[1]
  player:take({ water = player:count("water") })
  person:set_need("water", 0)
  person:set_need("health", 0.1)
  test.advance("1s")
  test.equal(person:unmet(), { "base:drink" })
  test.advance_until("6h", function()
    return not person:exists()
  end)
  test.equal(#game.entities({ definition = "corpse" }), 1)
  test.advance_until("60s", function()
    return #game.entities({ definition = "corpse" }) == 0
  end)
  assert(game.sum_layer("pollution") > 0, "the corpse lay there for a while")
end)

test.case("without an outhouse people foul the ground", function()
  everyone("relief", 0)
  test.advance("4s")
  assert(game.sum_layer("pollution") > 5000, "each has gone outdoors")
end)

test.case("an outhouse that is overused stinks until it is cleaned", function()
  local outhouse = test.place("outhouse")
  for _ = 1, 24 do
    game.apply({ foul_latrine = true }, { entity = outhouse })
  end
  test.equal(outhouse:rate("emission"), 1)
  test.advance_until("60s", function()
    return outhouse:rate("emission") == 0
  end)
end)

test.case("foul air makes people ill and slow", function()
  local person = census.people(game.player())[1]
  for _ = 1, 8 do
    game.fill_layer("pollution", 2000)
    test.advance("1h")
  end
  assert(person:needs()["base:health"] < 0.65 and person:rate("worker") < 1, "it has told on them")
end)
