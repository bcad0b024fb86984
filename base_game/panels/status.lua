-- The bars across the top: the date and the controls, and under them the settlement in numbers.

local air = require("panels.air")
local census = require("scripts.census")
local common = require("panels.common")
local governor = require("panels.governor")
local jobs = require("panels.jobs")
local survey = require("panels.survey")
local windows = require("panels.windows")

local SPEEDS = { 0, 1, 2, 4, 16 }
local LOW_MOOD = 0.3

---Without this, a town that has stopped building for the night looks stuck.
---@param hour integer
---@return Widget|false
local function after_hours(hour)
  local hours = common.def("job", "build").hours
  local is_off = hours ~= nil and not jobs.is_within(hours, hour)
  return is_off and ui.label(game.text("after_hours", { hour = hours[1] }), { style = "weak" })
end

ui.panel("status", { anchor = "top" }, function()
  local date, row = game.calendar(), {}
  for _, speed in ipairs(SPEEDS) do
    row[#row + 1] = ui.button(speed == 0 and game.text("pause") or speed .. "×", function()
      ui.set_speed(speed)
    end, { selected = ui.speed() == speed, tip = game.text("speed_keys") })
  end
  row[#row + 1] = ui.separator()
  for _, name in ipairs(windows.listed) do
    row[#row + 1] = windows.button(name)
  end
  local clock = string.format("%02d:%02d", date.hour, date.minute - date.minute % 10)
  -- The date comes last, as its changing width would move the buttons.
  local rest = {
    ui.separator(),
    governor.switch(),
    ui.button(game.text("save"), ui.save, { tip = "F5" }),
    ui.button(game.text("load"), ui.load, { tip = "F9" }),
    ui.separator(),
    ui.label(game.text("date", { day = date.day, time = clock }), { style = "strong" }),
    after_hours(date.hour),
  }
  return ui.row(table.move(rest, 1, #rest, #row + 1, row))
end)

---@param key string Its text is `KEY`, and its tip `KEY_tip`.
---@param args table<string, any>
---@param is_bad boolean
---@return Widget
local function figure(key, args, is_bad)
  return ui.label(game.text(key, args), { style = common.alarm(is_bad), tip = game.text(key .. "_tip") })
end

ui.panel("figures", { anchor = "top" }, function()
  local player, town, mood = game.player(), survey.town(), survey.people().mood
  local people, beds = census.population(player), town.beds
  local move = governor.last_move()
  return ui.row({
    figure("population", { people = people, beds = beds }, beds < people),
    ui.separator(),
    figure("food", { meals = town.meals }, town.meals < people),
    ui.separator(),
    figure("drink", { drinks = town.drinks }, town.drinks < people),
    ui.separator(),
    figure("insight", { count = player:currency() }, false),
    ui.separator(),
    figure("mood", { share = common.percent(mood) }, mood < LOW_MOOD),
    ui.separator(),
    figure("wealth", { worth = math.round(town.wealth) }, false),
    ui.separator(),
    air.summary(),
    move and ui.separator(),
    move,
  })
end)
