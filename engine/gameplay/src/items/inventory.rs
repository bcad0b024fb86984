//! What one object holds. An item whose definition is missing stays where it is, unseen and taking no room.

use bevy_ecs::prelude::*;
use modstead_content::{Id, IdMap};
use modstead_runtime::{Definitions, GameWorld, Part, Review};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Amounts, Item};

const DEFAULT_SLOTS: u32 = 4;

/// How much a building holds. Without this component, one that stores or produces has 4 slots. Its rate is how fast
/// goods rot in it.
#[derive(Deserialize, JsonSchema)]
pub struct Capacity {
    /// How many stacks fit.
    pub slots: u32,
}

impl Part for Capacity {
    const NAME: &'static str = "inventory";
}

/// Counts by item. None is ever 0, so equal contents are saved alike.
#[derive(Component, Default, Serialize, Deserialize)]
pub struct Inventory(Amounts);

impl Inventory {
    /// How many of an item it holds.
    pub fn count(&self, item: Id<Item>) -> u32 {
        item.value_in(&self.0).copied().unwrap_or(0)
    }

    /// Whether it holds nothing, not even what is parked.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Shows its items to a review.
    pub fn review(&mut self, review: &mut Review<'_>) {
        review.keep_keys(&mut self.0.0, |count| *count as usize, |sum, count| *sum = sum.saturating_add(count));
    }

    /// Whether it holds at least these.
    pub fn holds(&self, wanted: &Amounts) -> bool {
        wanted.iter().all(|(item, count)| self.count(*item) >= *count)
    }

    /// Its items, parked ones too, in order of id.
    pub fn iter(&self) -> impl Iterator<Item = (Id<Item>, u32)> {
        self.0.iter().map(|(item, count)| (*item, *count))
    }

    /// The items that are defined, in order of id.
    pub fn known(&self, definitions: &Definitions) -> impl Iterator<Item = (Id<Item>, u32)> {
        let items = definitions.all::<Item>();
        self.iter().filter(|(item, _)| items.contains_key(item))
    }

    /// Adds some of an item, whatever room there is.
    pub fn add(&mut self, item: Id<Item>, count: u32) {
        if count > 0 {
            let sum = self.count(item).saturating_add(count);
            self.0.insert(item, sum);
        }
    }

    /// Takes up to `count` of an item, and returns how many that was.
    pub fn remove(&mut self, item: Id<Item>, count: u32) -> u32 {
        let held = self.0.remove(&item).unwrap_or(0);
        self.add(item, held.saturating_sub(count));
        held.min(count)
    }

    /// Takes everything, parked items too.
    pub fn empty(&mut self) -> Amounts {
        std::mem::take(&mut self.0)
    }
}

/// An object's inventory; an empty one if it has none.
pub fn contents(world: &World, entity: Entity) -> &Inventory {
    static EMPTY: Inventory = Inventory(IdMap(std::collections::BTreeMap::new()));
    world.get(entity).unwrap_or(&EMPTY)
}

/// Sets how many of an item an object holds. Every change of what one holds goes through this.
fn set_count(world: &mut World, entity: Entity, item: Id<Item>, change: impl FnOnce(u32) -> u32) -> [u32; 2] {
    let old = contents(world, entity).count(item);
    let new = change(old);
    if new != old {
        let mut object = world.entity_mut(entity);
        let Inventory(counts) = object.entry::<Inventory>().or_default().into_mut().into_inner();
        _ = if new > 0 { counts.insert(item, new) } else { counts.remove(&item) };
        super::books::note(world, entity, item, [old, new]);
    }
    [old, new]
}

/// Gives an object some of an item, whatever room there is.
pub fn add(world: &mut World, entity: Entity, item: Id<Item>, count: u32) {
    set_count(world, entity, item, |old| old.saturating_add(count));
}

/// Gives it all of these.
pub fn add_all(world: &mut World, entity: Entity, items: &Amounts) {
    items.iter().for_each(|(item, count)| add(world, entity, *item, *count));
}

/// Takes up to `count` of an item from an object, and returns how many that was.
pub fn remove(world: &mut World, entity: Entity, item: Id<Item>, count: u32) -> u32 {
    let [old, new] = set_count(world, entity, item, |old| old.saturating_sub(count));
    old - new
}

/// Takes up to so many of each of these.
pub fn use_up(world: &mut World, entity: Entity, items: &Amounts) {
    items.iter().for_each(|(item, count)| _ = remove(world, entity, *item, *count));
}

/// Takes everything, parked items too.
pub fn empty(world: &mut World, entity: Entity) -> Amounts {
    let all = contents(world, entity).0.clone();
    use_up(world, entity, &all);
    all
}

/// Moves up to `count` of an item, whatever room there is, and returns how many that was.
pub fn transfer(world: &mut World, from: Entity, to: Entity, item: Id<Item>, count: u32) -> u32 {
    let moved = remove(world, from, item, count);
    add(world, to, item, moved);
    moved
}

/// A building's slots that are not taken by the items that count.
pub(super) fn free_slots(world: &World, entity: Entity, counts: impl Fn(Id<Item>) -> bool) -> u32 {
    let (items, slots) = (world.resource::<Definitions>().all::<Item>(), world.part_of::<Capacity>(entity));
    let held = contents(world, entity).0.iter().filter(|(item, _)| counts(**item));
    let stacks = held.filter_map(|(item, count)| Some(count.div_ceil(items.get(item)?.stack)));
    stacks.fold(slots.map_or(DEFAULT_SLOTS, |it| it.slots), u32::saturating_sub)
}

/// How many more of an item fit a building's slots.
pub fn room(world: &World, entity: Entity, item: Id<Item>) -> u32 {
    let stack = world.resource::<Definitions>().get(item).map_or(0, |item| item.stack);
    let slots = free_slots(world, entity, |other| other != item);
    slots.saturating_mul(stack).saturating_sub(contents(world, entity).count(item))
}
