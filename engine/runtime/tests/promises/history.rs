use modstead_runtime::testing::TestGame;
use modstead_runtime::{Game, Past, REWIND_TICKS, Recording};
use serde_json::json;

use crate::{assert_says, mods};

const SCRIPT: &str =
    "game.command('add', { arg = 'integer' }, function(_, n) storage.sum = (storage.sum or 0) + n * 1 end)
game.on('tick', function() storage.noise = math.random() end)";

/// A game of 1000 ticks, with a command after every hundredth.
fn played(script: &str, past: Past) -> TestGame {
    let mut mods = mods(&[("m/main.lua", script)]);
    mods.launch.aids.past = past;
    let mut game = mods.start();
    (0..10).for_each(|_| add(game.advance(100), 1));
    game
}

fn add(game: &mut TestGame, amount: i64) {
    game.game.command("add", &amount.into()).unwrap().ok();
}

fn replayed(game: &mut TestGame, from_the_start: bool, last_tick: Option<u64>) -> Game {
    let path = game.mods.path("a.replay");
    game.game.write_recording(&path).unwrap();
    game.mods.said();
    Recording::read(&path).unwrap().play(game.mods.launch.clone(), from_the_start, last_tick).unwrap()
}

#[test]
fn a_rewound_game_plays_the_same_commands_forward_under_edited_code() {
    let mut game = played(SCRIPT, Past::Recent);
    let end = game.advance(1).game.hash();
    game.game.rewind(450).unwrap();
    assert_eq!((game.game.tick(), game.eval("storage.sum")), (450, json!(4)));
    game.advance(200).game.rewind(50).unwrap();
    assert_eq!(game.advance(951).game.hash(), end);

    game.mods.write("m/main.lua", &SCRIPT.replace("* 1", "* 10"));
    game.game.rewind(0).unwrap();
    assert_eq!(game.advance(1001).eval("storage.sum"), json!(100));
}

#[test]
fn a_new_command_ends_the_replaying_and_a_broken_edit_stops_a_rewind() {
    let mut game = played(SCRIPT, Past::Recent);
    game.game.rewind(250).unwrap();
    add(&mut game, 50);
    assert_eq!(game.advance(900).eval("storage.sum"), json!(52));
    game.mods.write("m/main.lua", "return return");
    assert_says(game.game.rewind(0).unwrap_err(), &["main.lua:1"]);
    assert_eq!(game.game.tick(), 1150);
}

#[test]
fn five_minutes_can_always_be_rewound() {
    let mut game = played(SCRIPT, Past::Recent);
    let wanted = game.advance(40_000).game.tick() - REWIND_TICKS;
    game.game.rewind(wanted).unwrap();
    assert_eq!(game.game.tick(), wanted);
}

#[test]
fn a_replay_reaches_the_same_hash_through_rewinds_and_reloads() {
    let mut game = played(SCRIPT, Past::Whole);
    game.game.rewind(450).unwrap();
    game.advance(300).game.reload().unwrap();
    add(game.advance(7), 5);
    assert_eq!(replayed(&mut game, false, None).hash(), game.game.hash());
    assert_eq!(replayed(&mut game, false, Some(333)).eval("{ game.tick(), storage.sum }").unwrap(), json!([333, 3]));
    assert_eq!(game.mods.said(), "");
}

#[test]
fn a_game_that_was_edited_as_it_ran_replays_from_the_edit_or_from_the_start() {
    let mut game = played(SCRIPT, Past::Whole);
    add(game.edit("m/main.lua", &SCRIPT.replace("* 1", "* 10")).advance(5), 1);
    assert_eq!(replayed(&mut game, false, None).hash(), game.game.hash());
    assert_says(game.mods.said(), &["starts at tick 1000"]);
    let mut again = replayed(&mut game, true, None);
    assert_eq!((again.eval("storage.sum").unwrap(), again.conclude()), (json!(110), false));
    assert_says(game.mods.said(), &["warning: the replay differs"]);
}

#[test]
fn a_mod_that_the_clock_stopped_is_stopped_at_the_same_step_in_a_replay() {
    let slow = "game.on('tick', function()
      local text = game.tick() == 150 and string.rep('x', 1e7)
      while text do storage.turns = (storage.turns or 0) + 1; local _ = text .. text end
    end)";
    let mut game = played(&format!("{SCRIPT}\n{slow}"), Past::Whole);
    let mut again = replayed(&mut game, false, None);
    assert_eq!(again.eval("storage.turns").unwrap(), game.eval("storage.turns"));
    assert_eq!(again.hash(), game.game.hash());
}

#[test]
fn a_replay_that_differs_under_the_same_mods_is_an_error() {
    let mut game = played(SCRIPT, Past::Whole);
    game.eval("storage.sum = -1");
    assert!(replayed(&mut game, false, None).conclude());
    assert_says(game.mods.said(), &["error: the replay differs from the recording by tick 1000"]);
}

#[test]
fn rewinding_to_the_beginning_runs_a_mended_start() {
    let mut game = played(&format!("{SCRIPT} game.on('start', function() error('slip') end)"), Past::Whole);
    assert_says(game.mods.said(), &["the `start` of `m` did not finish"]);
    for gold in [5, 6] {
        game.mods.write("m/main.lua", &format!("{SCRIPT} game.on('start', function() storage.gold = {gold} end)"));
        game.game.rewind(0).unwrap();
        assert_eq!(game.advance(1001).eval("{ storage.gold, storage.sum }"), json!([gold, 10]));
    }
    assert_eq!(replayed(&mut game, false, None).hash(), game.game.hash());
}
