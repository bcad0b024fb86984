use serde_json::json;

use crate::testing::{mods, town};

#[test]
fn what_storage_has_no_room_for_waits_in_reserve_and_is_shelved_later() {
    let mut game = town("", "player:give({ log = 95 })");
    assert_eq!(game.eval("{ storage.depot:items()['m:log'], game.player():count('log') }"), json!([80, 95]));
    game.eval("storage.second = game.player():place_building('depot', 20, 20, { finished = true })");
    assert_eq!(game.advance(30).eval("storage.second:items()"), json!({ "m:log": 15 }));
}

#[test]
fn an_item_whose_definition_goes_away_comes_back_with_it() {
    let mut game = mods("item.ore = {}", "player:give({ ore = 7 })").start();
    assert_eq!(game.edit("m/content/a.toml", "").save_and_load().eval("game.player():stock()"), json!([]));
    assert_eq!(game.edit("m/content/a.toml", "item.ore = {}").eval("game.player():stock()"), json!({ "m:ore": 7 }));
}

const LARDER: &str = "item.meat = { stack = 1000, rots = { after = 600, into = 'muck' } }
    item.muck = { stack = 1000, emits.stench = 0.5 }
    layer.stench = {}
    multiplier.cold.value = 0
    building.icebox = { storage = {}, inventory.slots = 2, rates.of.inventory = ['cold'] }";

#[test]
fn goods_rot_one_for_one_at_their_holder_s_rate_and_their_waste_emits() {
    let set_up = "storage.depot:give({ meat = 1000 }); storage.box = player:place_building('icebox', 30, 30, { finished = true }); storage.box:give({ meat = 100 })";
    let mut game = town(LARDER, set_up);
    let left = game.advance(600).eval("game.player():count('meat')").as_u64().unwrap();
    assert!((440..460).contains(&left), "a tenth goes each time, ten times: {left}");
    assert_eq!(game.eval("game.player():count('muck')"), json!(1100 - left));
    assert_eq!(game.eval("{ storage.box:items()['m:meat'], game.layer('stench', 30, 30), game.layer('stench', storage.depot:position()) > 1000 }"), json!([100, 0, true]));
}

#[test]
fn taking_from_an_entity_is_all_or_nothing() {
    let mut game = town("", "storage.people[1]:give({ log = 2, plank = 1 })");
    let script = "local hand = storage.people[1]; return { { hand:take({ log = 1, plank = 2 }) }, hand:take({ log = 2 }), hand:items() }";
    assert_eq!(game.eval(script), json!([[false, "Needs 2 × plank, and there are 1"], true, { "m:plank": 1 }]));
}
