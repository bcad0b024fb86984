-- Raids. Wealth makes them more frequent and larger, and raiders who get away bring friends the next time.

local census = require("scripts.census")
local hooks = require("scripts.hooks")
local places = require("scripts.places")
local town = require("scripts.town")

---A raid comes once the town's wealth, added up morning by morning, reaches this.
local WEALTH_PER_RAID = 5000
local FEWEST_DAYS_BETWEEN = 5
local WEALTH_PER_RAIDER = 220
local SMALLEST_RAID, LARGEST_RAID = 2, 30
---So many in each raid come only to loot. Of the rest, every second one is a marauder.
local LOOTERS = 3
---What the next raid gains by each raider who gets away, and loses by each who falls.
local BOLDNESS_PER_ESCAPE, BOLDNESS_PER_LOSS = 0.4, 0.5
local WARNING = "28h"
---They give up after so long, not counting the walk from the edge.
local PATIENCE = "7h"

game.on("start", function()
  local raiders = town.faction("base:raiders")
  if raiders then
    raiders:set_enemy(game.player(), true)
  end
end)

---@param change number
local function embolden(change)
  storage.boldness = math.clamp((storage.boldness or 0) + change, 0, LARGEST_RAID)
end

game.effect("scale_raids", { arg = "number", doc = "Raids are so many times as large." }, function(_, factor)
  storage.raid_scale = (storage.raid_scale or 1) * factor
end)

game.effect("tempt_raiders", { doc = "Word of the town's wealth gets about, and in time brings a raid." }, function(ctx)
  local wealth = census.wealth(ctx.faction)
  local is_on_the_air = ctx.faction:action("the_call").progress ~= nil
  storage.menace = math.min((storage.menace or 0) + math.min(wealth / WEALTH_PER_RAID, 1 / FEWEST_DAYS_BETWEEN), 1)
  if not storage.raid and (storage.menace > 0.999 or is_on_the_air) then
    local size = (wealth / WEALTH_PER_RAIDER + (storage.boldness or 0)) * (storage.raid_scale or 1)
    storage.menace = 0
    game.apply({ announce_raid = math.clamp(math.floor(size), SMALLEST_RAID, LARGEST_RAID) })
  end
end)

game.effect("announce_raid", {
  arg = "integer",
  doc = "Warns of so many raiders, who come the next day.",
}, function(ctx, size)
  if town.faction("base:raiders") then
    local edge, side = places.way_in(ctx.faction)
    storage.raid = {
      size = size,
      side = side,
      x = edge.x,
      y = edge.y,
      arrives = game.tick() + game.ticks(WARNING),
      begun = false,
    }
    game.notify("raid_announced_" .. side, { count = size })
    game.after(WARNING, "begin_raid")
  end
end)

game.effect("begin_raid", { doc = "The raiders who were announced come over the edge of the map." }, function(ctx)
  local raid, raiders = storage.raid, town.faction("base:raiders")
  if not raid or raid.begun or not raiders then
    return
  end
  raid.begun = true
  local middle = town.middle(ctx.faction)
  local distance = math.abs(middle.x - raid.x) + math.abs(middle.y - raid.y)
  for number = 1, raid.size do
    local unit = number > LOOTERS and number % 2 == 0 and "marauder" or "raider"
    local walk = math.ceil(game.ticks("1s") * distance / assert(game.def("unit", unit), "it is a unit").speed)
    local raider = raiders:spawn_unit(unit, raid.x, raid.y)
    game.apply({ flee_after = walk + game.ticks(PATIENCE) }, { faction = raiders, entity = raider })
  end
  game.notify("raid_began", { count = raid.size })
end)

game.effect("flee_after", { arg = "duration", doc = "The raider gives up after so long." }, function(_, delay)
  game.after(delay, "flee")
end)

game.effect("flee", { doc = "The raider makes for the edge of the map, with whatever it holds." }, function(ctx)
  local raider = hooks.remaining(ctx)
  if raider and not raider:state("raider").fleeing then
    raider:become("fleeing_raider")
    raider:set_state("raider", { fleeing = true })
    local exit = storage.raid or places.way_in(game.player())
    if not raider:walk_to(exit.x, exit.y) then
      game.apply({ escape = true })
    end
  end
end)

game.effect("loot", {
  arg = "integer",
  doc = "The visitor takes so many of the store's best goods, and flees.",
}, function(ctx, most)
  local store, raider = hooks.subject(ctx), assert(game.visitor(), "this hook belongs to a visit")
  local held, goods = store:items(), {}
  for item in pairs(held) do
    goods[#goods + 1] = { item = item, worth = census.worth({ [item] = 1 }) }
  end
  table.sort(goods, function(one, other)
    return one.worth > other.worth or (one.worth == other.worth and one.item < other.item)
  end)
  local taken = {}
  for _, good in ipairs(goods) do
    if most > 0 and good.worth > 0 then
      taken[good.item] = math.min(held[good.item], most)
      most = most - taken[good.item]
    end
  end
  if store:take(taken) then
    raider:give(taken)
  end
  game.apply({ flee = true }, { faction = raider:owner(), entity = raider })
end)

game.effect("escape", { doc = "The raider has got away." }, function(ctx)
  local raider = hooks.subject(ctx)
  if storage.raid then
    storage.raid.stolen = (storage.raid.stolen or 0) + census.worth(raider:items())
  end
  embolden(BOLDNESS_PER_ESCAPE)
  places.vanish(raider)
end)

game.effect("fall_in_raid", { doc = "The raider leaves a corpse, and the player has what it carried." }, function(ctx)
  local raider, player = hooks.subject(ctx), game.player()
  local loot = raider:items()
  raider:take(loot)
  player:give(loot)
  player:give(game.roll("raider_pockets"))
  if storage.raid then
    storage.raid.fallen = (storage.raid.fallen or 0) + 1
  end
  embolden(-BOLDNESS_PER_LOSS)
  game.place_resource("corpse", raider:position())
end)

game.effect("end_raid", { doc = "Once the last raider is gone, tells how it went. Raises `raid_ended`." }, function()
  local raid = storage.raid
  if raid and raid.begun and game.count({ component = "raider" }) == 0 then
    local report = { count = raid.size, fallen = raid.fallen or 0, worth = math.round(raid.stolen or 0) }
    storage.raid = nil
    game.notify("raid_ended", report)
    game.emit("raid_ended", report)
  end
end)

game.on("walk_ended", function(event)
  local raider = event.entity
  if raider:exists() and raider:component("raider") and raider:state("raider").fleeing then
    game.apply({ escape = true }, { faction = raider:owner(), entity = raider })
  end
end)
