-- The order in which the governor takes the actions.

local research = {}

---It saves up for the first of these whose conditions hold.
---@type { action: string, concern: string? }[]
local ORDER = {
  { action = "farming" },
  { action = "shelter" },
  { action = "hunting" },
  { action = "composting", concern = "pollution" },
  { action = "open_gates" },
  { action = "palisades", concern = "defence" },
  { action = "commons" },
  { action = "brickmaking" },
  { action = "poultry" },
  { action = "militia", concern = "defence" },
  { action = "carpentry" },
  { action = "milling" },
  { action = "herbalism" },
  { action = "barter" },
  { action = "incineration", concern = "pollution" },
  { action = "smelting" },
  { action = "crop_rotation" },
  { action = "smithing" },
  { action = "brewing" },
  { action = "drill", concern = "defence" },
  { action = "herding" },
  { action = "machining" },
  { action = "glassmaking" },
  { action = "electricity" },
  { action = "electronics" },
  { action = "radio" },
  { action = "dairying" },
  { action = "weaving" },
  { action = "masonry" },
  { action = "medicine" },
  { action = "filters", concern = "pollution" },
  { action = "storage_cells" },
  { action = "smoking" },
  { action = "tanning" },
  { action = "haggling" },
}

---@param view View
---@param action string
local function start(view, action)
  if view.faction:can_start_action(action) and game.send("start_action", action) then
    storage.governor_did = { action = "base:" .. action }
  end
end

---@param view View
function research.advance(view)
  for _, step in ipairs(ORDER) do
    local state = view.faction:action(step.action)
    local is_new = state.completions == 0 and not state.progress
    local is_wanted = is_new and (not step.concern or step.concern ~= view.ignores)
    if is_wanted and game.holds(assert(game.def("action", step.action), "it is an action").prereq) then
      start(view, step.action)
      break
    end
  end
  -- These cost goods, and no insight.
  start(view, "the_call")
  if view.food > 2 * view.people + 12 and view.stock("scrap") < 30 then
    start(view, "salvage_run")
    start(view, "expedition")
  end
  if view.food > 2 * view.people + 16 and view.faction:beds() > view.people + 2 then
    start(view, "festival")
  end
end

return research
