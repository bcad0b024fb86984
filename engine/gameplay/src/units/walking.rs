//! Walks units along their paths, and finds them new ones when the way is built over.

use std::num::NonZeroU64;

use bevy_ecs::prelude::*;
use modstead_content::{OrderedMap, TICKS_PER_SECOND};
use modstead_grid::{Area, Cell, FINE_PER_CELL, Path, heading};
use modstead_runtime::{DefinitionId, EntityId, Event, GameWorld, ObjectId, Owner, Roster, Sort};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{NUDGE_REACH, Unit};
use crate::movement::{CELL_LENGTH, Traveller, Way, Ways};
use crate::placement::{Mark, Occupants};
use crate::terrain::middle_of_fine;

/// Progress is kept in this many parts of the grid's unit of length, so that slow speeds keep their precision.
const PRECISION: u32 = 16;
/// Once in so many ticks, a unit looks along so many steps of its path for what has been put in the way.
const LOOK_INTERVAL: u64 = 16;
const LOOK_STEPS: usize = 128;
/// Once in so many, one that stands or is in the middle of a step looks whether it still can.
const FOOTING_INTERVAL: u64 = 8;
/// So many searches for open ground are made in a tick. The other units that need one wait for a later tick.
const MAX_NUDGES: usize = 64;

/// Where a unit is, and where it is going.
#[derive(Component, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Walker {
    /// The fine cell that it is in, or is leaving.
    pub cell: Cell,
    /// The turning points still ahead, the next one last.
    route: Vec<Cell>,
    /// The positions of those that are reached by a link.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    jumps: Vec<usize>,
    /// How far it is into its next step.
    progress: u32,
    /// How far that is when the step is done.
    stride: u32,
    /// The direction that it faces.
    pub(super) facing: Cell,
    /// The fine cells that it is bound for. With no route, it gets one in the next tick.
    goal: Option<Area>,
    /// Whether a script sent it, and so hears how the walk ends.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(super) is_sent: bool,
    /// The edition of the grid on which its route was found. While that lasts, nothing can be in its way.
    #[serde(skip)]
    edition: Option<NonZeroU64>,
}

/// A unit that a script sent somewhere has arrived, or has no way left.
#[derive(Serialize, JsonSchema)]
pub(super) struct WalkEnded {
    /// The unit.
    entity: EntityId,
    /// False if it was cut off.
    arrived: bool,
}

impl Event for WalkEnded {
    const NAME: &'static str = "walk_ended";
}

impl Walker {
    pub(super) fn at(cell: Cell) -> Self {
        Self { cell, facing: [0, 1], ..Self::default() }
    }

    /// Whether it has somewhere to go. It stops when it arrives, and when no way is left.
    pub fn is_walking(&self) -> bool {
        self.goal.is_some() || !self.route.is_empty()
    }

    /// Stops where it is.
    pub fn stop(&mut self) {
        *self = Self { cell: self.cell, facing: self.facing, ..Self::default() };
    }

    /// Sets out for any fine cell of an area, by a path if one is known already.
    pub(super) fn set_out(&mut self, goal: Area, path: Option<&Path>) {
        self.lose_route();
        (self.goal, self.is_sent) = (Some(goal), false);
        path.into_iter().for_each(|path| self.follow(path));
    }

    fn follow(&mut self, path: &Path) {
        self.route = path.points[1..].iter().rev().copied().collect();
        self.jumps = path.jumps.iter().map(|at| path.points.len() - 1 - at).collect();
    }

    fn is_on_link(&self) -> bool {
        self.jumps.contains(&self.route.len().wrapping_sub(1))
    }

    /// It keeps the part of a step that it has taken, or a unit that is sent anew in every tick would never move.
    fn lose_route(&mut self) {
        (self.route, self.jumps, self.edition) = (Vec::new(), Vec::new(), None);
    }

    /// Turns towards the nearest cell of an area.
    pub fn face(&mut self, area: Area) {
        self.facing = heading(self.cell, [0, 1].map(|axis| self.cell[axis].clamp(area.min[axis], area.max[axis])));
    }

    /// Where it is on the map, part-way through its step.
    pub fn point(&self) -> [f64; 2] {
        let is_stepping = self.stride > 0 && !self.is_on_link();
        let share = if is_stepping { f64::from(self.progress) / f64::from(self.stride) } else { 0.0 };
        [0, 1].map(|axis| {
            middle_of_fine(self.cell)[axis] + f64::from(self.facing[axis]) * share / f64::from(FINE_PER_CELL)
        })
    }

