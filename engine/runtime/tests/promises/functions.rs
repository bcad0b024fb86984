use serde_json::json;

use crate::{assert_says, mods, scripted};

const NOTES: &str = "game.condition('is', function(ctx, value) return value end)
    for _, name in ipairs({ 'zebra', 'apple' }) do
      game.effect(name, function(ctx, text) storage.log = (storage.log or '') .. text end)
    end";

#[test]
fn effects_run_in_the_order_written() {
    let content = "deed.go = { length = 1, complete = [{ zebra = 'z', apple = 'a' }, { zebra = 'Z' }] }";
    let mut game = mods(&[("m/main.lua", NOTES), ("m/content/a.toml", content)]).start();
    game.eval("game.apply(game.def('deed', 'go').complete)");
    assert_eq!(game.eval("storage.log"), json!("zaZ"));
    assert_says(game.game.eval("game.apply({ zebra = 'z', apple = 'a' })").unwrap_err(), &["does not keep the order"]);
}

#[test]
fn conditions_combine() {
    let mut game = scripted(NOTES);
    for (conditions, expected) in [
        ("{}", true),
        ("{ any = { { is = false }, { is = true } }, ['not'] = { is = false } }", true),
        ("{ all = { { is = true }, { is = false } } }", false),
        ("{ any = {} }", false),
        ("{ any = { { is = true, ['not'] = { is = true } }, { is = false } } }", false),
        ("{ ['not'] = { { is = true }, { is = false } } }", true),
    ] {
        assert_eq!(game.eval(&format!("(game.holds({conditions}))")), json!(expected), "{conditions}");
    }
}

#[test]
fn a_bare_name_reaches_a_dependencys_items_and_functions_and_arguments_come_in_normal_form() {
    let mut game = mods(&[
        ("lib/content/a.toml", "[item.grain]"),
        (
            "lib/main.lua",
            "game.effect('gift', { arg = { item = 'item', after = 'duration' } }, function(ctx, arg) end)",
        ),
        (
            "m/content/a.toml",
            "deed.go = { length = '2s', inputs.grain = 2, complete.gift = { item = 'grain', after = '1h' } }",
        ),
    ])
    .start();
    let expected = json!({
        "length": 60, "inputs": { "lib:grain": 2 }, "prereq": [], "complete": [{ "lib:gift": { "after": 300, "item": "lib:grain" } }],
    });
    assert_eq!(game.eval("game.def('deed', 'go')"), expected);
}

#[test]
fn a_condition_that_fails_or_changes_the_game_is_false_and_reported() {
    for body in ["error('oops')", "storage.sneaky = 1", "math.random()", "game.apply({ say = 1 })"] {
        let mut game = scripted(&format!("game.condition('bad', function()\n{body}\nreturn true end)"));
        assert_eq!(
            game.eval("{ (game.holds({ bad = true })), storage.sneaky == nil }"),
            json!([false, true]),
            "{body}"
        );
        assert_says(game.mods.said(), &["error:", "main.lua:2"]);
    }
}

#[test]
fn overrides_stack_in_load_order_around_rust_and_lua_alike() {
    let mut game = mods(&[
        ("a/main.lua", "game.effect('reward', function(ctx, n) game.apply({ say = n }) end)"),
        ("b/main.lua", "game.override('effect', 'reward', function(previous, ctx, n) previous(ctx, n * 2) end)"),
        (
            "c/main.lua",
            "game.override('effect', 'a:reward', function(previous, ctx, n) previous(ctx, n + 1) end)
            game.override('effect', 'say', function(previous, ctx, n) previous(ctx, -n) end)",
        ),
    ])
    .start();
    game.eval("game.apply({ reward = 5 })");
    assert_eq!(game.mods.said(), "said -12\n");
}

#[test]
fn a_timer_keeps_its_context_across_a_save() {
    let mut game = scripted(
        "game.effect('note', function(ctx, n) storage.noted = { game.tick(), n, ctx.entity == storage.it } end)
        game.effect('later', function(ctx) game.after('1s', 'note', 7) end)
        game.on('start', function() storage.it = game.spawn('ore'); game.apply({ later = true }, { entity = storage.it }) end)",
    );
    assert_eq!(game.advance(10).save_and_load().advance(50).eval("storage.noted"), json!([30, 7, true]));
}

#[test]
fn the_scenario_sets_the_calendar_and_can_be_won() {
    let content =
        "scenario.first = {}\nscenario.short = { default = true, day = '48s', start_hour = 22, victory.late = 100 }
        deed.nap.length = '3h'";
    let script = "game.condition('late', function(ctx, tick) return game.tick() > tick end)
        game.on('game_ended', function(event) storage.ended = { game.tick(), event.won } end)";
    let mut game = mods(&[("m/content/a.toml", content), ("m/main.lua", script)]).start();
    assert_eq!(game.eval("game.def('deed', 'nap').length"), json!(180));
    assert_eq!(game.advance(150).eval("game.calendar()"), json!({ "day": 2, "hour": 0, "minute": 30 }));
    assert_eq!(game.eval("{ game.outcome(), storage.ended }"), json!(["won", [120, true]]));
}
