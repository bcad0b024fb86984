//! Who can go where, and at what cost: movement classes, portals and paths.

mod plans;
mod portals;
mod script;
#[cfg(test)]
mod tests;
mod ways;

use modstead_content::{Diagnostic, Diagnostics, IdMap, Kind};
use modstead_grid::{FINE_PER_CELL, STRAIGHT_STEP};
use modstead_runtime::{Definitions, Engine};
use schemars::JsonSchema;
use serde::Deserialize;

pub use plans::{Options, Place, plan};
pub use portals::Portal;
pub use ways::{Traveller, Way, Ways};

use crate::layers::LayerFactor;
use crate::terrain::Ground;

/// The length of a building cell, in the units of a path.
pub const CELL_LENGTH: u32 = FINE_PER_CELL as u32 * STRAIGHT_STEP;

/// Each class that is in use has a walking grid of its own.
const MAX_CLASSES: usize = 32;

/// A way of getting about, such as on wheels. A fine cell's cost is the product of its ground's, its slowness and each
/// of `costs`, rounded to a whole number from 1 to 255. Paths take the least sum.
#[derive(Deserialize, JsonSchema)]
pub struct Movement {
    /// In place of these grounds' own costs. It cannot enter one of cost 0.
    #[serde(default)]
    pub grounds: IdMap<Ground, u8>,
    /// Multiplies the slowness of slow cells. With 0 it cannot enter them.
    #[serde(default = "crate::terrain::one")]
    pub slow: u8,
    /// What it shuns. These steer its paths, and do not change its speed. It cannot enter a cell with a factor of 0.
    #[serde(default)]
    #[schemars(length(max = 8))]
    pub costs: Vec<LayerFactor>,
}

impl Kind for Movement {
    const NAME: &'static str = "movement";
}

/// Adds the mechanism.
pub fn register(engine: &mut Engine) {
    engine.kind::<Movement>().check(check).cache::<Ways>().on_content(ways::refit);
    portals::register(engine);
    script::register(engine);
}

fn check(definitions: &Definitions, problems: &mut Diagnostics) {
    for (position, (&id, movement)) in definitions.all::<Movement>().iter().enumerate() {
        let too_many = (position == MAX_CLASSES)
            .then(|| Diagnostic::error(format!("there can be {MAX_CLASSES} movement classes")));
        let mistakes = movement.costs.iter().filter_map(LayerFactor::mistake);
        problems.extend(mistakes.chain(too_many).map(|error| error.at(&definitions.origin(id, "costs"))));
    }
}
