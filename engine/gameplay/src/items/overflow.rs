//! Goods that a store held before its slots or their stacks shrank, or before it stopped being a store. They are parked
//! in it, and come back as there is room.

use bevy_ecs::prelude::*;
use modstead_runtime::{Engine, GameWorld, Review};
use serde::{Deserialize, Serialize};

use super::stock::{Storage, Store};
use super::{Capacity, Inventory, Item, add, add_all, contents, remove, room};
use crate::placement::Unfinished;

#[derive(Component, Default, Serialize, Deserialize)]
struct Overflow(Inventory);

/// A hash of the sizes that the stores were last fitted to. One that makes things can be overfull in ordinary play,
/// which a load must leave as it is.
#[derive(Resource, Default, Serialize, Deserialize)]
struct Fitted(u64);

pub(super) fn register(engine: &mut Engine) {
    engine.saved_component::<Overflow>("overflow").saved_resource::<Fitted>("store_sizes").review(review);
}

/// Parks all that a finished building holds. What a site holds is for building it.
pub(super) fn park_all(world: &mut World, building: Entity) {
    if world.get::<Unfinished>(building).is_some() {
        return;
    }
    for (item, count) in contents(world, building).known(world.resource()).collect::<Vec<_>>() {
        remove(world, building, item, count);
        world.entity_mut(building).entry::<Overflow>().or_default().get_mut().0.add(item, count);
    }
}

pub(super) fn unpark_all(world: &mut World, building: Entity) {
    if let Some(mut overflow) = world.entity_mut(building).take::<Overflow>() {
        add_all(world, building, &overflow.0.empty());
    }
}

pub(super) fn unpark_what_fits(world: &mut World, store: Entity) {
    let Some(Overflow(mut parked)) = world.entity_mut(store).take() else { return };
    for (item, _) in parked.known(world.resource()).collect::<Vec<_>>() {
        let moved = parked.remove(item, room(world, store, item));
        add(world, store, item, moved);
    }
    if !parked.is_empty() {
        world.entity_mut(store).insert(Overflow(parked));
    }
}

pub(super) fn refit(world: &mut World) {
    let definitions = world.definitions();
    let stacks = definitions.all::<Item>().iter().map(|(id, item)| (id.as_str(), item.stack));
    let slots = definitions
        .parts::<Storage>()
        .map(|(it, _)| (it.id.as_str(), definitions.part::<Capacity>(it).map_or(u32::MAX, |it| it.slots)));
    let hash = |(id, size): (&str, u32)| xxhash_rust::xxh3::xxh3_64_with_seed(id.as_bytes(), size.into());
    let sizes = stacks.chain(slots).map(hash).fold(0, u64::wrapping_add);
    if std::mem::replace(&mut world.resource_mut::<Fitted>().0, sizes) != sizes {
        for store in world.objects_with::<Store>() {
            unpark_all(world, store);
            park_all(world, store);
            unpark_what_fits(world, store);
        }
    }
}

fn review(world: &mut World, review: &mut Review<'_>) {
    review.each(world, |review, Overflow(parked)| {
        parked.review(review);
        for (item, count) in parked.known(review.definitions).collect::<Vec<_>>() {
            if !review.keep_parked("item without room", item.as_str(), count as usize) {
                parked.remove(item, count);
            }
        }
    });
}
