//! Exact distances within a square of 16 by 16 cells. All cells are relaxed at once, in SIMD, until none changes: at
//! this size that is many times faster than any queue.

use fearless_simd::{Level, dispatch};

use super::grid::{BLOCKED, DIAGONAL_STEP, DIRECTIONS, FAR, STRAIGHT_STEP, WalkGrid, octile, step_between};
use crate::Cell;

pub(super) const SIDE: usize = 16;
pub(super) const CELLS: usize = SIDE * SIDE;
/// Room before and after the cells, so that every neighbour can be read without a test.
const MARGIN: usize = 32;
const PADDED: usize = MARGIN + CELLS + MARGIN;
/// From a cell to its neighbours to the east, south-west, south and south-east.
const OFFSETS: [usize; 4] = [1, SIDE - 1, SIDE, SIDE + 1];

/// A cell of a patch: its row times 16, plus its column.
pub(super) type Spot = u8;
/// A distance for each spot.
pub(super) type Distances = [u32; CELLS];

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Padded<T>([T; PADDED]);

/// The costs of a square of the grid. What is beyond the grid is blocked.
pub(super) struct Patch {
    pub corner: Cell,
    costs: Padded<u8>,
    /// The cost of every cell, if they are all open and alike.
    pub uniform: Option<u8>,
}

/// A type to add distances in. Its greatest value means no way.
trait Lane: Copy + Ord + Into<u32> {
    const NONE: Self;
    fn of(distance: u32) -> Self;
    fn plus(self, other: Self) -> Self;
}

impl Lane for u16 {
    const NONE: Self = Self::MAX;

    #[inline(always)]
    fn of(distance: u32) -> Self {
        distance as Self
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.saturating_add(other)
    }
}

impl Lane for u32 {
    const NONE: Self = FAR;

    #[inline(always)]
    fn of(distance: u32) -> Self {
        distance
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.wrapping_add(other)
    }
}

impl Patch {
    pub(super) fn read(grid: &WalkGrid, corner: Cell) -> Self {
        let ([width, height], [x, y]) = (grid.costs().size().map(|it| it as usize), corner.map(|it| it as usize));
        let (mut costs, columns) = (Padded([BLOCKED; PADDED]), SIDE.min(width.saturating_sub(x)));
        for (row, into) in (y..height).zip(costs.0[MARGIN..][..CELLS].chunks_exact_mut(SIDE)).filter(|_| columns > 0) {
            match &grid.costs().cells()[row * width + x..] {
                from if columns == SIDE => into.copy_from_slice(&from[..SIDE]),
                from => into[..columns].copy_from_slice(&from[..columns]),
            }
        }
        let first = costs.0[MARGIN];
        let differences = costs.0[MARGIN..][..CELLS].iter().fold(0, |bits, cost| bits | (cost ^ first));
        Self { corner, costs, uniform: (differences == 0 && first != BLOCKED).then_some(first) }
    }

    pub(super) fn costs(&self) -> &[u8] {
        &self.costs.0[MARGIN..][..CELLS]
    }

    pub(super) fn spot(&self, cell: Cell) -> Spot {
        spot_in(self.corner, cell)
    }

    /// The distance from each spot to the nearest of some open ones.
    pub(super) fn distances(&self, level: Level, sources: &[Spot], out: &mut Distances) {
        dispatch!(level, _ => match (self.uniform, sources) {
            (Some(cost), &[source]) => {
                let [x, y] = [u32::from(source) % 16, u32::from(source) / 16];
                for (spot, distance) in out.iter_mut().enumerate() {
                    *distance = octile([x.abs_diff(spot as u32 % 16), y.abs_diff(spot as u32 / 16)]) * u32::from(cost);
                }
            }
            // Twice as many narrow lanes fit a register, and only very dear ground outgrows them.
            _ => {
                if self.relax::<u16>(sources, out) > u32::from(u16::MAX) - DIAGONAL_STEP * 256 {
                    self.relax::<u32>(sources, out);
                }
            }
        });
    }

