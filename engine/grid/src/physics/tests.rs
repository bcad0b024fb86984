use fearless_simd::{Level, dispatch, prelude::*};
use proptest::prelude::*;

use super::rules::{Chance, dice};
use super::*;
use crate::{Cell, Layer};

/// The fluid's rule, cell by cell, with nothing asleep.
fn flow_plainly(bed: &Layer<u16>, depths: &Layer<u16>) -> Layer<u16> {
    let outflow = |from: Cell, to: Cell| {
        let surface = |cell| Some(depths.get(cell)?.saturating_add(bed.get(cell)?));
        let head = surface(from).zip(surface(to)).map_or(0, |(one, other)| one.saturating_sub(other));
        (i32::from(head.min(depths.get(from).unwrap_or(0))) * 13_108) >> 16
    };
    Layer::from_fn(bed.size(), |[x, y]| {
        let net =
            [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]].map(|side| outflow(side, [x, y]) - outflow([x, y], side));
        (i32::from(depths.get([x, y]).unwrap()) + net.iter().sum::<i32>()).try_into().unwrap()
    })
}

fn mass(depths: &Layer<u16>) -> u64 {
    depths.cells().iter().map(|depth| u64::from(*depth)).sum()
}

/// A random rectangle of up to so many cells each way.
fn patch(size: [u32; 2], most: u64, random: u64) -> Area {
    let corner = [0, 1].map(|axis| (mix(random, axis as u64) % u64::from(size[axis])) as i32);
    Area::new(corner, [2, 3].map(|at| 1 + (mix(random, at) % most) as u32))
}

const SMOKE: Code = Code(1);
const AIR: Code = Code(3);
const DUST: Code = Code(4);
const OIL: Code = Code(7);
const WATER: Code = Code(9);
const SAND: Code = Code(10);
const ROCK: Code = Code(128);
const ALL: [Code; 7] = [SMOKE, AIR, DUST, OIL, WATER, SAND, ROCK];
const REACTIONS: [Reaction; 3] = [
    Reaction { one: [OIL, SMOKE], other: Some([DUST, SAND]), steps: 9 },
    Reaction { one: [SMOKE, AIR], other: None, steps: 5 },
    Reaction { one: [ROCK, SAND], other: Some([WATER, WATER]), steps: 700 },
];

fn cells(materials: &Materials) -> Layer<u8> {
    Layer::from_fn(materials.size(), |cell| materials.get(cell).0)
}

fn count(materials: &Materials, area: Area, code: Code) -> usize {
    area.cells().filter(|cell| materials.get(*cell) == code).count()
}

fn census(materials: &Materials) -> [usize; 6] {
    [SMOKE, DUST, OIL, WATER, SAND, ROCK].map(|code| count(materials, materials.area(), code))
}

fn fill(materials: &mut Materials, area: Area, code: Code) {
    area.rows().for_each(|row| materials.run_mut(row).fill(code.0));
}

fn run(materials: &mut Materials, steps: std::ops::Range<u64>) -> bool {
    steps.map(|step| materials.step(1, step)).last().unwrap()
}

/// The materials' rules for one square, with `die` giving the square's byte of a random number.
fn square_plainly(cell: &mut [Code; 4], reactions: &[Reaction], random: u64, die: impl Fn(u64) -> u8) {
    for (reaction, position) in reactions.iter().zip(0..) {
        let (chance, random) = (Chance::of(*reaction), mix(random, position));
        for (side, [one, two]) in (0u64..).zip([[0, 1], [1, 3], [3, 2], [2, 0]]) {
            match reaction.other {
                _ if random >> 32 >= chance.for_all || die(random.wrapping_add(side << 14)) > chance.for_each => {}
                None if cell[one] == reaction.one[0] => cell[one] = reaction.one[1],
                Some(other) if [cell[one], cell[two]] == [reaction.one[0], other[0]] => {
                    [cell[one], cell[two]] = [reaction.one[1], other[1]]
                }
                Some(other) if [cell[two], cell[one]] == [reaction.one[0], other[0]] => {
                    [cell[two], cell[one]] = [reaction.one[1], other[1]]
                }
                _ => {}
            }
        }
    }
    let (old, die) = (*cell, die(random));
    let is = |at: usize, state| old[at].state() == state;
    let sinks = |upper: usize, lower: usize| {
        old[upper].0 > old[lower].0 && !is(upper, State::Solid) && (is(upper, State::Fluid) || is(lower, State::Fluid))
    };
    let slides = |upper, lower| sinks(upper, lower) && (is(upper ^ 1, State::Fluid) || is(lower ^ 1, State::Fluid));
    let mut swap = |does: bool, one, other| cell.swap(one, if does { other } else { one });
    if sinks(0, 2) || sinks(1, 3) {
        swap(sinks(0, 2) && die & 3 != 0, 0, 2);
        swap(sinks(1, 3) && die & 12 != 0, 1, 3);
    } else if slides(0, 3) || slides(1, 2) {
        swap(slides(0, 3) && die & 48 != 0, 0, 3);
        swap(slides(1, 2) && die & 48 != 0, 1, 2);
    } else {
        swap(is(0, State::Fluid) && is(1, State::Fluid) && old[0].0.max(old[1].0) > AIR.0 && die < 254, 0, 1);
    }
    if cell[2..].iter().all(|code| code.state() == State::Fluid && code.0 <= AIR.0) && die & 64 == 0 {
        cell.swap(2, 3);
    }
}

