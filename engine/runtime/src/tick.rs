//! The few things that change a game once it has begun. A recording is a list of them.

use bevy_ecs::prelude::*;
use bevy_ecs::system::BoxedSystem;
use modstead_content::{Call, Role, Scope, Text};
use serde::{Deserialize, Serialize};

use crate::calendar::Clock;
use crate::{Context, Engine, GameWorld, Message, Outcome, functions, profile, review, script};

/// One change to a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Act {
    Tick,
    /// The player's command.
    Command(Call),
    /// Removes what is parked of a mod or a definition. No script can ask for it.
    Purge(Text),
}

/// The engine's systems, with their names.
#[derive(Resource, Default)]
pub(crate) struct Systems(Vec<(&'static str, BoxedSystem)>);

impl Systems {
    pub(crate) fn install(engine: &Engine, world: &mut World) {
        let mut systems: Vec<_> = engine.systems.iter().map(|(_, name, make)| (*name, make())).collect();
        systems.iter_mut().for_each(|(_, system)| drop(system.initialize(world)));
        world.insert_resource(Self(systems));
    }
}

impl Act {
    pub(crate) fn perform(&self, world: &mut World) -> Outcome {
        script::start_round();
        match self {
            Self::Tick => step(world),
            Self::Command(Call { function, arg }) => {
                // A recorded command may meet other mods than those it was checked against.
                let call = functions::prepare(&world.definitions(), &Scope::engine(), Role::Command, function, arg);
                let call = call.map_err(|error| Message::literal(&error.summary()))?;
                return functions::run(world, Role::Command, &call, Context::of(world.player()));
            }
            Self::Purge(target) => review::purge(world, target),
        }
        Ok(())
    }
}

fn step(world: &mut World) {
    world.resource_mut::<Clock>().tick += 1;
    let mut systems = std::mem::take(&mut *world.resource_mut::<Systems>());
    for (name, system) in &mut systems.0 {
        let ran = profile::measure(world, None, name, |world| system.run((), world));
        ran.expect("systems use only resources that their mechanism registered");
    }
    *world.resource_mut::<Systems>() = systems;
    profile::count_tick(world);
    // Bevy keeps a record of each removed component until this is called.
    world.clear_trackers();
}
