//! Goods that spoil, and goods that foul what is around their store.

use bevy_ecs::prelude::*;
use modstead_content::{Duration, Id, Kind, TICKS_PER_SECOND};
use modstead_runtime::{Definitions, Faction, GameWorld, Roster};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Capacity, Item, add, books, contents, remove};
use crate::buildings::Building;
use crate::layers::LayerKind;
use crate::multipliers;

/// Each holder's goods are looked at once in so many ticks.
const INTERVAL: u64 = 2 * TICKS_PER_SECOND as u64;

/// How an item spoils.
#[derive(Deserialize, JsonSchema)]
pub struct Rot {
    /// How long one lasts on average.
    pub after: Duration,
    /// What each then becomes. Without this it is gone.
    pub into: Option<Id<Item>>,
}

/// Goods rot in buildings and in reserve, but not in anyone's hands.
pub(super) fn rot_goods(world: &mut World) {
    let (definitions, tick) = (world.definitions(), world.tick());
    let buildings = world.resource::<Roster>().due(tick, INTERVAL, |sort| sort.definition.kind == Building::NAME);
    let mut holders: Vec<_> = buildings.into_iter().map(|(_, building)| building).collect();
    if tick.is_multiple_of(INTERVAL) {
        holders.extend(world.objects_with::<Faction>());
    }
    for holder in holders {
        let held = contents(world, holder).known(&definitions);
        let perishable: Vec<_> =
            held.filter_map(|(id, count)| Some((id, count, definitions.get(id)?.rots.as_ref()?))).collect();
        let rate = if perishable.is_empty() { continue } else { multipliers::rate::<Capacity>(world, holder) };
        for (item, count, rot) in perishable {
            let share = (rate * INTERVAL as f64 / f64::from(rot.after.0.max(1))).min(1.0);
            let due = multipliers::rounded(world, f64::from(count) * share);
            let spoilt = remove(world, holder, item, due);
            rot.into.into_iter().for_each(|waste| add(world, holder, waste, spoilt));
        }
    }
}

/// What the goods in stores emit into a layer, in no particular order.
pub fn emissions(world: &World, layer: Id<LayerKind>) -> impl Iterator<Item = (Entity, f64)> {
    let items = world.resource::<Emitting>().0.iter().copied();
    let amounts = items.filter_map(move |id| Some((id, *world.resource::<Definitions>().get(id)?.emits.get(&layer)?)));
    amounts.flat_map(move |(item, each)| {
        books::all_holding(world, item).map(move |store| (store, each * f64::from(contents(world, store).count(item))))
    })
}

/// The items that emit anything.
#[derive(Resource, Default)]
pub(super) struct Emitting(Vec<Id<Item>>);

pub(super) fn list_emitting(world: &mut World) {
    let items = world.resource::<Definitions>().all::<Item>().iter().filter(|(_, item)| !item.emits.is_empty());
    world.insert_resource(Emitting(items.map(|(id, _)| *id).collect()));
}
