//! Cheapest paths on the walking grid, by A*. The answer depends only on the grid and the query.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::{Area, Cell, DIAGONAL_STEP, STRAIGHT_STEP, WalkGrid};

const DIRECTIONS: [Cell; 8] = [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [-1, 1], [1, -1], [-1, -1]];

#[derive(Clone, Copy, Default)]
struct Visit {
    cost: u32,
    /// The search that this belongs to, so that nothing has to be cleared between searches.
    search: u32,
    /// The direction of the step that led here.
    direction: u8,
}

/// The working memory of a search, kept from one to the next.
#[derive(Default)]
pub struct Pathfinder {
    visits: Vec<Visit>,
    search: u32,
    /// By estimated total, and among equals the one nearest the goal.
    open: BinaryHeap<Reverse<(u32, u32, Cell)>>,
}

impl Pathfinder {
    /// The turning points of a cheapest path to any cell of `goal`, from `start` to the end, with straight or
    /// diagonal runs between them.
    pub fn find(&mut self, grid: &mut WalkGrid, start: Cell, goal: Area) -> Option<Vec<Cell>> {
        if !grid.connects(start, goal) {
            return None;
        }
        let (grid, costs) = (&*grid, grid.costs());
        self.search = self.search.wrapping_add(1);
        if self.visits.len() != costs.cells().len() || self.search == 0 {
            (self.visits, self.search) = (vec![Visit::default(); costs.cells().len()], 1);
        }
        let estimate = |cell: Cell| {
            let [across, down] = goal.gap(cell);
            STRAIGHT_STEP * across.abs_diff(down) + DIAGONAL_STEP * across.min(down)
        };
        self.visits[costs.index(start)?] = Visit { cost: 0, search: self.search, direction: 0 };
        self.open.clear();
        self.open.push(Reverse((estimate(start), estimate(start), start)));
        while let Some(Reverse((total, left, cell))) = self.open.pop() {
            let cost = self.visits[costs.index(cell)?].cost;
            if left == 0 {
                return Some(self.trace(grid, start, cell));
            } else if total > cost.saturating_add(left) {
                continue;
            }
            for (direction, [dx, dy]) in (0..).zip(DIRECTIONS) {
                let next = [cell[0] + dx, cell[1] + dy];
                let Some(cost) = grid.step_cost(cell, next).map(|step| cost.saturating_add(step)) else { continue };
                let visit = &mut self.visits[costs.index(next)?];
                if visit.search != self.search || cost < visit.cost {
                    *visit = Visit { cost, search: self.search, direction };
                    self.open.push(Reverse((cost.saturating_add(estimate(next)), estimate(next), next)));
                }
            }
        }
        None
    }

    fn trace(&self, grid: &WalkGrid, start: Cell, end: Cell) -> Vec<Cell> {
        let (mut points, mut cell, mut heading) = (Vec::new(), end, None);
        while let Some(index) = grid.costs().index(cell).filter(|_| cell != start) {
            let direction = self.visits[index].direction;
            if heading.replace(direction) != Some(direction) {
                points.push(cell);
            }
            cell = [0, 1].map(|axis| cell[axis] - DIRECTIONS[usize::from(direction)][axis]);
        }
        points.push(start);
        points.reverse();
        points
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::Layer;

    const SIDE: i32 = 20;

    fn walked_cost(grid: &WalkGrid, points: &[Cell]) -> u32 {
        let mut total = 0;
        for run in points.windows(2) {
            let [across, down] = Area::of(run[0]).gap(run[1]);
            assert!(across == 0 || down == 0 || across == down, "{run:?} is not a straight or diagonal run");
            let mut cell = run[0];
            while cell != run[1] {
                let next = [0, 1].map(|axis| cell[axis] + (run[1][axis] - cell[axis]).signum());
                total += grid.step_cost(cell, next).expect("every step is allowed");
                cell = next;
            }
        }
        total
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]
        #[test]
        fn paths_and_islands_match_the_oracle_as_the_map_changes(
            costs in prop::collection::vec(0u8..3, (SIDE * SIDE) as usize),
            rounds in prop::collection::vec(([0..SIDE, 0..SIDE], 0u8..5, [0..SIDE, 0..SIDE], [0..SIDE, 0..SIDE], 0..2), 12),
        ) {
            let mut layer = Layer::new([SIDE as u32; 2], 0);
            layer.cells_mut().copy_from_slice(&costs);
            let (mut grid, mut finder) = (WalkGrid::new(layer), Pathfinder::default());
            for (edited, cost, start, goal, reach) in rounds {
                grid.set_cost(edited, cost);
                let goal = Area::of(goal).grown(reach);
                let path = finder.find(&mut grid, start, goal);

                let steps = |&cell: &Cell| {
                    let around = Area::of(cell).grown(1).cells().filter(|next| *next != cell);
                    around.filter_map(|next| Some((next, grid.step_cost(cell, next)?))).collect::<Vec<_>>()
                };
                let best = pathfinding::prelude::dijkstra(&start, steps, |cell| goal.contains(*cell));
                let best = best.filter(|_| grid.is_open(start)).map(|(_, cost)| cost);
                prop_assert_eq!(path.as_ref().map(|points| walked_cost(&grid, points)), best);
                prop_assert!(path.is_none_or(|points| points[0] == start && goal.contains(*points.last().unwrap())));
                prop_assert_eq!(grid.connects(start, goal), best.is_some());
            }
        }
    }

    #[test]
    fn a_path_does_not_cut_a_corner() {
        let mut grid = WalkGrid::new(Layer::new([2, 2], 1));
        grid.set_cost([1, 0], 0);
        assert_eq!(Pathfinder::default().find(&mut grid, [0, 0], Area::of([1, 1])), Some(vec![[0, 0], [0, 1], [1, 1]]));
        grid.set_cost([0, 1], 0);
        assert_eq!(Pathfinder::default().find(&mut grid, [0, 0], Area::of([1, 1])), None);
    }
}
