-- What grows back, and what smoke keeps from growing.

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

game.condition("air_cleaner_than", {
  arg = "integer",
  doc = "The pollution at the building is under this.",
}, function(ctx, limit)
  if ctx.entity and game.layer("pollution", ctx.entity:position()) >= limit then
    return false, "too_smoky"
  end
  return true
end)
