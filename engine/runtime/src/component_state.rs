//! The saved state of mods' own components, as `[component.NAME.state]` declares it.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use modstead_content::schema::Type;
use modstead_content::{Checker, Diagnostic, Entry, Node, Scope, Text, Value, Vocabulary, short_name};
use serde::{Deserialize, Serialize};

use crate::{Access, Caller, DefinitionId, Definitions, Engine, GameWorld, Live, Review, ScriptResult};

/// By component, the state fields that a script has set. A field that is no longer declared, or no longer fits its
/// type, is parked.
#[derive(Component, Default, Serialize, Deserialize)]
pub struct ComponentState(BTreeMap<Text, BTreeMap<Text, Node>>);

pub(crate) fn register(engine: &mut Engine) {
    engine
        .saved_component::<ComponentState>("component_state")
        .review(review)
        .function(
            "Entity:component(name) -> table<string, any>?",
            Access::Read,
            "A component of its definition, or nil.",
            component,
        )
        .function(
            "Entity:state(component) -> table<string, any>",
            Access::Read,
            "A copy of the state of one of a mod's components.",
            state,
        )
        .function(
            "Entity:set_state(component, fields: table<string, any>)",
            Access::Write,
            "Changes some fields of that state. `false` clears one that is not a boolean.",
            set_state,
        );
}

impl Caller<'_> {
    /// The key under which definitions hold the component that the running script means by a name.
    pub fn component_key<'d>(&self, definitions: &'d Definitions, name: &str) -> ScriptResult<&'d str> {
        key(&definitions.content().vocabulary, self.scope(), name)
    }
}

/// The key under which definitions hold the component that a mod means by a name.
pub(crate) fn key<'v>(vocabulary: &'v Vocabulary, scope: &Scope, name: &str) -> ScriptResult<&'v str> {
    let position = vocabulary.resolve(scope, "component", name, &vocabulary.components)?;
    Ok(short_name(vocabulary.components.get_index(position).expect("just found").0))
}

/// Drops the state of the components that an object has, and that it will not have as another definition.
pub(crate) fn keep_only_for(world: &mut World, entity: Entity, new: DefinitionId) {
    let (definitions, old) = (world.definitions(), world.get::<DefinitionId>(entity).copied().unwrap_or(new));
    let has = |id: DefinitionId, key: &str| definitions.node(id).is_some_and(|node| node.get(key).is_some());
    if let Some(mut state) = world.get_mut::<ComponentState>(entity) {
        state.0.retain(|key, _| has(new, key) || !has(old, key));
    }
}

fn component(caller: &mut Caller, entity: Live, name: Text) -> ScriptResult<Node> {
    let definitions = caller.world.definitions();
    let key = caller.component_key(&definitions, &name)?;
    Ok(definitions.node(entity.definition).and_then(|node| node.get(key)).cloned().unwrap_or_default())
}

fn state_type<'d>(
    definitions: &'d Definitions,
    scope: &Scope,
    entity: Live,
    name: &str,
) -> ScriptResult<(&'d str, &'d Type)> {
    let vocabulary = &definitions.content().vocabulary;
    let key = key(vocabulary, scope, name)?;
    if definitions.node(entity.definition).is_none_or(|node| node.get(key).is_none()) {
        return Err(Diagnostic::error(format!("`{}` has no component `{key}`", entity.definition.id)));
    }
    let ty = vocabulary.components.get(key).and_then(|component| component.state.as_ref());
    Ok((key, ty.ok_or_else(|| Diagnostic::error(format!("the component `{key}` declares no state")))?))
}

fn state(caller: &mut Caller, entity: Live, name: Text) -> ScriptResult<Node> {
    let definitions = caller.world.definitions();
    let (key, ty) = state_type(&definitions, caller.scope(), entity, &name)?;
    let set = caller.world.get::<ComponentState>(entity.entity).and_then(|all| all.0.get(key));
    let checked = |value, field: &modstead_content::schema::Field| {
        Checker::new(&definitions.content().vocabulary, caller.scope()).check_one(value, &field.ty, &field.name).ok()
    };
    let fields = ty.as_record().into_iter().flat_map(|record| &record.fields);
    Ok(Node::table(fields.filter_map(|field| {
        let value = set.and_then(|set| checked(set.get(&field.name)?, field));
        Some((field.name.clone(), value.or_else(|| checked(field.default.as_ref()?, field))?))
    })))
}

fn set_state(caller: &mut Caller, entity: Live, name: Text, mut fields: Node) -> ScriptResult<()> {
    let definitions = caller.world.definitions();
    let (key, ty) = state_type(&definitions, caller.scope(), entity, &name)?;
    // A table cannot hold nil, so `false` stands for it where it could mean nothing else.
    let is_cleared = |entry: &mut Entry| {
        let field = ty.as_record().and_then(|record| record.field(&entry.key));
        entry.node.value == Value::Bool(false)
            && field.is_some_and(|field| !matches!(field.ty, Type::Boolean | Type::Any | Type::Choice(_)))
    };
    let cleared: Vec<_> = match fields.is_table() {
        true => fields.edit_entries(|all| all.extract_if(.., is_cleared).collect()),
        false => Vec::new(),
    };
    let checked =
        Checker::new(&definitions.content().vocabulary, caller.scope()).partial().check_one(&fields, ty, "fields")?;
    let mut object = caller.world.entity_mut(entity.entity);
    let state = object.entry::<ComponentState>().or_default().into_mut().into_inner().0.entry(key.into()).or_default();
    let mut growth =
        -cleared.iter().filter_map(|entry| state.remove(&entry.key)).map(|old| old.weight_bytes() as i64).sum::<i64>();
    for Entry { key, node, .. } in checked.entries().iter().filter(|entry| fields.get(&entry.key).is_some()) {
        let old = state.insert(key.clone(), node.clone());
        growth += node.weight_bytes() as i64 - old.map_or(0, |old| old.weight_bytes() as i64);
    }
    if growth == 0 { Ok(()) } else { caller.hold_in(entity.entity, growth) }
}

fn review(world: &mut World, review: &mut Review<'_>) {
    let (definitions, engine) = (review.definitions, Scope::engine());
    let vocabulary = &definitions.content().vocabulary;
    let mut query =
        world.query_filtered::<(&DefinitionId, &mut ComponentState), Allow<bevy_ecs::entity_disabling::Disabled>>();
    for (definition, mut all) in query.iter_mut(world) {
        if review.is_renaming() {
            for (key, state) in std::mem::take(&mut all.0) {
                all.0.entry(review.new_name("component", &key).unwrap_or(&key).clone()).or_default().extend(state);
            }
        }
        let node = definitions.node(*definition);
        all.0.retain(|key, state| {
            let record = vocabulary.components.get(key).and_then(|component| component.state.as_ref()?.as_record());
            state.retain(|name, value| {
                let Some(field) = record.and_then(|record| record.field(name)) else {
                    return record.is_none() || review.keep_parked(&format!("state `{name}` of"), key, 1);
                };
                review.rename_within(value, &field.ty);
                Checker::new(vocabulary, &engine).check_one(value, &field.ty, name).is_ok()
                    || review.keep_parked(&format!("state `{name}` of"), key, 1)
            });
            (record.is_some() && node.is_none_or(|node| node.get(key).is_some()))
                || review.keep_parked("state of", key, 1)
        });
    }
}
