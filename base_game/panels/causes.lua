-- What moves a need, in words.

local common = require("panels.common")

---A smaller change in a day would be shown as 0%.
local SLIGHT = 0.005

local causes = {}

---@param changes table<string, number> By cause, the change in a day.
---@return Widget[] labels The worst first.
function causes.labels(changes)
  local keys, labels = {}, {}
  for key, change in pairs(changes) do
    keys[#keys + 1] = math.abs(change) >= SLIGHT and key or nil
  end
  table.sort(keys, function(one, other)
    return changes[one] < changes[other] or (changes[one] == changes[other] and one < other)
  end)
  for _, key in ipairs(keys) do
    local change, name = changes[key], game.text("cause_" .. key)
    local amount = game.text("daily", { change = (change > 0 and "+" or "") .. common.percent(change) })
    -- Another mod's cause has no text here, and its own key reads better than ours.
    local text = string.format("%s %s", name:find("cause_", 1, true) and key or name, amount)
    labels[#labels + 1] = ui.label(text, { style = change > 0 and "good" or "bad" })
  end
  return labels
end

return causes
