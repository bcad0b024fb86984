-- The town's job priorities, and the round of its day.

local common = require("panels.common")
local jobs = require("panels.jobs")
local windows = require("panels.windows")

local COLORS = { work = "#e8a856", need = "#7fa8d9", off = "#3a3733" }

local choice = { tab = "priorities" }

---@return Widget
local function priorities()
  local cells = {}
  for _, job in ipairs(jobs.ranked(common.def("unit", "survivor").worker)) do
    cells[#cells + 1] = ui.label(game.name("job", job))
    for _, priority in ipairs(jobs.PRIORITIES) do
      cells[#cells + 1] = ui.button(game.text("priority_" .. priority), function()
        ui.send("set_priority", { job = job, priority = priority })
      end, { selected = game.player():priority(job) == priority })
    end
  end
  return ui.column({
    ui.label(game.text("priorities_hint"), { style = "weak" }),
    ui.grid(1 + #jobs.PRIORITIES, cells),
  })
end

---@return Widget
local function schedule()
  local now, cells = game.calendar().hour, { ui.label("") }
  for hour = 0, 23 do
    cells[#cells + 1] = ui.label(hour, { style = hour == now and "good" or "weak" })
  end
  for _, job in ipairs(common.def("unit", "survivor").worker.jobs) do
    local hours, color = common.def("job", job).hours, jobs.serves_a_need(job) and COLORS.need or COLORS.work
    if hours then
      cells[#cells + 1] = ui.label(game.name("job", job), { style = jobs.is_within(hours, now) and "strong" or "weak" })
      for hour = 0, 23 do
        cells[#cells + 1] = ui.swatch(jobs.is_within(hours, hour) and color or COLORS.off)
      end
    end
  end
  return ui.column({ ui.label(game.text("schedule_hint"), { style = "weak" }), ui.grid(25, cells) })
end

windows.add("work", function()
  local body = choice.tab == "schedule" and schedule() or priorities()
  return ui.column({ common.tabs(choice, { "priorities", "schedule" }), body })
end)
