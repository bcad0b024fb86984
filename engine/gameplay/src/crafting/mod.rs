//! Recipes, and the buildings that work them. Inputs are used up only as a batch finishes, so an edit of the recipe
//! or a demolition part-way loses nothing.

mod choice;

#[cfg(test)]
mod tests;

use bevy_ecs::prelude::*;
use modstead_content::{Conditions, Duration, Effects, Id, Kind};
use modstead_runtime::{
    Access, Caller, Context, Data, DefinitionId, Definitions, Engine, EntityId, Event, GameWorld, Live, Message,
    ObjectId, Outcome, Part, Phase, ScriptResult,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::buildings::{Paused, operating, owned};
use crate::items::{Amounts, contents, contents_mut, room, stock};
use crate::jobs::{Ledger, Need, Offer, Workplace, into_inventory};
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

/// A building has finished a batch, and the recipe's `complete` effects have run.
#[derive(Serialize, JsonSchema)]
struct RecipeCompleted {
    /// The building.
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
        .on_content(|world| {
            Workplace { offers, work: |world, shift| work(world, shift.target, shift.effort), receive: into_inventory }
                .install::<Production>(world)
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

/// Whether work on a recipe can go on now.
fn readiness(world: &World, building: Entity, recipe: &Recipe) -> Outcome {
    let held = contents(world, building);
    // With none of an output there yet, a batch goes ahead however few the slots, or it could never begin.
    let is_full = |(item, count): (&Id<_>, &u32)| {
        held.count(*item) > recipe.inputs.get(item).map_or(0, |it| it.saturating_mul(BATCHES_AHEAD))
            && room(world, building, *item) < *count
    };
    if world.get::<Paused>(building).is_some() {
        Err(Message::new("paused"))
    } else if let Some(multiplier) = multipliers::stopped_by::<Production>(world, building) {
        Err(Message::new("stopped_by").with_name("multiplier", multiplier))
    } else if let Some((item, _)) = recipe.inputs.iter().find(|(item, count)| held.count(**item) < **count) {
        Err(Message::new("waiting_for").with_name("item", *item))
    } else if recipe.outputs.iter().any(is_full) {
        Err(Message::new("output_full"))
    } else {
        Ok(())
    }
}

fn offers(world: &mut World, faction: ObjectId, _: &Ledger) -> Vec<Offer> {
    let (definitions, mut offers) = (world.definitions(), Vec::new());
    for (place, production) in operating::<Production>(world, &definitions, Some(faction)) {
        let (held, recipe) = (contents(world, place), current(world, &definitions, place).map(|(_, recipe)| recipe));
        let inputs = || {
            recipe.iter().flat_map(|recipe| {
                recipe.inputs.iter().map(|(item, count)| (*item, count.saturating_mul(BATCHES_AHEAD)))
            })
        };
        let is_ready = recipe.is_some_and(|recipe| readiness(world, place, recipe).is_ok());
        let mut offer = |rank, need| offers.push(Offer { place, rank, need });
        if is_ready && production.workers > 0 {
            offer(0, Need::Work { target: place, seats: production.workers, staff: production.workers });
        }
        for (item, wanted) in inputs() {
            offer(u32::from(is_ready), Need::Deliver(item, wanted.saturating_sub(held.count(item))));
        }
        // What a store makes is in the stock already.
        for (item, count) in held.known(&definitions).filter(|_| !stock::is_store_of(world, place, faction)) {
            let kept = inputs().find(|(input, _)| *input == item).map_or(0, |(_, wanted)| wanted);
            offer(0, Need::Collect(item, count.saturating_sub(kept)));
        }
    }
    offers
}

/// One tick of work. Returns whether there is more of the batch to do.
fn work(world: &mut World, building: Entity, effort: f64) -> bool {
    let (definitions, tick) = (world.definitions(), world.tick());
    let Some((id, recipe)) =
        current(world, &definitions, building).filter(|(_, recipe)| readiness(world, building, recipe).is_ok())
    else {
        return false;
    };
    let done = batch(world, building);
    let is_finished = done.work + effort >= recipe.length.0.into();
    let next = if is_finished { done.finished() } else { Batch { work: done.work + effort, ..done } };
    world.entity_mut(building).insert((next, Worked(tick)));
    if is_finished {
        let (entity, context) = (world.id_of(building), world.context_of(building));
        let outputs = multipliers::yielded(
            world,
            &recipe.outputs,
            multipliers::product(world, building, Production::NAME, Affects::Yield),
        );
        let inventory = contents_mut(world, building);
        inventory.use_up(&recipe.inputs);
        inventory.add_all(&outputs);
        world.apply(&recipe.complete, context);
        world.emit(&RecipeCompleted { entity: EntityId(entity), recipe: id });
        world
            .find(entity)
            .into_iter()
            .for_each(|building| choice::choose(world, &definitions, building, &mut Default::default()));
    }
    !is_finished
}

fn work_unattended(world: &mut World, buildings: &mut QueryState<(&ObjectId, &DefinitionId), With<Batch>>) {
    let definitions = world.definitions();
    let is_unattended =
        |definition: &DefinitionId| definitions.part::<Production>(*definition).is_some_and(|it| it.workers == 0);
    let mut ids: Vec<ObjectId> =
        buildings.iter(world).filter(|(_, definition)| is_unattended(definition)).map(|(id, _)| *id).collect();
    ids.sort_unstable();
    for id in ids {
        world.find(id).map(|building| work(world, building, multipliers::rate::<Production>(world, building)));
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
    let is_worked = Worked::within(caller.world, entity, 10);
    let recipe = current
        .map_or_else(|| choice::best(caller.world, &definitions, entity, &mut Default::default()), |(id, _)| Ok(id));
    let ready =
        recipe.and_then(|id| definitions.get(id).map_or(Ok(()), |recipe| readiness(caller.world, entity, recipe)));
    Ok(Some(Data(Status {
        recipe: current.map(|(id, _)| id),
        progress: current.map_or(0.0, |(_, recipe)| (batch.work / f64::from(recipe.length.0.max(1))).min(1.0)),
        picked: batch.picked.filter(|id| definitions.get(*id).is_some()),
        ordered: batch.ordered.filter(|_| batch.picked.is_some_and(|id| definitions.get(id).is_some())),
        status: caller.words(
            &ready.err().unwrap_or_else(|| Message::new(if is_worked { "working" } else { "waiting_for_worker" })),
        ),
    })))
}
