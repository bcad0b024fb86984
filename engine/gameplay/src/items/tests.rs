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
