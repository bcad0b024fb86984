-- The way back to the town, the overlays that show the land, and the season and the sky.

local common = require("panels.common")
local seasons = require("scripts.seasons")
local town = require("scripts.town")

local LAYERS = { "base:fertility", "base:pollution", "base:appeal", "base:density", "base:open_area" }

ui.panel("weather", { anchor = "bottom" }, function()
  local season, _, days_left = seasons.on(game.calendar().day)
  local centre = common.go_to(game.text("to_centre"), function()
    return town.centre(game.player())
  end)
  local row = { centre, ui.separator(), ui.label(game.text("show"), { style = "weak" }) }
  for _, layer in ipairs(LAYERS) do
    row[#row + 1] = common.overlay_button("layer", layer)
  end
  row[#row + 1] = common.overlay_button("multiplier", "base:electricity")
  row[#row + 1] = ui.separator()
  row[#row + 1] = ui.label(game.text("season", { season = { season = season }, days = days_left }), {
    style = "strong",
    tip = game.text("season_tip", { growth = common.percent(game.multiplier("season")) }),
  })
  for _, id in ipairs({ "sunlight", "wind", "rain" }) do
    row[#row + 1] = ui.separator()
    row[#row + 1] = ui.label(game.name("multiplier", id) .. " " .. common.percent(game.multiplier(id)))
  end
  return ui.row(row)
end)
