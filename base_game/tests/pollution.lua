-- The tipping point, and the ways back from it.

local stage = require("tests.support.stage")

test.case("waste fouls the air, and foul air rots food into more waste", function()
  local camp = stage.camp()
  local clean_rate = camp:rate("inventory")
  test.give({ waste = 200, berries = 60 })
  test.advance("6h")
  assert(game.layer("pollution", camp:position()) > 400, "the store stinks")
  assert(camp:rate("inventory") > 2 * clean_rate, "food rots twice as fast")
  assert(game.player():count("waste") > 200, "some has")
end)

test.case("food keeps four times as long in a cold store", function()
  test.near(test.place("cold_store"):rate("inventory"), stage.camp():rate("inventory") / 4, 1e-6)
end)

test.case("a compost heap turns waste into a better crop", function()
  stage.plain()
  local field = test.place("field")
  test.place("compost_heap")
  test.give({ waste = 4 })
  stage.await_stock("90s", "compost", 1)
  game.apply({ pay_upkeep = true })
  test.near(select(2, field:rate("farm")), 1.25, 1e-6)
end)

test.case("an incinerator burns waste", function()
  test.place("incinerator")
  test.give({ waste = 24 })
  test.advance_until("90s", function()
    return game.player():count("waste") < 6
  end)
end)

test.case("a scrubber clears the air around it", function()
  local scrubber = test.place("scrubber", 54, 48)
  game.fill_layer("pollution", 400)
  test.advance("10s")
  assert(game.layer("pollution", scrubber:position()) < game.layer("pollution", 20, 20) - 100, "it is cleaner there")
end)

test.case("without an outhouse people foul the ground", function()
  stage.everyone("relief", 0)
  test.advance("4s")
  assert(game.sum_layer("pollution") > 4000, "each has gone outdoors")
end)

test.case("an outhouse that is overused stinks until it is cleaned", function()
  local outhouse = test.place("outhouse")
  for _ = 1, 24 do
    game.apply({ foul_latrine = true }, { entity = outhouse })
  end
  test.equal(outhouse:rate("emission"), 1)
  stage.await_stock("60s", "waste", 2)
  test.equal(outhouse:rate("emission"), 0)
end)

test.case("a burial in a graveyard eases grief", function()
  test.place("graveyard")
  game.apply({ die = true }, { entity = stage.someone() })
  local grief = storage.grief
  stage.await_removal("40s", game.entities({ definition = "corpse" })[1])
  assert(storage.grief < grief, "they have been laid to rest")
end)
