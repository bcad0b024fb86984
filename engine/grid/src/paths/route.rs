//! The cheapest way through the gates. Distances from the start, and from the goals, are carried up the regions until
//! they meet; the way is then unfolded from the same tables. Nothing is searched, so a maze costs what a field does.

use fearless_simd::Level;

use super::grid::{BLOCKED, FAR, WalkGrid};
use super::patch::{CELLS, Distances, Patch, Spot, cell_in, spot_in};
use super::region::{ABSENT, Halves, Inside, Region};
use super::table::{LANES, find_sum};
use super::{Path, smooth};
use crate::{Area, Cell};

/// The distances from some sources in a region to its gates, by ways that stay within it.
#[derive(Clone, Copy)]
struct Label<'r> {
    region: &'r Region,
    /// Where its two rows are among the numbers: by ways within one half, and by any.
    within_half: usize,
    within_whole: usize,
    /// The labels of its halves, or for a tile its place among the patches.
    halves: [Option<u32>; 2],
}

/// Memory that one query leaves to the next.
#[derive(Default)]
pub(super) struct Scratch {
    numbers: Vec<u32>,
    offsets: Vec<(u32, u32)>,
    patches: Vec<(Patch, Distances)>,
    spots: Vec<Spot>,
    points: Vec<Cell>,
    pub smoother: smooth::Smoother,
}

struct Query<'r> {
    level: Level,
    grid: &'r WalkGrid,
    all: Area,
    labels: Vec<Label<'r>>,
    scratch: &'r mut Scratch,
    /// The positions of the points that are reached by a link.
    jumps: Vec<usize>,
    best: u32,
    meeting: Option<Meeting>,
}

/// The labels of the start and of the goals in the region where the best way so far has them meet, and at which gate.
type Meeting = (u32, u32, usize);

/// The way from an open cell to the nearest cell of some areas.
pub(super) fn find(
    level: Level,
    grid: &WalkGrid,
    root: &Region,
    start: Cell,
    goals: &[Area],
    scratch: &mut Scratch,
) -> Option<Path> {
    scratch.numbers.clear();
    scratch.patches.clear();
    let mut query = Query {
        level,
        grid,
        all: root.tiles,
        labels: Vec::with_capacity(40),
        scratch,
        jumps: Vec::new(),
        best: FAR,
        meeting: None,
    };
    query.meet(root, start, goals);
    let (from_start, from_goals, gate) = query.meeting?;
    query.scratch.points.clear();
    query.scratch.points.push(start);
    match &query.labels[from_goals as usize].region.inside {
        Inside::Tile(_) => query.descend(from_goals, start),
        Inside::Halves(_) => {
            query.trace_from_source(from_start, gate);
            let (half, gate) = query.half_of(from_goals, gate);
            query.trace_to_source(half, gate);
        }
    }
    let Query { scratch, jumps, best, .. } = query;
    Some(scratch.smoother.smooth(grid, &scratch.points, &jumps, best))
}

impl<'r> Query<'r> {
    fn row(&self, at: usize, region: &Region) -> &[u32] {
        &self.scratch.numbers[at..][..region.gates.len()]
    }

    fn least_to_an_exit(&self, label: u32) -> u32 {
        let Label { region, within_whole, .. } = self.labels[label as usize];
        self.row(within_whole, region)[..region.exits].iter().copied().min().unwrap_or(FAR)
    }

