-- Makes one of everything that a save holds, and reports on it all.

game.on("start", function()
  local player = game.player()
  storage.depot = player:place_building("depot", 3, 3, { finished = true })
  storage.mill = player:place_building("mill", 6, 3, { finished = true })
  storage.site = player:place_building("site", 9, 9, { rotation = 1 })
  storage.tree = game.place_resource("tree", 3, 7)
  storage.hand = player:spawn_unit("hand", 5, 5)
  storage.data = { 0.1, "é", false }
  storage.data[7] = { nested = true }
  storage.data.loop = storage.data
  player:spawn_unit("hand", 5, 6)
  storage.hand:set_state("mood", { level = 4 })
  player:give({ log = 5 })
  player:add_currency(7)
  player:start_action("quick")
  player:start_action("slow")
  game.send("set_paused", { entity = storage.site, paused = true })
  game.after(600, "add_currency", 5)
  game.set_ground(1, 2, "mud")
  game.set_height(2, 1, -3)
  assert(math.random() < 1, "the random stream is saved part-way")
end)

local function report()
  local player, data = game.player(), storage.data
  local facts = {
    game.tick(),
    game.setting("size"),
    player:identity(),
    player:currency(),
    player:count("log"),
    player:has_completed("quick"),
    player:action("slow").progress,
    storage.mill:production().progress,
    storage.mill:items()["old:log"],
    storage.site:is_paused(),
    storage.site:construction().missing["old:log"],
    storage.tree:uses_left(),
    storage.hand:state("mood").level,
    storage.hand:job() or "idle",
    (storage.hand:position()),
    game.layer("smoke", 6, 3),
    game.ground(1, 2),
    game.height(2, 1),
    data[1] .. data[2] .. tostring(data[3]) .. tostring(data.loop[7].nested),
    math.random(1000000),
  }
  for position, fact in ipairs(facts) do
    facts[position] = tostring(fact)
  end
  return table.concat(facts, " ")
end

game.export({ report = report })
