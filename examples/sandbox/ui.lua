ui.panel("brushes", { anchor = "left", title = "Sandbox" }, function()
  local _, tool = ui.tool()
  local rows = {
    ui.button("Drop a ship", function()
      ui.set_tool("launch")
    end),
  }
  for _, id in ipairs(game.defs("material")) do
    local button = ui.button(game.name("material", id), function()
      ui.set_tool("paint", { material = id })
    end, { selected = tool ~= nil and tool.material == id })
    rows[#rows + 1] = ui.row({ ui.swatch(assert(game.def("material", id), "it is listed").color), button })
  end
  return ui.column(rows)
end)
