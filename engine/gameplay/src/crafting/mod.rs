//! Recipes, and the buildings that work them. Inputs are used up only as a batch finishes, so an edit of the recipe
//! or a demolition part-way loses nothing.

mod by_hand;
mod choice;

#[cfg(test)]
mod tests;

use bevy_ecs::prelude::*;
use modstead_content::{Conditions, Duration, Effects, Id, Kind};
use modstead_runtime::{
    Access, Caller, Context, Data, DefinitionId, Definitions, Engine, EntityId, Event, GameWorld, Live, Message,
    Outcome, Part, Phase, Roster, ScriptResult, Sort,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::buildings::{Paused, is_operating, owned};
use crate::items::{self, Amounts, contents};
use crate::jobs::{self, Hindrance, Need, Offer, Workplace, into_inventory, is_full, progress_message};
use crate::layers::Worked;
use crate::multipliers::{self, Affects};
use crate::placement::Unfinished;

/// Haulers keep this many batches' inputs in a building.
const BATCHES_AHEAD: u32 = 2;

/// Work that turns some items into others.
#[derive(Deserialize, JsonSchema)]
pub struct Recipe {
    /// Items used per batch, such as `{ "base:log" = 2 }`.
    #[serde(default)]
    pub inputs: Amounts,
    /// Items made per batch.
    #[serde(default)]
    pub outputs: Amounts,
    /// How long one worker spends on a batch.
    pub length: Duration,
    /// Lets it be ordered without a building, by the command `craft`.
    #[serde(default)]
    pub by_hand: bool,
    /// What must hold for a batch to begin. `ctx.entity` is the building.
    #[serde(default)]
    pub prereq: Conditions,
    /// What happens as a batch finishes.
    #[serde(default)]
    pub complete: Effects,
}

impl Kind for Recipe {
    const NAME: &'static str = "recipe";
}

/// Lets a building work recipes. Unless its owner picks one, it makes what the stock is shortest of.
#[derive(Deserialize, JsonSchema)]
pub struct Production {
    /// What it can make.
    pub recipes: Vec<Id<Recipe>>,
    /// How many can work in it at once. With 0 it works by itself.
    #[serde(default = "one")]
    pub workers: u32,
}

fn one() -> u32 {
    1
}

impl Part for Production {
    const NAME: &'static str = "production";
}

/// What a building is making.
#[derive(Component, Clone, Copy, Default, Serialize, Deserialize)]
struct Batch {
    recipe: Option<Id<Recipe>>,
    /// Ticks of work done.
    work: f64,
    /// The only recipe that its owner wants.
    picked: Option<Id<Recipe>>,
    /// How many more batches of that are wanted, whatever is in stock.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    ordered: Option<u32>,
}

impl Batch {
    fn finished(self) -> Self {
        match self.ordered {
            _ if self.recipe != self.picked => Self { recipe: None, work: 0.0, ..self },
            Some(..=1) => Self::default(),
            ordered => Self { picked: self.picked, ordered: ordered.map(|batches| batches - 1), ..Self::default() },
        }
    }
}

/// A batch is finished, and the recipe's `complete` effects have run.
#[derive(Serialize, JsonSchema)]
struct RecipeCompleted {
    /// The building, or the unit that made it by hand.
    entity: EntityId,
    /// What it made.
    recipe: Id<Recipe>,
}

impl Event for RecipeCompleted {
    const NAME: &'static str = "recipe_completed";
}

#[derive(Deserialize, JsonSchema)]
struct Pick {
    /// The building.
    entity: EntityId,
    /// Left out, the building chooses for itself.
    recipe: Option<Id<Recipe>>,
    /// Makes so many batches of it, whatever is in stock, and then chooses for itself again.
    #[schemars(range(min = 1))]
    batches: Option<u32>,
}

/// Adds the mechanism.
pub fn register(engine: &mut Engine) {
    engine
        .texts(include_str!("en.ftl"))
        .kind::<Recipe>()
        .component::<Production>(&["building"])
        .saved_component::<Batch>("batch")
        .review(|world, review| {
            review.state_of::<Production, Batch>(world);
            review.each(world, |review, batch: &mut Batch| {
                batch.recipe.iter_mut().for_each(|id| review.rename(id));
                batch.picked.take_if(|id| !review.keep(id, 1));
                batch.ordered = batch.picked.and(batch.ordered);
            });
        })
        .event::<RecipeCompleted>()
        .offer(Workplace {
            component: Production::NAME,
            holds_goods: true,
            is_rated: true,
            offers,
            work: Some(|world, shift| work(world, shift.target, shift.effort).filter(|left| *left > 0.0)),
            receive: Some(into_inventory),
        })
        .system(Phase::Progress, choice::choose_recipes)
        .system(Phase::Progress, work_unattended)
        .command("set_recipe", "Has a building make one recipe only.", set_recipe)
        .function(
            "Entity:production()",
            Access::Read,
            "What a building is making; nil if it is unfinished or has no `production`.",
            status,
        );
    by_hand::register(engine);
}

fn batch(world: &World, building: Entity) -> Batch {
    world.get(building).copied().unwrap_or_default()
}

/// The recipe under way, if the building still has it.
fn current<'d>(world: &World, definitions: &'d Definitions, building: Entity) -> Option<(Id<Recipe>, &'d Recipe)> {
    let production = definitions.part::<Production>(*world.get::<DefinitionId>(building)?)?;
    let id = batch(world, building).recipe.filter(|id| production.recipes.contains(id))?;
    Some((id, definitions.get(id)?))
}

