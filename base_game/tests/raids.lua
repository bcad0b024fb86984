-- Raiders, against nothing, walls, towers and guards.

local census = require("scripts.census")
local stage = require("tests.support.stage")

---Has raiders come at once, from near by.
---@param size integer
local function raid(size)
  game.apply({ announce_raid = size })
  storage.raid.x, storage.raid.y = 30, 48
  game.apply({ begin_raid = true })
end

local function await_peace()
  test.advance_until("120s", function()
    return game.count({ component = "raider" }) == 0
  end)
end

test.case("wealth brings raids sooner and larger, with a day's warning", function()
  ---@return integer days
  ---@return integer size
  local function next_raid()
    local days = 0
    while not storage.raid do
      game.apply({ tempt_raiders = true })
      days = days + 1
    end
    local size = storage.raid.size
    assert(storage.raid.arrives >= game.ticks("1d") and stage.count("raider") == 0, "they are not here yet")
    storage.raid = nil
    return days, size
  end
  local poor_days, poor_size = next_raid()
  test.give({ valve = 150 })
  local rich_days, rich_size = next_raid()
  assert(rich_days < poor_days and rich_size > poor_size, "word has got about")
end)

test.case("raiders take the best goods from an open town, and grow bolder", function()
  stage.plain()
  test.give({ valve = 10 })
  raid(2)
  await_peace()
  test.equal(game.player():count("valve"), 0)
  assert(storage.boldness > 0, "they will be back")
end)

test.case("marauders kill people", function()
  stage.plain()
  raid(8)
  test.advance_until("60s", function()
    return storage.deaths
  end)
  assert(storage.deaths.wounds > 0, "the cause is known")
end)

test.case("raiders who are shut out break the wall, and people mend what is left", function()
  stage.plain()
  stage.palisade(6, true)
  test.give({ valve = 10 })
  local walls = game.entities({ component = "barrier" })
  ---@return number
  local function damage()
    local sum = 0
    for _, wall in ipairs(walls) do
      if wall:exists() then
        local left, most = wall:durability()
        sum = sum + most - left
      end
    end
    return sum
  end
  raid(2)
  test.advance_until("30s", function()
    return damage() > 0
  end)
  test.equal(game.player():count("valve"), 10)
  await_peace()
  test.advance_until("60s", function()
    return damage() == 0
  end)
end)

test.case("marauders break into a walled town, and strike at its camp", function()
  stage.plain()
  stage.palisade(6, true)
  local walls = game.count({ component = "barrier" })
  raid(16)
  test.advance_until("50s", function()
    local left, most = stage.camp():durability()
    return left < most
  end)
  assert(game.count({ component = "barrier" }) < walls, "they have made a breach")
end)

test.case("guards go back to work when their guard house is pulled down", function()
  stage.plain()
  local post = test.place("guard_house")
  test.give({ spear = 1 })
  test.advance_until("20s", function()
    return census.guards(game.player()) == 1
  end)
  game.send("demolish", post)
  test.advance("3h")
  test.equal({ census.guards(game.player()), game.player():count("spear") }, { 0, 1 })
end)

test.case("watchtowers bring raiders down, and their loot comes back", function()
  stage.plain()
  test.place("watchtower", 44, 46)
  test.place("watchtower", 44, 50)
  test.give({ valve = 10 })
  raid(2)
  await_peace()
  test.equal({ storage.raid.fallen, game.player():count("valve") }, { 2, 10 })
end)

test.case("people enlist with spears, beat off a raid, and go back to work when their post is paused", function()
  local player = game.player()
  stage.plain()
  local post = test.place("guard_house")
  test.give({ spear = 2 })
  test.advance("25s")
  test.equal({ census.guards(player), player:count("spear") }, { 2, 0 })
  raid(2)
  await_peace()
  test.equal(storage.raid.fallen, 2)
  game.send("set_paused", { entity = post, paused = true })
  test.advance("3h")
  assert(census.guards(player) == 0 and player:count("spear") >= 2, "they have handed in their arms")
end)
