-- What several panels ask of a job: whether it can be ranked, and when it is done.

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

---@param hours integer[] The first hour, and the first that no longer counts. They may span midnight.
---@param hour integer
---@return boolean
function jobs.is_within(hours, hour)
  local has_begun, has_not_ended = hour >= hours[1], hour < hours[2]
  return hours[1] <= hours[2] and has_begun and has_not_ended or hours[1] > hours[2] and (has_begun or has_not_ended)
end

return jobs
