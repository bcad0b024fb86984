-- Pollution, where it is heading, and the waste behind it, so that the tipping point can be seen coming.

local common = require("panels.common")
local town = require("scripts.town")

---Each is named by the text `air_is_NAME`. Worst first.
local GRADES = {
  { name = "deadly", from = 500 },
  { name = "foul", from = 250 },
  { name = "stale", from = 120 },
  { name = "clean", from = 0 },
}
---From about here the air rots food into waste faster than most towns get rid of it.
local TIPPING_POINT = 250
---Below this, a few people going behind a bush would pass for a trend.
local FORECAST_FROM = 50
local FULL_METER = 500
---A smaller change in a day is only the coming and going of smoke.
local STEADY = 8
---A trend needs readings that span at least this share of a day.
local SHORTEST_SPAN = 0.2

local air = {}

---The last day's readings, oldest first.
---@type { tick: integer, level: number, waste: integer }[]
local readings = {}

---@class AirReading
---@field level number
---@field grade string
---@field waste integer
---@field level_change number? In a day; nil until it has been watched for some hours.
---@field waste_change number?
---@field days_left integer? Until the tipping point, at this rate.

---@return AirReading
local function measure()
  local player, day = game.player(), game.ticks("1d")
  local now = { tick = game.tick(), level = town.mean(player, "pollution"), waste = player:count("waste") }
  if #readings > 0 and readings[#readings].tick > now.tick then
    readings = {}
  end
  readings[#readings + 1] = now
  while now.tick - readings[1].tick > day do
    table.remove(readings, 1)
  end
  ---@type AirReading
  local reading = { level = now.level, waste = now.waste, grade = "clean" }
  for index = #GRADES, 1, -1 do
    reading.grade = now.level >= GRADES[index].from and GRADES[index].name or reading.grade
  end
  local days = (now.tick - readings[1].tick) / day
  if days >= SHORTEST_SPAN then
    local rise = (now.level - readings[1].level) / days
    reading.level_change, reading.waste_change = rise, (now.waste - readings[1].waste) / days
    if rise > STEADY and now.level >= FORECAST_FROM and now.level < TIPPING_POINT then
      reading.days_left = math.ceil((TIPPING_POINT - now.level) / rise)
    end
  end
  return reading
end

air.reading = common.cached("2s", measure)

---@param player Faction
---@return number waste What the stock would rot into in a day, if it all lay at the town's centre.
local function rotting(player)
  local centre, waste = town.centre(player), 0
  for id, count in pairs(player:stock()) do
    local rots = common.def("item", id).rots
    waste = waste + (rots and rots.into == "base:waste" and count * game.ticks("1d") / rots.after or 0)
  end
  return waste * (centre and centre:component("inventory") and centre:rate("inventory") or 1)
end

---@param player Faction
---@return number waste What its buildings could use up in a day, if they never stood still.
local function disposal(player)
  local total = 0
  for _, id in ipairs(game.defs("building")) do
    local production, best = common.def("building", id).production, 0
    for _, recipe_id in ipairs(production and production.recipes or {}) do
      local recipe = common.def("recipe", recipe_id)
      best = math.max(best, (recipe.inputs["base:waste"] or 0) * game.ticks("1d") / math.max(recipe.length, 1))
    end
    total = total + (best > 0 and best * game.count({ definition = id, owner = player }) or 0)
  end
  return total
end

local balance = common.cached("2s", function()
  return { made = math.round(rotting(game.player())), cleared = math.round(disposal(game.player())) }
end)

---@return Widget label For the top bar.
function air.summary()
  local reading = air.reading()
  local change = reading.level_change or 0
  local trend = change > STEADY and "rising" or change < -STEADY and "falling" or "steady"
  return ui.label(game.text("air", { grade = game.text("air_is_" .. reading.grade), trend = trend }), {
    style = common.alarm(reading.grade ~= "clean"),
    tip = game.text("air_tip"),
  })
end

---@param change number?
---@return Widget
local function trend_label(change)
  if not change then
    return ui.label(game.text("no_trend"), { style = "weak" })
  end
  local rounded = math.round(change)
  local text = game.text("daily", { change = string.format("%+d", rounded) })
  return ui.label(text, { style = rounded > 0 and "bad" or rounded < 0 and "good" or "weak" })
end

---@return Widget section For the town's report.
function air.report()
  local reading, waste = air.reading(), balance()
  local is_tipped = reading.level >= TIPPING_POINT
  local outlook = is_tipped and "tipped" or reading.days_left and "tipping_in" or "tipping_point"
  return ui.column({
    ui.grid(3, {
      ui.label(game.name("layer", "pollution"), { tip = game.text("air_tip") }),
      common.meter(reading.level / FULL_METER, math.round(reading.level), reading.grade ~= "clean"),
      trend_label(reading.level_change),
      ui.label(game.name("item", "waste"), { tip = common.description("item", "waste") }),
      ui.label(reading.waste, { style = "strong" }),
      trend_label(reading.waste_change),
    }),
    ui.label(game.text(outlook, { level = TIPPING_POINT, days = reading.days_left }), {
      style = outlook == "tipping_point" and "weak" or "bad",
    }),
    ui.label(game.text("waste_made", { count = waste.made })),
    ui.label(game.text("waste_cleared", { count = waste.cleared }), {
      style = common.alarm(waste.cleared < waste.made),
    }),
  })
end

return air
