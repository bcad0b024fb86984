-- The sky, and what goes by it.

local seasons = require("scripts.seasons")

test.case("the year comes round", function()
  test.equal(
    { (seasons.on(4)), (seasons.on(5)), (seasons.on(15)), (seasons.on(16)) },
    { "base:spring", "base:summer", "base:winter", "base:spring" }
  )
end)

test.case("a solar panel follows the sun", function()
  local panel = test.place("solar_panel")
  test.advance("5h")
  assert(panel:rate("generator") > 0.2, "it works at noon")
  test.advance("11h")
  test.equal(panel:rate("generator"), 0)
end)

test.case("a storm damages buildings, but brings none down", function()
  local shack = test.place("shack", 56, 48)
  for _ = 1, 40 do
    game.apply({ storm = true })
  end
  local left, most = shack:durability()
  assert(left and left > 0 and left < most, "it has lost some of its roof")
end)

test.case("an engine keeps a power saw going through a calm", function()
  local saw = test.place("power_saw")
  local x, y = saw:position()
  test.advance("10s")
  test.equal(assert(saw:production(), "it is built").status, "Stopped for want of: Electricity")
  test.place("pole", x, y)
  test.place("engine", x, y)
  test.advance_until("90s", function()
    return game.player():count("plank") >= 5
  end)
  assert(game.sum_layer("pollution") > 0, "the engine has smoked")
end)
