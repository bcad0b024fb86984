-- The state of the town: its people, its air, who it draws, and what it uses up.

local air = require("panels.air")
local causes = require("panels.causes")
local census = require("scripts.census")
local common = require("panels.common")
local survey = require("panels.survey")
local windows = require("panels.windows")

local FULL_APPEAL = 800

---@param key string
---@return Widget
local function heading(key)
  return ui.label(game.text(key), { style = "heading" })
end

---@param player Faction
---@return Widget
local function people(player)
  local asked, dead = survey.people(), 0
  for _, count in pairs(storage.deaths or {}) do
    dead = dead + count
  end
  local counts = { adults = census.adults(player), children = census.children(player), ill = asked.ill, dead = dead }
  return ui.column({
    heading("report_people"),
    ui.label(game.text("headcount", counts)),
    ui.grid(4, {
      ui.label(game.name("layer", "appeal"), { tip = game.text("overlay_appeal") }),
      ui.progress(survey.town().appeal / FULL_APPEAL, math.round(survey.town().appeal)),
      ui.label(game.name("need", "mood"), { tip = game.text("mood_tip") }),
      ui.progress(asked.mood, common.percent(asked.mood)),
    }),
    ui.grid(3, causes.labels(asked.causes)),
  })
end

---@param player Faction
---@return Widget
local function danger(player)
  local menace = storage.raid and 1 or storage.menace or 0
  local towers = game.count({ kind = "building", component = "weapon", owner = player })
  local guards = census.guards(player)
  return ui.column({
    heading("report_danger"),
    ui.label(game.text("wealth", { worth = math.round(survey.town().wealth) }), { tip = game.text("wealth_tip") }),
    ui.grid(2, {
      ui.label(game.text("menace"), { tip = game.text("menace_tip") }),
      common.meter(menace, storage.raid and game.text("raid_announced") or common.percent(menace), menace > 0.75),
    }),
    ui.label(game.text("defenders", { guards = guards, towers = towers }), {
      style = common.alarm(guards + towers == 0),
    }),
  })
end

---@return Widget
local function upkeep()
  local cells = {}
  for _, id in ipairs(game.defs("upkeep")) do
    local share = storage.upkeep and storage.upkeep[id] or 0
    cells[#cells + 1] = ui.label(game.name("upkeep", id), { tip = common.description("upkeep", id) })
    cells[#cells + 1] = ui.progress(share, common.percent(share))
  end
  return ui.column({ heading("report_upkeep"), ui.grid(6, cells) })
end

windows.add("report", function()
  local player = game.player()
  return ui.column({ people(player), upkeep(), heading("report_air"), air.report(), danger(player) })
end)
