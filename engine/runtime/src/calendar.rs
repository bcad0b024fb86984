//! Game time: the tick count, and the days and hours that the scenario makes of it.

use bevy_ecs::prelude::*;
use modstead_content::Duration;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Access, Caller, Data, Engine, GameWorld, ScriptResult};

#[derive(Resource, Default, Serialize, Deserialize)]
pub(crate) struct Clock {
    pub tick: u64,
}

#[derive(Serialize, JsonSchema)]
struct Date {
    /// Counted from 1.
    day: u64,
    /// From 0 to 23.
    hour: u64,
    /// From 0 to 59.
    minute: u64,
}

pub(crate) fn register(engine: &mut Engine) {
    engine
        .saved_resource::<Clock>("clock")
        .function("game.tick()", Access::Read, "The current tick. A new game starts at 0.", tick)
        .function("game.calendar()", Access::Read, "The day and the time of day.", calendar)
        .function("game.ticks(duration)", Access::Read, "A duration such as `\"3h\"`, in ticks.", ticks);
}

fn tick(caller: &mut Caller) -> ScriptResult<i64> {
    Ok(caller.world.tick() as i64)
}

fn ticks(_: &mut Caller, duration: Duration) -> ScriptResult<i64> {
    Ok(duration.0.into())
}

/// The game's minutes since the midnight before it began.
pub(crate) fn minutes(world: &World) -> u64 {
    let definitions = world.resource::<crate::Definitions>();
    let start_hour = world.scenario().and_then(|id| definitions.get(id)).map_or(0, |scenario| scenario.start_hour);
    world.tick() * 24 * 60 / u64::from(definitions.content().vocabulary.day.0) + u64::from(start_hour) * 60
}

fn calendar(caller: &mut Caller) -> ScriptResult<Data<Date>> {
    let minutes = minutes(caller.world);
    Ok(Data(Date { day: minutes / (24 * 60) + 1, hour: minutes / 60 % 24, minute: minutes % 60 }))
}
