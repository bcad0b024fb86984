//! Things at cells, to be listed from the nearest outward. The order follows from what is there, and never from the
//! order in which it was put there.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::{Area, Cell};

/// The cells along each side of a bucket.
const SIDE: i32 = 32;
/// The buckets of a row, one for each bit of its mask. What lies beyond them is in the outermost.
const BUCKETS: i32 = u128::BITS as i32;

/// A set of things, each at a cell.
pub struct Scatter<T> {
    /// For each row, which of its buckets hold anything.
    masks: Vec<u128>,
    rows: Vec<Vec<Vec<(Cell, T)>>>,
    len: usize,
}

impl<T> Default for Scatter<T> {
    fn default() -> Self {
        Self { masks: Vec::new(), rows: Vec::new(), len: 0 }
    }
}

fn bucket_of(cell: Cell) -> Cell {
    cell.map(|at| (at / SIDE).clamp(0, BUCKETS - 1))
}

impl<T: Copy + Ord> Scatter<T> {
    /// Whether it holds nothing.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Puts a thing at a cell, or takes it from there. Either may be so already.
    pub fn set(&mut self, cell: Cell, thing: T, is_there: bool) {
        let [x, y] = bucket_of(cell).map(|at| at as usize);
        let known = self.rows.get(y).and_then(|row| row.get(x)?.iter().position(|it| *it == (cell, thing)));
        match known {
            None if is_there => self.insert(cell, thing),
            Some(at) if !is_there => {
                self.rows[y][x].swap_remove(at);
                self.masks[y] &= !(u128::from(self.rows[y][x].is_empty()) << x);
                self.len -= 1;
            }
            _ => {}
        }
    }

    fn insert(&mut self, cell: Cell, thing: T) {
        let [x, y] = bucket_of(cell).map(|at| at as usize);
        self.masks.resize(self.masks.len().max(y + 1), 0);
        self.rows.resize_with(self.masks.len(), Vec::new);
        let row = &mut self.rows[y];
        row.resize_with(row.len().max(x + 1), Vec::new);
        row[x].push((cell, thing));
        self.masks[y] |= 1 << x;
        self.len += 1;
    }

    /// All that is within a squared distance of a cell, with that of each: the nearest first, and of equals the least.
    pub fn around(&self, from: Cell, squared_reach: u32) -> impl Iterator<Item = (u32, T)> {
        let (mut found, mut seen, mut left) = (BinaryHeap::new(), Area::EMPTY, self.len);
        // Whatever is nearer than this has been found.
        let (mut sure, mut half_side) = (0, SIDE / 2);
        std::iter::from_fn(move || {
            while left > 0 && sure <= squared_reach && found.peek().is_none_or(|Reverse((gap, _))| *gap >= sure) {
                let square = Area::of(from).grown(half_side.min(squared_reach.isqrt() as i32));
                let buckets = Area { min: bucket_of(square.min), max: bucket_of(square.max) };
                for y in buckets.min[1]..=buckets.max[1].min(self.rows.len() as i32 - 1) {
                    let mut new = self.masks[y as usize] & columns(buckets, y) & !columns(seen, y);
                    while new != 0 {
                        let bucket = &self.rows[y as usize][new.trailing_zeros() as usize];
                        let all = bucket.iter().map(|(cell, thing)| (Area::of(from).squared_gap(*cell), *thing));
                        found.extend(all.filter(|(gap, _)| *gap <= squared_reach).map(Reverse));
                        (left, new) = (left - bucket.len(), new & (new - 1));
                    }
                }
                (seen, sure, half_side) = (buckets, (half_side as u32 + 1).saturating_pow(2), half_side * 2);
            }
            found.pop().map(|Reverse(nearest)| nearest)
        })
    }
}

impl<T: Copy + Ord> FromIterator<(Cell, T)> for Scatter<T> {
    /// No pair may come twice.
    fn from_iter<I: IntoIterator<Item = (Cell, T)>>(all: I) -> Self {
        let mut scatter = Self::default();
        all.into_iter().for_each(|(cell, thing)| scatter.insert(cell, thing));
        scatter
    }
}

/// The bits of an area's buckets in one row.
fn columns(buckets: Area, y: i32) -> u128 {
    match (buckets.min[1]..=buckets.max[1]).contains(&y) {
        true => (u128::MAX << buckets.min[0]) & (u128::MAX >> (BUCKETS - 1 - buckets.max[0])),
        false => 0,
    }
}

/// The nearest thing in any of several sets that gives a result, with its squared distance.
pub fn nearest<'s, T: Copy + Ord + 's, R>(
    sets: impl IntoIterator<Item = (&'s Scatter<T>, u32)>,
    from: Cell,
    mut attempt: impl FnMut(T) -> Option<R>,
) -> Option<(u32, R)> {
    let mut best: Option<((u32, T), R)> = None;
    for (set, squared_reach) in sets.into_iter().filter(|(set, _)| !set.is_empty()) {
        let bound = best.as_ref().map(|(order, _)| *order);
        let near = set.around(from, bound.map_or(squared_reach, |(gap, _)| gap.min(squared_reach)));
        let mut better = near.take_while(|order| bound.is_none_or(|bound| *order < bound));
        best = better.find_map(|order| Some((order, attempt(order.1)?))).or(best);
    }
    best.map(|((gap, _), result)| (gap, result))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(400))]

        #[test]
        fn it_lists_what_sorting_would(
            scale in prop_oneof![Just(1), Just(7), Just(120)],
            edits in prop::collection::vec(([-2..40, -2..40], 0..3u8, prop::bool::weighted(0.7)), 0..300),
            from in [-2..40, -2..40],
            reach in prop_oneof![0..2000u32, Just(u32::MAX)],
        ) {
            let (mut scatter, mut plain, from) = (Scatter::default(), BTreeSet::new(), from.map(|at| at * scale));
            for (cell, thing, is_there) in edits {
                let cell = cell.map(|at| at / 4 * 4 * scale);
                scatter.set(cell, thing, is_there);
                _ = if is_there { plain.insert((cell, thing)) } else { plain.remove(&(cell, thing)) };
            }
            let reach = reach.saturating_mul((scale * scale) as u32);
            let all = plain.iter().map(|(cell, thing)| (Area::of(from).squared_gap(*cell), *thing));
            let mut expected: Vec<_> = all.filter(|(gap, _)| *gap <= reach).collect();
            expected.sort_unstable();
            prop_assert_eq!(scatter.around(from, reach).collect::<Vec<_>>(), expected);
        }
    }
}
