-- What comes of people's needs: filth, death and burial. content/needs.toml says when each of these runs.

---@param ctx Context
---@return Entity
local function subject(ctx)
  return assert(ctx.entity, "this hook needs an entity")
end

---@param latrine Entity
---@return integer
local function capacity(latrine)
  return assert(latrine:component("latrine"), "it is a latrine").holds
end

---@param latrine Entity
---@param uses integer
local function set_uses(latrine, uses)
  latrine:set_state("latrine", { uses = uses })
  latrine:set_multiplier("filth", math.clamp(uses / capacity(latrine) - 1, 0, 3))
end

game.effect("pollute", { arg = "integer", doc = "Adds so much pollution where the entity is." }, function(ctx, amount)
  local x, y = subject(ctx):position()
  game.add_to_layer("pollution", x, y, amount)
end)

game.effect("foul_latrine", { doc = "The latrine has been used once more." }, function(ctx)
  set_uses(subject(ctx), subject(ctx):state("latrine").uses + 1)
end)

game.condition("latrine_is_full", { doc = "The latrine needs cleaning." }, function(ctx)
  return subject(ctx):state("latrine").uses >= capacity(subject(ctx))
end)

game.effect("clean_latrine", { doc = "The latrine is as good as new." }, function(ctx)
  set_uses(subject(ctx), 0)
end)

game.effect("die", { doc = "The unit dies, and leaves a corpse." }, function(ctx)
  local person = subject(ctx)
  local needs, x, y = person:needs(), person:position()
  local cause = needs["base:water"] == 0 and "thirst" or needs["base:food"] == 0 and "hunger" or "illness"
  if person:component("person") then
    game.notify("died_of_" .. cause, { name = person:state("person").name })
  end
  person:remove()
  game.place_resource("corpse", x, y)
end)

game.effect("bury", { doc = "The remains are gone." }, function(ctx)
  subject(ctx):remove()
end)