fn hindrance(world: &World, building: Entity, recipe: &Recipe) -> Option<Hindrance> {
    let held = contents(world, building);
    if world.get::<Paused>(building).is_some() {
        Some(Hindrance::Paused)
    } else if let Some(multiplier) = multipliers::stopped_by::<Production>(world, building) {
        Some(Hindrance::StoppedBy(multiplier))
    } else if let Some((item, _)) = recipe.inputs.iter().find(|(item, count)| held.count(**item) < **count) {
        Some(Hindrance::WaitingFor(*item))
    } else {
        is_full(world, building, &recipe.outputs, &recipe.inputs, BATCHES_AHEAD).then_some(Hindrance::Full)
    }
}

fn offers(world: &World, place: Entity, offers: &mut Vec<Offer>) {
    let Some(production) = world.part_of::<Production>(place).filter(|_| is_operating(world, place)) else { return };
    let (recipe, nothing) = (current(world, world.resource(), place).map(|(_, recipe)| recipe), Amounts::default());
    let is_ready = recipe.is_some_and(|recipe| hindrance(world, place, recipe).is_none());
    offers.extend(
        (is_ready && production.workers > 0).then_some(Offer { rank: 0, need: Need::Work(production.workers) }),
    );
    offers.extend(Offer::to_hold(recipe.map_or(&nothing, |it| &it.inputs), BATCHES_AHEAD, is_ready.into()));
}

/// Adds work to the batch under way, if it can go on. Gives the work that is still wanted, which is 0 or less for a batch
/// that this has finished.
fn work(world: &mut World, building: Entity, effort: f64) -> Option<f64> {
    let definitions = world.definitions();
    let (id, recipe) =
        current(world, &definitions, building).filter(|(_, it)| hindrance(world, building, it).is_none())?;
    let mut batch = world.get_mut::<Batch>(building)?;
    batch.work += effort;
    let left = f64::from(recipe.length.0) - batch.work;
    if left <= 0.0 {
        *batch = batch.finished();
    }
    Worked::note(world, building);
    if left <= 0.0 {
        let (entity, factor) =
            (world.id_of(building), multipliers::product(world, building, Production::NAME, Affects::Yield));
        let outputs = multipliers::yielded(world, &recipe.outputs, factor);
        items::use_up(world, building, &recipe.inputs);
        items::add_all(world, building, &outputs);
        jobs::touch(world, building);
        announce(world, building, id, recipe);
        world.find(entity).into_iter().for_each(|building| choice::choose(world, &definitions, building));
    }
    Some(left)
}