    /// The cell after one on the way to the route's point at a position, and the time to it, if it can be entered.
    fn step(&self, way: &Way, from: Cell, position: usize) -> Option<(Cell, u32)> {
        let point = self.route[position];
        if self.jumps.contains(&position) {
            let link =
                way.grid().links_from(Area::of(from)).find(|(_, end, _)| *end == point && way.grid().is_open(point));
            return link.map(|(_, end, cost)| (end, cost));
        }
        let [across, down] = heading(from, point);
        let next = [from[0] + across, from[1] + down];
        Some((next, way.step_time(from, next)?))
    }

    fn sees_obstacle(&self, way: &Way) -> bool {
        let (mut cell, mut left) = (self.cell, self.route.len());
        for _ in 0..LOOK_STEPS {
            let Some(position) = left.checked_sub(1) else { break };
            let Some((next, _)) = self.step(way, cell, position) else { return true };
            (cell, left) = (next, left - usize::from(next == self.route[position]));
        }
        false
    }

    /// Spends a tick without a look at the grid, if it is standing or stays within its step.
    fn is_uneventful(&mut self, distance: u32) -> bool {
        let is_within_step = !self.route.is_empty() && self.progress > 0 && self.progress + distance < self.stride;
        self.progress += if is_within_step { distance } else { 0 };
        is_within_step || !self.is_walking()
    }

    fn advance(&mut self, way: &Way, distance: u32) {
        let mut unspent = Some(distance);
        while let Some(position) = self.route.len().checked_sub(1) {
            let Some((next, time)) = self.step(way, self.cell, position) else { break };
            if let Some(distance) = unspent.take() {
                // What it has done of a slow step counts for no more than the same share of a quick one.
                if time * PRECISION < self.stride {
                    self.progress =
                        (u64::from(self.progress) * u64::from(time * PRECISION) / u64::from(self.stride)) as u32;
                }
                self.progress += distance;
            }
            (self.facing, self.stride) = (heading(self.cell, next), time * PRECISION);
            let Some(left) = self.progress.checked_sub(self.stride) else { return };
            (self.cell, self.progress) = (next, left);
            self.route.pop_if(|point| *point == next);
        }
        self.lose_route();
        self.progress = 0;
    }
}

/// Sends a unit to any fine cell of an area. Returns whether there is a way; if not, nothing changes.
pub fn walk_to(world: &mut World, unit: Entity, goal: Area) -> bool {
    let (Some(start), who) = (world.get::<Walker>(unit).map(|walker| walker.cell), Traveller::of(world, unit)) else {
        return false;
    };
    let connects = Ways::of(world, who).ready().connects(start, goal);
    let mut walker = world.get_mut::<Walker>(unit).expect("just read");
    if connects {
        walker.set_out(goal, None);
    }
    connects
}

type Walkers = QueryState<(&'static ObjectId, Entity, &'static DefinitionId, &'static Owner, &'static mut Walker)>;

/// A unit that needs a closer look.
struct Case {
    id: ObjectId,
    unit: Entity,
    way: usize,
    distance: u32,
}