    /// Finds the best way within a region that holds the start. Returns the labels of the start and of the goals, unless
    /// no way that leaves the region could be better.
    fn meet(&mut self, region: &'r Region, start: Cell, goals: &[Area]) -> Option<(u32, Option<u32>)> {
        let (from_start, from_goals);
        match &region.inside {
            Inside::Tile(_) => {
                from_goals = self.label(region, goals);
                if let Some(label) = from_goals {
                    let (patch, distances) = self.scratch.patches.last().expect("a tile's label has a patch");
                    self.best = distances[usize::from(patch.spot(start))];
                    self.meeting = (self.best < FAR).then_some((label, label, 0));
                }
                from_start = self.label(region, &[Area::of(start)]).expect("the start is open");
            }
            Inside::Halves(Halves { regions, .. }) => {
                let side = usize::from(regions[1].own_cells(self.all).contains(start));
                let (mut starts, mut ends) = ([None; 2], [None; 2]);
                let inner = self.meet(&regions[side], start, goals)?;
                (starts[side], ends[side]) = (Some(inner.0), inner.1);
                ends[1 - side] = self.label(&regions[1 - side], goals);
                from_goals = (ends != [None; 2]).then(|| self.combine(region, ends, region.exits));
                from_start =
                    self.combine(region, starts, if from_goals.is_some() { region.gates.len() } else { region.exits });
                if let Some(label) = from_goals {
                    let rows = [self.labels[from_start as usize].within_whole, self.labels[label as usize].within_half];
                    let [here, there] = rows.map(|at| &self.row(at, region)[region.first_pivot..]);
                    let best = here.iter().zip(there).map(|(here, there)| here + there).min().unwrap_or(FAR);
                    if best < self.best {
                        let gate = region.first_pivot + find_sum(here, there, best, |_| true)?;
                        (self.best, self.meeting) = (best, Some((from_start, label, gate)));
                    }
                }
            }
        }
        let own = region.own_cells(self.all);
        let holds_all = from_goals.filter(|_| goals.iter().all(|goal| goal.within(own) == *goal));
        let way_out_and_back =
            self.least_to_an_exit(from_start) + holds_all.map_or(0, |label| self.least_to_an_exit(label));
        (way_out_and_back < self.best).then_some((from_start, from_goals))
    }

    /// The distances from those open cells of some areas that are in a region, if there are any.
    fn label(&mut self, region: &'r Region, sources: &[Area]) -> Option<u32> {
        let own = region.own_cells(self.all);
        let mut inside = sources.iter().map(|area| area.within(own)).filter(|area| !area.is_empty());
        let first = inside.next()?;
        let several: Option<Vec<Area>> =
            inside.next().map(|second| [first, second].into_iter().chain(inside).collect());
        let sources = several.as_deref().unwrap_or(std::slice::from_ref(&first));
        let tile = match &region.inside {
            Inside::Tile(tile) => tile,
            Inside::Halves(Halves { regions, .. }) => {
                let halves = [self.label(&regions[0], sources), self.label(&regions[1], sources)];
                return (halves != [None; 2]).then(|| self.combine(region, halves, region.exits));
            }
        };
        let (patch, Scratch { numbers, patches, spots, .. }) =
            (Patch::read(self.grid, tile.corner), &mut *self.scratch);
        spots.clear();
        let all = sources.iter().flat_map(|area| area.cells()).map(|cell| patch.spot(cell));
        spots.extend(all.filter(|spot| patch.costs()[usize::from(*spot)] != BLOCKED));
        spots.first()?;
        let (patch, distances) = patches.push_mut((patch, [0; CELLS]));
        patch.distances(self.level, spots, distances);
        let at = numbers.len();
        numbers.extend(tile.spots.iter().map(|spot| distances[usize::from(*spot)]));
        self.labels.push(Label {
            region,
            within_half: at,
            within_whole: at,
            halves: [Some(patches.len() as u32 - 1), None],
        });
        Some(self.labels.len() as u32 - 1)
    }

    /// Makes a region's label from its halves'. Only the first `wanted` gates get their distance within the whole.
    fn combine(&mut self, region: &'r Region, halves: [Option<u32>; 2], wanted: usize) -> u32 {
        let Inside::Halves(Halves { up, .. }) = &region.inside else { unreachable!("a tile has no halves") };
        let Scratch { numbers, offsets, .. } = &mut *self.scratch;
        let (within_half, stride) = (numbers.len(), region.table.stride);
        numbers.resize(within_half + stride, FAR);
        let (earlier, row) = numbers.split_at_mut(within_half);
        for (label, up) in halves.into_iter().zip(up).filter_map(|(label, up)| Some((self.labels[label? as usize], up)))
        {
            for (gate, distance) in up.iter().zip(&earlier[label.within_whole..]) {
                row[usize::from(*gate)] = row[usize::from(*gate)].min(*distance);
            }
        }
        offsets.clear();
        offsets.extend(
            (region.first_pivot as u32..)
                .zip(row[region.first_pivot..].iter().copied())
                .filter(|(_, distance)| *distance < self.best),
        );
        numbers.extend_from_within(within_half..);
        region.table.extend(
            self.level,
            offsets,
            &mut numbers[within_half + stride..][..wanted.next_multiple_of(LANES)],
        );
        self.labels.push(Label { region, within_half, within_whole: within_half + stride, halves });
        self.labels.len() as u32 - 1
    }

