-- What to do next, and how the game ended.

---Each goal is shown until its conditions hold.
---@type { text: string, met: table }[]
local GOALS = {
  { text = "goal_sawmill", met = { has_buildings = { sawmill = 1 } } },
  { text = "goal_water", met = { has_buildings = { well = 1, outhouse = 1 } } },
  { text = "goal_study", met = { has_buildings = { study = 1 } } },
  { text = "goal_farming", met = { has_completed_action = "farming" } },
  { text = "goal_food", met = { has_buildings = { field = 1, kitchen = 1 } } },
  { text = "goal_people", met = { has_population = 8 } },
  { text = "goal_metal", met = { has_buildings = { smelter = 1, machine_shop = 1 } } },
  { text = "goal_mast", met = { has_buildings = { radio_mast = 1 } } },
  { text = "goal_call", met = { has_completed_action = "the_call" } },
}

local dismissed = false

ui.panel("goal", { anchor = "right", title = "goal" }, function()
  for _, goal in ipairs(GOALS) do
    if not game.outcome() and not game.holds(goal.met) then
      return ui.label(game.text(goal.text))
    end
  end
  return nil
end)

ui.panel("ending", { anchor = "center" }, function()
  local outcome = game.outcome()
  if dismissed or not outcome then
    return nil
  end
  return ui.column({
    ui.label(game.text(outcome), { style = "heading" }),
    ui.label(game.text(outcome .. "_story")),
    ui.button(game.text("close"), function()
      dismissed = true
    end),
  })
end)
