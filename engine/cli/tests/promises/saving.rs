use std::time::Duration;

use serde_json::json;

use crate::{Folder, manifest};

/// Storage that does not compress, and that says which tick it is of.
const BULKY: &str = "game.on('start', function()
  local noise = buffer.create(500000)
  for at = 0, 499996, 4 do buffer.writeu32(noise, at, math.random(0, 2^32 - 1)) end
  storage.noise = buffer.tostring(noise)
end)
game.on('tick', function() storage.tick = game.tick(); print('saving') end)";

fn partial_files(folder: &Folder) -> Vec<std::ffi::OsString> {
    let names = std::fs::read_dir(folder.path("saves"))
        .unwrap()
        .flatten()
        .filter(|it| it.metadata().is_ok_and(|it| it.len() > 0));
    names.map(|entry| entry.file_name()).filter(|name| name != "a.save").collect()
}

#[test]
fn two_hundred_kills_during_saving_lose_nothing() {
    let folder = Folder::with_mods(&["m"], &[("m/main.lua", BULKY)]);
    folder.run("run --mod ./m --ticks 1 --save saves/a.save").expect(0, &[]);
    let mut last = 1;
    for kill in 0..200 {
        let left_before = partial_files(&folder);
        let mut program = folder.start("run --mod ./m --load saves/a.save --ticks 1 --save saves/a.save");
        program.wait_for("saving");
        // Half of the kills are spread over the whole save, and half come as soon as its first bytes are on the disk.
        if kill % 2 == 0 {
            std::thread::sleep(Duration::from_micros(kill * 25));
        } else {
            while partial_files(&folder).iter().all(|name| left_before.contains(name))
                && program.child.try_wait().unwrap().is_none()
            {}
        }
        drop(program);
        let state = folder.eval("--mod ./m --load saves/a.save", "{game.tick(),storage.tick,#storage.noise}");
        let tick = state[0].as_u64().unwrap();
        assert!([last, last + 1].contains(&tick) && state == json!([tick, tick, 500_000]), "{state} after {last}");
        last = tick;
    }
    folder.run("run --mod ./m --save saves/a.save").expect(0, &[]);
    assert_eq!(partial_files(&folder), [""; 0], "what killed writers left is cleared away");
}

#[test]
#[cfg(unix)]
fn a_disk_that_fills_up_costs_nothing() {
    let folder = Folder::with_mods(&["m"], &[("m/main.lua", BULKY)]);
    folder.run("run --mod ./m --ticks 1 --save saves/a.save").expect(0, &[]);
    let program = env!("CARGO_BIN_EXE_modstead");
    folder.write("full.sh", &format!("trap '' XFSZ; ulimit -f 100; exec '{program}' \"$@\""));
    let arguments = "full.sh run --mod ./m --load saves/a.save --ticks 1 --save saves/a.save";
    folder.run_program("sh".as_ref(), arguments).expect(1, &["cannot write the save `saves/a.save`"]);
    assert_eq!(
        (folder.eval("--mod ./m --load saves/a.save", "storage.tick"), partial_files(&folder)),
        (json!(1), vec![])
    );
}

#[test]
fn a_purge_is_asked_for_by_name() {
    let folder = Folder::with_mods(
        &["m", "away"],
        &[("away/main.lua", "game.on('start', function() storage.n = game.tick() end)")],
    );
    folder.run("run --mod ./m --mod ./away --ticks 5 --save a.save").expect(0, &[]);
    folder.run("run --mod ./m --load a.save --save a.save").expect(0, &["1 × storage of `away`", "--purge"]);
    folder
        .run("run --mod ./m --load a.save --purge away --save b.save")
        .expect(0, &["purged what was parked of `away`"]);
    assert_eq!(["a", "b"].map(|name| folder.eval(&format!("--mod ./away --load {name}.save"), "storage.n")), [0, 5]);
}

#[test]
fn a_recording_replays_to_the_same_hash_and_is_not_taken_for_a_save() {
    let folder = Folder::with(&[]);
    let hash =
        folder.run("run --seed 9 --set base.survivors=9 --ticks 700 --record a.replay").expect(0, &[]).field("hash");
    assert_eq!(
        folder.run("replay a.replay --verify --profile").expect(0, &["700 ticks", "every 10"]).field("hash"),
        hash
    );
    assert_eq!(folder.run("replay a.replay --until 5").expect(0, &[]).field("tick"), json!(5));
    folder.run("replay a.replay --save a.replay").expect(1, &["that file is a recording"]);
    folder.run("run --load a.replay").expect(1, &["it is a recording"]);
}

#[test]
fn a_running_game_finds_a_dependency_that_is_installed_after_it_was_asked_for() {
    let script = "game.on('start', function() print('up') end) game.on('mods_changed', function(it) print('added ' .. it.added[1]) end)";
    let folder = Folder::with(&[("all/m/mod.toml", &manifest("m", "")), ("all/m/main.lua", script)]);
    let program = folder.start("run --mods-dir all --mod m --watch");
    program.wait_for("up");
    folder.write("all/m/mod.toml", &manifest("m", "dependencies.lib = '*'"));
    program.wait_for("`lib` is not installed");
    folder.write("all/lib/mod.toml", &manifest("lib", ""));
    program.wait_for("added lib");
}
