//! The map, halved again and again down to tiles. Each region knows the distance within it between any two of its
//! halves' gates, and shows its parent only the gates that lead out of it.
//!
//! A region follows from the cells in it and from nothing else, so a repaired map equals a freshly built one.

use fearless_simd::Level;

use super::grid::{FAR, WalkGrid};
use super::patch::spot_in;
use super::table::Table;
use super::tile::{Gate, MAIN_LINES, PITCH, Tile};
use crate::{Area, Cell};

/// A gate that a half does not have.
pub(super) const ABSENT: u16 = u16::MAX;
/// Halves with more tiles than this are repaired on two threads, if both need it.
const TILES_PER_TASK: u64 = 64;

pub(super) struct Region {
    pub tiles: Area,
    pub inside: Inside,
    pub table: Table,
    /// Those that lead out come first. The pivots, through which paths pass between the halves, come last; a gate can
    /// be both.
    pub gates: Vec<Gate>,
    pub exits: usize,
    pub first_pivot: usize,
    /// For each gate, the first that it is connected to within the region.
    anchors: Vec<u16>,
    damage: Damage,
}

pub(super) enum Inside {
    Tile(Tile),
    Halves(Halves),
}

pub(super) struct Halves {
    pub regions: Box<[Region; 2]>,
    /// For each half's exits, their places among the gates.
    pub up: [Vec<u16>; 2],
    /// For each gate, its place in each half.
    pub down: Vec<[u16; 2]>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Damage {
    None,
    /// Repair stops at a region whose exits are as far apart as they were.
    Cells,
    /// Everything above is rebuilt.
    Links,
}

/// Open cells have equal islands exactly if there is a path between them. An island lasts until the next change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Island(pub(super) Cell);

impl Region {
    /// Not yet built.
    pub(super) fn new(tiles: Area) -> Self {
        let size = [0, 1].map(|axis| (tiles.max[axis] - tiles.min[axis] + 1) as u32);
        let inside = if size == [1, 1] {
            Inside::Tile(Tile::default())
        } else {
            let axis = usize::from(size[1] > size[0]);
            let (mut first, mut second) = (tiles, tiles);
            // Large regions are cut along the lines that have fewer gates.
            let unit = if size[axis] as i32 > 2 * MAIN_LINES { MAIN_LINES } else { 1 };
            second.min[axis] += (size[axis] as i32 + unit) / (2 * unit) * unit;
            first.max[axis] = second.min[axis] - 1;
            Inside::Halves(Halves {
                regions: Box::new([first, second].map(Self::new)),
                up: Default::default(),
                down: Vec::new(),
            })
        };
        let (table, gates, anchors) = Default::default();
        Self { tiles, inside, table, gates, exits: 0, first_pivot: 0, anchors, damage: Damage::Links }
    }

    pub(super) fn is_damaged(&self) -> bool {
        self.damage != Damage::None
    }

    /// The cells that belong to it rather than to a neighbour. Those of its last edge do only at the map's edge.
    pub(super) fn own_cells(&self, all: Area) -> Area {
        let last = |axis: usize| (self.tiles.max[axis] + 1) * PITCH - i32::from(self.tiles.max[axis] < all.max[axis]);
        Area { min: self.tiles.min.map(|at| at * PITCH), max: [last(0), last(1)] }
    }

    pub(super) fn damage(&mut self, tiles: Area, damage: Damage) {
        if !self.tiles.within(tiles).is_empty() {
            self.damage = self.damage.max(damage);
            if let Inside::Halves(halves) = &mut self.inside {
                halves.regions.iter_mut().for_each(|half| half.damage(tiles, damage));
            }
        }
    }

    /// Rebuilds what is damaged, and returns whether its parent must be rebuilt too.
    pub(super) fn repair(&mut self, level: Level, grid: &WalkGrid, all: Area) -> bool {
        let damage = std::mem::replace(&mut self.damage, Damage::None);
        let (gates, exits, table) = match &mut self.inside {
            _ if damage == Damage::None => return false,
            Inside::Tile(tile) => {
                let (gates, table);
                (*tile, gates, table) = Tile::build(level, grid, self.tiles.min, all);
                let exits = gates.len();
                (gates, exits, table)
            }
            Inside::Halves(halves) => {
                let [first, second] = &mut *halves.regions;
                let changed = match first.is_damaged() && second.is_damaged() && first.is_widely_damaged() {
                    true => rayon::join(|| first.repair(level, grid, all), || second.repair(level, grid, all)),
                    false => (first.repair(level, grid, all), second.repair(level, grid, all)),
                };
                if changed == (false, false) {
                    return false;
                }
                let (gates, exits, first_pivot) = halves.merge(grid, self.tiles);
                self.first_pivot = first_pivot;
                let table = halves.measure(level, grid, &gates, first_pivot);
                (gates, exits, table)
            }
        };
        let is_same = damage == Damage::Cells
            && gates[..exits] == self.gates[..self.exits]
            && (0..exits).all(|gate| table.row(gate)[..exits] == self.table.row(gate)[..exits]);
        let anchor = |gate| table.row(gate).iter().position(|distance| *distance < FAR).unwrap_or(gate) as u16;
        self.anchors = (0..gates.len()).map(anchor).collect();
        (self.gates, self.exits, self.table) = (gates, exits, table);
        !is_same
    }

