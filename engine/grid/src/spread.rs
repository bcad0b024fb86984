//! Spreading and fading, as of smoke: each cell gives a share to its four neighbours and loses a share.

use fearless_simd::{Level, dispatch};

use crate::{Layer, crew};

/// One step of spreading, as weights in 65,536ths.
#[derive(Clone, Copy, Debug)]
pub struct Spread {
    own: u32,
    neighbour: u32,
}

impl Spread {
    /// `spread` is the share that a cell gives away and `fade` the share that is then lost, each from 0 to 1.
    pub fn new(spread: f64, fade: f64) -> Self {
        let kept = 65_536.0 * (1.0 - fade.clamp(0.0, 1.0));
        let neighbour = (kept * spread.clamp(0.0, 1.0) / 4.0) as u32;
        Self { own: kept as u32 - 4 * neighbour, neighbour }
    }

    /// Advances a layer, using `spare` as the buffer to swap with. Nothing crosses the edge. Each cell rounds down,
    /// so what is no longer fed always comes back to zero.
    pub fn step(self, layer: &mut Layer<u16>, spare: &mut Layer<u16>) {
        self.step_at(Level::new(), layer, spare);
    }

    fn step_at(self, level: Level, layer: &mut Layer<u16>, spare: &mut Layer<u16>) {
        let [width, height] = layer.size().map(|cells| cells as usize);
        if width == 0 {
            return;
        } else if spare.size() != layer.size() {
            *spare = Layer::new(layer.size(), 0);
        }
        let row = |y: usize| &layer.cells()[y.min(height - 1) * width..][..width];
        let rows_per_task = crew::rows_per_band(height, width * height);
        crew::share(spare.cells_mut().chunks_mut(rows_per_task * width).enumerate(), |(task, band)| {
            dispatch!(level, _ => {
                for (y, out) in (task * rows_per_task..).zip(band.chunks_exact_mut(width)) {
                    self.row(row(y.saturating_sub(1)), row(y), row(y + 1), out);
                }
            });
        });
        std::mem::swap(layer, spare);
    }

    /// Inlined into each SIMD level's copy of its caller, where the middle loop is vectorised.
    #[inline(always)]
    fn row(self, above: &[u16], here: &[u16], below: &[u16], out: &mut [u16]) {
        let last = here.len() - 1;
        for x in [0, last] {
            out[x] = self.cell(here[x], [above[x], below[x], here[x.saturating_sub(1)], here[last.min(x + 1)]]);
        }
        if last > 1 {
            let inner = last - 1;
            let (above, below, out) = (&above[1..][..inner], &below[1..][..inner], &mut out[1..][..inner]);
            let (left, middle, right) = (&here[..inner], &here[1..][..inner], &here[2..][..inner]);
            for x in 0..inner {
                out[x] = self.cell(middle[x], [above[x], below[x], left[x], right[x]]);
            }
        }
    }

    /// The weights sum to at most 65,536, so this cannot overflow.
    #[inline(always)]
    fn cell(self, own: u16, [a, b, c, d]: [u16; 4]) -> u16 {
        let around = u32::from(a).wrapping_add(b.into()).wrapping_add(c.into()).wrapping_add(d.into());
        (u32::from(own).wrapping_mul(self.own).wrapping_add(around.wrapping_mul(self.neighbour)) >> 16) as u16
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn plainly(rule: Spread, layer: &Layer<u16>) -> Vec<u16> {
        let cell = |[x, y]: crate::Cell| {
            let own = layer.get([x, y]).unwrap();
            let around =
                [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]].map(|at| u64::from(layer.get(at).unwrap_or(own)));
            ((u64::from(own) * u64::from(rule.own) + around.iter().sum::<u64>() * u64::from(rule.neighbour)) >> 16)
                as u16
        };
        layer.area().cells().map(cell).collect()
    }

    proptest! {
        #![proptest_config(crate::seeded(48))]
        #[test]
        fn every_simd_level_and_banding_equals_the_plain_rule(
            width in prop_oneof![1u32..70, Just(700)], height in prop_oneof![1u32..9, Just(300)],
            spread in 0.0..=1.0, fade in prop_oneof![Just(0.0), 0.0..=1.0], seed: u32,
        ) {
            let mut layer = Layer::new([width, height], 0);
            for (index, cell) in layer.cells_mut().iter_mut().enumerate() {
                *cell = ((index as u32 ^ seed).wrapping_mul(0x9e37_79b9) >> 15).min(65_535) as u16;
            }
            let rule = Spread::new(spread, fade);
            for level in crate::levels() {
                let mut stepped = layer.clone();
                rule.step_at(level, &mut stepped, &mut Layer::default());
                prop_assert!(stepped.cells() == plainly(rule, &layer));
            }
        }
    }

    #[test]
    fn a_puff_spreads_evenly_and_then_fades_to_nothing() {
        let (mut layer, mut spare, rule) = (Layer::new([9, 9], 0), Layer::default(), Spread::new(0.5, 0.01));
        layer.set([4, 4], 8000);
        rule.step(&mut layer, &mut spare);
        assert_eq!(
            [[4, 4], [3, 4], [5, 4], [4, 3], [4, 5], [3, 3]].map(|at| layer.get(at).unwrap()),
            [3959, 989, 989, 989, 989, 0]
        );

        (0..500).for_each(|_| rule.step(&mut layer, &mut spare));
        assert!(layer.cells().iter().all(|&cell| cell == 0));
    }
}
