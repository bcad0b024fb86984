-- Hills with a lake, a tap of sand, a lava spout over a wooden bridge, and a ship that dives in.

game.on("start", function()
  local width, height = game.side_view_size()
  for x = 0, width - 1 do
    local lake = 70 * math.max(0, 1 - ((x - 205) / 75) ^ 2)
    local surface = 150 + lake + 10 * game.noise(x / 40, 0, 2)
    game.fill_material("rock", { x = x, y = surface, width = 1, height = height })
  end
  game.fill_material("water", { x = 130, y = 168, width = 150, height = 72 }, "air")
  game.fill_material("oil", { x = 180, y = 120, radius = 10 })
  game.fill_material("wood", { x = 300, y = 100, width = 80, height = 6 })
  storage.ship = game.player():spawn_body("ship", 120, 20)
  storage.ship:set_velocity(25, 0)
end)

game.on("tick", function(event)
  if event.tick <= 600 then
    game.fill_material("sand", { x = 60, y = 10, radius = 1 }, "air")
    game.set_material(320, 40, "lava")
  end
end)

game.command(
  "paint",
  { arg = { material = "material", x = "number", y = "number", rotation = "integer" } },
  function(_, brush)
    local circle = { x = brush.x, y = brush.y, radius = 8 }
    game.fill_material(brush.material, circle)
    for _, body in ipairs(game.bodies_in(circle)) do
      body:damage(circle)
    end
  end
)

game.command("launch", { arg = { x = "number", y = "number", rotation = "integer" } }, function(ctx, at)
  return ctx.faction:spawn_body("ship", at.x, at.y) ~= nil, "There is no room for a ship"
end)
