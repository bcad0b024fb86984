//! Effects that run later. A timer holds an effect's name, not a closure, so it survives saves and reloads.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use modstead_content::{Call, Diagnostic, Duration, Node, Role, Text};
use serde::{Deserialize, Serialize};

use crate::functions::{self, Running};
use crate::{Access, Caller, Context, Engine, GameWorld, Phase, ScriptResult};

/// The most timers that one mod may have waiting.
const MAX_PER_MOD: usize = 250_000;

#[derive(Serialize, Deserialize)]
struct Timer {
    owner: Text,
    call: Call,
    context: Context,
}

#[derive(Resource, Default, Serialize, Deserialize)]
struct Timers {
    /// By the tick they are due on, each tick's in the order they were set.
    waiting: BTreeMap<u64, Vec<Timer>>,
    /// Those that came due while their mod or effect was missing. They run when it returns.
    parked: Vec<Timer>,
    #[serde(skip)]
    counts: BTreeMap<Text, usize>,
}

pub(crate) fn register(engine: &mut Engine) {
    engine.saved_resource::<Timers>("timers").on_content(recount).system(Phase::Scripts, run_due).function(
        "game.after(duration, effect, arg)",
        Access::Write,
        "Runs a named effect later, no sooner than the next tick, with the running hook's `ctx` or else the player's.",
        after,
    );
}

fn after(caller: &mut Caller, duration: Duration, effect: Text, arg: Node) -> ScriptResult<()> {
    let call = functions::prepare(&caller.world.definitions(), caller.scope(), Role::Effect, &effect, &arg)?;
    let (owner, context) = (caller.scope().id.clone(), Running::context(caller.world));
    let due = caller.world.tick() + u64::from(duration.0.max(1));
    let mut timers = caller.world.resource_mut::<Timers>();
    let count = timers.counts.entry(owner.clone()).or_default();
    if *count >= MAX_PER_MOD {
        return Err(caller.overrun(Diagnostic::error(format!("has over {MAX_PER_MOD} timers waiting"))));
    }
    *count += 1;
    timers.waiting.entry(due).or_default().push(Timer { owner, call, context });
    Ok(())
}

/// The timer's call, if its mod is there and its effect still takes its argument.
fn runnable(world: &World, timer: &Timer) -> Option<Call> {
    let definitions = world.definitions();
    let scope = definitions.content().vocabulary.mods.scope(&timer.owner)?;
    let call = functions::prepare(&definitions, scope, Role::Effect, &timer.call.function, &timer.call.arg).ok()?;
    let scripts = crate::script::Scripts::of(world);
    [Some(&*timer.owner), modstead_content::owner_of(&call.function)]
        .iter()
        .flatten()
        .all(|id| !scripts.is_suspended(id))
        .then_some(call)
}

fn recount(world: &mut World) {
    let (next, parked) = (world.tick() + 1, std::mem::take(&mut world.resource_mut::<Timers>().parked));
    let (back, parked): (Vec<_>, Vec<_>) = parked.into_iter().partition(|timer| runnable(world, timer).is_some());
    let timers = world.resource_mut::<Timers>().into_inner();
    timers.parked = parked;
    if !back.is_empty() {
        timers.waiting.entry(next).or_default().splice(0..0, back);
    }
    timers.counts.clear();
    for timer in timers.waiting.values().flatten() {
        *timers.counts.entry(timer.owner.clone()).or_default() += 1;
    }
}

fn run_due(world: &mut World) {
    let tick = world.tick();
    for timer in world.resource_mut::<Timers>().waiting.remove(&tick).unwrap_or_default() {
        world.resource_mut::<Timers>().counts.entry(timer.owner.clone()).and_modify(|count| *count -= 1);
        match runnable(world, &timer) {
            Some(call) => functions::apply(world, &[call], timer.context),
            None => world.resource_mut::<Timers>().parked.push(timer),
        }
    }
}
