//! Shares out what each grid's generators and batteries give. Amounts are per second, in whatever unit a mod likes.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use modstead_content::{Id, TICKS_PER_SECOND};
use modstead_runtime::view::{Overlay, Scene};
use modstead_runtime::{
    Access, Caller, Context, Data, Engine, EntityId, GameWorld, Live, Message, Outcome, Owner, Part, ScriptResult,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::wiring::{Grid, Pole, Wiring};
use super::{INTERVAL, Powered, is_in_use};
use crate::buildings::{Paused, owned};
use crate::layers::Worked;
use crate::multipliers::{self, Multiplier};
use crate::placement::Footprint;
use crate::terrain::Land;

const SECONDS: f64 = INTERVAL as f64 / TICKS_PER_SECOND as f64;

/// Feeds the grid that serves it. Its multipliers make it a solar panel, a turbine or an engine.
#[derive(Deserialize, JsonSchema)]
pub struct Generator {
    /// The multiplier that the grid supplies.
    pub network: Id<Multiplier>,
    /// What it gives each second, at a rate of 1.
    #[schemars(range(min = 0, max = 1e9))]
    pub output: f64,
    /// Runs only while the others and the batteries fall short, and charges nothing.
    #[serde(default)]
    pub standby: bool,
}

impl Part for Generator {
    const NAME: &'static str = "generator";
}

/// Stores what its grid has to spare, and gives it back in a shortage.
#[derive(Deserialize, JsonSchema)]
pub struct Battery {
    /// The multiplier that the grid supplies.
    pub network: Id<Multiplier>,
    /// The most that it holds.
    #[schemars(range(min = 0, max = 1e12))]
    pub capacity: f64,
    /// The most that it takes or gives each second, at a rate of 1.
    #[schemars(range(min = 0, max = 1e9))]
    pub flow: f64,
}

impl Part for Battery {
    const NAME: &'static str = "battery";
}

/// Draws on the grid that serves it, while work is done in it.
#[derive(Deserialize, JsonSchema)]
pub struct Consumer {
    /// The multiplier that is the share of its demand that is met. Without a grid it is 0.
    pub network: Id<Multiplier>,
    /// What it needs each second.
    #[schemars(range(min = 0, max = 1e9))]
    pub demand: f64,
    /// In a shortage the highest are served first, and equals get the same share.
    #[serde(default)]
    pub priority: i8,
    /// Draws whenever it is not paused, as something that no one works in must.
    #[serde(default)]
    pub always: bool,
}

impl Part for Consumer {
    const NAME: &'static str = "consumer";
}

/// What a battery holds.
#[derive(Component, Serialize, Deserialize)]
struct Charge(f64);

/// A consumer's priority, as its owner has set it.
#[derive(Component, Serialize, Deserialize)]
struct Priority(i8);

#[derive(Deserialize, JsonSchema)]
struct Ranking {
    /// The consumer.
    entity: EntityId,
    /// In a shortage the highest are served first.
    priority: i8,
}

pub(super) fn register(engine: &mut Engine) {
    engine
        .component::<Generator>(&["building"])
        .component::<Battery>(&["building"])
        .component::<Consumer>(&["building"])
        .saved_component::<Charge>("charge")
        .saved_component::<Priority>("power_priority")
        .review(|world, review| {
            review.state_of::<Battery, Charge>(world);
            review.state_of::<Consumer, Priority>(world);
        })
        .view(publish)
        .command("set_power_priority", "Says how early a building is served in a shortage.", set_priority)
        .function("Entity:power_priority()", Access::Read, "How early a consumer is served in a shortage.", priority_of)
        .function(
            "Entity:grid()",
            Access::Read,
            "The figures of the grid that serves a building; nil if none does.",
            figures,
        );
}

fn priority(world: &World, entity: Entity, consumer: &Consumer) -> i8 {
    world.get::<Priority>(entity).map_or(consumer.priority, |priority| priority.0)
}

/// What a grid's members could give and take, each second.
#[derive(Default)]
struct Books {
    /// The ordinary ones, and those on standby.
    generators: [Vec<(Entity, f64)>; 2],
    /// Each with what it could give, and what it could take.
    batteries: Vec<(Entity, [f64; 2])>,
    consumers: Vec<(Entity, i8)>,
    /// By priority.
    demands: BTreeMap<i8, f64>,
    stored: [f64; 2],
}

impl Books {
    fn of(world: &World, grid: &Grid) -> Self {
        let mut books = Self::default();
        for entity in grid.members.iter().copied().filter(|entity| world.get::<Paused>(*entity).is_none()) {
            if let Some(generator) = world.part_of::<Generator>(entity).filter(|it| it.network == grid.network) {
                let output = generator.output * multipliers::rate::<Generator>(world, entity);
                books.generators[usize::from(generator.standby)].push((entity, output));
            }
            if let Some(battery) = world.part_of::<Battery>(entity).filter(|it| it.network == grid.network) {
                let (charge, flow) =
                    (charge(world, entity), battery.flow * multipliers::rate::<Battery>(world, entity));
                books.batteries.push((
                    entity,
                    [charge, (battery.capacity - charge).max(0.0)].map(|most| flow.min(most / SECONDS)),
                ));
                books.stored = [books.stored[0] + charge, books.stored[1] + battery.capacity];
            }
            if let Some(consumer) = world.part_of::<Consumer>(entity).filter(|it| it.network == grid.network) {
                let (priority, draws) =
                    (priority(world, entity, consumer), consumer.always || is_in_use(world, entity));
                *books.demands.entry(priority).or_default() += if draws { consumer.demand } else { 0.0 };
                books.consumers.push((entity, priority));
            }
        }
        books
    }

    fn output(&self, standby: bool) -> f64 {
        self.generators[usize::from(standby)].iter().map(|(_, output)| output).sum()
    }
}

fn charge(world: &World, battery: Entity) -> f64 {
    world.get::<Charge>(battery).map_or(0.0, |charge| charge.0)
}

/// Looks at the grids of the buildings that have a part in power.
fn with_grids<T>(world: &mut World, all: &[Entity], look: impl FnOnce(&mut World, &[Grid]) -> T) -> T {
    world.resource_scope(|world, mut wiring: Mut<Wiring>| {
        wiring.refresh(world, all);
        look(world, &wiring.grids)
    })
}

pub(super) fn balance(world: &mut World, all: &[Entity]) {
    with_grids(world, all, |world, grids| {
        // All are read before any is changed, since a generator may go by another grid's power.
        let books: Vec<_> = grids.iter().map(|grid| Books::of(world, grid)).collect();
        for &entity in all {
            let network = world.part_of::<Consumer>(entity).map(|consumer| consumer.network);
            network.into_iter().for_each(|network| multipliers::set(world, entity, network, Some(0.0)));
        }
        grids.iter().zip(books).for_each(|(grid, books)| share_out(world, grid.network, books));
    });
}

fn share_out(world: &mut World, network: Id<Multiplier>, books: Books) {
    let (demand, ordinary, tick) = (books.demands.values().sum::<f64>(), books.output(false), world.tick());
    let [could_give, could_take] = [0, 1].map(|way| books.batteries.iter().map(|(_, most)| most[way]).sum::<f64>());
    let (given, taken) = ((demand - ordinary).clamp(0.0, could_give), (ordinary - demand).clamp(0.0, could_take));
    for (entity, [gives, takes]) in &books.batteries {
        let part = |all: f64, of: f64, own: f64| if all > 0.0 { own * (all / of) } else { 0.0 };
        let charge =
            charge(world, *entity) + (part(taken, could_take, *takes) - part(given, could_give, *gives)) * SECONDS;
        world.entity_mut(*entity).insert(Charge(charge.max(0.0)));
    }
    for (generators, mut wanted) in books.generators.iter().zip([demand + taken, demand - ordinary - given]) {
        for (entity, output) in generators.iter().filter(|(_, output)| *output > 0.0) {
            if wanted > 1e-9 {
                world.entity_mut(*entity).insert(Worked(tick));
            }
            wanted -= output;
        }
    }
    let (mut left, mut shares) = (ordinary + could_give + books.output(true), books.demands);
    for demand in shares.values_mut().rev() {
        // One that is idle is told whether there is anything to start on.
        let share = if left <= 1e-9 { 0.0 } else { (left / *demand).min(1.0) };
        left -= std::mem::replace(demand, share);
    }
    books
        .consumers
        .into_iter()
        .for_each(|(entity, priority)| multipliers::set(world, entity, network, Some(shares[&priority])));
}

fn set_priority(world: &mut World, context: Context, Ranking { entity, priority }: Ranking) -> Outcome {
    let (building, _) = owned(world, context, entity)?;
    world.part_of::<Consumer>(building).ok_or_else(|| Message::new("refused"))?;
    world.entity_mut(building).insert(Priority(priority));
    Ok(())
}

fn priority_of(caller: &mut Caller, Live { entity, .. }: Live) -> ScriptResult<Option<i64>> {
    Ok(caller.world.part_of::<Consumer>(entity).map(|consumer| priority(caller.world, entity, consumer).into()))
}

#[derive(Serialize, JsonSchema)]
struct Figures {
    network: Id<Multiplier>,
    poles: usize,
    output: f64,
    standby: f64,
    demand: f64,
    stored: f64,
    capacity: f64,
}

fn figures(caller: &mut Caller, building: Live) -> ScriptResult<Option<Data<Figures>>> {
    let all = caller.world.objects_with::<Powered>();
    caller.charge(8 * all.len());
    Ok(with_grids(caller.world, &all, |world, grids| {
        let grid = grids.iter().find(|grid| grid.members.contains(&building.entity))?;
        let books = Books::of(world, grid);
        let ([stored, capacity], demand) = (books.stored, books.demands.values().sum());
        Some(Data(Figures {
            network: grid.network,
            poles: grid.poles.len(),
            output: books.output(false),
            standby: books.output(true),
            demand,
            stored,
            capacity,
        }))
    }))
}

/// A network's overlay shows what the player's poles serve: strongly where there is power, and faintly where not.
fn publish(world: &mut World, scene: &mut Scene) {
    let Some(network) = scene.wanted_overlay.map(Id::<Multiplier>::from).filter(|_| scene.overlay.is_none()) else {
        return;
    };
    if !world.definitions().parts::<Pole>().any(|(_, pole)| pole.network == network) {
        return;
    }
    let (all, size) = (world.objects_with::<Powered>(), world.resource::<Land>().size());
    let mut strengths = modstead_grid::Layer::new(size, 0);
    with_grids(world, &all, |world, grids| {
        for grid in grids
            .iter()
            .filter(|grid| grid.network == network && world.get(grid.poles[0]) == Some(&Owner(world.player())))
        {
            let books = Books::of(world, grid);
            let strength = if books.output(false) + books.output(true) + books.stored[0] > 0.0 { 200 } else { 25 };
            for (pole, footprint) in
                grid.poles.iter().filter_map(|pole| world.part_of::<Pole>(*pole).zip(world.get::<Footprint>(*pole)))
            {
                let zone = crate::regions::Zone::circle(
                    footprint.middle().map(|at| at.floor() + 0.5),
                    pole.reach.into(),
                    size,
                    1.0,
                );
                zone.rows().for_each(|row| strengths.fill(row, strength));
            }
        }
    });
    scene.overlay =
        Some(Overlay { color: modstead_content::Color([240, 200, 60]), strengths: strengths.cells().into() });
}
