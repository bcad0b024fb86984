//! Paths and islands on a weighted grid that changes. An answer depends only on the grid and the query, never on the
//! edits or the queries that came before.

mod grid;
mod patch;
mod region;
mod route;
mod search;
mod smooth;
mod table;
#[cfg(test)]
mod tests;
mod tile;

use std::cell::RefCell;
use std::num::NonZeroU64;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use fearless_simd::Level;
use rayon::prelude::*;

pub use grid::{BLOCKED, DIAGONAL_STEP, FINE_PER_CELL, Link, STRAIGHT_STEP, WalkGrid, heading, step_cost};
use grid::{gap, octile};
pub use region::Island;
use region::{Damage, Region};
use search::Field;
use tile::{PITCH, tiles_at};

use crate::{Area, Cell, Layer};

/// A detour through a gate weighs most on a short way. One of up to this many steps is searched for cell by cell,
/// unless it is nearly direct.
const SHORT_STEPS: u32 = 80;
/// A direct way can still miss cheaper ground beside it. One of up to this many steps is searched for too, unless it
/// costs nearly the least that any could.
const VERY_SHORT_STEPS: u32 = 24;
/// A batch with fewer queries than this is done before another thread would have started on it.
const QUERIES_PER_TASK: usize = 4;

static EDITIONS: AtomicU64 = AtomicU64::new(1);

thread_local! {
    static SCRATCH: RefCell<(route::Scratch, Field)> = RefCell::default();
}

/// A way from a start to a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
    /// The start, each turning point, and the end, with straight or diagonal runs between them.
    pub points: Vec<Cell>,
    /// The positions of the points that are reached by a link instead.
    pub jumps: Vec<usize>,
    /// The sum of its steps and links.
    pub cost: u32,
}

impl Path {
    /// Where it ends.
    pub fn end(&self) -> Cell {
        self.points[self.points.len() - 1]
    }

    /// Adds a stretch without links, leaving out the points at which it does not turn.
    fn add_walk(&mut self, points: impl Iterator<Item = Cell>) {
        let (first, mut last_heading) = (self.points.len(), [0; 2]);
        for point in points {
            let Some(last) = self.points[first..].last_mut() else {
                self.points.push(point);
                continue;
            };
            match heading(*last, point) {
                [0, 0] => {}
                same if same == last_heading => *last = point,
                other => (last_heading, ()) = (other, self.points.push(point)),
            }
        }
    }

    /// The length that is walked, whatever the ground costs.
    pub fn length(&self) -> u32 {
        let walked = self.points.windows(2).zip(1..).filter(|(_, end)| !self.jumps.contains(end));
        walked.map(|(run, _)| octile(gap(run[0], run[1]))).fold(0, u32::saturating_add)
    }
}

/// A grid, and what makes paths on it fast. Edits are cheap; the next query repairs what they touched.
pub struct Navigator {
    grid: WalkGrid,
    root: Region,
    level: Level,
    is_ready: bool,
    edition: u64,
    /// For each tile that has been asked about since the last edit, its island if it has only one.
    islands: Vec<OnceLock<Option<Island>>>,
}

impl Navigator {
    /// For a grid with these costs, from 1 up, or [`BLOCKED`].
    pub fn new(costs: Layer<u8>) -> Self {
        let [across, down] = costs.size().map(|cells| cells.saturating_sub(1).div_ceil(PITCH as u32));
        // Links are joined where two halves meet, so there are always two.
        let root = Region::new(Area::new([0, 0], [across.max(2), down.max(1)]));
        Self { grid: WalkGrid::new(costs), root, level: Level::new(), is_ready: false, edition: 0, islands: Vec::new() }
    }

    /// The costs and links.
    pub fn grid(&self) -> &WalkGrid {
        &self.grid
    }

    /// Gives each cell of an area a cost.
    pub fn set_costs(&mut self, area: Area, mut cost: impl FnMut(Cell) -> u8) {
        let mut last = None;
        for cell in area.within(self.grid.costs().area()).cells() {
            if self.grid.set_cost(cell, cost(cell)) {
                let tiles = tiles_at(cell, self.root.tiles);
                if last.replace(tiles) != Some(tiles) {
                    self.root.damage(tiles, Damage::Cells);
                    self.is_ready = false;
                }
            }
        }
    }

    /// Replaces all links.
    pub fn set_links(&mut self, links: &[Link]) {
        for end in self.grid.set_links(links) {
            self.root.damage(tiles_at(end, self.root.tiles), Damage::Links);
            self.is_ready = false;
        }
    }

    /// Repairs what edits have touched, and gives what answers queries.
    pub fn ready(&mut self) -> Ready<'_> {
        let all = self.root.tiles;
        self.root.repair(self.level, &self.grid, all);
        if !std::mem::replace(&mut self.is_ready, true) {
            self.edition = EDITIONS.fetch_add(1, Ordering::Relaxed);
            self.islands.clear();
            self.islands.resize_with(all.count(), OnceLock::new);
        }
        Ready(self)
    }

    /// A number that no other grid has, nor this one after an edit; none while there is something to repair. It may spare
    /// a check, but must not decide anything, since it differs from run to run.
    pub fn edition(&self) -> Option<NonZeroU64> {
        NonZeroU64::new(self.edition).filter(|_| self.is_ready)
    }

    /// What answers queries, unless there is something to repair.
    pub fn if_ready(&self) -> Option<Ready<'_>> {
        self.is_ready.then_some(Ready(self))
    }
}

