-- Makes the map: hills and lakes, an old road with its ruins, woods, and the camp on level ground in the middle.

---Heights are in eighths of a cell. The scenario's water is drawn just above this one.
local WATER_HEIGHT = -3
---No resource is scattered this near to the camp, in cells.
local CLEARING = 8

---@class Site
---@field seed integer
---@field x number The middle of the map.
---@field y number

---@param site Site
---@param x number
---@param y number
---@return number
local function distance_from_camp(site, x, y)
  return math.sqrt((x - site.x) ^ 2 + (y - site.y) ^ 2)
end

---@param site Site
---@param x number
---@return number y The middle of the road at `x`.
local function road_at(site, x)
  return site.y + 10 + 4 * game.noise(x / 40, 0, site.seed + 1)
end

---@param site Site
---@param x number
---@param y number
---@return integer
local function height_at(site, x, y)
  local hills = 13 * game.noise(x / 20, y / 20, site.seed) + 3 * game.noise(x / 7, y / 7, site.seed + 2) + 3
  local wildness = math.min((distance_from_camp(site, x, y) - 11) / 14, (math.abs(y - road_at(site, x)) - 1) / 7)
  return math.round(hills * math.clamp(wildness, 0, 1))
end

---@param site Site
---@param x integer
---@param y integer
---@return number dryness From about -1 to 1.
local function dryness_at(site, x, y)
  return game.noise(x / 11, y / 11, site.seed + 3) + 0.15 * game.noise(x / 2, y / 2, site.seed)
end

---@param site Site
---@param x integer
---@param y integer
---@return string ground
local function ground_at(site, x, y)
  local lowest = math.min(game.height(x, y), game.height(x + 1, y), game.height(x, y + 1), game.height(x + 1, y + 1))
  local dryness = dryness_at(site, x, y)
  if lowest <= WATER_HEIGHT then
    return "water"
  elseif lowest == WATER_HEIGHT + 1 then
    return "mud"
  elseif math.abs(y - road_at(site, x)) < 1.1 then
    return "road"
  end
  return dryness > 0.55 and "ash" or dryness > 0.1 and "scrub" or "grass"
end

---@param site Site
---@param x integer
---@param y integer
---@return string? resource
local function resource_at(site, x, y)
  local ground, chance = game.ground(x, y), math.random()
  if ground == "base:road" then
    return chance < 0.05 and "wreck" or nil
  elseif math.abs(y - road_at(site, x)) < 2.5 then
    return nil
  elseif ground == "base:mud" then
    return chance < 0.03 and "clay_pit" or chance < 0.06 and "herb_patch" or nil
  elseif ground == "base:ash" then
    return chance < 0.05 and "rubble" or chance < 0.09 and "dead_tree" or nil
  elseif ground == "base:grass" and game.noise(x / 9, y / 9, site.seed + 4) > 0.05 then
    return chance < 0.3 and "tree" or chance < 0.32 and "bush" or chance < 0.325 and "herb_patch" or nil
  end
  return chance < 0.004 and "rubble" or chance < 0.014 and "dead_tree" or chance < 0.02 and "bush" or nil
end

---Whatever the seed, the camp starts within reach of everything that it needs.
---@param site Site
local function provide_for_camp(site)
  for resource, count in pairs({ tree = 14, rubble = 7, bush = 5, wreck = 3, clay_pit = 2, herb_patch = 2 }) do
    local placed, direction = 0, math.random() * 2 * math.pi
    for _ = 1, 200 do
      local angle, distance = direction + math.random() * 1.8, CLEARING + math.random() * 6
      if game.place_resource(resource, site.x + math.cos(angle) * distance, site.y + math.sin(angle) * distance) then
        placed = placed + 1
      end
      if placed == count then
        break
      end
    end
  end
end

game.effect("generate_world", { doc = "Shapes the land, and puts the camp and its people on it." }, function(ctx)
  local width, height = game.map_size()
  ---@type Site
  local site = { seed = math.random(1000000), x = width / 2, y = height / 2 }
  for y = 0, height do
    for x = 0, width do
      game.set_height(x, y, height_at(site, x, y))
    end
  end
  for y = 0, height - 1 do
    for x = 0, width - 1 do
      local ground = ground_at(site, x, y)
      game.set_ground(x, y, ground)
      if ground ~= "road" and ground ~= "water" then
        game.set_layer("fertility", x, y, 550 - 600 * dryness_at(site, x, y))
      end
    end
  end
  ctx.faction:place_building("camp", site.x, site.y, { finished = true })
  provide_for_camp(site)
  for y = 0, height - 1 do
    for x = 0, width - 1 do
      local resource = distance_from_camp(site, x, y) > CLEARING and resource_at(site, x, y)
      if resource then
        game.place_resource(resource, x + 0.5, y + 0.5, resource == "wreck" and 0 or math.random(0, 3))
      end
    end
  end
  game.set_home(site.x, site.y)
  for _ = 1, game.setting("survivors") do
    game.apply({ add_person = { x = site.x + math.random() * 6 - 3, y = site.y + 2 + math.random() * 2 } })
  end
end)
