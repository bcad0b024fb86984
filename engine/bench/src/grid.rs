//! Kernels on layers.

use std::hint::black_box;

use modstead_grid::{Layer, Spread};

use crate::{median, milliseconds};

/// The rule as anyone would first write it, on one thread.
fn spread_plainly(from: &[u16], to: &mut [u16], side: usize, [own, neighbour]: [u32; 2]) {
    for y in 0..side {
        for x in 0..side {
            let at = |x: usize, y: usize| u32::from(from[y.min(side - 1) * side + x.min(side - 1)]);
            let around = at(x.saturating_sub(1), y) + at(x + 1, y) + at(x, y.saturating_sub(1)) + at(x, y + 1);
            to[y * side + x] = ((at(x, y) * own + around * neighbour) >> 16) as u16;
        }
    }
}

pub fn spread() {
    println!("| Map | Plain loop | Modstead | Ratio |\n|---|---|---|---|");
    for side in [96, 1024, 4096] {
        let (mut layer, mut spare) = (Layer::new([side as u32; 2], 40_000), Layer::new([side as u32; 2], 0));
        let rate =
            |step: &mut dyn FnMut()| (side * side) as f64 / median((0..41).map(|_| milliseconds(&mut *step))) / 1e6;
        let plain = rate(&mut || spread_plainly(layer.cells(), spare.cells_mut(), side, black_box([26_000, 9_800])));
        let ours = rate(&mut || Spread::new(0.6, 0.001).step(&mut layer, &mut spare));
        println!("| {side}² | {plain:.2} billion cells/s | {ours:.2} | {:.1}× |", ours / plain);
    }
}
