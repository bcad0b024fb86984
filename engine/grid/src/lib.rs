//! Layers, cell kernels, islands and paths. Knows nothing of the ECS or of Lua.
//!
//! Everything is integer arithmetic, so results are the same on every machine, thread count and SIMD level.

mod layer;
mod paths;
mod spread;

pub use layer::{Area, Cell, Layer};
pub use paths::{
    BLOCKED, DIAGONAL_STEP, FINE_PER_CELL, Field, Island, Link, Navigator, Path, Ready, STRAIGHT_STEP, WalkGrid,
    heading,
};
pub use spread::Spread;
