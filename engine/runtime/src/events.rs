//! Events: what the engine tells scripts. Handlers run at once, in load order.

use std::collections::BTreeSet;

use bevy_ecs::prelude::*;
use modstead_content::{Diagnostic, ENGINE, Node, Text, qualify};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::output::Reports;
use crate::script::Scripts;
use crate::{Engine, GameWorld, Phase};

/// Something that happened. The type's fields and doc comments are its only declaration.
pub trait Event: Serialize + JsonSchema {
    /// The name that scripts give to `game.on`.
    const NAME: &'static str;
}

/// A new game begins, at tick 0, or this mod's script joins a game for the first time. Set up `storage` here.
#[derive(Serialize, JsonSchema)]
struct Started {}

impl Event for Started {
    const NAME: &'static str = "start";
}

/// A tick is ending.
#[derive(Serialize, JsonSchema)]
struct Ticked {
    /// 1 for the first.
    tick: u64,
}

impl Event for Ticked {
    const NAME: &'static str = "tick";
}

/// A hot reload has taken effect.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Reloaded {}

impl Event for Reloaded {
    const NAME: &'static str = "reload";
}

/// A load or a reload has changed which mods are enabled, or their versions.
#[derive(Serialize, JsonSchema)]
pub(crate) struct ModsChanged {
    /// The ids of the mods that joined.
    pub added: Vec<String>,
    /// The ids of the mods that left.
    pub removed: Vec<String>,
    /// The ids of the mods whose version changed.
    pub updated: Vec<String>,
}

impl Event for ModsChanged {
    const NAME: &'static str = "mods_changed";
}

/// The mods whose scripts have had their `start`.
#[derive(Resource, Default, Serialize, Deserialize)]
struct Joined(BTreeSet<Text>);

pub(crate) fn register(engine: &mut Engine) {
    engine
        .event::<Started>()
        .event::<Ticked>()
        .event::<Reloaded>()
        .event::<ModsChanged>()
        .saved_resource::<Joined>("joined")
        .review(|world, review| world.resource_mut::<Joined>().0.retain(|id| review.keep_records_of(id)))
        .system(Phase::Scripts, end_tick);
}

pub(crate) fn emit<E: Event>(world: &mut World, event: &E) {
    let scripts = Scripts::of(world);
    let handlers = scripts.handlers(&qualify(ENGINE, E::NAME));
    if !handlers.is_empty() {
        let data = Node::of(event);
        handlers.iter().for_each(|handler| _ = handler.handle(world, &data));
    }
}

pub(crate) fn has_started(world: &World, id: &str) -> bool {
    world.resource::<Joined>().0.contains(id)
}

/// Raises `start` for a mod, if it has a script that is new to this game.
pub(crate) fn start_if_new(world: &mut World, id: &str) {
    if Scripts::of(world).has_main(id) && world.resource_mut::<Joined>().0.insert(id.into()) {
        crate::script::fill_budgets();
        let (scripts, data) = (Scripts::of(world), Node::of(&Started {}));
        let own = scripts.handlers(&qualify(ENGINE, Started::NAME)).iter().filter(|handler| handler.owner() == id);
        if own.filter(|handler| !handler.handle(world, &data)).count() > 0 {
            let warning = Diagnostic::warning(format!(
                "the `start` of `{id}` did not finish, and does not run again in this game"
            ));
            world
                .resource_mut::<Reports>()
                .problem(warning.help("once it is mended, rewind to before it or start a new game"));
        }
    }
}

fn end_tick(world: &mut World) {
    let tick = world.tick();
    emit(world, &Ticked { tick });
    for (_, handler) in Scripts::of(world).periodic().iter().filter(|(period, _)| tick.is_multiple_of(period.0.into()))
    {
        handler.handle(world, &Node::default());
    }
}
