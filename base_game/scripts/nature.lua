-- What grows back.

game.effect("regrow", { arg = "duration", doc = "Brings a used-up resource back after a time." }, function(ctx, delay)
  if ctx.entity then
    local x, y = ctx.entity:position()
    game.after(delay, "sprout", { resource = ctx.entity:definition(), x = x, y = y })
  end
end)

game.effect("sprout", {
  arg = { resource = "resource", x = "number", y = "number" },
  doc = "Puts a resource at a point, unless something has been built there.",
}, function(_, seedling)
  game.place_resource(seedling.resource, seedling.x, seedling.y, math.random(0, 3))
end)
