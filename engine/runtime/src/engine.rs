//! The registry that mechanisms add themselves to. Each thing is declared here once; validation, editor types and
//! the reference are all generated from these declarations.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_ecs::system::BoxedSystem;
use modstead_content::schema::Type;
use modstead_content::{Diagnostics, ENGINE, Kind, NameMap, Node, Origin, Role, Vocabulary, qualify};
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::definitions::{Offering, TableBuilder, kind_table, part_table};
use crate::functions::Native;
use crate::save::Slot;
use crate::script::{Binding, IntoBinding};
use crate::view::{Preview, Scene};
use crate::{Access, Context, Definitions, Event, Outcome, Part, Review, Survey};

/// The parts of a tick, in order. Within one, systems run in the order they were added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    /// The land changes by itself.
    Environment,
    /// Units choose what to do.
    Decide,
    /// Units move and work.
    Act,
    /// Whatever takes time advances, and completes.
    Progress,
    /// Timers and scripts' handlers run, and see the rest of the tick done.
    Scripts,
}

type SystemMaker = Box<dyn Fn() -> BoxedSystem + Send + Sync>;
type Previewer = Box<dyn Fn(&mut World, Context, &Node) -> Option<Preview> + Send + Sync>;
pub(crate) type Check = fn(&Definitions, &mut Diagnostics);

