use modstead_runtime::{Game, Launch, PURGE_ALL, Start};
use serde_json::json;

use crate::{assert_says, mods, scripted};

const START: &str = "game.on('start', function() storage.gold, storage.it = 3, game.spawn('ore') end)";

#[test]
fn scripts_run_once_oldest_first_on_a_load_and_on_a_reload() {
    let mut game = scripted(START);
    game.save_and_load().mods.write("m/migrations/1.9.0.lua", "storage.gold += 1");
    game.mods.write("m/migrations/1.10.0.lua", "storage.gold *= 100");
    assert_eq!(game.save_and_load().save_and_load().eval("storage.gold"), json!(400));
    game.edit("m/migrations/2.0.lua", "storage.gold += 2").edit("m/main.lua", "");
    assert_eq!(game.save_and_load().eval("storage.gold"), json!(402));
}

#[test]
fn a_new_game_and_a_mod_that_joins_count_them_as_had() {
    let mut game = mods(&[("m/migrations/1.0.0.lua", "error('ran')")]).start();
    game.mods.write("late/mod.toml", "id = 'late'\nversion = '1.0.0'");
    game.mods.write("late/migrations/1.0.0.lua", "error('ran')");
    game.game.switch("late", true).unwrap();
    assert_eq!(game.edit("m/main.lua", "").mods.said(), "");
}

#[test]
fn one_that_fails_leaves_the_game_and_the_save_as_they_were() {
    for failure in ["error('half-way')", "while true do end"] {
        let mut game = scripted(START);
        let before = game.save_and_load().game.hash();
        game.mods.write("m/migrations/1.1.0.lua", &format!("storage.gold = 0; storage.it:remove()\n{failure}"));
        assert_says(
            game.game.reload().unwrap_err(),
            &["1.1.0.lua:2", "the migration `migrations/1.1.0.lua` of `m` failed"],
        );
        assert_eq!(game.game.hash(), before);
        let start = Start::Load(game.mods.path("test.save"));
        assert_says(Game::new(Launch { start, ..game.mods.launch.clone() }).err().unwrap(), &["1.1.0.lua:2"]);
        assert_eq!(
            game.edit("m/migrations/1.1.0.lua", "storage.gold += 1").eval("{ storage.gold, storage.it:exists() }"),
            json!([4, true])
        );
    }
}

#[test]
fn renames_chain_swap_and_reach_timers_and_state() {
    let script =
        |effect: &str| format!("game.effect('{effect}', {{ arg = 'item' }}, function(_, id) storage.timed = id end)");
    let content = |component: &str| {
        format!(
            "component.{component}.state.likes = 'item?'\n[item]\na.{component} = {{}}\nb.{component} = {{}}\nc.{component} = {{}}"
        )
    };
    let mut game = mods(&[("m/main.lua", &script("old")), ("m/content/a.toml", &content("taste"))]).start();
    game.eval("storage.a, storage.b = game.spawn('a'), game.spawn('b'); storage.a:set_state('taste', { likes = 'b' }); game.after(2, 'old', 'a')");
    game.mods.write("m/main.lua", &script("new"));
    game.mods.write("m/content/a.toml", &content("liking"));
    game.mods.write(
        "m/migrations/1.1.0.toml",
        "[rename]\nitem = { a = 'b', b = 'a' }\neffect.old = 'new'\ncomponent.taste = 'liking'",
    );
    game.edit("m/migrations/1.2.0.toml", "rename.item.b = 'c'");
    let names = "{ storage.a:definition(), storage.b:definition(), storage.a:state('liking').likes, storage.timed }";
    assert_eq!(game.save_and_load().advance(2).eval(names), json!(["m:c", "m:a", "m:a", "m:c"]));
    assert_eq!(game.mods.said(), "");
}

#[test]
fn a_rename_with_a_slip_waits_until_it_is_mended() {
    let mut game = scripted(START);
    game.mods.write("m/content/a.toml", "[item.iron]");
    game.edit("m/migrations/1.1.0.toml", "rename.item.ore = 'irno'");
    assert_says(game.mods.said(), &["1.1.0.toml:1", "did you mean `m:iron`", "1 × item `m:ore`"]);
    assert_eq!(
        game.edit("m/migrations/1.1.0.toml", "rename.item.ore = 'iron'").eval("storage.it:definition()"),
        json!("m:iron")
    );
}

#[test]
fn other_mods_that_use_an_old_name_go_on_with_a_warning() {
    let user = "item.rich.extends = 'ore'\ndeed.dig = { length = 1, inputs.ore = 1 }\npatch.item.'m:ore'.set.stack = 4";
    let files = [
        ("m/content/a.toml", "[item.iron]"),
        ("m/migrations/1.1.0.toml", "rename.item.ore = 'iron'"),
        ("user/content/a.toml", user),
    ];
    let mut game = mods(&files).start();
    let values = "{ game.def('item', 'rich').stack, game.def('deed', 'dig').inputs, game.spawn('ore'):definition() }";
    assert_eq!(game.eval(values), json!([4, { "m:iron": 1 }, "m:iron"]));
    assert_says(
        game.mods.said(),
        &["`m:ore` has been renamed to `m:iron`", "user/content/a.toml:1", "a.toml:2", "a.toml:3"],
    );
}