    /// Whether there is enough to do in it to be worth waking a thread for.
    fn is_widely_damaged(&self) -> bool {
        fn count(region: &Region, left: &mut u64) {
            match &region.inside {
                _ if *left == 0 || !region.is_damaged() => {}
                Inside::Tile(_) => *left -= 1,
                Inside::Halves(halves) => halves.regions.iter().for_each(|half| count(half, left)),
            }
        }
        let mut left = TILES_PER_TASK;
        count(self, &mut left);
        left == 0
    }

    /// Whether all open cells of one of its tiles are connected within that tile.
    pub(super) fn is_whole(&self, tile: Cell) -> bool {
        match &self.inside {
            Inside::Tile(inside) => inside.anchors.is_none(),
            Inside::Halves(Halves { regions, .. }) => {
                regions[usize::from(regions[1].tiles.contains(tile))].is_whole(tile)
            }
        }
    }

    /// The first exit that an open cell of one of its tiles is connected to, or else its island.
    pub(super) fn anchor(&self, tile: Cell, cell: Cell) -> Result<usize, Island> {
        let gate = match &self.inside {
            Inside::Tile(Tile { anchors: None, .. }) => 0,
            Inside::Tile(Tile { anchors: Some(anchors), spots, corner, .. }) => {
                let anchor = anchors[usize::from(spot_in(*corner, cell))];
                return spots
                    .iter()
                    .position(|spot| *spot == anchor)
                    .ok_or(Island(super::patch::cell_in(*corner, anchor)));
            }
            Inside::Halves(Halves { regions, up, .. }) => {
                let side = usize::from(regions[1].tiles.contains(tile));
                usize::from(self.anchors[usize::from(up[side][regions[side].anchor(tile, cell)?])])
            }
        };
        if gate < self.exits { Ok(gate) } else { Err(Island(self.gates[gate].cell)) }
    }
}

impl Halves {
    /// Lists the halves' exits as the gates of a region. Returns them, how many lead out, and the first pivot.
    fn merge(&mut self, grid: &WalkGrid, tiles: Area) -> (Vec<Gate>, usize, usize) {
        let mut all: Vec<(Cell, usize, u16)> = Vec::with_capacity(self.regions[0].exits + self.regions[1].exits);
        for (side, half) in self.regions.iter().enumerate() {
            all.extend(half.gates[..half.exits].iter().zip(0..).map(|(gate, place)| (gate.cell, side, place)));
        }
        all.sort_unstable_by_key(|([x, y], side, _)| (*x as u64) << 33 | (*y as u64) << 1 | *side as u64);
        let mut classes: [Vec<(Gate, [u16; 2])>; 3] = Default::default();
        for same in all.chunk_by(|one, other| one.0 == other.0) {
            let (gate, mut places) = (self.regions[same[0].1].gates[usize::from(same[0].2)], [ABSENT; 2]);
            same.iter().for_each(|(_, side, place)| places[*side] = *place);
            let is_linked = grid.has_links() && grid.links_from(Area::of(gate.cell)).next().is_some();
            let class =
                if gate.reach.within(tiles) == gate.reach { 2 } else { usize::from(same.len() > 1 || is_linked) };
            classes[class].push((gate, places));
        }
        let (exits, first_pivot) = (classes[0].len() + classes[1].len(), classes[0].len());
        let gates;
        (gates, self.down) = classes.into_iter().flatten().unzip();
        self.up = self.regions.each_ref().map(|half| vec![0; half.exits]);
        for (places, gate) in self.down.iter().zip(0..) {
            (0..2)
                .filter(|side| places[*side] != ABSENT)
                .for_each(|side| self.up[side][usize::from(places[side])] = gate);
        }
        (gates, exits, first_pivot)
    }

    fn measure(&self, level: Level, grid: &WalkGrid, gates: &[Gate], first_pivot: usize) -> Table {
        let mut table = Table::new(gates.len());
        for (half, up) in self.regions.iter().zip(&self.up) {
            for (exit, gate) in up.iter().enumerate() {
                let row = table.row_mut(usize::from(*gate));
                for (other, distance) in up.iter().zip(half.table.row(exit)) {
                    row[usize::from(*other)] = row[usize::from(*other)].min(*distance);
                }
            }
        }
        for gate in (first_pivot..gates.len()).filter(|_| grid.has_links()) {
            for (_, end, cost) in grid.links_from(Area::of(gates[gate].cell)) {
                if let Some(other) = gates[first_pivot..].iter().position(|other| other.cell == end) {
                    let distance = &mut table.row_mut(gate)[first_pivot + other];
                    *distance = cost.min(*distance);
                }
            }
        }
        table.close(level, first_pivot);
        table
    }
}
