//! Materials seen from the side, with rows that run downward. A step cuts the map into pairs of rows, the other way
//! than the last one did, and each pair into squares. Squares do not affect each other, so any order gives one result.

use std::ops::Range;

use fearless_simd::{Level, dispatch, mask8x64, prelude::*, u8x64};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::rules::{Chance, LANES, Squares, dice, mix};
use super::{Code, Reaction, Span, cut_into_bands};
use crate::{Area, Cell, Layer, crew};

/// The columns that are worked on at once.
const BLOCK: usize = 2 * LANES;

/// A material in each cell. It is saved without its reactions.
pub struct Materials {
    size: [u32; 2],
    /// With a border of [`Code::EDGE`], which on the right also fills the last block.
    padded: Layer<u8>,
    air: Code,
    chances: Vec<Chance>,
    /// By padded row, the blocks that were restless in the last step or have been edited since, and the same for the
    /// step before.
    stirred: [Vec<Span>; 2],
    pub(super) level: Level,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    size: [u32; 2],
    air: u8,
    #[serde(with = "serde_bytes")]
    cells: Vec<u8>,
}

impl Serialize for Materials {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Stored { size: self.size, air: self.air.0, cells: self.codes() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Materials {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { size, air, cells } = Stored::deserialize(deserializer)?;
        let cells = Layer::from_cells(size, cells).filter(|cells| !cells.area().is_empty());
        let cells = cells.ok_or_else(|| serde::de::Error::custom("the materials do not match their size"))?;
        let mut materials = Self::new(size, Code(air), &[]);
        cells.area().rows().for_each(|row| materials.run_mut(row).copy_from_slice(cells.run(row)));
        Ok(materials)
    }
}

fn padded([x, y]: Cell) -> Cell {
    [x.saturating_add(1), y.saturating_add(1)]
}

fn padded_area(area: Area) -> Area {
    Area { min: padded(area.min), max: padded(area.max) }
}

impl Materials {
    /// All air, which must be a fluid. Reactions are tried in order.
    pub fn new(size: [u32; 2], air: Code, reactions: &[Reaction]) -> Self {
        let width = (size[0] as usize + 1).next_multiple_of(BLOCK) + LANES;
        let mut materials = Self {
            size,
            padded: Layer::new([width as u32, size[1] + 2], Code::EDGE.0),
            air,
            chances: reactions.iter().copied().map(Chance::of).collect(),
            stirred: [0; 2].map(|_| vec![Span::NONE; size[1] as usize + 2]),
            level: Level::new(),
        };
        materials.area().rows().for_each(|row| materials.run_mut(row).fill(air.0));
        materials
    }

    /// Its columns and rows.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// All of its cells.
    pub fn area(&self) -> Area {
        Area::new([0, 0], self.size)
    }

    /// What empty cells hold.
    pub fn air(&self) -> Code {
        self.air
    }

    /// What a cell holds.
    #[inline]
    pub fn get(&self, cell: Cell) -> Code {
        self.padded.get(padded(cell)).map_or(Code::EDGE, Code)
    }

    /// Changes a cell, if it is inside.
    pub fn set(&mut self, cell: Cell, code: Code) {
        self.run_mut(Area::of(cell)).fill(code.0);
    }

    /// The codes of all cells, row by row.
    pub fn codes(&self) -> Vec<u8> {
        self.area().rows().map(|row| self.run(row)).collect::<Vec<_>>().concat()
    }

    /// The codes of those cells of an area's first row that are inside.
    pub fn run(&self, row: Area) -> &[u8] {
        self.padded.run(padded_area(row.within(self.area())))
    }

    /// The same, to be changed.
    pub fn run_mut(&mut self, row: Area) -> &mut [u8] {
        let row = padded_area(row.within(self.area()));
        Span::wake(&mut self.stirred[0], row, BLOCK);
        self.padded.run_mut(row)
    }

    /// Takes the step with a number, which must be one more than the last. Returns whether anything may have changed.
    pub fn step(&mut self, seed: u64, number: u64) -> bool {
        let ([width, height], first) = (self.padded.size().map(|cells| cells as usize), (number % 2) as usize);
        let [last, earlier] = &self.stirred;
        let near = |y: usize| Span::around([last[y], last[y + 1], earlier[y], earlier[y + 1]], width / BLOCK);
        let due: Vec<_> = (first..height - 1).step_by(2).map(near).collect();
        self.stirred.swap(0, 1);
        self.stirred[0].fill(Span::NONE);
        let Some((pairs, band_pairs)) = cut_into_bands(&due, 2 * BLOCK) else { return false };

        let rows = first + 2 * pairs.start..first + 2 * pairs.end;
        let cells = self.padded.cells_mut()[rows.start * width..rows.end * width].chunks_mut(2 * band_pairs * width);
        let bands = cells.zip(self.stirred[0][rows].chunks_mut(2 * band_pairs)).zip(pairs.step_by(band_pairs));
        let (level, random) = (self.level, mix(seed, number));
        let step = Step { air: self.air, chances: &self.chances, reacting_column: first };
        crew::share(bands, |((cells, stirred), first_pair)| {
            dispatch!(level, simd => {
                for ((cells, stirred), pair) in cells.chunks_mut(2 * width).zip(stirred.chunks_mut(2)).zip(first_pair..) {
                    let (upper, lower) = cells.split_at_mut(width);
                    stirred.fill(step.pair(simd, [upper, lower], due[pair].blocks(), mix(random, pair as u64)));
                }
            });
        });
        true
    }
}

struct Step<'a> {
    air: Code,
    chances: &'a [Chance],
    /// Reactions go with the squares that start in this column, so that two steps try each pair of cells once.
    reacting_column: usize,
}

impl Step<'_> {
    /// Goes over a pair of rows twice: with the squares that start in even columns, and with the others.
    #[inline(always)]
    fn pair<S: Simd>(&self, simd: S, [upper, lower]: [&mut [u8]; 2], blocks: Range<usize>, random: u64) -> Span {
        let mut stirred = Span::NONE;
        for column in 0..2 {
            for block in blocks.clone() {
                let start = block * BLOCK + column;
                let (upper, lower) = (&mut upper[start..][..BLOCK], &mut lower[start..][..BLOCK]);
                let ((upper_left, upper_right), (lower_left, lower_right)) = (load(simd, upper), load(simd, lower));
                let cells = [upper_left, upper_right, lower_left, lower_right];
                let (mut squares, random) =
                    (Squares { cells, restless: mask8x64::splat(simd, false) }, mix(random, start as u64));
                if column == self.reacting_column {
                    for (chance, position) in self.chances.iter().zip(0..) {
                        squares.react(simd, chance, mix(random, position));
                    }
                }
                squares.shift(self.air, dice(simd, random));
                if squares.restless.any_true() {
                    store(squares.cells[0], squares.cells[1], upper);
                    store(squares.cells[2], squares.cells[3], lower);
                    stirred = stirred.joined(Span::of(block));
                }
            }
        }
        stirred
    }
}

/// The left and the right cells of a block's squares.
#[inline(always)]
fn load<S: Simd>(simd: S, block: &[u8]) -> (u8x64<S>, u8x64<S>) {
    u8x64::from_slice(simd, &block[..LANES]).deinterleave(u8x64::from_slice(simd, &block[LANES..]))
}

#[inline(always)]
fn store<S: Simd>(left: u8x64<S>, right: u8x64<S>, block: &mut [u8]) {
    let (first, second) = left.interleave(right);
    first.store_slice(&mut block[..LANES]);
    second.store_slice(&mut block[LANES..]);
}