fn step_plainly(cells: &mut Layer<u8>, reactions: &[Reaction], seed: u64, number: u64) {
    let ([width, height], first) = (cells.size().map(|cells| cells as i32), number as i32 % 2);
    for (y, pair) in (first..=height).step_by(2).zip(0..) {
        for x in (0..=width).step_by(2).chain((1..=width).step_by(2)) {
            let places = [[x - 1, y - 1], [x, y - 1], [x - 1, y], [x, y]];
            let mut square = places.map(|place| cells.get(place).map_or(Code::EDGE, Code));
            let random = mix(mix(mix(seed, number), pair), (x / 128 * 128 + x % 2) as u64);
            let die =
                |random| dispatch!(Level::baseline(), simd => dice(simd, random).as_slice()[x as usize % 128 / 2]);
            square_plainly(&mut square, if x % 2 == first { reactions } else { &[] }, random, die);
            places.into_iter().zip(square).for_each(|(place, code)| cells.set(place, code.0));
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(40))]

    #[test]
    fn a_fluid_keeps_its_mass_and_equals_the_plain_rule_at_every_level(
        size in prop_oneof![8 => [1..140u32, 1..30u32], 2 => Just([128, 9]), 1 => Just([610, 260])],
        (seed, roughest, deepest) in (any::<u64>(), prop_oneof![Just(1), Just(900), Just(65_536u64)], prop_oneof![Just(40), Just(65_536u64)]),
    ) {
        let bed = Layer::from_fn(size, |[x, y]| (mix(seed, (x * 999 + y) as u64) % roughest) as u16);
        let mut expected = Layer::new(size, if size[0] > 600 { 300 } else { 0 });
        let flow = |level| (Flow::new(bed.clone()), level);
        let mut all: Vec<_> = crate::levels().into_iter().map(flow).map(|(mut flow, level)| {
            flow.level = level;
            (flow, expected.clone())
        }).collect();
        for step in 0..if size[0] > 600 { 6 } else { 90 } {
            let (area, value) = (patch(size, 5, mix(seed, step)), (mix(seed, step + 99) % deepest) as u16);
            let (pours, builds) = (step % 20 == 0, step % 30 == 29);
            expected.fill(if pours { area } else { Area::EMPTY }, value);
            let before = expected.clone();
            for (position, (flow, depths)) in all.iter_mut().enumerate() {
                if pours {
                    depths.fill(area, value);
                    flow.wake(area);
                } else if builds {
                    flow.set_bed(area, |_| value);
                }
                if position == 0 {
                    expected = flow_plainly(&flow.bed, &before);
                }
                let changed = flow.step(depths);
                prop_assert!(*depths == expected && mass(depths) == mass(&before), "step {}", step);
                prop_assert!(before.area().cells().all(|cell| changed.contains(cell) || before.get(cell) == depths.get(cell)));
            }
        }
    }

    #[test]
    fn materials_keep_their_counts_and_equal_the_plain_rules_at_every_level(
        size in prop_oneof![4 => [1..40u32, 1..30u32], 6 => [120..420u32, 1..14u32], 1 => Just([700, 230])],
        seed: u64,
        reacts: bool,
    ) {
        let reactions: &[_] = if reacts { &REACTIONS } else { &[] };
        let mut all: Vec<_> = crate::levels().into_iter().map(|level| {
            let mut materials = Materials::new(size, AIR, reactions);
            materials.level = level;
            materials
        }).collect();
        let mut expected = cells(&all[0]);
        for step in 0..if size[0] > 600 { 4 } else { 100 } {
            for edit in 0..if step == 0 { seed % 30 } else { u64::from(step % 17 == 0) } {
                let (area, code) = (patch(size, 14, mix(seed, step + edit)), ALL[mix(seed, step + edit) as usize % 7]);
                expected.fill(area, code.0);
                all.iter_mut().for_each(|materials| fill(materials, area, code));
            }
            let before = census(&all[0]);
            step_plainly(&mut expected, reactions, seed, step);
            for materials in &mut all {
                materials.step(seed, step);
                prop_assert!(cells(materials) == expected, "step {}", step);
            }
            prop_assert!(reacts || census(&all[0]) == before);
        }
    }

    #[test]
    fn a_body_keeps_its_shape_and_the_counts_of_what_it_pushes(seed: u64) {
        let mut materials = Materials::new([50, 40], AIR, &[]);
        let parts = Layer::from_fn([7, 6], |[x, y]| (mix(seed, (x * 9 + y) as u64) % 3) as u8);
        let mut body = Body::place(&mut materials, [20, 15], parts).unwrap();
        for edit in 0..40 {
            let code = ALL[mix(seed, edit) as usize % 7];
            for cell in patch([50, 40], if code == ROCK { 3 } else { 20 }, mix(seed, edit)).cells().filter(|cell| body.part_at(*cell) == 0) {
                materials.set(cell, code);
            }
        }
        let (before, size) = (census(&materials), body.cells().count());
        for step in 0..200 {
            body.step(&mut materials, [[0, 1], [1, 0], [0, -1], [-1, 0]][mix(seed, step / 8) as usize % 4], State::Solid);
            materials.step(seed, step);
            prop_assert_eq!((census(&materials), count(&materials, materials.area(), Code::BODY)), (before, size));
            prop_assert!(body.cells().all(|(cell, _)| materials.get(cell) == Code::BODY));
        }
    }
}

