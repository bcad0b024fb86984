//! The building agent, which chooses where a building goes: for scripts, the player and computer factions alike.

mod access;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use modstead_content::{Diagnostics, Id};
use modstead_grid::{Area, Cell, Layer};
use modstead_runtime::{
    Access, Caller, Context, Data, DefinitionId, Definitions, Engine, EntityId, GameWorld, LiveFaction, Message,
    ObjectId, Owner, Part, Roster, ScriptResult,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::buildings::{Building, Order, place};
use crate::layers::{LayerFactor, Layers};
use crate::placement::{Footprint, Occupants};
use crate::position;
use crate::resources::Gathering;
use crate::terrain::{Land, fine_cell};

/// So many of the best sites are looked at closely, for whether they would wall something in.
const MAX_TRIALS: usize = 64;

/// Hints for the agent that chooses a building's site. One with `gathering` goes where it has most to gather, and any
/// other on a node of square rings around an anchor building.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Siting {
    /// How many rings there are.
    #[schemars(range(min = 1, max = 40))]
    pub iterations: u32,
    /// The cells from one ring to the next, and from one node to the next.
    #[schemars(range(min = 1, max = 64))]
    pub spacing: u32,
    /// So many cells around it must be free of buildings.
    #[schemars(range(max = 16))]
    pub clearance: u32,
    /// A node's chance is multiplied by this for each ring further out. Over 1, it keeps to the outskirts.
    #[schemars(range(min = 0.01, max = 100))]
    pub outward: f64,
    /// Factors on a site's chance, or on its worth. A site with a factor of 0 is never chosen.
    #[schemars(length(max = 8))]
    pub likes: Vec<LayerFactor>,
}

impl Default for Siting {
    fn default() -> Self {
        Self { iterations: 6, spacing: 4, clearance: 0, outward: 0.2, likes: Vec::new() }
    }
}

impl Part for Siting {
    const NAME: &'static str = "siting";
}

#[derive(Deserialize, JsonSchema)]
struct Request {
    /// What to place.
    building: Id<Building>,
    /// The building to plan around. By default the faction's oldest.
    anchor: Option<EntityId>,
    /// In place of the building's own hint.
    #[schemars(range(min = 1, max = 40))]
    iterations: Option<u32>,
    /// In place of the building's own hint.
    #[schemars(range(min = 1, max = 64))]
    spacing: Option<u32>,
}

/// Adds the mechanism.
pub fn register(engine: &mut Engine) {
    engine
        .texts(include_str!("en.ftl"))
        .component::<Siting>(&["building"])
        .check(check)
        .command(
            "request_building",
            "Has the agent choose a site for a building, and mark it out.",
            |world, context, request| serve(world, context.faction, &request).map(drop),
        )
        .function(
            "Faction:request_building(request)",
            Access::Write,
            "Has the agent choose a site for a building and mark it out, or gives nil and the reason.",
            request_building,
        );
}

fn check(definitions: &Definitions, problems: &mut Diagnostics) {
    for (id, siting) in definitions.parts::<Siting>() {
        problems.extend(
            siting
                .likes
                .iter()
                .filter_map(LayerFactor::mistake)
                .map(|it| it.at(&definitions.origin(id, "siting.likes"))),
        );
    }
}

fn serve(world: &mut World, faction: ObjectId, request: &Request) -> Result<ObjectId, Message> {
    let (definitions, usual) = (world.definitions(), Siting::default());
    let (building, hints) =
        (&definitions.all::<Building>()[&request.building], definitions.part(request.building).unwrap_or(&usual));
    world.holds(&building.prereq, Context::of(faction))?;
    let anchor = match request.anchor {
        Some(EntityId(id)) => world.find(id),
        None => crate::buildings::oldest(world, faction),
    };
    let found = anchor.and_then(|anchor| Some((*world.get::<Footprint>(anchor)?, *world.get::<DefinitionId>(anchor)?)));
    let (anchor, anchor_id) = found.ok_or_else(|| Message::new("no_anchor"))?;

    let (rings, spacing) =
        (request.iterations.unwrap_or(hints.iterations) as i32, request.spacing.unwrap_or(hints.spacing) as i32);
    let (middle, map) = (anchor.middle().map(|at| at as i32), world.resource::<Land>().area());
    let gathering = definitions.part::<Gathering>(request.building);
    let mut sites: Vec<(f64, Cell)> = match gathering {
        Some(gathering) => riches(world, gathering, Area::of(middle).grown(rings * spacing).within(map), middle),
        None => {
            let node = |[x, y]: Cell| {
                (
                    libm::pow(hints.outward, x.abs().max(y.abs()).into()),
                    [middle[0] + x * spacing, middle[1] + y * spacing],
                )
            };
            Area::of([0, 0]).grown(rings).cells().map(node).filter(|(_, cell)| map.contains(*cell)).collect()
        }
    };
    if sites.is_empty() {
        return Err(Message::new("nothing_to_gather"));
    }
    for (merit, cell) in &mut sites {
        let (layers, fine) = (world.resource::<Layers>(), fine_cell(cell.map(|at| f64::from(at) + 0.5)));
        *merit *= hints.likes.iter().map(|like| like.at(layers, fine)).product::<f64>();
        if gathering.is_none() {
            *merit /= world.random("engine:siting").handicap();
        }
    }
    sites.retain(|(merit, _)| *merit > 0.0);
    sites.sort_by(|one, other| other.0.total_cmp(&one.0));

    let mut trials = 0..MAX_TRIALS;
    for (_, cell) in sites {
        let order = Order::at(request.building, cell, facing(cell, middle));
        let stance = order.stance(&definitions);
        if !is_clear(world, stance.area.grown(hints.clearance as i32))
            || !access::is_near_a_way(world, faction, anchor, stance)
            || order.check_site(world, faction, false).is_err()
        {
            continue;
        } else if trials.next().is_none() {
            break;
        } else if access::is_kept(world, faction, anchor, stance) {
            return place(world, faction, &order, false);
        }
    }
    Err(Message::new("no_free_site").with_name("anchor", anchor_id))
}

