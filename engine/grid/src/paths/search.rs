//! Exact searches, cell by cell. They run from the goals, so that one search serves many goals or many starts.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Path;
use super::grid::{BLOCKED, DIAGONAL_STEP, DIRECTIONS, FAR, STRAIGHT_STEP, WalkGrid, gap, octile, step_between};
use crate::{Area, Cell};

const FROM_GOAL: u8 = 8;
const BY_LINK: u8 = 9;

#[derive(Clone, Copy, Default)]
struct Visit {
    cost: u32,
    /// The search that this belongs to, so that nothing has to be cleared between searches.
    search: u16,
    /// The direction of the step that led here.
    direction: u8,
    is_final: bool,
}

/// The cost from cells to the nearest goal, by Dijkstra's method. It spreads only as far as it is asked about, so a
/// crowd shares one search. It is of the grid as that was when it was aimed.
#[derive(Default)]
pub(super) struct Field {
    visits: Vec<Visit>,
    search: u16,
    /// The estimated total, then the cost so far inverted, so that among equals the one nearest the end comes first.
    open: BinaryHeap<Reverse<(u64, Cell)>>,
    /// The one start that it heads for, and the most that the rest of a way to it is estimated at.
    start: Option<(Cell, u32)>,
    /// How many cells it has been through.
    pub settled: usize,
}

impl Field {
    /// Begins anew, from the open cells of some areas. With only one start to serve, it heads for that, as A* does.
    pub(super) fn aim(&mut self, grid: &WalkGrid, goals: &[Area], start: Option<Cell>) {
        self.start = start.filter(|start| grid.is_open(*start)).map(|start| {
            let by_link = |(end, _, cost): (Cell, Cell, u32)| cost + u32::from(grid.range[0]) * octile(gap(end, start));
            (start, grid.links_from(grid.costs().area()).map(by_link).min().unwrap_or(FAR))
        });
        (self.search, self.settled) = (self.search.wrapping_add(1), 0);
        if self.visits.len() != grid.costs().cells().len() || self.search == 0 {
            (self.visits, self.search) = (vec![Visit::default(); grid.costs().cells().len()], 1);
        }
        self.open.clear();
        for cell in
            goals.iter().flat_map(|goal| goal.within(grid.costs().area()).cells()).filter(|cell| grid.is_open(*cell))
        {
            self.reach(grid, cell, 0, FROM_GOAL);
        }
    }

    #[inline]
    fn reach(&mut self, grid: &WalkGrid, cell: Cell, cost: u32, direction: u8) {
        let visit = &mut self.visits[cell[1] as usize * grid.costs().size()[0] as usize + cell[0] as usize];
        if cost < FAR && (visit.search != self.search || cost < visit.cost) {
            *visit = Visit { cost, search: self.search, direction, is_final: false };
            let rest =
                self.start.map_or(0, |(start, most)| most.min(u32::from(grid.range[0]) * octile(gap(cell, start))));
            self.open.push(Reverse((u64::from(cost + rest) << 32 | u64::from(!cost), cell)));
        }
    }

    /// The cost of a cheapest path from a cell. Asking about one that has none settles every cell that has.
    fn cost_from(&mut self, grid: &WalkGrid, cell: Cell) -> Option<u32> {
        let (costs, wanted) = (grid.costs(), grid.costs().index(cell).filter(|_| grid.is_open(cell))?);
        while !(self.visits[wanted].search == self.search && self.visits[wanted].is_final) {
            let Reverse((_, here)) = self.open.pop()?;
            let visit = &mut self.visits[costs.index(here)?];
            if std::mem::replace(&mut visit.is_final, true) {
                continue;
            }
            self.settled += 1;
            let (cost, own) = (visit.cost, costs.get(here)?);
            let around = DIRECTIONS.map(|[dx, dy]| costs.get([here[0] + dx, here[1] + dy]).unwrap_or(BLOCKED));
            for (direction, [dx, dy]) in DIRECTIONS.into_iter().enumerate() {
                let beside = around[4 + usize::from(dx < 0)].min(around[6 + usize::from(dy < 0)]);
                let (length, beside) = if direction < 4 { (DIAGONAL_STEP, beside) } else { (STRAIGHT_STEP, own) };
                if around[direction].min(beside) != BLOCKED {
                    let cost = cost + step_between(length, own, around[direction]);
                    self.reach(grid, [here[0] + dx, here[1] + dy], cost, direction as u8);
                }
            }
            if grid.has_links() {
                let links = grid.links_from(Area::of(here)).filter(|(_, end, _)| grid.is_open(*end));
                links.for_each(|(_, end, length)| self.reach(grid, end, cost + length, BY_LINK));
            }
        }
        Some(self.visits[wanted].cost)
    }

    /// A cheapest path from a cell.
    pub(super) fn path_from(&mut self, grid: &WalkGrid, start: Cell) -> Option<Path> {
        let mut path = Path { points: Vec::new(), jumps: Vec::new(), cost: self.cost_from(grid, start)? };
        let visit =
            |cell: Cell| Some(self.visits[grid.costs().index(cell)?]).filter(|visit| visit.search == self.search);
        let mut from = start;
        loop {
            let back = |cell: &Cell| {
                DIRECTIONS.get(usize::from(visit(*cell)?.direction)).map(|[dx, dy]| [cell[0] - dx, cell[1] - dy])
            };
            path.add_walk(std::iter::successors(Some(from), back));
            let end = visit(path.end())?;
            if end.direction == FROM_GOAL {
                return Some(path);
            }
            let leads_here =
                |(_, other, cost): &(Cell, Cell, u32)| visit(*other).is_some_and(|it| it.cost + cost == end.cost);
            from = grid.links_from(Area::of(path.end())).find(leads_here)?.1;
            path.jumps.push(path.points.len());
        }
    }
}
