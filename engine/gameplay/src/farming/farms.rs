//! Buildings that are sown, grow a crop and are harvested.

use bevy_ecs::prelude::*;
use modstead_content::{Duration, Id};
use modstead_runtime::view::{Instance, Scene};
use modstead_runtime::{Access, Caller, Data, Engine, GameWorld, Live, Message, Outcome, Part, Phase, ScriptResult};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::buildings::{Paused, is_operating};
use crate::items::{self, Amounts, contents, fullness};
use crate::jobs::{self, Hindrance, Need, Offer, Shift, Workplace, into_inventory};
use crate::layers::Worked;
use crate::models::Model;
use crate::multipliers::{self, Affects};
use crate::placement::Unfinished;

/// Grows a crop. Its rate is how fast that grows, and its yield how much there is. It is sown only while the stock is short
/// of any of the crop.
#[derive(Deserialize, JsonSchema)]
pub struct Farm {
    /// What each sowing uses up, such as seed and water.
    #[serde(default)]
    pub needs: Amounts,
    /// How long one worker takes to sow it.
    pub sow: Duration,
    /// How long it then grows by itself.
    pub grow: Duration,
    /// How long one worker takes to harvest it.
    pub harvest: Duration,
    /// What that gives.
    pub crop: Amounts,
    /// How many can work on it at once.
    #[serde(default = "one")]
    #[schemars(range(min = 1))]
    pub workers: u32,
    /// Drawn on it as it grows, one after another. The last is the ripe crop.
    #[serde(default)]
    pub models: Vec<Id<Model>>,
}

fn one() -> u32 {
    1
}

impl Part for Farm {
    const NAME: &'static str = "farm";
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Stage {
    #[default]
    Sowing,
    Growing,
    Harvest,
}

#[derive(Component, Clone, Copy, Default, Serialize, Deserialize)]
struct Crop {
    stage: Stage,
    /// The ticks of the stage that are done.
    done: f64,
}

impl Farm {
    fn length(&self, stage: Stage) -> f64 {
        [self.sow, self.grow, self.harvest][stage as usize].0.into()
    }

    fn progress(&self, crop: Crop) -> f64 {
        (crop.done / self.length(crop.stage).max(1.0)).min(1.0)
    }

    fn is_wanted(&self, world: &World, building: Entity) -> bool {
        let faction = world.context_of(building).faction;
        self.crop.is_empty() || self.crop.keys().any(|item| fullness(world, faction, *item) < 100)
    }

    fn can_be_sown(&self, world: &World, building: Entity) -> bool {
        (crop(world, building).done > 0.0 || self.is_wanted(world, building))
            && contents(world, building).holds(&self.needs)
    }

