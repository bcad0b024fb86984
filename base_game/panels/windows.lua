-- The windows in the middle of the screen. One is open at a time, so none can cover another.

local windows = {
  ---@type string?
  open = nil,
  ---Those that have a button in the top bar.
  ---@type string[]
  listed = {},
}

---@param name string
---@param text string?
---@return Widget
function windows.button(name, text)
  return ui.button(text or game.text(name), function()
    windows.open = windows.open ~= name and name or nil
  end, { selected = windows.open == name, tip = game.text(name .. "_tip") })
end

---@param name string The panel's name. Its title is the text `NAME`, and its button's tip `NAME_tip`.
---@param body fun(): Widget Runs only while the window is open.
function windows.add(name, body)
  windows.listed[#windows.listed + 1] = name
  ui.panel(name, { anchor = "center" }, function()
    if windows.open ~= name then
      return nil
    end
    local close = ui.button(game.text("close"), function()
      windows.open = nil
    end)
    return ui.column({ ui.grid(2, { ui.label(game.text(name), { style = "heading" }), close }), body() })
  end)
end

---@param columns Widget[]
---@return Widget
function windows.side_by_side(columns)
  local cells = {}
  for _, column in ipairs(columns) do
    cells[#cells + 1] = #cells > 0 and ui.label("    ") or nil
    cells[#cells + 1] = column
  end
  return ui.grid(#cells, cells)
end

return windows
