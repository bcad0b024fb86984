-- Illness and its cure.

local stage = require("tests.support.stage")

---@param person Entity
---@return boolean
local function is_ill(person)
  return person:state("person").ill
end

test.case("foul air makes people ill, and medicine cures them", function()
  local person = stage.someone()
  person:set_need("resistance", 0.1)
  game.fill_layer("pollution", 1500)
  test.advance_until("5h", function()
    return is_ill(person)
  end)
  assert(person:need_causes("health").illness < 0, "it wears them down")
  game.fill_layer("pollution", 0)
  person:set_need("health", 0.5)
  test.give({ medicine = 1 })
  test.advance_until("30s", function()
    return not is_ill(person)
  end)
  test.equal(game.player():count("medicine"), 0)
end)

test.case("someone with no shelter falls ill, and can die of it", function()
  local person = stage.someone()
  stage.plain()
  person:set_need("shelter", 0)
  person:set_need("resistance", 0.02)
  test.advance_until("2h", function()
    return is_ill(person)
  end)
  person:set_need("health", 0.01)
  stage.await_removal("3h", person)
  test.equal(storage.deaths, { illness = 1 })
end)

test.case("an illness passes by itself", function()
  local person = stage.someone()
  game.apply({ fall_ill = "2s" }, { entity = person })
  assert(is_ill(person), "it has begun")
  test.advance("2s")
  assert(not is_ill(person), "it is over")
end)
