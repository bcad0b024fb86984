//! Layers, cell kernels, islands and paths. Knows nothing of the ECS or of Lua.
//!
//! Results are the same on every machine, thread count and SIMD level.

mod area;
mod crew;
mod distance;
mod journal;
mod layer;
mod paths;
mod physics;
mod scatter;
mod spread;

pub use area::{Area, Cell, sides};
pub use distance::distances;
pub use journal::{Bookmark, Journal};
pub use layer::Layer;
pub use paths::{
    BLOCKED, DIAGONAL_STEP, FINE_PER_CELL, Island, Link, Navigator, Path, Ready, STRAIGHT_STEP, WalkGrid, heading,
    step_cost,
};
pub use physics::{Body, Code, Flow, MAX_MOVING, MAX_SOLIDS, Materials, Reaction, State, cancel, mix};
pub use scatter::{Scatter, nearest};
pub use spread::Spread;

/// The same cases in every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(77);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

/// The SIMD levels that this machine has.
#[cfg(test)]
fn levels() -> Vec<fearless_simd::Level> {
    let best = fearless_simd::Level::new();
    let mut levels = vec![fearless_simd::Level::baseline(), best];
    #[cfg(target_arch = "x86_64")]
    levels.extend(best.as_avx2().map(fearless_simd::Level::Avx2));
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    levels
}
