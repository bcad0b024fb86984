-- A valley that falls to the east, with a spring at its head and a dam across it.

game.on("start", function()
  local width, height = game.map_size()
  for y = 0, height do
    for x = 0, width do
      local sides = ((y - height / 2) / 3) ^ 2
      game.set_height(x, y, math.round(sides - x / 3 + 1.5 * game.noise(x / 6, y / 6, 1)))
    end
  end
  local player = game.player()
  for y = 4, height - 5 do
    player:place_building("dam", 26.5, y + 0.5)
  end
  player:place_building("spring", 12.5, 14.5)
  player:place_building("sore", 36.5, 17.5)
end)

game.command("pour", { arg = { x = "number", y = "number", rotation = "integer" } }, function(_, at)
  game.stamp_layer("water", 2000, { x = at.x, y = at.y, radius = 3 }, "smooth")
end)