/// Everything that Rust contributes to a game. It holds no game state, and can serve many games.
pub struct Engine {
    pub(crate) vocabulary: Vocabulary,
    pub(crate) tables: Vec<TableBuilder>,
    pub(crate) checks: Vec<Check>,
    pub(crate) lints: Vec<fn(&Survey<'_>, &mut Diagnostics)>,
    /// By role, in the order of the vocabulary's functions.
    pub(crate) natives: [Vec<Native>; 3],
    pub(crate) previews: NameMap<Previewer>,
    pub(crate) bindings: Vec<Binding>,
    pub(crate) events: NameMap<Type>,
    pub(crate) systems: Vec<(Phase, &'static str, SystemMaker)>,
    pub(crate) slots: Vec<Slot>,
    pub(crate) initializers: Vec<fn(&mut World)>,
    pub(crate) on_new_game: Vec<fn(&mut World)>,
    pub(crate) on_content: Vec<fn(&mut World)>,
    pub(crate) on_spawn: Vec<fn(&mut World, Entity)>,
    pub(crate) on_remove: Vec<fn(&mut World, Entity)>,
    pub(crate) reviews: Vec<fn(&mut World, &mut Review<'_>)>,
    pub(crate) views: Vec<fn(&mut World, &mut Scene)>,
    pub(crate) offerings: Vec<Offering>,
    pub(crate) texts: String,
}

impl Default for Engine {
    /// An engine with no mechanisms: scenarios, factions, scripts and panels only.
    fn default() -> Self {
        let mut engine = Self {
            vocabulary: Vocabulary::default(),
            tables: Vec::new(),
            checks: Vec::new(),
            lints: Vec::new(),
            natives: Default::default(),
            previews: NameMap::default(),
            bindings: Vec::new(),
            events: NameMap::default(),
            systems: Vec::new(),
            slots: Vec::new(),
            initializers: Vec::new(),
            on_new_game: Vec::new(),
            on_content: Vec::new(),
            on_spawn: Vec::new(),
            on_remove: Vec::new(),
            reviews: Vec::new(),
            views: Vec::new(),
            offerings: Vec::new(),
            texts: include_str!("en.ftl").into(),
        };
        for register in [
            crate::objects::register,
            crate::roster::register,
            crate::calendar::register,
            crate::random::register,
            crate::factions::register,
            crate::functions::register,
            crate::script::register,
            crate::timers::register,
            crate::events::register,
            crate::scenario::register,
            crate::component_state::register,
            crate::message::register,
            crate::save::register,
            crate::migrate::register,
            crate::mod_tests::register,
            crate::ui::register,
        ] {
            register(&mut engine);
        }
        engine
    }
}

impl Engine {
    /// Adds a kind of definition.
    pub fn kind<K: Kind>(&mut self) -> &mut Self {
        self.vocabulary.add_kind::<K>();
        self.tables.push(kind_table::<K>());
        self
    }

    /// Adds a kind whose definitions become objects, and so can carry mods' own components.
    pub fn object_kind<K: Kind>(&mut self) -> &mut Self {
        self.vocabulary.add_object_kind(K::NAME);
        self.kind::<K>()
    }

    /// Adds a component that definitions of the named kinds can carry.
    pub fn component<P: Part>(&mut self, carriers: &'static [&'static str]) -> &mut Self {
        self.vocabulary.add_component(P::NAME, Type::of::<P>(), carriers);
        self.tables.push(part_table::<P>(carriers));
        self
    }

    /// Adds a value by which one mechanism plugs into another, which finds it with [`Definitions::offered`].
    pub fn offer<T: Send + Sync + 'static>(&mut self, value: T) -> &mut Self {
        self.offerings.push(Arc::new(value));
        self
    }

    /// Adds a rule that types cannot express. It runs on every load, on those definitions that are otherwise valid.
    pub fn check(&mut self, check: Check) -> &mut Self {
        self.checks.push(check);
        self
    }

    /// Adds a search for mistakes of game design. It runs only for `modstead check`, on content without errors.
    pub fn lint(&mut self, lint: fn(&Survey<'_>, &mut Diagnostics)) -> &mut Self {
        self.lints.push(lint);
        self
    }

    /// Adds a condition to the function table. It must not change the game.
    pub fn condition<A>(&mut self, name: &str, doc: &str, holds: fn(&mut World, Context, A) -> Outcome) -> &mut Self
    where
        A: DeserializeOwned + JsonSchema + 'static,
    {
        self.native(Role::Condition, name, doc, holds)
    }

    /// Adds an effect to the function table.
    pub fn effect<A>(&mut self, name: &str, doc: &str, apply: fn(&mut World, Context, A)) -> &mut Self
    where
        A: DeserializeOwned + JsonSchema + 'static,
    {
        self.native(Role::Effect, name, doc, move |world, context, arg| {
            apply(world, context, arg);
            Ok(())
        })
    }

    /// Adds a command, by which players and panels change the game. It may refuse, with a reason.
    pub fn command<A>(&mut self, name: &str, doc: &str, perform: fn(&mut World, Context, A) -> Outcome) -> &mut Self
    where
        A: DeserializeOwned + JsonSchema + 'static,
    {
        self.native(Role::Command, name, doc, perform)
    }

    fn native<A: DeserializeOwned + JsonSchema>(
        &mut self,
        role: Role,
        name: &str,
        doc: &str,
        run: impl Fn(&mut World, Context, A) -> Outcome + Send + Sync + 'static,
    ) -> &mut Self {
        let added = self.vocabulary.add_function(role, qualify(ENGINE, name), doc, Type::of::<A>(), &Origin::default());
        added.expect("each of the engine's functions has its own name");
        self.natives[role as usize].push(Arc::new(move |world, context, arg| {
            run(world, context, arg.to().map_err(|error| crate::Message::literal(&error.to_string()))?)
        }));
        self
    }

    /// Shows what a command would do at the pointer, while a panel has made it the player's tool.
    pub fn preview<A>(&mut self, command: &str, preview: fn(&mut World, Context, A) -> Preview) -> &mut Self
    where
        A: DeserializeOwned + 'static,
    {
        let erased: Previewer = Box::new(move |world, context, arg| Some(preview(world, context, arg.to().ok()?)));
        self.previews.insert(qualify(ENGINE, command), erased);
        self
    }

    /// Adds a Lua function, or a method such as `"Faction:add_currency(amount)"`. Its Lua types come from its Rust
    /// types; the signature can state narrower ones, as in `"game.each(handler: fun(id: string)) -> integer"`.
    pub fn function<A>(
        &mut self,
        signature: &'static str,
        access: Access,
        doc: &'static str,
        body: impl IntoBinding<A>,
    ) -> &mut Self {
        let binding = body.into_binding(signature, access, doc);
        // All objects share one table of methods.
        let key = |binding: &Binding| binding.name.rsplit(':').next();
        assert!(self.bindings.iter().all(|other| key(other) != key(&binding)), "the name of {} is taken", binding.name);
        self.bindings.push(binding);
        self
    }

    /// Adds an event that scripts can handle.
    pub fn event<E: Event>(&mut self) -> &mut Self {
        self.events.insert(qualify(ENGINE, E::NAME), Type::of::<E>());
        self
    }

    /// Adds a system to every tick.
    pub fn system<M>(
        &mut self,
        phase: Phase,
        system: impl IntoSystem<(), (), M> + Copy + Send + Sync + 'static,
    ) -> &mut Self {
        let after = self.systems.partition_point(|(other, ..)| *other <= phase);
        let name = std::any::type_name_of_val(&system).rsplit("::").next().unwrap_or_default();
        self.systems.insert(after, (phase, name, Box::new(move || Box::new(IntoSystem::into_system(system)))));
        self
    }

    /// Adds a component of objects to saves and the state hash. The name is part of the save format.
    pub fn saved_component<C: Component + Serialize + DeserializeOwned>(&mut self, name: &'static str) -> &mut Self {
        self.slots.push(Slot::component::<C>(name));
        self
    }

    /// Adds a resource to every world, to saves and to the state hash. The name is part of the save format.
    pub fn saved_resource<R: Resource + Default + Serialize + DeserializeOwned>(
        &mut self,
        name: &'static str,
    ) -> &mut Self {
        self.slots.push(Slot::resource::<R>(name));
        self.cache::<R>()
    }

    /// Adds a resource that is not saved, because it can be worked out again from what is.
    pub fn cache<R: Resource + Default>(&mut self) -> &mut Self {
        self.initializers.push(|world| world.insert_resource(R::default()));
        self
    }

    /// Runs when a game begins, before the scenario's effects and any script.
    pub fn on_new_game(&mut self, set_up: fn(&mut World)) -> &mut Self {
        self.on_new_game.push(set_up);
        self
    }

    /// Runs whenever definitions meet a world: a new game, a load and a reload. It rebuilds caches and fits live
    /// objects to their definitions. With unchanged definitions it must leave saved state as it is.
    pub fn on_content(&mut self, refit: fn(&mut World)) -> &mut Self {
        self.on_content.push(refit);
        self
    }

    /// Shows every name in a mechanism's saved state to a [`Review`], by which it is listed if parked, purged and renamed.
    pub fn review(&mut self, show: fn(&mut World, &mut Review<'_>)) -> &mut Self {
        self.reviews.push(show);
        self
    }

    /// Runs for each new object, each that has been redefined, and each that [`crate::GameWorld::unpark`] brings back.
    pub fn on_spawn(&mut self, fit: fn(&mut World, Entity)) -> &mut Self {
        self.on_spawn.push(fit);
        self
    }

    /// Runs for each object just before it is removed.
    pub fn on_remove(&mut self, release: fn(&mut World, Entity)) -> &mut Self {
        self.on_remove.push(release);
        self
    }

    /// Adds to what the window draws. It must leave saved state as it is.
    pub fn view(&mut self, publish: fn(&mut World, &mut Scene)) -> &mut Self {
        self.views.push(publish);
        self
    }

    /// Adds the English Fluent source of a mechanism's [`crate::Message`]s.
    pub fn texts(&mut self, fluent: &str) -> &mut Self {
        self.texts.push_str(fluent);
        self
    }

    /// The English Fluent source of all of the engine's texts, for translators.
    pub fn english(&self) -> &str {
        &self.texts
    }
}

/// The engine that a world belongs to.
#[derive(Resource, Clone)]
pub(crate) struct EngineRef(pub Arc<Engine>);
