//! Registering functions and handlers, and running hook lists and commands from Lua.

use mlua::Value;
use modstead_content::schema::Type;
use modstead_content::{Checker, Conditions, Diagnostic, Duration, Effects, Node, Role, Text};

use crate::functions::{self, Running};
use crate::script::registry::Named;
use crate::script::{Callback, Registered};
use crate::{Access, Caller, Context, Data, Engine, FromScript, GameWorld, ScriptResult};

pub(super) fn register(engine: &mut Engine) {
    engine
        .function(
            "game.condition(name, options: FunctionOptions|Condition, body: Condition?)",
            Access::Register,
            "Registers a condition. It may return `false, reason, args`, where the reason is as `game.text` takes it. It \
             counts as false if it fails, and may not change the game. The options may be left out.",
            |caller: &mut Caller, name, options, body| add_function(caller, Role::Condition, name, options, body),
        )
        .function(
            "game.effect(name, options: FunctionOptions|Effect, body: Effect?)",
            Access::Register,
            "Registers an effect. The options may be left out.",
            |caller: &mut Caller, name, options, body| add_function(caller, Role::Effect, name, options, body),
        )
        .function(
            "game.command(name, options: FunctionOptions|Command, body: Command?)",
            Access::Register,
            "Registers a command that panels can send. It refuses by returning `false, reason`. The options may be left out.",
            |caller: &mut Caller, name, options, body| add_function(caller, Role::Command, name, options, body),
        )
        .function(
            "game.override(what: \"condition\"|\"effect\"|\"command\", id, body: Override)",
            Access::Register,
            "Wraps a registered function, the engine's or any mod's. Overrides stack in load order.",
            add_override,
        )
        .function("game.on(event, handler: fun(event: any))", Access::Register, "Handles an event. Handlers run in load order.", on)
        .function("game.every(duration, handler: fun())", Access::Register, "Runs on ticks divisible by the duration.", every)
        .function(
            "game.holds(conditions, ctx)",
            Access::Read,
            "Whether a list of conditions holds, or else why not. `ctx` defaults to the running hook's, else the player's.",
            holds,
        )
        .function("game.apply(effects, ctx)", Access::Write, "Runs a list of effects, with the same default `ctx`.", apply)
        .function("game.send(command, arg, ctx)", Access::Write, "Performs a command at once, as a player would.", send);
}

fn named(caller: &Caller, what: &str, name: Text, callback: Callback) -> Named {
    let origin = caller.vm.origin();
    Named { callback: Callback { label: format!("{what} {name} ({origin})").into(), ..callback }, name, origin }
}

fn add_function(caller: &mut Caller, role: Role, name: Text, options: Value, body: Value) -> ScriptResult<()> {
    let (options, body) = if body.is_nil() && !options.is_table() { (Value::Nil, options) } else { (options, body) };
    if !options.is_nil() && !options.is_table() {
        return Err(crate::script::mismatch(&options, "options", "a table such as { arg = \"integer\" }"));
    }
    let (options, body) =
        (Node::from_script(options, "options", caller)?, Callback::from_script(body, "body", caller)?);
    let definitions = caller.world.definitions();
    let mut checker = Checker::new(&definitions.content().vocabulary, caller.scope());
    checker.only_keys(&options, "option", &["arg", "doc"]);
    let arg = options.get("arg").map(|declaration| Type::declared(declaration, &mut checker)).unwrap_or_default();
    let doc = checker.option(&options, "doc", &Type::String).unwrap_or_default();
    checker.problems.into_iter().next().map_or(Ok(()), Err)?;
    let function = named(caller, role.name(), name, body);
    Registered::of(caller.world).functions.push((role, function, arg, doc));
    Ok(())
}

fn add_override(caller: &mut Caller, what: Text, id: Text, body: Callback) -> ScriptResult<()> {
    let unknown = || Diagnostic::error(format!("cannot override a `{what}`")).suggest(&what, Role::ALL.map(Role::name));
    let role = Role::named(&what).ok_or_else(unknown)?;
    let function = named(caller, "override", id, body);
    Registered::of(caller.world).overrides.push((role, function));
    Ok(())
}

fn on(caller: &mut Caller, event: Text, handler: Callback) -> ScriptResult<()> {
    let handler = named(caller, "on", event, handler);
    Registered::of(caller.world).handlers.push(handler);
    Ok(())
}

fn every(caller: &mut Caller, duration: Duration, handler: Callback) -> ScriptResult<()> {
    if duration.0 == 0 {
        return Err(Diagnostic::error("`game.every` needs a duration of at least one tick"));
    }
    let handler = named(caller, "every", duration.0.to_string().into(), handler).callback;
    Registered::of(caller.world).periodic.push((duration, handler));
    Ok(())
}

fn holds(
    caller: &mut Caller,
    conditions: Data<Conditions>,
    context: Option<Context>,
) -> ScriptResult<Result<(), String>> {
    let outcome = caller.world.holds(&conditions.0, context.unwrap_or_else(|| Running::context(caller.world)));
    caller.verdict(outcome)
}

fn apply(caller: &mut Caller, effects: Data<Effects>, context: Option<Context>) -> ScriptResult<()> {
    caller.world.apply(&effects.0, context.unwrap_or_else(|| Running::context(caller.world)));
    Ok(())
}

fn send(caller: &mut Caller, command: Text, arg: Node, context: Option<Context>) -> ScriptResult<Result<(), String>> {
    let call = functions::prepare(&caller.world.definitions(), caller.scope(), Role::Command, &command, &arg)?;
    let outcome =
        functions::run(caller.world, Role::Command, &call, context.unwrap_or_else(|| Running::context(caller.world)));
    caller.verdict(outcome)
}
