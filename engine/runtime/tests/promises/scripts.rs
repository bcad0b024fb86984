use serde_json::json;

use crate::{assert_says, mods, scripted};

const COUNTER: &str = "game.on('tick', function() storage.ticks = (storage.ticks or 0) + 1 end)";

#[test]
fn an_error_is_shown_once_with_its_line_and_the_game_goes_on() {
    let mut game = scripted(&format!("{COUNTER}\ngame.every(2, function() return storage.absent.field end)"));
    assert_eq!(game.advance(10).eval("storage.ticks"), json!(10));
    assert!(game.game.conclude());
    let said = game.mods.said();
    assert_says(&said, &["main.lua:2", "attempt to index nil", "happened 5 times"]);
    assert_eq!(said.matches("error:").count(), 1);
}

#[test]
fn a_runaway_mod_is_suspended_and_the_others_go_on() {
    for (body, cause) in [
        ("while true do pcall(function() while true do end end) end", "ran too long"),
        ("hoard = hoard or {}; hoard[#hoard + 1] = string.rep('x', 1e8) .. #hoard", "memory"),
    ] {
        let mut game =
            mods(&[("bad/main.lua", &format!("game.on('tick', function() {body} end)")), ("good/main.lua", COUNTER)])
                .start();
        assert_eq!(game.advance(50).eval("storage.ticks"), json!(50));
        assert_says(game.mods.said(), &["suspended the mod `bad`", cause]);
    }
}

#[test]
fn a_librarys_endless_loop_does_not_suspend_its_caller() {
    let caller = format!("{COUNTER}\ngame.on('start', function() pcall(game.import('lib').spin) end)");
    let mut game =
        mods(&[("lib/main.lua", "game.export({ spin = function() while true do end end })"), ("m/main.lua", &caller)])
            .start();
    assert_eq!(game.advance(3).eval("storage.ticks"), json!(3));
    assert_says(game.mods.said(), &["suspended the mod `lib`"]);
}

#[test]
fn a_script_sees_no_outside_world_and_no_other_mod() {
    let meddler = "leaked = true; string.upper = string.lower
        pcall(function() game.tick = print end)
        game.on('start', function() pcall(function() game.def('item', 'ore').stack = 9 end) end)";
    let mut game = mods(&[("a/content/a.toml", "[item.ore]"), ("a/main.lua", meddler), ("b/main.lua", "")]).start();
    assert_eq!(
        game.eval("leaked or io or os or debug or loadstring or getfenv or setfenv or collectgarbage"),
        json!(null)
    );
    assert_eq!(
        game.eval("{ game.tick(), ('x'):upper(), game.def('item', 'ore').stack, tostring({}) }"),
        json!([0, "X", 10, "table"])
    );
}

#[test]
fn plain_lua_runs_as_it_would_elsewhere() {
    let mut game = mods(&[
        (
            "m/main.lua",
            "count = 1; reader = require('scripts.reader'); count = 2; function string.shout(s) return s .. '!' end",
        ),
        ("m/scripts/reader.lua", "#!/usr/bin/env lua\nreturn function() return count end"),
    ])
    .start();
    assert_eq!(
        game.eval("{ reader(), reader == require('scripts/reader.lua'), ('a'):shout() }"),
        json!([2, true, "a!"])
    );
    assert_eq!(game.eval("type(select(2, pcall(game.def, 1)))"), json!("string"));
    game.eval("print('a', nil, 1.5, true, setmetatable({}, { __tostring = function() return 'mine' end }))");
    assert_eq!(game.mods.said(), "a\tnil\t1.5\ttrue\tmine\n");
}

#[test]
fn pairs_and_next_go_by_the_keys_alone() {
    let walk = |iterator: &str| {
        format!(
            "local t, seen = {{ b = 1, a = false, [10] = 1, [-2.5] = 1, 'x', [true] = 1, gone = 1 }}, {{}}
            for key in {iterator} do t.gone = nil; seen[#seen + 1] = key end
            return seen"
        )
    };
    for iterator in ["pairs(t)", "next, t"] {
        assert_eq!(scripted("").eval(&walk(iterator)), json!([-2.5, 1, 10, "a", "b", true]), "{iterator}");
    }
}

#[test]
fn mods_talk_through_exports_events_and_files_and_tables_cross_as_copies() {
    let library = "game.export({ ring = function(bell) bell.rung = true; storage.rung = bell.self == bell; game.emit('rang', { 3 }); return storage.rung end })";
    let user = "game.on('lib:rang', function(event) storage.heard = event[1] end)
        game.on('start', function()
          storage.bell = {}; storage.bell.self = storage.bell
          storage.answer = game.import('lib').ring(storage.bell)
          require('@lib/mark')()
        end)";
    let mut game = mods(&[
        ("lib/main.lua", library),
        ("lib/mark.lua", "return function() storage.marked = true end"),
        ("m/main.lua", user),
    ])
    .start();
    let state = "{ storage.heard, storage.answer, storage.marked, storage.rung == nil, storage.bell.rung == nil }";
    assert_eq!(game.eval(state), json!([3, true, true, true, true]));
}

#[test]
fn a_call_is_the_same_in_a_coroutine_and_when_repeated() {
    let calls = "return { pcall(math.random, 3, 3) }, { pcall(math.random, 3, 2) }, { pcall(math.random, 0/0) }, { pcall(game.tick) }";
    let mut game = scripted(&format!("function calls()\n{calls} end"));
    let direct = game.eval("{ calls() }");
    assert_eq!(
        (&direct[0], &direct[1][1]),
        (&json!([true, 3]), &json!("m/main.lua:2: there is no whole number from 3 to 2"))
    );
    assert_eq!([game.eval("{ calls() }"), game.eval("{ coroutine.wrap(calls)() }")], [direct.clone(), direct]);
}
