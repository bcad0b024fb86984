//! Homes: each resident keeps a bed in one building, and finds another when that is gone.

#[cfg(test)]
mod tests;

use bevy_ecs::prelude::*;
use modstead_content::{Kind, OrderedMap, TICKS_PER_SECOND};
use modstead_runtime::{
    Access, Caller, Definitions, Engine, EntityId, GameWorld, Live, LiveFaction, ObjectId, Part, Phase, Roster,
    ScriptResult, Sort,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::movement::{Traveller, Ways};
use crate::placement::Unfinished;
use crate::position::{self, Object};
use crate::units::Unit;

/// Gives residents of its faction a home. A visit at `housing` is to a unit's own.
#[derive(Deserialize, JsonSchema)]
pub struct Housing {
    /// How many can live in it.
    #[schemars(range(min = 1))]
    pub beds: u32,
}

impl Part for Housing {
    const NAME: &'static str = "housing";
}

/// Has a unit take the nearest free bed that it can get to.
#[derive(Deserialize, JsonSchema)]
pub struct Resident {}

impl Part for Resident {
    const NAME: &'static str = "resident";
}

/// Where a unit lives.
#[derive(Component, Serialize, Deserialize)]
struct Home(ObjectId);

/// Marks a resident that has no [`Home`].
#[derive(Component)]
struct Homeless;

/// How many have each object as their home.
#[derive(Resource, Default)]
struct Households(OrderedMap<ObjectId, u32>);

/// Adds the mechanism.
pub fn register(engine: &mut Engine) {
    engine
        .component::<Housing>(&["building"])
        .component::<Resident>(&["unit"])
        .saved_component::<Home>("home")
        .cache::<Households>()
        .on_content(|world| {
            let mut households = Households::default();
            world.query::<&Home>().iter(world).for_each(|home| *households.0.entry(home.0).or_default() += 1);
            world.insert_resource(households);
            let units = world.resource::<Roster>().all(|sort| sort.definition.kind == Unit::NAME);
            // Where beds have become fewer, the newest move out.
            units.into_iter().rev().for_each(|(_, unit)| fit(world, unit));
        })
        .on_spawn(fit)
        .on_remove(|world, entity| {
            move_out(world, entity);
            evict(world, entity);
        })
        .system(Phase::Decide, find_homes)
        .function("Entity:home()", Access::Read, "Where a unit lives.", |caller: &mut Caller, unit: Live| {
            Ok(home(caller.world, unit.entity).map(|home| EntityId(caller.world.id_of(home))))
        })
        .function("Entity:residents()", Access::Read, "How many live in it.", |caller: &mut Caller, building: Live| {
            Ok(residents(caller.world, building.id))
        })
        .function("Faction:beds()", Access::Read, "The beds in all its finished buildings.", all_beds);
}

/// Where a unit lives.
pub fn home(world: &World, unit: Entity) -> Option<Entity> {
    world.find(world.get::<Home>(unit)?.0)
}

fn residents(world: &World, building: ObjectId) -> u32 {
    world.resource::<Households>().0.get(&building).copied().unwrap_or(0)
}

fn beds(world: &World, building: Entity) -> u32 {
    world.part_of::<Housing>(building).filter(|_| world.get::<Unfinished>(building).is_none()).map_or(0, |it| it.beds)
}

fn homes_of(world: &World, faction: ObjectId) -> Vec<Sort> {
    let is_housing = |sort: &Sort| world.resource::<Definitions>().part::<Housing>(sort.definition).is_some();
    world
        .resource::<Roster>()
        .sorts()
        .map(|(sort, _)| sort)
        .filter(|sort| sort.owner == Some(faction) && is_housing(sort))
        .collect()
}

fn fit(world: &mut World, unit: Entity) {
    let is_resident = world.part_of::<Resident>(unit).is_some();
    let is_housed =
        is_resident && home(world, unit).is_some_and(|it| residents(world, world.id_of(it)) <= beds(world, it));
    if !is_housed {
        move_out(world, unit);
    }
    let mut unit = world.entity_mut(unit);
    _ = if is_resident && !is_housed { unit.insert(Homeless) } else { unit.remove::<Homeless>() };
}

/// Has a unit look for another home.
pub fn give_up_home(world: &mut World, unit: Entity) {
    move_out(world, unit);
    fit(world, unit);
}

/// Turns out those who live in a building that is being removed.
fn evict(world: &mut World, building: Entity) {
    let id = world.id_of(building);
    if residents(world, id) > 0 {
        let mut all = world.query::<(Entity, &Home)>();
        let own: Vec<_> = all.iter(world).filter(|(_, home)| home.0 == id).map(|(unit, _)| unit).collect();
        own.into_iter().for_each(|unit| fit(world, unit));
    }
}

fn move_out(world: &mut World, unit: Entity) {
    if let Some(Home(building)) = world.entity_mut(unit).take() {
        let left = residents(world, building).saturating_sub(1);
        let households = &mut world.resource_mut::<Households>().into_inner().0;
        _ = if left > 0 { households.insert(building, left) } else { households.swap_remove(&building) };
    }
}

/// Each who has no home looks for one once a second.
fn find_homes(world: &mut World, homeless: &mut QueryState<(&ObjectId, Entity), With<Homeless>>) {
    let (mut choices, mut hopeless, tick) = (OrderedMap::default(), Vec::new(), world.tick());
    let due = homeless.iter(world).filter(|(id, _)| id.is_due(tick, TICKS_PER_SECOND.into()));
    let mut due: Vec<Object> = due.map(|(id, unit)| (*id, unit)).collect();
    due.sort_unstable();
    for (_, unit) in due {
        let (faction, way) = (world.context_of(unit).faction, Ways::repair(world, Traveller::of(world, unit)));
        let (ready, cell) = (world.resource::<Ways>().repaired(way), position::cell(world, unit).unwrap_or_default());
        let Some(island) = ready.island(cell).filter(|island| !hopeless.contains(&(faction, way, *island))) else {
            continue;
        };
        let is_free = |(id, building): Object| {
            let is_near = || position::surroundings(world, building).is_some_and(|area| ready.touches(island, area));
            (residents(world, id) < beds(world, building) && is_near()).then_some(id)
        };
        let sorts = choices.entry(faction).or_insert_with(|| homes_of(world, faction));
        match position::nearest(world, sorts.iter().copied(), (cell, u32::MAX), is_free) {
            Some(building) => {
                world.entity_mut(unit).insert(Home(building)).remove::<Homeless>();
                *world.resource_mut::<Households>().0.entry(building).or_default() += 1;
            }
            None => hopeless.push((faction, way, island)),
        }
    }
}

fn all_beds(caller: &mut Caller, faction: LiveFaction) -> ScriptResult<i64> {
    let world = &*caller.world;
    let homes = homes_of(world, faction.id).into_iter().flat_map(|sort| world.resource::<Roster>().members(sort));
    Ok(homes.inspect(|_| caller.charge(2)).map(|(_, building)| i64::from(beds(world, building))).sum())
}
