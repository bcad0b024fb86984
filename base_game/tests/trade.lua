-- The trader.

local market = require("scripts.market")
local stage = require("tests.support.stage")

---@return Entity
local function await_trader()
  game.apply({ expect_trader = true })
  test.advance_until("90s", market.trader)
  return assert(market.trader(), "it has come")
end

test.case("the trader drives in through a gate, barters by worth and leaves", function()
  local player = game.player()
  stage.plain()
  stage.palisade(9, true)
  test.place("trading_post", 48, 53)
  test.give({ trinket = 2 })
  local deal = { give = { trinket = 1 }, take = { scrap = 5 } }
  assert(not game.send("barter", deal), "there is no trader yet")
  local trader = await_trader()
  local scrap, wares = player:count("scrap"), trader:items()["base:scrap"]
  assert(game.send("barter", deal))
  test.equal({ player:count("trinket"), player:count("scrap") }, { 1, scrap + 5 })
  test.equal({ trader:items()["base:trinket"], trader:items()["base:scrap"] }, { 1, wares - 5 })
  game.apply({ close_market = true })
  stage.await_removal("90s", trader)
end)

test.case("a bargain that is unfair, or that either side cannot keep, changes nothing", function()
  stage.plain()
  test.place("trading_post", 48, 53)
  test.give({ trinket = 20 })
  local trader = await_trader()
  local stock, wares = game.player():stock(), trader:items()
  for _, deal in ipairs({
    { give = { trinket = 1 }, take = { scrap = 6 } },
    { give = { trinket = 21 }, take = { scrap = 1 } },
    { give = { trinket = 20 }, take = { scrap = 100 } },
    { give = { trinket = 1, water = 1 }, take = { scrap = 1 } },
    { give = { trinket = 1 }, take = { scrap = 10, ration = -8 } },
    { give = { trinket = 1 }, take = {} },
  }) do
    assert(not game.send("barter", deal), "it is refused")
  end
  test.equal({ game.player():stock(), trader:items() }, { stock, wares })
end)

test.case("wheels shun a narrow lane", function()
  stage.plain()
  test.place("stockpile", 20, 20)
  test.place("stockpile", 23, 20)
  test.advance("7h")
  local wheels = { movement = "wheels" }
  assert(game.walking_cost(21.5, 20, wheels) > 3 * game.walking_cost(30, 30, wheels), "open ground is far cheaper")
end)
