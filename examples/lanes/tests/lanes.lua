local YARD, FIELD = { x = 31, y = 13 }, { x = 31, y = 22 }

local function length(from, to, movement)
  return assert(game.path(from, to, { movement = movement }), "there is a way").length
end

test.case("sheds leave a lane, and houses stand wall on wall", function()
  test.equal(length({ x = 16.75, y = 15.25 }, { x = 16.75, y = 19.25 }), 4)
  test.equal({ game.mark(16.75, 12), game.mark(15.75, 12.75) }, { "wall", "clear" })
  assert(length({ x = 16.75, y = 10.25 }, { x = 16.75, y = 14.25 }) > 9, "the way is round the terrace")
end)

test.case("a cart goes round a narrow lane, unless that is too far", function()
  test.advance(2)
  local north, south = { x = 20.75, y = 14.75 }, { x = 20.75, y = 19.25 }
  assert(length(north, south, "wheels") > length(north, south) + 2, "it goes round")
  for x = 0, 39 do
    game.player():place_building("wall", x + 0.5, 17.5)
  end
  test.advance("2s")
  test.equal(length(north, south, "wheels"), length(north, south))
end)

test.case("deer shun the town, and children keep to it", function()
  test.advance(2)
  local function densest(movement, y)
    local most = 0
    for _, point in
      ipairs(assert(game.path({ x = 6, y = y }, { x = 27, y = y }, { movement = movement }), "a way").points)
    do
      most = math.max(most, game.layer("density", point.x, point.y))
    end
    return most
  end
  assert(densest("wild", 14.5) < 200, "the deer goes round")
  assert(densest("timid", 24) > 250 and densest(nil, 24) < 50, "the child keeps close where an adult goes straight")
end)

test.case("the gate admits its owner and guests, while it is open", function()
  local gate, strangers = game.entities({ definition = "gate" })[1], { faction = game.factions()[2] }
  test.equal({ game.connects(FIELD, YARD), game.connects(FIELD, YARD, strangers) }, { true, false })
  gate:admit(strangers.faction, true)
  test.equal(game.connects(FIELD, YARD, strangers), true)
  game.send("set_open", { entity = gate, open = false })
  test.equal({ game.connects(FIELD, YARD), gate:is_open() }, { false, false })
end)

test.case("a crowd takes the tunnel to the nearest goal", function()
  local crowd = { game.player():spawn_unit("adult", 1, 30), game.player():spawn_unit("adult", 5, 30) }
  local goals = { { x = 20, y = 20 }, { x = 38, y = 1 } }
  test.equal(assert(game.path_to_nearest(crowd[1], goals, { exact = true }), "there is a way").goal, 2)
  test.equal(game.send_crowd(crowd, goals), {})
  test.advance_until("6s", function()
    return crowd[1]:position() > 30 and crowd[2]:position() > 30
  end)
end)

test.case("the most appealing spot is in town, with room around it", function()
  test.advance(2)
  local spot = assert(game.best_cell("appeal", nil, { vacant = true }), "there is vacant land")
  assert(game.layer("density", spot.x, spot.y) > 400 and game.layer("open_area", spot.x, spot.y) >= 15, "it has both")
end)