/// Runs what follows a batch that a building, or a unit by hand, has made.
fn announce(world: &mut World, maker: Entity, id: Id<Recipe>, recipe: &Recipe) {
    let entity = EntityId(world.id_of(maker));
    world.apply(&recipe.complete, world.context_of(maker));
    world.emit(&RecipeCompleted { entity, recipe: id });
}

/// A second's work is counted at once. What is over from one batch goes to the next.
fn work_unattended(world: &mut World) {
    let definitions = world.definitions();
    let is_unattended = |sort: Sort| definitions.part::<Production>(sort.definition).is_some_and(|it| it.workers == 0);
    for (id, _) in world.resource::<Roster>().due(world.tick(), Worked::BY_ITSELF, is_unattended) {
        let Some(building) = world.find(id).filter(|building| batch(world, *building).recipe.is_some()) else {
            continue;
        };
        let effort = multipliers::rate::<Production>(world, building) * Worked::BY_ITSELF as f64;
        (0..Worked::BY_ITSELF).try_fold(effort, |effort, _| {
            let left = work(world, world.find(id)?, effort)?;
            Worked::note_ahead(world, world.find(id)?, Worked::BY_ITSELF);
            (left < 0.0).then_some(-left)
        });
    }
}

fn set_recipe(world: &mut World, context: Context, Pick { entity, recipe, batches }: Pick) -> Outcome {
    let ((building, id), definitions) = (owned(world, context, entity)?, world.definitions());
    let production = definitions.part::<Production>(id).ok_or_else(|| Message::new("no_recipes"))?;
    if let Some(foreign) = recipe.filter(|recipe| !production.recipes.contains(recipe)) {
        return Err(Message::new("not_its_recipe").with_name("recipe", foreign));
    }
    let old = batch(world, building);
    let kept = if recipe.is_none() || recipe == old.recipe { old } else { Batch::default() };
    world.entity_mut(building).insert(Batch { picked: recipe, ordered: recipe.and(batches), ..kept });
    choice::choose(world, &definitions, building);
    Ok(())
}

#[derive(Serialize, JsonSchema)]
struct Status {
    /// What it is making, or waiting to.
    recipe: Option<Id<Recipe>>,
    /// How far the batch is, from 0 to 1.
    progress: f64,
    /// The one recipe that its owner has picked.
    picked: Option<Id<Recipe>>,
    /// How many more batches of that are ordered.
    ordered: Option<u32>,
    /// What it is doing, or why it is not, in words.
    status: String,
}

fn status(caller: &mut Caller, building: Live) -> ScriptResult<Option<Data<Status>>> {
    let (definitions, entity) = (caller.world.definitions(), building.entity);
    if definitions.part::<Production>(building.definition).is_none() || caller.world.get::<Unfinished>(entity).is_some()
    {
        return Ok(None);
    }
    let (batch, current) = (batch(caller.world, entity), current(caller.world, &definitions, entity));
    let recipe = current
        .map_or_else(|| choice::best(caller.world, &definitions, entity).map_err(choice::reason), |(id, _)| Ok(id));
    let ready = recipe.and_then(|id| {
        hindrance(caller.world, entity, &definitions.all::<Recipe>()[&id]).map_or(Ok(()), |it| Err(it.message()))
    });
    Ok(Some(Data(Status {
        recipe: current.map(|(id, _)| id),
        progress: current.map_or(0.0, |(_, recipe)| (batch.work / f64::from(recipe.length.0.max(1))).min(1.0)),
        picked: batch.picked.filter(|id| definitions.get(*id).is_some()),
        ordered: batch.ordered.filter(|_| batch.picked.is_some_and(|id| definitions.get(id).is_some())),
        status: caller.words(&ready.err().unwrap_or_else(|| progress_message(caller.world, entity))),
    })))
}
