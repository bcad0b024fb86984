//! A walking grid for each sort of traveller. Each is brought up to date when it is asked for, so it always follows
//! from saved state alone, and one that no one uses costs nothing.

use bevy_ecs::prelude::*;
use modstead_content::{Id, OrderedMap};
use modstead_grid::{Area, BLOCKED, Bookmark, Cell, FINE_PER_CELL, Layer, Navigator, Ready, WalkGrid, step_cost};
use modstead_runtime::{DefinitionId, Definitions, GameWorld, ObjectId, Owner, unclocked};

use super::{Movement, portals};
use crate::layers::{Frame, LayerFactor, Layers};
use crate::placement::{Mark, Occupants};
use crate::terrain::{Ground, Land};
use crate::units::Unit;

/// Factors from layers are kept in so many parts of 1. Finer changes than that need no repair.
const FACTOR_PARTS: f64 = 8.0;

/// All that decides where someone can go.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Traveller {
    /// Its class, unless it is an ordinary walker.
    pub movement: Option<Id<Movement>>,
    /// Its faction.
    pub faction: Option<ObjectId>,
}

impl Traveller {
    /// An object's class and owner.
    pub fn of(world: &World, entity: Entity) -> Self {
        let unit =
            world.get::<DefinitionId>(entity).and_then(|it| world.resource::<Definitions>().get::<Unit>(it.of_kind()?));
        Self { movement: unit.and_then(|unit| unit.movement), faction: world.get::<Owner>(entity).map(|owner| owner.0) }
    }
}

/// The walking grids that have been asked for.
#[derive(Resource, Default)]
pub struct Ways {
    all: OrderedMap<Traveller, Way>,
    /// The factions that some private portal admits, as of a bookmark. All others share their grids.
    privileged: (Bookmark, Vec<ObjectId>),
}

/// One traveller's walking grid.
pub struct Way {
    navigator: Navigator,
    /// The costs without those from layers, if there are any such.
    pace: Option<Layer<u8>>,
    factors: Vec<Factors>,
    seen_edits: Bookmark,
    seen_layers: u64,
    /// The tick of its last refresh. How much the first of a tick has to do depends on when the game was loaded, so that and
    /// the repair after it are on no script's clock.
    refreshed: Option<u64>,
    is_cold: bool,
}

/// A [`LayerFactor`] in each cell of its layer.
struct Factors {
    by_value: Vec<u16>,
    cells: Layer<u16>,
    frame: Frame,
    seen: Bookmark,
}

/// Keeps the grids, since a reload seldom changes many of their cells.
pub(super) fn refit(world: &mut World) {
    world.resource_scope(|world, mut ways: Mut<Ways>| {
        ways.privileged = Default::default();
        ways.all.retain(|who, _| who.movement.is_none_or(|id| world.resource::<Definitions>().get(id).is_some()));
        ways.all.values_mut().for_each(|way| (way.seen_edits, way.refreshed) = (Bookmark::default(), None));
    });
}

impl Ways {
    /// A traveller's grid as things are now.
    pub fn of(world: &mut World, who: Traveller) -> &mut Way {
        let position = Self::prepare(world, who);
        &mut world.resource_mut::<Self>().into_inner().all[position]
    }

    /// Brings a traveller's grid up to date, and gives its position for [`Ways::at`].
    pub fn prepare(world: &mut World, who: Traveller) -> usize {
        let (mut ways, edits) = (world.resource::<Self>(), world.resource::<Land>().edits.end());
        if ways.privileged.0 != edits {
            world.resource_mut::<Self>().privileged = (edits, portals::privileged(world));
            ways = world.resource();
        }
        let who = Traveller { faction: who.faction.filter(|faction| ways.privileged.1.contains(faction)), ..who };
        if let Some((position, _, way)) = ways.all.get_full(&who)
            && way.seen_edits == edits
            && (way.factors.is_empty() || way.seen_layers == world.resource::<Layers>().version())
        {
            return position;
        }
        world.resource_scope(|world, mut ways: Mut<Self>| {
            let entry = ways.all.entry(who);
            let position = entry.index();
            let way = entry.or_insert_with(|| unclocked(|| Way::new(world.resource())));
            if way.refreshed.replace(world.tick()) == Some(world.tick()) {
                way.refresh(world, who);
            } else {
                unclocked(|| way.refresh(world, who));
                way.is_cold = true;
            }
            position
        })
    }

    /// Also repairs it, for [`Ways::repaired`].
    pub fn repair(world: &mut World, who: Traveller) -> usize {
        let position = Self::prepare(world, who);
        if world.resource::<Self>().all[position].navigator.if_ready().is_none() {
            world.resource_mut::<Self>().at(position).ready();
        }
        position
    }

    /// What finds paths and islands on a grid that has not changed since [`Ways::repair`].
    pub fn repaired(&self, position: usize) -> Ready<'_> {
        self.all[position].navigator.if_ready().expect("it has been repaired")
    }

    /// A grid that has been prepared.
    pub fn at(&mut self, position: usize) -> &mut Way {
        &mut self.all[position]
    }
}

impl Way {
    fn new(land: &Land) -> Self {
        let navigator = Navigator::new(Layer::new(land.area().rescaled(FINE_PER_CELL, 1).size(), 1));
        Self {
            navigator,
            pace: None,
            factors: Vec::new(),
            seen_edits: Bookmark::default(),
            seen_layers: 0,
            refreshed: None,
            is_cold: true,
        }
    }

