//! Benchmarks, beside their peers. Each prints the rows of its table in `docs/performance.md`.
#![expect(clippy::disallowed_methods, reason = "a benchmark reads the clock")]

mod cells;
mod grid;
mod load;
mod maps;
mod packs;
mod paths;
mod process;
mod reload;
mod saves;
mod town;
mod worlds;

use std::path::PathBuf;
use std::time::Instant;

use clap::Parser;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[derive(Parser)]
#[command(name = "modstead-bench")]
enum Benchmark {
    /// From launch to the first tick, and from a saved edit to the reloaded game, among hundreds of mods
    Load(load::Options),
    /// From a saved edit to the reloaded game, in the base game and in a large town
    Reload(reload::Options),
    /// Saving, loading and autosaving towns
    Saves(town::Base),
    /// Whole days of the base game: an ordinary town, and metropolises
    Town {
        /// How many people each metropolis has
        #[arg(default_values_t = [6000, 60_000])]
        people: Vec<u32>,
        /// How many days each is played
        #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u32).range(2..))]
        days: u32,
        #[command(flatten)]
        base: town::Base,
    },
    /// How the base game ends for each of its governors, and for a player who does nothing
    Governors {
        /// The first of ten seeds
        #[arg(default_value_t = 0)]
        seed: u32,
        #[command(flatten)]
        base: town::Base,
    },
    /// A script reading one cell, beside Luanti
    Cells(process::Programs),
    /// Ticks and Lua calls that use layers, fluids, paths and materials, on a small map and a large one
    Worlds,
    /// The kernel that spreads and fades a layer, beside the same rule as a plain loop
    Spread,
    /// A fluid with every cell active. Prints the cells a second
    Fluid {
        /// The cells along each side
        #[arg(value_parser = clap::value_parser!(u32).range(16..=16_384))]
        size: u32,
    },
    /// Nine materials mixed at random, with every cell active. Prints the cells a second
    Materials {
        /// The cells along each side
        #[arg(value_parser = clap::value_parser!(u32).range(16..=16_384))]
        size: u32,
        /// How many reactions there are among them
        #[arg(long, default_value_t = 8)]
        reactions: usize,
    },
    /// The distance to the nearest obstacle, from scratch. Prints the milliseconds
    Distance {
        /// The cells along each side
        #[arg(default_value_t = 1024, value_parser = clap::value_parser!(u32).range(1..=16_384))]
        size: u32,
        /// One cell in so many is an obstacle
        #[arg(long, default_value_t = 50, value_parser = clap::value_parser!(u64).range(1..))]
        one_in: u64,
        /// Take the obstacles from a Moving AI map instead
        #[arg(long, value_name = "FILE")]
        map: Option<PathBuf>,
    },
    /// Each query of a Moving AI scenario, once. Prints the microseconds for each
    Path {
        /// A `.map` file
        map: PathBuf,
        /// Its `.scen` file
        scenario: PathBuf,
        /// Write each path's waypoints to this file, a line for each query
        #[arg(long, value_name = "FILE")]
        paths: Option<PathBuf>,
    },
    /// Paths on each Moving AI map in a folder, beside A*
    Paths {
        /// Holds `NAME.map` and `NAME.map.scen` files
        folder: PathBuf,
        /// Lay roads and mud over the maps
        #[arg(long)]
        weighted: bool,
    },
    /// Edits and paths on a changing map of the Grid-based Path Planning Competition, beside A*
    Changing {
        /// A `.scen` file, with its `.patch` file beside it
        scenario: PathBuf,
    },
}

fn main() {
    let benchmark = Benchmark::parse();
    let run = || match benchmark {
        Benchmark::Load(options) => load::run(&options),
        Benchmark::Reload(options) => reload::run(&options),
        Benchmark::Saves(base) => saves::run(&base),
        Benchmark::Town { people, days, base } => town::scale(&base, &people, days),
        Benchmark::Governors { seed, base } => town::governors(&base, seed.into()..u64::from(seed) + 10),
        Benchmark::Cells(programs) => cells::run(&programs),
        Benchmark::Worlds => worlds::run(),
        Benchmark::Spread => grid::spread(),
        Benchmark::Fluid { size } => grid::fluid(size),
        Benchmark::Materials { size, reactions } => grid::materials(size, reactions),
        Benchmark::Distance { size, one_in, map } => grid::distance(size, one_in, map.as_deref()),
        Benchmark::Path { map, scenario, paths } => paths::one_map(&map, &scenario, paths.as_deref()),
        Benchmark::Paths { folder, weighted } => paths::table(&folder, weighted),
        Benchmark::Changing { scenario } => paths::changing(&scenario),
    };
    modstead_runtime::spawn_simulation(run).join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
}

fn median(samples: impl IntoIterator<Item = f64>) -> f64 {
    let mut samples: Vec<f64> = samples.into_iter().collect();
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

fn mean_and_worst(samples: &[f64]) -> (f64, f64) {
    (samples.iter().sum::<f64>() / samples.len() as f64, samples.iter().copied().fold(0.0, f64::max))
}

fn milliseconds(body: impl FnOnce()) -> f64 {
    let started = Instant::now();
    body();
    started.elapsed().as_secs_f64() * 1000.0
}
