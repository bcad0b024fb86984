use serde_json::json;

use crate::testing::{everywhere, town};

const HUT: &str =
    "building.hut = { size = [3, 2], construction = { cost = { log = 7 }, work = 60 }, complete.add_currency = 3 }";

#[test]
fn people_bring_exactly_the_cost_and_then_build() {
    let mut game = town(HUT, "player:give({ log = 5 }); storage.hut = player:place_building('hut', 20, 10)");
    assert_eq!(
        game.advance(600).eval("storage.hut:construction()"),
        json!({ "missing": { "m:log": 2 }, "progress": 0 })
    );
    game.eval("game.player():give({ log = 5 })");
    assert_eq!(
        game.advance(300).eval("{ storage.hut:construction() == nil, game.player():currency() }"),
        json!([true, 3])
    );
    assert_eq!(everywhere(&mut game, "log"), 3);
}

#[test]
fn demolishing_at_any_moment_gives_everything_back() {
    for ticks in (0..300).step_by(23) {
        let mut game = town(HUT, "player:give({ log = 9 }); storage.hut = player:place_building('hut', 20, 10)");
        assert_eq!(game.advance(ticks).eval("game.send('demolish', storage.hut)"), json!(true));
        assert_eq!(game.advance(200).eval("game.player():count('log')"), json!(9), "after {ticks} ticks");
    }
}

#[test]
fn a_site_follows_its_edited_cost() {
    let mut game = town(HUT, "player:give({ log = 5 }); storage.hut = player:place_building('hut', 20, 10)");
    game.advance(300).edit("m/content/a.toml", &HUT.replace("log = 7", "log = 2"));
    assert_eq!(
        game.advance(300).eval("{ storage.hut:construction() == nil, game.player():count('log') }"),
        json!([true, 3])
    );
}

#[test]
fn a_refused_place_says_why() {
    let content = format!(
        "{HUT}\nground.bog = {{ color = '#000000', buildable = false }}\naction.key.length = 1
        building.vault.prereq.has_completed_action = 'key'"
    );
    let mut game = town(&content, "game.set_ground(30, 30, 'bog'); game.set_height(40, 40, 9)");
    let mut reason = |order: &str| game.eval(&format!("select(2, game.player():place_building({order}))"));
    assert_eq!(reason("'hut', 10, 10"), json!("Blocked by: depot"));
    assert_eq!(reason("'hut', 0, 20"), json!("That is off the map"));
    assert_eq!(reason("'hut', 1e300, -1e300"), json!("That is off the map"));
    assert_eq!(reason("'hut', 30, 30"), json!("Nothing can stand on: bog"));
    assert_eq!(reason("'hut', 40, 40"), json!("The ground is too steep"));
    assert_eq!(reason("'vault', 50, 50"), json!("First complete: key"));
}

#[test]
fn a_turned_building_swaps_its_sides() {
    let mut game = town(HUT, "storage.hut = player:place_building('hut', 21, 21.5, { rotation = 1 })");
    assert_eq!(
        game.eval("{ game.entity_at(21, 22) == storage.hut, game.entity_at(22, 21) == nil }"),
        json!([true, true])
    );
}

#[test]
fn a_building_whose_definition_goes_away_is_parked_with_its_goods_and_returns() {
    let shed = "building.shed = { storage = {} }";
    let mut game = town(shed, "storage.shed = player:place_building('shed', 20, 20); player:give({ log = 90 })");
    let state = "{ storage.shed:exists(), game.entity_at(20, 20) ~= nil, game.player():count('log') }";
    game.edit("m/content/a.toml", "");
    assert!(game.mods.said().contains("1 × building `m:shed`"));
    assert_eq!(game.advance(50).save_and_load().eval(state), json!([false, false, 80]));
    assert_eq!(game.edit("m/content/a.toml", shed).eval(state), json!([true, true, 90]));
}
