//! The land: a height at each corner of the cells, and a kind of ground in each. Scripts shape it.

mod script;
mod ways;

use std::sync::Arc;

use bevy_ecs::prelude::*;
use modstead_content::{Color, Id, Kind};
use modstead_grid::{Area, Cell, Layer};
use modstead_runtime::view::{Scene, Terrain};
use modstead_runtime::{Definitions, Engine, GameWorld, Part};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use ways::Ways;

/// One step of height, in cells.
pub const HEIGHT_STEP: f32 = 0.125;
const BARE_COLOR: Color = Color([122, 118, 104]);

/// What the surface of a cell is.
#[derive(Deserialize, JsonSchema)]
pub struct Ground {
    /// Its colour.
    pub color: Color,
    /// How many times as long it takes to cross as the fastest ground. Nothing can cross ground of cost 0.
    #[serde(default = "one")]
    pub cost: u8,
    /// Whether anything can be placed on it.
    #[serde(default = "yes")]
    pub buildable: bool,
}

fn one() -> u8 {
    1
}

fn yes() -> bool {
    true
}

impl Kind for Ground {
    const NAME: &'static str = "ground";
}

/// A scenario's map, which starts flat. Without one, the map is 64 by 64 cells of bare ground.
#[derive(Deserialize, JsonSchema)]
pub struct Map {
    /// Its cells from west to east, and from north to south.
    #[schemars(inner(range(min = 1, max = 2048)))]
    pub size: [u32; 2],
    /// The ground that every cell starts with.
    pub ground: Option<Id<Ground>>,
    /// Water drawn over whatever lies below a height. It is only a picture: ground decides what can be crossed.
    pub water: Option<Water>,
}

/// The surface of a map's water.
#[derive(Deserialize, JsonSchema)]
pub struct Water {
    /// Its height, in the terrain's steps of an eighth of a cell.
    pub level: f32,
    /// Its colour.
    pub color: Color,
}

impl Part for Map {
    const NAME: &'static str = "map";
}

/// The saved land.
#[derive(Resource, Default, Serialize, Deserialize)]
pub struct Land {
    /// At the corners, so one larger than the map each way.
    heights: Layer<i16>,
    /// Positions in `palette`.
    grounds: Layer<u16>,
    palette: Vec<Option<Id<Ground>>>,
    /// Where the camera starts.
    home: Option<[f32; 2]>,
    #[serde(skip)]
    picture: Option<Arc<Terrain>>,
}

impl Land {
    /// The map's cells each way.
    pub fn size(&self) -> [u32; 2] {
        self.grounds.size()
    }

    /// All of the map's cells.
    pub fn area(&self) -> Area {
        self.grounds.area()
    }

    /// A cell's ground; `None` where it is bare, or off the map.
    pub fn ground(&self, cell: Cell) -> Option<Id<Ground>> {
        *self.palette.get(usize::from(self.grounds.get(cell)?))?
    }

    /// The lowest and the highest of the corners of an area's cells.
    pub fn height_range(&self, area: Area) -> [i16; 2] {
        let corners = Area { max: area.max.map(|at| at.saturating_add(1)), ..area }.within(self.heights.area());
        let heights = || corners.cells().filter_map(|corner| self.heights.get(corner));
        [heights().min().unwrap_or(0), heights().max().unwrap_or(0)]
    }
}

/// Adds the mechanism.
pub fn register(engine: &mut Engine) {
    engine
        .kind::<Ground>()
        .component::<Map>(&["scenario"])
        .saved_resource::<Land>("land")
        .review(|world, review| {
            for ground in &mut world.resource_mut::<Land>().palette {
                ground.take_if(|id| !review.keep(id, 1));
            }
        })
        .on_new_game(lay_out)
        .on_content(|world| {
            world.resource_mut::<Land>().picture = None;
            world.insert_resource(Ways::new(world.resource(), world.resource()));
        })
        .view(publish);
    script::register(engine);
}

fn map<'d>(world: &World, definitions: &'d Definitions) -> Option<&'d Map> {
    definitions.part(world.scenario()?)
}

fn lay_out(world: &mut World) {
    let definitions = world.definitions();
    let (size, ground) = map(world, &definitions).map_or(([64, 64], None), |map| (map.size, map.ground));
    let (heights, grounds) = (Layer::new(size.map(|cells| cells + 1), 0), Layer::new(size, 0));
    world.insert_resource(Land { heights, grounds, palette: vec![ground], home: None, picture: None });
}

fn publish(world: &mut World, scene: &mut Scene) {
    let definitions = world.definitions();
    let water = map(world, &definitions).and_then(|map| map.water.as_ref());
    let land = world.resource_mut::<Land>().into_inner();
    if land.picture.is_none() {
        let color =
            |cell| land.ground(cell).and_then(|id| definitions.get(id)).map_or(BARE_COLOR, |ground| ground.color);
        land.picture = Some(Arc::new(Terrain {
            size: land.size(),
            heights: land.heights.cells().iter().map(|&steps| f32::from(steps) * HEIGHT_STEP).collect(),
            colors: land.area().cells().map(color).collect(),
            water: water.map(|water| (water.level * HEIGHT_STEP, water.color)),
        }));
    }
    (scene.terrain, scene.home) = (land.picture.clone(), land.home);
}
