//! The mechanisms that games are made of, one folder each. They name no content: values are TOML and rules are Lua.

pub mod actions;
pub mod buildings;
pub mod crafting;
pub mod currency;
mod design;
pub mod drop_tables;
pub mod farming;
pub mod harm;
pub mod housing;
pub mod items;
pub mod jobs;
pub mod layers;
pub mod models;
pub mod movement;
pub mod multipliers;
pub mod needs;
pub mod placement;
pub mod position;
pub mod power;
pub mod regions;
pub mod resources;
pub mod side_view;
pub mod siting;
pub mod terrain;
#[cfg(test)]
mod testing;
pub mod units;

use modstead_runtime::Engine;

/// An engine with every mechanism. Each comes after those that it builds on, as its hooks run in this order.
pub fn engine() -> Engine {
    let mut engine = Engine::default();
    for register in [
        models::register,
        terrain::register,
        placement::register,
        layers::register,
        multipliers::register,
        movement::register,
        side_view::register,
        position::register,
        currency::register,
        items::register,
        drop_tables::register,
        actions::register,
        units::register,
        needs::register,
        housing::register,
        jobs::register,
        harm::register,
        resources::register,
        buildings::register,
        crafting::register,
        farming::register,
        power::register,
        siting::register,
        design::register,
    ] {
        register(&mut engine);
    }
    engine
}