    /// The costs of fine cells, and the links.
    pub fn grid(&self) -> &WalkGrid {
        self.navigator.grid()
    }

    /// See [`Navigator::edition`].
    pub fn edition(&self) -> Option<std::num::NonZeroU64> {
        self.navigator.edition()
    }

    /// What finds paths and islands, after repairing what has changed since the last query.
    pub fn ready(&mut self) -> Ready<'_> {
        if std::mem::take(&mut self.is_cold) {
            unclocked(|| _ = self.navigator.ready());
        }
        self.navigator.ready()
    }

    /// Looks at the grid as it would be with some fine cells blocked.
    pub fn trying_without<T>(&mut self, cells: &[Cell], look: impl FnOnce(Ready<'_>) -> T) -> T {
        let costs: Vec<_> = cells.iter().map(|cell| self.grid().costs().get(*cell).unwrap_or(BLOCKED)).collect();
        cells.iter().for_each(|cell| self.navigator.set_costs(Area::of(*cell), |_| BLOCKED));
        let seen = look(self.ready());
        cells.iter().zip(costs).for_each(|(cell, cost)| self.navigator.set_costs(Area::of(*cell), |_| cost));
        seen
    }

    /// The time that a step to a neighbouring cell takes, if it can be taken.
    pub fn step_time(&self, from: Cell, to: Cell) -> Option<u32> {
        let cost = self.grid().step_cost(from, to)?;
        self.pace.as_ref().map_or(Some(cost), |pace| step_cost(pace, from, to))
    }

    fn refresh(&mut self, world: &mut World, who: Traveller) {
        if self.seen_edits != world.resource::<Land>().edits.end() {
            self.navigator.set_links(&portals::links(world));
        }
        let (definitions, land, layers) =
            (world.resource::<Definitions>(), world.resource::<Land>(), world.resource::<Layers>());
        let movement = who.movement.and_then(|id| definitions.get(id));
        let costs = movement.map_or(&[][..], |movement| &movement.costs);
        if self.seen_edits == Bookmark::default() {
            self.factors = costs.iter().map(|cost| Factors::new(world, cost)).collect();
            self.pace = (!costs.is_empty()).then(|| self.grid().costs().clone());
        }
        let edits = land.edits.read(&mut self.seen_edits, land.area()).into_iter();
        let mut changed: Vec<_> = edits.map(|area| area.rescaled(FINE_PER_CELL, 1).grown(1)).collect();
        self.factors.iter_mut().zip(costs).for_each(|(factors, cost)| factors.refresh(layers, cost, &mut changed));
        self.seen_layers = layers.version();

        let own = |id: Id<Ground>| {
            movement.and_then(|it| it.grounds.get(&id).copied()).or_else(|| Some(definitions.get(id)?.cost))
        };
        let (ground, occupants) = (land.by_ground(|id| id.and_then(own).unwrap_or(1)), world.resource::<Occupants>());
        let pace = |fine: Cell| match occupants.marking(fine) {
            marking if marking.mark.blocks() || (marking.mark == Mark::Door && !portals::admits(world, fine, who)) => {
                BLOCKED
            }
            marking if marking.slow > 1 => {
                ground(fine).saturating_mul(marking.slow).saturating_mul(movement.map_or(1, |it| it.slow))
            }
            _ => ground(fine),
        };
        for area in changed {
            let Some(paces) = &mut self.pace else {
                self.navigator.set_costs(area, pace);
                continue;
            };
            self.navigator.set_costs(area, |fine| {
                let pace = pace(fine);
                paces.set(fine, pace);
                let cost = self.factors.iter().fold(f64::from(pace), |cost, factors| cost * factors.at(fine));
                if cost == 0.0 { BLOCKED } else { ((cost + 0.5) as u8).max(1) }
            });
        }
    }
}

impl Factors {
    fn new(world: &World, cost: &LayerFactor) -> Self {
        let parts = |factor: f64| ((factor * FACTOR_PARTS + 0.5) as u16).max(u16::from(factor > 0.0));
        let by_value: Vec<u16> =
            (0..=cost.curve.last_input()).map(|value| parts(cost.curve.at(value.into()))).collect();
        let frame = world.resource::<Layers>().frame(cost.layer);
        Self { cells: Layer::new(frame.area.size(), by_value[0]), by_value, frame, seen: Bookmark::default() }
    }

    fn at(&self, fine: Cell) -> f64 {
        f64::from(self.cells.get(self.frame.cell_of(fine)).unwrap_or(0)) / FACTOR_PARTS
    }

    /// Follows the layer, and adds the fine cells whose factor changes to a list.
    fn refresh(&mut self, layers: &Layers, cost: &LayerFactor, changed: &mut Vec<Area>) {
        let Some(values) = layers.values(cost.layer) else { return };
        for row in layers.changes(cost.layer, &mut self.seen).into_iter().flat_map(Area::rows) {
            for ((old, value), x) in self.cells.run_mut(row).iter_mut().zip(values.run(row)).zip(row.min[0]..) {
                let new = self.by_value[usize::from(*value).min(self.by_value.len() - 1)];
                if std::mem::replace(old, new) != new {
                    let fine = Area::of([x, row.min[1]]).rescaled(self.frame.scale, 1);
                    let run = changed.pop_if(|run| {
                        [run.max[0] + 1, run.min[1], run.max[1]] == [fine.min[0], fine.min[1], fine.max[1]]
                    });
                    changed.push(run.unwrap_or(fine).joined(fine));
                }
            }
        }
    }
}
