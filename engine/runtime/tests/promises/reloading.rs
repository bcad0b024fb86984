use std::io::Write;
use std::time::Duration;

use modstead_runtime::testing::TestMods;
use modstead_runtime::{Input, Session};
use serde_json::json;

use crate::{assert_says, mods};

const SCRIPT: &str = "game.on('start', function() storage.starts, storage.ticks = (storage.starts or 0) + 1, 0 end)
    game.on('tick', function() storage.ticks = storage.ticks + 1 end)
    function state() return { require('label'), game.def('item', 'ore').stack, storage.starts, storage.ticks } end";

fn sample() -> TestMods {
    mods(&[("m/main.lua", SCRIPT), ("m/label.lua", "return 'one'"), ("m/content/a.toml", "item.ore.stack = 5")])
}

#[test]
fn a_reload_swaps_data_and_code_and_keeps_storage() {
    let mut game = sample().start();
    game.advance(2).edit("m/content/a.toml", "item.ore.stack = 6").edit("m/label.lua", "return 'two'");
    assert_eq!(game.advance(2).eval("state()"), json!(["two", 6, 1, 4]));
}

#[test]
fn a_broken_reload_leaves_the_game_as_it_was() {
    for (path, text, place) in [
        ("m/content/a.toml", "[item.ore]\nstack = = 7", "a.toml:2"),
        ("m/label.lua", "\nreturn return", "label.lua:2"),
        ("m/main.lua", "game.on('tick', print)\nerror('no')", "main.lua:2"),
        ("m/mod.toml", "id = 'm'\nversion = 'one'", "mod.toml:2"),
    ] {
        let mut game = sample().start();
        let before = game.advance(1).game.hash();
        game.mods.write("m/label.lua", "return 'edited too'");
        game.mods.write(path, text);
        assert_says(game.game.reload().unwrap_err(), &[place]);
        assert_eq!(game.game.hash(), before);
        assert_eq!(game.advance(1).eval("state()"), json!(["one", 5, 1, 2]));
    }
}

#[test]
fn a_watched_game_follows_the_ways_that_files_really_change() {
    let script = "local function show() print('items ' .. table.concat(game.defs('item'), ' ') .. ';') end
        game.on('start', show); game.on('reload', show)";
    let mods = mods(&[("m/main.lua", script), ("m/content/a.toml", "[item.a]")]);
    let (launch, (sender, linked)) = (mods.launch.clone(), std::sync::mpsc::channel());
    let running = modstead_runtime::spawn_simulation(move || {
        let mut session = Session::new(launch).ok().unwrap();
        sender.send(session.link()).unwrap();
        session.run(None);
    });
    let link = linked.recv().unwrap();
    let mut log = String::new();
    let mut wait_for = |text: &str| {
        let from = log.len();
        let seen = (0..2000).any(|_| {
            std::thread::sleep(Duration::from_millis(10));
            log += &mods.said();
            log[from..].contains(text)
        });
        assert!(seen, "never said {text:?}:\n{log}");
        log[from..].to_owned()
    };

    let mut slow = std::fs::File::create(mods.path("m/content/a.toml")).unwrap();
    std::thread::sleep(Duration::from_millis(300));
    slow.write_all(b"[item.b]").unwrap();
    drop(slow);
    let said = wait_for("items m:b;");
    assert!(!cfg!(target_os = "linux") || !said.contains("items ;"), "a file being saved was taken for an empty one");

    mods.write("m/content/a.toml.tmp~", "[item.c]");
    std::fs::rename(mods.path("m/content/a.toml.tmp~"), mods.path("m/content/a.toml")).unwrap();
    wait_for("items m:c;");
    mods.write("m/content/new/deep/d.toml", "[item.d]\nstakc = 1");
    wait_for("d.toml:2");
    mods.write("m/content/new/deep/d.toml", "[item.d]");
    wait_for("items m:c m:d;");
    std::fs::remove_dir_all(mods.path("m/content")).unwrap();
    wait_for("items ;");

    for (path, text) in
        [("mod.toml", "id = 'm'\nversion = '2.0.0'"), ("main.lua", script), ("content/e.toml", "[item.e]")]
    {
        mods.write(&format!(".next/{path}"), text);
    }
    std::fs::rename(mods.path("m"), mods.path(".old")).unwrap();
    std::fs::rename(mods.path(".next"), mods.path("m")).unwrap();
    wait_for("items m:e;");
    mods.write("m/content/e.toml", "[item.f]");
    wait_for("items m:f;");
    link.send(Input::Quit);
    running.join().unwrap();
}
