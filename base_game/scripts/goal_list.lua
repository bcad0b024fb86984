-- Every mod's goals, in order. Rules and panels both use this, so nothing here changes the game.

local goal_list = {}

---@return string[] ids
function goal_list.all()
  local ids, order = table.clone(game.defs("goal")), {}
  for _, id in ipairs(ids) do
    order[id] = assert(game.def("goal", id), "it is listed").order
  end
  table.sort(ids, function(one, other)
    return order[one] < order[other] or (order[one] == order[other] and one < other)
  end)
  return ids
end

---@param count integer
---@return string[] ids The first so many that are not met; none in a scenario that does not follow goals.
function goal_list.open(count)
  local open = {}
  for _, id in ipairs(storage.goals and goal_list.all() or {}) do
    if #open < count and not storage.goals[id] then
      open[#open + 1] = id
    end
  end
  return open
end

return goal_list
