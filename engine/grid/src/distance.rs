//! The exact straight-line distance from each cell to the nearest obstacle.

use fearless_simd::{Level, dispatch, prelude::*, u16x32};

use crate::{Layer, crew};

/// The greatest distance that is told from a greater one, in cells. Its square fits 16 bits.
const MAX_DISTANCE: u8 = u8::MAX;
const REACH: usize = MAX_DISTANCE as usize;
const LANES: usize = 32;
/// How many columns are tried each way between two looks at whether a farther one could matter.
const STRIDE: usize = 5;

/// For each cell, the distance between its middle and that of the nearest one that is 0, up to 255, times a scale
/// and rounded.
pub fn distances(open: Layer<u8>, scale: u8) -> Layer<u16> {
    distances_at(Level::new(), open, scale)
}

fn distances_at(level: Level, mut vertical: Layer<u8>, scale: u8) -> Layer<u16> {
    let (mut out, [width, height]) = (Layer::new(vertical.size(), 0), vertical.size().map(|cells| cells as usize));
    if width == 0 {
        return out;
    }
    dispatch!(level, _ => {
        let mut since = vec![MAX_DISTANCE; width];
        for row in vertical.cells_mut().chunks_exact_mut(width) {
            for (cell, since) in row.iter_mut().zip(&mut since) {
                *since = if *cell == 0 { 0 } else { since.saturating_add(1) };
                *cell = *since;
            }
        }
        for row in vertical.cells_mut().chunks_exact_mut(width).rev() {
            for (cell, since) in row.iter_mut().zip(&mut since) {
                *since = since.saturating_add(1).min(*cell);
                *cell = *since;
            }
        }
    });
    let band = crew::rows_per_band(height, width * height) * width;
    crew::share(out.cells_mut().chunks_mut(band).zip(vertical.cells().chunks(band)), |(out, vertical)| {
        let mut squares = vec![u16::MAX; width.next_multiple_of(LANES) + 2 * REACH];
        dispatch!(level, simd => {
            for (out, vertical) in out.chunks_exact_mut(width).zip(vertical.chunks_exact(width)) {
                for (square, rows) in squares[REACH..].iter_mut().zip(vertical) {
                    *square = u16::from(*rows).wrapping_mul(u16::from(*rows));
                }
                let least = u16::from(vertical.iter().copied().fold(MAX_DISTANCE, u8::min)).pow(2);
                for (block, out) in out.chunks_mut(LANES).enumerate() {
                    let nearest = nearest(simd, &squares[block * LANES..][..2 * REACH + LANES], least);
                    out.copy_from_slice(&nearest.as_slice()[..out.len()]);
                }
                for cell in out {
                    // A square root is rounded the same everywhere. Adding 2²³ leaves a whole number in the low bits.
                    *cell = (f32::from(*cell).sqrt() * f32::from(scale) + 8_388_608.0).to_bits() as u16;
                }
            }
        });
    });
    out
}

/// The squared distances of a block of cells, from those within each column, of its own and [`REACH`] more each way.
/// None of those is under `least`.
#[inline(always)]
fn nearest<S: Simd>(simd: S, squares: &[u16], least: u16) -> u16x32<S> {
    let mut best = u16x32::from_slice(simd, &squares[REACH..][..LANES]);
    for first in (1..=REACH).step_by(STRIDE) {
        if !best.simd_gt(least.saturating_add((first * first) as u16)).any_true() {
            break;
        }
        for columns in first..first + STRIDE {
            let west = u16x32::from_slice(simd, &squares[REACH - columns..][..LANES]);
            let east = u16x32::from_slice(simd, &squares[REACH + columns..][..LANES]);
            best = best.min(west.min(east).saturating_add((columns * columns) as u16));
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(40))]

        #[test]
        fn every_simd_level_finds_the_nearest_obstacle(
            size in prop_oneof![[1..80u32, 1..80u32], Just([600, 270])],
            obstacles in prop::collection::vec([0..1000i32, 0..1000i32], 0..9),
        ) {
            let obstacles: Vec<_> = obstacles.iter().map(|at| [0, 1].map(|axis| at[axis] * size[axis] as i32 / 1000)).collect();
            let mut open = Layer::new(size, 7);
            obstacles.iter().for_each(|cell| open.set(*cell, 0));
            let expected = Layer::from_fn(size, |[x, y]| {
                let nearest = obstacles.iter().map(|[across, down]| (x - across).pow(2) + (y - down).pow(2)).min();
                (f64::from(nearest.unwrap_or(i32::MAX)).sqrt().min(255.0) * 10.0).round() as u16
            });
            for level in crate::levels() {
                prop_assert!(distances_at(level, open.clone(), 10) == expected);
            }
        }
    }
}
