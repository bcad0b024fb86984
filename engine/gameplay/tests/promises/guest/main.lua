-- Keeps every sort of saved state in use.

game.effect("train", function(ctx)
  for _, pet in ipairs(game.entities({ component = "pet" })) do
    pet:set_state("pet", { tricks = pet:state("pet").tricks + math.random(3) })
  end
  storage.lessons = storage.lessons + 1
  ctx.faction:start_action("study")
  game.after(math.random(200), "train")
end)

game.on("start", function()
  local player = game.player()
  storage.lessons = 0
  game.after(1, "train")
  game.set_ground(1, 1, "wax")
  player:give({ honey = 25 })
  player:set_multiplier("hum", 2)
  game.send("set_keep", { item = "honey", count = 40 })
  game.send("set_filter", { entity = game.entities({ component = "storage" })[1], item = "honey", accepted = true })
  player:set_enemy(game.factions()[2], true)
  game.send("craft", { recipe = "honey", batches = 9 })
  game.send("set_priority", { job = "buzz_about", priority = 3 })
  player:place_building("clover", 52.5, 50.5, { finished = true })
  local run = player:place_building("bee_run", 52.5, 47.5, { finished = true })
  if run then
    run:harm(30)
  end
  local burrow = player:place_building("burrow", 52.5, 44.5)
  if burrow then
    burrow:link((player:place_building("burrow", 43.5, 50.5)))
  end
  for number = 1, game.setting("pets") do
    player:spawn_unit("dog", 50, 50)
    player:place_building("hive", 40 + 4 * number, 53, { finished = number > 1 })
    game.place_resource("nest", 44, 44 + number)
  end
end)

game.export({
  count = function()
    return storage.lessons
  end,
})
