//! The smallest regions: patches that share their edges with their neighbours. Paths cross an edge only at its gates,
//! which depend on that edge's cells alone, so that both sides agree on them.

use fearless_simd::Level;

use super::grid::{BLOCKED, FAR, WalkGrid};
use super::patch::{CELLS, Patch, SIDE, Spot, cell_in};
use super::table::Table;
use crate::{Area, Cell};

/// The cells from one tile's corner to the next one's.
pub(super) const PITCH: i32 = SIDE as i32 - 1;

/// Every line between tiles with a multiple of this number has fewer gates. Those lines bound the large regions, whose
/// cost grows with the cube of their gates.
pub(super) const MAIN_LINES: i32 = 4;
/// The cells from one mark to the next, on the main lines and on the others.
const SPACINGS: [usize; 2] = [8, 5];
/// A stretch of up to this many cells needs no gate if it runs on, at no more cost, to the next mark.
const STUB: usize = 2;

/// A cell at which paths pass between regions.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Gate {
    pub cell: Cell,
    /// The tiles that it leads to. A region that has them all need not show it to its parent.
    pub reach: Area,
}

#[derive(Default)]
pub(super) struct Tile {
    pub corner: Cell,
    /// Of its gates.
    pub spots: Vec<Spot>,
    /// The turning points of the best way from each gate to each earlier one, and where each way's end is in them.
    turns: Vec<Spot>,
    ends: Vec<u32>,
    /// For each open spot, the first gate that it is connected to, or else the first spot. `None` if all share the first gate.
    pub anchors: Option<Box<[Spot; CELLS]>>,
}

/// The tiles that hold a cell: up to four, if it is on their edges.
pub(super) fn tiles_at(cell: Cell, all: Area) -> Area {
    Area { min: cell.map(|at| (at - 1).div_euclid(PITCH)), max: cell.map(|at| at / PITCH) }.within(all)
}

/// Picks gates along an edge, between its corners. Each open stretch gets the cheapest cell near each mark, since a
/// road that crosses the edge is where paths want to.
fn pick_gates(costs: [u8; SIDE], spacing: usize, mut pick: impl FnMut(usize)) {
    let mark = |at: usize| (at + spacing / 2) / spacing * spacing;
    let mut start = 0;
    while start < SIDE {
        let length = (start..SIDE).take_while(|&at| costs[at] != BLOCKED && mark(at) == mark(start)).count();
        if let Some(best) = (start..start + length).min_by_key(|&at| (costs[at], at.abs_diff(mark(at)))) {
            // The stub of a stretch that goes on to another mark is served by that.
            let (own, mut others) = (
                start..start + length,
                if best < mark(best) {
                    mark(best).saturating_sub(spacing)..start
                } else {
                    start + length..SIDE.min(mark(best) + spacing + 1)
                },
            );
            let is_stub = length <= STUB
                && !own.contains(&mark(best).min(SIDE - 1))
                && !others.is_empty()
                && others.all(|at| (1..=costs[best]).contains(&costs[at]));
            if !is_stub && best % (SIDE - 1) != 0 {
                pick(best);
            }
        }
        start += length.max(1);
    }
}

fn gates(grid: &WalkGrid, patch: &Patch, tile: Cell, all: Area) -> Vec<Gate> {
    let (costs, last) = (patch.costs(), SIDE - 1);
    let mut spots = vec![0, last, last * SIDE, CELLS - 1];
    for (first, step, axis, line) in
        [(0, 1, 1, tile[1]), (last * SIDE, 1, 1, tile[1] + 1), (0, SIDE, 0, tile[0]), (last, SIDE, 0, tile[0] + 1)]
    {
        if line > 0 && line <= all.max[axis] {
            pick_gates(
                std::array::from_fn(|at| costs[first + at * step]),
                SPACINGS[usize::from(line % MAIN_LINES != 0)],
                |at| spots.push(first + at * step),
            );
        }
    }
    if grid.has_links() {
        spots.extend(
            grid.links_from(Area::new(patch.corner, [SIDE as u32; 2])).map(|(end, ..)| usize::from(patch.spot(end))),
        );
    }
    spots.sort_unstable();
    spots.dedup();
    let gate = |spot: usize| {
        let cell = cell_in(patch.corner, spot as Spot);
        let far_ends = grid.has_links().then(|| grid.links_from(Area::of(cell))).into_iter().flatten();
        Gate { cell, reach: far_ends.fold(tiles_at(cell, all), |reach, (_, end, _)| reach.joined(tiles_at(end, all))) }
    };
    spots.into_iter().filter(|spot| costs[*spot] != BLOCKED).map(gate).collect()
}

