-- A governor, who plays the game for the player. It sees what the panels show, and acts only by `game.send`.

local building = require("scripts.governor.building")
local dealing = require("scripts.governor.dealing")
local research = require("scripts.governor.research")
local survey = require("scripts.governor.survey")

local ROUND = "4s"

game.on("start", function()
  storage.governor = game.setting("governor")
end)

game.command("set_governor", {
  arg = "boolean",
  doc = "Hands the town to the governor, or takes it back.",
}, function(_, on)
  local manner = game.setting("governor")
  storage.governor = not on and "off" or manner == "off" and "on" or manner
  return true
end)

game.effect("govern", { doc = "The governor looks the town over, and gives its orders." }, function(ctx)
  local view = survey.of(ctx.faction, storage.governor)
  research.advance(view)
  building.advance(view)
  dealing.set_limits(view)
  dealing.order_by_hand(view)
  dealing.barter(view)
end)

game.every(ROUND, function()
  if storage.governor and storage.governor ~= "off" and not game.outcome() then
    game.apply({ govern = true })
  end
end)
