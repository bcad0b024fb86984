//! Saving and loading a metropolis, to and from the disk.

use std::time::Duration;

use modstead_runtime::{Autosaver, Game, Launch, Start};

use crate::town::{Base, SETTLING_TICKS};
use crate::{median, milliseconds};

const RUNS: usize = 9;

pub fn run(base: &Base) {
    println!("| People | Objects | File | Save | Load | Autosave's stall |\n|---|---|---|---|---|---|");
    for people in [120, 10_000, 60_000] {
        let mods = base.metropolis(people);
        let (root, path, launch) = (mods.path(""), mods.path("town.save"), &mods.launch);
        let mut game = Game::new(launch.clone()).expect("the town loads");
        (0..SETTLING_TICKS).for_each(|_| game.step());
        let save = median((0..RUNS).map(|_| milliseconds(|| game.save(&path).expect("a writable temporary folder"))));
        let load = median((0..RUNS).map(|_| {
            let mut loaded = None;
            milliseconds(|| {
                loaded =
                    Some(Game::new(Launch { start: Start::Load(path.clone()), ..launch.clone() }).expect("it loads"))
            })
        }));
        let mut autosaver = Autosaver::new(root, Duration::ZERO);
        let stall = median((0..RUNS).map(|_| {
            std::thread::sleep(Duration::from_millis(300));
            milliseconds(|| autosaver.save(&mut game))
        }));
        let (objects, kilobytes) =
            (game.eval("game.count()").expect("valid Lua"), path.metadata().expect("saved").len() / 1000);
        println!("| {people} | {objects} | {kilobytes} kB | {save:.1} ms | {load:.1} ms | {stall:.1} ms |");
    }
}
