//! What a mechanism can ask of the world, as methods on Bevy's `World`.

use bevy_ecs::prelude::*;
use modstead_content::{Conditions, Effects, Id};

use crate::calendar::Clock;
use crate::objects::Objects;
use crate::output::Reports;
use crate::{
    Context, DefinitionId, Definitions, Event, Message, ObjectId, Outcome, Output, Owner, Part, Roster, Scenario,
    Stream,
};

/// The runtime's services.
pub trait GameWorld {
    /// The number of the current tick, or between ticks of the last one.
    fn tick(&self) -> u64;

    /// The hour of the day, from 0 to 23.
    fn hour(&self) -> u8;

    /// The definitions in force.
    fn definitions(&self) -> Definitions;

    /// A component of an object's definition.
    fn part_of<P: Part>(&self, entity: Entity) -> Option<&P>;

    /// The scenario that the game began with.
    fn scenario(&self) -> Option<Id<Scenario>>;

    /// The player's faction.
    fn player(&self) -> ObjectId;

    /// Makes an object from a definition, and lets each mechanism fit it out.
    fn spawn_object(&mut self, definition: DefinitionId, components: impl Bundle) -> Entity;

    /// Gives an object that is not placed another definition of the same kind, and lets each mechanism fit it out.
    fn redefine(&mut self, entity: Entity, definition: DefinitionId);

    /// Removes an object for good. Its id is never used again.
    fn remove_object(&mut self, entity: Entity);

    /// Hides an object that does not fit its definition from every query and script. All that have a definition
    /// are shown again before [`crate::Engine::on_content`], which must decide anew.
    fn park(&mut self, entity: Entity);
    /// Brings back such an object, and lets each mechanism fit it out.
    fn unpark(&mut self, entity: Entity);
    /// The entity of an object, unless it is gone or parked.
    fn find(&self, id: ObjectId) -> Option<Entity>;

    /// The saved id of a live object.
    fn id_of(&self, entity: Entity) -> ObjectId;

    /// The live objects with a component, in order of id. Query order is not the same after a load; this is.
    fn objects_with<C: Component>(&mut self) -> Vec<Entity>;

    /// The objects with component `P` whose turn it is in this tick, as [`Roster::due`] has it.
    fn due<P: Part>(&self, period: u64) -> Vec<(ObjectId, Entity)>;

    /// The context for a hook that belongs to an object: its owner acts, or else the player.
    fn context_of(&self, entity: Entity) -> Context;

    /// Whether all conditions hold, or why the first that fails does.
    fn holds(&mut self, conditions: &Conditions, context: Context) -> Outcome;

    /// Runs effects in order. They can change anything, and remove any object.
    fn apply(&mut self, effects: &Effects, context: Context);

    /// Runs scripts' handlers for an event at once. They can change anything, and remove any object.
    fn emit<E: Event>(&mut self, event: &E);

    /// The saved random stream with a name. Streams do not disturb each other.
    fn random(&mut self, name: &str) -> &mut Stream;

    /// Tells the player something. Notices are not part of the game's state.
    fn notify(&self, message: &Message);
}

impl GameWorld for World {
    fn tick(&self) -> u64 {
        self.resource::<Clock>().tick
    }

    fn hour(&self) -> u8 {
        (crate::calendar::minutes(self) / 60 % 24) as u8
    }

    fn definitions(&self) -> Definitions {
        self.resource::<Definitions>().clone()
    }

    fn part_of<P: Part>(&self, entity: Entity) -> Option<&P> {
        self.resource::<Definitions>().part(*self.get::<DefinitionId>(entity)?)
    }

    fn scenario(&self) -> Option<Id<Scenario>> {
        self.resource::<crate::scenario::Playing>().scenario
    }

    fn player(&self) -> ObjectId {
        self.resource::<crate::factions::Player>().0
    }

    fn spawn_object(&mut self, definition: DefinitionId, components: impl Bundle) -> Entity {
        crate::objects::spawn(self, (definition, components))
    }

    fn redefine(&mut self, entity: Entity, definition: DefinitionId) {
        crate::objects::redefine(self, entity, definition);
    }

    fn remove_object(&mut self, entity: Entity) {
        crate::objects::remove(self, entity);
    }

    fn park(&mut self, entity: Entity) {
        crate::objects::set_parked(self, entity, true);
    }

    fn unpark(&mut self, entity: Entity) {
        crate::objects::unpark(self, entity);
    }

    fn find(&self, id: ObjectId) -> Option<Entity> {
        self.resource::<Objects>().live(id)
    }

    fn id_of(&self, entity: Entity) -> ObjectId {
        self.get(entity).copied().unwrap_or_default()
    }

    fn objects_with<C: Component>(&mut self) -> Vec<Entity> {
        let mut found: Vec<_> = self
            .query_filtered::<(&ObjectId, Entity), With<C>>()
            .iter(self)
            .map(|(id, entity)| (*id, entity))
            .collect();
        found.sort_unstable_by_key(|(id, _)| *id);
        found.into_iter().map(|(_, entity)| entity).collect()
    }

    fn due<P: Part>(&self, period: u64) -> Vec<(ObjectId, Entity)> {
        let definitions = self.resource::<Definitions>();
        self.resource::<Roster>().due(self.tick(), period, |sort| definitions.part::<P>(sort.definition).is_some())
    }

    fn context_of(&self, entity: Entity) -> Context {
        let faction = self.get::<Owner>(entity).map_or_else(|| self.player(), |owner| owner.0);
        Context { faction, entity: Some(self.id_of(entity)) }
    }

    fn holds(&mut self, conditions: &Conditions, context: Context) -> Outcome {
        crate::functions::holds(self, &conditions.0, context)
    }

    fn apply(&mut self, effects: &Effects, context: Context) {
        crate::functions::apply(self, &effects.0, context);
    }

    fn emit<E: Event>(&mut self, event: &E) {
        crate::events::emit(self, event);
    }

    fn random(&mut self, name: &str) -> &mut Stream {
        self.resource_mut::<crate::random::Streams>().into_inner().named(name)
    }

    fn notify(&self, message: &Message) {
        let reports = self.resource::<Reports>();
        reports.send(Output::Notice(message.render(self.resource(), &reports.language)));
    }
}
