-- What grows back.

local hooks = require("scripts.hooks")

---@param old Entity
---@param resource string
---@return Entity?
local function replace(old, resource)
  local rotation, x, y = old:rotation(), old:position()
  old:remove()
  return (game.place_resource(resource, x, y, rotation))
end

game.effect("leave_behind", {
  arg = "resource",
  doc = "Puts another resource in the place of this one, and lets that grow if it has `regrowth`.",
}, function(ctx, resource)
  local left = replace(hooks.subject(ctx), resource)
  if left and left:component("regrowth") then
    game.apply({ start_regrowth = true }, { entity = left })
  end
end)

game.effect("start_regrowth", { doc = "The resource turns into another, as its `regrowth` says." }, function(ctx)
  game.after(hooks.component(hooks.subject(ctx), "regrowth").after, "regrow")
end)

game.effect("regrow", { doc = "The resource has grown back, unless it has been built over." }, function(ctx)
  local seedling = hooks.remaining(ctx)
  if seedling then
    game.apply({ leave_behind = hooks.component(seedling, "regrowth").into })
  end
end)
