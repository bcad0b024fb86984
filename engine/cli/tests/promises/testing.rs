use crate::Folder;

const TESTS: &str =
    "test.case('fresh <one>', function() storage.n = 1; test.advance(3); test.equal(game.tick(), 3) end)
test.case('fresh two', function() test.equal({ storage.n, game.tick() }, { nil, 0 }) end)
test.case('tables', function() print('a clue\\1')
  test.equal({ a = { 1, 2 } }, { a = { 1, 3 } }, 'the list') end)
test.case('waits', function() test.equal(test.advance_until(9, function() return game.tick() == 4 end), 4) end)
test.case('waits in vain', function() test.advance_until(9, function() end) end)
test.case('errors', function() test.fails(function() game.ticks('soon') end, 'duration'); test.near(0.5, 0.4, 0.2) end)
test.case('endless', function() while true do end end)";

fn tested(main: &str, tests: &str) -> Folder {
    Folder::with_mods(&["m"], &[("m/main.lua", main), ("m/tests/a.lua", tests)])
}

#[test]
fn each_case_gets_a_fresh_game_and_a_failure_shows_both_values_and_its_line() {
    let folder = tested("", TESTS);
    folder.run("test --mod ./m --junit out/report.xml").expect(
        1,
        &[
            "pass m/tests/a.lua: fresh two",
            "FAIL m/tests/a.lua: tables\na clue",
            "the list: expected { a = [1, 3] }, but got { a = [1, 2] }; at `[\"a\"][2]`, expected 3, but got 2",
            "m/tests/a.lua:4",
            "it had not happened after 9 ticks",
            "failed: 7 tests, 4 passed, 3 failed",
        ],
    );
    let report = std::fs::read_to_string(folder.path("out/report.xml")).unwrap();
    for text in
        [r#"<testsuite name="m/tests/a.lua" tests="7" failures="3""#, r#"name="fresh &lt;one&gt;""#, "a clue\u{fffd}"]
    {
        assert!(report.contains(text), "{report}");
    }
    folder.run("test --mod ./m --filter FRESH").expect(0, &["ok: 2 tests"]);
    folder.run("test --mod ./m --filter frsh").expect(1, &["no test's file or name contains `frsh`"]);
}

#[test]
fn a_file_without_cases_is_one_test_and_any_error_in_its_game_fails_it() {
    tested("", "assert(game.tick() == 0)").run("test --mod ./m").expect(0, &["pass m/tests/a.lua\n"]);
    tested("", "\nassert(false)").run("test --mod ./m").expect(1, &["m/tests/a.lua:2"]);
    tested("", "\nreturn return").run("test --mod ./m").expect(1, &["m/tests/a.lua:2"]);
    tested("\ngame.every(5, error)", "test.advance(5)").run("test --mod ./m").expect(1, &["FAIL"]);
    tested("", "for _ = 1, 5000 do test.advance(1) end").run("test --mod ./m").expect(0, &[]);
    tested("", "return return").run("run --mod ./m").expect(0, &[]);
}

#[test]
fn each_test_passes_through_a_save_and_a_load() {
    let forgetful = "local n = 0\ngame.on('tick', function() n += 1; storage.n = n end)";
    tested(forgetful, "test.advance(5)").run("test --mod ./m").expect(1, &["`storage.n` is 2, but after the load 1"]);
    tested("", "storage.f = print").run("test --mod ./m").expect(1, &["cannot keep storage.f"]);
}

#[test]
fn watching_runs_them_again_after_each_edit() {
    let folder = tested("", "test.equal(1, 2)");
    let program = folder.start("test --mod ./m --watch");
    program.wait_for("failed: 1 test");
    folder.write("m/mod.toml", "id = 'm'\nversion =");
    program.wait_for("mod.toml:2");
    folder.write("m/tests/a.lua", "test.equal(2, 2)");
    folder.write("m/mod.toml", "id = 'm'\nversion = '1.0'");
    program.wait_for("ok: 1 test");
}
