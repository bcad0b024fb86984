//! Crops and livestock, which grow by themselves between the times that someone tends them.

mod farms;
mod pastures;
#[cfg(test)]
mod tests;

use modstead_runtime::Engine;

pub use farms::Farm;
pub use pastures::Pasture;

/// Adds the mechanism.
pub fn register(engine: &mut Engine) {
    engine.texts(include_str!("en.ftl"));
    farms::register(engine);
    pastures::register(engine);
}
