//! Jobs that mods make up: going to any object with some component, or staying put, and spending a while there.

use bevy_ecs::prelude::*;
use modstead_content::{Conditions, Duration, Effects, Id, OrderedMap};
use modstead_runtime::{Context, DefinitionId, Definitions, EntityId, Event, GameWorld, ObjectId, Owner, Part};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Job;
use crate::buildings::Paused;
use crate::items::{Item, contents_mut, stock};
use crate::needs;
use crate::placement::{Footprint, Unfinished};

/// What a job whose `task` is `visit` consists of, and when a unit takes it.
#[derive(Deserialize, JsonSchema)]
pub struct Visit {
    /// How long it takes. Unless it serves a need, the unit's and the place's rates speed it.
    pub length: Duration,
    /// The need that it serves. A unit takes it only while that is low.
    pub need: Option<Id<needs::Need>>,
    /// The level that counts as low.
    #[serde(default = "half")]
    #[schemars(range(min = 0, max = 1))]
    pub below: f64,
    /// What it adds to the level when it is done.
    #[serde(default = "all")]
    #[schemars(range(min = 0, max = 1))]
    pub gives: f64,
    /// The first hour of the day in which a unit takes it, and the first in which it no longer does.
    #[schemars(inner(range(max = 24)))]
    pub hours: Option<[u8; 2]>,
    /// How many can be at one place at once. Any number, if left out.
    #[schemars(range(min = 1))]
    pub seats: Option<u32>,
    /// Uses up one item with this tag from what the place holds, or at a store from the faction's reserve.
    pub takes: Option<String>,
    /// What must hold for a unit to set out. `ctx.entity` is the place, or without one the unit.
    #[serde(default)]
    pub prereq: Conditions,
    /// What happens when it is done, with the same `ctx.entity`.
    #[serde(default)]
    pub complete: Effects,
}

fn half() -> f64 {
    0.5
}

fn all() -> f64 {
    1.0
}

impl Part for Visit {
    const NAME: &'static str = "visit";
}

/// A unit has finished a job whose `task` is `visit`, and its `complete` effects have run.
#[derive(Serialize, JsonSchema)]
pub(super) struct VisitCompleted {
    /// The unit.
    entity: EntityId,
    /// The job.
    job: Id<Job>,
    /// Where it was, if the job has an `at`.
    place: Option<EntityId>,
}

impl Event for VisitCompleted {
    const NAME: &'static str = "visit_completed";
}

/// Where a visit to a place takes its item from: the place, and for a store then its faction's reserve.
pub(super) fn larders(world: &World, place: Entity) -> impl Iterator<Item = Entity> + use<> {
    let faction = world.context_of(place).faction;
    [place].into_iter().chain(world.find(faction).filter(|_| stock::is_store_of(world, place, faction)))
}

impl Visit {
    /// Whether it is the time for it, and a unit has the need.
    pub(super) fn is_due(&self, world: &World, unit: Entity) -> bool {
        let is_in = |[from, until]: [u8; 2]| {
            (from..until).contains(&world.hour()) || (from > until && !(until..from).contains(&world.hour()))
        };
        self.need.is_none_or(|need| needs::level(world, unit, need).is_some_and(|level| level < self.below))
            && self.hours.is_none_or(is_in)
    }

    /// The finished objects with a component that are a faction's or no one's, and whose conditions hold. A pause stops
    /// work, and not what serves a need.
    pub(super) fn places(
        &self,
        world: &mut World,
        definitions: &Definitions,
        component: &str,
        faction: ObjectId,
    ) -> Vec<Entity> {
        let mut all = world.query_filtered::<(&ObjectId, Entity, &DefinitionId, Option<&Owner>), (With<Footprint>, Without<Unfinished>)>();
        let mut verdicts = OrderedMap::default();
        let mut has_it = |id: DefinitionId| {
            *verdicts.entry(id).or_insert_with(|| definitions.node(id).is_some_and(|it| it.get(component).is_some()))
        };
        let open =
            all.iter(world).filter(|(_, _, id, owner)| owner.is_none_or(|owner| owner.0 == faction) && has_it(**id));
        let mut places: Vec<_> = open.map(|(id, place, ..)| (*id, place)).collect();
        places.sort_unstable();
        places.retain(|(_, place)| self.need.is_some() || world.get::<Paused>(*place).is_none());
        places.retain(|(id, _)| world.holds(&self.prereq, Context { faction, entity: Some(*id) }).is_ok());
        places.into_iter().map(|(_, place)| place).collect()
    }

    /// Uses up the item and brings about the rest. Nothing happens if the item has gone meanwhile.
    pub(super) fn finish(
        &self,
        world: &mut World,
        job: Id<Job>,
        unit: Entity,
        place: Option<Entity>,
        item: Option<Id<Item>>,
    ) {
        if place.zip(item).is_some_and(|(place, item)| {
            larders(world, place).all(|larder| contents_mut(world, larder).remove(item, 1) == 0)
        }) {
            return;
        }
        self.need.into_iter().for_each(|need| needs::change(world, unit, need, self.gives));
        let (entity, place) = (world.id_of(unit), place.map(|place| world.id_of(place)));
        world.apply(&self.complete, Context { entity: place.or(Some(entity)), ..world.context_of(unit) });
        world.emit(&VisitCompleted { entity: EntityId(entity), job, place: place.map(EntityId) });
    }
}