    /// Returns the greatest distance found.
    #[inline(always)]
    fn relax<T: Lane>(&self, sources: &[Spot], out: &mut Distances) -> u32 {
        let (costs, mut steps) = (&self.costs.0, [Padded([T::NONE; PADDED]); 4]);
        for at in MARGIN..MARGIN + CELLS {
            let (own, west, east, south) = (costs[at], costs[at - 1], costs[at + 1], costs[at + SIDE]);
            let [west, east] =
                [if at % SIDE == 0 { BLOCKED } else { west }, if at % SIDE == SIDE - 1 { BLOCKED } else { east }];
            let step = |length, to: u8, beside: u8| match own.min(to).min(beside) {
                BLOCKED => T::NONE,
                _ => T::of(step_between(length, own, to)),
            };
            steps[0].0[at] = step(STRAIGHT_STEP, east, own);
            steps[1].0[at] = step(DIAGONAL_STEP, costs[at + SIDE - 1], west.min(south));
            steps[2].0[at] = step(STRAIGHT_STEP, south, own);
            steps[3].0[at] = step(DIAGONAL_STEP, costs[at + SIDE + 1], east.min(south));
        }
        let [mut one, mut other] = [Padded([T::NONE; PADDED]); 2];
        sources.iter().for_each(|spot| one.0[MARGIN + usize::from(*spot)] = T::of(0));
        loop {
            improve(&steps, &one, &mut other);
            if !improve(&steps, &other, &mut one) {
                break;
            }
        }
        let mut greatest = 0;
        for (distance, found) in out.iter_mut().zip(&one.0[MARGIN..]) {
            *distance = if *found == T::NONE { FAR } else { (*found).into() };
            greatest = greatest.max(if *found == T::NONE { 0 } else { (*found).into() });
        }
        greatest
    }

    /// Walks downhill from a spot to a source, and visits each spot at which it turns and the last.
    pub(super) fn descend(&self, distances: &Distances, mut spot: Spot, mut visit: impl FnMut(Spot)) {
        let (costs, mut heading) = (self.costs(), None);
        while distances[usize::from(spot)] > 0 {
            let ([x, y], at) = ([i32::from(spot) % 16, i32::from(spot) / 16], usize::from(spot));
            let leads_down = |[dx, dy]: &Cell| {
                let [next, one, other] =
                    [dx + 16 * dy, *dx, 16 * dy].map(|offset| usize::from(spot.wrapping_add(offset as u8)));
                let length = if *dx != 0 && *dy != 0 { DIAGONAL_STEP } else { STRAIGHT_STEP };
                distances[next] + step_between(length, costs[at], costs[next]) == distances[at]
                    && ((x + dx) | (y + dy)) & !15 == 0
                    && costs[one].min(costs[other]) != BLOCKED
            };
            let [dx, dy] = heading.filter(leads_down).unwrap_or_else(|| {
                heading.into_iter().for_each(|_| visit(spot));
                DIRECTIONS.into_iter().find(leads_down).expect("a distance comes from a neighbour")
            });
            (heading, spot) = (Some([dx, dy]), spot.wrapping_add((dx + 16 * dy) as u8));
        }
        visit(spot);
    }
}

/// Gives each cell the best of its own distance and those through its neighbours. Returns whether any changed.
#[inline(always)]
fn improve<T: Lane>(steps: &[Padded<T>; 4], from: &Padded<T>, to: &mut Padded<T>) -> bool {
    let mut changed = false;
    for at in MARGIN..MARGIN + CELLS {
        let mut best = from.0[at];
        for (steps, offset) in steps.iter().zip(OFFSETS) {
            best = best.min(from.0[at + offset].plus(steps.0[at])).min(from.0[at - offset].plus(steps.0[at - offset]));
        }
        changed |= best != from.0[at];
        to.0[at] = best;
    }
    changed
}

#[inline]
pub(super) fn spot_in(corner: Cell, cell: Cell) -> Spot {
    (cell[0] - corner[0] + 16 * (cell[1] - corner[1])) as Spot
}

#[inline]
pub(super) fn cell_in(corner: Cell, spot: Spot) -> Cell {
    [corner[0] + i32::from(spot % 16), corner[1] + i32::from(spot / 16)]
}
