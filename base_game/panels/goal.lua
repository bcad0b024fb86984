-- What to do next, with a button for each step towards it, and the list of all goals.

local common = require("panels.common")
local goal_list = require("scripts.goal_list")
local placing = require("panels.placing")
local research = require("panels.research")
local windows = require("panels.windows")

---The window that helps with a condition.
local WINDOW_FOR = { ["engine:has_items"] = "crafting", ["base:has_population"] = "report" }

---@param action string
---@return string action The first on the way to it that is not complete, which may be itself.
local function next_towards(action)
  local player, seen = game.player(), {}
  while not seen[action] do
    seen[action] = true
    for _, earlier in ipairs(player:action(action).after) do
      if not player:has_completed(earlier) then
        action = earlier
        break
      end
    end
  end
  return action
end

---Walks a list of conditions for the buildings and actions that are still wanting, and for what unlocks those.
---@param conditions table<string, any>[]
---@param steps { kind: string, id: string }[] It adds to these.
---@param seen table<string, boolean>
local function find_steps(conditions, steps, seen)
  ---@param kind string
  ---@param id string
  ---@return boolean is_new
  local function add(kind, id)
    local is_new = not seen[kind .. id]
    seen[kind .. id], steps[#steps + 1] = true, is_new and { kind = kind, id = id } or nil
    return is_new
  end
  for _, condition in ipairs(conditions) do
    local name, arg = next(condition)
    if name == "engine:has_buildings" then
      for building, count in pairs(arg) do
        local is_marked_out = game.count({ definition = building, owner = game.player() }) >= count
        local is_wanting = not game.holds({ has_buildings = { [building] = count } })
        if is_wanting and add(is_marked_out and "site" or "building", building) and not is_marked_out then
          find_steps(common.def("building", building).prereq, steps, seen)
        end
      end
    elseif name == "engine:has_completed_action" or name == "engine:has_started_action" then
      if not game.player():has_completed(arg) then
        add("action", next_towards(arg))
      end
    elseif name == "engine:any" then
      find_steps({ arg[1] }, steps, seen)
    elseif WINDOW_FOR[name] then
      add("window", WINDOW_FOR[name])
    end
  end
end

---It takes the place of the button, so that no one marks out a second while waiting for the first.
---@param id string
---@return Widget
local function site_progress(id)
  local buildings = game.entities({ definition = id, owner = game.player() })
  local site = buildings[#buildings]:construction() or { progress = 0, missing = {} }
  return ui.column({
    ui.progress(site.progress, game.name("building", id)),
    next(site.missing) ~= nil
      and ui.label(game.text("missing", { items = common.item_list(site.missing) }), { style = "weak" }),
  })
end

---@param kind string
---@param id string
---@return Widget
local function step_button(kind, id)
  if kind == "site" then
    return site_progress(id)
  elseif kind == "building" then
    return (placing.button(id, game.text("build_named", { building = { building = id } })))
  end
  return kind == "action" and research.shortcut(id) or windows.button(id)
end

ui.panel("goal", { anchor = "right", title = "goal" }, function()
  local id = not game.outcome() and goal_list.open(1)[1]
  if not id then
    return nil
  end
  local steps = {}
  find_steps(common.def("goal", id).met, steps, {})
  local lines = { ui.label(game.name("goal", id), { style = "strong" }), ui.label(common.description("goal", id)) }
  for _, step in ipairs(steps) do
    lines[#lines + 1] = step_button(step.kind, step.id)
  end
  return ui.column(lines)
end)

windows.add("goals", function()
  local cells, current = {}, goal_list.open(1)[1]
  for _, id in ipairs(storage.goals and goal_list.all() or {}) do
    local style = storage.goals[id] and "good" or id == current and "strong" or "weak"
    cells[#cells + 1] = ui.label(storage.goals[id] and "✔" or "", { style = "good" })
    cells[#cells + 1] = ui.label(game.name("goal", id), { style = style })
    cells[#cells + 1] = ui.label(common.description("goal", id), { style = id == current and "normal" or "weak" })
  end
  return #cells > 0 and ui.grid(3, cells) or ui.label(game.text("no_goals"))
end)
