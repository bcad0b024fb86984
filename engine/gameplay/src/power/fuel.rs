//! Buildings that burn fuel. It lies apart from their inventory, so that it is never taken for an input or an output.

use bevy_ecs::prelude::*;
use modstead_content::{Duration, Id, IdMap};
use modstead_runtime::{Access, Caller, Engine, GameWorld, Live, Owner, Part, ScriptResult};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{INTERVAL, is_in_use};
use crate::buildings::is_operating;
use crate::items::{self, Amounts, Inventory, Item, stock};
use crate::jobs::{Need, Offer, Workplace};
use crate::multipliers::{self, Multiplier};

/// Burns fuel while work is done in the building. People with a job that hauls for `burner` bring it.
#[derive(Deserialize, JsonSchema)]
pub struct Burner {
    /// The multiplier that is 1 while it has fuel, and else 0.
    pub supplies: Id<Multiplier>,
    /// How long one of each item burns. Of those in storage, it asks for the one that burns longest.
    pub fuels: IdMap<Item, Duration>,
    /// How many items it keeps ready.
    #[serde(default = "four")]
    #[schemars(range(min = 1))]
    pub keeps: u32,
    /// Burns whenever it is not paused, as something that no one works in must.
    #[serde(default)]
    pub always: bool,
}

fn four() -> u32 {
    4
}

impl Part for Burner {
    const NAME: &'static str = "burner";
}

#[derive(Component, Default, Serialize, Deserialize)]
struct Firebox {
    fuel: Inventory,
    /// The ticks that what has been lit will still burn.
    alight: u64,
}

pub(super) fn register(engine: &mut Engine) {
    engine
        .component::<Burner>(&["building"])
        .saved_component::<Firebox>("firebox")
        .review(|world, review| {
            review.state_of::<Burner, Firebox>(world);
            review.each(world, |review, firebox: &mut Firebox| firebox.fuel.review(review));
        })
        .offer(Workplace {
            component: Burner::NAME,
            holds_goods: false,
            is_rated: true,
            offers,
            work: None,
            receive: Some(receive),
        })
        .on_remove(|world, entity| {
            if let Some((mut firebox, &Owner(faction))) =
                world.entity_mut(entity).take::<Firebox>().zip(world.get(entity))
            {
                stock::give(world, faction, &firebox.fuel.empty());
            }
        })
        .function("Entity:fuel()", Access::Read, "The fuel that a burner has ready, by item.", fuel);
}

fn firebox(world: &mut World, building: Entity) -> &mut Firebox {
    world.entity_mut(building).insert_if_new(Firebox::default());
    world.get_mut::<Firebox>(building).expect("just inserted").into_inner()
}

fn offers(world: &World, place: Entity, offers: &mut Vec<Offer>) {
    let Some(burner) = world.part_of::<Burner>(place).filter(|_| is_operating(world, place)) else { return };
    let held = |item: &Id<Item>| world.get::<Firebox>(place).map_or(0, |firebox| firebox.fuel.count(*item));
    let (ready, faction) =
        (burner.fuels.keys().map(held).fold(0, u32::saturating_add), world.context_of(place).faction);
    let stocked = burner.fuels.iter().filter(|(item, _)| stock::count(world, faction, **item) > 0);
    // It waits until a trip is worth making.
    let best = stocked.max_by_key(|(_, time)| **time).filter(|_| ready <= burner.keeps / 2);
    offers.extend(
        best.map(|(item, _)| Offer { rank: ready.min(3) as u8, need: Need::Feed(*item, burner.keeps - ready) }),
    );
}

fn receive(world: &mut World, hauler: Entity, building: Entity, item: Id<Item>, count: u32) {
    let moved = items::remove(world, hauler, item, count);
    firebox(world, building).fuel.add(item, moved);
}

/// Pays for the work that has been done, and says whether there is fuel for more.
pub(super) fn burn(world: &mut World, building: Entity) {
    let definitions = world.definitions();
    let Some(burner) =
        world.get(building).and_then(|id: &modstead_runtime::DefinitionId| definitions.part::<Burner>(*id))
    else {
        return;
    };
    let is_off = !is_operating(world, building);
    let owed = if (burner.always && !is_off) || is_in_use(world, building) { INTERVAL } else { 0 };
    let Firebox { fuel, alight } = firebox(world, building);
    for (item, time) in burner.fuels.iter() {
        let wanted = owed.saturating_sub(*alight).div_ceil(time.0.max(1).into());
        *alight += u64::from(fuel.remove(*item, wanted as u32)) * u64::from(time.0.max(1));
    }
    *alight = alight.saturating_sub(owed);
    let has_fuel = *alight > 0 || burner.fuels.keys().any(|item| fuel.count(*item) > 0);
    multipliers::set(world, building, burner.supplies, Some(f64::from(has_fuel && !is_off)));
}

fn fuel(caller: &mut Caller, entity: Live) -> ScriptResult<Amounts> {
    let firebox = caller.world.get::<Firebox>(entity.entity);
    Ok(firebox.into_iter().flat_map(|firebox| firebox.fuel.known(caller.world.resource())).collect())
}
