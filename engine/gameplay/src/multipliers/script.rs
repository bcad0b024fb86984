//! The Lua functions that read and set multipliers.

use modstead_content::{Diagnostic, Id, Text};
use modstead_runtime::{Access, Caller, Data, DefinitionId, Engine, GameWorld, Live, ObjectId, ScriptResult};
use schemars::JsonSchema;
use serde::Serialize;

use super::{Affects, Link, MAX_VALUE, Multiplier, WorldValues, is_listed, links_of, product, set, value};

#[derive(Serialize, JsonSchema)]
struct Factor {
    component: &'static str,
    multiplier: Id<Multiplier>,
    value: f64,
}

pub(super) fn register(engine: &mut Engine) {
    engine
        .function("game.multiplier(multiplier)", Access::Read, "A multiplier's value for the world.", of_world)
        .function(
            "game.set_multiplier(multiplier, value)",
            Access::Write,
            "Sets a multiplier for the world. Nil takes that back.",
            for_world,
        )
        .function(
            "Object:set_multiplier(multiplier, value)",
            Access::Write,
            "Sets one of an entity's multipliers, or any for all that a faction owns. Nil takes that back.",
            for_object,
        )
        .function(
            "Entity:multipliers()",
            Access::Read,
            "Each multiplier of each of its components, with its value now.",
            listed,
        )
        .function(
            "Entity:rate(component)",
            Access::Read,
            "The products of a component's multipliers: its rate, and its yield.",
            rate,
        );
}

fn checked(value: Option<f64>) -> ScriptResult<Option<f64>> {
    match value {
        Some(value) if !(0.0..=MAX_VALUE).contains(&value) => {
            Err(Diagnostic::error(format!("a multiplier must be from 0 to {MAX_VALUE}, not {value}")))
        }
        _ => Ok(value),
    }
}

fn of_world(caller: &mut Caller, id: Id<Multiplier>) -> ScriptResult<f64> {
    Ok(value(caller.world, None, id))
}

fn for_world(caller: &mut Caller, id: Id<Multiplier>, value: Option<f64>) -> ScriptResult<()> {
    checked(value).map(|value| caller.world.resource_mut::<WorldValues>().0.set(id, value))
}

fn for_object(caller: &mut Caller, object: ObjectId, id: Id<Multiplier>, value: Option<f64>) -> ScriptResult<()> {
    let holder = caller.entity_of(object)?;
    if let Some(&definition) = caller.world.get::<DefinitionId>(holder)
        && value.is_some()
        && !is_listed(&caller.world.definitions(), definition, id)
    {
        let error = Diagnostic::error(format!("no component of `{}` goes by `{id}`", definition.id));
        return Err(error.help("list it under `rates.of.COMPONENT`, by a patch if need be"));
    }
    checked(value).map(|value| set(caller.world, holder, id, value))
}

fn listed(caller: &mut Caller, entity: Live) -> ScriptResult<Data<Vec<Factor>>> {
    let factor = |&Link { component, multiplier, .. }: &_| Factor {
        component,
        multiplier,
        value: value(caller.world, Some(entity.entity), multiplier),
    };
    Ok(Data(links_of(caller.world, entity.entity).iter().map(factor).collect()))
}

fn rate(caller: &mut Caller, entity: Live, component: Text) -> ScriptResult<(f64, f64)> {
    let definitions = caller.world.definitions();
    let key = caller.component_key(&definitions, &component)?;
    Ok([Affects::Rate, Affects::Yield].map(|affects| product(caller.world, entity.entity, key, affects)).into())
}
