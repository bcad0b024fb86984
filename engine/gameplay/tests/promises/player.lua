-- Plays the base game by its own goals, with only the commands that its panels send.

local BUILDINGS = {
  { "sawmill", 1 },
  { "well", 1 },
  { "outhouse", 1 },
  { "study", 1 },
  { "field", 1 },
  { "kitchen", 1 },
  { "well", 2 },
  { "field", 2 },
  { "shack", 2 },
  { "stockpile", 1 },
  { "smelter", 1 },
  { "outpost", 3 },
  { "machine_shop", 1 },
  { "radio_mast", 1 },
}
local ACTIONS = { "farming", "shelter", "open_gates", "smelting", "machining", "radio", "the_call" }

game.every("5s", function()
  for _, action in ipairs(ACTIONS) do
    game.send("start_action", action)
  end
  for _, plan in ipairs(BUILDINGS) do
    local standing = game.entities({ kind = "building", definition = plan[1] })
    if #standing > 0 and standing[#standing]:construction() then
      return
    elseif #standing < plan[2] and game.holds(game.def("building", plan[1]).prereq) then
      game.send("request_building", { building = plan[1] })
      return
    end
  end
end)
