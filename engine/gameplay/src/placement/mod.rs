//! Objects that stand on the map: which cells they take, and where one may go.
//!
//! An object of any kind with a `size` can be placed.

mod occupancy;
mod plan;
mod room;
#[cfg(test)]
mod tests;

use bevy_ecs::prelude::*;
use modstead_grid::{Area, Cell, FINE_PER_CELL};
use modstead_runtime::view::{Instance, Scene};
use modstead_runtime::{
    Access, Caller, Data, DefinitionId, Definitions, Engine, EntityId, GameWorld, Live, Message, ObjectId, Outcome,
    Owner, ScriptResult,
};
use serde::{Deserialize, Serialize};

pub use occupancy::{Occupants, obstacles, stance_of, standing_in};
pub use plan::{Mark, Plan, Stance};
pub use room::replacing;

use crate::models::model_of;
use crate::regions::{Region, Zone};
use crate::terrain::{HEIGHT_STEP, Land};

/// Where an object stands.
#[derive(Component, Clone, Copy, Serialize, Deserialize)]
pub struct Placed {
    /// Its north-west cell.
    pub cell: Cell,
    /// Quarter turns.
    pub rotation: u8,
    /// The size at which it stands; `None` while it is parked.
    fitted: Option<[u32; 2]>,
}

/// The cells that a placed object takes, worked out from its definition.
#[derive(Component, Clone, Copy)]
pub struct Footprint {
    /// Its cells.
    pub area: Area,
    /// The fine cells from which a unit can reach it.
    pub approach: Area,
}

/// Runs for a placed object that is being removed or parked, while it still has its [`Footprint`]. Give it to
/// [`Engine::offer`].
pub struct Leaving(pub fn(&mut World, Entity));

/// Marks a placed object that is not yet built, with how far along it is. Its components do nothing yet.
#[derive(Component, Default, Serialize, Deserialize)]
pub struct Unfinished {
    /// Ticks of work done.
    pub work: f64,
    /// That work as a share of all of it, for the picture.
    #[serde(skip)]
    pub share: f32,
}

fn size(definitions: &Definitions, definition: DefinitionId, rotation: u8) -> [u32; 2] {
    let [across, down] = definitions.node(definition).and_then(|node| node.get("size")?.to().ok()).unwrap_or([1, 1]);
    if rotation.is_multiple_of(2) { [across, down] } else { [down, across] }
}

impl Placed {
    /// The place that puts a definition's middle nearest to a point.
    pub fn around(definitions: &Definitions, definition: DefinitionId, point: [f64; 2], rotation: u8) -> Self {
        let size = size(definitions, definition, rotation);
        let cell = [0, 1].map(|axis| (point[axis] - f64::from(size[axis]) / 2.0 + 0.5).floor().clamp(-1e6, 1e6) as i32);
        Self { cell, rotation: rotation % 4, fitted: None }
    }
}

impl Stance<'_> {
    /// The objects that a building here would remove.
    pub fn giving_way(self, world: &World) -> Vec<Entity> {
        let mut others = occupancy::in_the_way(world, self);
        others.retain(|other| gives_way(world, *other));
        others
    }

    /// Whether something can be put here, on ground whose corners differ by at most `max_slope` steps. With `clears`, what
    /// gives way is not in the way.
    pub fn check(self, world: &World, max_slope: u16, clears: bool) -> Outcome {
        let (land, definitions) = (world.resource::<Land>(), world.resource::<Definitions>());
        let is_shut_out = |(fine, mark): (Cell, Mark)| mark == Mark::Clear && fine[0].min(fine[1]) < 0;
        if self.area.within(land.area()) != self.area || self.marks().any(is_shut_out) {
            return Err(Message::new("off_map"));
        }
        let other = occupancy::in_the_way(world, self).into_iter().find(|other| !(clears && gives_way(world, *other)));
        let other = other.and_then(|other| world.get::<DefinitionId>(other));
        let mut grounds = self.area.cells().filter_map(|cell| land.ground(cell));
        let [low, high] = land.height_range(self.area);
        if let Some(other) = other {
            Err(Message::new("in_the_way").with_name("other", *other))
        } else if let Some(ground) = grounds.find(|id| definitions.get(*id).is_some_and(|ground| !ground.buildable)) {
            Err(Message::new("bad_ground").with_name("ground", ground))
        } else if high.abs_diff(low) > max_slope {
            Err(Message::new("too_steep"))
        } else {
            Ok(())
        }
    }
}