#[test]
fn a_fluid_pools_behind_a_wall_and_falls_asleep() {
    let mut flow = Flow::new(Layer::from_fn([40, 8], |[x, _]| if x == 20 { u16::MAX } else { 4000 - 100 * x as u16 }));
    let mut depths = Layer::new([40, 8], 0);
    depths.fill(Area::new([0, 0], [1, 8]), 5500);
    assert!((0..5000).any(|_| flow.step(&mut depths).is_empty()));
    assert!(depths.get([19, 3]) > Some(950) && depths.get([5, 3]) < Some(5), "{:?}", depths.row(3));
    assert_eq!(depths.row(3)[20..], [0; 20]);
}

#[test]
fn opposing_fluids_lose_the_same_amount() {
    let [mut one, mut other] = [[5, 9, 0], [7, 2, 3]].map(|row| Layer::from_cells([3, 1], row.into()).unwrap());
    let whole = one.area();
    assert_eq!([cancel(&mut one, &mut other, whole), cancel(&mut one, &mut other, whole)], [whole, Area::EMPTY]);
    assert_eq!([one.cells(), other.cells()], [[0, 7, 0], [2, 0, 3]]);
}

#[test]
fn sand_piles_up_and_falls_asleep() {
    let mut materials = Materials::new([60, 60], AIR, &[]);
    fill(&mut materials, Area::new([29, 0], [2, 50]), SAND);
    assert!(!run(&mut materials, 0..600));
    let heights: Vec<_> = (0..60).map(|x| count(&materials, Area::new([x, 0], [1, 60]), SAND)).collect();
    assert!(heights[30] >= 8 && heights.windows(2).all(|pair| pair[0].abs_diff(pair[1]) <= 1), "{heights:?}");
}

#[test]
fn fluids_level_out_in_order_of_density() {
    let mut materials = Materials::new([40, 40], AIR, &[]);
    for (x, code) in [(0, SMOKE), (10, OIL), (25, WATER)] {
        fill(&mut materials, Area::new([x, 5], [4, 30]), code);
    }
    assert!(!run(&mut materials, 0..20_000));
    let band = |y, code| count(&materials, Area::new([0, y], [40, 3]), code);
    assert_eq!([band(0, SMOKE), band(34, OIL), band(37, WATER)], [120; 3]);
}

#[test]
fn nothing_leaks_through_a_diagonal_wall() {
    let mut materials = Materials::new([20, 20], AIR, &[]);
    (0..20).for_each(|at| materials.set([at, at], ROCK));
    fill(&mut materials, Area::new([12, 0], [8, 8]), WATER);
    run(&mut materials, 0..400);
    assert!(materials.area().cells().all(|[x, y]| x > y || materials.get([x, y]) != WATER));
}

#[test]
fn a_reaction_takes_its_steps_on_average() {
    for (steps, other) in [(4, None), (1000, None), (40, Some([Code(129); 2]))] {
        let mut materials = Materials::new([300, 100], AIR, &[Reaction { one: [ROCK, Code(130)], other, steps }]);
        // Each cell of rock touches one of the other solid.
        materials.area().cells().for_each(|[x, y]| materials.set([x, y], Code([128, 129, 131][x as usize % 3])));
        run(&mut materials, 0..steps.into());
        let left = count(&materials, materials.area(), ROCK);
        assert!((3000..3900).contains(&left), "{left} of 10,000 after {steps} steps");
    }
}

#[test]
fn a_body_pushes_water_aside_but_not_into_its_hull_and_is_stopped_by_rock() {
    let mut materials = Materials::new([30, 40], AIR, &[]);
    fill(&mut materials, Area::new([0, 20], [30, 15]), WATER);
    fill(&mut materials, Area::new([0, 35], [30, 5]), ROCK);
    let hull = Layer::from_fn([8, 8], |cell| u8::from(!Area::new([1, 1], [6, 6]).contains(cell)));
    let mut body = Body::place(&mut materials, [11, 2], hull).unwrap();
    let moves = (0..600).filter(|step| {
        materials.step(1, *step);
        step % 4 == 0 && body.step(&mut materials, [0, 1], State::Solid)
    });
    assert_eq!((moves.count(), body.area().max[1]), (25, 34));
    assert_eq!([body.area(), materials.area()].map(|area| count(&materials, area, WATER)), [0, 450]);
}
