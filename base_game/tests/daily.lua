-- Newcomers.

local census = require("scripts.census")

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
