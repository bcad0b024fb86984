use serde_json::json;

use crate::testing::mods;

#[test]
fn a_layer_spreads_from_its_source_and_recovers_once_that_is_gone() {
    let content = "layer.smoke = { every = 1, spread = 0.5, fade = 0.01 }\nbuilding.stack.emission.layers.smoke = 1000";
    let mut game = mods(content, "storage.stack = player:place_building('stack', 30.5, 30.5)").start();
    let line = "{ game.layer('smoke', 30, 30), game.layer('smoke', 33, 30), game.layer('smoke', 30, 27), game.layer('smoke', 60, 60) }";
    let [source, east, north, far] = serde_json::from_value::<[u32; 4]>(game.advance(200).eval(line)).unwrap();
    assert!(source > east && east == north && north > 100 && far == 0, "{source} {east} {north} {far}");

    game.eval("storage.stack:remove()");
    assert_eq!(game.advance(1000).eval(line), json!([0, 0, 0, 0]));
}

const RULES: &str = "layer.paint = {}
    layer.density = { rule = 'stamp', radius = 4, every = 20 }
    layer.open = { rule = 'distance', resolution = 'fine', every = 1 }
    layer.shore = { rule = 'distance', grounds = ['sea'], resolution = 'quarter', every = 1 }
    layer.mix = { rule = 'formula', every = 1, terms = [{ times = 50 }, { layer = 'paint', times = -2 }, { layer = 'open', curve = [[0, 0], [100, 10]] }] }
    layer.water = { rule = 'flow' }
    layer.goo = { rule = 'flow', opposes = ['water'] }
    ground.sea = { color = '#000000', cost = 0 }
    building.hut.emission.layers.density = 100
    building.dam = { footprint.barrier = 4, construction.work = 9 }";

#[test]
fn a_stamp_falls_off_and_lands_on_a_fixed_tick_even_across_a_save() {
    let mut game = mods(RULES, "").start();
    let line = "{ game.layer('density', 30, 30), game.layer('density', 31, 30), game.layer('density', 30, 33), game.layer('density', 34, 30) }";
    game.advance(10).eval("game.player():place_building('hut', 30.5, 30.5)");
    game.advance(12).eval("game.entities()[1]:remove()");
    assert_eq!(game.save_and_load().advance(5).eval(line), json!([0, 0, 0, 0]));
    assert_eq!(game.advance(1).eval(line), json!([100, 75, 25, 0]));
    assert_eq!(game.advance(20).eval(line), json!([0, 0, 0, 0]));
}

#[test]
fn distances_follow_what_is_built_and_formulas_follow_them() {
    let mut game = mods(
        RULES,
        "player:place_building('hut', 30.5, 30.5); game.set_ground(1, 1, 'sea'); game.set_layer('paint', 33, 34, 7)",
    )
    .start();
    let state = "{ game.layer('open', 33.25, 34.25), game.layer('shore', 13, 17), game.layer('mix', 33, 34), game.layer('mix', 0, 63) }";
    assert_eq!(game.advance(1).eval(state), json!([50, 200, 41, 60]));
    game.eval("game.entities()[1]:remove(); game.set_layer('paint', 33, 34, 99)");
    assert_eq!(game.advance(1).eval(state), json!([453, 200, 0, 60]));
}

#[test]
fn bulk_calls_take_the_cells_whose_middles_are_in_a_region() {
    let mut game = mods(RULES, "").start();
    for (region, cells) in [
        ("x = 2, y = 3, width = 4, height = 5", 20),
        ("x = 2.5, y = 2.5, radius = 1", 5),
        ("x = 9.1, y = 9.1, radius = 0", 1),
        ("x = 9, y = 9, radius = 0.6", 1),
        ("x = 9, y = 9, width = 0.2, height = 3", 3),
        ("x = 63.9, y = 9.9, radius = 0.1", 1),
        ("x = -5, y = 60, width = 7, height = 1e6", 8),
        ("x = 99, y = 9, radius = 5", 0),
        ("x = 1, y = 1, width = 0, height = 3", 0),
    ] {
        let script = format!(
            "game.fill_layer('paint', 0); game.fill_layer('paint', 3, {{ {region} }}); return {{ (game.sum_layer('paint')), game.sum_layer('paint', {{ {region} }}) }}"
        );
        assert_eq!(game.eval(&script), json!([3 * cells, 3 * cells, cells]), "{region}");
    }
    game.eval("game.stamp_layer('paint', 90, { x = 20.5, y = 20.5, radius = 3 }); game.player():place_building('hut', 20.5, 20.5)");
    assert_eq!(game.eval("game.best_cell('paint')"), json!({ "x": 20.5, "y": 20.5, "value": 90 }));
    assert_eq!(
        game.eval("game.best_cell('paint', nil, { vacant = true })"),
        json!({ "x": 21.5, "y": 20.5, "value": 60 })
    );
    assert_eq!(
        game.eval("game.best_cell('paint', { x = 20.6, y = 20.5, radius = 9 }, { lowest = true })"),
        json!({ "x": 23.5, "y": 20.5, "value": 0 })
    );
}

