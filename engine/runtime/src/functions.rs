//! The function table: conditions, effects and commands by name, from Rust and from Lua alike.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use modstead_content::{Call, Checker, Conditions, Diagnostic, Node, Role, Scope, Text, short_name};
use serde::{Deserialize, Serialize};

use crate::engine::EngineRef;
use crate::output::Reports;
use crate::script::Scripts;
use crate::{Definitions, Engine, GameWorld, Message, ObjectId};

/// How deep hooks, events and calls between mods may nest.
pub(crate) const MAX_DEPTH: u32 = 64;

/// What a hook costs the script that runs it, before its own work.
const HOOK_STEPS: u64 = 20;

/// Success, or the reason that a player is given.
pub type Outcome = Result<(), Message>;

pub(crate) type Native = Arc<dyn Fn(&mut World, Context, &Node) -> Outcome + Send + Sync>;

/// Who a hook or a command is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Context {
    /// Who acts.
    pub faction: ObjectId,
    /// The object that the hook belongs to.
    pub entity: Option<ObjectId>,
}

impl Context {
    /// A faction acting by itself.
    pub fn of(faction: ObjectId) -> Self {
        Self { faction, entity: None }
    }
}

/// What the innermost hook is, between ticks none.
#[derive(Resource, Clone, Copy, Default)]
pub(crate) struct Running {
    pub context: Option<Context>,
    /// True inside a condition or a panel.
    pub read_only: bool,
    /// True where a result can only be shown, never stored, so that texts may be in the player's language.
    pub displaying: bool,
    pub depth: u32,
    /// The last place in the load order among the mods whose scripts are running.
    pub answerable: usize,
}

impl Running {
    /// Runs `body` with this changed, and then puts it back.
    pub(crate) fn with<T>(world: &mut World, change: impl FnOnce(&mut Self), body: impl FnOnce(&mut World) -> T) -> T {
        let mut running = world.resource_mut::<Self>();
        let outer = *running;
        change(&mut running);
        let result = body(world);
        *world.resource_mut::<Self>() = outer;
        result
    }

    pub(crate) fn context(world: &World) -> Context {
        world.resource::<Self>().context.unwrap_or_else(|| Context::of(world.player()))
    }
}

pub(crate) fn register(engine: &mut Engine) {
    engine
        .cache::<Running>()
        .condition("all", "Every one of these conditions holds.", |world, context, all: Conditions| {
            holds(world, &all.0, context)
        })
        .condition("any", "At least one of these conditions holds.", any)
        .condition("not", "These conditions do not all hold.", |world, context, all: Conditions| {
            holds(world, &all.0, context).map_or(Ok(()), |()| Err(Message::new("condition_met")))
        });
}

fn any(world: &mut World, context: Context, options: Conditions) -> Outcome {
    let mut first_reason = None;
    for call in &options.0 {
        match run(world, Role::Condition, call, context) {
            Ok(()) => return Ok(()),
            Err(reason) => first_reason = first_reason.or(Some(reason)),
        }
    }
    Err(first_reason.unwrap_or_else(|| Message::new("refused")))
}

pub(crate) fn holds(world: &mut World, conditions: &[Call], context: Context) -> Outcome {
    conditions.iter().try_for_each(|call| run(world, Role::Condition, call, context))
}

pub(crate) fn apply(world: &mut World, effects: &[Call], context: Context) {
    for call in effects {
        run(world, Role::Effect, call, context).ok();
    }
}

/// Resolves a function's name and checks its argument, for a call that was not written in content.
pub(crate) fn prepare(
    definitions: &Definitions,
    scope: &Scope,
    role: Role,
    name: &str,
    arg: &Node,
) -> Result<Call, Diagnostic> {
    let vocabulary = &definitions.content().vocabulary;
    let position = vocabulary.resolve(scope, role.name(), name, vocabulary.functions(role))?;
    let (id, signature) = vocabulary.functions(role).get_index(position).expect("just found");
    Ok(Call {
        function: id.clone(),
        arg: Checker::new(vocabulary, scope).check_one(arg, &signature.arg, short_name(id))?,
    })
}

/// Runs a prepared call, with all its overrides.
pub(crate) fn run(world: &mut World, role: Role, call: &Call, context: Context) -> Outcome {
    let position = world.resource::<Definitions>().content().vocabulary.functions(role).get_index_of(&call.function);
    let function =
        Function { role, position: position.ok_or_else(|| unmet(role, &call.function))?, layers: usize::MAX };
    function.run(world, context, &call.arg)
}

/// The reason for a function that gave none.
pub(crate) fn unmet(role: Role, id: &str) -> Message {
    match role {
        Role::Condition => Message::new("condition_unmet").with("condition", short_name(id)),
        _ => Message::new("refused"),
    }
}

/// A function with only its first few Lua layers: its own body if it has one, then each override.
#[derive(Clone, Copy)]
pub(crate) struct Function {
    pub role: Role,
    pub position: usize,
    pub layers: usize,
}

impl Function {
    pub(crate) fn id(self, world: &World) -> Text {
        let functions = world.resource::<Definitions>().content().vocabulary.functions(self.role);
        functions.get_index(self.position).expect("positions last as long as their scripts").0.clone()
    }

    pub(crate) fn run(self, world: &mut World, context: Context, arg: &Node) -> Outcome {
        if world.resource::<Running>().depth >= MAX_DEPTH {
            let error = Diagnostic::error(format!("`{}` is nested over {MAX_DEPTH} hooks deep", self.id(world)));
            world.resource_mut::<Reports>().problem(error.help("look for hooks that set each other off"));
            return Err(Message::new("nested_too_deep"));
        }
        // A script's list of hooks may be long, and the engine's functions have no steps at which to stop.
        if !crate::script::spend(HOOK_STEPS) {
            return Err(Message::new("refused"));
        }
        let enter = |running: &mut Running| {
            running.context = Some(context);
            running.read_only |= self.role == Role::Condition;
            running.depth += 1;
        };
        Running::with(world, enter, |world| {
            let scripts = Scripts::of(world);
            let layers = scripts.layers(self.role, self.position);
            match layers[..self.layers.min(layers.len())].last() {
                Some(layer) => layer.run(world, self, context, arg),
                None => world.resource::<EngineRef>().0.natives[self.role as usize][self.position].clone()(
                    world, context, arg,
                ),
            }
        })
    }
}
