-- Travellers, who are drawn by the town's appeal and stay if there is room.

local census = require("scripts.census")
local hooks = require("scripts.hooks")
local news = require("scripts.news")
local places = require("scripts.places")
local town = require("scripts.town")

---A town with no more appeal than this draws no one.
local LEAST_APPEAL = 150
---Each so much appeal above that draws one traveller a day.
local APPEAL_PER_TRAVELLER = 380
local FIRST_HOUR, LAST_HOUR = 6, 18
local SHARE_WITH_A_CHILD = 0.15
---The insight in a traveller's news, without and with a tavern to tell it in.
local NEWS, TAVERN_NEWS = 3, 8

game.effect("scale_travellers", { arg = "number", doc = "So many times as many travellers come." }, function(_, factor)
  storage.traveller_scale = (storage.traveller_scale or 1) * factor
end)

game.effect("draw_travellers", { doc = "By day, the town's appeal brings the next traveller nearer." }, function(ctx)
  local hour = game.calendar().hour
  if hour < FIRST_HOUR or hour >= LAST_HOUR or storage.raid and storage.raid.begun then
    return
  end
  local daily = math.max(town.mean(ctx.faction, "appeal") - LEAST_APPEAL, 0) / APPEAL_PER_TRAVELLER
  -- The first is well on the way, so that a new camp sees a face on its first day.
  storage.traveller_due = (storage.traveller_due or 0.7)
    + daily * (storage.traveller_scale or 1) / (LAST_HOUR - FIRST_HOUR)
  if storage.traveller_due >= 1 then
    storage.traveller_due = storage.traveller_due - 1
    game.apply({ send_traveller = true })
  end
end)

game.effect("send_traveller", { doc = "A traveller sets out from the edge of the map for the town." }, function(ctx)
  local guests, centre = town.faction("base:guests"), town.centre(ctx.faction)
  if guests and centre and census.population(ctx.faction) > 0 then
    local edge = places.way_in(ctx.faction)
    local traveller = guests:spawn_unit("traveller", edge.x, edge.y)
    if not traveller:walk_to(centre) then
      traveller:remove()
    end
  end
end)

game.effect("receive_traveller", { doc = "The traveller settles if there is room, or else moves on." }, function(ctx)
  local traveller = hooks.subject(ctx)
  if game.holds({ has_room = true }) then
    game.apply({ settle = true })
  else
    local insight = game.nearest(traveller, { component = "taproom", owner = ctx.faction }) and TAVERN_NEWS or NEWS
    game.apply({ { add_currency = insight }, { add_drops = "traveller_gift" } })
    local has_bed = ctx.faction:beds() > census.population(ctx.faction)
    news.personal(ctx.faction, has_bed and "traveller_unfed" or "traveller_unhoused", { insight = insight })
    places.see_off(traveller, ctx.faction)
  end
end)

game.effect("settle", { doc = "The traveller joins the town, perhaps with a child." }, function(ctx)
  local x, y = hooks.subject(ctx):position()
  hooks.subject(ctx):remove()
  local host = { faction = ctx.faction }
  game.apply({ { add_person = { x = x, y = y, news = "settler_arrived" } }, { add_drops = "settler_pack" } }, host)
  if math.random() < SHARE_WITH_A_CHILD and game.holds({ has_room = true }, host) then
    game.apply({ add_person = { unit = "child", x = x, y = y, news = "child_arrived" } }, host)
  end
end)

game.effect("admit_guests", { doc = "The gate lets travellers and the trader through." }, function(ctx)
  local guests = town.faction("base:guests")
  if guests then
    hooks.subject(ctx):admit(guests, true)
  end
end)

game.on("walk_ended", function(event)
  local guest = event.entity
  if not guest:exists() or not guest:component("guest") then
    return
  elseif guest:state("guest").leaving or not event.arrived then
    places.vanish(guest)
  elseif guest:definition() == "base:traveller" then
    game.apply({ receive_traveller = true }, { faction = game.player(), entity = guest })
  end
end)
