//! Buildings: placing, pausing and demolishing them. What one does is up to its components.

mod construction;
mod orders;

#[cfg(test)]
mod tests;

use bevy_ecs::prelude::*;
use modstead_content::{Conditions, Effects, Id, Kind};
use modstead_grid::Area;
use modstead_runtime::{
    Access, Caller, Context, DefinitionId, Definitions, Engine, EntityId, GameWorld, Live, Message, ObjectId, Outcome,
    Owner, Part, Roster, ScriptResult, Sort,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use construction::Construction;
pub use orders::{Order, place};

use crate::models::Model;
use crate::placement::{Footprint, Unfinished};

/// Something that a faction puts up on the map.
#[derive(Deserialize, JsonSchema)]
pub struct Building {
    /// What it is, for players.
    pub description: Option<String>,
    /// Its cells from west to east, and from north to south. Unless its `footprint` says otherwise, half a cell
    /// each way is left as a lane.
    #[serde(default = "one_cell")]
    #[schemars(inner(range(min = 1, max = 64)))]
    pub size: [u32; 2],
    /// How it looks.
    pub model: Option<Id<Model>>,
    /// Words by which patches and scripts can pick out groups of buildings.
    #[serde(default)]
    pub tags: Vec<String>,
    /// The most that the ground under it may rise, in eighths of a cell.
    #[serde(default = "gentle_slope")]
    pub max_slope: u16,
    /// What must hold for it to be placed.
    #[serde(default)]
    pub prereq: Conditions,
    /// What must hold of its site, which `game.site` tells the conditions.
    #[serde(default)]
    pub placement: Conditions,
    /// What happens when it is finished.
    #[serde(default)]
    pub complete: Effects,
    /// What it takes to build. Every building has this component.
    #[serde(default)]
    pub construction: Construction,
}

pub(crate) fn one_cell() -> [u32; 2] {
    [1, 1]
}

fn gentle_slope() -> u16 {
    4
}

impl Kind for Building {
    const NAME: &'static str = "building";
}

/// Marks a building that its owner has stopped work at.
#[derive(Component, Serialize, Deserialize)]
pub struct Paused;

#[derive(Deserialize, JsonSchema)]
struct Pause {
    /// The building.
    entity: EntityId,
    /// False to go on.
    paused: bool,
}

/// Adds the mechanism.
pub fn register(engine: &mut Engine) {
    engine
        .texts(include_str!("en.ftl"))
        .object_kind::<Building>()
        .saved_component::<Paused>("paused")
        .condition("has_buildings", "The faction has at least so many of each of these, finished.", has_buildings)
        .command("demolish", "Removes a building. What it holds and what it cost go to the stock.", demolish)
        .command("set_paused", "Stops or resumes all work at a building.", set_paused)
        .function("Entity:is_paused()", Access::Read, "Whether work at a building is stopped.", is_paused);
    construction::register(engine);
    orders::register(engine);
}

/// Whether a building is finished, and not paused.
pub fn is_operating(world: &World, building: Entity) -> bool {
    let object = world.entity(building);
    !object.contains::<Unfinished>() && !object.contains::<Paused>()
}

/// A faction's oldest building.
pub fn oldest(world: &World, faction: ObjectId) -> Option<Entity> {
    let roster = world.resource::<Roster>();
    let own = roster.sorts().filter(|(sort, _)| sort.owner == Some(faction) && sort.definition.kind == Building::NAME);
    own.flat_map(|(sort, _)| roster.members(sort)).min().map(|(_, building)| building)
}

/// The cells of all that is placed and has component `P`, finished or not, oldest first.
pub fn all_with<'d, P: Part>(world: &World, definitions: &'d Definitions) -> Vec<(Area, &'d P)> {
    let all = world.resource::<Roster>().all(|sort| definitions.part::<P>(sort.definition).is_some());
    let placed = |(_, entity)| {
        Some((world.get::<Footprint>(entity)?.area, definitions.part(*world.get::<DefinitionId>(entity)?)?))
    };
    all.into_iter().filter_map(placed).collect()
}

/// The building that a command names, if it is the sender's own.
pub fn owned(world: &World, context: Context, EntityId(id): EntityId) -> Result<(Entity, Id<Building>), Message> {
    let entity = world.find(id).filter(|entity| world.get::<Owner>(*entity) == Some(&Owner(context.faction)));
    let building = entity.and_then(|entity| world.get::<DefinitionId>(entity)?.of_kind());
    entity.zip(building).ok_or_else(|| Message::new("not_your_building"))
}

fn has_buildings(world: &mut World, context: Context, wanted: modstead_content::IdMap<Building, u32>) -> Outcome {
    wanted.iter().try_for_each(|(&id, &count)| {
        let all = world.resource::<Roster>().members(Sort { definition: id.into(), owner: Some(context.faction) });
        let standing = all.filter(|(_, it)| world.get::<Unfinished>(*it).is_none()).take(count as usize).count();
        let too_few = || Message::new("building_needed").with_name("building", id).with("count", i64::from(count));
        if standing >= count as usize { Ok(()) } else { Err(too_few()) }
    })
}

fn demolish(world: &mut World, context: Context, id: EntityId) -> Outcome {
    let ((entity, building), definitions) = (owned(world, context, id)?, world.definitions());
    // An unfinished building still holds what was brought to it.
    if let Some(building) = definitions.get(building).filter(|_| world.get::<Unfinished>(entity).is_none()) {
        crate::items::add_all(world, entity, &building.construction.cost);
    }
    world.remove_object(entity);
    Ok(())
}

fn set_paused(world: &mut World, context: Context, Pause { entity, paused }: Pause) -> Outcome {
    let (building, _) = owned(world, context, entity)?;
    crate::jobs::touch(world, building);
    let mut building = world.entity_mut(building);
    if paused {
        building.insert(Paused)
    } else {
        building.remove::<Paused>()
    };
    Ok(())
}

fn is_paused(caller: &mut Caller, entity: Live) -> ScriptResult<bool> {
    Ok(caller.world.get::<Paused>(entity.entity).is_some())
}
