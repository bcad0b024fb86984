-- The actions: a list of those within reach, the whole tree for planning, and those that are under way.

local common = require("panels.common")
local research = require("panels.research")
local windows = require("panels.windows")

local choice = { tab = "within_reach" }
---The action whose details are shown above the tree.
---@type string?
local examined

---@return string[] ids The cheapest first, and those that cost goods last.
local function sort_by_price()
  local ids, prices = table.clone(game.defs("action")), {}
  for _, id in ipairs(ids) do
    local price = common.def("action", id).price
    prices[id] = type(price) == "number" and price or math.huge
  end
  table.sort(ids, function(one, other)
    return prices[one] < prices[other] or (prices[one] == prices[other] and one < other)
  end)
  return ids
end

local by_price = common.once(sort_by_price)

---@param id string
---@return boolean
local function is_ruled_out(id)
  for _, condition in ipairs(common.def("action", id).prereq) do
    if condition["engine:not"] and not game.holds({ condition }) then
      return true
    end
  end
  return false
end

---@param id string
---@return boolean
local function is_within_reach(id)
  for _, earlier in ipairs(game.player():action(id).after) do
    if not game.player():has_completed(earlier) then
      return false
    end
  end
  return not research.is_done(id) and not is_ruled_out(id)
end

---@param id string
---@return Widget
local function hindrance(id)
  local _, reason = game.player():can_start_action(id)
  return ui.label(not game.player():action(id).progress and reason or "", { style = "bad" })
end

---@return Widget
local function list()
  local cells = {}
  for _, id in ipairs(by_price()) do
    if is_within_reach(id) then
      cells[#cells + 1] = ui.label(game.name("action", id), { style = "strong" })
      cells[#cells + 1] = research.start_button(id, game.text("start", { terms = research.terms(id) }))
      cells[#cells + 1] = ui.label(common.description("action", id), { style = "weak" })
      cells[#cells + 1] = hindrance(id)
    end
  end
  return ui.grid(4, cells)
end

---@param id string?
---@param way table<string, boolean>
---@return table<string, boolean> way With the action, and all that it comes after.
local function way_to(id, way)
  if id and not way[id] then
    way[id] = true
    for _, earlier in ipairs(game.player():action(id).after) do
      way_to(earlier, way)
    end
  end
  return way
end

---@return Widget
local function details()
  if not examined then
    return ui.row({ ui.label(game.text("tree_hint"), { style = "weak" }) })
  end
  local is_done = research.is_done(examined)
  return ui.row({
    ui.label(game.name("action", examined), { style = "strong" }),
    not is_done and research.start_button(examined, game.text("start", { terms = research.terms(examined) })),
    ui.label(common.description("action", examined)),
    not is_done and hindrance(examined),
  })
end

---@param id string
---@param is_on_the_way boolean?
---@return Widget
local function box(id, is_on_the_way)
  local name, tip, progress = game.name("action", id), research.tip(id), game.player():action(id).progress
  if progress then
    return ui.progress(progress, name, { tip = tip })
  elseif research.is_done(id) or is_ruled_out(id) then
    return ui.label(name, { style = research.is_done(id) and "good" or "weak", tip = tip })
  end
  return ui.button(name, function()
    examined = id
  end, { selected = is_on_the_way, tip = tip })
end

---@return Widget
local function tree()
  local boxes, way = {}, way_to(examined, {})
  for _, id in ipairs(by_price()) do
    boxes[#boxes + 1] = { id = id, after = game.player():action(id).after, content = box(id, way[id]) }
  end
  return ui.column({ details(), ui.graph(boxes) })
end

windows.add("actions", function()
  return ui.column({ common.tabs(choice, { "within_reach", "tree" }), choice.tab == "tree" and tree() or list() })
end)

ui.panel("under_way", { anchor = "left", title = "under_way" }, function()
  local bars = {}
  for _, id in ipairs(by_price()) do
    local progress = game.player():action(id).progress
    bars[#bars + 1] = progress and ui.progress(progress, game.name("action", id))
  end
  return #bars > 0 and ui.column(bars) or nil
end)
