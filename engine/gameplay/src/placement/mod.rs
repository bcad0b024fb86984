//! Objects that stand on the map: which cells they take, and where one may go.
//!
//! An object of any kind with a `size` can be placed. It is solid but for its last row and column of fine cells, so
//! there is always a lane between two neighbours.

mod occupancy;

use bevy_ecs::prelude::*;
use modstead_grid::{Area, Cell, FINE_PER_CELL};
use modstead_runtime::view::{Instance, Scene};
use modstead_runtime::{
    Access, Caller, DefinitionId, Definitions, Engine, EntityId, GameWorld, Message, ObjectId, Outcome, ScriptResult,
};
use serde::{Deserialize, Serialize};

pub use occupancy::Occupants;

use crate::models::model_of;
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
pub struct Footprint(pub Area);

/// Marks a placed object that is not yet built, with how far along it is. Its components do nothing yet.
#[derive(Component, Default, Serialize, Deserialize)]
pub struct Unfinished {
    /// Ticks of work done.
    pub work: u32,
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

    /// The cells that a definition would take here.
    pub fn footprint(self, definitions: &Definitions, definition: DefinitionId) -> Footprint {
        Footprint(Area::new(self.cell, size(definitions, definition, self.rotation)))
    }
}

impl Footprint {
    /// Its solid fine cells.
    pub fn solid(self) -> Area {
        Area { min: self.0.min.map(|at| at * FINE_PER_CELL), max: self.0.max.map(|at| at * FINE_PER_CELL) }
    }

    /// The fine cells from which a unit can reach it.
    pub fn surroundings(self) -> Area {
        self.solid().grown(1)
    }

    /// The middle of its cells.
    pub fn middle(self) -> [f64; 2] {
        [0, 1].map(|axis| f64::from(self.0.min[axis] + self.0.max[axis] + 1) / 2.0)
    }

    /// Whether something can be put here, on ground whose corners differ by at most `max_slope` steps.
    pub fn check(self, world: &World, max_slope: u16) -> Outcome {
        let (land, definitions) = (world.resource::<Land>(), world.resource::<Definitions>());
        if self.0.within(land.area()) != self.0 {
            return Err(Message::new("off_map"));
        }
        let other =
            world.resource::<Occupants>().within(self.0).find_map(|id| world.get::<DefinitionId>(world.find(id)?));
        let mut grounds = self.0.cells().filter_map(|cell| land.ground(cell));
        let [low, high] = land.height_range(self.0);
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

    /// The picture of a definition that stands here.
    pub fn instance(self, world: &mut World, definition: DefinitionId, rotation: u8) -> Instance {
        let [low, high] = world.resource::<Land>().height_range(self.0).map(f32::from);
        // The solid part lies a quarter of a cell to the north-west of the middle.
        let [x, z] = self.middle().map(|at| at as f32 - 0.25);
        Instance {
            object: ObjectId::default(),
            slot: 0,
            model: model_of(world, definition),
            position: [x, (low + high) / 2.0 * HEIGHT_STEP, z],
            yaw: f32::from(rotation) * std::f32::consts::FRAC_PI_2,
            built: 1.0,
            extent: [0, 1].map(|axis| (self.0.max[axis] - self.0.min[axis]) as f32 + 0.5),
        }
    }
}

/// Adds the mechanism.
pub fn register(engine: &mut Engine) {
    engine
        .texts(include_str!("en.ftl"))
        .saved_component::<Placed>("placed")
        .saved_component::<Unfinished>("unfinished")
        .view(publish)
        .function("game.entity_at(x, y)", Access::Read, "What is placed at a point.", entity_at);
    occupancy::register(engine);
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
    Ok(caller.world.resource::<Occupants>().within(Area::of(cell)).next().map(EntityId))
}
