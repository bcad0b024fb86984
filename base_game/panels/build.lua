-- The build menu: every mod's buildings that are tagged "listed", those that can be placed first.

local census = require("scripts.census")
local common = require("panels.common")

ui.panel("build", { anchor = "left", title = "build" }, function()
  local _, tool = ui.tool()
  local open, locked = {}, {}
  for _, id in ipairs(game.defs("building")) do
    local building = game.def("building", id)
    if building and census.has_tag(building, "listed") then
      local allowed, reason = game.holds(building.prereq)
      local in_hand = tool ~= nil and tool.building == id
      local cost = game.text("cost", { items = common.item_list(building.construction.cost) })
      local tip = table.concat({ game.name("building", id, "description"), cost, reason }, "\n")
      local button = ui.button(game.name("building", id), function()
        ui.set_tool(not in_hand and "place_building" or nil, { building = id })
      end, { disabled = not allowed, selected = in_hand, tip = tip })
      table.insert(allowed and open or locked, button)
    end
  end
  return ui.column({
    ui.column(open),
    ui.column(locked),
    ui.separator(),
    ui.label(game.text(tool and "placing_keys" or "camera_keys"), { style = "weak" }),
  })
end)
