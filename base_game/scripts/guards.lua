-- How people become guards, and go back to work.

local hooks = require("scripts.hooks")
local news = require("scripts.news")

local ROLL_CALL = "2h"

---@param barracks Entity
---@return Entity[] guards Those of its guards who are still about.
local function garrison(barracks)
  local guards = {}
  for _, guard in ipairs(barracks:state("barracks").guards) do
    if guard:exists() then
      guards[#guards + 1] = guard
    end
  end
  return guards
end

game.condition("needs_recruit", { doc = "The barracks has a free post, and the stock has arms for it." }, function(ctx)
  local barracks = hooks.component(hooks.subject(ctx), "barracks")
  return #garrison(hooks.subject(ctx)) < barracks.posts and (game.holds({ has_items = barracks.arms }))
end)

game.effect("enlist", { doc = "The visitor takes up arms and a post at the barracks." }, function(ctx)
  local post, recruit = hooks.subject(ctx), assert(game.visitor(), "this hook belongs to a visit")
  local barracks, guards = hooks.component(post, "barracks"), garrison(post)
  if #guards < barracks.posts and ctx.faction:take(barracks.arms) then
    local duty = { post = post, civilian = recruit:definition(), arms = barracks.arms }
    recruit:become(barracks.unit)
    guards[#guards + 1] = recruit
    post:set_state("barracks", { guards = guards })
    news.personal(ctx.faction, "enlisted", { name = recruit:state("person").name })
    game.apply({ call_roll = duty }, { faction = ctx.faction, entity = recruit })
  end
end)

game.effect("call_roll", {
  arg = { post = "object", civilian = "unit", arms = "map<item, integer>" },
  doc = "The guard serves on, unless the post is paused or gone: then it hands in its arms and is a civilian again.",
}, function(ctx, duty)
  local guard, post = hooks.remaining(ctx), duty.post
  if not guard then
    return
  elseif post:exists() and not post:is_paused() then
    game.after(ROLL_CALL, "call_roll", duty)
    return
  elseif post:exists() then
    local guards = garrison(post)
    table.remove(guards, table.find(guards, guard))
    post:set_state("barracks", { guards = guards })
  end
  guard:become(duty.civilian)
  ctx.faction:give(duty.arms)
end)
