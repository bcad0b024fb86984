//! What one object holds. An item whose definition is missing stays where it is, unseen and taking no room.

use bevy_ecs::prelude::*;
use modstead_content::{Id, IdMap};
use modstead_runtime::{DefinitionId, Definitions, Part, Review};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Amounts, Item};

const DEFAULT_SLOTS: u32 = 4;

/// How much a building holds. Without this component, one that stores or produces has 4 slots.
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
        self.0.get(&item).copied().unwrap_or(0)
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

    /// The items that are defined, in order of id.
    pub fn known(&self, definitions: &Definitions) -> impl Iterator<Item = (Id<Item>, u32)> {
        self.0.iter().map(|(item, count)| (*item, *count)).filter(|(item, _)| definitions.get(*item).is_some())
    }

    /// Adds some of an item, whatever room there is.
    pub fn add(&mut self, item: Id<Item>, count: u32) {
        if count > 0 {
            let sum = self.count(item).saturating_add(count);
            self.0.insert(item, sum);
        }
    }

    /// Adds all of these, whatever room there is.
    pub fn add_all(&mut self, items: &Amounts) {
        items.iter().for_each(|(item, count)| self.add(*item, *count));
    }

    /// Takes up to `count` of an item, and returns how many that was.
    pub fn remove(&mut self, item: Id<Item>, count: u32) -> u32 {
        let held = self.0.remove(&item).unwrap_or(0);
        self.add(item, held.saturating_sub(count));
        held.min(count)
    }

    /// Takes up to so many of each of these.
    pub fn use_up(&mut self, items: &Amounts) {
        for (item, count) in items.iter() {
            self.remove(*item, *count);
        }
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

/// An object's inventory, which it gets if it has none.
pub fn contents_mut(world: &mut World, entity: Entity) -> &mut Inventory {
    world.entity_mut(entity).insert_if_new(Inventory::default());
    world.get_mut::<Inventory>(entity).expect("just inserted").into_inner()
}

/// Moves up to `count` of an item, whatever room there is, and returns how many that was.
pub fn transfer(world: &mut World, from: Entity, to: Entity, item: Id<Item>, count: u32) -> u32 {
    let moved = contents_mut(world, from).remove(item, count);
    contents_mut(world, to).add(item, moved);
    moved
}

/// How many more of an item fit a building's slots.
pub fn room(world: &World, entity: Entity, item: Id<Item>) -> u32 {
    let (definitions, inventory) = (world.resource::<Definitions>(), contents(world, entity));
    let capacity = world.get::<DefinitionId>(entity).and_then(|definition| definitions.part::<Capacity>(*definition));
    let stack = |item| definitions.get::<Item>(item).map_or(0, |item| item.stack);
    let others = inventory.known(definitions).filter(|(other, _)| *other != item);
    let slots = others.fold(capacity.map_or(DEFAULT_SLOTS, |it| it.slots), |left, (other, count)| {
        left.saturating_sub(count.div_ceil(stack(other)))
    });
    slots.saturating_mul(stack(item)).saturating_sub(inventory.count(item))
}
