//! The Lua functions that find paths.

use modstead_content::Node;
use modstead_grid::{Area, Cell, Path};
use modstead_runtime::{Access, Caller, Data, Engine, ScriptResult};
use schemars::JsonSchema;
use serde::Serialize;

use super::{CELL_LENGTH, Options, Place, Ways, plan};
use crate::terrain::{Land, middle_of_fine};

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
        .function("game.connects(from: Place, to: Place, options)", Access::Read, "Whether there is a path, without a search.", connects)
        .function("game.path(from: Place, to: Place, options)", Access::Read, "A path as its turning points, or nil if there is none.", path)
        .function("game.path_to_nearest(from: Place, goals: Place[], options)", Access::Read, "A path to the nearest of many goals.", path_to_nearest)
        .function(
            "game.paths(starts: Place[], goals: Place[], options)",
            Access::Read,
            "For each of many starts, a path to the nearest goal, or false. They are found on all threads, or with `exact` by one shared search.",
            paths,
        )
        .function("game.walking_cost(x, y, options)", Access::Read, "The cost of the fine cell at a point; 0 if it cannot be entered.", cost_at);
}

impl Route {
    fn new((path, goal): (Path, usize)) -> Self {
        let in_cells = |length: u32| f64::from(length) / f64::from(CELL_LENGTH);
        let waypoint = |(at, fine): (usize, &Cell)| {
            let [x, y] = middle_of_fine(*fine);
            Waypoint { x, y, jump: path.jumps.contains(&at).then_some(true) }
        };
        let points = path.points.iter().enumerate().map(waypoint).collect();
        Self { points, length: in_cells(path.length()), cost: in_cells(path.cost), goal: goal + 1 }
    }
}

type Given = Option<Data<Options>>;

fn or_default(options: Given) -> Options {
    options.map(|options| options.0).unwrap_or_default()
}

fn connects(caller: &mut Caller, from: Node, to: Node, options: Given) -> ScriptResult<bool> {
    let (start, goal) = (Place::given(caller.world, &from, "from")?, Place::given(caller.world, &to, "to")?.cells);
    caller.charge(50 + start.cells.count() + goal.count());
    let way = or_default(options).way(caller.world, start);
    let ready = caller.world.resource_mut::<Ways>().into_inner().at(way).ready();
    Ok(ready.connects(start.start(ready, &[goal]), goal))
}

fn one_route(caller: &mut Caller, from: &Node, goals: &[Place], options: Given) -> ScriptResult<Option<Data<Route>>> {
    let start = Place::given(caller.world, from, "from")?;
    Ok(plan(caller, &[start], goals, &or_default(options))?.pop().flatten().map(Route::new).map(Data))
}

fn path(caller: &mut Caller, from: Node, to: Node, options: Given) -> ScriptResult<Option<Data<Route>>> {
    one_route(caller, &from, &[Place::given(caller.world, &to, "to")?], options)
}

fn path_to_nearest(caller: &mut Caller, from: Node, goals: Node, options: Given) -> ScriptResult<Option<Data<Route>>> {
    one_route(caller, &from, &Place::listed(caller.world, &goals, "goals")?, options)
}

fn paths(caller: &mut Caller, starts: Node, goals: Node, options: Given) -> ScriptResult<Data<Vec<Found>>> {
    let (starts, goals) =
        (Place::listed(caller.world, &starts, "starts")?, Place::listed(caller.world, &goals, "goals")?);
    let all = plan(caller, &starts, &goals, &or_default(options))?.into_iter();
    Ok(Data(all.map(|path| path.map(Route::new).map_or(Found::None(false), Found::Route)).collect()))
}

fn cost_at(caller: &mut Caller, x: f64, y: f64, options: Given) -> ScriptResult<u32> {
    let cell = caller.world.resource::<Land>().fine_cell_at(x, y)?;
    let way = or_default(options).way(caller.world, Place { cells: Area::of(cell), entity: None });
    Ok(caller.world.resource_mut::<Ways>().at(way).grid().costs().get(cell).unwrap_or(0).into())
}
