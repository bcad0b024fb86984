use std::path::Path;
use std::time::Duration;

use modstead_runtime::testing::TestMods;
use modstead_runtime::{Autosaver, Chore, Game, Input, Launch, Session, Start};
use serde_json::json;

use crate::{assert_says, mods};

fn session(mods: &TestMods, interval: Duration) -> Session {
    let mut session = Session::new(mods.launch.clone()).ok().unwrap();
    session.autosaver = Some(Autosaver::new(mods.path("saves"), interval));
    session.quick_save = Some(mods.path("saves/quick.save"));
    session
}

fn loaded(mods: &TestMods, path: &Path) -> Game {
    Game::new(Launch { start: Start::Load(path.into()), ..mods.launch.clone() }).ok().unwrap()
}

/// The tick of each save in a folder, in order.
fn ticks(mods: &TestMods, folder: &str) -> Vec<u64> {
    let files = std::fs::read_dir(mods.path(folder)).unwrap();
    let mut ticks: Vec<_> = files.map(|file| loaded(mods, &file.unwrap().path()).tick()).collect();
    ticks.sort_unstable();
    ticks
}

/// Plays a tick at a time, each in a series of autosaves that goes on.
fn autosave_each(session: &mut Session, ticks: u32) {
    let mut autosaver = session.autosaver.take().unwrap();
    for _ in 0..ticks {
        session.game.step();
        autosaver.save(&mut session.game);
    }
    session.autosaver = Some(autosaver);
    session.run(Some(0));
}

#[test]
fn autosaves_rotate_within_one_game_only() {
    let mods = mods(&[("m/main.lua", "")]);
    autosave_each(&mut session(&mods, Duration::MAX), 6);
    session(&mods, Duration::ZERO).run(Some(2));
    assert_eq!(ticks(&mods, "saves/game-1"), [4, 5, 6]);
    assert_eq!(ticks(&mods, "saves/game-2").last(), Some(&2));
}

#[test]
fn the_last_autosave_that_held_everything_is_not_rotated_away() {
    let mods = mods(&[("m/main.lua", "game.every(3, function() storage.callback = print end)")]);
    autosave_each(&mut session(&mods, Duration::MAX), 8);
    assert_eq!(ticks(&mods, "saves/game-1"), [2, 7, 8]);
}

#[test]
fn a_quick_save_keeps_the_one_before_unless_that_is_damaged() {
    let mods = mods(&[("m/main.lua", "")]);
    let (mut session, backup) = (session(&mods, Duration::MAX), mods.path("saves/quick.save.bak"));
    for _ in 0..2 {
        session.game.step();
        session.handle(Input::Save);
    }
    mods.write("saves/quick.save", "MODSTEAD");
    session.handle(Input::Load);
    assert_says(mods.said(), &["damaged", "an earlier one is kept as"]);
    session.handle(Input::Save);
    assert_eq!(loaded(&mods, &backup).tick(), 1);
}

#[test]
fn a_purge_needs_two_clicks_and_a_quick_load_keeps_the_game_that_it_leaves() {
    let mods = mods(&[("m/main.lua", ""), ("extra/main.lua", "game.on('start', function() storage.n = 1 end)")]);
    let mut session = session(&mods, Duration::MAX);
    session.handle(Input::Save);
    session.game.step();
    for (chore, parked) in [
        (Chore::Switch("extra".into(), false), 1),
        (Chore::Purge("extra".into()), 1),
        (Chore::Toggle, 1),
        (Chore::Purge("extra".into()), 1),
        (Chore::Purge("extra".into()), 0),
    ] {
        session.handle(Input::Workbench(chore));
        assert_eq!(session.game.parked().0.len(), parked);
    }
    assert_eq!(loaded(&mods, &mods.path("saves/game-1/auto-1.save")).eval("storage.n").unwrap(), json!(1));
    session.handle(Input::Load);
    assert_eq!((session.game.tick(), ticks(&mods, "saves/game-2")), (0, vec![1]));
}

#[test]
fn the_profile_gives_each_handler_its_own_time_and_memory() {
    let library = "game.effect('heavy', function() storage.list = table.create(100000, 0) end)";
    let mut mods = mods(&[
        ("lib/main.lua", library),
        ("m/main.lua", "\ngame.every(2, function() game.apply({ heavy = true }) end)"),
    ]);
    mods.launch.aids.profile = true;
    let profile = mods.start().advance(10).game.profile().unwrap();
    let cost = |id: &str, label: &str| {
        let one = profile.mods.iter().find(|one| one.id == id).unwrap();
        (one.handlers.iter().find(|(name, _)| name.starts_with(label)).unwrap().1.clone(), one.memory_bytes)
    };
    let ((heavy, held), (light, _)) = (cost("lib", "effect heavy"), cost("m", "every 2"));
    assert_eq!((profile.ticks, heavy.calls, light.calls, cost("engine", "end_tick").0.calls), (10, 5, 5, 10));
    assert!(heavy.allocated_bytes >= 8_000_000 && light.allocated_bytes < 50_000 && held > 1_600_000, "{profile}");
    assert_says(profile, &["m/main.lua:2"]);
}
