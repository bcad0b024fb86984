//! What each faction's stores hold and have room for, kept up with every change. It follows from saved state alone.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use modstead_content::{Id, OrderedMap};
use modstead_grid::{Cell, Scatter};
use modstead_runtime::{DefinitionId, Definitions, Faction, GameWorld, ObjectId, Owner};

use super::inventory::free_slots;
use super::policy::{Filter, accepts, welcome};
use super::stock::{Storage, Store};
use super::{Item, contents};
use crate::placement::{Footprint, Unfinished};
use crate::position::Object;

#[derive(Resource, Default)]
pub(super) struct Books(OrderedMap<ObjectId, Book>);

/// One faction's finished stores.
#[derive(Default)]
pub struct Book {
    /// With the reserve.
    totals: OrderedMap<Id<Item>, u64>,
    stores: BTreeMap<ObjectId, Entity>,
    places: Scatter<Object>,
    holding: OrderedMap<Id<Item>, BTreeMap<ObjectId, Entity>>,
    /// Those that take an item and have begun a stack of it.
    begun: OrderedMap<Id<Item>, Scatter<Object>>,
    /// Those with a free slot, by the definition that says what they take; or by none, if their owner has said.
    spacious: OrderedMap<Option<DefinitionId>, Scatter<Object>>,
}

/// Marks what is in a faction's book.
#[derive(Component, Clone, Copy)]
pub(super) struct Booked {
    faction: ObjectId,
    /// Where it is and what it takes, unless it is the reserve.
    store: Option<(Cell, Option<DefinitionId>)>,
}

impl Book {
    /// A faction's.
    pub fn of(world: &World, faction: ObjectId) -> Option<&Self> {
        world.resource::<Books>().0.get(&faction)
    }

    /// How many of an item the stock holds.
    pub fn count(&self, item: Id<Item>) -> u32 {
        self.totals.get(&item).map_or(0, |total| u32::try_from(*total).unwrap_or(u32::MAX))
    }

    /// The items that the stock holds or has held, in no particular order.
    pub(super) fn items(&self) -> impl Iterator<Item = Id<Item>> {
        self.totals.keys().copied()
    }

    /// Its stores, oldest first.
    pub fn stores(&self) -> impl Iterator<Item = Entity> {
        self.stores.values().copied()
    }

    /// Where its stores are.
    pub fn places(&self) -> &Scatter<Object> {
        &self.places
    }

    /// The nearest store that has room for an item, and gives a result.
    pub fn with_room<R>(
        &self,
        world: &World,
        (item, from): (Id<Item>, Cell),
        mut attempt: impl FnMut(Object) -> Option<R>,
    ) -> Option<R> {
        let definitions = world.resource::<Definitions>();
        let may_take = |class: &Option<DefinitionId>| {
            class.is_none_or(|id| definitions.part::<Storage>(id).is_some_and(|it| it.takes(definitions, item)))
        };
        let spacious =
            self.spacious.iter().filter(|(class, set)| !set.is_empty() && may_take(class)).map(|(_, set)| set);
        let sets = spacious.chain(self.begun.get(&item)).map(|set| (set, u32::MAX));
        let suits = |store: Object| (welcome(world, store.1, item) > 0).then(|| attempt(store))?;
        modstead_grid::nearest(sets, from, suits).map(|(_, result)| result)
    }
}

/// Whether an object is a faction's finished storage.
pub fn is_store_of(world: &World, entity: Entity, faction: ObjectId) -> bool {
    world.get::<Booked>(entity).is_some_and(|booked| booked.faction == faction && booked.store.is_some())
}

/// Whether an object is anyone's.
pub fn is_store(world: &World, entity: Entity) -> bool {
    world.get::<Booked>(entity).is_some_and(|booked| booked.store.is_some())
}

/// Each faction's stores that hold an item.
pub(super) fn all_holding(world: &World, item: Id<Item>) -> impl Iterator<Item = Entity> {
    let sets = world.resource::<Books>().0.values().filter_map(move |book| book.holding.get(&item));
    sets.flat_map(|set| set.values().copied())
}

