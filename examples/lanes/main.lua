-- A terrace, a row of sheds and a walled yard, with one of each sort of traveller going to and fro.

game.on("start", function()
  local town = game.player()
  for x = 14, 22, 2 do
    town:place_building("house", x, 12)
    town:place_building("shed", x, 17)
  end
  for x = 28, 34 do
    for y = 10, 16 do
      if x == 28 or x == 34 or y == 10 or y == 16 then
        town:place_building(x == 31 and y == 16 and "gate" or "wall", x + 0.5, y + 0.5)
      end
    end
  end
  town:place_building("pile", 12.5, 17.5)
  local tunnel = assert(town:place_building("tunnel", 3.5, 28.5), "there is room")
  tunnel:link(town:place_building("tunnel", 36.5, 3.5))
  for _, unit in ipairs(game.defs("unit")) do
    town:spawn_unit(unit, 18, 6):walk_to(18, 25)
  end
end)

game.on("walk_ended", function(event)
  local _, y = event.entity:position()
  event.entity:walk_to(18, y > 15 and 6 or 25)
end)
