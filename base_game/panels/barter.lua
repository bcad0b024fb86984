-- Barter: the player picks wares from the truck, and goods from the stock until they are worth as much.

local common = require("panels.common")
local items = require("panels.items")
local market = require("scripts.market")
local windows = require("panels.windows")

local COLUMNS = 6

local choice = { tab = items.GROUPS[1] }
---@type table<string, integer>, table<string, integer>
local give, take = {}, {}

---Goods are eaten, rot and are sold while the window is open.
---@param basket table<string, integer>
---@param held table<string, integer>
local function trim(basket, held)
  for item, count in pairs(table.clone(basket)) do
    basket[item] = count > 0 and held[item] and math.min(count, held[item]) or nil
  end
end

---@param title string
---@param ids string[]
---@param held table<string, integer>
---@param basket table<string, integer>
---@param value fun(items: table<string, integer>): number
---@param leap fun(item: string): integer How many the row's last button adds.
---@param leap_text string
---@return Widget[] cells
local function goods(title, ids, held, basket, value, leap, leap_text)
  local cells = table.create(COLUMNS, ui.label(""))
  cells[1] = ui.label(game.text(title), { style = "heading" })
  ---@param text string
  ---@param item string
  ---@param change integer
  local function add_button(text, item, change)
    local count = math.clamp((basket[item] or 0) + change, 0, held[item])
    cells[#cells + 1] = ui.button(text, function()
      basket[item] = math.max(0, (basket[item] or 0) + change)
    end, { disabled = count == (basket[item] or 0) })
  end
  for _, id in ipairs(ids) do
    if held[id] and common.def("item", id).worth > 0 then
      cells[#cells + 1] = items.label(id)
      local worth = math.round(value({ [id] = 1 }) * 100) / 100
      cells[#cells + 1] = ui.label(game.text("each", { worth = worth }), { style = "weak" })
      add_button("−", id, -1)
      add_button("+", id, 1)
      add_button(leap_text, id, leap(id))
      local chosen = string.format("%d / %d", basket[id] or 0, held[id])
      cells[#cells + 1] = ui.label(chosen, { style = basket[id] and "good" or "weak" })
    end
  end
  return cells
end

---@return Widget
local function absence()
  local has_post = game.count({ component = "market", owner = game.player() }) > 0
  local key = not has_post and "trader_needs_post" or storage.trader and "trader_on_the_road" or "trader_due"
  return ui.label(game.text(key, { day = math.max(storage.trader_due or 0, game.calendar().day + 1) }))
end

---@param trader Entity
---@return Widget
local function haggle(trader)
  local wares, stock, ware_ids = trader:items(), game.player():stock(), {}
  trim(take, wares)
  trim(give, stock)
  for id in pairs(wares) do
    ware_ids[#ware_ids + 1] = id
  end
  local price, offer = market.price(take), market.offer(give)
  ---@param item string
  ---@return integer
  local function enough(item)
    return math.max(0, math.ceil((price - offer) / market.offer({ [item] = 1 })))
  end
  ---@return integer
  local function five()
    return 5
  end
  local is_fair = next(take) ~= nil and offer >= price
  local figures = { price = math.round(price * 10) / 10, offer = math.round(offer * 10) / 10 }
  return ui.column({
    ui.grid(3, {
      ui.button(game.text("deal"), function()
        ui.send("barter", { give = give, take = take })
        give, take = {}, {}
      end, { disabled = not is_fair, selected = is_fair }),
      ui.button(game.text("start_over"), function()
        give, take = {}, {}
      end),
      ui.label(game.text(next(take) and "bargain" or "barter_hint", figures), {
        style = is_fair and "good" or common.alarm(next(take) ~= nil),
        tip = next(give) and common.item_list(give),
      }),
    }),
    ui.row({ ui.label(game.text("from_stock"), { style = "weak" }), common.tabs(choice, items.GROUPS) }),
    windows.side_by_side(COLUMNS, {
      goods("you_take", common.by_name("item", ware_ids), wares, take, market.price, five, "+5"),
      goods("you_give", items.grouped()[choice.tab], stock, give, market.offer, enough, game.text("enough")),
    }),
  })
end

windows.add("barter", function()
  local trader = market.trader()
  return trader and haggle(trader) or absence()
end)
