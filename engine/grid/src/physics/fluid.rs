//! A fluid over a heightmap. Across each edge flows a fifth of the difference in surface, and at most a fifth of what
//! the higher cell holds, rounded down. Each edge's flow is one number for both its cells, so no fluid is made or lost.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*, u16x32};

use super::{Span, busy_rows, cut_into_bands};
use crate::{Area, Cell, Layer, crew};

const LANES: usize = 32;
/// In 65,536ths, rounded up so that the product rounds down to exactly a fifth of up to 16,383.
const FIFTH: u32 = 13_108;

/// What a fluid flows over, and where it is moving. The depths are the caller's.
pub struct Flow {
    /// In the units of depth. Nothing flows onto the greatest height.
    pub(super) bed: Layer<u16>,
    /// By row, the blocks in which the last step had a flow to the east or the south, and those edited since.
    stirred: Vec<Span>,
    pub(super) level: Level,
}

/// One row of a fluid.
#[derive(Clone, Copy)]
struct Row<'a> {
    depths: &'a [u16],
    bed: &'a [u16],
}

/// The depths and the surface of a block of cells.
#[derive(Clone, Copy)]
struct Block<S: Simd> {
    depths: u16x32<S>,
    surface: u16x32<S>,
}

impl Flow {
    /// Over a bed, with every cell awake.
    pub fn new(bed: Layer<u16>) -> Self {
        let mut flow = Self { stirred: vec![Span::NONE; bed.size()[1] as usize], bed, level: Level::new() };
        flow.wake(flow.bed.area());
        flow
    }

    /// Gives each cell of an area a height.
    pub fn set_bed(&mut self, area: Area, mut height: impl FnMut(Cell) -> u16) {
        area.within(self.bed.area()).cells().for_each(|cell| self.bed.set(cell, height(cell)));
        self.wake(area);
    }

    /// Must be told of every depth that changes between steps.
    pub fn wake(&mut self, area: Area) {
        Span::wake(&mut self.stirred, area.within(self.bed.area()), LANES);
    }

    /// Advances depths that are of the bed's size. Returns an area outside which none has changed.
    pub fn step(&mut self, depths: &mut Layer<u16>) -> Area {
        assert_eq!(depths.size(), self.bed.size());
        let width = depths.size()[0] as usize;
        // A flow changes its own row and the next, and so the flows into those from one row further each way.
        let near = [&[Span::NONE; 2], &self.stirred[..], &[Span::NONE]].concat();
        let due: Vec<_> = dispatch!(self.level, _ => near.array_windows().map(|rows| Span::around(*rows, width.div_ceil(LANES))).collect());
        let Some((rows, band_rows)) = cut_into_bands(&due, LANES) else { return Area::EMPTY };

        // Bands are changed in place, so each gets a copy of the rows beside it.
        let (level, bed) = (self.level, &self.bed);
        let beside =
            |first: usize| [first.wrapping_sub(1), rows.end.min(first + band_rows)].map(|y| depths.row(y).to_vec());
        let seams: Vec<_> = rows.clone().step_by(band_rows).map(|first| (first, beside(first))).collect();
        let cells = depths.cells_mut()[rows.start * width..rows.end * width].chunks_mut(band_rows * width);
        let bands = cells.zip(self.stirred[rows.clone()].chunks_mut(band_rows)).zip(seams);
        crew::share(bands, |((cells, stirred), (first, beside))| {
            dispatch!(level, simd => step_band(simd, bed, first, cells, &beside, &due[first..], stirred));
        });

        let Span { start, end } = self.stirred.iter().copied().fold(Span::NONE, Span::joined);
        let changed = |rows: Range<usize>| Area {
            min: [start as i32 * LANES as i32, rows.start as i32],
            max: [end as i32 * LANES as i32, rows.end as i32],
        };
        busy_rows(&self.stirred).map_or(Area::EMPTY, changed).within(self.bed.area())
    }
}

#[inline(always)]
fn step_band<S: Simd>(
    simd: S,
    bed: &Layer<u16>,
    first: usize,
    mut cells: &mut [u16],
    [above, below]: &[Vec<u16>; 2],
    due: &[Span],
    stirred: &mut [Span],
) {
    let width = bed.size()[0] as usize;
    let (above, top) = (
        Row { depths: above, bed: bed.row(first.wrapping_sub(1)) },
        Row { depths: &cells[..width], bed: bed.row(first) },
    );
    // Wherever a row is asleep, all its flows are nothing; so are those that the row above has left here.
    let mut flows = vec![[u16x32::splat(simd, 0); 2]; width.div_ceil(LANES)];
    for block in due[0].blocks() {
        flows[block][SOUTH] = above.block(simd, block * LANES).flow_to(top.block(simd, block * LANES));
    }
    for ((y, span), stirred) in (first..).zip(due).zip(stirred) {
        let depths = cells.split_off_mut(..width).expect("a band has a row for each span");
        let south = Row { depths: cells.get(..width).unwrap_or(below), bed: bed.row(y + 1) };
        step_row(simd, depths, bed.row(y), south, span.blocks(), &mut flows);
        let mut flowing =
            span.blocks().filter(|block| (flows[*block][EAST] | flows[*block][SOUTH]).simd_gt(0).any_true());
        *stirred =
            [flowing.next(), flowing.next_back()].into_iter().flatten().map(Span::of).fold(Span::NONE, Span::joined);
    }
}

const EAST: usize = 0;
const SOUTH: usize = 1;

