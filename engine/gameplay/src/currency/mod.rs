//! Each faction's currency: one whole number, which a mod names as it likes.

use bevy_ecs::prelude::*;
use modstead_runtime::{Access, Caller, Engine, GameWorld, LiveFaction, Message, ObjectId, Outcome, ScriptResult};
use serde::{Deserialize, Serialize};

/// The most that Lua's numbers hold exactly.
const MAX_BALANCE: i64 = 1 << 53;

#[derive(Component, Serialize, Deserialize)]
struct Currency(i64);

/// What a faction has. It is negative in debt.
pub fn balance(world: &World, faction: ObjectId) -> i64 {
    world.find(faction).and_then(|entity| world.get::<Currency>(entity)).map_or(0, |currency| currency.0)
}

/// Adds to a faction's currency, or takes from it.
pub fn add(world: &mut World, faction: ObjectId, amount: i64) {
    let sum = balance(world, faction).saturating_add(amount).clamp(-MAX_BALANCE, MAX_BALANCE);
    if let Some(entity) = world.find(faction) {
        world.entity_mut(entity).insert(Currency(sum));
    }
}

/// Whether a faction has at least so much.
pub fn has(world: &World, faction: ObjectId, amount: i64) -> Outcome {
    let balance = balance(world, faction);
    if balance >= amount {
        Ok(())
    } else {
        Err(Message::new("too_poor").with("price", amount).with("balance", balance))
    }
}

/// Adds the mechanism.
pub fn register(engine: &mut Engine) {
    engine
        .texts(include_str!("en.ftl"))
        .saved_component::<Currency>("currency")
        .condition("has_currency", "The faction has at least this much.", |world, context, amount| {
            has(world, context.faction, amount)
        })
        .effect(
            "add_currency",
            "Gives the faction this much. A negative amount can put it in debt.",
            |world, context, amount| {
                add(world, context.faction, amount);
            },
        )
        .function("Faction:currency()", Access::Read, "How much it has.", currency)
        .function("Faction:add_currency(amount)", Access::Write, "Gives it some, or takes some away.", add_currency);
}

fn currency(caller: &mut Caller, faction: LiveFaction) -> ScriptResult<i64> {
    Ok(balance(caller.world, faction.id))
}

fn add_currency(caller: &mut Caller, faction: LiveFaction, amount: i64) -> ScriptResult<()> {
    add(caller.world, faction.id, amount);
    Ok(())
}
