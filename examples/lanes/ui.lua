ui.panel("tools", { anchor = "left", title = "Lanes" }, function()
  local rows = {}
  for _, layer in ipairs(game.defs("layer")) do
    rows[#rows + 1] = ui.button("Show " .. game.name("layer", layer), function()
      ui.set_overlay(ui.overlay() ~= layer and layer or nil)
    end, { selected = ui.overlay() == layer })
  end
  for _, building in ipairs(game.defs("building")) do
    rows[#rows + 1] = ui.button("Build a " .. game.name("building", building), function()
      ui.set_tool("place_building", { building = building })
    end)
  end
  return ui.column(rows)
end)