/// Replaces the flows out of each block of the row above with this row's.
#[inline(always)]
fn step_row<S: Simd>(
    simd: S,
    depths: &mut [u16],
    bed: &[u16],
    south: Row<'_>,
    blocks: Range<usize>,
    flows: &mut [[u16x32<S>; 2]],
) {
    let mut sweep =
        Sweep { here: Row { depths, bed }.block(simd, blocks.start * LANES), last_to_east: u16x32::splat(simd, 0) };
    // Most blocks, and those that they touch, are whole. Their loop needs no checks.
    let inner = blocks.start..blocks.end.min((south.bed.len() / LANES).saturating_sub(1)).max(blocks.start);
    if let Some((mut own, later)) =
        depths.as_chunks_mut().0.get_mut(inner.start..=inner.end).and_then(<[_]>::split_first_mut)
        && !inner.is_empty()
    {
        let next = later.iter_mut().zip(&bed.as_chunks().0[inner.start + 1..]);
        let south = south.depths.as_chunks().0[inner.start..].iter().zip(&south.bed.as_chunks().0[inner.start..]);
        for (((next, next_bed), (south, south_bed)), flows) in next.zip(south).zip(&mut flows[inner.start..]) {
            fetch_ahead(simd, south);
            fetch_ahead(simd, south_bed);
            sweep.advance(Block::new(simd, next, next_bed), Block::new(simd, south, south_bed), flows).store_array(own);
            own = next;
        }
    }
    for (x, flows) in (inner.end * LANES..).step_by(LANES).zip(&mut flows[inner.end..blocks.end]) {
        let new = sweep.advance(Row { depths, bed }.block(simd, x + LANES), south.block(simd, x), flows);
        match depths[x..].first_chunk_mut() {
            Some(whole) => new.store_array(whole),
            None => depths[x..].iter_mut().zip(new.to_array()).for_each(|(depth, new)| *depth = new),
        }
    }
}

/// The processor's own prefetching stops at the end of each page, which halves the speed on a map beyond its caches.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables, reason = "no other target has a safe prefetch"))]
fn fetch_ahead<S: Simd>(simd: S, block: &[u16; LANES]) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = simd.level().as_sse2() {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        fearless_simd::kernel!(
            #[inline(always)]
            fn prefetch(sse2: Sse2, address: *const u16) {
                _mm_prefetch::<_MM_HINT_T0>(address.cast());
            }
        );
        prefetch(sse2, block.as_ptr().wrapping_add(1024));
    }
}

/// How far a step has got along a row.
struct Sweep<S: Simd> {
    here: Block<S>,
    last_to_east: u16x32<S>,
}

impl<S: Simd> Sweep<S> {
    /// Gives a block's new depths, and moves on to the next.
    #[inline(always)]
    fn advance(&mut self, next: Block<S>, south: Block<S>, flows: &mut [u16x32<S>; 2]) -> u16x32<S> {
        let Self { here, last_to_east } = *self;
        let east =
            Block { depths: here.depths.slide::<1>(next.depths), surface: here.surface.slide::<1>(next.surface) };
        let (to_east, to_south) = (here.flow_to(east), here.flow_to(south));
        let inflow = last_to_east.slide::<{ LANES - 1 }>(to_east) + flows[SOUTH];
        (*self, *flows) = (Self { here: next, last_to_east: to_east }, [to_east, to_south]);
        here.depths + inflow - to_east - to_south
    }
}

impl Row<'_> {
    /// Beyond the row's end is a dry wall.
    #[inline(always)]
    fn block<S: Simd>(self, simd: S, x: usize) -> Block<S> {
        let [depths, bed] = [self.depths, self.bed].map(|row| row.get(x..).unwrap_or_default());
        if let Some((depths, bed)) = depths.first_chunk().zip(bed.first_chunk()) {
            return Block::new(simd, depths, bed);
        }
        let (mut dry, mut wall) = ([0; LANES], [u16::MAX; LANES]);
        if bed.is_empty() {
            return Block::new(simd, &dry, &wall);
        }
        dry[..depths.len()].copy_from_slice(depths);
        wall[..bed.len()].copy_from_slice(bed);
        Block::new(simd, &dry, &wall)
    }
}

impl<S: Simd> Block<S> {
    #[inline(always)]
    fn new(simd: S, depths: &[u16; LANES], bed: &[u16; LANES]) -> Self {
        let depths = u16x32::load_array_ref(simd, depths);
        Self { depths, surface: depths.saturating_add(u16x32::load_array_ref(simd, bed)) }
    }

    /// It wraps around if the flow is the other way.
    #[inline(always)]
    fn flow_to(self, other: Self) -> u16x32<S> {
        self.outflow(other) - other.outflow(self)
    }

    #[inline(always)]
    fn outflow(self, other: Self) -> u16x32<S> {
        let mut flow = self.surface.saturating_sub(other.surface).min(self.depths);
        // Written this way, it compiles to one multiplication that keeps the high halves.
        flow.as_mut_array().iter_mut().for_each(|head| *head = ((u32::from(*head) * FIFTH) >> 16) as u16);
        flow
    }
}

/// Takes from two fluids of one size, in each cell of an area, as much as the shallower has. Returns an area outside
/// which nothing has changed.
pub fn cancel(one: &mut Layer<u16>, other: &mut Layer<u16>, area: Area) -> Area {
    let mut changed = Area::EMPTY;
    dispatch!(Level::new(), _ => {
        for row in area.within(one.area()).rows() {
            let mut any = 0;
            for (one, other) in one.run_mut(row).iter_mut().zip(other.run_mut(row)) {
                let both = (*one).min(*other);
                (*one, *other, any) = (*one - both, *other - both, any | both);
            }
            changed = if any == 0 { changed } else { changed.joined(row) };
        }
    });
    changed
}
