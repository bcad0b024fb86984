-- How the game is won and lost. content/scenario.toml names these conditions.

local census = require("scripts.census")
local hooks = require("scripts.hooks")

---A town that has once had so many people is given up when this share of them is left.
local SMALLEST_TOWN, SHARE_LEFT = 12, 1 / 3

game.effect("take_bearing", { doc = "The radio mast has found one more station." }, function()
  storage.bearings = (storage.bearings or 0) + 1
end)

game.condition("has_bearings", {
  arg = "integer",
  doc = "The radio mast has taken so many bearings.",
}, function(_, wanted)
  local taken = storage.bearings or 0
  return taken >= wanted, "too_few_bearings", { count = wanted, taken = taken }
end)

game.effect("record_peak", { doc = "Remembers the largest population so far." }, function(ctx)
  storage.peak = math.max(storage.peak or 0, census.population(ctx.faction))
end)

game.condition("is_abandoned", { doc = "The town has lost two thirds of its people." }, function(ctx)
  local peak = storage.peak or 0
  return peak >= SMALLEST_TOWN and census.population(ctx.faction) < peak * SHARE_LEFT
end)

game.effect("lose_camp", {
  doc = "The camp is razed. If it was the last finished one, the town is sacked.",
}, function(ctx)
  local other = game.nearest(hooks.subject(ctx), { component = "headquarters", owner = ctx.faction })
  game.notify("camp_razed")
  if ctx.faction == game.player() and (not other or other:construction()) then
    storage.sacked = true
  end
end)

game.condition("is_sacked", { doc = "The player's last camp has been razed." }, function()
  return storage.sacked == true
end)

game.on("game_ended", function(event)
  if not event.won then
    storage.defeat = storage.sacked and "sacked" or census.population(game.player()) == 0 and "empty" or "abandoned"
  end
end)