#[test]
fn a_sleeping_pool_wakes_when_its_dam_goes_or_the_ground_sinks() {
    let ring = "for x = 9, 11 do for y = 9, 11 do if x ~= 10 or y ~= 10 then player:place_building('dam', x + 0.5, y + 0.5, { finished = true }) end end end
  game.set_layer('water', 10, 10, 500)";
    for breach in
        ["game.entity_at(9, 10):remove()", "game.set_height(12, 10, -900)", "game.add_to_layer('water', 10, 10, 200)"]
    {
        let mut game = mods(RULES, ring).start();
        assert_eq!(game.advance(50).eval("game.layer('water', 10, 10)"), json!(500));
        game.eval(breach);
        let total = game.eval("game.sum_layer('water')");
        assert!(
            game.advance(50).eval("game.layer('water', 10, 10)").as_u64() < Some(if total == 500 { 400 } else { 600 }),
            "{breach}"
        );
        assert_eq!(game.eval("game.sum_layer('water')"), total);
    }
}

#[test]
fn a_layer_keeps_its_picture_at_another_resolution() {
    let mut game = mods(RULES, "game.fill_layer('paint', 9, { x = 8, y = 8, width = 4, height = 4 })").start();
    for resolution in ["quarter", "fine"] {
        game.edit("m/content/a.toml", &RULES.replace("paint = {}", &format!("paint.resolution = '{resolution}'")));
        assert_eq!(game.advance(3).eval("{ game.layer('paint', 8, 11.9), game.layer('paint', 12, 8) }"), json!([9, 0]));
    }
}

#[test]
fn mistakes_are_explained() {
    for (content, words) in [
        ("layer.a.radius = 3", "it goes with `rule = \"stamp\"`"),
        ("layer.a.rule = 'formula'", "needs `terms`"),
        ("layer.a = { rule = 'stamp', radius = 33 }", "`radius` can be 32"),
        ("layer = { a = { rule = 'flow', opposes = ['b'] }, b = {} }", "not another fluid"),
        ("layer.a = { rule = 'formula', terms = [{ layer = 'a', curve = [[5, 1], [2, 1]] }] }", "2 comes after 5"),
        ("layer.a.rule = 'distance'\nunit.b.emission.layers.a = 1", "has no sources"),
    ] {
        let report = mods(content, "").check().to_string();
        assert!(report.contains(words) && report.contains("a.toml:"), "{report}");
    }
    let mut game = mods(RULES, "").start().game;
    for (call, words) in [
        ("game.fill_layer('open', 1)", "worked out by its rule"),
        ("game.sum_layer('goo', { x = 1, y = 1 })", "or a `radius`"),
    ] {
        assert!(game.eval(call).unwrap_err().to_string().contains(words));
    }
}

#[test]
fn coarse_cells_that_reach_beyond_the_map_line_up_with_it() {
    let content = "scenario.s.map.size = [9, 5]\nlayer.a.resolution = 'quarter'\nlayer.b = { rule = 'formula', terms = [{ layer = 'a' }] }";
    let mut game = mods(content, "for x = 0, 8 do game.set_layer('a', x, 4, x // 4 + 1) end").start();
    assert_eq!(
        game.advance(1).eval("local row = '' for x = 0, 8 do row ..= game.layer('b', x, 4) end return row"),
        json!("111122223")
    );
    for (region, sum) in [
        ("x = 0, y = 0, width = 9, height = 5", 6),
        ("x = 9.5, y = 4, width = 1, height = 1", 0),
        ("x = 8.5, y = 4.5, radius = 0", 3),
    ] {
        assert_eq!(game.eval(&format!("game.sum_layer('a', {{ {region} }})")), json!(sum), "{region}");
    }
}

#[test]
fn what_was_written_waits_while_a_layer_has_another_rule() {
    let mut game = mods(RULES, "game.set_layer('paint', 3, 3, 77)").start();
    game.edit("m/content/a.toml", &RULES.replace("paint = {}", "paint.rule = 'distance'")).advance(40).save_and_load();
    assert_eq!(game.game.parked().lines().collect::<Vec<_>>(), ["1 × what was written to the layer `m:paint`"]);
    assert_eq!(game.edit("m/content/a.toml", RULES).eval("game.sum_layer('paint')"), json!(77));
}
