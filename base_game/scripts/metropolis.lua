-- Lays out the city of content/metropolis.toml. From then on it lives by the same rules as any town.

---So many districts are laid out in a tick, which is well within what a script may do in one.
local DISTRICTS_PER_TICK = 16
local FERTILITY = 650

---@param faction Faction
---@param district table
---@param letter string
---@param x integer The lot's north-west cell.
---@param y integer
local function fill_lot(faction, district, letter, x, y)
  local building, resource = district.buildings[letter], district.woods[letter]
  if building then
    local placed = faction:place_building(building, x + district.lot / 2, y + district.lot / 2, { finished = true })
    if placed and placed:component("storage") and not placed:component("production") then
      placed:give(district.stock)
    end
  elseif resource then
    for cell = 0, district.lot ^ 2 - 1 do
      if math.random() < 0.3 then
        game.place_resource(resource, x + cell % district.lot + 0.5, y + math.floor(cell / district.lot) + 0.5)
      end
    end
  end
end

---@param faction Faction
---@param district table
---@param x integer Its north-west cell.
---@param y integer
---@param people integer
local function lay_out(faction, district, x, y, people)
  for row, letters in ipairs(district.lots) do
    for column = 1, #letters do
      fill_lot(
        faction,
        district,
        letters:sub(column, column),
        x + (column - 1) * district.lot,
        y + (row - 1) * district.lot
      )
    end
  end
  local side = #district.lots * district.lot
  for _ = 1, people do
    game.apply({
      add_person = { x = x + side * (0.1 + 0.5 * math.random()), y = y + side * (0.2 + 0.5 * math.random()) },
    })
  end
end

---@param district table
---@return integer count As many districts as the people need, and the map has room for.
---@return integer across
local function extent(district)
  local most = math.floor(math.min(game.map_size()) / (#district.lots * district.lot))
  local count = math.min(math.ceil(game.setting("metropolis") / district.people), most * most)
  return count, math.ceil(math.sqrt(count))
end

game.effect("lay_out_districts", {
  arg = { district = "district", first = "integer" },
  doc = "Lays out a few of the city's districts, and the next ones in the next tick.",
}, function(ctx, arg)
  local district = assert(game.def("district", arg.district), "the argument is checked")
  local count, across = extent(district)
  local side, people = #district.lots * district.lot, game.setting("metropolis")
  local margin = math.floor((math.min(game.map_size()) - across * side) / 2)
  local last = math.min(arg.first + DISTRICTS_PER_TICK, count) - 1
  for number = arg.first, last do
    local share = math.floor(people * (number + 1) / count) - math.floor(people * number / count)
    lay_out(ctx.faction, district, margin + number % across * side, margin + math.floor(number / across) * side, share)
  end
  if last + 1 < count then
    game.after(1, "lay_out_districts", { district = arg.district, first = last + 1 })
  end
end)

game.effect("found_metropolis", {
  arg = "district",
  doc = "Fills the middle of the map with districts of this kind, until they house the setting `metropolis`.",
}, function(_, id)
  local district = assert(game.def("district", id), "the argument is checked")
  game.fill_layer("fertility", FERTILITY)
  for item, each in pairs(district.keeps) do
    game.send("set_keep", { item = item, count = each * extent(district) })
  end
  game.apply({ lay_out_districts = { district = id, first = 0 } })
end)
