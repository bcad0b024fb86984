-- Goods that no one gathers until the town has a use for them.

game.effect("put_off", { arg = "list<item>", doc = "The faction keeps none of these, for now." }, function(_, items)
  for _, item in ipairs(items) do
    game.send("set_keep", { item = item, count = 0 })
  end
end)

game.effect("take_up", {
  arg = "list<item>",
  doc = "The faction keeps its usual amount of these, unless it has set a limit above none.",
}, function(ctx, items)
  for _, item in ipairs(items) do
    if ctx.faction:keeps(item) == 0 then
      game.send("set_keep", { item = item })
    end
  end
end)
