-- Which of a unit's jobs can be ranked, for the town's priorities and for one person's.

local common = require("panels.common")

local jobs = {
  ---Each is named by the text `priority_N`.
  PRIORITIES = { 0, 1, 2, 3 },
}

---@param id string
---@return boolean
function jobs.serves_a_need(id)
  local visit = common.def("job", id).visit
  return visit ~= nil and visit.need ~= nil
end

---@param worker table<string, any>? A `worker` component.
---@return string[] ids In the order in which they are taken by default.
function jobs.ranked(worker)
  local ids = {}
  for _, id in ipairs(worker and worker.jobs or {}) do
    ids[#ids + 1] = not jobs.serves_a_need(id) and id or nil
  end
  return ids
end

return jobs
