-- How the governor manages the stock: its limits, what is made by hand, and barter.

local market = require("scripts.market")

local dealing = {}

---How many of each to keep for each person, where that is more than the item's own limit.
local KEEP_PER_PERSON = { water = 2.5, ration = 2, bread = 1.5, grain = 4, log = 2, brick = 1.2, plank = 1.2 }
---What it buys, best first, while the stock has fewer than `below`.
local BUYS = {
  { item = "book", below = 4 },
  { item = "valve", below = 8 },
  { item = "cloth", below = 2 },
  { item = "medicine", below = 4 },
  { item = "scrap", below = 30 },
  { item = "wire", below = 12 },
  { item = "tools", below = 4 },
}
---What it pays with, readiest first, down to `above`.
local SELLS = {
  { item = "trinket", above = 0 },
  { item = "hide", above = 2 },
  { item = "goat", above = 2 },
  { item = "hen", above = 2 },
  { item = "wool", above = 6 },
  { item = "herbs", above = 6 },
  { item = "plank", above = 24 },
  { item = "log", above = 30 },
  { item = "brick", above = 30 },
}

---@param view View
function dealing.set_limits(view)
  for item, share in pairs(KEEP_PER_PERSON) do
    local count = math.floor(share * view.people)
    if count > view.faction:keeps(item) then
      game.send("set_keep", { item = item, count = count })
    end
  end
end

---@param view View
function dealing.order_by_hand(view)
  if #view.faction:crafts() > 0 then
    return
  end
  local wants_arms = view.ignores ~= "defence" and view.faction:has_completed("palisades")
  if wants_arms and view.stock("spear") == 0 and view.stock("scrap") >= 3 and view.stock("plank") >= 1 then
    game.send("craft", { recipe = "rough_spear", batches = 1 })
  elseif view.stock("poultice") < view.people / 8 and view.stock("herbs") >= 3 then
    game.send("craft", { recipe = "poultice", batches = 1 })
  end
end

---@param view View
---@param price number
---@return table<string, integer>? goods Nil if what it can spare is not worth so much.
local function payment(view, price)
  local goods = {}
  for _, spare in ipairs(SELLS) do
    local wanted = math.ceil((price - market.offer(goods)) / market.offer({ [spare.item] = 1 }))
    local count = math.min(wanted, view.stock(spare.item) - spare.above)
    if count > 0 then
      goods[spare.item] = count
    end
  end
  return market.offer(goods) >= price and goods or nil
end

---Strikes at most one bargain.
---@param view View
function dealing.barter(view)
  local trader = market.trader()
  local wares = trader and trader:items() or {}
  for _, want in ipairs(BUYS) do
    local count = math.min(wares["base:" .. want.item] or 0, want.below - view.stock(want.item))
    while count > 0 do
      local goods = payment(view, market.price({ [want.item] = count }))
      if goods then
        game.send("barter", { give = goods, take = { [want.item] = count } })
        return
      end
      count = math.floor(count / 2)
    end
  end
end

return dealing
