-- Supper, hunger and newcomers.

local census = require("scripts.census")

local function empty_the_larder()
  local player = game.player()
  player:take({ ration = player:count("ration") })
end

test.case("each person eats one food at supper", function()
  local player = game.player()
  local meals = census.food(player)
  game.apply({ supper = true })
  test.equal(census.food(player), meals - #census.people(player))
end)

test.case("people leave after three missed suppers, and the game is lost", function()
  empty_the_larder()
  game.apply({ { supper = true }, { supper = true } })
  test.equal(census.people(game.player())[1]:state("person").hungry_days, 2)
  game.apply({ supper = true })
  test.advance("1s")
  test.equal(game.outcome(), "lost")
end)

test.case("a settler comes in the morning only if there is a spare bed", function()
  local player = game.player()
  local population = #census.people(player)
  test.give({ ration = 30 })
  game.apply({ morning = true })
  test.equal(#census.people(player), population, "with every bed taken")
  test.place("shack")
  game.apply({ morning = true })
  test.equal(#census.people(player), population + 1)
end)