#[test]
fn state_that_no_longer_fits_its_component_is_parked_and_returns() {
    let whole = "component.mood.state.level = { type = 'integer', default = 0 }\nitem.ore.mood = {}";
    let mut game = mods(&[("m/main.lua", START), ("m/content/a.toml", whole)]).start();
    game.eval("storage.it:set_state('mood', { level = 9 })");
    for (changed, listed) in [
        ("[item.ore]", "1 × state of `m:mood`"),
        (&*whole.replace("item.ore.mood", "item.ore"), "1 × state of `m:mood`"),
        (&whole.replace("default = 0", "default = 0, max = 5"), "1 × state `level` of `m:mood`"),
        (&whole.replace("level", "other"), "1 × state `level` of `m:mood`"),
    ] {
        assert_says(game.edit("m/content/a.toml", changed).mods.said(), &[listed]);
        assert_eq!(
            game.save_and_load().edit("m/content/a.toml", whole).eval("storage.it:state('mood').level"),
            json!(9)
        );
        game.mods.said();
    }
}

#[test]
fn only_a_purge_removes_what_is_parked_and_only_what_it_names() {
    let script = "game.on('start', function() storage.starts = (storage.starts or 0) + 1; game.spawn('rock'); game.after(99, 'say', 1) end)";
    let away = |id: &str| {
        [
            (format!("{id}/mod.toml"), format!("id = '{id}'\nversion = '1.0.0'")),
            (format!("{id}/main.lua"), script.into()),
            (format!("{id}/content/a.toml"), "[item.rock]".into()),
        ]
    };
    let mut game = scripted(START);
    [away("one"), away("two")].concat().iter().for_each(|(path, text)| game.mods.write(path, text));
    for (id, on) in [("one", true), ("two", true), ("one", false), ("two", false)] {
        game.game.switch(id, on).unwrap();
    }
    assert_says(game.mods.said(), &["1 × item `one:rock`", "1 × storage of `two`", "1 × timer of `one`"]);
    game.game.purge("on");
    assert_says(game.mods.said(), &["nothing of `on` is parked", "did you mean `one`"]);
    game.game.purge("one");
    assert_eq!(
        game.game.parked().lines().collect::<Vec<_>>(),
        ["1 × storage of `two`", "1 × timer of `two`", "1 × item `two:rock`"]
    );
    ["one", "two"].iter().for_each(|id| game.game.switch(id, true).unwrap());
    game.game.purge(PURGE_ALL);
    assert_eq!(
        game.eval("{ storage.starts, #game.entities() }"),
        json!([1, 3]),
        "`one` starts afresh, and `two` goes on"
    );
}

#[test]
fn one_that_is_still_being_written_waits_and_a_late_edit_is_pointed_out() {
    let mut game = scripted(START);
    game.edit("m/migrations/1.1.0.lua", "-- Doubles it.").edit("m/migrations/1.1.0.lua", "storage.gold *= 2");
    assert_eq!(game.mods.said(), "Migrated m to 1.1.0\n");
    assert_eq!(game.edit("m/migrations/1.1.0.lua", "storage.gold *= 3").eval("storage.gold"), json!(6));
    assert_says(game.mods.said(), &["the edit does not run", "1.1.0.lua:1"]);
}

#[test]
fn other_mods_may_go_on_using_the_old_names_of_functions_and_components() {
    let mut game = mods(&[
        ("m/main.lua", "game.effect('new', function() print('ran') end)"),
        ("m/content/a.toml", "component.stove.fields.heat = 'integer'"),
        ("m/migrations/1.1.0.toml", "rename = { effect.old = 'new', component.oven = 'stove' }"),
        ("user/content/a.toml", "deed.d = { length = 1, complete.old = true }\nitem.pot.'m:oven'.heat = 4"),
        ("user/main.lua", "game.override('effect', 'old', function(previous, ctx) previous(ctx) end)"),
    ])
    .start();
    assert_eq!(
        game.eval("game.apply(game.def('deed', 'd').complete) return game.spawn('pot'):component('oven').heat"),
        json!(4)
    );
    assert_says(game.mods.said(), &["effect `m:old` has been renamed", "component `m:oven` has been renamed", "ran"]);
}

#[test]
fn going_back_to_an_older_version_is_told_and_its_old_names_are_renamed_again() {
    let mut game = scripted(START);
    let mut install = |version: &str, item: &str, renames: &str| {
        game.mods.write("m/mod.toml", &format!("id = 'm'\nversion = '{version}'"));
        game.mods.write("m/content/a.toml", &format!("[item.{item}]"));
        game.edit("m/migrations/2.0.0.toml", renames)
            .eval(&format!("game.spawn('{item}') return #game.entities({{ definition = '{item}' }})"))
    };
    let counts = [
        install("2.0", "iron", "rename.item.ore = 'iron'"),
        install("1.0", "ore", ""),
        install("2.0", "iron", "rename.item.ore = 'iron'"),
    ];
    assert_eq!(counts, [2, 1, 4]);
    assert_says(game.mods.said(), &["had `m` 2.0.0, and now has the older 1.0.0"]);
}

#[test]
fn a_timer_whose_argument_no_longer_fits_is_listed_at_once() {
    let mut game =
        scripted("game.effect('later', print) game.on('start', function() game.after(5, 'later', 'soon') end)");
    assert_says(
        game.edit("m/main.lua", "game.effect('later', { arg = 'integer' }, print)").mods.said(),
        &["1 × timer for `m:later`"],
    );
}

#[test]
fn false_clears_a_field_of_state() {
    let mut game = mods(&[
        ("m/main.lua", START),
        ("m/content/a.toml", "component.c.state = { a = 'item?', b = 'boolean?' }\nitem.ore.c = {}"),
    ])
    .start();
    game.eval(
        "storage.it:set_state('c', { a = 'ore', b = true }); storage.it:set_state('c', { a = false, b = false })",
    );
    assert_eq!(game.eval("storage.it:state('c')"), json!({ "b": false }));
}