/// A navigator with nothing left to repair. Threads can share it.
#[derive(Clone, Copy)]
pub struct Ready<'a>(&'a Navigator);

impl<'a> Ready<'a> {
    /// The costs and links.
    pub fn grid(self) -> &'a WalkGrid {
        &self.0.grid
    }

    /// The island of an open cell, looked up without a search.
    pub fn island(self, cell: Cell) -> Option<Island> {
        let Navigator { grid, root, islands, .. } = self.0;
        let tile = [0, 1].map(|axis| (cell[axis] / PITCH).min(root.tiles.max[axis]));
        let look_up = || root.anchor(tile, cell).err();
        let known = grid.is_open(cell).then(|| &islands[(tile[1] * (root.tiles.max[0] + 1) + tile[0]) as usize])?;
        known.get_or_init(|| root.is_whole(tile).then(look_up)?).or_else(look_up)
    }

    /// Whether there is a path from a cell to any cell of an area.
    pub fn connects(self, from: Cell, to: Area) -> bool {
        self.island(from).is_some_and(|home| self.touches(home, to))
    }

    /// Whether any cell of an area is on an island.
    pub fn touches(self, island: Island, area: Area) -> bool {
        area.within(self.grid().costs().area()).cells().any(|cell| self.island(cell) == Some(island))
    }

    /// A path to the nearest cell of some areas. It is found whenever there is one, and is nearly the cheapest.
    pub fn path(self, start: Cell, goals: &[Area]) -> Option<Path> {
        let Navigator { grid, root, level, .. } = self.0;
        let nearest = |goal: &Area| [0, 1].map(|axis| start[axis].min(goal.max[axis]).max(goal.min[axis]));
        let end = goals.iter().map(nearest).min_by_key(|end| octile(gap(start, *end).map(|gap| gap.min(1 << 16))));
        let end = end.filter(|_| grid.is_open(start))?;
        let direct = octile(gap(start, end).map(|gap| gap.min(1 << 16)));
        let floor = direct * u32::from(grid.range[0]);
        if !grid.has_links()
            && grid.is_open(end)
            && goals.iter().any(|goal| goal.contains(end))
            && let Some((turn, _)) = smooth::shortcut(grid, start, end, floor + 1)
        {
            let mut path = Path { points: Vec::with_capacity(3), jumps: Vec::new(), cost: floor };
            path.add_walk([start, turn, end].into_iter());
            return Some(path);
        }
        SCRATCH.with_borrow_mut(|(scratch, field)| {
            let path = route::find(*level, grid, root, start, goals, scratch)?;
            let length = path.length();
            let nearly_direct = direct + direct / 12;
            let is_detour = length <= SHORT_STEPS * STRAIGHT_STEP && (length > nearly_direct || !path.jumps.is_empty());
            let is_dear =
                length <= VERY_SHORT_STEPS * STRAIGHT_STEP && path.cost > nearly_direct * u32::from(grid.range[0]);
            if !is_detour && !is_dear {
                return Some(path);
            }
            // No goal beyond the way that has been found can be better.
            let near = Area::of(start).grown((path.cost / STRAIGHT_STEP / u32::from(grid.range[0])) as i32);
            let near: Vec<_> = goals.iter().map(|goal| goal.within(near)).chain([Area::of(path.end())]).collect();
            field.aim(grid, &near, Some(start));
            field.path_from(grid, start)
        })
    }

    /// For each start, a cheapest path to the nearest cell of some areas; and how many cells were looked at, which may be
    /// all of their islands'. Several starts share one search.
    pub fn exact_paths(self, starts: &[Cell], goals: &[Area]) -> (Vec<Option<Path>>, usize) {
        let cells = goals.iter().flat_map(|goal| goal.within(self.grid().costs().area()).cells());
        let mut islands: Vec<Island> = cells.filter_map(|cell| self.island(cell)).collect();
        islands.dedup();
        SCRATCH.with_borrow_mut(|(_, field)| {
            field.aim(self.grid(), goals, if let [only] = starts { Some(*only) } else { None });
            let mut path =
                |start: Cell| islands.contains(&self.island(start)?).then(|| field.path_from(self.grid(), start))?;
            (starts.iter().map(|start| path(*start)).collect(), field.settled)
        })
    }

    /// [`Ready::path`] for each of many starts and their goals, on all threads.
    pub fn paths(self, queries: &[(Cell, impl AsRef<[Area]> + Sync)]) -> Vec<Option<Path>> {
        queries
            .par_iter()
            .with_min_len(QUERIES_PER_TASK)
            .map(|(start, goals)| self.path(*start, goals.as_ref()))
            .collect()
    }
}
