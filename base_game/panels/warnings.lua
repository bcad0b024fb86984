-- What cannot wait. Notices fade, so whatever is still wrong stays in a bar, along the bottom where it moves no button.

local air = require("panels.air")
local census = require("scripts.census")
local common = require("panels.common")
local market = require("scripts.market")
local survey = require("panels.survey")
local town = require("scripts.town")
local windows = require("panels.windows")

---The air is warned of so many days before it would tip.
local NOTICE_DAYS = 4

---@return string|false
local function raid()
  local coming = storage.raid
  if not coming then
    return false
  elseif coming.begun then
    return game.text("raid_on", { count = game.count({ component = "raider" }) })
  end
  local side, hours = game.text("side_" .. coming.side), common.hours(coming.arrives - game.tick())
  return game.text("raid_due", { count = coming.size, side = side, hours = hours })
end

---@return string|false
local function pollution()
  local reading = air.reading()
  if reading.grade == "foul" or reading.grade == "deadly" then
    return game.text("warn_tipped", { waste = reading.waste })
  end
  local is_near = reading.days_left ~= nil and reading.days_left <= NOTICE_DAYS
  return is_near and game.text("warn_tipping", { days = reading.days_left })
end

ui.panel("warnings", { anchor = "bottom" }, function()
  local player, supplies, ill = game.player(), survey.town(), survey.people().ill
  local people, row = census.population(player), {}
  local homeless = people - supplies.beds
  if market.trader() then
    local hours = common.hours(storage.trader.leaves - game.tick())
    row[1] = windows.button("barter", game.text("trader_here", { hours = hours }))
  end
  if storage.raid and storage.raid.begun then
    row[#row + 1] = common.go_to(game.text("find_raider"), function()
      return game.nearest(town.middle(player), { component = "raider" })
    end)
  end
  for _, warning in ipairs({
    raid(),
    supplies.drinks < people and game.text("warn_water"),
    supplies.meals < people and game.text("warn_food"),
    supplies.is_full and game.text("warn_full"),
    pollution(),
    homeless > 0 and game.text("warn_homeless", { count = homeless }),
    ill > 0 and game.text("warn_ill", { count = ill }),
  }) do
    if warning then
      row[#row + 1] = #row > 0 and ui.separator()
      row[#row + 1] = ui.label(warning, { style = "bad" })
    end
  end
  return #row > 0 and ui.row(row) or nil
end)
