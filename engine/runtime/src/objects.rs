//! Objects: entities with a saved id that is never reused. One whose definition is missing is parked, not removed.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use modstead_content::{Diagnostic, Node, OrderedMap, field_type};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::engine::EngineRef;

use crate::{
    Access, Caller, DefinitionId, Definitions, Engine, FactionId, GameWorld, Live, Parked, Review, ScriptResult, roster,
};

/// Names an object in saves, commands and scripts. No object has the default id.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId(pub u64);

impl ObjectId {
    /// Objects with neighbouring ids lie together in memory, so this many take their turns together.
    const TOGETHER: u64 = 32;

    /// How many ticks ago it last had its turn, of which it has one in every `period`.
    pub fn since_turn(self, tick: u64, period: u64) -> u64 {
        (tick + self.0 / Self::TOGETHER) % period
    }

    /// Whether it has that turn now.
    pub fn is_due(self, tick: u64, period: u64) -> bool {
        self.since_turn(tick, period) == 0
    }
}

/// In a save an id is a number; in the value tree it stays an object, so that scripts get a handle for it.
impl Serialize for ObjectId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_map([(Node::OBJECT_KEY, self.0)])
        } else {
            self.0.serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for ObjectId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Node::deserialize(deserializer)?.value {
            modstead_content::Value::Object(id) => Ok(Self(id)),
            modstead_content::Value::Integer(id) => Ok(Self(id as u64)),
            _ => Err(serde::de::Error::custom("not an object's id")),
        }
    }
}

/// An [`ObjectId`] that scripts see as an `Entity`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct EntityId(pub ObjectId);
field_type!(EntityId, "entity");

/// The faction that an object belongs to.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Owner(pub ObjectId);

/// Every object, parked ones too.
#[derive(Resource, Default)]
pub(crate) struct Objects {
    /// With whether each is parked.
    entities: OrderedMap<ObjectId, (Entity, bool)>,
    pub last_id: u64,
}

impl Objects {
    pub(crate) fn live(&self, id: ObjectId) -> Option<Entity> {
        self.entities.get(&id).filter(|(_, parked)| !parked).map(|(entity, _)| *entity)
    }

    pub(crate) fn live_or_parked(&self, id: ObjectId) -> Option<Entity> {
        self.entities.get(&id).map(|(entity, _)| *entity)
    }

    pub(crate) fn sorted(&self) -> Vec<(ObjectId, Entity)> {
        let mut all: Vec<_> = self.entities.iter().map(|(id, (entity, _))| (*id, *entity)).collect();
        all.sort_unstable_by_key(|(id, _)| *id);
        all
    }
}

pub(crate) fn register(engine: &mut Engine) {
    engine
        .cache::<Objects>()
        .saved_component::<DefinitionId>("definition")
        .saved_component::<Owner>("owner")
        .cache::<Parked>()
        .on_content(park_the_undefined)
        .review(review)
        .function("Object:id()", Access::Always, "A number that no other object of this game ever has.", id)
        .function("Object:exists()", Access::Read, "False once it is removed, and while it is parked.", exists)
        .function(
            "Entity:definition()",
            Access::Read,
            "The full id of the definition that it was made from.",
            definition,
        )
        .function("Entity:kind()", Access::Read, "The kind of its definition, such as `building`.", kind)
        .function("Entity:owner()", Access::Read, "The faction that it belongs to.", owner)
        .function("Entity:remove()", Access::Write, "Removes it for good.", remove_entity);
}

/// Gives an entity to an id, new or loaded.
pub(crate) fn insert(world: &mut World, id: ObjectId, components: impl Bundle) -> Entity {
    let entity = world.spawn((id, components)).id();
    world.resource_mut::<Objects>().entities.insert(id, (entity, false));
    entity
}

pub(crate) fn spawn(world: &mut World, components: impl Bundle) -> Entity {
    let mut objects = world.resource_mut::<Objects>();
    objects.last_id += 1;
    let id = ObjectId(objects.last_id);
    let entity = insert(world, id, components);
    fit(world, entity);
    entity
}

