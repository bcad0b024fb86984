-- Whatever the player has clicked: what it is, what it is doing, and why it is stuck.

local common = require("panels.common")
local components = require("panels.components")
local person = require("panels.person")

---What a finished building of the player's shows, in this order.
local SECTIONS = {
  components.production,
  components.radio,
  components.farm,
  components.pasture,
  components.housing,
  components.barracks,
  components.latrine,
  components.market,
  components.gate,
  components.power,
  components.storage,
}
---More kinds than this are counted, and listed only in a tip.
local MOST_LISTED = 6

---The id of the building whose demolition waits for a second click.
---@type integer?
local condemned

---@param entity Entity
---@return Widget|false
local function contents(entity)
  local held, kinds, total = entity:items(), 0, 0
  for _, count in pairs(held) do
    kinds, total = kinds + 1, total + count
  end
  if kinds > MOST_LISTED then
    return ui.label(game.text("holds_many", { count = total, kinds = kinds }), { tip = common.item_list(held) })
  end
  return kinds > 0 and ui.label(game.text("holds", { items = common.item_list(held) }))
end

---@param entity Entity
---@return Widget
local function controls(entity)
  local paused, is_site = entity:is_paused(), entity:construction() ~= nil
  local is_sure = is_site or condemned == entity:id()
  return ui.row({
    ui.button(game.text("pause"), function()
      ui.send("set_paused", { entity = entity, paused = not paused })
    end, { selected = paused }),
    ui.button(game.text(is_site and "cancel" or is_sure and "demolish_sure" or "demolish"), function()
      condemned = entity:id()
      if is_sure then
        ui.send("demolish", entity)
      end
    end, { selected = is_sure and not is_site, tip = game.text("demolish_tip") }),
  })
end

---@param entity Entity
---@return Widget
local function describe_building(entity)
  local site, lines = entity:construction(), {}
  if site then
    lines[1] = ui.progress(site.progress, game.text("under_construction"))
    lines[2] = next(site.missing)
      and ui.label(game.text("missing", { items = common.item_list(site.missing) }), { style = "bad" })
  else
    for _, section in ipairs(SECTIONS) do
      lines[#lines + 1] = section(entity)
    end
  end
  return ui.column(lines)
end

---@param entity Entity
---@return Widget|false
local function activity(entity)
  if not entity:component("worker") then
    return false
  end
  local job = entity:job()
  local idle = next(entity:items()) and "storing" or "idle"
  return ui.label(job and game.name("job", job) or game.text(idle), { style = "strong" })
end

ui.panel("inspect", { anchor = "right" }, function()
  local entity = ui.selected()
  condemned = entity and entity:id() == condemned and condemned or nil
  if not entity then
    return nil
  end
  local kind, id = entity:kind(), entity:definition()
  local title, about = game.name(kind, id), common.description(kind, id)
  local is_person = entity:component("person") ~= nil
  local is_own_building = kind == "building" and entity:owner() == game.player()
  local is_finished = kind ~= "building" or not entity:construction()
  return ui.column({
    ui.row({
      ui.button("×", ui.select, { tip = "Esc" }),
      ui.label(is_person and entity:state("person").name or title, { style = "heading" }),
      is_person and ui.label(title, { style = "weak", tip = about }),
    }),
    not is_person and about ~= "" and ui.label(about, { style = "weak" }),
    activity(entity),
    is_person and person.describe(entity),
    is_own_building and controls(entity),
    is_own_building and describe_building(entity),
    entity:uses_left() ~= nil and kind == "resource" and ui.label(
      game.text("uses_left", { count = entity:uses_left() })
    ),
    contents(entity),
    is_finished and components.weapon(entity),
    is_finished and components.multipliers(entity),
    is_finished and components.durability(entity),
    ui.separator(),
  })
end)
