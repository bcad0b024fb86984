//! Buildings: placing, pausing and demolishing them. What one does is up to its components.

mod construction;

#[cfg(test)]
mod tests;

use bevy_ecs::prelude::*;
use modstead_content::{Conditions, Diagnostic, Effects, Id, Kind};
use modstead_grid::Area;
use modstead_runtime::view::Preview;
use modstead_runtime::{
    Access, Caller, Context, Data, DefinitionId, Definitions, Engine, EntityId, Event, GameWorld, Live, LiveFaction,
    Message, ObjectId, Outcome, Owner, Part, ScriptResult,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use construction::Construction;

use crate::items::contents_mut;
use crate::models::Model;
use crate::placement::{Placed, Stance, Unfinished};
use crate::terrain::Land;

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

/// A building has been placed, and may be waiting to be built.
#[derive(Serialize, JsonSchema)]
struct BuildingPlaced {
    /// The building.
    entity: EntityId,
}

impl Event for BuildingPlaced {
    const NAME: &'static str = "building_placed";
}

#[derive(Deserialize, JsonSchema)]
struct Order {
    /// What to place.
    building: Id<Building>,
    /// Its middle goes as near to this point as the cells allow.
    x: f64,
    /// The point's distance from the north edge.
    y: f64,
    /// Quarter turns.
    #[serde(default)]
    #[schemars(range(max = 3))]
    rotation: u8,
}

#[derive(Deserialize, JsonSchema)]
struct Pause {
    /// The building.
    entity: EntityId,
    /// False to go on.
    paused: bool,
}

#[derive(Default, Deserialize, JsonSchema)]
struct PlaceOptions {
    /// Quarter turns.
    #[serde(default)]
    #[schemars(range(max = 3))]
    rotation: u8,
    /// Puts it up at once, free, and whatever its prerequisites.
    #[serde(default)]
    finished: bool,
}

/// Adds the mechanism.
pub fn register(engine: &mut Engine) {
    engine
        .texts(include_str!("en.ftl"))
        .object_kind::<Building>()
        .saved_component::<Paused>("paused")
        .event::<BuildingPlaced>()
        .condition("has_buildings", "The faction has at least so many of each of these, finished.", has_buildings)
        .command("place_building", "Marks out a building, for people to put up.", |world, context, order| {
            place(world, context.faction, &order, false).map(drop)
        })
        .preview("place_building", preview)
        .command("demolish", "Removes a building. What it holds and what it cost go to the stock.", demolish)
        .command("set_paused", "Stops or resumes all work at a building.", set_paused)
        .function(
            "Faction:place_building(building, x, y, options)",
            Access::Write,
            "Marks out a building with its middle near a point, or gives nil and the reason.",
            place_building,
        )
        .function(
            "test.place(building, x, y)",
            Access::Test,
            "Puts up a finished building for the player, as near to a point as it can go; by default the map's middle.",
            place_near,
        )
        .function("Entity:is_paused()", Access::Read, "Whether work at a building is stopped.", is_paused);
    construction::register(engine);
}

/// The finished, unpaused buildings with component `P`, oldest first: one faction's, or everyone's.
pub fn operating<'d, P: Part>(
    world: &mut World,
    definitions: &'d Definitions,
    faction: Option<ObjectId>,
) -> Vec<(Entity, &'d P)> {
    let mut query = world.query_filtered::<(&ObjectId, Entity, &DefinitionId, &Owner), (With<Placed>, Without<Unfinished>, Without<Paused>)>();
    let owned = query.iter(world).filter(|(.., owner)| faction.is_none_or(|faction| owner.0 == faction));
    let mut found: Vec<_> =
        owned.filter_map(|(id, entity, definition, _)| Some((*id, entity, definitions.part(*definition)?))).collect();
    found.sort_unstable_by_key(|(id, ..)| *id);
    found.into_iter().map(|(_, entity, part)| (entity, part)).collect()
}

/// The building that a command names, if it is the sender's own.
pub fn owned(world: &World, context: Context, EntityId(id): EntityId) -> Result<(Entity, Id<Building>), Message> {
    let entity = world.find(id).filter(|entity| world.get::<Owner>(*entity) == Some(&Owner(context.faction)));
    let building = entity.and_then(|entity| world.get::<DefinitionId>(entity)?.of_kind());
    entity.zip(building).ok_or_else(|| Message::new("not_your_building"))
}

