-- What the settlement has in storage.

ui.panel("stock", { anchor = "right", title = "stock" }, function()
  local cells = {}
  for id, count in pairs(game.player():stock()) do
    local item = game.def("item", id)
    cells[#cells + 1] = ui.swatch(item and item.color or "#999999")
    cells[#cells + 1] = ui.label(game.name("item", id))
    cells[#cells + 1] = ui.label(count, { style = "strong" })
  end
  return ui.grid(3, cells)
end)
