-- The trader, who drives to a trading post every few days and barters by the worth of things.

local hooks = require("scripts.hooks")
local market = require("scripts.market")
local places = require("scripts.places")
local town = require("scripts.town")

game.effect("expect_trader", { doc = "The trader sets out, if there is a trading post and it is time." }, function(ctx)
  local post = game.nearest(town.middle(ctx.faction), { component = "market", owner = ctx.faction })
  local is_about = storage.trader and storage.trader.entity:exists()
  if post and not post:construction() and not is_about and game.calendar().day >= (storage.trader_due or 0) then
    game.apply({ send_trader = true }, { faction = ctx.faction, entity = post })
  end
end)

game.effect("send_trader", { doc = "A trader sets out from the edge of the map for this post." }, function(ctx)
  local post, guests = hooks.subject(ctx), town.faction("base:guests")
  if not guests then
    return
  end
  local terms, edge = hooks.component(post, "market"), places.way_in(ctx.faction)
  local trader = guests:spawn_unit("trader", edge.x, edge.y)
  if trader:walk_to(post) then
    trader:give(game.roll(terms.wares))
    storage.trader = { entity = trader, post = post }
    storage.trader_due = game.calendar().day + terms.days
  else
    trader:remove()
    game.notify("trader_shut_out")
  end
end)

game.effect("open_market", { doc = "The trader has reached the post, and stays a while." }, function()
  local call = storage.trader
  local stay = call.post:exists() and hooks.component(call.post, "market").stay or 1
  call.leaves = game.tick() + stay
  game.notify("trader_arrived")
  game.after(stay, "close_market")
end)

game.effect("close_market", { doc = "The trader drives off." }, function(ctx)
  local call = storage.trader
  storage.trader = nil
  if call and call.entity:exists() then
    places.see_off(call.entity, ctx.faction)
  end
end)

game.on("walk_ended", function(event)
  if storage.trader and storage.trader.entity == event.entity then
    game.apply(event.arrived and { open_market = true } or { close_market = true })
  end
end)

game.condition("has_bartered", { doc = "The player has struck a bargain with the trader." }, function()
  return storage.bargains ~= nil
end)

game.command("barter", {
  arg = { give = "map<item, integer>", take = "map<item, integer>" },
  doc = "Swaps goods from the stock for the trader's wares, if they are worth what is asked.",
}, function(ctx, deal)
  local trader = market.trader()
  if not trader then
    return false, "no_trader"
  end
  for _, side in ipairs({ deal.give, deal.take }) do
    for item, count in pairs(side) do
      if count < 0 or count > 0 and market.offer({ [item] = 1 }) == 0 then
        return false, "not_for_barter", { item = { item = item } }
      end
    end
  end
  if market.price(deal.take) == 0 then
    return false, "nothing_chosen"
  elseif market.offer(deal.give) < market.price(deal.take) then
    return false, "offer_too_low"
  end
  local can_pay, reason = game.holds({ has_items = deal.give })
  if not can_pay then
    return false, reason
  elseif not trader:take(deal.take) then
    return false, "not_in_the_truck"
  end
  ctx.faction:take(deal.give)
  trader:give(deal.give)
  ctx.faction:give(deal.take)
  storage.bargains = (storage.bargains or 0) + 1
  return true
end)
