//! A file of each format version, as the program of its day wrote it. These are never written again: a new version
//! adds files, and the old ones must go on opening whole.

use std::path::{Path, PathBuf};

use modstead_content::mods::Selection;
use modstead_runtime::testing::{TestGame, TestMods};
use modstead_runtime::{Launch, Recording, Start};
use serde_json::json;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats").join(name)
}

fn mods() -> TestMods {
    let mut mods = TestMods::new(modstead_gameplay::engine(), &[]);
    mods.launch.selection = Selection { folders: vec![fixture("")], ..Selection::default() };
    mods
}

#[test]
fn a_save_of_format_1_opens_whole_and_plays_on() {
    let mut mods = mods();
    mods.launch.start = Start::Load(fixture("format-1.save"));
    let mut game: TestGame = mods.start();
    assert_eq!(game.eval("game.import('old').report()"), json!(include_str!("../formats/format-1.txt").trim_end()));
    assert_eq!(game.game.parked().lines().collect::<Vec<_>>(), ["1 × storage of `away`", "1 × unit `away:ghost`"]);
    let later = "{ game.player():has_completed('slow'), game.player():currency(), game.player():count('plank') > 0 }";
    assert_eq!(game.advance(900).eval(later), json!([true, 12, true]));
}

#[test]
fn a_recording_of_format_1_plays() {
    let recording = Recording::read(&fixture("format-1.replay")).unwrap();
    let launch: Launch = mods().launch;
    let mut game = recording.play(launch, false, None).unwrap();
    assert_eq!(
        game.eval("{ game.tick(), game.setting('size'), #game.entities({ kind = 'unit' }) }").unwrap(),
        json!([100, 7, 2])
    );
}
