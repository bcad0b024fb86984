ui.panel("tools", { anchor = "left", title = "Flood" }, function()
  local rows = {
    ui.button("Pour water", function()
      ui.set_tool("pour")
    end),
  }
  for _, building in ipairs(game.defs("building")) do
    rows[#rows + 1] = ui.button("Build a " .. game.name("building", building), function()
      ui.set_tool("place_building", { building = building })
    end)
  end
  local selected = ui.selected()
  rows[#rows + 1] = ui.button("Demolish", function()
    ui.send("demolish", selected)
  end, { disabled = not selected })
  for _, fluid in ipairs(game.defs("layer")) do
    rows[#rows + 1] = ui.label(game.name("layer", fluid) .. ": " .. math.floor(game.sum_layer(fluid) / 1024))
  end
  return ui.column(rows)
end)
