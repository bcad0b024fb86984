//! Layers, cell kernels, islands and paths. Knows nothing of the ECS or of Lua.
//!
//! Everything is integer arithmetic, so results are the same on every machine, thread count and SIMD level.

mod layer;
mod path;
mod spread;
mod walk;

pub use layer::{Area, Cell, Layer};
pub use path::Pathfinder;
pub use spread::Spread;
pub use walk::{BLOCKED, DIAGONAL_STEP, FINE_PER_CELL, STRAIGHT_STEP, WalkGrid};