fn gives_way(world: &World, entity: Entity) -> bool {
    world.get::<Owner>(entity).is_none() && world.part_of::<Plan>(entity).is_some_and(|plan| plan.gives_way)
}

impl Footprint {
    /// Its fine cells, without their border.
    pub fn inside(self) -> Area {
        plan::inside(self.area)
    }

    /// The middle of its cells.
    pub fn middle(self) -> [f64; 2] {
        self.area.middle()
    }

    /// The fine cell at that middle.
    pub fn middle_cell(self) -> Cell {
        [0, 1].map(|axis| (self.area.min[axis] + self.area.max[axis]) * FINE_PER_CELL / 2)
    }

    /// The picture of a definition that stands here.
    pub fn instance(self, world: &mut World, definition: DefinitionId, rotation: u8) -> Instance {
        let [low, high] = world.resource::<Land>().height_range(self.area).map(f32::from);
        // The solid part lies a quarter of a cell to the north-west of the middle.
        let [x, z] = self.middle().map(|at| at as f32 - 0.25);
        Instance {
            object: ObjectId::default(),
            slot: 0,
            model: model_of(world, definition),
            position: [x, (low + high) / 2.0 * HEIGHT_STEP, z],
            yaw: f32::from(rotation) * std::f32::consts::FRAC_PI_2,
            built: 1.0,
            extent: [0, 1].map(|axis| (self.area.max[axis] - self.area.min[axis]) as f32 + 0.5),
        }
    }
}

/// Must be called when something about an object changes what it does to walkers or to fluids.
pub fn note_change(world: &mut World, entity: Entity) {
    let area = world.get::<Footprint>(entity).map_or(Area::EMPTY, |footprint| footprint.area);
    world.resource_mut::<Land>().edits.note(area);
}

/// Adds the mechanism.
pub fn register(engine: &mut Engine) {
    engine
        .texts(include_str!("en.ftl"))
        .saved_component::<Placed>("placed")
        .saved_component::<Unfinished>("unfinished")
        .component::<Plan>(&["building", "resource"])
        .check(plan::check_drawings)
        .view(publish)
        .function("game.entity_at(x, y)", Access::Read, "What is placed at a point; of several, the newest.", entity_at)
        .function(
            "game.entities_in(region)",
            Access::Read,
            "All that is placed on any cell of a region, oldest first.",
            entities_in,
        )
        .function(
            "game.mark(x, y)",
            Access::Read,
            "The strongest mark that footprints put on the fine cell at a point.",
            mark_at,
        )
        .function(
            "Entity:rotation()",
            Access::Read,
            "Its quarter turns, if it is placed. Each brings the south side to the east.",
            rotation,
        );
    room::register(engine);
}

fn publish(world: &mut World, scene: &mut Scene) {
    let mut query = world.query::<(&ObjectId, &DefinitionId, &Placed, &Footprint, Option<&Unfinished>)>();
    let all: Vec<_> = (query.iter(world))
        .map(|(id, definition, placed, footprint, site)| {
            (*id, *definition, placed.rotation, *footprint, site.map(|it| it.share))
        })
        .collect();
    for (object, definition, rotation, footprint, share) in all {
        let built = share.map_or(1.0, |share| share.min(0.99));
        scene.instances.push(Instance { object, built, ..footprint.instance(world, definition, rotation) });
    }
}

fn entity_at(caller: &mut Caller, x: f64, y: f64) -> ScriptResult<Option<EntityId>> {
    let cell = caller.world.resource::<Land>().cell_at(x, y)?;
    Ok(caller.world.resource::<Occupants>().at(cell).last().map(EntityId))
}

fn entities_in(caller: &mut Caller, region: Data<Region>) -> ScriptResult<Vec<EntityId>> {
    let zone = Zone::of(caller, Some(region), caller.world.resource::<Land>().size(), 1.0)?;
    let mut ids: Vec<_> = zone.rows().flat_map(|row| caller.world.resource::<Occupants>().within(row)).collect();
    caller.charge(zone.bounds().count() / 4 + 8 * ids.len());
    ids.sort_unstable();
    ids.dedup();
    Ok(ids.into_iter().map(EntityId).collect())
}

fn mark_at(caller: &mut Caller, x: f64, y: f64) -> ScriptResult<Data<Mark>> {
    Ok(Data(caller.world.resource::<Occupants>().marking(caller.world.resource::<Land>().fine_cell_at(x, y)?).mark))
}

fn rotation(caller: &mut Caller, entity: Live) -> ScriptResult<Option<u32>> {
    Ok(caller.world.get::<Placed>(entity.entity).map(|placed| placed.rotation.into()))
}
