use serde_json::{Value, json};

use crate::{Folder, manifest};

const LIB: &str =
    "item.ore = {}\nscenario.s.start.add_items.ore = 1\nkind.spell.fields = {}\ncomponent.aura.fields = {}";

/// The warnings for a mod `m` that is loaded beside `lib`.
fn warnings(dependency: &str, path: &str, text: &str) -> Vec<String> {
    let files = [
        ("lib/content/a.toml", LIB),
        ("lib/main.lua", "game.effect('zap', print)"),
        ("m/mod.toml", &manifest("m", dependency)),
    ];
    let folder = Folder::with_mods(&["lib"], &files);
    folder.write(&format!("m/{path}"), text);
    let report = folder.run("check --json --mod ./lib --mod ./m").expect(0, &[]).field("diagnostics");
    report.as_array().unwrap().iter().map(|warning| warning["rendered"].as_str().unwrap().into()).collect()
}

#[test]
fn every_way_to_use_an_undeclared_mod_is_found() {
    for (path, text) in [
        ("content/a.toml", "recipe.r = { length = 1, inputs.'lib:ore' = 1 }"),
        ("content/a.toml", "item.t = { abstract = true, extends = 'lib:ore' }"),
        ("content/a.toml", "patch.item.'lib:ore'.set.stack = 2"),
        ("content/a.toml", "action.a = { length = 1, complete.'lib:zap' = 1 }"),
        ("content/a.toml", "['lib:spell'.fire]"),
        ("content/a.toml", "[building.b.'lib:aura']"),
        ("content/a.toml", "kind.wand.fields.casts = 'list<lib:spell>'"),
        ("content.lua", "content.patch('item', 'lib:ore', {})"),
        ("main.lua", "game.import('lib')"),
        ("main.lua", "game.on('start', function() game.player():give({ ['lib:ore'] = 1 }) end)"),
    ] {
        let found = warnings("load_after = ['lib']", path, text);
        assert!(found.len() == 1 && found[0].contains("`lib` is not a declared dependency"), "{text}: {found:#?}");
        assert!(found[0].contains(&format!("{path}:1")), "{found:#?}");
        assert_eq!(warnings("dependencies.lib = '*'", path, text), [""; 0]);
    }
}

#[test]
fn an_optional_dependency_needs_a_guard_and_a_guard_needs_no_dependency() {
    let (optional, patch) = ("dependencies.lib.optional = true", "[patch.item.'lib:ore']\nset.stack = 2\n");
    assert!(warnings(optional, "content/a.toml", patch)[0].contains("add `when = \"lib\"`"));
    for guard in ["when = 'lib'", "when = ['lib']", "optional = true"] {
        assert_eq!(warnings("", "content/a.toml", &format!("{patch}{guard}")), [""; 0]);
    }
    assert_eq!(warnings(optional, "main.lua", "game.import('lib')"), [""; 0]);
    assert_eq!(
        warnings("", "main.lua", "--[[\ngame.import('lib') ]] local text = `{'lib:ore'} game.import('lib')`"),
        [""; 0]
    );
}

#[test]
fn a_slip_in_a_script_is_found_before_its_line_runs() {
    let found = warnings(
        "dependencies.lib = '*'",
        "main.lua",
        "function never(own)
        game.player():count('oer')
        game.after(5, 'zpa')
        return own:count('sheep'), game.def('item', 'absent:ore') end",
    );
    assert!(found.len() == 2 && found[0].contains("`lib:ore`?") && found[1].contains("`lib:zap`?"), "{found:#?}");
}

#[test]
fn a_missing_asset_is_a_warning_that_names_the_near_file() {
    let content = "kind.song.fields.file = 'asset'\nsong.a.file = 'a.ogg'\nsong.b.file = 'B.ogg'";
    let folder =
        Folder::with_mods(&["m"], &[("m/content/a.toml", content), ("m/assets/a.ogg", ""), ("m/assets/b.ogg", "")]);
    folder
        .run("check --mod ./m")
        .expect(0, &["the asset `m:B.ogg` is missing", "a.toml:3", "letter case", "1 warning"]);
    assert_eq!(folder.run("run --mod ./m").err, "");
}

#[test]
fn json_has_each_place_and_is_all_that_standard_output_holds() {
    let folder = Folder::with_mods(
        &["m"],
        &[("m/content/a.toml", "item.a = { name = 'é', stakc = 1 }"), ("m/main.lua", "print('hi')")],
    );
    let report: Value = serde_json::from_str(&folder.run("check --json --mod ./m").expect(1, &[]).out).unwrap();
    let place =
        json!({ "mod": "m", "file": "m/content/a.toml", "line": 1, "column": 24, "end_line": 1, "end_column": 29 });
    assert_eq!((&report["errors"], &report["diagnostics"][0]["place"]), (&json!(1), &place));
}
