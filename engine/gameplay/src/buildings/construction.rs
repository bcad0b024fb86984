//! Putting a building up. Materials lie in its inventory until it is finished, so a change of cost or a demolition
//! on the way loses nothing.

use std::collections::BTreeSet;

use bevy_ecs::prelude::*;
use modstead_content::{Duration, Id};
use modstead_runtime::{
    Access, Caller, Data, DefinitionId, Definitions, Engine, EntityId, Event, GameWorld, Live, ObjectId, Part,
    ScriptResult,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Paused;
use crate::items::{self, Amounts, Item, contents, stock};
use crate::jobs::{Need, Offer, Shift, Workplace, into_inventory, touch};
use crate::placement::{Unfinished, note_change};

/// What it takes to put a building up. One that takes nothing is finished as it is placed.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Construction {
    /// Materials that must all be brought before work starts.
    pub cost: Amounts,
    /// How long it takes one builder.
    pub work: Duration,
    /// How many can build at once.
    #[schemars(range(min = 1))]
    pub workers: u32,
}

impl Default for Construction {
    fn default() -> Self {
        Self { cost: Amounts::default(), work: Duration(0), workers: 2 }
    }
}

impl Part for Construction {
    const NAME: &'static str = "construction";
}

/// A building has been finished, and its `complete` effects have run.
#[derive(Serialize, JsonSchema)]
struct BuildingCompleted {
    /// The building.
    entity: EntityId,
}

impl Event for BuildingCompleted {
    const NAME: &'static str = "building_completed";
}

/// The unfinished buildings, by faction.
#[derive(Resource, Default)]
struct Sites(BTreeSet<(ObjectId, ObjectId)>);

pub(super) fn register(engine: &mut Engine) {
    engine
        .component::<Construction>(&["building"])
        .event::<BuildingCompleted>()
        .offer(Workplace {
            component: Construction::NAME,
            holds_goods: false,
            is_rated: true,
            offers,
            work: Some(work),
            receive: Some(receive),
        })
        .cache::<Sites>()
        .on_content(|world| {
            world.insert_resource(Sites::default());
            world.objects_with::<Unfinished>().into_iter().for_each(|site| fit(world, site));
        })
        .on_spawn(fit)
        .on_remove(|world, site| list(world, site, false))
        .function("Entity:construction()", Access::Read, "How far a building is; nil once it is finished.", status);
}

fn plan<'d>(world: &World, definitions: &'d Definitions, site: Entity) -> Option<&'d Construction> {
    world.get::<Unfinished>(site).and(definitions.part(*world.get::<DefinitionId>(site)?))
}

fn missing(world: &World, site: Entity, plan: &Construction) -> Amounts {
    let short = plan.cost.iter().map(|(item, count)| (*item, count.saturating_sub(contents(world, site).count(*item))));
    short.filter(|(_, count)| *count > 0).collect()
}

fn offers(world: &World, place: Entity, offers: &mut Vec<Offer>) {
    let Some(plan) = plan(world, world.resource(), place) else { return };
    // The oldest sites rank first, so that scarce materials finish one building before they start the next.
    let (id, faction) = (world.id_of(place), world.context_of(place).faction);
    let rank = world.resource::<Sites>().0.range((faction, ObjectId(0))..(faction, id)).take(3).count() as u8;
    let missing = missing(world, place, plan);
    let work = missing.is_empty().then_some(Need::Work(plan.workers));
    let needs = missing.iter().map(|(item, count)| Need::Deliver(*item, *count)).chain(work);
    offers.extend(needs.map(|need| Offer { rank, need }));
}

/// A script may have finished the site while the goods were on their way.
fn receive(world: &mut World, hauler: Entity, site: Entity, item: Id<Item>, count: u32) {
    if world.get::<Unfinished>(site).is_some() {
        into_inventory(world, hauler, site, item, count);
    }
}

fn list(world: &mut World, site: Entity, is_listed: bool) {
    if world.get::<Unfinished>(site).is_some() {
        let (key, mut sites) = ((world.context_of(site).faction, world.id_of(site)), world.resource_mut::<Sites>());
        _ = if is_listed { sites.0.insert(key) } else { sites.0.remove(&key) };
    }
}

fn fit(world: &mut World, site: Entity) {
    list(world, site, true);
    add_work(world, site, 0.0);
}

fn add_work(world: &mut World, site: Entity, ticks: f64) {
    let total = plan(world, world.resource(), site).map_or(0, |plan| plan.work.0);
    if let Some(mut unfinished) = world.get_mut::<Unfinished>(site) {
        unfinished.work += ticks;
        unfinished.share = (unfinished.work as f32 / total.max(1) as f32).min(1.0);
    }
}

fn work(world: &mut World, Shift { target: site, effort, .. }: Shift) -> Option<f64> {
    let plan = plan(world, world.resource(), site).filter(|plan| contents(world, site).holds(&plan.cost));
    let total = plan.filter(|_| world.get::<Paused>(site).is_none())?.work.0;
    add_work(world, site, effort);
    let left = f64::from(total) - world.get::<Unfinished>(site)?.work;
    (!finish_if_due(world, site, false)).then_some(left)
}

/// Finishes a site that has all its materials and work, or any site if it is `free`. Returns whether it did.
pub(super) fn finish_if_due(world: &mut World, site: Entity, free: bool) -> bool {
    let (definitions, context) = (world.definitions(), world.context_of(site));
    let Some((plan, unfinished)) = plan(world, &definitions, site).zip(world.get::<Unfinished>(site)) else {
        return false;
    };
    if !free && (unfinished.work < plan.work.0.into() || !contents(world, site).holds(&plan.cost)) {
        return false;
    }
    items::use_up(world, site, &plan.cost);
    let left_over = items::empty(world, site);
    list(world, site, false);
    world.entity_mut(site).remove::<Unfinished>();
    stock::enter(world, site);
    touch(world, site);
    note_change(world, site);
    stock::give(world, context.faction, &left_over);
    let (id, building) = (
        world.id_of(site),
        world.get::<DefinitionId>(site).and_then(|it| definitions.get::<super::Building>(it.id.into())),
    );
    building.into_iter().for_each(|building| world.apply(&building.complete, context));
    world.emit(&BuildingCompleted { entity: EntityId(id) });
    true
}

#[derive(Serialize, JsonSchema)]
struct Status {
    /// The work done, from 0 to 1.
    progress: f32,
    /// The materials still to be brought.
    missing: Amounts,
}

fn status(caller: &mut Caller, site: Live) -> ScriptResult<Option<Data<Status>>> {
    let world = &*caller.world;
    let site_and_plan = world.get::<Unfinished>(site.entity).zip(plan(world, world.resource(), site.entity));
    Ok(site_and_plan.map(|(unfinished, plan)| {
        Data(Status { progress: unfinished.share, missing: missing(world, site.entity, plan) })
    }))
}