    /// The gate at which the best way from the sources to a gate first leaves their half.
    fn pivot_of(&self, label: u32, gate: usize) -> usize {
        let Label { region, within_half, within_whole, .. } = self.labels[label as usize];
        let (before, distance, first) =
            (self.row(within_half, region), self.scratch.numbers[within_whole + gate], region.first_pivot);
        if before[gate] == distance {
            return gate;
        }
        first
            + find_sum(&before[first..], &region.table.row(gate)[first..], distance, |_| true)
                .expect("it came by a pivot")
    }

    /// The half by which the sources reach a gate, and the gate's place there.
    fn half_of(&self, label: u32, gate: usize) -> (u32, usize) {
        let Label { region, within_half, halves, .. } = self.labels[label as usize];
        let Inside::Halves(Halves { down, .. }) = &region.inside else { unreachable!("a tile has no halves") };
        let numbers = &self.scratch.numbers;
        let mut found = halves
            .into_iter()
            .zip(down[gate])
            .filter_map(|(half, place)| Some((half?, usize::from(Some(place).filter(|it| *it != ABSENT)?))));
        let is_it = |(half, place): &(u32, usize)| {
            numbers[self.labels[*half as usize].within_whole + place] == numbers[within_half + gate]
        };
        found.find(is_it).expect("it came from a half")
    }

    /// Adds the way from a cell of a tile to the sources of its label.
    fn descend(&mut self, label: u32, cell: Cell) {
        let Scratch { patches, points, .. } = &mut *self.scratch;
        let (patch, distances) =
            &patches[self.labels[label as usize].halves[0].expect("a tile's label has a patch") as usize];
        patch.descend(distances, spot_in(patch.corner, cell), |spot| points.push(cell_in(patch.corner, spot)));
    }

    fn trace_to_source(&mut self, label: u32, gate: usize) {
        let region = self.labels[label as usize].region;
        if let Inside::Tile(tile) = &region.inside {
            return self.descend(label, cell_in(tile.corner, tile.spots[gate]));
        }
        let pivot = self.pivot_of(label, gate);
        self.unfold(region, gate, pivot);
        let (half, place) = self.half_of(label, pivot);
        self.trace_to_source(half, place);
    }

    fn trace_from_source(&mut self, label: u32, gate: usize) {
        let region = self.labels[label as usize].region;
        if let Inside::Tile(tile) = &region.inside {
            self.scratch.points[0] = cell_in(tile.corner, tile.spots[gate]);
            self.descend(label, self.scratch.points[0]);
            return self.scratch.points.reverse();
        }
        let pivot = self.pivot_of(label, gate);
        let (half, place) = self.half_of(label, pivot);
        self.trace_from_source(half, place);
        self.unfold(region, pivot, gate);
    }

    /// Adds the best way within a region from one of its gates to another.
    fn unfold(&mut self, region: &Region, from: usize, to: usize) {
        let Halves { regions, down, .. } = match &region.inside {
            _ if from == to => return,
            Inside::Tile(tile) => return tile.way(from, to, &mut self.scratch.points),
            Inside::Halves(halves) => halves,
        };
        let (distance, first) = (region.table.row(from)[to], region.first_pivot);
        for (side, half) in regions.iter().enumerate() {
            let (from, to) = (down[from][side], down[to][side]);
            if from != ABSENT && to != ABSENT && half.table.row(from.into())[usize::from(to)] == distance {
                return self.unfold(half, from.into(), to.into());
            }
        }
        let [there, back] = [from, to].map(|gate| &region.table.row(gate)[first..region.gates.len()]);
        match find_sum(there, back, distance, |at| first + at != from && first + at != to) {
            Some(pivot) => {
                self.unfold(region, from, first + pivot);
                self.unfold(region, first + pivot, to);
            }
            None => {
                self.jumps.push(self.scratch.points.len());
                self.scratch.points.push(region.gates[to].cell);
            }
        }
    }
}
