-- The season and the sky, and the overlays that show the land.

local common = require("panels.common")
local seasons = require("scripts.seasons")

local OVERLAYS = { { "layer", "base:fertility" }, { "layer", "base:pollution" }, { "multiplier", "base:electricity" } }

ui.panel("weather", { anchor = "bottom" }, function()
  local season, _, days_left = seasons.on(game.calendar().day)
  local row =
    { ui.label(game.text("season", { season = { season = season }, days = days_left }), { style = "strong" }) }
  for _, id in ipairs({ "sunlight", "wind", "rain" }) do
    row[#row + 1] = ui.separator()
    row[#row + 1] = ui.label(game.name("multiplier", id) .. " " .. common.percent(game.multiplier(id)))
  end
  row[#row + 1] = ui.separator()
  row[#row + 1] = ui.label(game.text("show"), { style = "weak" })
  for _, overlay in ipairs(OVERLAYS) do
    local is_shown = ui.overlay() == overlay[2]
    row[#row + 1] = ui.button(game.name(overlay[1], overlay[2]), function()
      ui.set_overlay(not is_shown and overlay[2] or nil)
    end, { selected = is_shown })
  end
  return ui.row(row)
end)
