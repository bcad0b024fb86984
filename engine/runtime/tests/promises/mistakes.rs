use crate::{assert_says, mods};

#[test]
fn one_load_reports_every_mistake_with_its_line_and_the_nearest_name() {
    let problems = mods(&[
        ("m/content/a.toml", "[item.plank]\nstakc = 5\n\n[deed.go]\nlength = 1\ncomplete = { sya = 1 }"),
        ("m/content/b.toml", "[deed.saw]\nlength = 1\ninputs = { plnak = 1 }\ncomplete.say = 'lots'\n[itme.nail]"),
        ("m/content/c.toml", "[item.rope]\nstack = = 7\ntags = 'cord'"),
        ("m/ui.lua", "\nui.pannel()"),
    ])
    .check();
    let expected = [
        ("a.toml:2", "did you mean `stack`?"),
        ("a.toml:6", "did you mean `say`?"),
        ("b.toml:3", "did you mean `m:plank`?"),
        ("b.toml:4", "`say` must be a whole number, not the text \"lots\""),
        ("b.toml:5", "did you mean `item`?"),
        ("c.toml:2", "invalid TOML"),
        ("c.toml:3", "`tags` must be a list"),
        ("ui.lua:2", "did you mean `panel`?"),
    ];
    for (place, text) in expected {
        assert_says(
            problems.iter().find(|problem| problem.origin().to_string().ends_with(place)).expect(place),
            &[text],
        );
    }
    assert_eq!(problems.len(), expected.len(), "{problems}");
    assert_says(problems, &["2 | stakc = 5", "^^^^^"]);
}

#[test]
fn a_mistake_is_not_reported_again_through_its_consequences() {
    for files in [
        &[("m/content/a.toml", "[deed.go]\nlenght = 5")][..],
        &[("m/content/a.toml", "[deed.go]\nlength = ")],
        &[
            ("m/content/a.toml", "deed.go = { length = 1, complete.mine = 1 }"),
            ("m/main.lua", "error('x')\ngame.effect('mine', print)"),
        ],
        &[("m/main.lua", "require('oven')"), ("m/oven.lua", "local = 1")],
        &[("m/content/a.toml", "[item.a]\nstack = -1\n[item.b]\nextends = 'a'\n[item.c]\nextends = 'b'")],
    ] {
        let problems = mods(files).check();
        assert_eq!(problems.len(), 1, "{problems}");
    }
}

#[test]
fn a_top_level_may_only_register() {
    for line in
        ["storage.n = 0", "local n = storage.n", "storage = {}", "math.random()", "game.tick()", "game.player()"]
    {
        assert_says(mods(&[("m/main.lua", &format!("\n{line}"))]).check(), &["error:", "main.lua:2", "\"start\""]);
    }
    let mut game = mods(&[("m/main.lua", "game.on('start', function()\ngame.on('tick', print) end)")]).start();
    assert!(game.game.conclude());
    assert_says(game.mods.said(), &["main.lua:2", "top level"]);
}

#[test]
fn names_in_scripts_are_checked_at_load() {
    for (script, expected) in [
        ("game.on('tikc', print)", "did you mean `tick`?"),
        ("game.override('effect', 'sya', print)", "did you mean `say`?"),
        ("game.effect('x', { arg = 'integr' }, print)", "did you mean `integer`?"),
        ("game.effect('x', print); game.effect('x', print)", "already registered"),
        ("require('scripts.oven')", "letter case matters: the file is `scripts/Oven.lua`"),
        ("require('@lib/text')", "not an enabled dependency"),
        ("for i = 1, 2 do goto done end", "no `goto`"),
    ] {
        assert_says(mods(&[("m/main.lua", script), ("m/scripts/Oven.lua", "")]).check(), &["main.lua:1", expected]);
    }
}

#[test]
fn a_duration_must_say_what_it_means() {
    for (length, expected) in [
        ("'5m'", "unknown unit `m`"),
        ("1.5", "whole number of ticks"),
        ("-3", "at least 0"),
        ("'45'", "such as \"45s\""),
    ] {
        assert_says(
            mods(&[("m/content/a.toml", &format!("deed.go.length = {length}"))]).check(),
            &["a.toml:1", expected],
        );
    }
    assert_says(
        mods(&[("m/content/a.toml", "scenario.s.day = '24h'")]).check(),
        &["a.toml:1", "cannot be given in hours"],
    );
}
