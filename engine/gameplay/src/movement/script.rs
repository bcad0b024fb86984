//! The Lua functions that find paths.

use bevy_ecs::prelude::*;
use modstead_content::{Diagnostic, Id};
use modstead_grid::{Area, Cell, FINE_PER_CELL, Path, STRAIGHT_STEP};
use modstead_runtime::{Access, Caller, Data, Engine, EntityId, FactionId, GameWorld, ScriptResult};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Movement, Traveller, Ways};
use crate::placement::Footprint;
use crate::terrain::{Land, middle_of_fine};
use crate::units::Walker;

/// The most starts, and the most goals, in one call.
const MAX_PLACES: usize = 10_000;
/// What a script is charged, in steps, for a path to one goal, and for each further goal.
const PATH_STEPS: [usize; 2] = [1000, 200];
/// The same for each cell that an exact search looks at.
const CELL_STEPS: usize = 6;

/// Where a path starts or ends.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Place {
    /// A point.
    Point {
        /// From the west edge.
        x: f64,
        /// From the north edge.
        y: f64,
    },
    /// Where a unit is, or from where a placed object is reached.
    Entity(EntityId),
}

#[derive(Default, Deserialize, JsonSchema)]
struct Options {
    /// By default that of the entity that starts.
    movement: Option<Id<Movement>>,
    /// By default that entity's owner, or for a point the player.
    faction: Option<FactionId>,
    /// Finds a cheapest path, cell by cell.
    #[serde(default)]
    exact: bool,
}

#[derive(Serialize, JsonSchema)]
struct Waypoint {
    x: f64,
    y: f64,
    /// It is reached by a portal's link.
    #[serde(skip_serializing_if = "Option::is_none")]
    jump: Option<bool>,
}

#[derive(Serialize, JsonSchema)]
struct Route {
    points: Vec<Waypoint>,
    /// The cells that are walked.
    length: f64,
    /// The same, each times its cost, and with the links.
    cost: f64,
    /// Which of the goals it ends at.
    goal: usize,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
enum Found {
    Route(Route),
    None(bool),
}

pub(super) fn register(engine: &mut Engine) {
    engine
        .function("game.connects(from, to, options)", Access::Read, "Whether there is a path, without a search.", connects)
        .function("game.path(from, to, options)", Access::Read, "A path as its turning points, or nil if there is none.", path)
        .function("game.path_to_nearest(from, goals, options)", Access::Read, "A path to the nearest of many goals.", path_to_nearest)
        .function(
            "game.paths(starts, goals, options)",
            Access::Read,
            "For each of many starts, a path to the nearest goal, or false. They are found on all threads, or with `exact` by one shared search.",
            paths,
        )
        .function("game.walking_cost(x, y, options)", Access::Read, "The cost of the fine cell at a point; 0 if it cannot be entered.", cost_at);
}

impl Place {
    fn entity(self, world: &World) -> ScriptResult<Option<Entity>> {
        let Self::Entity(EntityId(id)) = self else { return Ok(None) };
        world
            .find(id)
            .map(Some)
            .ok_or_else(|| Diagnostic::error(format!("object {} no longer exists, or is parked", id.0)))
    }

    /// The fine cells that count as being there.
    fn cells(self, world: &World) -> ScriptResult<Area> {
        if let Self::Point { x, y } = self {
            return world.resource::<Land>().fine_cell_at(x, y).map(Area::of);
        }
        let cells = |entity| {
            world
                .get::<Walker>(entity)
                .map(|it| Area::of(it.cell))
                .or_else(|| Some(world.get::<Footprint>(entity)?.approach))
        };
        self.entity(world)?
            .and_then(cells)
            .ok_or_else(|| Diagnostic::error("a path joins points, and objects that are on the map"))
    }
}

impl Options {
    fn given(options: Option<Data<Self>>) -> Self {
        options.map(|options| options.0).unwrap_or_default()
    }

    /// The grid to use for a start, and the cell to start from.
    fn set_out(&self, world: &mut World, start: Place) -> ScriptResult<(usize, Cell)> {
        let player = || Traveller { movement: None, faction: Some(world.player()) };
        let own = start.entity(world)?.map_or_else(player, |entity| Traveller::of(world, entity));
        let who = Traveller {
            movement: self.movement.or(own.movement),
            faction: self.faction.map(|it| it.0).or(own.faction),
        };
        let (cells, way) = (start.cells(world)?, Ways::prepare(world, who));
        let grid = world.resource_mut::<Ways>().into_inner().at(way).grid();
        Ok((way, cells.cells().find(|cell| grid.is_open(*cell)).unwrap_or(cells.min)))
    }
}

/// The paths from some starts to the nearest of some goals.
pub struct Plans {
    /// The fine cells of each goal.
    pub goals: Vec<Area>,
    /// For each start, its path and the position of its goal.
    pub paths: Vec<Option<(Path, usize)>>,
}

impl Plans {
    /// Finds the cheapest for a script, and charges it.
    pub fn exact(caller: &mut Caller, starts: &[Place], goals: &[Place]) -> ScriptResult<Self> {
        Self::with(caller, starts, goals, &Options { exact: true, ..Options::default() })
    }