/// Follows a change in how many of an item an object holds.
pub(super) fn note(world: &mut World, entity: Entity, item: Id<Item>, [old, new]: [u32; 2]) {
    let Some(&Booked { faction, store }) = world.get(entity) else { return };
    let stack = world.resource::<Definitions>().get(item).map_or(1, |item| item.stack);
    let is_begun = |count: u32| !count.is_multiple_of(stack);
    let begun = (is_begun(old) != is_begun(new)).then(|| is_begun(new) && accepts(world, entity, item));
    let spacious = (old.div_ceil(stack) != new.div_ceil(stack)).then(|| free_slots(world, entity, |_| true) > 0);
    let object = (world.id_of(entity), entity);
    let book = world.resource_mut::<Books>().into_inner().0.entry(faction).or_default();
    let total = book.totals.entry(item).or_default();
    *total = (*total + u64::from(new)).saturating_sub(old.into());
    let Some((cell, class)) = store else { return };
    if (old > 0) != (new > 0) {
        let holding = book.holding.entry(item).or_default();
        _ = if new > 0 { holding.insert(object.0, entity) } else { holding.remove(&object.0) };
    }
    begun.into_iter().for_each(|is_so| book.begun.entry(item).or_default().set(cell, object, is_so));
    spacious.into_iter().for_each(|is_so| book.spacious.entry(class).or_default().set(cell, object, is_so));
}

fn set_listed(world: &mut World, entity: Entity, is_listed: bool) {
    let Some(&Booked { faction, store }) = world.get(entity) else { return };
    for (item, count) in contents(world, entity).known(world.resource()).collect::<Vec<_>>() {
        note(world, entity, item, if is_listed { [0, count] } else { [count, 0] });
    }
    let (id, is_spacious) = (world.id_of(entity), is_listed && free_slots(world, entity, |_| true) > 0);
    let book = world.resource_mut::<Books>().into_inner().0.entry(faction).or_default();
    let Some((cell, class)) = store else { return };
    _ = if is_listed { book.stores.insert(id, entity) } else { book.stores.remove(&id) };
    book.places.set(cell, (id, entity), is_listed);
    book.spacious.entry(class).or_default().set(cell, (id, entity), is_spacious);
}

pub(super) fn strike_off(world: &mut World, entity: Entity) {
    set_listed(world, entity, false);
    world.entity_mut(entity).remove::<Booked>();
}

/// Enters a faction, or a store anew. It must be called when one is finished, and when what it takes has changed.
pub fn enter(world: &mut World, entity: Entity) {
    let object = world.entity(entity);
    let store = || {
        let is_open = object.contains::<Store>() && !object.contains::<Unfinished>();
        let class = object.get::<DefinitionId>().copied().filter(|_| !object.contains::<Filter>());
        let store = Some((object.get::<Footprint>().filter(|_| is_open)?.middle_cell(), class));
        Some(Booked { faction: object.get::<Owner>()?.0, store })
    };
    let reserve = object.contains::<Faction>().then(|| Booked { faction: world.id_of(entity), store: None });
    if let Some(booked) = reserve.or_else(store) {
        strike_off(world, entity);
        world.entity_mut(entity).insert(booked);
        set_listed(world, entity, true);
    }
}

pub(super) fn close(world: &mut World) {
    let mut all = world.query_filtered::<Entity, (With<Booked>, Allow<bevy_ecs::entity_disabling::Disabled>)>();
    all.iter(world).collect::<Vec<_>>().into_iter().for_each(|entity| _ = world.entity_mut(entity).remove::<Booked>());
    world.insert_resource(Books::default());
}

pub(super) fn open(world: &mut World) {
    let holders = [world.objects_with::<Faction>(), world.objects_with::<Store>()];
    holders.into_iter().flatten().for_each(|entity| enter(world, entity));
}
