//! Cell physics: a fluid seen from above, materials seen from the side, and rigid shapes among those.
//!
//! A part of the map sleeps only while a step could not change it, so sleep never changes a result and is not saved.

mod body;
mod fluid;
mod materials;
mod rules;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub use body::Body;
pub use fluid::{Flow, cancel};
pub use materials::Materials;
pub use rules::{Code, MAX_MOVING, MAX_SOLIDS, Reaction, State, mix};

use crate::{Area, crew};

/// The blocks of a row that are awake: one stretch, which holds them all.
#[derive(Clone, Copy)]
struct Span {
    start: u32,
    end: u32,
}

impl Span {
    const NONE: Self = Self { start: u32::MAX, end: 0 };

    #[inline(always)]
    fn of(block: usize) -> Self {
        Self { start: block as u32, end: block as u32 + 1 }
    }

    #[inline(always)]
    fn joined(self, other: Self) -> Self {
        Self { start: self.start.min(other.start), end: self.end.max(other.end) }
    }

    /// All of some rows' blocks and one more at each end, within a row of so many.
    #[inline(always)]
    fn around(rows: [Self; 4], blocks: usize) -> Self {
        let Self { start, end } = rows.into_iter().fold(Self::NONE, Self::joined);
        if end == 0 {
            Self { start: 0, end: 0 }
        } else {
            Self { start: start.saturating_sub(1), end: (end + 1).min(blocks as u32) }
        }
    }

    #[inline(always)]
    fn blocks(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Adds the blocks that hold an area's cells, all of which must be inside the rows.
    fn wake(rows: &mut [Self], area: Area, block_width: usize) {
        if !area.is_empty() {
            let [first, last] = [area.min[0], area.max[0]].map(|x| Self::of(x as usize / block_width));
            for row in &mut rows[area.min[1] as usize..=area.max[1] as usize] {
                *row = row.joined(first).joined(last);
            }
        }
    }
}

/// The stretch of rows outside which there is nothing to do.
fn busy_rows(rows: &[Span]) -> Option<Range<usize>> {
    Some(rows.iter().position(|row| row.end > 0)?..rows.iter().rposition(|row| row.end > 0)? + 1)
}

/// That stretch, and how many of its rows to put in each band.
fn cut_into_bands(due: &[Span], cells_per_block: usize) -> Option<(Range<usize>, usize)> {
    let blocks: u32 = due.iter().map(|span| span.end - span.start).sum();
    busy_rows(due).map(|rows| (rows.clone(), crew::rows_per_band(rows.len(), blocks as usize * cells_per_block)))
}
