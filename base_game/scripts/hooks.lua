-- What the rules ask of a hook's context.

local hooks = {}

---@param ctx Context
---@return Entity
function hooks.subject(ctx)
  return assert(ctx.entity, "this hook needs an entity")
end

---@param entity Entity
---@param name string
---@return table<string, any>
function hooks.component(entity, name)
  return entity:component(name) or error("this hook needs an entity with the component " .. name)
end

---For timers, whose entity may have gone meanwhile.
---@param ctx Context
---@return Entity?
function hooks.remaining(ctx)
  return ctx.entity and ctx.entity:exists() and ctx.entity or nil
end

return hooks
