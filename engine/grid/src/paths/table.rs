//! A symmetric table of distances between gates, and the one SIMD kernel that both builds and queries use on it.

use fearless_simd::{Level, dispatch, prelude::*, u32x16};

use super::grid::FAR;

/// Rows are padded to a multiple of this.
pub(super) const LANES: usize = 16;

#[derive(Default)]
pub(super) struct Table {
    pub stride: usize,
    distances: Vec<u32>,
}

impl Table {
    /// With no way between any two gates.
    pub(super) fn new(gates: usize) -> Self {
        let stride = gates.next_multiple_of(LANES);
        Self { stride, distances: vec![FAR; gates * stride] }
    }

    #[inline]
    pub(super) fn row(&self, gate: usize) -> &[u32] {
        &self.distances[gate * self.stride..][..self.stride]
    }

    #[inline]
    pub(super) fn row_mut(&mut self, gate: usize) -> &mut [u32] {
        &mut self.distances[gate * self.stride..][..self.stride]
    }

    /// Lowers each of `out` to the best way through a gate: an offset from a list of them, plus that gate's row.
    pub(super) fn extend(&self, level: Level, offsets: &[(u32, u32)], out: &mut [u32]) {
        dispatch!(level, simd => lower(simd, &self.distances, self.stride, offsets, out));
    }

    /// Makes every distance the best through any of the gates from `first_pivot` on.
    pub(super) fn close(&mut self, level: Level, first_pivot: usize) {
        let (stride, gates) = (self.stride, self.distances.len().checked_div(self.stride).unwrap_or(0));
        let (others, pivots) = self.distances.split_at_mut(first_pivot * stride);
        let (mut offsets, mut row) = (Vec::with_capacity(gates), vec![FAR; stride]);
        let list = |offsets: &mut Vec<(u32, u32)>, distances: &[u32]| {
            offsets.clear();
            offsets.extend((0..).zip(distances.iter().copied()).filter(|(_, distance)| *distance < FAR));
        };
        dispatch!(level, simd => {
            // Floyd and Warshall's method, one pivot's row at a time: it is brought up to date through the earlier
            // pivots, and they through it.
            for pivot in 0..gates - first_pivot {
                let (earlier, rest) = pivots.split_at_mut(pivot * stride);
                let own = &mut rest[..stride];
                list(&mut offsets, &own[first_pivot..first_pivot + pivot]);
                lower(simd, earlier, stride, &offsets, own);
                row.copy_from_slice(own);
                for other in earlier.chunks_exact_mut(stride) {
                    let offset = other[first_pivot + pivot];
                    if offset < FAR {
                        lower(simd, &row, stride, &[(0, offset)], other);
                    }
                }
            }
            for own in others.chunks_exact_mut(stride.max(1)) {
                list(&mut offsets, &own[first_pivot..gates]);
                lower(simd, pivots, stride, &offsets, own);
            }
        });
    }
}

/// Works on as many columns at a time as stay in registers.
#[inline(always)]
fn lower<S: Simd>(simd: S, rows: &[u32], stride: usize, offsets: &[(u32, u32)], out: &mut [u32]) {
    let mut done = 0;
    while done < out.len() {
        let (rows, out) = (rows.get(done..).unwrap_or_default(), &mut out[done..]);
        done += LANES
            * match out.len() / LANES {
                4.. => lower_block::<S, 4>(simd, rows, stride, offsets, out),
                3 => lower_block::<S, 3>(simd, rows, stride, offsets, out),
                2 => lower_block::<S, 2>(simd, rows, stride, offsets, out),
                _ => lower_block::<S, 1>(simd, rows, stride, offsets, out),
            };
    }
}

#[inline(always)]
fn lower_block<S: Simd, const N: usize>(
    simd: S,
    rows: &[u32],
    stride: usize,
    offsets: &[(u32, u32)],
    out: &mut [u32],
) -> usize {
    let mut best = [u32x16::splat(simd, FAR); N];
    for (part, best) in best.iter_mut().enumerate() {
        *best = u32x16::from_slice(simd, &out[part * LANES..][..LANES]);
    }
    for &(gate, offset) in offsets {
        let (row, offset) = (&rows[gate as usize * stride..][..N * LANES], u32x16::splat(simd, offset));
        for (part, best) in best.iter_mut().enumerate() {
            *best = best.min(offset + u32x16::from_slice(simd, &row[part * LANES..][..LANES]));
        }
    }
    for (part, best) in best.iter().enumerate() {
        best.store_slice(&mut out[part * LANES..][..LANES]);
    }
    N
}

/// The first position at which two rows add up to a sum.
#[inline]
pub(super) fn find_sum(one: &[u32], other: &[u32], sum: u32, allowed: impl Fn(usize) -> bool) -> Option<usize> {
    one.iter().zip(other).enumerate().position(|(at, (one, other))| one + other == sum && allowed(at))
}
