//! Resources on the map, such as trees, and the buildings that send people to gather from them.

#[cfg(test)]
mod tests;

use bevy_ecs::prelude::*;
use modstead_content::{Duration, Effects, Id, Kind};
use modstead_runtime::{
    Access, Caller, Context, DefinitionId, Definitions, Engine, EntityId, GameWorld, Live, Part, ScriptResult,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::buildings::is_operating;
use crate::drop_tables::DropTable;
use crate::items::stock::Book;
use crate::items::{self, contents, fullness};
use crate::jobs::{self, Need, Offer, Shift, Workplace};
use crate::layers::Worked;
use crate::models::Model;
use crate::multipliers::{self, Affects};
use crate::placement::{Placed, Stance};
use crate::position;
use crate::units::Unit;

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

/// Lets people gather from a resource, or hunt a unit. They do so while the stock is short of its likeliest drops.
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
    #[serde(default)]
    pub resources: Vec<Id<ResourceKind>>,
    /// What they hunt, where that is not their own faction's.
    #[serde(default)]
    pub units: Vec<Id<Unit>>,
    /// How far they go, in cells from its walls.
    #[schemars(range(max = 128))]
    pub radius: u32,
    /// How many go at once.
    pub workers: u32,
}

impl Gathering {
    /// All that they gather from or hunt.
    pub fn sources(&self) -> impl Iterator<Item = DefinitionId> {
        self.resources.iter().map(|id| (*id).into()).chain(self.units.iter().map(|id| (*id).into()))
    }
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
        .component::<Source>(&[ResourceKind::NAME, Unit::NAME])
        .component::<Gathering>(&["building"])
        .saved_component::<Gathered>("gathered")
        .review(|world, review| review.state_of::<Source, Gathered>(world))
        .offer(Workplace {
            component: Gathering::NAME,
            holds_goods: false,
            is_rated: true,
            offers,
            work: Some(work),
            receive: None,
        })
        .on_spawn(|world, entity| {
            if world.get::<Gathered>(entity).is_some()
                && world.get::<Placed>(entity).is_none()
                && world.part_of::<Source>(entity).is_none()
            {
                world.entity_mut(entity).remove::<Gathered>();
            }
        })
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
fn shortage(world: &World, source: DefinitionId, place: Entity) -> Option<u32> {
    let (definitions, faction) = (world.resource::<Definitions>(), world.context_of(place).faction);
    let drops =
        definitions.get(definitions.part::<Source>(source)?.drops)?.drops.iter().filter(|drop| drop.is_possible());
    let likeliest = drops.clone().map(|drop| drop.chance).fold(0.0, f64::max);
    let has_room = |item| Book::of(world, faction)?.with_room(world, (item, position::cell(world, place)?), Some);
    let levels =
        drops.filter(|drop| drop.chance == likeliest).map(|drop| (fullness(world, faction, drop.item), drop.item));
    levels.filter(|(fullness, item)| *fullness < 100 && has_room(*item).is_some()).map(|(fullness, _)| fullness).min()
}

fn offers(world: &World, place: Entity, offers: &mut Vec<Offer>) {
    let Some(gathering) = world.part_of::<Gathering>(place).filter(|_| is_operating(world, place)) else { return };
    let (radius, staff) = (gathering.radius, gathering.workers);
    let mut wanted: Vec<_> =
        gathering.sources().filter_map(|source| Some((shortage(world, source, place)?, source))).collect();
    // Goods that are about as scarce take turns to come first.
    let turn = world.tick() as usize % wanted.len().max(1);
    wanted.rotate_left(turn);
    let is_fit = |world: &World, source: Entity| multipliers::rate::<Source>(world, source) > 0.0;
    // Ranks are coarse, so that people split between goods that are about as scarce.
    let offer =
        |(fullness, target)| Offer { rank: (fullness / 25) as u8, need: Need::Seek { target, radius, staff, is_fit } };
    offers.extend(wanted.into_iter().map(offer));
}

fn work(world: &mut World, Shift { worker, place, target, effort }: Shift) -> Option<f64> {
    let definitions = world.definitions();
    let source = definitions.part::<Source>(*world.get::<DefinitionId>(target)?)?;
    let rate =
        Some(multipliers::rate::<Source>(world, target)).filter(|rate| *rate > 0.0 && is_operating(world, place))?;
    Worked::note(world, place);
    let mut resource = world.entity_mut(target);
    let mut gathered = resource.entry::<Gathered>().or_default().into_mut();
    gathered.work += effort * rate;
    let each = f64::from(source.work.0);
    if gathered.work < each {
        return Some((each - gathered.work) / rate);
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
    items::add_all(world, worker, &items);
    if is_used_up {
        let id = world.id_of(target);
        world.apply(&source.depleted, Context { entity: Some(id), ..world.context_of(worker) });
        world.find(id).into_iter().for_each(|target| world.remove_object(target));
        return None;
    }
    let held = contents(world, worker).known(&definitions).fold(0, |sum: u32, (_, count)| sum.saturating_add(count));
    (!items.is_empty() && held < world.part_of::<jobs::Worker>(worker)?.carry).then_some(each / rate)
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
    if let Err(reason) = Stance::new(&definitions, resource.into(), placed).check(caller.world, u16::MAX, false) {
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
