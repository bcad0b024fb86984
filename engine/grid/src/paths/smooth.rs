//! Takes out the detours that a way makes to pass through gates, by trying a straight and a diagonal run across each.

use super::Path;
use super::grid::{FAR, WalkGrid, gap, heading, octile};
use crate::Cell;

/// How many points back a shortcut may start.
const LOOK_BACK: usize = 4;

/// The turning points of the two shortest ways that have at most one: diagonal first, and straight first.
#[inline]
pub(super) fn bends(from: Cell, to: Cell) -> [Cell; 2] {
    let ([across, down], [dx, dy]) = (gap(from, to), heading(from, to));
    let steps = across.min(down) as i32;
    [[from[0] + dx * steps, from[1] + dy * steps], [to[0] - dx * steps, to[1] - dy * steps]]
}

/// A way between two open cells with at most one turn that costs less than a limit: its turn, and the cost of each run.
#[inline]
pub(super) fn shortcut(grid: &WalkGrid, from: Cell, to: Cell, limit: u32) -> Option<(Cell, [u32; 2])> {
    let turns = bends(from, to);
    turns.into_iter().take(if turns[0] == from || turns[0] == to { 1 } else { 2 }).find_map(|turn| {
        let first = Some(grid.run_cost(from, turn)).filter(|first| *first < limit)?;
        Some((turn, [first, grid.run_cost(turn, to)])).filter(|(_, [first, second])| first + second < limit)
    })
}

#[derive(Default)]
pub(super) struct Smoother {
    /// With the cost of getting to each.
    kept: Vec<(Cell, u32)>,
}

impl Smoother {
    /// `jumps` has the positions of the points that are reached by a link, and `cost` is that of the way as it is.
    pub(super) fn smooth(&mut self, grid: &WalkGrid, points: &[Cell], jumps: &[usize], cost: u32) -> Path {
        let mut path = Path { points: Vec::with_capacity(points.len()), jumps: Vec::new(), cost };
        let mut start = 0;
        for &end in jumps.iter().chain([&points.len()]) {
            path.jumps.extend((start > 0).then_some(path.points.len()));
            path.cost -= self.shorten(grid, &points[start..end]);
            path.add_walk(self.kept.iter().map(|(point, _)| *point));
            start = end;
        }
        path
    }

    /// Returns what it has saved.
    fn shorten(&mut self, grid: &WalkGrid, points: &[Cell]) -> u32 {
        let (kept, [least, greatest], mut saved) = (&mut self.kept, grid.range.map(u32::from), 0);
        kept.clear();
        kept.push((points[0], 0));
        for &point in &points[1..] {
            let (last, so_far) = kept[kept.len() - 1];
            if point == last {
                continue;
            }
            let run = if least == greatest { least * octile(gap(last, point)) } else { grid.run_cost(last, point) };
            let mut cost = so_far + run;
            for from in kept.len().saturating_sub(LOOK_BACK)..kept.len() - 1 {
                let (cell, before) = kept[from];
                // What is as short as can be from here is so from every later point too.
                if cost - before <= least * octile(gap(cell, point)) {
                    break;
                } else if let Some((turn, [first, second])) = shortcut(grid, cell, point, cost - before) {
                    kept.truncate(from + 1);
                    kept.extend((first > 0 && second > 0).then_some((turn, before + first)));
                    saved += std::mem::replace(&mut cost, before + first + second) - cost;
                    break;
                }
            }
            debug_assert!(cost < FAR);
            kept.push((point, cost));
        }
        saved
    }
}
