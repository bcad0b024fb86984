-- Ticks off the goals of content/goals.toml.

local goal_list = require("scripts.goal_list")

---So many goals are open at once, so that one which the player skips does not hold up the rest.
local OPEN_AT_ONCE = 3

game.effect("follow_goals", { doc = "The player is given goals from now on." }, function()
  storage.goals = storage.goals or {}
end)

game.effect("meet_goal", { arg = "goal", doc = "The goal is met for good, and its reward is given." }, function(_, id)
  storage.goals[id] = true
  game.notify("goal_met", { goal = { goal = id } })
  game.apply(assert(game.def("goal", id), "it is a goal").reward)
end)

game.every("1s", function()
  for _, id in ipairs(goal_list.open(OPEN_AT_ONCE)) do
    if game.holds(assert(game.def("goal", id), "it is listed").met) then
      game.apply({ meet_goal = id })
    end
  end
end)
