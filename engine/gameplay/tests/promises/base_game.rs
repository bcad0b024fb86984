use std::path::Path;

use modstead_content::mods::Bundled;
use modstead_runtime::Start;
use modstead_runtime::testing::{TestGame, TestMods};
use serde_json::json;

pub const DAY: u32 = 160 * 30;

pub fn base_with(script: &str, seed: u64) -> TestMods {
    let manifest = "id = 'm'\nversion = '1.0.0'\ndependencies.base = '*'";
    let mut mods = TestMods::new(modstead_gameplay::engine(), &[("m/mod.toml", manifest), ("m/main.lua", script)]);
    mods.launch.selection.bundled =
        vec![Bundled::Folder(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../base_game"))];
    mods.launch.start = Start::New { scenario: None, seed };
    mods
}

pub fn governed(governor: &str, seed: u64) -> TestMods {
    let mut mods = base_with("", seed);
    mods.launch.selection.assignments = vec![format!("base.governor={governor}").parse().unwrap()];
    mods
}

fn play_to_the_end(game: &mut TestGame, days: u32) -> serde_json::Value {
    (0..days).map(|_| game.advance(DAY).eval("game.outcome()")).find(|outcome| !outcome.is_null()).unwrap_or_default()
}

#[test]
fn it_has_no_errors_or_warnings() {
    assert_eq!(base_with("", 0).check().to_string(), "");
}

#[test]
fn its_own_tests_pass() {
    let mut launch = base_with("", 0).launch;
    (launch.selection.mods, launch.selection.folders) = (vec!["base".into()], Vec::new());
    let mut results = Vec::new();
    modstead_runtime::run_tests(&launch, "", &mut |result| results.push(result)).unwrap();
    let errors: modstead_content::Diagnostics = results.iter().flat_map(|result| result.errors.clone()).collect();
    assert!(!results.is_empty() && errors.is_empty(), "{errors}");
}

#[test]
fn all_that_it_shows_is_in_german_too() {
    let engine = modstead_gameplay::engine();
    let english = format!(
        "{}{}",
        engine.english().replace("text-", "text-engine-"),
        include_str!("../../../../base_game/locale/en.ftl")
    );
    let german = include_str!("../../../../base_game/locale/de.ftl");
    for key in english.lines().filter(|line| line.starts_with("text-")).filter_map(|line| line.split(' ').next()) {
        assert!(german.contains(&format!("\n{key} =")), "{key}");
    }
    let definitions = base_with("", 0).start().game.definitions();
    for (kind, kind_id) in definitions.content().vocabulary.kinds.keys().enumerate() {
        for (id, definition) in definitions.content().definitions(kind) {
            for field in ["name", "description"].into_iter().filter(|field| definition.get(field).is_some()) {
                let attribute = Some(field).filter(|field| *field != "name");
                let translated = definitions.translations().get("de", kind_id, id, attribute, &Default::default());
                assert!(translated.is_some(), "the {field} of {kind_id} {id}");
            }
        }
    }
}

/// `modstead-bench governors` plays ten seeds of each.
#[test]
#[cfg_attr(debug_assertions, ignore = "it plays for a hundred days")]
fn the_governor_wins_unless_it_ignores_pollution_or_defence() {
    for (governor, outcome) in [("on", "won"), ("dirty", "lost"), ("defenceless", "lost")] {
        let mut game = governed(governor, 1).start();
        assert_eq!(play_to_the_end(&mut game, 70), json!(outcome), "{governor}");
        assert!(!game.game.conclude(), "{}", game.mods.said());
    }
}

#[test]
fn a_player_who_does_nothing_loses() {
    for seed in 0..10 {
        assert_eq!(play_to_the_end(&mut base_with("", seed).start(), 12), json!("lost"), "seed {seed}");
    }
}

#[test]
fn saves_reloads_and_snapshots_do_not_change_how_it_goes() {
    let (mut steady, mut disturbed) = (governed("on", 5).start(), governed("on", 5).start());
    for round in 0..24 {
        steady.advance(997);
        disturbed.advance(997);
        match round % 3 {
            0 => drop(disturbed.save_and_load()),
            1 => disturbed.game.reload().unwrap(),
            _ => assert!(disturbed.game.snapshot().panels.len() >= 4),
        }
        assert_eq!(steady.game.hash(), disturbed.game.hash(), "round {round}");
    }
    assert!(!disturbed.game.conclude(), "{}", disturbed.mods.said());
}

#[test]
fn a_metropolis_lives_and_plays_alike_across_a_load() {
    let start = || {
        let mut mods = base_with("", 0);
        mods.launch.selection.assignments = vec!["base.metropolis=1200".parse().unwrap()];
        mods.launch.start = Start::New { scenario: Some("base:metropolis".into()), seed: 0 };
        mods.start()
    };
    let (mut steady, mut loaded) = (start(), start());
    assert_eq!(steady.advance(1200).game.hash(), loaded.advance(700).save_and_load().advance(500).game.hash());
    let census = "{ game.count({ component = 'person', owner = game.player() }), game.player():deliveries() > 1200 }";
    assert_eq!(steady.eval(census), json!([1200, true]));
    assert!(!steady.game.conclude(), "{}", steady.mods.said());
}
