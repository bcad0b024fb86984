//! Where an object is, whichever mechanism has put it there.

use bevy_ecs::prelude::*;
use modstead_content::Diagnostic;
use modstead_runtime::{Access, Caller, Engine, Live, ScriptResult};

use crate::placement::Footprint;
use crate::side_view::Hull;
use crate::units::Walker;

/// Adds the mechanism.
pub fn register(engine: &mut Engine) {
    engine.function("Entity:position()", Access::Read, "Where its middle is, as `x` and `y`.", position);
}

/// The middle of an object that stands or walks on the map.
pub fn on_map(world: &World, entity: Entity) -> Option<[f64; 2]> {
    world.get::<Walker>(entity).map(Walker::point).or_else(|| world.get::<Footprint>(entity).map(|it| it.middle()))
}

fn position(caller: &mut Caller, entity: Live) -> ScriptResult<(f64, f64)> {
    let point = on_map(caller.world, entity.entity).or_else(|| caller.world.get(entity.entity).map(Hull::middle));
    Ok(point.ok_or_else(|| Diagnostic::error(format!("`{}` is not on the map", entity.definition.id)))?.into())
}
