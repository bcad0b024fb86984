-- The bar across the top: the date, the settlement in numbers, and the controls.

local census = require("scripts.census")
local common = require("panels.common")

local SPEEDS = { 0, 1, 2, 4, 16 }

ui.panel("status", { anchor = "top" }, function()
  local player, date = game.player(), game.calendar()
  local people = #census.people(player)
  local meals, drinks = census.supply(player, "food"), census.supply(player, "drink")
  local clock = string.format("%02d:%02d", date.hour, date.minute - date.minute % 10)
  local row = {
    ui.label(game.text("date", { day = date.day, time = clock }), { style = "strong" }),
    ui.separator(),
  }
  for _, speed in ipairs(SPEEDS) do
    row[#row + 1] = ui.button(speed == 0 and game.text("pause") or speed .. "×", function()
      ui.set_speed(speed)
    end, { selected = ui.speed() == speed, tip = game.text("speed_keys") })
  end
  local rest = {
    ui.separator(),
    ui.button(game.text("actions"), function()
      common.actions_open = not common.actions_open
    end, { selected = common.actions_open }),
    ui.button(game.text("save"), ui.save, { tip = "F5" }),
    ui.button(game.text("load"), ui.load, { tip = "F9" }),
    ui.separator(),
    ui.label(game.text("population", { people = people, beds = census.beds(player) })),
    ui.separator(),
    ui.label(game.text("food", { meals = meals }), {
      style = meals < people and "bad" or "normal",
      tip = game.text("food_tip"),
    }),
    ui.separator(),
    ui.label(game.text("drink", { drinks = drinks }), {
      style = drinks < people and "bad" or "normal",
      tip = game.text("drink_tip"),
    }),
    ui.separator(),
    ui.label(game.text("insight", { count = player:currency() }), { tip = game.text("insight_tip") }),
  }
  return ui.row(table.move(rest, 1, #rest, #row + 1, row))
end)
