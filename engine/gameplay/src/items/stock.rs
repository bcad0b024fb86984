//! A faction's stock: what its finished storage holds, and a reserve for what none has room for. So giving never
//! fails, and no item is lost.

use bevy_ecs::prelude::*;
use modstead_content::TICKS_PER_SECOND;
use modstead_runtime::{DefinitionId, Definitions, Faction, GameWorld, Message, ObjectId, Outcome, Owner, Part};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Amounts, contents, contents_mut, overflow, transfer, welcome};
use crate::placement::Unfinished;

/// Makes a building's inventory part of its faction's stock. People bring goods here and fetch them from here.
#[derive(Deserialize, JsonSchema)]
pub struct Storage {
    /// It takes only the items with one of these tags, until its owner says otherwise.
    pub tags: Option<Vec<String>>,
}

impl Part for Storage {
    const NAME: &'static str = "storage";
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
    world.objects_with::<Owner>().into_iter().for_each(|entity| mark_store(world, entity));
    overflow::refit(world);
}

/// A faction's finished storage, oldest first.
pub fn stores(world: &mut World, faction: ObjectId) -> Vec<Entity> {
    let mut all = world.objects_with::<Store>();
    all.retain(|store| is_store_of(world, *store, faction));
    all
}

/// Whether an object is a faction's finished storage.
pub fn is_store_of(world: &World, entity: Entity, faction: ObjectId) -> bool {
    let object = world.entity(entity);
    object.contains::<Store>() && object.get::<Owner>() == Some(&Owner(faction)) && !object.contains::<Unfinished>()
}

/// The reserve, and then the stores.
fn holders(world: &mut World, faction: ObjectId) -> Vec<Entity> {
    world.find(faction).into_iter().chain(stores(world, faction)).collect()
}

/// A faction's stock.
pub fn totals(world: &mut World, faction: ObjectId) -> Amounts {
    let (holders, mut totals) = (holders(world, faction), Amounts::default());
    for (item, count) in holders.into_iter().flat_map(|holder| contents(world, holder).known(world.resource())) {
        totals.entry(item).and_modify(|total| *total = count.saturating_add(*total)).or_insert(count);
    }
    totals
}

/// Whether a faction's stock holds at least these.
pub fn has(world: &mut World, faction: ObjectId, wanted: &Amounts) -> Outcome {
    let stock = totals(world, faction);
    wanted.iter().try_for_each(|(item, &count)| match stock.get(item).copied().unwrap_or(0) {
        held if held >= count => Ok(()),
        held => Err(Message::new("too_few")
            .with_name("item", *item)
            .with("count", i64::from(count))
            .with("held", i64::from(held))),
    })
}

/// Takes all of these from a faction's stock, or none.
pub fn take(world: &mut World, faction: ObjectId, wanted: &Amounts) -> Outcome {
    has(world, faction, wanted)?;
    let holders = holders(world, faction);
    for (&item, &count) in wanted.iter() {
        holders.iter().fold(count, |left, holder| left - contents_mut(world, *holder).remove(item, left));
    }
    Ok(())
}

/// Adds items to a faction's stock.
pub fn give(world: &mut World, faction: ObjectId, items: &Amounts) {
    let Some(reserve) = world.find(faction) else { return };
    contents_mut(world, reserve).add_all(items);
    shelve(world, reserve);
}

fn shelve(world: &mut World, reserve: Entity) {
    let waiting: Vec<_> = contents(world, reserve).known(world.resource()).collect();
    for store in if waiting.is_empty() { Vec::new() } else { stores(world, world.id_of(reserve)) } {
        for (item, _) in &waiting {
            transfer(world, reserve, store, *item, welcome(world, store, *item));
        }
    }
}

pub(super) fn shelve_reserves(world: &mut World) {
    if world.tick().is_multiple_of(TICKS_PER_SECOND.into()) {
        overflow::flow_back(world);
        world.objects_with::<Faction>().into_iter().for_each(|reserve| shelve(world, reserve));
    }
}

/// What a removed object held goes to its owner's stock.
pub(super) fn salvage(world: &mut World, entity: Entity) {
    if let Some(&Owner(faction)) = world.get(entity) {
        world.entity_mut(entity).remove::<Store>();
        overflow::unpark_all(world, entity);
        let held = contents_mut(world, entity).empty();
        give(world, faction, &held);
    }
}
