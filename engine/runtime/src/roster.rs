//! The live objects by what they are and whose, so that finding some never means looking at all.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use modstead_content::{Diagnostic, OrderedMap, TICKS_PER_SECOND, Text};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    Access, Caller, Data, DefinitionId, Engine, EntityId, FactionId, GameWorld, ObjectId, Owner, ScriptResult,
};

/// Objects take turns by their ids, so that what each does once a second is spread over its ticks.
const TURNS: u64 = TICKS_PER_SECOND as u64;

/// What an object is, and whose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sort {
    /// What it was made from.
    pub definition: DefinitionId,
    /// Its faction.
    pub owner: Option<ObjectId>,
}

impl Sort {
    /// An object's, unless it was made from no definition.
    pub fn of(world: &World, entity: Entity) -> Option<Self> {
        Some(Self { definition: *world.get(entity)?, owner: world.get::<Owner>(entity).map(|owner| owner.0) })
    }
}

/// The live objects of each sort. Sorts are in no particular order.
#[derive(Resource, Default)]
pub struct Roster(OrderedMap<Sort, BTreeMap<(u8, ObjectId), Entity>>);

impl Roster {
    /// The sorts of which there are any, with how many.
    pub fn sorts(&self) -> impl Iterator<Item = (Sort, usize)> {
        self.0.iter().map(|(sort, members)| (*sort, members.len())).filter(|(_, count)| *count > 0)
    }

    /// The objects of a sort, in no particular order.
    pub fn members(&self, sort: Sort) -> impl Iterator<Item = (ObjectId, Entity)> {
        self.0.get(&sort).into_iter().flatten().map(|((_, id), entity)| (*id, *entity))
    }

    /// The objects of some sorts, oldest first.
    pub fn all(&self, is_wanted: impl FnMut(Sort) -> bool) -> Vec<(ObjectId, Entity)> {
        self.due(0, 1, is_wanted)
    }

    /// Those whose turn it is in a tick, oldest first. Each has one in every `period` ticks, which must divide a second
    /// or be whole seconds.
    pub fn due(&self, tick: u64, period: u64, mut is_wanted: impl FnMut(Sort) -> bool) -> Vec<(ObjectId, Entity)> {
        let (step, mut found) = (period.min(TURNS), Vec::new());
        for (_, members) in self.0.iter().filter(|(sort, members)| !members.is_empty() && is_wanted(**sort)) {
            for turn in ((step - tick % step) % step..TURNS).step_by(step as usize).map(|turn| turn as u8) {
                let all = members.range((turn, ObjectId(0))..(turn + 1, ObjectId(0)));
                let due = all.filter(|((_, id), _)| period == step || id.is_due(tick, period));
                found.extend(due.map(|((_, id), entity)| (*id, *entity)));
            }
        }
        found.sort_by_key(|(id, _)| *id);
        found
    }
}

pub(crate) fn register(engine: &mut Engine) {
    engine
        .cache::<Roster>()
        .function("game.entities(filter)", Access::Read, "The entities that pass a filter, oldest first.", entities)
        .function(
            "game.count(filter)",
            Access::Read,
            "How many pass a filter. It is as quick for many as for few.",
            count,
        );
}

/// Enters an object, or strikes it off.
pub(crate) fn set(world: &mut World, entity: Entity, is_live: bool) {
    let (Some(sort), id) = (Sort::of(world, entity), world.id_of(entity)) else { return };
    let (members, key) =
        (world.resource_mut::<Roster>().into_inner().0.entry(sort).or_default(), (id.since_turn(0, TURNS) as u8, id));
    _ = if is_live { members.insert(key, entity) } else { members.remove(&key) };
}

/// Enters every live object anew.
pub(crate) fn rebuild(world: &mut World) {
    let mut roster = Roster::default();
    for (&id, entity, &definition, owner) in
        world.query::<(&ObjectId, Entity, &DefinitionId, Option<&Owner>)>().iter(world)
    {
        let sort = Sort { definition, owner: owner.map(|owner| owner.0) };
        roster.0.entry(sort).or_default().insert((id.since_turn(0, TURNS) as u8, id), entity);
    }
    world.insert_resource(roster);
}

/// Which entities a script means.
#[derive(Default, Deserialize, JsonSchema)]
pub struct Filter {
    /// Only those of this kind.
    kind: Option<String>,
    /// Only those made from this definition.
    definition: Option<String>,
    /// Only those whose definition has this component.
    component: Option<String>,
    /// Only this faction's.
    owner: Option<FactionId>,
}

impl Filter {
    /// The sorts that pass, with how many there are of each.
    pub fn sorts(self, caller: &Caller) -> ScriptResult<OrderedMap<Sort, usize>> {
        let definitions = caller.world.definitions();
        let (vocabulary, scope) = (&definitions.content().vocabulary, caller.scope());
        let kind = self.kind.map(|name| vocabulary.kind(scope, &name)).transpose()?;
        let wanted: Option<&Text> = match (kind, self.definition) {
            (Some(kind), Some(name)) => Some(vocabulary.reference(scope, kind, &name)?),
            (None, Some(name)) => {
                let found = vocabulary.object_kinds().find_map(|kind| vocabulary.reference(scope, kind, &name).ok());
                Some(found.ok_or_else(|| Diagnostic::error(format!("no kind of entity has a definition `{name}`")))?)
            }
            (_, None) => None,
        };
        let component = self.component.map(|name| crate::component_state::key(vocabulary, scope, &name)).transpose()?;
        let passes = |(Sort { definition, owner }, _): &(Sort, usize)| {
            caller.charge(4);
            self.owner.is_none_or(|wanted| *owner == Some(wanted.0))
                && wanted.is_none_or(|id| id == definition.id.as_str())
                && kind.is_none_or(|kind| definitions.content().engine_kind(&definition.kind) == Some(kind))
                && component.is_none_or(|key| definitions.node(*definition).is_some_and(|node| node.get(key).is_some()))
        };
        Ok(caller.world.resource::<Roster>().sorts().filter(passes).collect())
    }
}

fn entities(caller: &mut Caller, filter: Option<Data<Filter>>) -> ScriptResult<Vec<EntityId>> {
    let sorts = filter.map(|filter| filter.0).unwrap_or_default().sorts(caller)?;
    caller.charge(2 * sorts.values().sum::<usize>());
    let all = caller.world.resource::<Roster>().all(|sort| sorts.contains_key(&sort));
    Ok(all.into_iter().map(|(id, _)| EntityId(id)).collect())
}

fn count(caller: &mut Caller, filter: Option<Data<Filter>>) -> ScriptResult<i64> {
    Ok(filter.map(|filter| filter.0).unwrap_or_default().sorts(caller)?.values().sum::<usize>() as i64)
}
