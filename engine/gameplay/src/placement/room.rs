//! Gives each placed object its cells.
//!
//! One that has changed, or that returns with its mod, may find them taken. If it has an owner, whatever has none makes
//! way for it; else it is parked. Either is back as soon as there is room.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use modstead_runtime::{DefinitionId, Engine, GameWorld, Owner, Review};

use super::occupancy::{self, Occupants, in_the_way, stance_of};
use super::{Footprint, Leaving, Placed, Stance};
use crate::terrain::Land;

/// The objects that are parked for want of room, in the order they are let back.
#[derive(Resource, Default)]
struct Displaced(Vec<Entity>);

pub(super) fn register(engine: &mut Engine) {
    engine
        .cache::<Displaced>()
        .on_content(stand_all)
        .review(review)
        .on_spawn(|world, entity| {
            stance_of(world, &world.definitions(), entity).into_iter().for_each(|stance| stand(world, entity, stance));
        })
        .on_remove(|world, entity| {
            if vacate(world, entity) && !world.resource::<Displaced>().0.is_empty() {
                readmit(world);
            }
        });
}

fn stand_all(world: &mut World) {
    world.insert_resource(Occupants::new(world.resource::<Land>().size()));
    world.insert_resource(Displaced::default());
    let mut undefined = world.query_filtered::<Entity, (With<Placed>, With<Disabled>)>();
    undefined.iter(world).collect::<Vec<_>>().into_iter().for_each(|entity| lift(world, entity));
    let (definitions, mut in_doubt) = (world.definitions(), Vec::new());
    for entity in world.objects_with::<Placed>() {
        let Some(stance) = stance_of(world, &definitions, entity) else { continue };
        let (fitted, size) = (world.get::<Placed>(entity).and_then(|placed| placed.fitted), stance.area.size());
        if fitted.is_some_and(|old| size[0] <= old[0] && size[1] <= old[1]) && in_the_way(world, stance).is_empty() {
            stand(world, entity, stance);
        } else {
            in_doubt.push((fitted.is_none(), entity));
        }
    }
    // What was standing has the first claim.
    in_doubt.sort_by_key(|(was_parked, _)| *was_parked);
    in_doubt.into_iter().for_each(|(_, entity)| displace(world, entity));
    readmit(world);
}

fn stand(world: &mut World, entity: Entity, stance: Stance<'_>) {
    occupancy::occupy(world, world.id_of(entity), stance);
    let mut object = world.entity_mut(entity);
    object
        .insert(stance.footprint())
        .get_mut::<Placed>()
        .into_iter()
        .for_each(|mut it| it.fitted = Some(stance.area.size()));
}

/// Frees an object's cells. Returns whether it had any.
fn vacate(world: &mut World, entity: Entity) -> bool {
    if world.get::<Footprint>(entity).is_some() {
        world.definitions().offered::<Leaving>().for_each(|Leaving(release)| release(world, entity));
    }
    let footprint = world.entity_mut(entity).take::<Footprint>();
    footprint.map(|footprint| occupancy::vacate(world, world.id_of(entity), footprint.area)).is_some()
}

fn lift(world: &mut World, entity: Entity) {
    let mut object = world.entity_mut(entity);
    object.remove::<Footprint>().get_mut::<Placed>().into_iter().for_each(|mut placed| placed.fitted = None);
}

fn displace(world: &mut World, entity: Entity) {
    lift(world, entity);
    world.park(entity);
    world.resource_mut::<Displaced>().0.push(entity);
}

/// Removes some objects, and puts something in their place before any that is displaced can take it.
pub fn replacing<T>(world: &mut World, others: Vec<Entity>, put: impl FnOnce(&mut World) -> T) -> T {
    if others.is_empty() {
        return put(world);
    }
    let waiting = std::mem::take(&mut *world.resource_mut::<Displaced>());
    others.into_iter().for_each(|other| world.remove_object(other));
    let result = put(world);
    world.insert_resource(waiting);
    readmit(world);
    result
}

/// Lets back every displaced object that there is room for.
fn readmit(world: &mut World) {
    let (definitions, mut has_changed) = (world.definitions(), true);
    while std::mem::take(&mut has_changed) {
        for entity in std::mem::take(&mut world.resource_mut::<Displaced>().0) {
            let Some(stance) = stance_of(world, &definitions, entity) else { continue };
            let (others, is_owned) = (in_the_way(world, stance), |entity: Entity| world.get::<Owner>(entity).is_some());
            let is_blocked = others.iter().any(|other| is_owned(*other) || !is_owned(entity));
            if is_blocked || stance.area.within(world.resource::<Land>().area()) != stance.area {
                world.resource_mut::<Displaced>().0.push(entity);
                continue;
            }
            for other in others {
                vacate(world, other);
                displace(world, other);
                has_changed = true;
            }
            world.unpark(entity);
        }
    }
    // A load would list them in this order.
    world.resource_scope(|world, mut all: Mut<Displaced>| all.0.sort_by_key(|entity| world.id_of(*entity)));
}

fn review(world: &mut World, review: &mut Review<'_>) {
    for entity in world.resource::<Displaced>().0.clone() {
        let Some(DefinitionId { kind, id }) = world.get(entity).copied() else { continue };
        if !review.keep_parked(&format!("{kind} without room"), &id, 1) {
            world.remove_object(entity);
        }
    }
}
