-- What several panels share. Panels may keep what they like in locals: none of it is part of the game.

local common = {}

---@param kind string
---@param id string
---@return table<string, any>
function common.def(kind, id)
  return (assert(game.def(kind, id), "only ids that the game gave are looked up"))
end

---@param kind string
---@param id string
---@return string text Empty if the definition has none.
function common.description(kind, id)
  return (common.def(kind, id).description or "") ~= "" and game.name(kind, id, "description") or ""
end

---@param kind string
---@param ids string[]
---@return string[] ids The same list, in the order of the names that the player reads.
function common.by_name(kind, ids)
  local names = {}
  for _, id in ipairs(ids) do
    names[id] = game.name(kind, id) .. " " .. id
  end
  table.sort(ids, function(one, other)
    return names[one] < names[other]
  end)
  return ids
end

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

---@param ticks number
---@return integer
function common.hours(ticks)
  return math.max(0, math.round(ticks / game.ticks("1d") * 24))
end

---@param is_bad boolean
---@return "bad"|"normal"
function common.alarm(is_bad)
  return is_bad and "bad" or "normal"
end

---@param share number
---@param text string|number
---@param is_bad boolean
---@param tip string?
---@return Widget
function common.meter(share, text, is_bad, tip)
  return ui.progress(share, text, { style = is_bad and "bad" or nil, tip = tip })
end

---@param text string
---@param find fun(): Entity? Runs only on a click, so it may be dear.
---@return Widget button It selects that entity, and takes the camera there.
function common.go_to(text, find)
  return ui.button(text, function()
    ui.select(find())
  end, { tip = game.text("go_to_tip") })
end

---Panels run for each frame, so whatever is dear is worked out through this.
---@generic T: function
---@param lifetime Duration How long a result is good for.
---@param work T Takes at most one argument. A different one has the result worked out afresh.
---@return T
function common.cached(lifetime, work)
  local result, made_at, made_for
  return function(key)
    -- Loading and rewinding can take the clock back.
    local age = made_at and game.tick() - made_at
    if not age or age < 0 or age >= game.ticks(lifetime) or key ~= made_for then
      result, made_at, made_for = work(key), game.tick(), key
    end
    return result
  end
end

---For what follows from the definitions alone: a reload that changes them runs the panels' files again.
---@generic T: function
---@param work T
---@return T
function common.once(work)
  local result
  return function()
    result = result or work()
    return result
  end
end

---@param choice { tab: string } Holds the chosen tab between frames.
---@param tabs string[] Each is named by the text `tab_NAME`.
---@return Widget
function common.tabs(choice, tabs)
  local buttons = {}
  for _, tab in ipairs(tabs) do
    buttons[#buttons + 1] = ui.button(game.text("tab_" .. tab), function()
      choice.tab = tab
    end, { selected = choice.tab == tab })
  end
  return ui.row(buttons)
end

---@param kind "layer"|"multiplier"
---@param id string A full id.
---@return Widget
function common.overlay_button(kind, id)
  local is_shown = ui.overlay() == id
  return ui.button(game.name(kind, id), function()
    ui.set_overlay(not is_shown and id or nil)
  end, { selected = is_shown, tip = game.text("overlay_" .. id:match(":(.*)")) })
end

return common
