//! The paths that a script asks for: what its places mean, whose grid they are on, and what it is charged.

use bevy_ecs::prelude::*;
use modstead_content::{Diagnostic, Id, Node, Value};
use modstead_grid::{Area, Cell, Path, Ready};
use modstead_runtime::{Caller, FactionId, GameWorld, ObjectId, ScriptResult};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Movement, Traveller, Ways};
use crate::terrain::Land;

/// The most starts, and the most goals, in one call.
const MAX_PLACES: usize = 10_000;
/// The most fine cells in all the goals of one call.
const MAX_GOAL_CELLS: usize = 1 << 20;
/// What a script is charged, in steps, for a path to one goal, and for each further goal.
const PATH_STEPS: [usize; 2] = [1000, 200];
/// The same for each cell that an exact search looks at.
const CELL_STEPS: usize = 6;

/// Where a path starts or ends.
#[derive(Clone, Copy)]
pub struct Place {
    /// The fine cells that count as being there.
    pub cells: Area,
    /// What is there, unless it is a mere point.
    pub entity: Option<Entity>,
}

impl Place {
    /// An entity, or any table with an `x` and a `y`, given as the argument with a name.
    pub fn given(world: &World, node: &Node, name: &str) -> ScriptResult<Self> {
        let coordinate = |key| node.get(key)?.as_f64().filter(|at| at.is_finite());
        if let Some((x, y)) = coordinate("x").zip(coordinate("y")) {
            return Ok(Self { cells: Area::of(world.resource::<Land>().fine_cell_at(x, y)?), entity: None });
        }
        let Value::Object(id) = node.value else {
            return Err(Diagnostic::error(format!(
                "`{name}` must be an entity, or a point such as {{ x = 3, y = 4 }}"
            )));
        };
        let entity = world.find(ObjectId(id)).ok_or_else(|| {
            Diagnostic::error(format!("`{name}` no longer exists, or is parked")).help("ask `:exists()` first")
        })?;
        let cells = crate::position::surroundings(world, entity);
        Ok(Self {
            cells: cells.ok_or_else(|| Diagnostic::error(format!("`{name}` is not on the map")))?,
            entity: Some(entity),
        })
    }

    /// A list of those.
    pub fn listed(world: &World, node: &Node, name: &str) -> ScriptResult<Vec<Self>> {
        if !node.is_list() || node.items().len() > MAX_PLACES {
            return Err(Diagnostic::error(format!("`{name}` must be a list of up to {MAX_PLACES} entities or points")));
        }
        let place = |(item, position)| {
            Self::given(world, item, name).or_else(|_| Self::given(world, item, &format!("{name}[{position}]")))
        };
        node.items().iter().zip(1..).map(place).collect()
    }

    /// The cell to set out from. A placed object may have several, on different islands.
    pub(super) fn start(self, ready: Ready<'_>, goals: &[Area]) -> Cell {
        if self.cells.count() == 1 {
            return self.cells.min;
        }
        let mut open: Vec<Cell> = self.cells.cells().filter(|cell| ready.grid().is_open(*cell)).collect();
        open.sort_by_cached_key(|cell| goals.iter().take(16).map(|goal| goal.squared_gap(*cell)).min());
        let mut tried = Vec::new();
        let leads_there = |cell: &Cell| {
            let island = Some(ready.island(*cell)).filter(|island| !tried.contains(island));
            tried.extend(island);
            island.is_some() && goals.iter().any(|goal| ready.connects(*cell, *goal))
        };
        open.into_iter().find(leads_there).unwrap_or(self.cells.min)
    }
}

/// Whose path is wanted, and how good.
#[derive(Default, Deserialize, JsonSchema)]
pub struct Options {
    /// By default that of the entity that starts.
    pub movement: Option<Id<Movement>>,
    /// By default that entity's owner, or for a point the player.
    pub faction: Option<FactionId>,
    /// Finds a cheapest path, cell by cell.
    #[serde(default)]
    pub exact: bool,
}

impl Options {
    /// The position of the grid to use for a start.
    pub(super) fn way(&self, world: &mut World, start: Place) -> usize {
        let own = start
            .entity
            .map_or(Traveller { movement: None, faction: Some(world.player()) }, |entity| Traveller::of(world, entity));
        Ways::prepare(
            world,
            Traveller {
                movement: self.movement.or(own.movement),
                faction: self.faction.map(|it| it.0).or(own.faction),
            },
        )
    }
}

/// For each start, a path to the nearest goal and that goal's position.
pub fn plan(
    caller: &mut Caller,
    starts: &[Place],
    goals: &[Place],
    options: &Options,
) -> ScriptResult<Vec<Option<(Path, usize)>>> {
    let goals: Vec<Area> = goals.iter().map(|goal| goal.cells).collect();
    let goal_cells: usize = goals.iter().map(|goal| goal.count()).sum();
    if goal_cells > MAX_GOAL_CELLS {
        return Err(Diagnostic::error(format!("the goals of one call can cover {MAX_GOAL_CELLS} fine cells")));
    }
    let mut order: Vec<_> = starts.iter().map(|start| options.way(caller.world, *start)).zip(0..).collect();
    order.sort_unstable();
    let mut paths = vec![None; starts.len()];
    for crowd in order.chunk_by(|one, other| one.0 == other.0) {
        let ready = caller.world.resource_mut::<Ways>().into_inner().at(crowd[0].0).ready();
        let cells = crowd.iter().map(|(_, at): &(usize, usize)| starts[*at].start(ready, &goals));
        let each = PATH_STEPS[0] + PATH_STEPS[1] * goals.len().saturating_sub(1);
        // Each start looks at each goal, so many of both are better served by one search, which is exact besides.
        let is_shared =
            options.exact || crowd.len() * each > CELL_STEPS * ready.grid().costs().cells().len().max(1 << 20);
        let (found, steps) = if is_shared {
            let (found, looked_at) = ready.exact_paths(&cells.collect::<Vec<_>>(), &goals);
            (found, (looked_at + goal_cells) * CELL_STEPS + crowd.len() * PATH_STEPS[1])
        } else {
            (ready.paths(&cells.map(|cell| (cell, &goals)).collect::<Vec<_>>()), crowd.len() * each)
        };
        caller.charge(steps);
        for ((_, at), path) in crowd.iter().zip(found) {
            paths[*at] =
                path.and_then(|path| goals.iter().position(|goal| goal.contains(path.end())).map(|goal| (path, goal)));
        }
    }
    Ok(paths)
}
