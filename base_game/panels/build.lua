-- The build menu: every mod's buildings that are tagged "listed", in groups by a further tag.

local census = require("scripts.census")
local common = require("panels.common")
local placing = require("panels.placing")

---A building with none of these tags goes under "other".
local GROUPS = { "industry", "food", "homes", "stores", "health", "defence", "power" }

local choice = { tab = GROUPS[1] }

---@param building table<string, any>
---@return string
local function group_of(building)
  for _, group in ipairs(GROUPS) do
    if census.has_tag(building, group) then
      return group
    end
  end
  return "other"
end

local menu = common.once(function()
  local ids, tabs = {}, table.clone(GROUPS)
  for _, id in ipairs(common.by_name("building", table.clone(game.defs("building")))) do
    local building = common.def("building", id)
    if census.has_tag(building, "listed") then
      local group = group_of(building)
      ids[group] = ids[group] or {}
      table.insert(ids[group], id)
    end
  end
  tabs[#tabs + 1] = ids.other and "other"
  return { ids = ids, tabs = tabs }
end)

ui.panel("build", { anchor = "left", title = "build" }, function()
  local open, locked = {}, {}
  for _, id in ipairs(menu().ids[choice.tab] or {}) do
    local button, is_allowed = placing.button(id)
    table.insert(is_allowed and open or locked, button)
  end
  local in_hand = placing.in_hand()
  return ui.column({
    common.tabs(choice, menu().tabs),
    ui.separator(),
    ui.column(table.move(locked, 1, #locked, #open + 1, open)),
    ui.separator(),
    ui.button(game.text("automatic"), function()
      placing.is_automatic = not placing.is_automatic
      ui.set_tool(nil)
    end, { selected = placing.is_automatic, tip = game.text("automatic_tip") }),
    in_hand ~= nil and ui.label(placing.cost(in_hand)),
    ui.label(game.text(in_hand and "placing_keys" or "camera_keys"), { style = "weak" }),
  })
end)
