//! The walking grid: what each cell costs, and the links that join distant ones.
//!
//! Movement is in eight directions, and a diagonal step needs both cells beside it to be open. A step costs its length
//! times the mean of its two cells' costs, and so is the same both ways.

use std::collections::BTreeMap;

use crate::{Area, Cell, Layer};

/// The walking grid has this many cells along each side of a building cell.
pub const FINE_PER_CELL: i32 = 2;
/// The cost of a cell that cannot be entered.
pub const BLOCKED: u8 = 0;
/// The length of a step along a row or a column.
pub const STRAIGHT_STEP: u32 = 70;
/// The length of a diagonal step. 99/70 is within 0.01% of √2.
pub const DIAGONAL_STEP: u32 = 99;
/// No way. Two of these add up without overflow. A way that costs as much, 30 million steps of cost 1, counts as none.
pub(super) const FAR: u32 = u32::MAX / 2;
/// Each is followed by its opposite.
pub(super) const DIRECTIONS: [Cell; 8] = [[1, 1], [-1, -1], [1, -1], [-1, 1], [1, 0], [-1, 0], [0, 1], [0, -1]];

/// The cost of a step of some length between two open cells.
#[inline(always)]
pub(super) fn step_between(length: u32, one: u8, other: u8) -> u32 {
    length * (u32::from(one) + u32::from(other)) / 2
}

/// The length of the shortest way across so many columns and rows, with nothing in it.
#[inline(always)]
pub(super) fn octile([across, down]: [u32; 2]) -> u32 {
    STRAIGHT_STEP * across.abs_diff(down) + DIAGONAL_STEP * across.min(down)
}

#[inline(always)]
pub(super) fn gap(one: Cell, other: Cell) -> [u32; 2] {
    [one[0].abs_diff(other[0]), one[1].abs_diff(other[1])]
}

/// The step that leads from one cell towards another: -1, 0 or 1 on each axis.
#[inline(always)]
pub fn heading(from: Cell, to: Cell) -> Cell {
    [(to[0] - from[0]).signum(), (to[1] - from[1]).signum()]
}

/// The cost of a step to a neighbouring cell among some costs, if the step can be taken.
#[inline]
pub fn step_cost(costs: &Layer<u8>, from: Cell, to: Cell) -> Option<u32> {
    let open = |cell| costs.get(cell).filter(|&cost| cost != BLOCKED);
    let (own, other) = (open(from)?, open(to)?);
    if from[0] == to[0] || from[1] == to[1] {
        return Some(step_between(STRAIGHT_STEP, own, other));
    }
    open([from[0], to[1]]).and(open([to[0], from[1]])).map(|_| step_between(DIAGONAL_STEP, own, other))
}

/// A way between two cells that need not be neighbours, such as a stair. It works both ways while both are open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Link {
    /// The two cells.
    pub ends: [Cell; 2],
    /// What crossing it costs, where a step on ground of cost 1 is [`STRAIGHT_STEP`].
    pub cost: u32,
}

/// Costs of cells, and links.
pub struct WalkGrid {
    costs: Layer<u8>,
    /// How many cells have each cost.
    counts: [u32; 256],
    /// The least and the greatest cost of an open cell.
    pub(super) range: [u8; 2],
    /// The cheapest link from each end to each other, with the end's row first.
    links: BTreeMap<(Cell, Cell), u32>,
}

impl WalkGrid {
    /// A grid with these costs, from 1 up, or [`BLOCKED`].
    pub fn new(costs: Layer<u8>) -> Self {
        let mut counts = [0; 256];
        costs.cells().chunk_by(u8::eq).for_each(|run| counts[usize::from(run[0])] += run.len() as u32);
        let mut grid = Self { costs, counts, range: [1; 2], links: BTreeMap::new() };
        grid.find_range();
        grid
    }

    fn find_range(&mut self) {
        let mut used = (1..=u8::MAX).filter(|cost| self.counts[usize::from(*cost)] > 0);
        let least = used.next().unwrap_or(1);
        self.range = [least, used.next_back().unwrap_or(least)];
    }

    /// Every cell's cost.
    pub fn costs(&self) -> &Layer<u8> {
        &self.costs
    }

