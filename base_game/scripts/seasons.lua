-- The season of a day. Rules and panels both use this, so nothing here changes the game.

local seasons = {}

---@return { id: string, def: table }[] year Every mod's seasons, in order.
local function year()
  local all = {}
  for _, id in ipairs(game.defs("season")) do
    all[#all + 1] = { id = id, def = game.def("season", id) }
  end
  table.sort(all, function(one, other)
    return one.def.order < other.def.order or (one.def.order == other.def.order and one.id < other.id)
  end)
  return all
end

---@param day integer Counted from 1.
---@return string id
---@return table definition
---@return integer days_left With this one.
function seasons.on(day)
  local all, length = year(), 0
  for _, season in ipairs(all) do
    length = length + season.def.days
  end
  local into_year = (day - 1) % length
  for _, season in ipairs(all) do
    if into_year < season.def.days then
      return season.id, season.def, season.def.days - into_year
    end
    into_year = into_year - season.def.days
  end
  error("there is no season")
end

return seasons
