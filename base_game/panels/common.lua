-- What several panels share.

local common = {
  ---Panels may keep what they like in locals: none of it is part of the game.
  actions_open = false,
}

---@param items table<string, integer>
---@return string
function common.item_list(items)
  local parts = {}
  for item, count in pairs(items) do
    parts[#parts + 1] = game.text("amount", { count = count, item = { item = item } })
  end
  return table.concat(parts, ", ")
end

---@param share number
---@return string
function common.percent(share)
  return game.text("percent", { number = math.round(share * 100) })
end

return common
