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

---It is one flat grid, as grids within a grid take several frames to find their widths.
---@param columns integer Of each list.
---@param lists Widget[][] The cells of each, row by row.
---@return Widget
function windows.side_by_side(columns, lists)
  local cells, longest, blank, gap = {}, 0, ui.label(""), ui.label("      ")
  for _, list in ipairs(lists) do
    longest = math.max(longest, #list)
  end
  for row_start = 0, longest - 1, columns do
    for index, list in ipairs(lists) do
      cells[#cells + 1] = index > 1 and gap or nil
      for column = 1, columns do
        cells[#cells + 1] = list[row_start + column] or blank
      end
    end
  end
  return ui.grid(#lists * (columns + 1) - 1, cells)
end

return windows
