//! Recipes that a faction orders without a building. One unit at a time makes them at its oldest open store, from the stock.

use bevy_ecs::prelude::*;
use modstead_content::{Id, TICKS_PER_SECOND};
use modstead_runtime::{
    Access, Caller, Context, Data, Definitions, Engine, GameWorld, LiveFaction, Message, ObjectId, Outcome, Part,
    Phase, ScriptResult,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Recipe, announce};
use crate::buildings::is_operating;
use crate::items::stock::{self, Book, Storage};
use crate::jobs::{Need, Offer, Shift, Worker, Workplace};
use crate::layers::Worked;
use crate::multipliers::{self, Affects};

/// A faction's orders, oldest first.
#[derive(Component, Default, Serialize, Deserialize)]
struct Orders(Vec<Order>);

#[derive(Serialize, Deserialize)]
struct Order {
    recipe: Id<Recipe>,
    batches: u32,
    /// Ticks of work done on the next.
    work: f64,
    /// Whether the recipe's `prereq` failed when it was last tried, which it is between batches.
    is_barred: bool,
}

#[derive(Deserialize, JsonSchema)]
struct Wish {
    /// A recipe with `by_hand`.
    recipe: Id<Recipe>,
    /// How many more to make. With 0, the recipe's order is cancelled.
    batches: u32,
}

pub(super) fn register(engine: &mut Engine) {
    engine
        .saved_component::<Orders>("crafts")
        .review(|world, review| {
            review.each(world, |review, Orders(all)| all.retain_mut(|order| review.keep(&mut order.recipe, 1)))
        })
        .offer(Workplace {
            component: Storage::NAME,
            holds_goods: false,
            is_rated: true,
            offers,
            work: Some(work),
            receive: None,
        })
        .system(Phase::Progress, try_orders)
        .command("craft", "Orders batches of a recipe, for a unit with a job that works at `storage`.", craft)
        .function("Faction:crafts()", Access::Read, "What it has ordered to be made by hand, oldest first.", crafts);
}

fn craft(world: &mut World, context: Context, Wish { recipe: id, batches }: Wish) -> Outcome {
    let definitions = world.definitions();
    if batches > 0 {
        let recipe = definitions.get(id).filter(|recipe| recipe.by_hand);
        world.holds(&recipe.ok_or_else(|| Message::new("not_by_hand").with_name("recipe", id))?.prereq, context)?;
    }
    let mut faction = world.entity_mut(world.find(context.faction).ok_or_else(|| Message::new("refused"))?);
    let Orders(all) = faction.entry::<Orders>().or_default().into_mut().into_inner();
    match all.iter_mut().find(|order| order.recipe == id) {
        _ if batches == 0 => all.retain(|order| order.recipe != id),
        Some(order) => order.batches = order.batches.saturating_add(batches),
        None => all.push(Order { recipe: id, batches, work: 0.0, is_barred: false }),
    }
    Ok(())
}

fn try_orders(world: &mut World) {
    if world.tick().is_multiple_of(TICKS_PER_SECOND.into()) {
        world.objects_with::<Orders>().into_iter().for_each(|faction| try_conditions(world, faction));
    }
}

fn try_conditions(world: &mut World, faction: Entity) {
    let (definitions, context) = (world.definitions(), Context::of(world.id_of(faction)));
    for at in 0..world.get::<Orders>(faction).map_or(0, |all| all.0.len()) {
        let Order { recipe, work, .. } = world.get::<Orders>(faction).expect("conditions change nothing").0[at];
        let is_barred =
            work == 0.0 && definitions.get(recipe).is_some_and(|it| world.holds(&it.prereq, context).is_err());
        world.get_mut::<Orders>(faction).expect("conditions change nothing").0[at].is_barred = is_barred;
    }
}

fn bench(world: &World, faction: ObjectId) -> Option<Entity> {
    Book::of(world, faction)?.stores().find(|store| is_operating(world, *store))
}

/// The oldest order whose inputs are in stock, with its position.
fn next<'d>(world: &World, definitions: &'d Definitions, faction: ObjectId) -> Option<(usize, Id<Recipe>, &'d Recipe)> {
    world.get::<Orders>(world.find(faction)?)?.0.iter().enumerate().filter(|(_, order)| !order.is_barred).find_map(
        |(at, order)| {
            let recipe = definitions
                .get(order.recipe)
                .filter(|it| it.by_hand && stock::has(world, faction, &it.inputs).is_ok())?;
            Some((at, order.recipe, recipe))
        },
    )
}

fn offers(world: &World, store: Entity, offers: &mut Vec<Offer>) {
    let faction = world.context_of(store).faction;
    let is_wanted = bench(world, faction) == Some(store) && next(world, world.resource(), faction).is_some();
    offers.extend(is_wanted.then_some(Offer { rank: 0, need: Need::Work(1) }));
}

fn work(world: &mut World, Shift { worker, place, effort, .. }: Shift) -> Option<f64> {
    let (definitions, faction) = (world.definitions(), world.context_of(worker).faction);
    let (at, id, recipe) = next(world, &definitions, faction).filter(|_| is_operating(world, place))?;
    Worked::note(world, place);
    let Orders(all) = world.get_mut::<Orders>(world.find(faction)?)?.into_inner();
    all[at].work += effort;
    let left = f64::from(recipe.length.0) - all[at].work;
    if left > 0.0 {
        return Some(left);
    }
    (all[at].work, all[at].batches) = (0.0, all[at].batches.saturating_sub(1));
    all.retain(|order| order.batches > 0);
    stock::take(world, faction, &recipe.inputs).ok()?;
    let outputs =
        multipliers::yielded(world, &recipe.outputs, multipliers::product(world, worker, Worker::NAME, Affects::Yield));
    stock::give(world, faction, &outputs);
    announce(world, worker, id, recipe);
    try_conditions(world, world.find(faction)?);
    None
}

#[derive(Serialize, JsonSchema)]
struct Status {
    recipe: Id<Recipe>,
    batches: u32,
    /// How far the next batch is, from 0 to 1.
    progress: f64,
    /// What is being done about it, or why nothing is, in words.
    status: String,
}

fn crafts(caller: &mut Caller, faction: LiveFaction) -> ScriptResult<Data<Vec<Status>>> {
    let (world, definitions) = (&*caller.world, caller.world.definitions());
    let current = next(world, &definitions, faction.id).map(|(_, id, _)| id);
    let status = |order: &Order| {
        let recipe = definitions.get(order.recipe)?;
        let status = match stock::has(world, faction.id, &recipe.inputs) {
            _ if !recipe.by_hand => Message::new("not_by_hand").with_name("recipe", order.recipe),
            _ if order.is_barred => Message::new("refused"),
            Err(lack) => lack,
            Ok(()) if current != Some(order.recipe) => Message::new("waiting_its_turn"),
            Ok(()) => {
                let is_worked = bench(world, faction.id).is_some_and(|it| Worked::within(world, it, Worked::PAUSE));
                Message::new(if is_worked && order.work > 0.0 { "working" } else { "waiting_for_worker" })
            }
        };
        let progress = (order.work / f64::from(recipe.length.0.max(1))).min(1.0);
        Some((order.recipe, order.batches, progress, status))
    };
    let all: Vec<_> =
        world.get::<Orders>(faction.entity).into_iter().flat_map(|all| &all.0).filter_map(status).collect();
    let worded =
        |(recipe, batches, progress, status)| Status { recipe, batches, progress, status: caller.words(&status) };
    Ok(Data(all.into_iter().map(worded).collect()))
}
