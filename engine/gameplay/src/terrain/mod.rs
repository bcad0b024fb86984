//! The land: a height at each corner of the cells, and a kind of ground in each. Scripts shape it.

mod script;

use std::sync::Arc;

use bevy_ecs::prelude::*;
use modstead_content::{Color, Id, Kind};
use modstead_grid::{Area, Cell, FINE_PER_CELL, Journal, Layer};
use modstead_runtime::view::{Scene, Terrain};
use modstead_runtime::{Definitions, Engine, GameWorld, Part};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(crate) use script::cell_at;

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

pub(crate) fn one() -> u8 {
    1
}

pub(crate) fn yes() -> bool {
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

impl Map {
    /// The size of the map of a scenario that has none.
    pub const DEFAULT_SIZE: [u32; 2] = [64, 64];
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
    /// The cells whose ground, height or objects have changed.
    #[serde(skip)]
    pub edits: Journal,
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

    /// Gives a value for the ground under any fine cell, from that for each kind of ground.
    pub fn by_ground<T: Copy + Default, F: Fn(Option<Id<Ground>>) -> T>(
        &self,
        value: F,
    ) -> impl Fn(Cell) -> T + use<'_, T, F> {
        let values: Vec<T> = self.palette.iter().copied().map(value).collect();
        move |fine| {
            let position = self.grounds.get(fine.map(|at| at.div_euclid(FINE_PER_CELL)));
            position.and_then(|position| values.get(usize::from(position)).copied()).unwrap_or_default()
        }
    }

    /// The height at a point that is given in quarters of a cell, in sixteenths of a step. Beyond the edge it is that of the edge.
    pub fn exact_height(&self, quarters: Cell) -> i32 {
        let [x, y] = [0, 1].map(|axis| quarters[axis].min(4 * self.size()[axis] as i32));
        let corner = |across, down| i32::from(self.heights.get([x / 4 + across, y / 4 + down]).unwrap_or(0));
        let along = |down| corner(0, down) * (4 - x % 4) + corner(1, down) * (x % 4);
        along(0) * (4 - y % 4) + along(1) * (y % 4)
    }

    /// The lowest and the highest of the corners of an area's cells.
    pub fn height_range(&self, area: Area) -> [i16; 2] {
        let corners = Area { max: area.max.map(|at| at.saturating_add(1)), ..area }.within(self.heights.area());
        let heights = corners.rows().flat_map(|row| self.heights.run(row));
        let [low, high] =
            heights.fold([i16::MAX, i16::MIN], |[low, high], height| [low.min(*height), high.max(*height)]);
        if low > high { [0; 2] } else { [low, high] }
    }
}

/// The fine cell that holds a point on the map.
pub fn fine_cell(point: [f64; 2]) -> Cell {
    point.map(|at| (at * f64::from(FINE_PER_CELL)) as i32)
}

/// The point in the middle of a fine cell.
pub fn middle_of_fine(fine: Cell) -> [f64; 2] {
    fine.map(|at| (f64::from(at) + 0.5) / f64::from(FINE_PER_CELL))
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
        .on_content(|world| world.resource_mut::<Land>().picture = None)
        .view(publish);
    script::register(engine);
}

fn map<'d>(world: &World, definitions: &'d Definitions) -> Option<&'d Map> {
    definitions.part(world.scenario()?)
}

fn lay_out(world: &mut World) {
    let definitions = world.definitions();
    let (size, ground) = map(world, &definitions).map_or((Map::DEFAULT_SIZE, None), |map| (map.size, map.ground));
    let (heights, grounds) = (Layer::new(size.map(|cells| cells + 1), 0), Layer::new(size, 0));
    world.insert_resource(Land { heights, grounds, palette: vec![ground], ..Land::default() });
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
