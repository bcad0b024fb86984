//! Units: objects that walk the fine grid.

#[cfg(test)]
mod tests;

use bevy_ecs::prelude::*;
use modstead_content::{Diagnostic, Id, Kind, TICKS_PER_SECOND};
use modstead_grid::{Area, Cell, FINE_PER_CELL, STRAIGHT_STEP, heading};
use modstead_runtime::view::{Instance, Scene};
use modstead_runtime::{
    Access, Caller, DefinitionId, Definitions, Engine, EntityId, GameWorld, Live, LiveFaction, ObjectId, Owner, Phase,
    ScriptResult,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::models::{Model, model_of};
use crate::placement::Footprint;
use crate::terrain::{Land, Ways};

/// How far a unit is moved, in fine cells, to get it out of something solid.
const NUDGE_REACH: i32 = 128;
/// Progress is kept in this many parts of the grid's unit of length, so that slow speeds keep their precision.
const PRECISION: u32 = 16;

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
    /// How it looks.
    pub model: Option<Id<Model>>,
}

fn walking_pace() -> f64 {
    2.0
}

impl Kind for Unit {
    const NAME: &'static str = "unit";
}

/// Where a unit is, and where it is going.
#[derive(Component, Serialize, Deserialize)]
pub struct Walker {
    /// The fine cell that it is in, or is leaving.
    pub cell: Cell,
    /// The turning points still ahead, the next one last.
    route: Vec<Cell>,
    /// How far it is into its next step.
    progress: u32,
    /// The direction that it faces.
    facing: Cell,
}

impl Walker {
    /// Whether it has somewhere to go. It stops when it arrives, and when its way is built over.
    pub fn is_walking(&self) -> bool {
        !self.route.is_empty()
    }

    /// Stops where it is.
    pub fn stop(&mut self) {
        (self.route, self.progress) = (Vec::new(), 0);
    }

    /// Turns towards the nearest cell of an area.
    pub fn face(&mut self, area: Area) {
        self.facing = heading(self.cell, [0, 1].map(|axis| self.cell[axis].clamp(area.min[axis], area.max[axis])));
    }

    fn next_cell(&self) -> Option<Cell> {
        let [across, down] = heading(self.cell, *self.route.last()?);
        Some([self.cell[0] + across, self.cell[1] + down])
    }

    fn advance(&mut self, ways: &Ways, distance: u32) {
        self.progress += distance;
        while let Some(next) = self.next_cell() {
            let Some(cost) = ways.grid().step_cost(self.cell, next) else { break };
            self.facing = [next[0] - self.cell[0], next[1] - self.cell[1]];
            let Some(left) = self.progress.checked_sub(cost * PRECISION) else { return };
            (self.cell, self.progress) = (next, left);
            self.route.pop_if(|point| *point == next);
        }
        self.stop();
    }

    /// Where it is on the map, part-way through its step.
    fn point(&self, ways: &Ways) -> [f64; 2] {
        let step = self.next_cell().and_then(|next| Some((next, ways.grid().step_cost(self.cell, next)?)));
        let (next, share) = step
            .map_or((self.cell, 0.0), |(next, cost)| (next, f64::from(self.progress) / f64::from(cost * PRECISION)));
        [0, 1].map(|axis| {
            (f64::from(self.cell[axis]) + f64::from(next[axis] - self.cell[axis]) * share + 0.5)
                / f64::from(FINE_PER_CELL)
        })
    }
}

/// Sends a unit to any fine cell of an area. Returns whether there is a way.
pub fn walk_to(world: &mut World, unit: Entity, goal: Area) -> bool {
    let Some(start) = world.get::<Walker>(unit).map(|walker| walker.cell) else { return false };
    let path = world.resource_mut::<Ways>().ready().path(start, &[goal]);
    let mut walker = world.get_mut::<Walker>(unit).expect("just read");
    walker.stop();
    walker.route.extend(path.iter().flat_map(|path| path.points[1..].iter().rev()));
    path.is_some()
}

/// Adds the mechanism.
pub fn register(engine: &mut Engine) {
    engine
        .object_kind::<Unit>()
        .saved_component::<Walker>("walker")
        .system(Phase::Act, walk)
        .view(publish)
        .function(
            "Faction:spawn_unit(unit, x, y)",
            Access::Write,
            "Makes a unit, on the open ground nearest to a point.",
            spawn_unit,
        )
        .function(
            "Entity:walk_to(x, y)",
            Access::Write,
            "Sends a unit to a point, if there is a way. A job may call it back.",
            send,
        )
        .function("Entity:position()", Access::Read, "Where its middle is, as `x` and `y`.", position);
}

fn walk(definitions: Res<Definitions>, ways: Res<Ways>, mut units: Query<(&DefinitionId, &mut Walker)>) {
    for (definition, mut walker) in &mut units {
        if !ways.grid().is_open(walker.cell) {
            walker.cell = ways.grid().nearest_open(walker.cell, NUDGE_REACH).unwrap_or(walker.cell);
            walker.stop();
        }
        if walker.is_walking() {
            let speed = definitions.get::<Unit>(definition.id.into()).map_or(0.0, |unit| unit.speed);
            let per_cell = f64::from(FINE_PER_CELL as u32 * STRAIGHT_STEP * PRECISION);
            walker.advance(&ways, (speed * per_cell / f64::from(TICKS_PER_SECOND)).round() as u32);
        }
    }
}

fn publish(world: &mut World, scene: &mut Scene) {
    let Some(terrain) = &scene.terrain else { return };
    let mut query = world.query::<(&ObjectId, &DefinitionId, &Walker)>();
    let all: Vec<_> = query
        .iter(world)
        .map(|(id, definition, walker)| (*id, *definition, walker.point(world.resource()), walker.facing))
        .collect();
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

fn fine_cell(world: &World, x: f64, y: f64) -> ScriptResult<Cell> {
    world.resource::<Land>().cell_at(x, y).map(|_| [x, y].map(|at| (at * f64::from(FINE_PER_CELL)) as i32))
}

fn spawn_unit(caller: &mut Caller, faction: LiveFaction, unit: Id<Unit>, x: f64, y: f64) -> ScriptResult<EntityId> {
    caller.charge(200);
    let cell = caller.world.resource::<Ways>().grid().nearest_open(fine_cell(caller.world, x, y)?, NUDGE_REACH);
    let cell = cell.ok_or_else(|| Diagnostic::error(format!("there is no open ground near {x}, {y}")))?;
    let walker = Walker { cell, route: Vec::new(), progress: 0, facing: [0, 1] };
    let entity = caller.world.spawn_object(unit.into(), (walker, Owner(faction.id)));
    caller.hold_in(entity, UNIT_BYTES)?;
    Ok(EntityId(caller.world.id_of(entity)))
}

fn send(caller: &mut Caller, unit: Live, x: f64, y: f64) -> ScriptResult<bool> {
    caller
        .world
        .get::<Walker>(unit.entity)
        .ok_or_else(|| Diagnostic::error(format!("`{}` is not a unit", unit.definition.id)))?;
    caller.charge(1000);
    Ok(walk_to(caller.world, unit.entity, Area::of(fine_cell(caller.world, x, y)?)))
}

fn position(caller: &mut Caller, entity: Live) -> ScriptResult<(f64, f64)> {
    let walking = caller.world.get::<Walker>(entity.entity).map(|walker| walker.point(caller.world.resource()));
    let point = walking.or_else(|| caller.world.get::<Footprint>(entity.entity).map(|footprint| footprint.middle()));
    Ok(point.ok_or_else(|| Diagnostic::error(format!("`{}` is not on the map", entity.definition.id)))?.into())
}