fn fit(world: &mut World, entity: Entity) {
    roster::set(world, entity, true);
    world.resource::<EngineRef>().clone().0.on_spawn.iter().for_each(|fit| fit(world, entity));
}

pub(crate) fn remove(world: &mut World, entity: Entity) {
    let id = world.id_of(entity);
    if world.resource_mut::<Objects>().entities.swap_remove(&id).is_some() {
        roster::set(world, entity, false);
        world.resource::<EngineRef>().clone().0.on_remove.iter().for_each(|release| release(world, entity));
        world.despawn(entity);
    }
}

pub(crate) fn redefine(world: &mut World, entity: Entity, definition: DefinitionId) {
    roster::set(world, entity, false);
    crate::component_state::keep_only_for(world, entity, definition);
    world.entity_mut(entity).insert(definition);
    fit(world, entity);
}

/// Hides an object from every query, or shows it again.
pub(crate) fn set_parked(world: &mut World, entity: Entity, parked: bool) {
    let id = world.id_of(entity);
    if std::mem::replace(&mut world.resource_mut::<Objects>().entities[&id].1, parked) != parked {
        roster::set(world, entity, !parked);
        let mut entity = world.entity_mut(entity);
        if parked {
            entity.insert(Disabled)
        } else {
            entity.remove::<Disabled>()
        };
    }
}

pub(crate) fn unpark(world: &mut World, entity: Entity) {
    set_parked(world, entity, false);
    fit(world, entity);
}

/// Each object that was made from a definition, parked ones too, with whether that is missing. In order of id.
fn with_definitions(world: &World) -> Vec<(Entity, DefinitionId, bool)> {
    let (definitions, mut verdicts) = (world.resource::<Definitions>(), OrderedMap::default());
    let judge = |(_, entity)| {
        let definition = *world.get::<DefinitionId>(entity)?;
        Some((
            entity,
            definition,
            *verdicts.entry(definition).or_insert_with(|| definitions.node(definition).is_none()),
        ))
    };
    world.resource::<Objects>().sorted().into_iter().filter_map(judge).collect()
}

fn park_the_undefined(world: &mut World) {
    with_definitions(world).into_iter().for_each(|(entity, _, is_missing)| set_parked(world, entity, is_missing));
    roster::rebuild(world);
}

fn review(world: &mut World, review: &mut Review<'_>) {
    for (entity, DefinitionId { kind, id }, is_missing) in with_definitions(world) {
        if let Some(new) = review.new_name(&kind, &id) {
            world.entity_mut(entity).insert(DefinitionId { kind, id: new.as_str().into() });
        } else if is_missing && !review.keep_parked(&kind, &id, 1) {
            remove(world, entity);
        }
    }
}

impl Caller<'_> {
    /// The entity of a faction or any other object that a script has named.
    pub fn entity_of(&self, object: ObjectId) -> ScriptResult<Entity> {
        self.world
            .find(object)
            .ok_or_else(|| Diagnostic::error(format!("object {} no longer exists, or is parked", object.0)))
    }
}

fn id(_: &mut Caller, object: ObjectId) -> ScriptResult<i64> {
    Ok(object.0 as i64)
}

fn exists(caller: &mut Caller, object: ObjectId) -> ScriptResult<bool> {
    Ok(caller.world.find(object).is_some())
}

fn definition(_: &mut Caller, entity: Live) -> ScriptResult<&'static str> {
    Ok(entity.definition.id.as_str())
}

fn kind(_: &mut Caller, entity: Live) -> ScriptResult<&'static str> {
    Ok(entity.definition.kind.as_str())
}

fn owner(caller: &mut Caller, entity: Live) -> ScriptResult<Option<FactionId>> {
    Ok(caller.world.get::<Owner>(entity.entity).map(|owner| FactionId(owner.0)))
}

fn remove_entity(caller: &mut Caller, entity: Live) -> ScriptResult<()> {
    caller.world.remove_object(entity.entity);
    Ok(())
}
