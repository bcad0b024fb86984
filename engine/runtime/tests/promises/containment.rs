use serde_json::json;

use crate::{assert_says, mods, scripted};

const GOOD: &str = "game.on('tick', function() storage.ticks = (storage.ticks or 0) + 1 end)";
const LIBRARY: &str = "game.effect('later', { arg = 'string' }, function(_, text) game.after(1e6, 'later', text) end)
game.export({ add = function(a, b) return a + b end, call = function(body) body() end })
game.on('tick', function() storage.ticks = game.tick() end)";

/// Runs a `tick` handler's body in `bad`, between a library and a mod that counts ticks, and returns what was said.
#[track_caller]
fn contained(body: &str, ticks: u32) -> String {
    let bad = format!(
        "game.on('tick', function()\n{body}\nend)\ngame.on('bad:echo', function() game.emit('echo'); game.emit('echo') end)"
    );
    let mut game = mods(&[("lib/main.lua", LIBRARY), ("bad/main.lua", &bad), ("good/main.lua", GOOD)]).start();
    assert_eq!(
        game.advance(ticks).eval("{ storage.ticks, game.import('lib').add(1, 2) }"),
        json!([ticks, 3]),
        "{body}"
    );
    game.mods.said()
}

#[test]
fn runaway_time_in_any_form_suspends_its_mod_alone() {
    for body in [
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "while true do xpcall(function() while true do end end, function() while true do end end) end",
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        "local function f() return pcall(f), pcall(f) end f()",
        "string.find(string.rep('a', 200), string.rep('a-', 30) .. 'b')",
        "local s = string.rep('a', 1e7) while true do s:find(s:sub(1, 1e5) .. 'b', 1, true) end",
        "local s = string.rep('x', 1e7) while true do local _ = s .. s end",
        "local t = table.create(5e6, 1) while true do table.sort(t) end",
        "while true do game.import('lib').add(1, 2) end",
        "game.import('lib').call(function() while true do end end)",
        "local all = table.create(2e5, { all = {} }) while true do game.holds(all) end",
        "game.emit('echo')",
    ] {
        let said = contained(body, 3);
        assert!(said.contains("suspended the mod `bad`") && said.contains("bad/main.lua:"), "{body}:\n{said}");
        assert!(!said.contains("the mod `lib`"), "{body}:\n{said}");
    }
}

#[test]
fn a_mod_that_stays_just_under_the_limit_every_tick_is_suspended_too() {
    assert_says(contained("for _ = 1, 2e7 do end", 10), &["suspended the mod `bad`", "tick after tick"]);
}

#[test]
fn runaway_memory_in_any_form_suspends_the_mod_that_caused_it() {
    for body in [
        "hoard = hoard or {} for _ = 1, 5 do hoard[#hoard + 1] = buffer.create(1e7) end",
        "pcall(buffer.create, 1e9) hoard = { hoard, buffer.create(1e8) }",
        "local s = string.rep('x', 1e6) for _ = 1, 40 do game.after(1e6, 'lib:later', s) end",
        "local s = string.rep('x', 1e6) for _ = 1, 20 do game.apply({ ['lib:later'] = s }) end",
    ] {
        let said = contained(body, 16);
        assert!(said.contains("suspended the mod `bad`") && said.contains("memory"), "{body}:\n{said}");
        assert!(!said.contains("the mod `lib`"), "{body}:\n{said}");
    }
}

#[test]
fn a_call_that_is_too_large_is_an_error_at_its_line() {
    for body in [
        "table.move({}, 1, 2^31 - 2, 2)",
        "local t = {} for _ = 1, 60 do t = { t, t } end game.after(1, 'say', t)",
        "local function f() f() end f()",
        "string.rep('xx', 1e9)",
    ] {
        assert_says(contained(body, 1), &["`bad`", "bad/main.lua:2"]);
    }
}

#[test]
fn honest_heavy_work_fits() {
    let mut game = scripted(
        "game.on('start', function()
          local cells = table.create(1024 * 1024, 0)
          for at = 1, #cells do cells[at] = (at * 31 + math.random(8)) % 255 end
          storage.last = #cells
        end)",
    );
    assert_eq!((game.advance(1).eval("storage.last"), game.mods.said()), (json!(1 << 20), String::new()));
}

#[test]
fn a_reload_resumes_a_suspended_mod_with_its_storage_and_timers() {
    let script = "game.on('start', function() storage.n = 7; game.after(2, 'say', 1) end)";
    let mut game = scripted(&format!("{script} game.on('tick', function() while true do end end)"));
    assert!(!game.advance(5).mods.said().contains("said 1"));
    assert_eq!(game.edit("m/main.lua", script).advance(1).eval("storage.n"), json!(7));
    assert_says(game.mods.said(), &["said 1"]);
}

#[test]
fn a_repeated_error_is_shown_once_and_counted() {
    let mut game = scripted("game.on('tick', function() error('again') end)");
    assert_eq!(game.advance(50).game.snapshot().repeats[0].1, 50);
    game.game.conclude();
    let said = game.mods.said();
    assert!(said.matches("error:").count() == 1 && said.contains("main.lua:1 happened 50 times"), "{said}");
}

#[test]
fn the_bounded_functions_give_what_the_plain_ones_do() {
    let checks = "local list, long = table.create(200001, 'ab'), string.rep('a', 1e6) .. 'b,c'
    return { table.concat(list, ',') == string.rep('ab,', 200000) .. 'ab', #table.concat(list, '', 3, 150002),
      (long:find(string.rep('a', 1000) .. 'b', 1, true)), #long:rep(5):split(','), table.concat({ 1, 2 }, '-') }";
    assert_eq!(scripted("").eval(checks), json!([true, 300_000, 999_001, 6, "1-2"]));
}