impl Tile {
    /// Works out a tile, its gates, and the distances between them.
    pub(super) fn build(level: Level, grid: &WalkGrid, tile: Cell, all: Area) -> (Self, Vec<Gate>, Table) {
        let patch = Patch::read(grid, tile.map(|at| at * PITCH));
        let gates = gates(grid, &patch, tile, all);
        let spots: Vec<Spot> = gates.iter().map(|gate| patch.spot(gate.cell)).collect();
        let (mut table, mut distances) = (Table::new(spots.len()), [FAR; CELLS]);
        let (mut turns, mut ends) = (Vec::new(), Vec::with_capacity(spots.len() * spots.len() / 2));
        let (mut anchors, mut unanchored, mut anchor_count) = ([0; CELLS], [false; CELLS], 0);
        unanchored.iter_mut().zip(patch.costs()).for_each(|(is_open, cost)| *is_open = *cost != BLOCKED);
        let mut anchor = |spot: Spot, distances: &[u32; CELLS], unanchored: &mut [bool; CELLS]| {
            for at in 0..CELLS {
                anchors[at] = if distances[at] < FAR { spot } else { anchors[at] };
                unanchored[at] &= distances[at] >= FAR;
            }
            anchor_count += 1;
        };
        for (gate, &spot) in spots.iter().enumerate() {
            patch.distances(level, &[spot], &mut distances);
            table
                .row_mut(gate)
                .iter_mut()
                .zip(&spots)
                .for_each(|(distance, other)| *distance = distances[usize::from(*other)]);
            for &earlier in &spots[..gate] {
                // On uniform ground a way is found faster than it is looked up.
                if distances[usize::from(earlier)] < FAR && patch.uniform.is_none() {
                    patch.descend(&distances, earlier, |turn| turns.push(turn));
                    turns.pop();
                }
                ends.extend(patch.uniform.is_none().then_some(turns.len() as u32));
            }
            if unanchored[usize::from(spot)] {
                anchor(spot, &distances, &mut unanchored);
            }
        }
        while let Some(spot) = unanchored.iter().position(|is_left| *is_left) {
            patch.distances(level, &[spot as Spot], &mut distances);
            anchor(spot as Spot, &distances, &mut unanchored);
        }
        let anchors = (anchor_count > usize::from(!spots.is_empty())).then(|| Box::new(anchors));
        (Self { corner: patch.corner, spots, turns, ends, anchors }, gates, table)
    }

    /// Adds the best way from one gate to another to a list of points, without its first.
    pub(super) fn way(&self, from: usize, to: usize, points: &mut Vec<Cell>) {
        let (earlier, later, cell) = (from.min(to), from.max(to), |spot: &Spot| cell_in(self.corner, *spot));
        let pair = later * (later - 1) / 2 + earlier;
        if let Some(&end) = self.ends.get(pair) {
            let turns =
                self.turns[pair.checked_sub(1).map_or(0, |before| self.ends[before] as usize)..end as usize].iter();
            if from < to { points.extend(turns.map(cell)) } else { points.extend(turns.rev().map(cell)) }
        } else {
            points.push(super::smooth::bends(cell(&self.spots[from]), cell(&self.spots[to]))[0]);
        }
        points.push(cell(&self.spots[to]));
    }
}
