-- The build menu: every mod's buildings that are tagged "listed", those that can be placed first.

local census = require("scripts.census")
local common = require("panels.common")

local is_automatic = false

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
        if is_automatic then
          ui.send("request_building", { building = id })
        else
          ui.set_tool(not in_hand and "place_building" or nil, { building = id })
        end
      end, { disabled = not allowed, selected = in_hand, tip = tip })
      table.insert(allowed and open or locked, button)
    end
  end
  return ui.column({
    ui.column(open),
    ui.separator(),
    ui.button(game.text("automatic"), function()
      is_automatic = not is_automatic
      ui.set_tool(nil)
    end, { selected = is_automatic, tip = game.text("automatic_tip") }),
    ui.separator(),
    ui.column(locked),
    ui.label(game.text(tool and "placing_keys" or "camera_keys"), { style = "weak" }),
  })
end)
