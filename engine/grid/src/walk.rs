//! The walking grid: what each fine cell costs to enter, and the islands that say at once whether a path exists.
//!
//! Movement is in eight directions, and a diagonal step needs both cells beside it to be open.

use crate::{Area, Cell, Layer};

/// The walking grid has this many cells along each side of a building cell.
pub const FINE_PER_CELL: i32 = 2;
/// The cost of a cell that cannot be entered.
pub const BLOCKED: u8 = 0;
/// The length of a step along a row or a column.
pub const STRAIGHT_STEP: u32 = 70;
/// The length of a diagonal step. 99/70 is within 0.01% of √2.
pub const DIAGONAL_STEP: u32 = 99;

/// Costs of fine cells.
#[derive(Default)]
pub struct WalkGrid {
    costs: Layer<u8>,
    /// A number that open cells share if they are connected, and 0 for blocked ones. Worked out on demand.
    islands: Option<Layer<u32>>,
}

impl WalkGrid {
    /// A grid with these costs, from 1 up, or [`BLOCKED`].
    pub fn new(costs: Layer<u8>) -> Self {
        Self { costs, islands: None }
    }

    /// Every cell's cost.
    pub fn costs(&self) -> &Layer<u8> {
        &self.costs
    }

    /// Changes a cell's cost.
    pub fn set_cost(&mut self, cell: Cell, cost: u8) {
        if self.is_open(cell) != (cost != BLOCKED) {
            self.islands = None;
        }
        self.costs.set(cell, cost);
    }

    /// Whether a cell is inside the grid and not blocked.
    pub fn is_open(&self, cell: Cell) -> bool {
        self.costs.get(cell).is_some_and(|cost| cost != BLOCKED)
    }

    /// The length of a step to a neighbouring cell times that cell's cost, if the step can be taken.
    pub fn step_cost(&self, from: Cell, to: Cell) -> Option<u32> {
        let cost = self.costs.get(to).filter(|&cost| cost != BLOCKED)?;
        if from[0] == to[0] || from[1] == to[1] {
            return Some(STRAIGHT_STEP * u32::from(cost));
        }
        (self.is_open([from[0], to[1]]) && self.is_open([to[0], from[1]])).then_some(DIAGONAL_STEP * u32::from(cost))
    }

    /// A number that the open cells share if they are connected. It lasts until a cell opens or closes.
    pub fn island(&mut self, cell: Cell) -> Option<u32> {
        self.islands.get_or_insert_with(|| label_islands(&self.costs)).get(cell).filter(|&island| island != 0)
    }

    /// Whether there is a path from a cell to any cell of an area.
    pub fn connects(&mut self, from: Cell, to: Area) -> bool {
        let home = self.island(from);
        home.is_some() && to.within(self.costs.area()).cells().any(|cell| self.island(cell) == home)
    }

    /// The open cell nearest to one, looking at most `reach` cells away.
    pub fn nearest_open(&self, cell: Cell, reach: i32) -> Option<Cell> {
        let distance = |other: &Cell| Area::of(cell).gap(*other).map(|gap| u64::from(gap).pow(2)).iter().sum::<u64>();
        let within =
            |radius| Area::of(cell).grown(radius).within(self.costs.area()).cells().filter(|at| self.is_open(*at));
        // Doubling the radius keeps a near answer cheap.
        let radii = std::iter::successors(Some(1), |radius| (*radius < reach).then(|| reach.min(radius * 2)));
        radii.into_iter().find_map(|radius| within(radius).min_by_key(distance))
    }
}

/// Since corners cannot be cut, cells are connected exactly if they are by straight steps alone.
fn label_islands(costs: &Layer<u8>) -> Layer<u32> {
    let (mut islands, mut count, mut frontier) = (Layer::new(costs.size(), 0), 0, Vec::new());
    for seed in costs.area().cells() {
        let is_new = |islands: &Layer<u32>, cell| islands.get(cell) == Some(0) && costs.get(cell) != Some(BLOCKED);
        if !is_new(&islands, seed) {
            continue;
        }
        count += 1;
        islands.set(seed, count);
        frontier.push(seed);
        while let Some([x, y]) = frontier.pop() {
            for next in [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]] {
                if is_new(&islands, next) {
                    islands.set(next, count);
                    frontier.push(next);
                }
            }
        }
    }
    islands
}