fn has_buildings(world: &mut World, context: Context, wanted: modstead_content::IdMap<Building, u32>) -> Outcome {
    let mut query = world.query_filtered::<(&DefinitionId, &Owner), Without<Unfinished>>();
    wanted.iter().try_for_each(|(&id, &count)| {
        let definition = DefinitionId::from(id);
        let standing =
            query.iter(world).filter(|(other, owner)| **other == definition && owner.0 == context.faction).count();
        let too_few = || Message::new("building_needed").with_name("building", id).with("count", i64::from(count));
        if standing >= count as usize { Ok(()) } else { Err(too_few()) }
    })
}

impl Order {
    fn placed(&self, definitions: &Definitions) -> Placed {
        Placed::around(definitions, self.building.into(), [self.x, self.y], self.rotation)
    }

    fn check(&self, world: &mut World, faction: ObjectId, unconditional: bool) -> Outcome {
        let definitions = world.definitions();
        let building = definitions.get(self.building).ok_or_else(|| Message::new("refused"))?;
        if !unconditional {
            world.holds(&building.prereq, Context::of(faction))?;
        }
        Stance::new(&definitions, self.building.into(), self.placed(&definitions)).check(world, building.max_slope)
    }
}

fn place(world: &mut World, faction: ObjectId, order: &Order, finished: bool) -> Result<ObjectId, Message> {
    order.check(world, faction, finished)?;
    let components = (order.placed(world.resource()), Owner(faction), Unfinished::default());
    let entity = world.spawn_object(order.building.into(), components);
    let id = world.id_of(entity);
    world.emit(&BuildingPlaced { entity: EntityId(id) });
    if let Some(entity) = world.find(id) {
        construction::finish_if_due(world, entity, finished);
    }
    Ok(id)
}

fn preview(world: &mut World, context: Context, order: Order) -> Preview {
    let (definitions, definition) = (world.definitions(), order.building.into());
    let ghost = Stance::new(&definitions, definition, order.placed(&definitions)).footprint().instance(
        world,
        definition,
        order.rotation,
    );
    Preview { ghost: Some(ghost), refusal: order.check(world, context.faction, false).err() }
}

fn demolish(world: &mut World, context: Context, id: EntityId) -> Outcome {
    let ((entity, building), definitions) = (owned(world, context, id)?, world.definitions());
    // An unfinished building still holds what was brought to it.
    if let Some(building) = definitions.get(building).filter(|_| world.get::<Unfinished>(entity).is_none()) {
        contents_mut(world, entity).add_all(&building.construction.cost);
    }
    world.remove_object(entity);
    Ok(())
}

fn set_paused(world: &mut World, context: Context, Pause { entity, paused }: Pause) -> Outcome {
    let mut building = world.entity_mut(owned(world, context, entity)?.0);
    if paused {
        building.insert(Paused)
    } else {
        building.remove::<Paused>()
    };
    Ok(())
}

fn place_building(
    caller: &mut Caller,
    faction: LiveFaction,
    building: Id<Building>,
    x: f64,
    y: f64,
    options: Option<Data<PlaceOptions>>,
) -> ScriptResult<(Option<EntityId>, Option<String>)> {
    caller.charge(200);
    let PlaceOptions { rotation, finished } = options.map(|options| options.0).unwrap_or_default();
    let placed = place(caller.world, faction.id, &Order { building, x, y, rotation }, finished);
    Ok(placed.map_or_else(|reason| (None, Some(caller.words(&reason))), |id| (Some(EntityId(id)), None)))
}

fn place_near(caller: &mut Caller, building: Id<Building>, x: Option<f64>, y: Option<f64>) -> ScriptResult<EntityId> {
    const REACH: i32 = 64;
    let (player, [width, height]) = (caller.world.player(), caller.world.resource::<Land>().size().map(f64::from));
    let (x, y) = (x.unwrap_or(width / 2.0), y.unwrap_or(height / 2.0));
    let mut offsets: Vec<_> = Area::of([0, 0]).grown(REACH).cells().collect();
    offsets.sort_by_key(|[across, down]| across * across + down * down);
    caller.charge(offsets.len());
    let order =
        |[across, down]: [i32; 2]| Order { building, x: x + f64::from(across), y: y + f64::from(down), rotation: 0 };
    let placed = offsets.into_iter().find_map(|offset| place(caller.world, player, &order(offset), true).ok());
    placed
        .map(EntityId)
        .ok_or_else(|| Diagnostic::error(format!("there is no room for `{building}` within {REACH} cells of {x}, {y}")))
}

fn is_paused(caller: &mut Caller, entity: Live) -> ScriptResult<bool> {
    Ok(caller.world.get::<Paused>(entity.entity).is_some())
}