    fn with(caller: &mut Caller, starts: &[Place], goals: &[Place], options: &Options) -> ScriptResult<Self> {
        if starts.len().max(goals.len()) > MAX_PLACES {
            return Err(Diagnostic::error(format!("one call takes up to {MAX_PLACES} starts and as many goals")));
        }
        let goals: Vec<Area> = goals.iter().map(|goal| goal.cells(caller.world)).collect::<ScriptResult<_>>()?;
        let set_out =
            |(at, start): (usize, &Place)| options.set_out(caller.world, *start).map(|(way, cell)| (way, at, cell));
        let mut starts: Vec<_> = starts.iter().enumerate().map(set_out).collect::<ScriptResult<_>>()?;
        starts.sort_unstable();
        let mut paths = vec![None; starts.len()];
        for crowd in starts.chunk_by(|one, other| one.0 == other.0) {
            let ready = caller.world.resource_mut::<Ways>().into_inner().at(crowd[0].0).ready();
            let (cells, each) =
                (crowd.iter().map(|(.., cell)| *cell), PATH_STEPS[0] + PATH_STEPS[1] * goals.len().saturating_sub(1));
            // Each start looks at each goal, so many of both are better served by one search, which is exact besides.
            let is_shared =
                options.exact || crowd.len() * each > CELL_STEPS * ready.grid().costs().cells().len().max(1 << 20);
            let (found, steps) = if is_shared {
                let (found, looked_at) = ready.exact_paths(&cells.collect::<Vec<_>>(), &goals);
                (found, looked_at * CELL_STEPS + crowd.len() * PATH_STEPS[1])
            } else {
                (ready.paths(&cells.map(|cell| (cell, &goals)).collect::<Vec<_>>()), crowd.len() * each)
            };
            caller.charge(steps);
            for ((_, at, _), path) in crowd.iter().zip(found) {
                paths[*at] = path
                    .and_then(|path| goals.iter().position(|goal| goal.contains(path.end())).map(|goal| (path, goal)));
            }
        }
        Ok(Self { goals, paths })
    }
}

impl Route {
    fn new((path, goal): (Path, usize)) -> Self {
        let in_cells = |length: u32| f64::from(length) / f64::from(FINE_PER_CELL as u32 * STRAIGHT_STEP);
        let waypoint = |(at, fine): (usize, &Cell)| {
            let [x, y] = middle_of_fine(*fine);
            Waypoint { x, y, jump: path.jumps.contains(&at).then_some(true) }
        };
        let points = path.points.iter().enumerate().map(waypoint).collect();
        Self { points, length: in_cells(path.length()), cost: in_cells(path.cost), goal: goal + 1 }
    }
}

fn connects(
    caller: &mut Caller,
    from: Data<Place>,
    to: Data<Place>,
    options: Option<Data<Options>>,
) -> ScriptResult<bool> {
    caller.charge(100);
    let ((way, start), goal) = (Options::given(options).set_out(caller.world, from.0)?, to.0.cells(caller.world)?);
    Ok(caller.world.resource_mut::<Ways>().at(way).ready().connects(start, goal))
}

fn path(
    caller: &mut Caller,
    from: Data<Place>,
    to: Data<Place>,
    options: Option<Data<Options>>,
) -> ScriptResult<Option<Data<Route>>> {
    path_to_nearest(caller, from, Data(vec![to.0]), options)
}

fn path_to_nearest(
    caller: &mut Caller,
    from: Data<Place>,
    goals: Data<Vec<Place>>,
    options: Option<Data<Options>>,
) -> ScriptResult<Option<Data<Route>>> {
    Ok(Plans::with(caller, &[from.0], &goals.0, &Options::given(options))?
        .paths
        .pop()
        .flatten()
        .map(Route::new)
        .map(Data))
}

fn paths(
    caller: &mut Caller,
    starts: Data<Vec<Place>>,
    goals: Data<Vec<Place>>,
    options: Option<Data<Options>>,
) -> ScriptResult<Data<Vec<Found>>> {
    let all = Plans::with(caller, &starts.0, &goals.0, &Options::given(options))?.paths.into_iter();
    Ok(Data(all.map(|path| path.map(Route::new).map_or(Found::None(false), Found::Route)).collect()))
}

fn cost_at(caller: &mut Caller, x: f64, y: f64, options: Option<Data<Options>>) -> ScriptResult<u32> {
    let (way, cell) = Options::given(options).set_out(caller.world, Place::Point { x, y })?;
    Ok(caller.world.resource_mut::<Ways>().at(way).grid().costs().get(cell).unwrap_or(0).into())
}
