-- The trader's terms. Rules and panels both use this, so nothing here changes the game.

local census = require("scripts.census")

local market = {}

---@return Entity? trader Nil unless it stands at a trading post.
function market.trader()
  local call = storage.trader
  return call and call.leaves and call.entity:exists() and call.post:exists() and call.entity or nil
end

---@param items table<string, integer>
---@return number worth What the trader asks for these wares.
function market.price(items)
  return census.worth(items) * (market.trader() and storage.trader.post:rate("market") or 1)
end

---@param items table<string, integer>
---@return number worth What the trader allows for these goods.
function market.offer(items)
  return census.worth(items)
end

return market