/// The quarter turns that bring a building's front round to face a cell.
fn facing(from: Cell, to: Cell) -> u8 {
    let [east, south] = [to[0] - from[0], to[1] - from[1]];
    if south.abs() >= east.abs() {
        if south >= 0 { 0 } else { 2 }
    } else if east > 0 {
        1
    } else {
        3
    }
}

fn is_clear(world: &World, area: Area) -> bool {
    !world
        .resource::<Occupants>()
        .within(area)
        .filter_map(|id| world.find(id))
        .any(|entity| world.get::<Owner>(entity).is_some())
}

/// The cells of an area from which there is something to gather, with how much. What lies near to a site counts for more,
/// and so does a site near home. What another building gathers already counts for little.
fn riches(world: &mut World, gathering: &Gathering, area: Area, home: Cell) -> Vec<(f64, Cell)> {
    // Sites are judged on a coarser lattice where there are many, so that no request takes long.
    let (reach, stride) =
        (gathering.radius as i32, 1 + (area.size()[0].max(area.size()[1]) / 64).max(gathering.radius / 16) as i32);
    let definitions = world.definitions();
    let rivals = crate::buildings::all_with::<Gathering>(world, &definitions);
    let mut worth = Layer::new(area.size().map(|side| side.div_ceil(stride as u32)), 0.0);
    let site = |[x, y]: Cell| [area.min[0] + x * stride, area.min[1] + y * stride];
    let distance = |from: Area, to: Cell| f64::from(from.squared_gap(to)).sqrt();
    let mut found = BTreeMap::<Cell, f64>::new();
    let around = area.grown(reach).within(world.resource::<Land>().area());
    let is_gathered = |by: &Gathering, source: DefinitionId| by.sources().any(|it| it == source);
    let sources =
        world.resource::<Roster>().sorts().map(|(sort, _)| sort).filter(|sort| is_gathered(gathering, sort.definition));
    let mut near = Vec::new();
    let bounds = (fine_cell(around.middle()), position::squared(Some(around.size()[0].max(around.size()[1]).into())));
    position::nearest(world, sources, bounds, |(_, entity)| {
        near.extend(
            position::on_map(world, entity)
                .map(|point| point.map(|at| at as i32))
                .zip(world.get::<DefinitionId>(entity).copied()),
        );
        None::<()>
    });
    // Sums of fractions depend on their order.
    near.sort_unstable_by_key(|(cell, source)| (*cell, source.id.as_str()));
    for (cell, source) in near.into_iter().filter(|(cell, _)| around.contains(*cell)) {
        let is_taken = rivals
            .iter()
            .any(|(area, rival)| is_gathered(rival, source) && distance(*area, cell) <= rival.radius.into());
        *found.entry([0, 1].map(|axis| (cell[axis] - area.min[axis]).div_euclid(stride))).or_default() +=
            if is_taken { 0.1 } else { 1.0 };
    }
    for (source, amount) in found {
        for node in Area::of(source).grown(reach / stride).within(worth.area()).cells() {
            let nearness = (1.0 - distance(Area::of(site(node)), site(source)) / f64::from(reach + 1)).max(0.0);
            worth.set(node, worth.get(node).unwrap_or(0.0) + nearness * amount);
        }
    }
    let judged = worth.area().cells().zip(worth.cells()).filter(|(_, worth)| **worth > 0.0);
    judged.map(|(node, worth)| (worth / (1.0 + distance(Area::of(home), site(node)) / 50.0), site(node))).collect()
}

fn request_building(
    caller: &mut Caller,
    faction: LiveFaction,
    request: Data<Request>,
) -> ScriptResult<(Option<EntityId>, Option<String>)> {
    caller.charge(100_000);
    let placed = serve(caller.world, faction.id, &request.0);
    Ok(placed.map_or_else(|reason| (None, Some(caller.words(&reason))), |id| (Some(EntityId(id)), None)))
}
