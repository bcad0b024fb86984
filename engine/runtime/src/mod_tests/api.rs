//! The `test` table. Mechanisms add their own helpers to it, such as `test.place`.

use bevy_ecs::prelude::*;
use mlua::Value;
use modstead_content::{Diagnostic, Duration, Id, Text};
use schemars::JsonSchema;
use serde::Deserialize;

use super::compare::difference;
use super::{Case, Testing};
use crate::functions::Running;
use crate::script::{self, Callback};
use crate::verify::Verifier;
use crate::{Access, Caller, Data, Engine, FromScript, GameWorld, Scenario, ScriptResult};

/// The tick past which a test is taken to have no end.
const MAX_TICK: u64 = 10_000_000;
/// What one advance costs a test, in steps. It bounds a loop that advances a tick at a time and never ends.
const ADVANCE_STEPS: usize = 500;

#[derive(Clone, Default, Deserialize, JsonSchema)]
pub(super) struct Options {
    /// The scenario to start, in place of the default one.
    pub scenario: Option<Id<Scenario>>,
    /// The game's seed.
    pub seed: Option<u64>,
}

pub(super) fn register(engine: &mut Engine) {
    engine
        .function(
            "test.case(name, options: { scenario?: string, seed?: integer }|fun(), body: fun()?)",
            Access::Test,
            "Adds a test, which gets a fresh game. The options may be left out. A file with no cases is one test.",
            case,
        )
        .function("test.advance(duration)", Access::Test, "Runs the game for so long.", |caller: &mut Caller, duration| {
            advance(caller, duration, None).map(drop)
        })
        .function(
            "test.advance_until(limit, is_done: fun(): any)",
            Access::Test,
            "Runs the game until a function that only reads returns true, and gives the ticks that took. It fails at the limit.",
            advance_until,
        )
        .function(
            "test.equal(actual, expected, about)",
            Access::Test,
            "Fails unless two values are equal. Tables are compared by their contents.",
            equal,
        )
        .function("test.near(actual, expected, tolerance)", Access::Test, "Fails unless two numbers are that close.", near)
        .function(
            "test.fails(body: fun(), text)",
            Access::Test,
            "Fails unless a function raises an error, with the text in it if one is given.",
            fails,
        );
}

fn case(caller: &mut Caller, name: Text, options: Value, body: Value) -> ScriptResult<()> {
    let (options, body) = if body.is_nil() { (Value::Nil, options) } else { (options, body) };
    let options = Option::<Data<Options>>::from_script(options, "options", caller)?.map(|it| it.0).unwrap_or_default();
    let (body, origin) = (Callback::from_script(body, "body", caller)?, caller.vm.origin());
    let testing = caller.world.non_send_mut::<Testing>().into_inner();
    let cases = testing.cases.as_mut().ok_or_else(|| Diagnostic::error("a case cannot be added inside another"))?;
    if let Some(first) = cases.iter().find(|case| case.name == name) {
        return Err(Diagnostic::error(format!("the case `{name}` is on line {} too", first.origin.line())));
    }
    cases.push(Case { name, origin, options, body });
    Ok(())
}

/// Ticks until the game reaches a tick or `is_done`, and returns which of the two it was.
pub(super) fn advance_to(
    world: &mut World,
    verifier: &mut Verifier,
    last_tick: u64,
    is_done: impl Fn(&mut World) -> bool,
) -> bool {
    let mut done = is_done(world);
    while !done && world.tick() < last_tick {
        super::tick(world, verifier);
        done = is_done(world);
    }
    verifier.settle(world);
    done
}

fn advance(caller: &mut Caller, duration: Duration, is_done: Option<&Callback>) -> ScriptResult<bool> {
    caller.charge(ADVANCE_STEPS);
    let last_tick = caller.world.tick() + u64::from(duration.0);
    if last_tick > MAX_TICK {
        return Err(Diagnostic::error(format!("a test may run to tick {MAX_TICK}")));
    } else if caller.world.resource::<Running>().context.is_some() {
        return Err(Diagnostic::error("the game cannot be advanced from inside a hook"));
    }
    // An error in the function is reported, and ends the wait.
    let is_done = |world: &mut World| {
        let ask = |world: &mut World| {
            is_done.is_some_and(|function| {
                function
                    .call::<_, Value>(world, |_| Ok(()))
                    .is_none_or(|it| !matches!(it, Value::Nil | Value::Boolean(false)))
            })
        };
        Running::with(world, |running| running.read_only = true, ask)
    };
    let mut verifier = caller.world.non_send_mut::<Testing>().verifier.take().expect("only tests have this function");
    let run = |world: &mut World| advance_to(world, &mut verifier, last_tick, is_done);
    let done = caller.vm.budget.aside(|| Running::with(caller.world, |running| *running = Running::default(), run));
    caller.world.non_send_mut::<Testing>().verifier = Some(verifier);
    Ok(done)
}

fn advance_until(caller: &mut Caller, limit: Duration, is_done: Callback) -> ScriptResult<i64> {
    let began = caller.world.tick();
    let too_late = || Diagnostic::error(format!("it had not happened after {} ticks", limit.0));
    advance(caller, limit, Some(&is_done))?.then(|| (caller.world.tick() - began) as i64).ok_or_else(too_late)
}

fn equal(_: &mut Caller, actual: Value, expected: Value, about: Option<Text>) -> ScriptResult<()> {
    let about = about.map(|about| format!("{about}: ")).unwrap_or_default();
    difference(&actual, &expected).map_or(Ok(()), |words| Err(Diagnostic::error(about + &words)))
}

fn near(_: &mut Caller, actual: f64, expected: f64, tolerance: f64) -> ScriptResult<()> {
    let error = || Diagnostic::error(format!("expected {expected} give or take {tolerance}, but got {actual}"));
    ((actual - expected).abs() <= tolerance).then_some(()).ok_or_else(error)
}

fn fails(caller: &mut Caller, body: Callback, text: Option<Text>) -> ScriptResult<()> {
    let failure = body.vm.enter(caller.world, &body.label, || body.function.call::<Value>(()));
    match (failure, text) {
        (Ok(value), _) => {
            Err(Diagnostic::error(format!("expected an error, but got {}", script::describe_value(&value))))
        }
        (Err(error), Some(text)) if !error.summary().contains(&*text) => {
            Err(Diagnostic::error(format!("expected an error with {text:?}, but got {:?}", error.summary())))
        }
        (Err(_), _) => Ok(()),
    }
}
