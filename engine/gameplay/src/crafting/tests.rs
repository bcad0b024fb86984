use serde_json::json;

use crate::testing::{everywhere, town};

const MILL: &str = "building.mill.production.recipes = ['saw']
    recipe.saw = { inputs.log = 2, outputs.plank = 1, length = 20, complete.add_currency = 1 }";
const START: &str = "storage.mill = player:place_building('mill', 16, 10);";

#[test]
fn a_building_turns_hauled_inputs_into_stock_and_loses_nothing_on_the_way() {
    let mut game = town(MILL, &format!("{START} player:give({{ log = 9 }})"));
    for _ in 0..100 {
        game.advance(7);
        assert_eq!(everywhere(&mut game, "log") + 2 * everywhere(&mut game, "plank"), 9);
    }
    assert_eq!(game.eval("{ game.player():count('plank'), game.player():currency() }"), json!([4, 4]));
    assert_eq!(game.eval("storage.mill:production().status"), json!("Waiting for: log"));
}

#[test]
fn it_stops_once_there_is_enough_and_while_it_is_paused() {
    let mut game = town(
        MILL,
        &format!(
            "{START} player:give({{ log = 50 }}); game.send('set_paused', {{ entity = storage.mill, paused = true }})"
        ),
    );
    assert_eq!(
        game.advance(600).eval("{ game.player():count('plank'), storage.mill:production().status }"),
        json!([0, "Paused"])
    );
    game.eval("game.send('set_paused', { entity = storage.mill, paused = false })");
    assert_eq!(game.advance(3000).eval("storage.mill:production().status"), json!("There is enough in stock"));
    assert!((10..=12).contains(&everywhere(&mut game, "plank")));
}

#[test]
fn an_edited_recipe_applies_to_the_batch_under_way() {
    let mut game = town(&MILL.replace("length = 20", "length = 9000"), &format!("{START} player:give({{ log = 2 }})"));
    assert_eq!(game.advance(300).eval("storage.mill:production().status"), json!("Working"));
    game.edit("m/content/a.toml", &MILL.replace("plank = 1", "plank = 5")).advance(10);
    assert_eq!(everywhere(&mut game, "plank"), 5);
}

#[test]
fn it_makes_what_is_scarcest_unless_its_owner_picks() {
    let content = "building.spring.production = { recipes = ['log', 'plank'], workers = 0 }
        recipe.log = { outputs.log = 1, length = 50 }\nrecipe.plank = { outputs.plank = 1, length = 50 }";
    let mut game = town(content, "storage.spring = player:place_building('spring', 16, 10); player:give({ log = 5 })");
    assert_eq!(game.advance(40).eval("storage.spring:production().recipe"), json!("m:plank"));
    game.eval("game.send('set_recipe', { entity = storage.spring, recipe = 'log' })");
    game.advance(180);
    assert_eq!([everywhere(&mut game, "log"), everywhere(&mut game, "plank")], [8, 0]);
}

#[test]
fn an_order_is_made_whatever_is_in_stock_and_a_faction_sets_what_it_keeps() {
    let mut game = town(
        MILL,
        &format!("{START} player:give({{ log = 40 }}); game.send('set_keep', {{ item = 'plank', count = 0 }})"),
    );
    assert_eq!(everywhere(game.advance(600), "plank"), 0);
    game.eval("game.send('set_recipe', { entity = storage.mill, recipe = 'saw', batches = 3 })");
    assert_eq!(everywhere(game.advance(100).save_and_load().advance(900), "plank"), 3);
    assert_eq!(
        game.eval("{ storage.mill:production().picked == nil, game.player():keeps('plank') }"),
        json!([true, 0])
    );
}

#[test]
fn goods_go_only_to_the_stores_that_take_them() {
    let content = format!("{MILL}\npatch.item.plank.set.tags = ['flat']\nbuilding.rack.storage.tags = ['flat']");
    let start = format!(
        "{START} storage.rack = player:place_building('rack', 30, 10); player:give({{ log = 6 }})
        game.send('set_filter', {{ entity = storage.depot, item = 'plank', accepted = false }})"
    );
    let state = "{ storage.rack:items(), storage.depot:items(), storage.rack:accepts('log') }";
    assert_eq!(town(&content, &start).advance(900).eval(state), json!([{ "m:plank": 3 }, [], false]));
}

#[test]
fn an_order_waits_while_its_recipe_is_away() {
    let plain = "building.mill.production.recipes = ['grow']\nrecipe.grow = { outputs.log = 1, length = 20 }";
    let both = plain.replace("['grow']", "['grow', 'saw']") + "\nrecipe.saw.length = 9000";
    let mut game = town(
        &both,
        &format!("{START} game.send('set_recipe', {{ entity = storage.mill, recipe = 'saw', batches = 2 }})"),
    );
    assert!(everywhere(game.edit("m/content/a.toml", plain).advance(600), "log") > 2);
    assert_eq!(game.edit("m/content/a.toml", &both).eval("storage.mill:production().ordered"), json!(2));
}

#[test]
fn what_is_ordered_by_hand_is_made_from_the_stock() {
    let content = "recipe.peg = { inputs.log = 2, outputs.plank = 1, length = 30, by_hand = true }
        recipe.beam = { length = 1 }
        job.whittle = { at = 'storage', task = 'work' }
        patch.unit.hand.append.worker.jobs = ['whittle']";
    let mut game = town(content, "player:give({ log = 5 }); game.send('craft', { recipe = 'peg', batches = 3 })");
    assert_eq!(
        game.eval("{ game.send('craft', { recipe = 'beam', batches = 1 }) }"),
        json!([false, "That cannot be made by hand: beam"])
    );
    assert_eq!(game.advance(300).eval("game.player():stock()"), json!({ "m:log": 1, "m:plank": 2 }));
    assert_eq!(
        game.eval("game.player():crafts()"),
        json!([{ "recipe": "m:peg", "batches": 1, "progress": 0, "status": "Needs 2 × log, and there are 1" }])
    );
    assert_eq!(
        game.eval("game.send('craft', { recipe = 'peg', batches = 0 }); return #game.player():crafts()"),
        json!(0)
    );
}

#[test]
fn each_batch_by_hand_must_meet_its_conditions_and_needs_an_open_store() {
    let content = "recipe.peg = { outputs.plank = 1, length = 5, by_hand = true, prereq.has_currency = 5, complete.add_currency = -5 }
        job.whittle = { at = 'storage', task = 'work' }
        patch.unit.hand.append.worker.jobs = ['whittle']";
    let set_up =
        "player:place_building('depot', 14, 10); game.send('set_paused', { entity = storage.depot, paused = true })
        player:add_currency(10); game.send('craft', { recipe = 'peg', batches = 9 })";
    assert_eq!(
        town(content, set_up).advance(600).eval("{ game.player():count('plank'), game.player():currency() }"),
        json!([2, 0])
    );
}
