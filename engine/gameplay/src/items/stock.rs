//! A faction's stock: what its finished storage holds, and a reserve for what none has room for. So giving never
//! fails, and no item is lost.

use bevy_ecs::prelude::*;
use modstead_content::{Id, TICKS_PER_SECOND};
use modstead_runtime::{DefinitionId, Definitions, GameWorld, Message, ObjectId, Outcome, Owner, Part};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use super::books::{Book, enter, is_store, is_store_of};
use super::{Amounts, Item, add_all, books, contents, empty, overflow, remove, transfer, welcome};

/// Makes a building's inventory part of its faction's stock. People bring goods here and fetch them from here.
#[derive(Deserialize, JsonSchema)]
pub struct Storage {
    /// It takes only the items with one of these tags, until its owner says otherwise.
    pub tags: Option<Vec<String>>,
}

impl Part for Storage {
    const NAME: &'static str = "storage";
}

impl Storage {
    /// Whether it takes an item, until its owner says otherwise.
    pub(super) fn takes(&self, definitions: &Definitions, item: Id<Item>) -> bool {
        let is_tagged =
            |tags: &Vec<String>| definitions.get(item).is_some_and(|it| it.tags.iter().any(|tag| tags.contains(tag)));
        self.tags.as_ref().is_none_or(is_tagged)
    }
}

/// Marks the objects whose definition has [`Storage`].
#[derive(Component, Serialize, Deserialize)]
pub(super) struct Store;

pub(super) fn mark_store(world: &mut World, entity: Entity) {
    let definition = world.get::<DefinitionId>(entity);
    if definition.is_some_and(|definition| world.resource::<Definitions>().part::<Storage>(*definition).is_some()) {
        world.entity_mut(entity).insert(Store);
    } else if world.entity_mut(entity).take::<Store>().is_some() {
        overflow::park_all(world, entity);
    }
}

pub(super) fn mark_all_stores(world: &mut World) {
    books::close(world);
    let definitions = world.definitions();
    let mut buildings = world.objects_with::<Store>();
    let stores =
        world.resource::<modstead_runtime::Roster>().all(|sort| definitions.part::<Storage>(sort.definition).is_some());
    buildings.extend(stores.into_iter().map(|(_, store)| store));
    buildings.into_iter().for_each(|entity| mark_store(world, entity));
    overflow::refit(world);
    books::open(world);
}

/// How many of an item a faction's stock holds.
pub fn count(world: &World, faction: ObjectId, item: Id<Item>) -> u32 {
    Book::of(world, faction).map_or(0, |book| book.count(item))
}

/// A faction's stock.
pub fn totals(world: &World, faction: ObjectId) -> Amounts {
    let all = Book::of(world, faction).into_iter().flat_map(|book| book.items().map(|item| (item, book.count(item))));
    all.filter(|(item, count)| *count > 0 && world.resource::<Definitions>().get(*item).is_some()).collect()
}

/// Whether there are at least these, by a count of each.
pub(super) fn suffices(wanted: &Amounts, held: impl Fn(Id<Item>) -> u32) -> Outcome {
    wanted.iter().try_for_each(|(&item, &count)| match held(item) {
        held if held >= count => Ok(()),
        held => Err(Message::new("too_few")
            .with_name("item", item)
            .with("count", i64::from(count))
            .with("held", i64::from(held))),
    })
}

/// Whether a faction's stock holds at least these.
pub fn has(world: &World, faction: ObjectId, wanted: &Amounts) -> Outcome {
    suffices(wanted, |item| count(world, faction, item))
}

fn stores(world: &World, faction: ObjectId) -> Vec<Entity> {
    Book::of(world, faction).into_iter().flat_map(Book::stores).collect()
}

/// Takes all of these from a faction's stock, or none: from the reserve, and then from the oldest stores.
pub fn take(world: &mut World, faction: ObjectId, wanted: &Amounts) -> Outcome {
    has(world, faction, wanted)?;
    let holders: Vec<_> = world.find(faction).into_iter().chain(stores(world, faction)).collect();
    for (&item, &count) in wanted.iter() {
        holders
            .iter()
            .try_fold(count, |left, holder| Some(left - remove(world, *holder, item, left)).filter(|left| *left > 0));
    }
    Ok(())
}

/// Adds items to a faction's stock: to the oldest stores that have room, and then to the reserve.
pub fn give(world: &mut World, faction: ObjectId, items: &Amounts) {
    let Some(reserve) = world.find(faction).filter(|_| !items.is_empty()) else { return };
    add_all(world, reserve, items);
    let stores = stores(world, faction);
    for &item in items.keys() {
        let has_room = |world: &World| Book::of(world, faction)?.with_room(world, (item, [0, 0]), Some);
        for &store in has_room(world).map_or(&[][..], |_| &stores) {
            if transfer(world, reserve, store, item, welcome(world, store, item)) > 0 {
                crate::jobs::touch(world, store);
            }
            if contents(world, reserve).count(item) == 0 {
                break;
            }
        }
    }
}

/// Once a second, each store takes what it has room for: of what is parked in it, and then of the reserve.
pub(super) fn shelve_reserves(world: &mut World) {
    for (_, store) in world.due::<Storage>(TICKS_PER_SECOND.into()) {
        overflow::unpark_what_fits(world, store);
        let faction = world.context_of(store).faction;
        let Some(reserve) = world.find(faction).filter(|_| is_store_of(world, store, faction)) else { continue };
        for (item, _) in contents(world, reserve).known(world.resource()).collect::<Vec<_>>() {
            transfer(world, reserve, store, item, welcome(world, store, item));
        }
    }
}

/// What a removed object held goes to its owner's stock.
pub(super) fn salvage(world: &mut World, entity: Entity) {
    if let Some(&Owner(faction)) = world.get(entity) {
        books::strike_off(world, entity);
        overflow::unpark_all(world, entity);
        let held = empty(world, entity);
        give(world, faction, &held);
    }
}
