use serde_json::json;

use crate::testing::town;

const WOOD: &str = "drop_table.tree.drops = [{ item = 'log', min = 2 }]
    resource.tree.source = { drops = 'tree', work = 10, uses = 2, depleted.add_currency = 1 }
    building.post.gathering = { resources = ['tree'], radius = 5, workers = 2 }";

#[test]
fn people_gather_what_is_in_reach_until_it_is_used_up() {
    let start = "player:place_building('post', 20, 10); storage.near = game.place_resource('tree', 24, 10)
        storage.far = game.place_resource('tree', 27, 10)";
    let mut game = town(WOOD, start);
    let state =
        "{ game.player():count('log'), storage.near:exists(), storage.far:uses_left(), game.player():currency() }";
    assert_eq!(game.advance(600).eval(state), json!([4, false, 2, 1]));
}

#[test]
fn no_one_sets_out_for_what_water_cuts_off_or_the_stock_has_enough_of() {
    let content = format!("{WOOD}\nground.water = {{ color = '#000000', cost = 0 }}\nground.ford.color = '#000000'");
    let start = "for y = 0, 63 do game.set_ground(22, y, 'water') end
        player:place_building('post', 20, 10); storage.tree = game.place_resource('tree', 24, 10)";
    let mut game = town(&content, start);
    assert_eq!(game.advance(300).eval("storage.people[1]:job() or storage.tree:uses_left()"), json!(2));
    game.eval("game.set_ground(22, 30, 'ford'); game.player():give({ log = 10 })");
    assert_eq!(game.advance(300).eval("storage.tree:uses_left()"), json!(2));
    game.eval("game.player():take({ log = 1 })");
    assert_eq!(game.advance(600).eval("game.player():count('log')"), json!(13));
}

#[test]
fn hunters_take_the_wild_animals_in_reach_and_no_others() {
    let content = "scenario.s.factions = ['us', 'wild']
        faction = { us = {}, wild = {} }
        drop_table.deer.drops = [{ item = 'log', min = 2 }]
        unit.deer.source = { drops = 'deer', work = 20, uses = 1 }
        patch.building.depot.set.gathering = { units = ['deer'], radius = 15, workers = 2 }";
    let set_up = "local wild = game.factions()[2]; wild:spawn_unit('deer', 20, 10):walk_to(20, 22); wild:spawn_unit('deer', 40, 10); player:spawn_unit('deer', 10, 15)";
    let mut game = town(content, set_up);
    assert_eq!(
        game.advance(600).eval("{ game.count({ definition = 'deer' }), game.player():count('log') }"),
        json!([2, 2])
    );
    assert_eq!(game.eval("math.floor((game.nearest({ x = 0, y = 0 }, { definition = 'deer', owner = game.factions()[2] }):position()))"), json!(40));
    assert_eq!(game.eval("game.nearest(storage.depot, { kind = 'building' })"), json!(null));
}

#[test]
fn a_building_takes_the_place_of_what_gives_way() {
    let content = "resource = { weed.footprint.gives_way = true, rock = {} }";
    let mut game = town(content, "game.place_resource('weed', 20.5, 20.5); game.place_resource('rock', 22.5, 20.5)");
    let script = "local player = game.player()
        return { player:place_building('depot', 20.5, 20.5) ~= nil, player:place_building('depot', 22.5, 20.5) ~= nil, game.count({ kind = 'resource' }) }";
    assert_eq!(game.eval(script), json!([true, false, 1]));
}

#[test]
fn what_was_parked_does_not_come_back_under_a_new_building() {
    let weed = "resource.weed = { footprint.gives_way = true, size = [1, 1] }";
    let mut game = town(weed, "game.place_resource('weed', 20.5, 20.5); game.place_resource('weed', 21.5, 20.5)");
    game.edit("m/content/a.toml", &weed.replace("[1, 1]", "[2, 2]"));
    assert_eq!(
        game.eval("game.player():place_building('depot', 21.5, 20.5); return game.count({ kind = 'resource' })"),
        json!(0)
    );
}

#[test]
fn reach_is_to_a_resource_s_nearest_cell_and_a_pause_calls_gatherers_off() {
    let content = "drop_table.ore.drops = [{ item = 'log' }]
        resource.ore = { size = [6, 6], source = { drops = 'ore', work = 100 } }
        patch.building.depot.set.gathering = { resources = ['ore'], radius = 2, workers = 1 }";
    let mut game = town(content, "game.place_resource('ore', 6, 8)");
    game.advance(180).eval("game.send('set_paused', { entity = storage.depot, paused = true })");
    assert_eq!(game.advance(600).eval("game.player():count('log')"), json!(1));
}
