//! What happens within a square of four cells of material, for 64 squares at once. Cells only ever swap or react.

use fearless_simd::{mask8x64, prelude::*, u8x64};

/// How many solids there can be.
pub const MAX_SOLIDS: usize = 125;
/// How many powders, liquids and gases there can be, besides the air.
pub const MAX_MOVING: usize = 63;

/// How a material moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// It stays where it is.
    Solid,
    /// It falls through lighter fluids and piles up.
    Powder,
    /// One that is denser than the air levels out, and a lighter one rises and wanders.
    Fluid,
}

/// What a cell holds. Those that move are in order of density, so the rules need no table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Code(pub u8);

const FIRST_SOLID: u8 = 128;

impl Code {
    /// All that lies outside.
    pub const EDGE: Self = Self(255);
    /// A cell of a [`super::Body`].
    pub const BODY: Self = Self(254);
    /// A solid that no material has, for the caller's own use.
    pub const SPARE: Self = Self(253);

    /// The code of a material with so many before it: other solids, or else lighter ones that move.
    pub fn new(state: State, rank: usize) -> Self {
        assert!(if state == State::Solid { rank < MAX_SOLIDS } else { rank <= MAX_MOVING });
        Self(if state == State::Solid {
            FIRST_SOLID + rank as u8
        } else {
            2 * rank as u8 + u8::from(state == State::Fluid)
        })
    }

    /// How it moves.
    pub fn state(self) -> State {
        match self.0 {
            FIRST_SOLID.. => State::Solid,
            code if code % 2 == 0 => State::Powder,
            _ => State::Fluid,
        }
    }
}

/// A change of two cells that touch side to side, or of one by itself.
#[derive(Clone, Copy, Debug)]
pub struct Reaction {
    /// What one cell holds, and what it then holds.
    pub one: [Code; 2],
    /// The same for the cell that it must touch.
    pub other: Option<[Code; 2]>,
    /// How many steps it takes on average. A cell meets each neighbour every second step, so a pair takes at least 2.
    pub steps: u32,
}

