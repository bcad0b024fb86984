-- Plays the base game by its own goals, with only the commands that its panels send.

local BUILDINGS = {
  { "sawmill", 1 },
  { "study", 1 },
  { "well", 1 },
  { "field", 1 },
  { "kitchen", 1 },
  { "shack", 2 },
  { "stockpile", 1 },
  { "smelter", 1, 11 },
  { "outpost", 3, 20 },
  { "machine_shop", 1 },
  { "radio_mast", 1 },
}
local ACTIONS = { "farming", "shelter", "open_gates", "smelting", "machining", "radio", "the_call" }

local function place(building, distance)
  for _ = 1, 50 do
    local angle, radius = math.random() * 2 * math.pi, distance + math.random() * 3
    local order = { building = building, x = 48 + math.cos(angle) * radius, y = 48 + math.sin(angle) * radius }
    if game.send("place_building", order) then
      return
    end
  end
end

game.every("5s", function()
  for _, action in ipairs(ACTIONS) do
    game.send("start_action", action)
  end
  for _, plan in ipairs(BUILDINGS) do
    local standing = game.entities({ kind = "building", definition = plan[1] })
    if #standing > 0 and standing[#standing]:construction() then
      return
    elseif #standing < plan[2] and game.holds(game.def("building", plan[1]).prereq) then
      return place(plan[1], plan[3] or 4)
    end
  end
end)
