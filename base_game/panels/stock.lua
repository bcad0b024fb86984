-- What the settlement has in storage, and how much of each thing its people work towards.

local is_editing = false

---@param item string
---@param change integer
---@return Widget
local function keep_button(item, change)
  return ui.button(change > 0 and "+" or "-", function()
    ui.send("set_keep", { item = item, count = math.max(0, game.player():keeps(item) + change) })
  end)
end

ui.panel("stock", { anchor = "right", title = "stock" }, function()
  local player, cells = game.player(), {}
  local stock = player:stock()
  for _, id in ipairs(game.defs("item")) do
    if stock[id] or is_editing then
      local item = game.def("item", id)
      cells[#cells + 1] = ui.swatch(item and item.color or "#999999")
      cells[#cells + 1] = ui.label(game.name("item", id))
      cells[#cells + 1] = ui.label(stock[id] or 0, { style = "strong" })
      local limit = ui.label("/ " .. player:keeps(id), { style = "weak" })
      cells[#cells + 1] = is_editing and ui.row({ keep_button(id, -10), keep_button(id, 10), limit }) or limit
    end
  end
  local toggle = ui.button(game.text("limits"), function()
    is_editing = not is_editing
  end, { selected = is_editing, tip = game.text("limits_tip") })
  return ui.column({ ui.grid(4, cells), toggle })
end)
