use serde_json::json;

use crate::testing::{everywhere, mods, town};

const CONTENT: &str = "layer.soil = {}
    multiplier.zeal = {}
    multiplier.soil = { affects = 'yield', place = { layer = 'soil', curve = [[0, 1], [100, 2]] } }
    recipe.grow = { outputs.log = 2, length = 100 }
    component.hive = {}
    patch.item.log.set = { keep = 9999, stack = 9999 }
    [building.plot]
    production = { recipes = ['grow'], workers = 0 }
    hive = {}
    rates.of = { production = ['zeal', 'soil', 'zeal'], hive = ['soil'] }";
const PLOT: &str = "storage.plot = player:place_building('plot', 16, 10);";

#[test]
fn an_objects_own_value_comes_before_its_factions_and_that_before_the_worlds() {
    let mut game = town(CONTENT, &format!("{PLOT} game.fill_layer('soil', 50)"));
    for (change, rate) in [
        ("game.set_multiplier('zeal', 2)", 2),
        ("game.player():set_multiplier('zeal', 3)", 3),
        ("storage.plot:set_multiplier('zeal', 0)", 0),
        ("storage.plot:set_multiplier('zeal', nil)", 3),
    ] {
        game.eval(change);
        assert_eq!(game.save_and_load().eval("{ storage.plot:rate('production') }"), json!([rate, 1.5]));
    }
    assert_eq!(
        game.eval("storage.plot:multipliers()[1]"),
        json!({ "component": "m:hive", "multiplier": "m:soil", "value": 1.5 })
    );
}

#[test]
fn rate_and_yield_scale_what_is_made() {
    for (set_up, made) in
        [("local _", 40..=40), ("game.set_multiplier('zeal', 0.5)", 20..=20), ("game.fill_layer('soil', 25)", 45..=55)]
    {
        let mut game = town(CONTENT, &format!("{PLOT} {set_up}"));
        assert!(made.contains(&everywhere(game.advance(2060), "log")), "{set_up}");
    }
}

#[test]
fn no_one_waits_at_what_cannot_work_and_it_says_why() {
    let mut game = town(&CONTENT.replace("workers = 0", "workers = 1"), PLOT);
    game.advance(60).eval("game.set_multiplier('zeal', 0)");
    let state =
        "{ storage.plot:production().status, storage.people[1]:job() or false, storage.people[2]:job() or false }";
    assert_eq!(game.advance(20).eval(state), json!(["Stopped for want of: zeal", false, false]));
}

#[test]
fn a_workers_own_rate_speeds_its_work() {
    let content = "multiplier.zeal.value = 4\nbuilding.hut.construction = { work = 400, workers = 1 }\npatch.unit.hand.set.rates.of.worker = ['zeal']";
    let mut game = town(content, "storage.hut = player:place_building('hut', 14, 10)");
    assert_eq!([90, 30].map(|ticks| game.advance(ticks).eval("storage.hut:construction() == nil")), [false, true]);
}

#[test]
fn mistakes_are_explained() {
    for (component, words) in [("producton", "did you mean"), ("storage", "has no component `storage`")] {
        let report =
            mods(&format!("multiplier.a = {{}}\nbuilding.b.rates.of.{component} = ['a']"), "").check().to_string();
        assert!(report.contains(words) && report.contains("a.toml:2"), "{report}");
    }
    let mut game = town(CONTENT, PLOT).game;
    for (call, words) in [
        ("game.set_multiplier('zeal', -1)", "from 0 to 1000"),
        ("storage.depot:set_multiplier('zeal', 2)", "goes by `m:zeal`"),
    ] {
        assert!(game.eval(call).unwrap_err().to_string().contains(words));
    }
}

#[test]
fn a_worker_who_cannot_work_leaves_the_seat_to_another() {
    let content = CONTENT
        .replace("workers = 0", "workers = 1")
        .replace("component.hive", "patch.unit.hand.set.rates.of.worker = ['zeal']\ncomponent.hive");
    assert!(
        everywhere(town(&content, &format!("{PLOT} storage.people[1]:set_multiplier('zeal', 0)")).advance(600), "log")
            >= 4
    );
}
