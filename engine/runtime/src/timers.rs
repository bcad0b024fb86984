//! Effects that run later. A timer holds an effect's name, not a closure, so it survives saves and reloads.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use modstead_content::{Call, Duration, Node, Role, Text};
use serde::{Deserialize, Serialize};

use crate::functions::{self, Running};
use crate::script::Holdings;
use crate::{Access, Caller, Context, Engine, GameWorld, Phase, Review, ScriptResult};

/// What a timer counts for besides its argument. It allows a mod about 250,000.
const TIMER_BYTES: usize = 1024;

#[derive(Serialize, Deserialize)]
struct Timer {
    owner: Text,
    /// The mod that its memory counts for.
    answerable: Text,
    call: Call,
    context: Context,
}

impl Timer {
    fn bytes(&self) -> i64 {
        (TIMER_BYTES + self.call.arg.weight_bytes()) as i64
    }
}

#[derive(Resource, Default, Serialize, Deserialize)]
struct Timers {
    /// By the tick they are due on, each tick's in the order they were set.
    waiting: BTreeMap<u64, Vec<Timer>>,
    /// Those that came due while their mod or effect was missing. They run when it returns.
    parked: Vec<Timer>,
}

pub(crate) fn register(engine: &mut Engine) {
    engine.saved_resource::<Timers>("timers").on_content(recount).review(review).system(Phase::Scripts, run_due).function(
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
    let timer = Timer { owner, answerable: caller.answerable(), call, context };
    let bytes = timer.bytes();
    caller.world.resource_mut::<Timers>().waiting.entry(due).or_default().push(timer);
    caller.hold(bytes)
}

/// The timer's call, if its mod is there and its effect still takes its argument.
fn runnable(world: &World, timer: &Timer) -> Option<Call> {
    let definitions = world.definitions();
    let scope = definitions.content().vocabulary.mods.scope(&timer.owner)?;
    let call = functions::prepare(&definitions, scope, Role::Effect, &timer.call.function, &timer.call.arg).ok()?;
    let scripts = crate::script::Scripts::of(world);
    [Some(&*timer.owner), Some(&*timer.answerable), modstead_content::owner_of(&call.function)]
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
    world.resource_scope(|world, mut holdings: Mut<Holdings>| {
        let Timers { waiting, parked } = world.resource();
        waiting.values().flatten().chain(parked).for_each(|timer| holdings.change(&timer.answerable, timer.bytes()));
    });
}

fn review(world: &mut World, review: &mut Review<'_>) {
    let vocabulary = &review.definitions.content().vocabulary;
    let mut keep = |Timer { owner, call, .. }: &mut Timer, is_parked: bool| {
        call.function = review.new_name("effect", &call.function).unwrap_or(&call.function).clone();
        let signature = vocabulary.functions(Role::Effect).get(&call.function);
        signature.into_iter().for_each(|signature| review.rename_within(&mut call.arg, &signature.arg));
        match vocabulary.mods.get(owner) {
            None => review.keep_parked("timer of", owner, 1),
            Some(owner) => {
                (!is_parked
                    && functions::prepare(review.definitions, &owner.scope, Role::Effect, &call.function, &call.arg)
                        .is_ok())
                    || review.keep_parked("timer for", &call.function, 1)
            }
        }
    };
    let Timers { waiting, parked } = world.resource_mut::<Timers>().into_inner();
    parked.retain_mut(|timer| keep(timer, true));
    waiting.retain(|_, timers| {
        timers.retain_mut(|timer| keep(timer, false));
        !timers.is_empty()
    });
}

fn run_due(world: &mut World) {
    let tick = world.tick();
    for timer in world.resource_mut::<Timers>().waiting.remove(&tick).unwrap_or_default() {
        let Some(call) = runnable(world, &timer) else {
            world.resource_mut::<Timers>().parked.push(timer);
            continue;
        };
        world.resource_mut::<Holdings>().change(&timer.answerable, -timer.bytes());
        let position = world.definitions().content().vocabulary.mods.position(&timer.answerable).unwrap_or(0);
        Running::with(
            world,
            |running| running.answerable = position,
            |world| functions::apply(world, &[call], timer.context),
        );
    }
}