    /// Whether the last harvest still lies there, so that the next would have no end of room.
    fn is_full(&self, world: &World, building: Entity) -> bool {
        jobs::is_full(world, building, &self.crop, &self.needs, 1)
    }
}

pub(super) fn register(engine: &mut Engine) {
    engine
        .component::<Farm>(&["building"])
        .saved_component::<Crop>("crop")
        .review(|world, review| review.state_of::<Farm, Crop>(world))
        .offer(Workplace {
            component: Farm::NAME,
            holds_goods: true,
            is_rated: false,
            offers,
            work: Some(work),
            receive: Some(into_inventory),
        })
        .system(Phase::Progress, grow_crops)
        .view(show_crops)
        .function(
            "Entity:farm()",
            Access::Read,
            "How a farm's crop stands; nil if it is unfinished or is none.",
            status,
        );
}

fn crop(world: &World, building: Entity) -> Crop {
    world.get(building).copied().unwrap_or_default()
}

fn offers(world: &World, building: Entity, offers: &mut Vec<Offer>) {
    let Some(farm) = world.part_of::<Farm>(building).filter(|_| is_operating(world, building)) else { return };
    let (Crop { stage, done }, is_wanted) = (crop(world, building), farm.is_wanted(world, building));
    let rank = match stage {
        Stage::Sowing => farm.can_be_sown(world, building).then_some(1),
        Stage::Growing => None,
        Stage::Harvest => (!farm.is_full(world, building)).then_some(0),
    };
    offers.extend(rank.map(|rank| Offer { rank, need: Need::Work(farm.workers) }));
    let times = u32::from(is_wanted || (stage == Stage::Sowing && done > 0.0));
    offers.extend(Offer::to_hold(&farm.needs, times, u8::from(stage != Stage::Sowing)));
}

/// Adds to a crop's stage. Gives what is left of it, unless that ends it.
fn advance(world: &mut World, building: Entity, farm: &Farm, ticks: f64) -> Option<f64> {
    let Crop { stage, done } = crop(world, building);
    let left = Some(farm.length(stage) - done - ticks).filter(|left| *left > 0.0);
    let next = [Stage::Growing, Stage::Harvest, Stage::Sowing][stage as usize];
    world
        .entity_mut(building)
        .insert(left.map_or(Crop { stage: next, done: 0.0 }, |_| Crop { stage, done: done + ticks }));
    Worked::note(world, building);
    if left.is_none() {
        jobs::touch(world, building);
    }
    left
}

fn work(world: &mut World, Shift { place, effort, .. }: Shift) -> Option<f64> {
    let (definitions, stage) = (world.definitions(), crop(world, place).stage);
    let farm = definitions.part::<Farm>(*world.get::<modstead_runtime::DefinitionId>(place)?)?;
    let is_ready = stage == Stage::Harvest || (stage == Stage::Sowing && farm.can_be_sown(world, place));
    let left = (is_ready && is_operating(world, place)).then(|| advance(world, place, farm, effort))?;
    if left.is_none() && stage == Stage::Sowing {
        items::use_up(world, place, &farm.needs);
    } else if left.is_none() {
        let crop =
            multipliers::yielded(world, &farm.crop, multipliers::product(world, place, Farm::NAME, Affects::Yield));
        items::add_all(world, place, &crop);
    }
    left
}

fn grow_crops(world: &mut World) {
    let definitions = world.definitions();
    for (_, building) in world.due::<Farm>(Worked::BY_ITSELF) {
        let is_growing = crop(world, building).stage == Stage::Growing && is_operating(world, building);
        let Some(rate) = is_growing.then(|| multipliers::rate::<Farm>(world, building)).filter(|rate| *rate > 0.0)
        else {
            continue;
        };
        let farm = world.get::<modstead_runtime::DefinitionId>(building).and_then(|id| definitions.part(*id));
        advance(world, building, farm.expect("it is due as one"), rate * Worked::BY_ITSELF as f64);
        Worked::note_ahead(world, building, Worked::BY_ITSELF);
    }
}

fn show_crops(world: &mut World, scene: &mut Scene) {
    let plants = |field: &Instance| {
        let building = world.find(field.object).filter(|_| field.slot == 0)?;
        let (crop, farm) = (*world.get::<Crop>(building)?, world.part_of::<Farm>(building)?);
        let ripe = farm.models.len().checked_sub(1).filter(|_| crop.stage != Stage::Sowing)?;
        let at = if crop.stage == Stage::Harvest { ripe } else { (farm.progress(crop) * ripe as f64) as usize };
        Some(Instance { slot: 1, model: Some(farm.models[at].symbol()), ..*field })
    };
    let all: Vec<_> = scene.instances.iter().filter_map(plants).collect();
    scene.instances.extend(all);
}

#[derive(Serialize, JsonSchema)]
struct Status {
    stage: Stage,
    /// How far that is, from 0 to 1.
    progress: f64,
    /// What is being done, or why nothing is, in words.
    status: String,
}

fn readiness(world: &World, building: Entity, farm: &Farm) -> Outcome {
    let (crop, held) = (crop(world, building), contents(world, building));
    let lacking = farm.needs.iter().find(|(item, count)| held.count(**item) < **count);
    Err(match (crop.stage, multipliers::stopped_by::<Farm>(world, building), lacking) {
        _ if world.get::<Paused>(building).is_some() => Hindrance::Paused.message(),
        (Stage::Growing, Some(multiplier), _) => Hindrance::StoppedBy(multiplier).message(),
        (Stage::Growing, ..) => Message::new("growing"),
        (Stage::Sowing, ..) if crop.done == 0.0 && !farm.is_wanted(world, building) => Message::new("enough_in_stock"),
        (Stage::Sowing, _, Some((item, _))) => Hindrance::WaitingFor(*item).message(),
        (Stage::Harvest, ..) if farm.is_full(world, building) => Hindrance::Full.message(),
        _ => return Ok(()),
    })
}

fn status(caller: &mut Caller, Live { entity, .. }: Live) -> ScriptResult<Option<Data<Status>>> {
    let world = &*caller.world;
    let Some(farm) = world.part_of::<Farm>(entity).filter(|_| world.get::<Unfinished>(entity).is_none()) else {
        return Ok(None);
    };
    let crop = crop(world, entity);
    let doing = readiness(world, entity, farm).err().unwrap_or_else(|| jobs::progress_message(world, entity));
    Ok(Some(Data(Status { stage: crop.stage, progress: farm.progress(crop), status: caller.words(&doing) })))
}
