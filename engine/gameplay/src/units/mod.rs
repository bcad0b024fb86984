//! Units: objects that walk the fine grid.

#[cfg(test)]
mod tests;
mod walking;

use bevy_ecs::prelude::*;
use modstead_content::{Diagnostic, Id, Kind, Node};
use modstead_grid::Area;
use modstead_runtime::view::{Instance, Scene};
use modstead_runtime::{
    Access, Caller, DefinitionId, Engine, EntityId, GameWorld, Live, LiveFaction, ObjectId, Owner, Phase, ScriptResult,
};
use schemars::JsonSchema;
use serde::Deserialize;

pub use walking::{Walker, walk_to};

use crate::models::{Model, model_of};
use crate::movement::{Movement, Options, Place, Traveller, Ways, plan};
use crate::terrain::Land;

/// How far a unit is moved, in fine cells, to get it out of something solid.
const NUDGE_REACH: i32 = 128;
/// What a unit counts for against the memory of the mod that makes it. It allows a mod about 200,000.
const UNIT_BYTES: i64 = 1300;

/// A person, an animal or a vehicle.
#[derive(Deserialize, JsonSchema)]
pub struct Unit {
    /// What it is, for players.
    pub description: Option<String>,
    /// Cells a second, on ground of cost 1.
    #[serde(default = "walking_pace")]
    #[schemars(range(min = 0, max = 100))]
    pub speed: f64,
    /// Where it can go, and what it shuns. Without one, it goes by the grounds' own costs.
    pub movement: Option<Id<Movement>>,
    /// How it looks.
    pub model: Option<Id<Model>>,
}

fn walking_pace() -> f64 {
    2.0
}

impl Kind for Unit {
    const NAME: &'static str = "unit";
}

/// Adds the mechanism.
pub fn register(engine: &mut Engine) {
    engine
        .object_kind::<Unit>()
        .saved_component::<Walker>("walker")
        .event::<walking::WalkEnded>()
        .system(Phase::Act, walking::walk)
        .on_remove(|world, entity| crate::position::note(world, entity, false))
        .view(publish)
        .function(
            "Faction:spawn_unit(unit, x, y)",
            Access::Write,
            "Makes a unit, on the open ground nearest to a point.",
            spawn_unit,
        )
        .function(
            "Entity:walk_to(to: Place|number, y)",
            Access::Write,
            "Sends a unit to a place, or to `x` and `y`. Without a way there it gives false, and changes nothing.",
            send,
        )
        .function(
            "game.send_crowd(units: Entity[], goals: Place[])",
            Access::Write,
            "Sends each of many units to the nearest goal, by one shared search. Gives those that have no way.",
            send_crowd,
        )
        .function(
            "Entity:become(unit)",
            Access::Write,
            "Makes a unit another sort of unit. It drops its job, and keeps all else that the new sort has a use for.",
            redefine,
        )
        .function("Entity:is_walking()", Access::Read, "Whether a unit is on its way somewhere.", is_walking)
        .function("Entity:stop()", Access::Write, "Stops a unit where it is.", stop);
}

fn publish(world: &mut World, scene: &mut Scene) {
    let Some(terrain) = &scene.terrain else { return };
    let mut query = world.query::<(&ObjectId, &DefinitionId, &Walker)>();
    let all: Vec<_> =
        query.iter(world).map(|(id, definition, walker)| (*id, *definition, walker.point(), walker.facing)).collect();
    for (object, definition, point, facing) in all {
        let [x, z] = point.map(|at| at as f32);
        scene.instances.push(Instance {
            object,
            slot: 0,
            model: model_of(world, definition),
            position: [x, terrain.height_at(x, z), z],
            yaw: libm::atan2f(facing[0] as f32, facing[1] as f32),
            built: 1.0,
            extent: [0.5, 0.5],
        });
    }
}

fn spawn_unit(caller: &mut Caller, faction: LiveFaction, unit: Id<Unit>, x: f64, y: f64) -> ScriptResult<EntityId> {
    caller.charge(200);
    let (fine, movement) = (
        caller.world.resource::<Land>().fine_cell_at(x, y)?,
        caller.world.definitions().get(unit).and_then(|unit| unit.movement),
    );
    let cell = Ways::of(caller.world, Traveller { movement, faction: Some(faction.id) })
        .grid()
        .nearest_open(fine, NUDGE_REACH);
    let cell = cell.ok_or_else(|| Diagnostic::error(format!("there is no open ground near {x}, {y}")))?;

    let entity = caller.world.spawn_object(unit.into(), (Walker::at(cell), Owner(faction.id)));
    caller.hold_in(entity, UNIT_BYTES)?;
    Ok(EntityId(caller.world.id_of(entity)))
}

fn redefine(caller: &mut Caller, Live { entity, .. }: Live, unit: Id<Unit>) -> ScriptResult<()> {
    caller.charge(200);
    walker(caller.world, Some(entity))?;
    crate::position::note(caller.world, entity, false);
    caller.world.redefine(entity, unit.into());
    Ok(())
}

fn walker(world: &mut World, entity: Option<Entity>) -> ScriptResult<&mut Walker> {
    let what = entity.and_then(|entity| world.get::<DefinitionId>(entity)).map_or("a point", |it| it.id.as_str());
    entity
        .and_then(|entity| world.get_mut(entity))
        .map(Mut::into_inner)
        .ok_or_else(|| Diagnostic::error(format!("{what} is not a unit")))
}

fn send(caller: &mut Caller, unit: Live, to: Node, y: Option<f64>) -> ScriptResult<bool> {
    caller.charge(1000);
    let goal = match to.as_f64().filter(|x| x.is_finite()).zip(y) {
        Some((x, y)) => Area::of(caller.world.resource::<Land>().fine_cell_at(x, y)?),
        None => Place::given(caller.world, &to, "to")?.cells,
    };
    let has_way = walk_to(caller.world, unit.entity, goal);
    walker(caller.world, Some(unit.entity))?.is_sent |= has_way;
    Ok(has_way)
}

fn send_crowd(caller: &mut Caller, units: Node, goals: Node) -> ScriptResult<Vec<EntityId>> {
    let (units, goals) = (Place::listed(caller.world, &units, "units")?, Place::listed(caller.world, &goals, "goals")?);
    units.iter().try_for_each(|unit| walker(caller.world, unit.entity).map(drop))?;
    let (paths, mut left) = (plan(caller, &units, &goals, &Options { exact: true, ..Options::default() })?, Vec::new());
    for (unit, found) in units.iter().zip(paths) {
        let Some((path, goal)) = found else {
            left.extend(unit.entity.map(|entity| EntityId(caller.world.id_of(entity))));
            continue;
        };
        let walker = walker(caller.world, unit.entity)?;
        walker.set_out(goals[goal].cells, Some(&path));
        walker.is_sent = true;
    }
    Ok(left)
}

fn is_walking(caller: &mut Caller, unit: Live) -> ScriptResult<bool> {
    Ok(walker(caller.world, Some(unit.entity))?.is_walking())
}

fn stop(caller: &mut Caller, unit: Live) -> ScriptResult<()> {
    walker(caller.world, Some(unit.entity)).map(Walker::stop)
}
