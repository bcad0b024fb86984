//! Marking out a building at a chosen place.

use bevy_ecs::prelude::*;
use modstead_content::{Diagnostic, Id};
use modstead_grid::{Area, Cell};
use modstead_runtime::view::Preview;
use modstead_runtime::{
    Access, Caller, Context, Data, Definitions, Engine, EntityId, Event, GameWorld, LiveFaction, Message, ObjectId,
    Outcome, Owner, ScriptResult,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Building, construction};
use crate::placement::{Placed, Stance, Unfinished, replacing};
use crate::terrain::Land;

/// A building has been placed, and may be waiting to be built.
#[derive(Serialize, JsonSchema)]
struct BuildingPlaced {
    /// The building.
    entity: EntityId,
}

impl Event for BuildingPlaced {
    const NAME: &'static str = "building_placed";
}

/// A building at a place.
#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
pub struct Order {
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

#[derive(Default, Deserialize, JsonSchema)]
struct PlaceOptions {
    /// Quarter turns.
    #[serde(default)]
    #[schemars(range(max = 3))]
    rotation: u8,
    /// Puts it up at once, free, and whatever its `prereq` and `placement`.
    #[serde(default)]
    finished: bool,
}

/// The order whose `placement` conditions are running.
#[derive(Resource, Default)]
struct Judged(Option<Order>);

pub(super) fn register(engine: &mut Engine) {
    engine
        .event::<BuildingPlaced>()
        .cache::<Judged>()
        .command("place_building", "Marks out a building, for people to put up.", |world, context, order| {
            place(world, context.faction, &order, false).map(drop)
        })
        .preview("place_building", preview)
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
        .function(
            "game.site()",
            Access::Read,
            "Within a building's `placement` conditions, what would go where.",
            |caller: &mut Caller| Ok(caller.world.resource::<Judged>().0.map(Data)),
        );
}

impl Order {
    /// With its middle on a cell.
    pub fn at(building: Id<Building>, [x, y]: Cell, rotation: u8) -> Self {
        Self { building, x: f64::from(x) + 0.5, y: f64::from(y) + 0.5, rotation }
    }

    fn placed(&self, definitions: &Definitions) -> Placed {
        Placed::around(definitions, self.building.into(), [self.x, self.y], self.rotation)
    }

    /// How it would stand.
    pub fn stance<'d>(&self, definitions: &'d Definitions) -> Stance<'d> {
        Stance::new(definitions, self.building.into(), self.placed(definitions))
    }

    /// Whether it fits its site, and its `placement` conditions hold there. With `clears`, it may stand on what gives way.
    pub fn check_site(&self, world: &mut World, faction: ObjectId, clears: bool) -> Outcome {
        let definitions = world.definitions();
        let (building, stance) =
            (definitions.get(self.building).ok_or_else(|| Message::new("refused"))?, self.stance(&definitions));
        stance.check(world, building.max_slope, clears)?;
        let [x, y] = stance.area.middle();
        let outer = world.resource_mut::<Judged>().0.replace(Self { x, y, ..*self });
        let verdict = world.holds(&building.placement, Context::of(faction));
        world.resource_mut::<Judged>().0 = outer;
        verdict
    }

    fn check(&self, world: &mut World, faction: ObjectId, unconditional: bool) -> Outcome {
        let definitions = world.definitions();
        let building = definitions.get(self.building).ok_or_else(|| Message::new("refused"))?;
        if unconditional {
            return self.stance(&definitions).check(world, building.max_slope, true);
        }
        world.holds(&building.prereq, Context::of(faction))?;
        self.check_site(world, faction, true)
    }
}

/// Marks out a building for a faction, or with `finished` puts it up at once whatever its conditions.
pub fn place(world: &mut World, faction: ObjectId, order: &Order, finished: bool) -> Result<ObjectId, Message> {
    order.check(world, faction, finished)?;
    let others = order.stance(&world.definitions()).giving_way(world);
    let components = (order.placed(world.resource()), Owner(faction), Unfinished::default());
    let entity = replacing(world, others, |world| world.spawn_object(order.building.into(), components));
    let id = world.id_of(entity);
    world.emit(&BuildingPlaced { entity: EntityId(id) });
    if let Some(entity) = world.find(id) {
        construction::finish_if_due(world, entity, finished);
    }
    Ok(id)
}

fn preview(world: &mut World, context: Context, order: Order) -> Preview {
    let (definitions, definition) = (world.definitions(), order.building.into());
    let ghost = order.stance(&definitions).footprint().instance(world, definition, order.rotation);
    Preview { ghost: Some(ghost), refusal: order.check(world, context.faction, false).err() }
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
