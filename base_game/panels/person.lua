-- What the inspector shows of a person: how they are, and what they work at or why they do not.

local causes = require("panels.causes")
local common = require("panels.common")
local jobs = require("panels.jobs")

local LOW = 0.25

local person = {}

local choice = { tab = "needs" }

---Each reason takes a search of the town. Its key changes with the person and their priorities.
local reasons = common.cached("1s", function(_)
  local entity, found = assert(ui.selected(), "only the selected person is shown"), {}
  for _, job in ipairs(jobs.ranked(entity:component("worker"))) do
    found[job] = entity:why_not(job)
  end
  for _, job in ipairs(entity:unmet()) do
    found[job] = entity:why_not(job)
  end
  return found
end)

---@param entity Entity
---@return table<string, string> reasons By job.
local function hindrances(entity)
  local key = { entity:id() .. entity:definition() }
  for _, job in ipairs(jobs.ranked(entity:component("worker"))) do
    key[#key + 1] = tostring(entity:priority(job))
  end
  return reasons(table.concat(key))
end

---@param entity Entity
---@return Widget
local function needs(entity)
  local lines, levels, listed = {}, entity:needs(), entity:component("needs")
  for _, job in ipairs(entity:unmet()) do
    local reason = hindrances(entity)[job]
    lines[#lines + 1] = reason
      and ui.label(game.text("unmet", { job = { job = job }, reason = reason }), { style = "bad" })
  end
  for _, need in ipairs(listed and listed.of or {}) do
    local level = levels[need]
    lines[#lines + 1] = common.meter(level, game.name("need", need), level < LOW, common.description("need", need))
    for _, label in ipairs(causes.labels(entity:need_causes(need))) do
      lines[#lines + 1] = label
    end
  end
  return ui.column(lines)
end

---@param entity Entity
---@param job string
---@return Widget
local function priority_button(entity, job)
  local priority, towns = entity:priority(job), game.player():priority(job)
  return ui.button(game.text("priority_" .. priority), function()
    local wanted = (priority + 1) % #jobs.PRIORITIES
    -- At the town's own priority they follow it again, wherever it goes.
    ui.send("set_priority", { entity = entity, job = job, priority = wanted ~= towns and wanted or nil })
  end, { selected = priority ~= towns, tip = game.text("own_priority_tip") })
end

---@param entity Entity
---@return Widget
local function work(entity)
  local found, lines = hindrances(entity), {}
  for _, job in ipairs(jobs.ranked(entity:component("worker"))) do
    local reason = found[job]
    local style = entity:job() == job and "good" or reason and "weak" or "strong"
    local name = ui.label(game.name("job", job), { style = style, tip = reason or game.text("could_do") })
    lines[#lines + 1] = ui.row({ priority_button(entity, job), name })
  end
  return ui.column(lines)
end

---@param entity Entity
---@return Widget
local function why_not(entity)
  local found, names, lines = hindrances(entity), {}, {}
  for _, job in ipairs(jobs.ranked(entity:component("worker"))) do
    local reason = found[job] or game.text("could_do")
    names[reason] = names[reason] or {}
    table.insert(names[reason], game.name("job", job))
  end
  for reason, its_jobs in pairs(names) do
    lines[#lines + 1] = ui.label(reason, { style = "strong" })
    lines[#lines + 1] = ui.label(table.concat(its_jobs, ", "), { style = "weak" })
  end
  return ui.column(lines)
end

---@param entity Entity
---@return Widget
function person.describe(entity)
  local home = entity:home()
  local is_own = entity:owner() == game.player() and entity:component("worker") ~= nil
  local tab = is_own and choice.tab or "needs"
  return ui.column({
    home and common.go_to(game.text("home", { home = { building = home:definition() } }), function()
      return home
    end) or ui.label(game.text("no_home"), { style = "bad" }),
    entity:state("person").ill and ui.label(game.text("ill"), { style = "bad", tip = game.text("ill_tip") }),
    is_own and common.tabs(choice, { "needs", "jobs", "why" }),
    tab == "needs" and needs(entity) or tab == "jobs" and work(entity) or why_not(entity),
  })
end

return person
