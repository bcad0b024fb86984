//! Saving and loading a town, to and from the disk.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use modstead_content::mods::Selection;
use modstead_runtime::{Aids, Autosaver, Game, Launch, Output, Start};

use crate::town::{SETTLING_TICKS, write_town};
use crate::{mean_and_worst, median, milliseconds};

const RUNS: usize = 9;

pub fn run() {
    println!(
        "| People | Objects | File | Save | Load | Autosave's stall | Tick, mean and worst |\n|---|---|---|---|---|---|---|"
    );
    for people in [100, 10_000, 40_000] {
        let folder = tempfile::tempdir().expect("a temporary folder");
        let (root, base) = (folder.path(), Path::new(env!("CARGO_MANIFEST_DIR")).join("../../base_game"));
        write_town(root, people);
        let launch = Launch {
            engine: modstead_gameplay::engine().into(),
            selection: Selection { mods: vec![base, root.join("town")], ..Selection::default() },
            start: Start::New { scenario: None, seed: 0 },
            language: "en".into(),
            sink: Arc::new(|output| assert!(!matches!(output, Output::Problem(_)), "{output:?}")),
            aids: Aids::default(),
        };
        let (mut game, path) = (Game::new(launch.clone()).expect("the town loads"), root.join("town.save"));
        (0..SETTLING_TICKS).for_each(|_| game.step());
        let ticks: Vec<f64> = (0..SETTLING_TICKS).map(|_| milliseconds(|| game.step())).collect();
        let (mean, worst) = mean_and_worst(&ticks);
        let save = median((0..RUNS).map(|_| milliseconds(|| game.save(&path).expect("a writable temporary folder"))));
        let load = median((0..RUNS).map(|_| {
            let mut loaded = None;
            milliseconds(|| {
                loaded =
                    Some(Game::new(Launch { start: Start::Load(path.clone()), ..launch.clone() }).expect("it loads"))
            })
        }));
        let mut autosaver = Autosaver::new(root.into(), Duration::ZERO);
        let stall = median((0..RUNS).map(|_| {
            std::thread::sleep(Duration::from_millis(300));
            milliseconds(|| autosaver.save(&mut game))
        }));
        let (objects, kilobytes) =
            (game.eval("#game.entities()").expect("valid Lua"), path.metadata().expect("saved").len() / 1000);
        println!(
            "| {people} | {objects} | {kilobytes} kB | {save:.1} ms | {load:.1} ms | {stall:.1} ms | {mean:.1} ms, {worst:.1} ms |"
        );
    }
}
