//! The running game: a `bevy_ecs` world, fixed ticks, commands, events, the function table, scripts, saves and reloads.
//!
//! It knows no mechanism by name. A mechanism adds itself to an [`Engine`]; a [`Game`] is an engine and some mods
//! at play; a [`Session`] runs a game in real time.

mod calendar;
mod component_state;
mod definitions;
mod engine;
mod events;
mod factions;
mod functions;
mod game;
pub mod generate;
mod history;
mod load;
mod message;
mod migrate;
mod mod_tests;
mod objects;
mod output;
mod profile;
mod random;
mod replay;
mod review;
mod roster;
mod save;
mod scenario;
mod script;
mod session;
mod setup;
pub mod testing;
mod tick;
mod timers;
pub mod ui;
mod verify;
pub mod view;
mod watch;
mod world;

pub use component_state::ComponentState;
pub use definitions::{DefinitionId, Definitions, Part, Table};
pub use engine::{Engine, Phase};
pub use events::Event;
pub use factions::{Faction, FactionId, FactionKind};
pub use functions::{Context, Outcome};
pub use game::{Aids, Game, Launch, Start};
pub use history::{Past, REWIND_TICKS};
pub use load::{Checked, check};
pub use message::Message;
pub use mod_tests::{TestResult, run_tests};
pub use modstead_content as content;
pub use objects::{EntityId, ObjectId, Owner};
pub use output::{Output, Sink};
pub use profile::{Cost, ModProfile, Profile};
pub use random::Stream;
pub use replay::Recording;
pub use review::{PURGE_ALL, Parked, Review};
pub use roster::{Filter, Roster, Sort};
pub use save::write_atomically;
pub use scenario::Scenario;
pub use script::{Access, Caller, Data, FromScript, Live, LiveFaction, ScriptResult, Survey, ToScript, unclocked};
pub use session::{Autosaver, Chore, Input, Link, Session, spawn_simulation};
pub use watch::repeat_on_edits;
pub use world::GameWorld;
