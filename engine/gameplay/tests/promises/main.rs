//! What holds across mechanisms: the base game, the generated files and the headless build.

mod base_game;
mod examples;
mod formats;
mod generated;
mod interleaving;
mod parking;
