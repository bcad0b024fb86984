//! Loading and reloading hundreds of mods through the real program, beside Luanti. Runs of the two take turns.

use std::path::Path;
use std::time::Duration;

use clap::ValueEnum;

use crate::packs::{ITEMS, Shape, edited_file, write_mods};
use crate::process::{Programs, Running};
use crate::{median, milliseconds};

const RUNS: usize = 9;

#[derive(clap::Args)]
pub struct Options {
    /// How many mods
    #[arg(long, default_value_t = 400)]
    mods: usize,
    /// How they are written [default: each in turn]
    #[arg(long)]
    shape: Option<Shape>,
    #[command(flatten)]
    programs: Programs,
}

/// Milliseconds until a program says that it is ready, and its peak megabytes.
fn launch(start: impl FnOnce() -> Running) -> [f64; 2] {
    let mut running = None;
    let time = milliseconds(|| drop(running.insert(start()).wait_for("READY")));
    [time, running.map_or(f64::NAN, |running| running.peak_megabytes())]
}

/// The median milliseconds from saving an edit of the first `stack = N` in a file to the game's printing the new value.
pub fn time_edits(game: &mut Running, file: &Path, stack: u32) -> f64 {
    let original = std::fs::read_to_string(file).expect("the file to edit");
    median((1..=RUNS as u32).map(|edit| {
        std::thread::sleep(Duration::from_millis(400));
        let text = original.replacen(&format!("stack = {stack}"), &format!("stack = {}", stack + edit), 1);
        milliseconds(|| {
            std::fs::write(file, text).expect("a writable temporary folder");
            game.wait_for(&format!("STACK {};", stack + edit));
        })
    }))
}

pub fn run(Options { mods, shape, programs }: &Options) {
    println!("{mods} mods, {} definitions", mods * ITEMS * 2);
    println!(
        "| Mods | Luanti | Modstead | Time | Memory | Reload | Of Luanti's restart |\n|---|---|---|---|---|---|---|"
    );
    for &shape in shape.as_ref().map_or(Shape::value_variants(), std::slice::from_ref) {
        let folder = tempfile::tempdir().expect("a temporary folder");
        let root = folder.path();
        write_mods(root, *mods, shape);
        let pack = if shape == Shape::Zipped {
            programs.modstead(root, "pack --pack mods/pack.toml --out zipped/pack.zip").wait_for("wrote");
            "zipped/pack.zip"
        } else {
            "mods/pack.toml"
        };
        let ours = || programs.modstead(root, &format!("run --pack {pack} --watch"));
        let runs: Vec<_> = (0..RUNS).map(|_| [launch(|| programs.luanti(root)), launch(ours)]).collect();
        let [[their_time, their_memory], [time, memory]] =
            [0, 1].map(|program| [0, 1].map(|figure| median(runs.iter().map(|run| run[program][figure]))));
        let reload = if shape == Shape::Zipped {
            "|".into()
        } else {
            let mut game = ours();
            game.wait_for("READY");
            let reload = time_edits(&mut game, &root.join("mods/m0").join(edited_file(shape)), 20);
            format!("{reload:.0} ms | {:.2}", reload / their_time)
        };
        println!(
            "| {} | {their_time:.0} ms, {their_memory:.0} MB | {time:.0} ms, {memory:.0} MB | {:.2} | {:.2} | {reload} |",
            shape.to_possible_value().expect("every shape has a name").get_name(),
            time / their_time,
            memory / their_memory,
        );
    }
}
