//! Buildings that keep livestock. Animals are items in their inventory, as is the feed, so both are hauled and traded like
//! any others.

use bevy_ecs::prelude::*;
use modstead_content::{Diagnostic, Duration, Id};
use modstead_runtime::view::{Instance, Scene};
use modstead_runtime::{
    Access, Caller, Data, DefinitionId, Engine, GameWorld, Live, Message, Part, Phase, ScriptResult,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::buildings::{Paused, is_operating};
use crate::items::{self, Amounts, Item, contents};
use crate::jobs::{self, Hindrance, Need, Offer, Shift, Workplace, into_inventory};
use crate::layers::Worked;
use crate::models::Model;
use crate::multipliers::{self, Affects};
use crate::placement::Unfinished;

/// Haulers bring animals until it has this many.
const PAIR: u32 = 2;
/// They keep so many rounds' feed there.
const ROUNDS_AHEAD: u32 = 2;
/// The most animals that are drawn.
const MAX_SHOWN: u32 = 16;

/// Keeps a herd, which eats, breeds and gives something in rounds. Its rate is how fast those go, and its yield how much
/// the herd gives. All of that stands still while it is paused.
#[derive(Deserialize, JsonSchema)]
pub struct Pasture {
    /// The livestock. Haulers bring a pair from the stock, and take those beyond `herd` there.
    pub animal: Id<Item>,
    /// How many it keeps.
    #[schemars(range(min = 1, max = 10_000))]
    pub herd: u32,
    /// How long a round is. No more than one ends in a second.
    pub every: Duration,
    /// What each animal eats at the end of a round. If any goes without, one dies.
    #[serde(default)]
    pub feed: Amounts,
    /// What each that has eaten gives, if a herder comes before the next round ends.
    #[serde(default)]
    pub gives: Amounts,
    /// How long that takes the herder.
    pub work: Duration,
    /// Each fed animal's chance of young in a round, if there are two.
    #[serde(default)]
    #[schemars(range(min = 0, max = 1))]
    pub births: f64,
    /// Drawn for each animal.
    pub model: Option<Id<Model>>,
}

impl Part for Pasture {
    const NAME: &'static str = "pasture";
}

#[derive(Component, Clone, Copy, Default, Serialize, Deserialize)]
struct Herd {
    /// The ticks of the round that have passed.
    passed: f64,
    /// How many animals wait for a herder.
    ready: u32,
    /// The ticks that one has worked.
    tended: f64,
}

pub(super) fn register(engine: &mut Engine) {
    engine
        .component::<Pasture>(&["building"])
        .check(|definitions, problems| {
            for (id, pasture) in definitions.parts::<Pasture>().filter(|(_, it)| it.feed.contains_key(&it.animal)) {
                let error = Diagnostic::error(format!("`{}` cannot be its own feed", pasture.animal));
                problems.push(error.at(&definitions.origin(id, "pasture.feed")));
            }
        })
        .saved_component::<Herd>("herd")
        .review(|world, review| review.state_of::<Pasture, Herd>(world))
        .offer(Workplace {
            component: Pasture::NAME,
            holds_goods: true,
            is_rated: false,
            offers,
            work: Some(tend),
            receive: Some(into_inventory),
        })
        .system(Phase::Progress, keep_herds)
        .view(show_animals)
        .function(
            "Entity:pasture()",
            Access::Read,
            "How a pasture's herd stands; nil if it is unfinished or is none.",
            status,
        );
}

fn herd(world: &World, building: Entity) -> Herd {
    world.get(building).copied().unwrap_or_default()
}

/// How many animals the feed in a pasture is enough for, and what it is shortest of.
fn meals(world: &World, building: Entity, pasture: &Pasture) -> Option<(u32, Id<Item>)> {
    let held = contents(world, building);
    pasture.feed.iter().filter_map(|(item, each)| Some((held.count(*item).checked_div(*each)?, *item))).min()
}

fn offers(world: &World, building: Entity, offers: &mut Vec<Offer>) {
    let Some(pasture) = world.part_of::<Pasture>(building).filter(|_| is_operating(world, building)) else { return };
    let is_full =
        |item: &Id<Item>| contents(world, building).count(*item) > 0 && items::room(world, building, *item) == 0;
    let is_ready = herd(world, building).ready > 0 && !pasture.gives.keys().any(is_full);
    offers.extend(is_ready.then_some(Offer { rank: 0, need: Need::Work(1) }));
    let animals = contents(world, building).count(pasture.animal);
    let mut wanted: Amounts = pasture
        .feed
        .iter()
        .map(|(item, each)| (*item, each.saturating_mul(ROUNDS_AHEAD * animals.min(pasture.herd))))
        .collect();
    wanted.insert(pasture.animal, animals.max(PAIR).min(pasture.herd));
    let is_provided = meals(world, building, pasture).is_none_or(|(meals, _)| meals >= animals);
    offers.extend(Offer::to_hold(&wanted, 1, is_provided.into()));
}

fn tend(world: &mut World, Shift { place, effort, .. }: Shift) -> Option<f64> {
    let (definitions, old) = (world.definitions(), herd(world, place));
    let pasture = definitions
        .part::<Pasture>(*world.get::<DefinitionId>(place)?)
        .filter(|_| old.ready > 0 && is_operating(world, place))?;
    let left = Some(f64::from(pasture.work.0) - old.tended - effort).filter(|left| *left > 0.0);
    world
        .entity_mut(place)
        .insert(left.map_or(Herd { ready: 0, tended: 0.0, ..old }, |_| Herd { tended: old.tended + effort, ..old }));
    if left.is_none() {
        let factor = f64::from(old.ready) * multipliers::product(world, place, Pasture::NAME, Affects::Yield);
        let given = multipliers::yielded(world, &pasture.gives, factor);
        items::add_all(world, place, &given);
    }
    left
}

fn keep_herds(world: &mut World) {
    let definitions = world.definitions();
    for (_, building) in world.due::<Pasture>(Worked::BY_ITSELF) {
        let Some(pasture) = world.get::<DefinitionId>(building).and_then(|id| definitions.part::<Pasture>(*id)) else {
            continue;
        };
        let (animals, mut herd) = (contents(world, building).count(pasture.animal), herd(world, building));
        let rate = if animals > 0 && is_operating(world, building) {
            multipliers::rate::<Pasture>(world, building)
        } else {
            0.0
        };
        if rate == 0.0 {
            continue;
        }
        herd.passed += rate * Worked::BY_ITSELF as f64;
        if herd.passed >= pasture.every.0.into() {
            let fed = meals(world, building, pasture).map_or(animals, |(meals, _)| meals.min(animals));
            pasture.feed.iter().for_each(|(item, each)| _ = items::remove(world, building, *item, each * fed));
            items::remove(world, building, pasture.animal, u32::from(fed < animals));
            // What no one takes away does not breed without end.
            let parents = if fed >= PAIR && animals <= pasture.herd { fed } else { 0 };
            let young = multipliers::rounded(world, f64::from(parents) * pasture.births);
            items::add(world, building, pasture.animal, young);
            herd.passed %= f64::from(pasture.every.0.max(1));
            herd.ready = if pasture.gives.is_empty() { 0 } else { fed };
            jobs::touch(world, building);
        }
        world.entity_mut(building).insert(herd);
        Worked::note_ahead(world, building, Worked::BY_ITSELF);
    }
}

fn show_animals(world: &mut World, scene: &mut Scene) {
    let (mut animals, seconds) = (Vec::new(), world.tick() as f32 / modstead_content::TICKS_PER_SECOND as f32);
    for pen in scene.instances.iter().filter(|pen| pen.slot == 0 && pen.built >= 1.0) {
        let Some(building) = world.find(pen.object).filter(|it| world.get::<Herd>(*it).is_some()) else { continue };
        let Some((pasture, model)) = world.part_of::<Pasture>(building).and_then(|it| Some((it, it.model?))) else {
            continue;
        };
        let count = contents(world, building).count(pasture.animal).min(MAX_SHOWN);
        animals.extend((0..count).map(|number| {
            // Each ambles round a ring of its own, and the golden angle keeps them apart.
            let (angle, ring) =
                (number as f32 * 2.4 + seconds * 0.05, 0.3 * ((number as f32 + 0.5) / count as f32).sqrt());
            let ([x, y, z], [width, depth]) = (pen.position, pen.extent);
            let position = [x + ring * width * libm::cosf(angle), y, z + ring * depth * libm::sinf(angle)];
            Instance { slot: 2 + number as u8, model: Some(model.symbol()), position, yaw: -angle, ..*pen }
        }));
    }
    scene.instances.extend(animals);
}

#[derive(Serialize, JsonSchema)]
struct Status {
    animals: u32,
    /// How far the round is, from 0 to 1.
    progress: f64,
    /// What the herd is doing, or what it lacks, in words.
    status: String,
}

fn status(caller: &mut Caller, Live { entity, .. }: Live) -> ScriptResult<Option<Data<Status>>> {
    let world = &*caller.world;
    let Some(pasture) = world.part_of::<Pasture>(entity).filter(|_| world.get::<Unfinished>(entity).is_none()) else {
        return Ok(None);
    };
    let (animals, herd) = (contents(world, entity).count(pasture.animal), herd(world, entity));
    let lacking = meals(world, entity, pasture).filter(|(meals, _)| *meals < animals).map(|(_, item)| item);
    let doing =
        match (multipliers::stopped_by::<Pasture>(world, entity), lacking.or((animals == 0).then_some(pasture.animal)))
        {
            _ if world.get::<Paused>(entity).is_some() => Hindrance::Paused.message(),
            (Some(multiplier), _) => Hindrance::StoppedBy(multiplier).message(),
            (_, Some(item)) => Hindrance::WaitingFor(item).message(),
            _ => Message::new(if herd.ready > 0 { "waiting_for_worker" } else { "grazing" }),
        };
    let progress = (herd.passed / f64::from(pasture.every.0.max(1))).min(1.0);
    Ok(Some(Data(Status { animals, progress, status: caller.words(&doing) })))
}
