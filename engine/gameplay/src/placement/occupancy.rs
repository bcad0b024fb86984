//! Which object is on each cell. No two ever overlap.
//!
//! One that has grown, or that returns with its mod, may find its cells taken. If it has an owner, whatever has none
//! makes way for it; else it is parked. Either is back as soon as there is room.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use modstead_grid::{Area, Layer};
use modstead_runtime::{DefinitionId, Engine, GameWorld, ObjectId, Owner, Review};

use super::{Footprint, Placed, size};
use crate::terrain::{Land, Ways};

/// The object on each cell; the default id where there is none.
#[derive(Resource, Default)]
pub struct Occupants(Layer<ObjectId>);

impl Occupants {
    /// The objects on the cells of an area, each once for every cell that it takes.
    pub fn within(&self, area: Area) -> impl Iterator<Item = ObjectId> {
        area.within(self.0.area()).cells().filter_map(|cell| self.0.get(cell)).filter(|id| *id != ObjectId::default())
    }
}

/// The objects that are parked for want of room, in the order they are let back, with the cells that they need.
#[derive(Resource, Default)]
struct Displaced(Vec<(Entity, Area)>);

pub(super) fn register(engine: &mut Engine) {
    engine.cache::<Displaced>().on_content(occupy_all).on_spawn(occupy).review(review).on_remove(|world, entity| {
        if vacate(world, entity) && !world.resource::<Displaced>().0.is_empty() {
            readmit(world);
        }
    });
}

/// The size that a placed object has by its definition.
fn wanted(world: &World, entity: Entity) -> Option<(Placed, [u32; 2])> {
    let placed = *world.get::<Placed>(entity)?;
    Some((placed, size(world.resource(), *world.get::<DefinitionId>(entity)?, placed.rotation)))
}

fn occupy_all(world: &mut World) {
    world.insert_resource(Occupants(Layer::new(world.resource::<Land>().size(), ObjectId::default())));
    world.insert_resource(Displaced::default());
    let mut undefined = world.query_filtered::<Entity, (With<Placed>, With<Disabled>)>();
    undefined.iter(world).collect::<Vec<_>>().into_iter().for_each(|entity| lift(world, entity));
    let mut in_doubt = Vec::new();
    for entity in world.objects_with::<Placed>() {
        let Some((placed, size)) = wanted(world, entity) else { continue };
        match placed.fitted {
            Some(old) if size[0] <= old[0] && size[1] <= old[1] => stand(world, entity, placed, size),
            fitted => in_doubt.push((fitted.is_none(), entity)),
        }
    }
    // What was standing has the first claim.
    in_doubt.sort_by_key(|(was_parked, _)| *was_parked);
    in_doubt.into_iter().for_each(|(_, entity)| displace(world, entity));
    readmit(world);
}

fn occupy(world: &mut World, entity: Entity) {
    wanted(world, entity).into_iter().for_each(|(placed, size)| stand(world, entity, placed, size));
}

fn stand(world: &mut World, entity: Entity, placed: Placed, size: [u32; 2]) {
    let (footprint, id) = (Footprint(Area::new(placed.cell, size)), world.id_of(entity));
    world.resource_mut::<Occupants>().0.fill(footprint.0, id);
    world.resource_mut::<Ways>().change_solid(footprint.solid(), 1);
    world.entity_mut(entity).insert((footprint, Placed { fitted: Some(size), ..placed }));
}

/// Frees an object's cells. Returns whether it had any.
fn vacate(world: &mut World, entity: Entity) -> bool {
    let Some(footprint) = world.entity_mut(entity).take::<Footprint>() else { return false };
    world.resource_mut::<Ways>().change_solid(footprint.solid(), -1);
    world.resource_mut::<Occupants>().0.fill(footprint.0, ObjectId::default());
    true
}

fn lift(world: &mut World, entity: Entity) {
    let mut object = world.entity_mut(entity);
    object.remove::<Footprint>().get_mut::<Placed>().into_iter().for_each(|mut placed| placed.fitted = None);
}

fn displace(world: &mut World, entity: Entity) {
    lift(world, entity);
    world.park(entity);
    let needed = wanted(world, entity).map(|(placed, size)| (entity, Area::new(placed.cell, size)));
    world.resource_mut::<Displaced>().0.extend(needed);
}

/// Lets back every displaced object that there is room for.
fn readmit(world: &mut World) {
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for (entity, area) in std::mem::take(&mut world.resource_mut::<Displaced>().0) {
            let is_owned = |entity: Entity| world.get::<Owner>(entity).is_some();
            let others: Vec<_> = world.resource::<Occupants>().within(area).filter_map(|id| world.find(id)).collect();
            let is_blocked = others.iter().any(|other| is_owned(*other) || !is_owned(entity));
            if is_blocked || area.within(world.resource::<Land>().area()) != area {
                world.resource_mut::<Displaced>().0.push((entity, area));
                continue;
            }
            for other in others {
                if vacate(world, other) {
                    displace(world, other);
                    has_changed = true;
                }
            }
            world.unpark(entity);
        }
    }
    // A load would list them in this order.
    world.resource_scope(|world, mut all: Mut<Displaced>| all.0.sort_by_key(|(entity, _)| world.id_of(*entity)));
}

fn review(world: &mut World, review: &mut Review<'_>) {
    for (entity, _) in world.resource::<Displaced>().0.clone() {
        let Some(DefinitionId { kind, id }) = world.get(entity).copied() else { continue };
        if !review.keep_parked(&format!("{kind} without room"), &id, 1) {
            world.remove_object(entity);
        }
    }
}
