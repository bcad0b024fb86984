use modstead_runtime::testing::{TestGame, TestMods};
use serde_json::json;

const CONTENT: &str = "item.log.stack = 10
item.nail.stack = 10
building.depot = { storage = {}, inventory.slots = 4 }
building.hut = { size = [2, 2] }
resource.tree = {}
unit.hand = {}";

fn game(set_up: &str) -> TestGame {
    let script = format!(
        "game.on('start', function() local player = game.player()
          local function put(id, x, y) return assert(player:place_building(id, x, y, {{ finished = true }})) end
          {set_up}
        end)"
    );
    TestMods::new(modstead_gameplay::engine(), &[("m/content/a.toml", CONTENT), ("m/main.lua", &script)]).start()
}

/// Changes the content, checks that a load then changes nothing, and lists what is parked.
fn change(game: &mut TestGame, from: &str, to: &str) -> Vec<String> {
    let hash = game.edit("m/content/a.toml", &CONTENT.replace(from, to)).game.hash();
    assert_eq!(game.save_and_load().game.hash(), hash);
    game.game.parked().lines().collect()
}

#[test]
fn goods_that_no_longer_fit_are_parked_and_return() {
    let mut game = game("put('depot', 5, 5); player:give({ log = 30, nail = 10 })");
    for (from, to, stock, parked) in [
        (
            "log.stack = 10",
            "log.stack = 5",
            json!({ "m:log": 20 }),
            &["10 × item without room `m:log`", "10 × item without room `m:nail`"][..],
        ),
        ("slots = 4", "slots = 3", json!({ "m:log": 30 }), &["10 × item without room `m:nail`"]),
        ("storage = {}, ", "", json!([]), &["30 × item without room `m:log`", "10 × item without room `m:nail`"]),
        ("item.nail.stack = 10", "", json!({ "m:log": 30 }), &["10 × item `m:nail`"]),
    ] {
        assert_eq!(change(&mut game, from, to), parked);
        assert_eq!(game.eval("game.player():stock()"), stock);
        assert_eq!(change(&mut game, "", ""), [""; 0]);
        assert_eq!(game.eval("game.player():stock()"), json!({ "m:log": 30, "m:nail": 10 }));
    }
}

#[test]
fn parked_goods_come_back_as_there_is_room_and_when_their_store_goes() {
    let mut game = game("storage.depot = put('depot', 5, 5); player:give({ log = 40 })");
    change(&mut game, "slots = 4", "slots = 1");
    game.eval("game.player():take({ log = 7 })");
    assert_eq!(game.advance(30).eval("game.player():count('log')"), json!(10));
    assert_eq!(game.eval("storage.depot:remove() return game.player():count('log')"), json!(33));
}

#[test]
fn a_footprint_that_has_grown_into_a_neighbour_is_parked_until_there_is_room() {
    let mut game =
        game("storage.hut, storage.depot, storage.edge = put('hut', 5, 5), put('depot', 6.5, 4.5), put('hut', 63, 63)");
    assert_eq!(change(&mut game, "[2, 2]", "[3, 2]"), ["2 × building without room `m:hut`"]);
    assert_eq!(game.eval("{ storage.hut:exists(), game.entity_at(4, 4) == nil }"), json!([false, true]));
    assert_eq!(game.eval("storage.depot:remove() return game.entity_at(6, 4) == storage.hut"), json!(true));
    assert_eq!(change(&mut game, "", ""), [""; 0]);
    assert_eq!(game.eval("{ storage.edge:exists(), game.entity_at(6, 4) == nil }"), json!([true, true]));
}

#[test]
fn a_tree_makes_way_for_a_building_that_grows_or_returns() {
    let mut game = game("storage.hut, storage.tree = put('hut', 5, 5), game.place_resource('tree', 6.5, 4.5)");
    assert_eq!(change(&mut game, "[2, 2]", "[3, 2]"), ["1 × resource without room `m:tree`"]);
    assert_eq!(change(&mut game, "building.hut = { size = [2, 2] }", ""), ["1 × building `m:hut`"]);
    game.eval("assert(storage.tree:exists()); assert(game.place_resource('tree', 4.5, 4.5))");
    assert_eq!(change(&mut game, "", ""), ["1 × resource without room `m:tree`"]);
    assert_eq!(game.eval("game.entity_at(4, 4) == storage.hut"), json!(true));
}

#[test]
fn a_rename_reaches_goods_buildings_and_units() {
    let mut game = game("put('depot', 5, 5); player:spawn_unit('hand', 9, 9); player:give({ log = 3, nail = 4 })");
    game.mods
        .write("m/migrations/1.1.0.toml", "[rename]\nitem.log = 'nail'\nbuilding.depot = 'shed'\nunit.hand = 'helper'");
    game.edit("m/content/a.toml", &CONTENT.replace("item.log", "#").replace("depot", "shed").replace("hand", "helper"));
    let state = "{ game.entities()[1]:items(), game.entities()[1]:definition(), game.entities()[2]:definition() }";
    assert_eq!((game.eval(state), game.mods.said()), (json!([{ "m:nail": 7 }, "m:shed", "m:helper"]), String::new()));
}

#[test]
fn spawning_without_end_is_stopped_and_removing_makes_room_again() {
    let mut game = game("");
    let script = "game.on('tick', function() for _ = 1, 10000 do game.player():spawn_unit('hand', 9, 9)REMOVE end end)";
    game.edit("m/main.lua", &script.replace("REMOVE", ":remove()")).advance(25);
    assert_eq!(game.mods.said(), "");
    let said = game.edit("m/main.lua", &script.replace("REMOVE", "")).advance(25).mods.said();
    assert!(said.contains("suspended the mod `m`") && said.contains("memory"), "{said}");
}
