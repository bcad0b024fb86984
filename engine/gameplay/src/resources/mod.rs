//! Resources on the map, such as trees, and the buildings that send people to gather from them.

#[cfg(test)]
mod tests;

use bevy_ecs::prelude::*;
use modstead_content::{Duration, Effects, Id, Kind, OrderedMap};
use modstead_runtime::{
    Access, Caller, Context, DefinitionId, Definitions, Engine, EntityId, GameWorld, Live, ObjectId, Part, ScriptResult,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::buildings::operating;
use crate::drop_tables::DropTable;
use crate::items::{Levels, contents, contents_mut, stock, welcome};
use crate::jobs::{self, Ledger, Need, Offer, Shift, Workplace, into_inventory};
use crate::layers::Worked;
use crate::models::Model;
use crate::multipliers::{self, Affects};
use crate::placement::{Footprint, Occupants, Placed, Stance};

/// Something that stands on the map and belongs to no one.
#[derive(Deserialize, JsonSchema)]
pub struct ResourceKind {
    /// What it is, for players.
    pub description: Option<String>,
    /// Its cells from west to east, and from north to south.
    #[serde(default = "crate::buildings::one_cell")]
    #[schemars(inner(range(min = 1, max = 64)))]
    pub size: [u32; 2],
    /// How it looks.
    pub model: Option<Id<Model>>,
}

impl Kind for ResourceKind {
    const NAME: &'static str = "resource";
}

/// Lets people gather from a resource. They do so while the stock is short of its likeliest drops.
#[derive(Deserialize, JsonSchema)]
pub struct Source {
    /// Rolled into the gatherer's hands each time.
    pub drops: Id<DropTable>,
    /// How long each time takes.
    pub work: Duration,
    /// How many times it can be gathered before it is gone. Without end, if left out.
    #[schemars(range(min = 1))]
    pub uses: Option<u32>,
    /// Runs for the gatherer's faction when it is used up, just before it is removed.
    #[serde(default)]
    pub depleted: Effects,
}

impl Part for Source {
    const NAME: &'static str = "source";
}

/// Sends people to gather from the resources around a building.
#[derive(Deserialize, JsonSchema)]
pub struct Gathering {
    /// What they gather from.
    pub resources: Vec<Id<ResourceKind>>,
    /// How far they go, in cells from its walls.
    #[schemars(range(max = 128))]
    pub radius: u32,
    /// How many go at once.
    pub workers: u32,
}

impl Part for Gathering {
    const NAME: &'static str = "gathering";
}

/// How much of a source has been gathered.
#[derive(Component, Default, Serialize, Deserialize)]
struct Gathered {
    uses: u32,
    work: f64,
}

/// Adds the mechanism.
pub fn register(engine: &mut Engine) {
    engine
        .object_kind::<ResourceKind>()
        .component::<Source>(&[ResourceKind::NAME])
        .component::<Gathering>(&["building"])
        .saved_component::<Gathered>("gathered")
        .review(|world, review| review.state_of::<Source, Gathered>(world))
        .on_content(|world| Workplace { offers, work, receive: into_inventory }.install::<Gathering>(world))
        .function(
            "game.place_resource(resource, x, y, rotation)",
            Access::Write,
            "Puts a resource with its middle near a point, or gives nil and the reason.",
            place_resource,
        )
        .function(
            "Entity:uses_left()",
            Access::Read,
            "How many more times a source can be gathered; nil if there is no limit.",
            uses_left,
        );
}

/// How well stocked the scarcest of a source's likeliest drops is, if any of those is wanted and has somewhere to go.
fn shortage(world: &World, resource: Id<ResourceKind>, levels: &Levels, stores: &[Entity]) -> Option<u32> {
    let definitions = world.resource::<Definitions>();
    let drops = || {
        Some(
            definitions
                .get(definitions.part::<Source>(resource)?.drops)?
                .drops
                .iter()
                .filter(|drop| drop.is_possible()),
        )
    };
    let likeliest = drops()?.map(|drop| drop.chance).fold(0.0, f64::max);
    let wanted = drops()?
        .filter(|drop| drop.chance == likeliest && stores.iter().any(|store| welcome(world, *store, drop.item) > 0));
    wanted.map(|drop| levels.fullness(definitions, drop.item)).min().filter(|fullness| *fullness < 100)
}

fn offers(world: &mut World, faction: ObjectId, ledger: &Ledger) -> Vec<Offer> {
    let (definitions, levels, stores) =
        (world.definitions(), Levels::of(world, faction), stock::stores(world, faction));
    let (mut offers, mut shortages) = (Vec::new(), OrderedMap::default());
    for (place, gathering) in operating::<Gathering>(world, &definitions, Some(faction)) {
        if ledger.staff(world.id_of(place)) >= gathering.workers {
            continue;
        }
        let short = |id: &Id<ResourceKind>| {
            Some((
                DefinitionId::from(*id),
                (*shortages.entry(*id).or_insert_with(|| shortage(world, *id, &levels, &stores)))?,
            ))
        };
        let wanted: OrderedMap<DefinitionId, u32> = gathering.resources.iter().filter_map(short).collect();
        let Some(Footprint { area: home, .. }) = world.get(place).filter(|_| !wanted.is_empty()) else { continue };
        let nearby = world
            .resource::<Occupants>()
            .within(home.grown(gathering.radius as i32))
            .filter(|id| !ledger.is_taken(*id));
        for target in nearby.filter_map(|id| world.find(id)) {
            let (Some(definition), Some(Footprint { area, .. })) =
                (world.get::<DefinitionId>(target), world.get(target))
            else {
                continue;
            };
            let in_reach = home.squared_gap(area.min) <= gathering.radius.pow(2);
            if let Some(fullness) =
                wanted.get(definition).filter(|_| in_reach && multipliers::rate::<Source>(world, target) > 0.0)
            {
                // Ranks are coarse, so that people split between goods that are about as scarce.
                offers.push(Offer {
                    place,
                    rank: fullness / 25,
                    need: Need::Work { target, seats: 1, staff: gathering.workers },
                });
            }
        }
    }
    offers
}

fn work(world: &mut World, Shift { worker, place, target, effort }: Shift) -> bool {
    let definitions = world.definitions();
    let Some(source) = world.get::<DefinitionId>(target).and_then(|id| definitions.part::<Source>(*id)) else {
        return false;
    };
    let (effort, tick) = (effort * multipliers::rate::<Source>(world, target), world.tick());
    world.entity_mut(place).insert(Worked(tick));
    let mut resource = world.entity_mut(target);
    let mut gathered = resource.entry::<Gathered>().or_default().into_mut();
    gathered.work += effort;
    if gathered.work < source.work.0.into() {
        return effort > 0.0;
    }
    *gathered = Gathered { uses: gathered.uses.saturating_add(1), work: 0.0 };
    let is_used_up = source.uses.is_some_and(|uses| gathered.uses >= uses);
    let items = definitions.get(source.drops).map(|table| table.roll(world.random("engine:drops"))).unwrap_or_default();
    let yields = [(worker, jobs::Worker::NAME), (place, Gathering::NAME), (target, Source::NAME)];
    let factor = yields
        .into_iter()
        .map(|(entity, component)| multipliers::product(world, entity, component, Affects::Yield))
        .product();
    let items = multipliers::yielded(world, &items, factor);
    contents_mut(world, worker).add_all(&items);
    if is_used_up {
        let id = world.id_of(target);
        world.apply(&source.depleted, Context { entity: Some(id), ..world.context_of(worker) });
        world.find(id).into_iter().for_each(|target| world.remove_object(target));
        return false;
    }
    let held = contents(world, worker).known(&definitions).fold(0, |sum: u32, (_, count)| sum.saturating_add(count));
    !items.is_empty() && jobs::worker(world, &definitions, worker).is_some_and(|worker| held < worker.carry)
}

fn place_resource(
    caller: &mut Caller,
    resource: Id<ResourceKind>,
    x: f64,
    y: f64,
    rotation: Option<u32>,
) -> ScriptResult<(Option<EntityId>, Option<String>)> {
    caller.charge(50);
    let definitions = caller.world.definitions();
    let placed = Placed::around(&definitions, resource.into(), [x, y], (rotation.unwrap_or(0) % 4) as u8);
    if let Err(reason) = Stance::new(&definitions, resource.into(), placed).check(caller.world, u16::MAX) {
        return Ok((None, Some(caller.words(&reason))));
    }
    let entity = caller.world.spawn_object(resource.into(), placed);
    Ok((Some(EntityId(caller.world.id_of(entity))), None))
}

fn uses_left(caller: &mut Caller, entity: Live) -> ScriptResult<Option<u32>> {
    let used = caller.world.get::<Gathered>(entity.entity).map_or(0, |gathered| gathered.uses);
    // A reload may have lowered the limit; what still stands can be gathered once more.
    Ok(caller
        .world
        .definitions()
        .part::<Source>(entity.definition)
        .and_then(|source| Some(source.uses?.saturating_sub(used).max(1))))
}