    /// Returns whether that changed it.
    pub(super) fn set_cost(&mut self, cell: Cell, cost: u8) -> bool {
        let Some(old) = self.costs.get(cell).filter(|old| *old != cost) else { return false };
        self.costs.set(cell, cost);
        self.counts[usize::from(old)] -= 1;
        self.counts[usize::from(cost)] += 1;
        if self.counts[usize::from(old)] == 0 || self.counts[usize::from(cost)] == 1 {
            self.find_range();
        }
        true
    }

    /// Replaces all links, and returns the ends of those that came, went or changed.
    pub(super) fn set_links(&mut self, links: &[Link]) -> Vec<Cell> {
        let mut new = BTreeMap::new();
        let is_usable =
            |link: &&Link| link.ends[0] != link.ends[1] && link.ends.iter().all(|end| self.costs.index(*end).is_some());
        for &Link { ends: [one, other], cost } in links.iter().filter(is_usable) {
            for key in [([one[1], one[0]], other), ([other[1], other[0]], one)] {
                let cheapest = new.entry(key).or_insert(FAR);
                *cheapest = cost.clamp(1, *cheapest);
            }
        }
        let old = std::mem::replace(&mut self.links, new);
        let changed = old.keys().chain(self.links.keys()).filter(|key| old.get(key) != self.links.get(key));
        changed.map(|([y, x], _)| [*x, *y]).collect()
    }

    pub(super) fn has_links(&self) -> bool {
        !self.links.is_empty()
    }

    /// The links that have an end in an area: that end, the other, and the cost. Either end may be blocked.
    pub fn links_from(&self, area: Area) -> impl Iterator<Item = (Cell, Cell, u32)> {
        let rows = ([area.min[1], area.min[0]], [i32::MIN; 2])..=([area.max[1], area.max[0]], [i32::MAX; 2]);
        let all = self.links.range(rows).map(|(([y, x], other), cost)| ([*x, *y], *other, *cost));
        all.filter(move |(end, ..)| area.contains(*end))
    }

    /// Whether a cell is inside the grid and not blocked.
    #[inline]
    pub fn is_open(&self, cell: Cell) -> bool {
        self.costs.get(cell).is_some_and(|cost| cost != BLOCKED)
    }

    /// The cost of a step to a neighbouring cell, if the step can be taken.
    #[inline]
    pub fn step_cost(&self, from: Cell, to: Cell) -> Option<u32> {
        step_cost(&self.costs, from, to)
    }

    /// The cost of a straight or diagonal run from an open cell to one inside the grid; [`FAR`] if it is blocked.
    #[inline]
    pub(super) fn run_cost(&self, from: Cell, to: Cell) -> u32 {
        let (cells, width, [dx, dy]) = (self.costs.cells(), self.costs.size()[0] as isize, heading(from, to));
        let (across, down, [columns, rows]) = (dx as isize, dy as isize * width, gap(from, to));
        let mut at = (from[1] as isize * width + from[0] as isize) as usize;
        let (mut sum, length) = (0, if dx != 0 && dy != 0 { DIAGONAL_STEP } else { STRAIGHT_STEP });
        for _ in 0..columns.max(rows) {
            let [next, one, other] = [across + down, across, down].map(|offset| cells[at.wrapping_add_signed(offset)]);
            if next.min(one).min(other) == BLOCKED {
                return FAR;
            }
            sum += step_between(length, cells[at], next);
            at = at.wrapping_add_signed(across + down);
        }
        sum
    }

    /// The open cell nearest to one, looking at most `reach` cells away.
    pub fn nearest_open(&self, cell: Cell, reach: i32) -> Option<Cell> {
        let distance = |other: &Cell| gap(cell, *other).map(|gap| u64::from(gap).pow(2)).iter().sum::<u64>();
        let within =
            |radius| Area::of(cell).grown(radius).within(self.costs.area()).cells().filter(|at| self.is_open(*at));
        // Doubling the radius keeps a near answer cheap.
        let radii = std::iter::successors(Some(0), |radius| (*radius < reach).then(|| reach.min(1.max(radius * 2))));
        radii.into_iter().find_map(|radius| within(radius).min_by_key(distance))
    }
}
