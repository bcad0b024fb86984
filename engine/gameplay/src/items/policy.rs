//! What a faction wants of its goods: how many of each to keep, and which stores take which.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use modstead_content::Id;
use modstead_runtime::{
    Access, Caller, Context, Definitions, Engine, EntityId, GameWorld, Live, LiveFaction, Message, ObjectId, Outcome,
    ScriptResult,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::stock::{self, Storage};
use super::{Amounts, Item, room};

/// How many of some items a faction wants, in place of their own `keep`.
#[derive(Component, Default, Serialize, Deserialize)]
struct Keeps(Amounts);

/// Whether a store takes some items, whatever its `tags` say.
#[derive(Component, Default, Serialize, Deserialize)]
pub(super) struct Filter(BTreeMap<Id<Item>, bool>);

#[derive(Deserialize, JsonSchema)]
struct Keep {
    /// The item.
    item: Id<Item>,
    /// Left out, it is the item's own `keep` again.
    count: Option<u32>,
}

#[derive(Deserialize, JsonSchema)]
struct Acceptance {
    /// The store.
    entity: EntityId,
    /// The item.
    item: Id<Item>,
    /// False to have no more of it brought there.
    accepted: bool,
}

pub(super) fn register(engine: &mut Engine) {
    engine
        .saved_component::<Keeps>("keeps")
        .saved_component::<Filter>("filter")
        .review(|world, review| {
            review.each(world, |review, Keeps(keeps)| review.keep_keys(&mut keeps.0, |_| 1, |_, _| {}));
            review.each(world, |review, Filter(filter)| review.keep_keys(filter, |_| 1, |_, _| {}));
            review.state_of::<Storage, Filter>(world);
        })
        .command("set_keep", "Says how many of an item people gather and make before they stop.", set_keep)
        .command("set_filter", "Says whether a store takes an item.", set_filter)
        .function(
            "Faction:keeps(item)",
            Access::Read,
            "How many of an item its people gather and make before they stop.",
            keeps,
        )
        .function(
            "Entity:accepts(item)",
            Access::Read,
            "Whether it is a store that takes an item.",
            |caller: &mut Caller, store: Live, item: Id<Item>| Ok(accepts(caller.world, store.entity, item)),
        );
}

fn keep(world: &World, faction: ObjectId, item: Id<Item>) -> u32 {
    let own = world.find(faction).and_then(|it| item.value_in(&world.get::<Keeps>(it)?.0).copied());
    own.or_else(|| world.resource::<Definitions>().get(item).map(|item| item.keep.unwrap_or(item.stack))).unwrap_or(0)
}

/// How much of what a faction wants of an item it has, in hundredths. Under 100, more is wanted.
pub fn fullness(world: &World, faction: ObjectId, item: Id<Item>) -> u32 {
    let held = u64::from(stock::count(world, faction, item));
    (held * 100).checked_div(keep(world, faction, item).into()).map_or(100, |share| share.min(100) as u32)
}

pub(super) fn accepts(world: &World, store: Entity, item: Id<Item>) -> bool {
    let Some(storage) = world.part_of::<Storage>(store) else { return false };
    let said = world.get::<Filter>(store).and_then(|filter| filter.0.get(&item).copied());
    said.unwrap_or_else(|| storage.takes(world.resource(), item))
}

/// How many more of an item a store takes.
pub fn welcome(world: &World, store: Entity, item: Id<Item>) -> u32 {
    if accepts(world, store, item) { room(world, store, item) } else { 0 }
}

fn set_keep(world: &mut World, context: Context, Keep { item, count }: Keep) -> Outcome {
    let mut faction = world.entity_mut(world.find(context.faction).ok_or_else(|| Message::new("refused"))?);
    let Keeps(keeps) = faction.entry::<Keeps>().or_default().into_mut().into_inner();
    _ = if let Some(count) = count { keeps.insert(item, count) } else { keeps.remove(&item) };
    Ok(())
}

fn set_filter(world: &mut World, context: Context, Acceptance { entity, item, accepted }: Acceptance) -> Outcome {
    let (store, _) = crate::buildings::owned(world, context, entity)?;
    world.part_of::<Storage>(store).ok_or_else(|| Message::new("refused"))?;
    world.entity_mut(store).entry::<Filter>().or_default().get_mut().0.insert(item, accepted);
    stock::enter(world, store);
    Ok(())
}

fn keeps(caller: &mut Caller, faction: LiveFaction, item: Id<Item>) -> ScriptResult<u32> {
    Ok(keep(caller.world, faction.id, item))
}
