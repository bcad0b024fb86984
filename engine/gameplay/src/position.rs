//! Where an object is, whichever mechanism has put it there, and which objects are near a place.

use std::sync::OnceLock;

use bevy_ecs::prelude::*;
use modstead_content::{Diagnostic, Node, OrderedMap};
use modstead_grid::{Area, Cell, FINE_PER_CELL, Scatter};
use modstead_runtime::{
    Access, Caller, Data, Engine, EntityId, Filter, GameWorld, Live, ObjectId, Roster, ScriptResult, Sort,
};

use crate::movement::Place;
use crate::placement::{Footprint, Leaving};
use crate::side_view::Hull;
use crate::units::Walker;

/// An object in a [`Scatter`], where of two that are as near the older comes first.
pub type Object = (ObjectId, Entity);

/// Where the objects of each sort are. A sort is listed when it is first asked for, and units again after they move.
#[derive(Resource, Default)]
pub struct Whereabouts(OrderedMap<Sort, OnceLock<Scatter<Object>>>);

/// Adds the mechanism.
pub fn register(engine: &mut Engine) {
    engine
        .cache::<Whereabouts>()
        .on_content(|world| {
            let sorts = world.resource::<Roster>().sorts().map(|(sort, _)| (sort, OnceLock::new())).collect();
            world.insert_resource(Whereabouts(sorts));
        })
        .on_spawn(|world, entity| note(world, entity, true))
        .offer(Leaving(|world, entity| note(world, entity, false)))
        .function("Entity:position()", Access::Read, "Where its middle is, as `x` and `y`.", position)
        .function(
            "game.nearest(from: Place, filter, radius)",
            Access::Read,
            "The nearest other entity that passes a filter, in a straight line from middle to middle.",
            nearest_to,
        );
}

/// Must be called when an object has come onto the map, and just before it leaves.
pub fn note(world: &mut World, entity: Entity, is_there: bool) {
    let (Some(sort), cell, id) = (Sort::of(world, entity), cell(world, entity), world.id_of(entity)) else { return };
    let listed = world.resource_mut::<Whereabouts>().into_inner().0.entry(sort).or_default().get_mut();
    listed.zip(cell).into_iter().for_each(|(listed, cell)| listed.set(cell, (id, entity), is_there));
}

/// Must be called when units of a sort have moved.
pub fn note_moves(world: &mut World, sort: Sort) {
    world.resource_mut::<Whereabouts>().0.insert(sort, OnceLock::new());
}

/// The middle of an object that stands or walks on the map.
pub fn on_map(world: &World, entity: Entity) -> Option<[f64; 2]> {
    world.get::<Walker>(entity).map(Walker::point).or_else(|| world.get::<Footprint>(entity).map(|it| it.middle()))
}

/// The fine cells that count as being at such an object.
pub fn surroundings(world: &World, entity: Entity) -> Option<Area> {
    let placed = world.get::<Footprint>(entity).map(|footprint| footprint.approach);
    placed.or_else(|| Some(Area::of(world.get::<Walker>(entity)?.cell)))
}

/// The fine cell from which distances to such an object are measured.
pub fn cell(world: &World, entity: Entity) -> Option<Cell> {
    let placed = world.get::<Footprint>(entity).map(|footprint| footprint.middle_cell());
    placed.or_else(|| Some(world.get::<Walker>(entity)?.cell))
}

/// A distance in building cells, as its square in fine ones. Without one there is no limit.
pub fn squared(cells: Option<f64>) -> u32 {
    cells.map(|cells| cells * f64::from(FINE_PER_CELL)).map_or(u32::MAX, |fine| (fine * fine) as u32)
}

/// The nearest object of some sorts that gives a result.
pub fn nearest<R>(
    world: &World,
    sorts: impl IntoIterator<Item = Sort>,
    (from, squared_reach): (Cell, u32),
    attempt: impl FnMut(Object) -> Option<R>,
) -> Option<R> {
    let listed = |sort: Sort| {
        let placed = |object: Object| Some((cell(world, object.1)?, object));
        let list = || world.resource::<Roster>().members(sort).filter_map(placed).collect();
        Some((world.resource::<Whereabouts>().0.get(&sort)?.get_or_init(list), squared_reach))
    };
    modstead_grid::nearest(sorts.into_iter().filter_map(listed), from, attempt).map(|(_, result)| result)
}

fn position(caller: &mut Caller, entity: Live) -> ScriptResult<(f64, f64)> {
    let point = on_map(caller.world, entity.entity).or_else(|| caller.world.get(entity.entity).map(Hull::middle));
    Ok(point.ok_or_else(|| Diagnostic::error(format!("`{}` is not on the map", entity.definition.id)))?.into())
}

fn nearest_to(
    caller: &mut Caller,
    from: Node,
    filter: Data<Filter>,
    radius: Option<f64>,
) -> ScriptResult<Option<EntityId>> {
    if let Some(radius) = radius.filter(|radius| *radius < 0.0) {
        return Err(Diagnostic::error(format!("`radius` must be at least 0, not {radius}")));
    }
    let (from, sorts) = (Place::given(caller.world, &from, "from")?, filter.0.sorts(caller)?);
    caller.charge(100 + 20 * sorts.len());
    let start = from.entity.and_then(|entity| cell(caller.world, entity)).unwrap_or(from.cells.min);
    let other = |(id, entity): Object| (Some(entity) != from.entity).then_some(EntityId(id));
    Ok(nearest(caller.world, sorts.into_keys(), (start, squared(radius)), other))
}