pub(super) fn walk(world: &mut World, walkers: &mut Walkers) {
    let (definitions, tick) = (world.definitions(), world.tick());
    let sorts = world.resource::<Roster>().sorts();
    let sorts: Vec<_> =
        sorts.filter_map(|(sort, _)| Some((sort, definitions.get::<Unit>(sort.definition.of_kind()?)?))).collect();
    let gait = |&(sort, unit): &(Sort, &Unit)| {
        let distance = unit.speed * f64::from(CELL_LENGTH * PRECISION) / f64::from(TICKS_PER_SECOND);
        let way = Ways::prepare(world, Traveller { movement: unit.movement, faction: sort.owner });
        ((sort.definition.id, sort.owner.unwrap_or_default()), (way, distance.round() as u32))
    };
    let gaits: OrderedMap<_, _> = sorts.iter().map(gait).collect();

    let mut ended = Vec::new();
    world.resource_scope(|world, mut ways: Mut<Ways>| {
        let (mut stuck, mut lost, mut sort, mut gait) = (Vec::new(), Vec::new(), None, (0, 0));
        for (&id, unit, definition, owner, mut walker) in walkers.iter_mut(world) {
            if sort.replace((definition.id, owner.0)) != Some((definition.id, owner.0)) {
                gait = gaits[&(definition.id, owner.0)];
            }
            let (position, distance) = gait;
            if !id.is_due(tick, FOOTING_INTERVAL) && walker.is_uneventful(distance) {
                continue;
            }
            let (way, case) = (&*ways.at(position), Case { id, unit, way: position, distance });
            let is_sure = walker.edition.is_some() && walker.edition == way.edition();
            if !is_sure && !way.grid().is_open(walker.cell) {
                stuck.push(case);
            } else if walker.is_walking() {
                let looks = !is_sure && id.is_due(tick, LOOK_INTERVAL);
                if walker.route.is_empty() || (looks && walker.sees_obstacle(way)) {
                    lost.push(case);
                } else {
                    carry_on(&mut walker, way, &case, &mut ended);
                }
            }
        }
        nudge(world, &mut ways, stuck, &mut ended);
        route(world, &mut ways, lost, &mut ended);
    });
    sorts.into_iter().for_each(|(sort, _)| crate::position::note_moves(world, sort));
    ended.sort_unstable_by_key(|event| event.entity.0);
    // A handler may remove a unit that is further down the list.
    ended.into_iter().for_each(|event| world.find(event.entity.0).into_iter().for_each(|_| world.emit(&event)));
}

fn carry_on(walker: &mut Walker, way: &Way, case: &Case, ended: &mut Vec<WalkEnded>) {
    walker.advance(way, case.distance);
    if walker.route.is_empty() && walker.goal.is_none_or(|goal| goal.contains(walker.cell)) {
        end(walker, case, true, ended);
    }
}

fn end(walker: &mut Walker, case: &Case, arrived: bool, ended: &mut Vec<WalkEnded>) {
    ended.extend(walker.is_sent.then_some(WalkEnded { entity: EntityId(case.id), arrived }));
    walker.stop();
}

/// Moves units out of cells that they can no longer be in. One that is inside an object goes to the nearest open ground.
/// One whose ground has failed it goes no further than the next cell, since a wall may lie beyond, or else is stranded.
fn nudge(world: &mut World, ways: &mut Ways, mut stuck: Vec<Case>, ended: &mut Vec<WalkEnded>) {
    let (tick, mut searches) = (world.tick(), 0..MAX_NUDGES);
    stuck.sort_unstable_by_key(|case| modstead_grid::mix(tick, case.id.0));
    for case in stuck {
        let (grid, cell) = (ways.at(case.way).grid(), world.get::<Walker>(case.unit).expect("just listed").cell);
        let mut open = grid.nearest_open(cell, 1);
        if open.is_none() && world.resource::<Occupants>().marking(cell).mark > Mark::Clear {
            let Some(_) = searches.next() else { continue };
            open = grid.nearest_open(cell, NUDGE_REACH);
        }
        let mut walker = world.get_mut::<Walker>(case.unit).expect("just listed");
        walker.lose_route();
        (walker.cell, walker.progress) = (open.unwrap_or(cell), 0);
        if open.is_none() {
            end(&mut walker, &case, false, ended);
        }
    }
}

/// Finds paths for units, in one batch for each walking grid.
fn route(world: &mut World, ways: &mut Ways, mut lost: Vec<Case>, ended: &mut Vec<WalkEnded>) {
    lost.sort_unstable_by_key(|case| case.way);
    for batch in lost.chunk_by(|one, other| one.way == other.way) {
        let way = ways.at(batch[0].way);
        let walkers = batch.iter().map(|case| world.get::<Walker>(case.unit).expect("just listed"));
        let queries: Vec<_> = walkers.map(|walker| (walker.cell, walker.goal.as_slice())).collect();
        let paths = way.ready().paths(&queries);
        for (case, path) in batch.iter().zip(paths) {
            let mut walker = world.get_mut::<Walker>(case.unit).expect("just listed");
            walker.lose_route();
            match path {
                Some(path) => {
                    walker.follow(&path);
                    walker.edition = way.edition();
                    carry_on(&mut walker, way, case, ended);
                }
                None => end(&mut walker, case, false, ended),
            }
        }
    }
}
