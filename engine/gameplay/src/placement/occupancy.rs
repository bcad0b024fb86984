//! Which objects are on each cell, and what they make of each fine cell. No two ever clash.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use modstead_grid::{Area, BLOCKED, Cell, FINE_PER_CELL, Layer};
use modstead_runtime::{DefinitionId, Definitions, GameWorld, ObjectId};

use super::{Mark, Placed, Stance};
use crate::terrain::Land;

/// The most objects on one cell.
const MAX_ON_A_CELL: usize = 16;

/// What all objects together make of a fine cell.
#[derive(Clone, Copy)]
pub struct Marking {
    /// The strongest of their marks.
    pub mark: Mark,
    /// How many times as long it takes to cross.
    pub slow: u8,
}

const UNMARKED: Marking = Marking { mark: Mark::Free, slow: 1 };

/// What stands where. It is worked out from saved state, so it is not saved itself.
#[derive(Resource)]
pub struct Occupants {
    /// The oldest object on each cell; the default id where there is none.
    oldest: Layer<ObjectId>,
    /// The others, oldest first.
    others: BTreeMap<Cell, Vec<ObjectId>>,
    markings: Layer<Marking>,
}

impl Occupants {
    pub(super) fn new(size: [u32; 2]) -> Self {
        let markings = Layer::new(size.map(|cells| cells * FINE_PER_CELL as u32), UNMARKED);
        Self { oldest: Layer::new(size, ObjectId::default()), others: BTreeMap::new(), markings }
    }

    /// The objects on a cell, oldest first.
    pub fn at(&self, cell: Cell) -> impl Iterator<Item = ObjectId> {
        let oldest = self.oldest.get(cell).filter(|id| *id != ObjectId::default());
        oldest.into_iter().chain(oldest.and_then(|_| self.others.get(&cell)).into_iter().flatten().copied())
    }

    /// The objects on the cells of an area, each once for every cell that it takes.
    pub fn within(&self, area: Area) -> impl Iterator<Item = ObjectId> {
        area.within(self.oldest.area()).cells().flat_map(|cell| self.at(cell))
    }

    /// What objects make of a fine cell.
    #[inline]
    pub fn marking(&self, fine: Cell) -> Marking {
        self.markings.get(fine).unwrap_or(UNMARKED)
    }

    fn enter(&mut self, cell: Cell, id: ObjectId) {
        let Some(oldest) = self.oldest.get(cell).filter(|oldest| *oldest != ObjectId::default()) else {
            return self.oldest.set(cell, id);
        };
        self.oldest.set(cell, oldest.min(id));
        let others = self.others.entry(cell).or_default();
        others.insert(others.partition_point(|other| *other < id), oldest.max(id));
    }

    fn leave(&mut self, cell: Cell, id: ObjectId) {
        let mut rest: Vec<_> = self.at(cell).filter(|other| *other != id).collect();
        self.oldest.set(cell, if rest.is_empty() { ObjectId::default() } else { rest.remove(0) });
        drop(if rest.is_empty() { self.others.remove(&cell) } else { self.others.insert(cell, rest) });
    }

    fn paint(&mut self, stance: Stance<'_>) {
        for (fine, mark) in stance.marks() {
            let (old, slow) = (self.marking(fine), if mark == Mark::Slow { stance.plan.slow } else { 1 });
            self.markings.set(fine, Marking { mark: old.mark.max(mark), slow: old.slow.max(slow) });
        }
    }
}

/// How a placed object stands, or would.
pub fn stance_of<'d>(world: &World, definitions: &'d Definitions, entity: Entity) -> Option<Stance<'d>> {
    Some(Stance::new(definitions, *world.get::<DefinitionId>(entity)?, *world.get::<Placed>(entity)?))
}

/// The objects on the cells of an area, oldest first, with how they stand.
pub fn standing_in<'d>(world: &World, definitions: &'d Definitions, area: Area) -> Vec<(Entity, Stance<'d>)> {
    let mut ids: Vec<_> = world.resource::<Occupants>().within(area).collect();
    ids.sort_unstable();
    ids.dedup();
    ids.into_iter()
        .filter_map(|id| world.find(id))
        .filter_map(|it| Some((it, stance_of(world, definitions, it)?)))
        .collect()
}

/// The objects that keep one from standing somewhere, oldest first.
pub(super) fn in_the_way(world: &World, stance: Stance<'_>) -> Vec<Entity> {
    let occupants = world.resource::<Occupants>();
    let clashing: Vec<_> = stance.marks().filter(|(fine, mark)| !mark.fits(occupants.marking(*fine).mark)).collect();
    let is_full = |cell: Cell| occupants.others.get(&cell).is_some_and(|others| others.len() + 1 >= MAX_ON_A_CELL);
    let clashes = |other: Stance<'_>| {
        let shared = other.area.within(stance.area);
        (!shared.is_empty() && (!other.plan.shares_cells_with(stance.plan) || shared.cells().any(is_full)))
            || clashing.iter().any(|(fine, mark)| !mark.fits(other.mark(*fine)))
    };
    let near = standing_in(world, world.resource(), stance.area.grown(i32::from(!clashing.is_empty())));
    near.into_iter().filter(|(_, other)| clashes(*other)).map(|(entity, _)| entity).collect()
}

pub(super) fn occupy(world: &mut World, id: ObjectId, stance: Stance<'_>) {
    let mut occupants = world.resource_mut::<Occupants>();
    stance.area.cells().for_each(|cell| occupants.enter(cell, id));
    occupants.paint(stance);
    world.resource_mut::<Land>().edits.note(stance.area);
}

pub(super) fn vacate(world: &mut World, id: ObjectId, area: Area) {
    let mut occupants = world.resource_mut::<Occupants>();
    area.cells().for_each(|cell| occupants.leave(cell, id));
    occupants.markings.fill(super::plan::inside(area).grown(1), UNMARKED);
    let definitions = world.definitions();
    for (_, neighbour) in standing_in(world, &definitions, area.grown(1)) {
        world.resource_mut::<Occupants>().paint(neighbour);
    }
    world.resource_mut::<Land>().edits.note(area);
}

/// Tells whether a fine cell of the map is solid, or on ground that an ordinary walker cannot cross.
pub fn obstacles(world: &World) -> impl Fn(Cell) -> bool {
    let (definitions, occupants) = (world.resource::<Definitions>(), world.resource::<Occupants>());
    let cost = world.resource::<Land>().by_ground(|id| id.and_then(|id| definitions.get(id)).map_or(1, |it| it.cost));
    move |fine| occupants.marking(fine).mark.blocks() || cost(fine) == BLOCKED
}
