//! Damage to buildings and units, its repair, and who deals it to whom.

#[cfg(test)]
mod tests;
mod weapons;

use bevy_ecs::prelude::*;
use modstead_content::{Diagnostic, Duration, Effects, Id};
use modstead_runtime::{
    Access, Caller, DefinitionId, Definitions, Engine, EntityId, Event, GameWorld, Live, Part, ScriptResult,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use weapons::{Weapon, can_strike, enemies};

use crate::buildings::is_operating;
use crate::jobs::{self, Need, Offer, Shift, Workplace};
use crate::needs;
use crate::placement::Placed;

/// Lets a building or a unit be harmed.
#[derive(Deserialize, JsonSchema)]
pub struct Durability {
    /// The damage that destroys it.
    #[schemars(range(min = 0.001, max = 1e9))]
    pub points: f64,
    /// How long a unit with a job that works at `durability` takes to mend all of a building's. Without this, none does.
    pub repair: Option<Duration>,
    /// Damage lowers this need of a unit's instead, by its share of `points`, and the need's `empty` says what comes of it.
    pub need: Option<Id<needs::Need>>,
    /// Runs just before it is removed. What it holds then goes to its owner's stock, but not what it cost.
    #[serde(default)]
    pub destroyed: Effects,
}

impl Part for Durability {
    const NAME: &'static str = "durability";
}

/// The share of its points that an object has lost, which is over 0. So an edit of `points` destroys nothing.
#[derive(Component, Serialize, Deserialize)]
struct Wear(f64);

/// Something has taken damage. If that destroys it, it is removed once the handlers have run.
#[derive(Serialize, JsonSchema)]
struct Harmed {
    /// What has taken it.
    entity: EntityId,
    /// Whose weapon dealt it, if one did.
    by: Option<EntityId>,
    /// How much.
    points: f64,
}

impl Event for Harmed {
    const NAME: &'static str = "harmed";
}

/// Adds the mechanism.
pub fn register(engine: &mut Engine) {
    engine
        .component::<Durability>(&["building", "unit"])
        .check(|definitions, problems| {
            for (id, need) in definitions.parts::<Durability>().filter_map(|(id, it)| Some((id, it.need?))) {
                if definitions.part::<needs::Needs>(id).is_none_or(|needs| !needs.of.contains(&need)) {
                    let error = Diagnostic::error(format!("`{}` does not have the need `{need}`", id.id));
                    problems.push(error.at(&definitions.origin(id, "durability.need")));
                }
            }
        })
        .saved_component::<Wear>("wear")
        .review(|world, review| review.state_of::<Durability, Wear>(world))
        .on_spawn(|world, entity| {
            if world.get::<Wear>(entity).is_some()
                && world.get::<Placed>(entity).is_none()
                && world.part_of::<Durability>(entity).is_none()
            {
                world.entity_mut(entity).remove::<Wear>();
            }
        })
        .event::<Harmed>()
        .offer(Workplace {
            component: Durability::NAME,
            holds_goods: false,
            is_rated: true,
            offers,
            work: Some(repair),
            receive: None,
        })
        .function(
            "Entity:durability()",
            Access::Read,
            "The points that it has left, and those that it has when whole.",
            points,
        )
        .function("Entity:harm(points)", Access::Write, "Deals it damage, or with a negative number mends it.", deal);
    weapons::register(engine);
}

fn wear(world: &World, entity: Entity) -> f64 {
    world.get::<Wear>(entity).map_or(0.0, |wear| wear.0)
}

fn set_wear(world: &mut World, entity: Entity, share: f64) {
    let mut object = world.entity_mut(entity);
    _ = if share > 0.0 { object.insert(Wear(share.min(1.0))) } else { object.remove::<Wear>() };
}

/// The share of its points that an object has left, if it can be harmed.
pub fn share_left(world: &World, entity: Entity) -> Option<f64> {
    world
        .part_of::<Durability>(entity)?
        .need
        .map_or(Some(1.0 - wear(world, entity)), |need| needs::level(world, entity, need))
}

/// Deals damage to an object that can be harmed. That runs scripts, which can remove any object.
pub fn harm(world: &mut World, entity: Entity, points: f64, by: Option<Entity>) {
    let definitions = world.resource::<Definitions>().clone();
    let Some(durability) = world.get::<DefinitionId>(entity).and_then(|id| definitions.part::<Durability>(*id)) else {
        return;
    };
    let (id, before, share) = (world.id_of(entity), wear(world, entity), points / durability.points);
    match durability.need {
        Some(need) => needs::change(world, entity, need, -share),
        // Ten blows of a tenth leave nothing, whatever the rounding.
        None => set_wear(world, entity, if before + share > 1.0 - 1e-9 { 1.0 } else { before + share }),
    }
    // A handler or an effect may harm it further, which must not destroy it twice.
    if points <= 0.0 || before >= 1.0 {
        return;
    }
    let is_fatal = wear(world, entity) >= 1.0;
    jobs::touch(world, entity);
    world.emit(&Harmed { entity: EntityId(id), by: by.map(|by| EntityId(world.id_of(by))), points });
    let doomed = |world: &World| world.find(id).filter(|entity| is_fatal && wear(world, *entity) >= 1.0);
    doomed(world).into_iter().for_each(|entity| world.apply(&durability.destroyed, world.context_of(entity)));
    doomed(world).into_iter().for_each(|entity| world.remove_object(entity));
}

fn offers(world: &World, building: Entity, offers: &mut Vec<Offer>) {
    let lost = wear(world, building);
    if lost > 0.0
        && is_operating(world, building)
        && world.part_of::<Durability>(building).is_some_and(|it| it.repair.is_some())
    {
        offers.push(Offer { rank: (4.0 * (1.0 - lost)) as u8, need: Need::Work(1) });
    }
}

fn repair(world: &mut World, Shift { target, effort, .. }: Shift) -> Option<f64> {
    let whole =
        f64::from(world.part_of::<Durability>(target).filter(|_| is_operating(world, target))?.repair?.0.max(1));
    let left = wear(world, target) * whole - effort;
    set_wear(world, target, if left > 1e-6 { left / whole } else { 0.0 });
    (left > 1e-6).then_some(left)
}

fn points(caller: &mut Caller, Live { entity, .. }: Live) -> ScriptResult<(Option<f64>, Option<f64>)> {
    let whole = caller.world.part_of::<Durability>(entity).map(|durability| durability.points);
    // A share is not exact, and whole numbers should come back as they went in.
    Ok((whole.zip(share_left(caller.world, entity)).map(|(whole, share)| (whole * share * 1e4).round() / 1e4), whole))
}

fn deal(caller: &mut Caller, victim: Live, points: f64) -> ScriptResult<()> {
    caller.charge(50);
    if caller.world.part_of::<Durability>(victim.entity).is_none() {
        return Err(Diagnostic::error(format!("`{}` has no `durability`", victim.definition.id)));
    }
    harm(caller.world, victim.entity, points, None);
    Ok(())
}