/// SplitMix64's output for a position in a seed's sequence.
pub const fn mix(seed: u64, position: u64) -> u64 {
    let mixed = seed.wrapping_add(position.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}

pub(super) const LANES: usize = 64;
const NOISE_OFFSETS: usize = 4096;
static NOISE: [u8; NOISE_OFFSETS + LANES] = {
    let (mut noise, mut at) = ([0; NOISE_OFFSETS + LANES], 0);
    while at < noise.len() {
        (noise[at], at) = (mix(0, at as u64) as u8, at + 1);
    }
    noise
};

/// A random byte for each square, from the low 20 bits of a random number.
#[inline(always)]
pub(super) fn dice<S: Simd>(simd: S, random: u64) -> u8x64<S> {
    u8x64::from_slice(simd, &NOISE[(random >> 8) as usize % NOISE_OFFSETS..][..LANES]) ^ random as u8
}

/// A reaction, with its chance as two throws: one for all the squares, in 2³²nds, and one for each, in 256ths less one.
#[derive(Clone, Copy)]
pub(super) struct Chance {
    pub reaction: Reaction,
    pub for_all: u64,
    pub for_each: u8,
}

impl Chance {
    pub(super) fn of(reaction: Reaction) -> Self {
        let meetings = if reaction.other.is_some() { 2 } else { 1 };
        let chance = ((meetings << 40) / u64::from(reaction.steps.max(1))).min(1 << 40);
        let for_each = chance.div_ceil(1 << 32);
        Self { reaction, for_all: chance / for_each, for_each: (for_each - 1) as u8 }
    }
}

/// The upper left, upper right, lower left and lower right cells of some squares.
pub(super) struct Squares<S: Simd> {
    pub cells: [u8x64<S>; 4],
    /// Those in which something has happened, or would have with other dice.
    pub restless: mask8x64<S>,
}

#[inline(always)]
fn is_fluid<S: Simd>(cell: u8x64<S>) -> mask8x64<S> {
    (cell & (FIRST_SOLID | 1)).simd_eq(1)
}

/// Whether one cell would go under another. Powders do not mix.
#[inline(always)]
fn sinks<S: Simd>(upper: u8x64<S>, lower: u8x64<S>) -> mask8x64<S> {
    upper.simd_gt(lower) & is_fluid(upper | lower)
}

#[inline(always)]
fn is_clear<S: Simd>(dice: u8x64<S>, bits: u8) -> mask8x64<S> {
    (dice & bits).simd_eq(0)
}

impl<S: Simd> Squares<S> {
    #[inline(always)]
    fn swap(&mut self, [one, other]: [usize; 2], could: mask8x64<S>, lucky: mask8x64<S>) {
        let (does, [first, second]) = (could & lucky, [self.cells[one], self.cells[other]]);
        (self.cells[one], self.cells[other]) = (does.select(second, first), does.select(first, second));
        self.restless |= could;
    }

    /// Things fall if they can, else slide down a slope, else flow sideways.
    #[inline(always)]
    pub(super) fn shift(&mut self, air: Code, dice: u8x64<S>) {
        let [upper_left, upper_right, lower_left, lower_right] = self.cells;
        // Now and then a cell waits, or all would fall in stripes.
        let falls = [sinks(upper_left, lower_left), sinks(upper_right, lower_right)];
        self.swap([0, 2], falls[0], !is_clear(dice, 0b11));
        self.swap([1, 3], falls[1], !is_clear(dice, 0b1100));
        let rests = !(falls[0] | falls[1]);

        // Nothing slips between two corners that are both hard.
        let slides = [
            rests & sinks(upper_left, lower_right) & (is_fluid(upper_right) | is_fluid(lower_left)),
            rests & sinks(upper_right, lower_left) & (is_fluid(upper_left) | is_fluid(lower_right)),
        ];
        self.swap([0, 3], slides[0], !is_clear(dice, 0b11_0000));
        self.swap([1, 2], slides[1], !is_clear(dice, 0b11_0000));

        // The squares shift by one cell between passes, so a drop keeps its direction while it swaps. Without a rare
        // miss, it could follow a hollow for ever.
        let differ = is_fluid(upper_left) & is_fluid(upper_right) & upper_left.simd_ne(upper_right);
        let levels = rests & !(slides[0] | slides[1]) & differ & upper_left.max(upper_right).simd_gt(air.0);
        self.swap([0, 1], levels, dice.simd_lt(254));

        let [.., left, right] = self.cells;
        let wanders = is_fluid(left & right) & left.max(right).simd_le(air.0) & left.simd_ne(right);
        self.swap([2, 3], wanders, is_clear(dice, 0b100_0000));
    }

    #[inline(always)]
    pub(super) fn react(&mut self, simd: S, chance: &Chance, random: u64) {
        let (Reaction { one: [from, into], other, .. }, [a, b, c, d]) = (chance.reaction, self.cells);
        if !(a.simd_eq(from.0) | b.simd_eq(from.0) | c.simd_eq(from.0) | d.simd_eq(from.0)).any_true() {
            return;
        }
        let is_on = mask8x64::splat(simd, random >> 32 < chance.for_all);
        for (side, [one, two]) in [[0, 1], [1, 3], [3, 2], [2, 0]].into_iter().enumerate() {
            let lucky = is_on & dice(simd, random.wrapping_add((side * LANES) as u64 * 256)).simd_le(chance.for_each);
            let (first, second) = (self.cells[one], self.cells[two]);
            let Some([other_from, other_into]) = other else {
                self.restless |= first.simd_eq(from.0);
                self.cells[one] = (first.simd_eq(from.0) & lucky).select(u8x64::splat(simd, into.0), first);
                continue;
            };
            let forward = first.simd_eq(from.0) & second.simd_eq(other_from.0);
            let backward = first.simd_eq(other_from.0) & second.simd_eq(from.0);
            let (into, other_into) = (u8x64::splat(simd, into.0), u8x64::splat(simd, other_into.0));
            self.cells[one] = lucky.select(forward.select(into, backward.select(other_into, first)), first);
            self.cells[two] = lucky.select(forward.select(other_into, backward.select(into, second)), second);
            self.restless |= forward | backward;
        }
    }
}
