-- What the settlement has in storage, and how much of each thing its people work towards.

local common = require("panels.common")
local items = require("panels.items")
local windows = require("panels.windows")

---A stock of more kinds than this is shown one group at a time.
local MOST_ROWS = 14
---A click changes a limit by so many, or by this share of it if that is more.
local LIMIT_STEP, LIMIT_SHARE = 5, 0.1

local choice = { tab = items.GROUPS[1] }

ui.panel("stock", { anchor = "right", title = "stock" }, function()
  local stock, kinds, cells = game.player():stock(), 0, {}
  for _ in pairs(stock) do
    kinds = kinds + 1
  end
  for _, group in ipairs(kinds > MOST_ROWS and { choice.tab } or items.GROUPS) do
    for _, id in ipairs(items.grouped()[group]) do
      if stock[id] then
        cells[#cells + 1] = items.swatch(id)
        cells[#cells + 1] = items.label(id)
        cells[#cells + 1] = ui.label(stock[id], { style = "strong" })
      end
    end
  end
  return ui.column({ kinds > MOST_ROWS and common.tabs(choice, items.GROUPS), ui.grid(3, cells) })
end)

---@param item string
---@param direction 1|-1
---@return Widget
local function limit_button(item, direction)
  return ui.button(direction > 0 and "+" or "−", function()
    local limit = game.player():keeps(item)
    local step = LIMIT_STEP * math.max(1, math.round(limit * LIMIT_SHARE / LIMIT_STEP))
    ui.send("set_keep", { item = item, count = math.max(0, limit + direction * step) })
  end)
end

windows.add("limits", function()
  local player, groups = game.player(), {}
  local stock = player:stock()
  for _, group in ipairs(items.GROUPS) do
    local cells = {}
    for _, id in ipairs(items.grouped()[group]) do
      cells[#cells + 1] = items.swatch(id)
      cells[#cells + 1] = items.label(id)
      cells[#cells + 1] = limit_button(id, -1)
      cells[#cells + 1] = limit_button(id, 1)
      local figures = string.format("%d / %d", stock[id] or 0, player:keeps(id))
      cells[#cells + 1] = ui.label(figures, { style = stock[id] and "strong" or "weak" })
    end
    groups[#groups + 1] = cells
  end
  return ui.column({ ui.label(game.text("limits_tip"), { style = "weak" }), windows.side_by_side(5, groups) })
end)
