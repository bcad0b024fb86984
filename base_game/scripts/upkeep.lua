-- Tools, coats and compost, which content/upkeep.toml has the town use up each morning.

game.effect("pay_upkeep", { doc = "Uses up the goods of each `upkeep`, and sets its multiplier." }, function(ctx)
  storage.upkeep = {}
  for _, id in ipairs(game.defs("upkeep")) do
    local upkeep = assert(game.def("upkeep", id), "it is listed")
    local wanted = game.count({ component = upkeep.component, owner = ctx.faction }) / upkeep.serves
    local held = ctx.faction:count(upkeep.item)
    local share = wanted > 0 and math.min(held / wanted, 1) or 0
    -- Part of an item is the chance of a whole one.
    local used = math.min(math.floor(wanted + math.random()), held)
    if used > 0 then
      ctx.faction:take({ [upkeep.item] = used })
    end
    ctx.faction:set_multiplier(upkeep.multiplier, 1 + (upkeep.full - 1) * share)
    storage.upkeep[id] = share
  end
end)
