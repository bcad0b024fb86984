-- Whatever the player has clicked: what it is, what it is doing, and why it is stuck.

local common = require("panels.common")
local components = require("panels.components")

---@param entity Entity
---@param lines Widget[]
local function describe_person(entity, lines)
  local job, state = entity:job(), entity:state("person")
  local idle = next(entity:items()) and "storing" or "idle"
  lines[#lines + 1] = ui.label(state.name .. ": " .. (job and game.name("job", job) or game.text(idle)))
  for need, level in pairs(entity:needs()) do
    lines[#lines + 1] = ui.progress(level, game.name("need", need))
  end
  for _, unmet in ipairs(entity:unmet()) do
    lines[#lines + 1] = ui.label(game.text("unmet", { job = { job = unmet } }), { style = "bad" })
  end
  lines[#lines + 1] = components.multipliers(entity) or nil
end

---@param entity Entity
---@param lines Widget[]
local function describe_building(entity, lines)
  local site = entity:construction()
  if site then
    lines[#lines + 1] = ui.progress(site.progress, game.text("under_construction"))
    if next(site.missing) then
      lines[#lines + 1] = ui.label(game.text("missing", { items = common.item_list(site.missing) }), { style = "bad" })
    end
  else
    lines[#lines + 1] = ui.column({
      components.production(entity),
      components.multipliers(entity),
      components.power(entity),
      components.storage(entity),
    })
  end
  local paused = entity:is_paused()
  lines[#lines + 1] = ui.row({
    ui.button(game.text("pause"), function()
      ui.send("set_paused", { entity = entity, paused = not paused })
    end, { selected = paused }),
    ui.button(game.text("demolish"), function()
      ui.send("demolish", entity)
    end, { tip = game.text("demolish_tip") }),
  })
end

ui.panel("inspect", { anchor = "right" }, function()
  local entity = ui.selected()
  if not entity then
    return nil
  end
  local kind, id = entity:kind(), entity:definition()
  local lines = {
    ui.label(game.name(kind, id), { style = "heading" }),
    ui.label(game.name(kind, id, "description"), { style = "weak" }),
  }
  if entity:uses_left() then
    lines[#lines + 1] = ui.label(game.text("uses_left", { count = entity:uses_left() }))
  end
  if next(entity:items()) then
    lines[#lines + 1] = ui.label(game.text("holds", { items = common.item_list(entity:items()) }))
  end
  if entity:component("person") then
    describe_person(entity, lines)
  elseif kind == "building" and entity:owner() == game.player() then
    describe_building(entity, lines)
  end
  return ui.column(lines)
end)
