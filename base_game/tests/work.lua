-- Gathering, crafting and what grows back.

test.case("a sawmill turns the stock's logs into planks", function()
  test.place("sawmill")
  test.advance_until("60s", function()
    return game.player():count("plank") >= 3
  end)
end)

test.case("people gather logs by themselves", { seed = 3 }, function()
  local logs = game.player():count("log")
  test.advance_until("60s", function()
    return game.player():count("log") > logs
  end)
end)

test.case("a resource that regrows comes back where it stood", function()
  local tree = game.entities({ kind = "resource", definition = "tree" })[1]
  local x, y = tree:position()
  game.apply({ regrow = "2s" }, { entity = tree })
  tree:remove()
  test.advance("2s")
  test.equal(assert(game.entity_at(x, y)):definition(), "base:tree")
end)
