//! Kernels on layers.

use std::hint::black_box;
use std::path::Path;

use modstead_grid::{Code, Flow, Layer, Materials, Reaction, Spread, State, distances, mix};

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

fn random([x, y]: [i32; 2], seed: u64) -> u64 {
    mix(seed, (y as u64) << 32 | x as u64)
}

/// The median of 60 steps, in cells a second. Each step must have had work to do.
fn cells_per_second(side: u32, mut step: impl FnMut(u64) -> bool) -> f64 {
    let each = median((0..60).map(|number| milliseconds(|| assert!(step(number), "the map fell asleep"))));
    f64::from(side).powi(2) / each * 1000.0
}

/// Ground from 0 to 9 and depths from 0 to 5, in units of 1,024, at random in each cell.
pub fn fluid(side: u32) {
    let mut flow = Flow::new(Layer::from_fn([side; 2], |cell| (random(cell, 1) % 10 * 1024) as u16));
    let mut depths = Layer::from_fn([side; 2], |cell| (random(cell, 2) % (5 * 1024)) as u16);
    let whole = depths.area();
    println!(
        "{:.0}",
        cells_per_second(side, |_| {
            flow.wake(whole);
            !flow.step(&mut depths).is_empty()
        })
    );
}

/// Air and two each of gases, liquids, powders and solids, at random in each cell, with reactions that never run out.
pub fn materials(side: u32, reactions: usize) {
    let states = [State::Fluid, State::Fluid, State::Fluid, State::Powder, State::Fluid, State::Fluid, State::Powder];
    let moving = states.into_iter().enumerate().map(|(rank, state)| Code::new(state, rank));
    let codes: Vec<Code> = moving.chain([0, 1].map(|rank| Code::new(State::Solid, rank))).collect();
    let reaction = |number: usize| {
        let [one, other] = [number, number + 1 + number / 9].map(|at| codes[at % codes.len()]);
        Reaction { one: [one, other], other: Some([other, one]), steps: 20 }
    };
    let mut materials = Materials::new([side; 2], codes[2], &(0..reactions).map(reaction).collect::<Vec<_>>());
    materials.area().cells().for_each(|cell| materials.set(cell, codes[random(cell, 3) as usize % codes.len()]));
    println!("{:.0}", cells_per_second(side, |number| materials.step(1, number)));
}

/// One cell in so many is an obstacle.
pub fn distance(side: u32, one_in: u64, map: Option<&Path>) {
    let scattered = || Layer::from_fn([side; 2], |cell| u8::from(!random(cell, 4).is_multiple_of(one_in)));
    let open = map.map_or_else(scattered, |file| crate::maps::grids(file).swap_remove(0));
    println!("{:.3}", median((0..41).map(|_| milliseconds(|| drop(black_box(distances(open.clone(), 10)))))));
}
