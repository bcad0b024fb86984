//! Action trees: things that a faction pays for, waits for and is rewarded for, each with its prerequisites.

pub mod reachability;

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use modstead_content::{Conditions, Duration, Effects, Id, Kind};
use modstead_runtime::{
    Access, Caller, Context, Data, Engine, Event, Faction, FactionId, FactionKind, GameWorld, LiveFaction, Message,
    ObjectId, Outcome, Phase, Review, ScriptResult,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::currency;
use crate::items::{Amounts, stock};

/// A step in a faction's tree of research, policies or projects. Several can be under way at once.
#[derive(Deserialize, JsonSchema)]
pub struct Action {
    /// What it is, for players.
    pub description: Option<String>,
    /// Currency, or a table of items from the stock. It is paid at the start.
    #[serde(default)]
    pub price: Price,
    /// Started in tick t, it completes in tick t + length.
    pub length: Duration,
    /// What must hold for it to start.
    #[serde(default)]
    pub prereq: Conditions,
    /// What happens when it completes.
    #[serde(default)]
    pub complete: Effects,
    /// Whether it can be started again once it has completed.
    #[serde(default)]
    pub repeatable: bool,
    /// The only factions that can start it. Any, if left empty.
    #[serde(default)]
    pub factions: Vec<Id<FactionKind>>,
}

impl Kind for Action {
    const NAME: &'static str = "action";
}

/// What an action costs.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Price {
    /// So much currency.
    Currency(#[schemars(range(min = 0))] i64),
    /// These items.
    Items(Amounts),
}

impl Default for Price {
    fn default() -> Self {
        Self::Currency(0)
    }
}

/// A faction's way through the tree.
#[derive(Component, Default, Serialize, Deserialize)]
struct Progress {
    /// With the tick that each began in, in that order. Its end follows from its definition, and so from a reload.
    running: Vec<(Id<Action>, u64)>,
    /// How often each has completed.
    completed: BTreeMap<Id<Action>, u32>,
}

impl Progress {
    fn review(&mut self, review: &mut Review<'_>) {
        // A rename may make two actions one, which then goes on from the earlier start.
        let mut seen = std::collections::BTreeSet::new();
        self.running.retain_mut(|(id, _)| review.keep(id, 1) && seen.insert(*id));
        review.keep_keys(&mut self.completed, |_| 1, |sum, count| *sum = sum.saturating_add(count));
    }

    fn started(&self, id: Id<Action>) -> Option<u64> {
        self.running.iter().find(|(running, _)| *running == id).map(|(_, tick)| *tick)
    }
}

/// A faction has completed an action, and its effects have run.
#[derive(Serialize, JsonSchema)]
struct ActionCompleted {
    /// Who completed it.
    faction: FactionId,
    /// What they completed.
    action: Id<Action>,
}

impl Event for ActionCompleted {
    const NAME: &'static str = "action_completed";
}

/// Adds the mechanism.
pub fn register(engine: &mut Engine) {
    engine
        .texts(include_str!("en.ftl"))
        .kind::<Action>()
        .check(reachability::check_cycles)
        .saved_component::<Progress>("actions")
        .review(|world, review| review.each(world, |review, progress: &mut Progress| progress.review(review)))
        .event::<ActionCompleted>()
        .system(Phase::Progress, advance_actions)
        .condition("has_completed_action", "The faction has completed this action.", |world, context, id| {
            completions(world, context.faction, id)
                .map(drop)
                .ok_or_else(|| Message::new("action_needed").with_name("action", id))
        })
        .condition(
            "has_started_action",
            "This action is under way or completed. Under `not`, it makes two actions a choice.",
            has_started,
        )
        .command("start_action", "Pays for an action and starts it.", |world, context, id| {
            start(world, context.faction, id)
        })
        .function(
            "Faction:start_action(action)",
            Access::Write,
            "Pays for an action and starts it, or says why not.",
            start_action,
        )
        .function(
            "Faction:can_start_action(action)",
            Access::Read,
            "Whether it could, or else why not.",
            can_start_action,
        )
        .function("Faction:has_completed(action)", Access::Read, "Whether it has completed an action.", has_completed)
        .function("Faction:action(action)", Access::Read, "How far it is with an action.", status);
}

fn progress(world: &World, faction: ObjectId) -> Option<&Progress> {
    world.get(world.find(faction)?)
}

fn completions(world: &World, faction: ObjectId, id: Id<Action>) -> Option<u32> {
    progress(world, faction)?.completed.get(&id).copied()
}

fn started(world: &World, faction: ObjectId, id: Id<Action>) -> Option<u64> {
    progress(world, faction)?.started(id)
}

fn has_started(world: &mut World, Context { faction, .. }: Context, id: Id<Action>) -> Outcome {
    let has = started(world, faction, id).is_some() || completions(world, faction, id).is_some();
    if has { Ok(()) } else { Err(Message::new("action_not_started").with_name("action", id)) }
}

fn can_start(world: &mut World, faction: ObjectId, id: Id<Action>, action: &Action) -> Outcome {
    let identity = world.find(faction).and_then(|entity| world.get::<Faction>(entity)?.definition);
    if !action.factions.is_empty() && identity.is_none_or(|identity| !action.factions.contains(&identity)) {
        return Err(Message::new("action_foreign"));
    } else if started(world, faction, id).is_some() {
        return Err(Message::new("action_running"));
    } else if !action.repeatable && completions(world, faction, id).is_some() {
        return Err(Message::new("action_done"));
    }
    world.holds(&action.prereq, Context::of(faction))?;
    match &action.price {
        // What is free can be had even in debt.
        Price::Currency(0) => Ok(()),
        Price::Currency(amount) => currency::has(world, faction, *amount),
        Price::Items(items) => stock::has(world, faction, items),
    }
}

/// Pays for an action and starts it.
pub fn start(world: &mut World, faction: ObjectId, id: Id<Action>) -> Outcome {
    let (definitions, tick) = (world.definitions(), world.tick());
    let (action, entity) = definitions.get(id).zip(world.find(faction)).ok_or_else(|| Message::new("refused"))?;
    can_start(world, faction, id, action)?;
    match &action.price {
        Price::Currency(amount) => currency::add(world, faction, -amount),
        Price::Items(items) => stock::take(world, faction, items)?,
    }
    world.entity_mut(entity).entry::<Progress>().or_default().into_mut().running.push((id, tick));
    if action.length.0 == 0 {
        complete(world, entity, id, action);
    }
    Ok(())
}

fn complete(world: &mut World, entity: Entity, id: Id<Action>, action: &Action) {
    let faction = world.id_of(entity);
    if let Some(mut progress) = world.get_mut::<Progress>(entity) {
        progress.running.retain(|(running, _)| *running != id);
        progress.completed.entry(id).and_modify(|count| *count = count.saturating_add(1)).or_insert(1);
    }
    world.apply(&action.complete, Context::of(faction));
    world.emit(&ActionCompleted { faction: FactionId(faction), action: id });
}

fn advance_actions(world: &mut World, factions: &mut QueryState<(&ObjectId, Entity, &mut Progress)>) {
    let (definitions, tick) = (world.definitions(), world.tick());
    let mut due = Vec::new();
    for (faction, entity, mut progress) in factions.iter_mut(world) {
        for (id, began) in &mut progress.running {
            match definitions.get(*id) {
                Some(action) if tick >= *began + u64::from(action.length.0) => {
                    due.push((*faction, entity, *id, action))
                }
                Some(_) => {}
                // It is parked, and its time stands still.
                None => *began += 1,
            }
        }
    }
    due.sort_by_key(|(faction, ..)| *faction);
    due.into_iter().for_each(|(_, entity, id, action)| complete(world, entity, id, action));
}

fn start_action(caller: &mut Caller, faction: LiveFaction, id: Id<Action>) -> ScriptResult<Result<(), String>> {
    let outcome = start(caller.world, faction.id, id);
    caller.verdict(outcome)
}

fn can_start_action(caller: &mut Caller, faction: LiveFaction, id: Id<Action>) -> ScriptResult<Result<(), String>> {
    let definitions = caller.world.definitions();
    let outcome = can_start(caller.world, faction.id, id, definitions.get(id).expect("the id was checked"));
    caller.verdict(outcome)
}

fn has_completed(caller: &mut Caller, faction: LiveFaction, id: Id<Action>) -> ScriptResult<bool> {
    Ok(completions(caller.world, faction.id, id).is_some())
}

#[derive(Serialize, JsonSchema)]
struct Status {
    /// From 0 to 1 while it is under way.
    progress: Option<f64>,
    /// How often it has completed.
    completions: u32,
    /// The actions that its prerequisites ask to have completed.
    after: Vec<Id<Action>>,
}

fn status(caller: &mut Caller, faction: LiveFaction, id: Id<Action>) -> ScriptResult<Data<Status>> {
    let (world, definitions) = (&*caller.world, caller.world.definitions());
    let action = definitions.get(id).expect("the id was checked");
    let share = |began: u64| ((world.tick() - began) as f64 / f64::from(action.length.0.max(1))).min(1.0);
    Ok(Data(Status {
        progress: started(world, faction.id, id).map(share),
        completions: completions(world, faction.id, id).unwrap_or(0),
        after: reachability::Requirement::of(&action.prereq).actions(),
    }))
}
