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

use super::stock::{Storage, totals};
use super::{Amounts, Item, room};

/// How many of some items a faction wants, in place of their own `keep`.
#[derive(Component, Clone, Default, Serialize, Deserialize)]
struct Keeps(Amounts);

/// Whether a store takes some items, whatever its `tags` say.
#[derive(Component, Default, Serialize, Deserialize)]
struct Filter(BTreeMap<Id<Item>, bool>);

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

/// A faction's stock, beside how much it wants.
pub struct Levels {
    /// What it has.
    pub totals: Amounts,
    keeps: Keeps,
}

impl Levels {
    /// As they are now.
    pub fn of(world: &mut World, faction: ObjectId) -> Self {
        Self {
            totals: totals(world, faction),
            keeps: world.find(faction).and_then(|it| world.get(it)).cloned().unwrap_or_default(),
        }
    }

    /// How much of what is wanted of an item there is, in hundredths. Under 100, more is wanted.
    pub fn fullness(&self, definitions: &Definitions, item: Id<Item>) -> u32 {
        let held = u64::from(self.totals.get(&item).copied().unwrap_or(0));
        (held * 100).checked_div(self.keeps.of(definitions, item).into()).map_or(100, |share| share.min(100) as u32)
    }
}

impl Keeps {
    fn of(&self, definitions: &Definitions, item: Id<Item>) -> u32 {
        self.0
            .get(&item)
            .copied()
            .or_else(|| definitions.get(item).map(|item| item.keep.unwrap_or(item.stack)))
            .unwrap_or(0)
    }
}

fn accepts(world: &World, store: Entity, item: Id<Item>) -> bool {
    let Some(storage) = world.part_of::<Storage>(store) else { return false };
    let is_tagged = |tags: &Vec<String>| {
        world.resource::<Definitions>().get(item).is_some_and(|it| it.tags.iter().any(|tag| tags.contains(tag)))
    };
    world
        .get::<Filter>(store)
        .and_then(|filter| filter.0.get(&item).copied())
        .unwrap_or_else(|| storage.tags.as_ref().is_none_or(is_tagged))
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
    Ok(())
}

fn keeps(caller: &mut Caller, faction: LiveFaction, item: Id<Item>) -> ScriptResult<u32> {
    Ok(caller.world.get(faction.entity).unwrap_or(&Keeps::default()).of(caller.world.resource(), item))
}
