//! Enemies, and the weapons that strike them.

use std::collections::BTreeSet;

use bevy_ecs::prelude::*;
use modstead_content::{Diagnostic, Duration, Kind, OrderedMap};
use modstead_runtime::{
    Access, Caller, Definitions, Engine, GameWorld, LiveFaction, ObjectId, Owner, Part, Phase, Roster, ScriptResult,
    Sort,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Durability, harm, share_left};
use crate::buildings::is_operating;
use crate::layers::Worked;
use crate::multipliers::{self, Affects};
use crate::position::{self, Object};
use crate::units::Unit;

/// Each weapon looks for a target once in so many ticks.
const INTERVAL: u64 = 5;

/// Strikes what its unit has set out to attack, or else the nearest enemy unit in range. Walls do not stop it. Its rate is
/// how often it strikes, and its yield how hard.
#[derive(Deserialize, JsonSchema)]
pub struct Weapon {
    /// The points that each blow deals.
    #[schemars(range(min = 0, max = 1e9))]
    pub damage: f64,
    /// The time between blows.
    pub every: Duration,
    /// How far it reaches, in cells from its middle.
    #[schemars(range(min = 0, max = 128))]
    pub range: f64,
}

impl Part for Weapon {
    const NAME: &'static str = "weapon";
}

/// The ticks until a weapon can strike again.
#[derive(Component, Serialize, Deserialize)]
struct Recovery(f64);

#[derive(Component, Default, Serialize, Deserialize)]
struct Enemies(BTreeSet<ObjectId>);

pub(super) fn register(engine: &mut Engine) {
    engine
        .component::<Weapon>(&["building", Unit::NAME])
        .saved_component::<Recovery>("recovery")
        .saved_component::<Enemies>("enemies")
        .system(Phase::Act, strike)
        .function(
            "Faction:set_enemy(other, is_enemy)",
            Access::Write,
            "Makes two factions each other's enemies, or no longer.",
            set_enemy,
        )
        .function(
            "Faction:is_enemy(other)",
            Access::Read,
            "Whether they are.",
            |caller: &mut Caller, one: LiveFaction, other: LiveFaction| {
                Ok(enemies(caller.world, one.id).any(|enemy| enemy == other.id))
            },
        );
}

/// A faction's enemies.
pub fn enemies(world: &World, faction: ObjectId) -> impl Iterator<Item = ObjectId> {
    world
        .find(faction)
        .and_then(|faction| world.get::<Enemies>(faction))
        .into_iter()
        .flat_map(|all| all.0.iter().copied())
}

/// Whether a target is in range of an object's weapon; nothing if it has none, or the target is no enemy left to strike.
pub fn can_strike(world: &World, armed: Entity, target: Entity) -> Option<bool> {
    let (weapon, Owner(side)) = (world.part_of::<Weapon>(armed)?, world.get(target)?);
    enemies(world, world.context_of(armed).faction)
        .find(|enemy| enemy == side)
        .and(share_left(world, target))
        .filter(|left| *left > 0.0)?;
    let gap = position::surroundings(world, target)?.squared_gap(position::cell(world, armed)?);
    Some(gap <= position::squared(Some(weapon.range)))
}

/// The sorts of a faction's enemies' units that can be harmed.
fn targets(world: &World, faction: ObjectId) -> Vec<Sort> {
    let is_mortal = |sort: &Sort| {
        sort.definition.kind == Unit::NAME
            && world.resource::<Definitions>().part::<Durability>(sort.definition).is_some()
    };
    let of =
        |enemy| world.resource::<Roster>().sorts().map(|(sort, _)| sort).filter(move |sort| sort.owner == Some(enemy));
    enemies(world, faction).flat_map(of).filter(is_mortal).collect()
}

fn strike(world: &mut World) {
    let mut all_targets = OrderedMap::default();
    for (id, _) in world.due::<Weapon>(INTERVAL) {
        // A blow runs scripts, which can remove any object, so each is looked up afresh.
        let Some(armed) = world.find(id).filter(|armed| is_operating(world, *armed)) else { continue };
        let Some(&Weapon { damage, every, range }) = world.part_of::<Weapon>(armed) else { continue };
        let rate = multipliers::rate::<Weapon>(world, armed);
        let wait = world.get::<Recovery>(armed).map_or(0.0, |recovery| recovery.0 - rate * INTERVAL as f64);
        let is_open = |target: &Entity| can_strike(world, armed, *target) == Some(true);
        let mut aim = || {
            let faction = world.context_of(armed).faction;
            let sorts = all_targets.entry(faction).or_insert_with(|| targets(world, faction)).iter().copied();
            let bounds = (position::cell(world, armed)?, position::squared(Some(range)));
            let nearest = || position::nearest(world, sorts, bounds, |(_, unit): Object| Some(unit).filter(is_open));
            crate::jobs::quarry(world, armed).filter(is_open).or_else(nearest)
        };
        let Some(target) = (wait <= 0.0 && rate > 0.0).then(&mut aim).flatten() else {
            let mut object = world.entity_mut(armed);
            _ = if wait > 0.0 { object.insert(Recovery(wait)) } else { object.remove::<Recovery>() };
            continue;
        };
        // Blows that fall between two looks are dealt together.
        let every = f64::from(every.0.max(1));
        let blows = (-wait / every).floor() + 1.0;
        world.entity_mut(armed).insert(Recovery(wait + blows * every));
        Worked::note(world, armed);
        harm(
            world,
            target,
            blows * damage * multipliers::product(world, armed, Weapon::NAME, Affects::Yield),
            Some(armed),
        );
        all_targets.clear();
    }
}

fn set_enemy(caller: &mut Caller, one: LiveFaction, other: LiveFaction, is_enemy: bool) -> ScriptResult<()> {
    if one.id == other.id {
        return Err(Diagnostic::error("a faction cannot be its own enemy"));
    }
    for (side, enemy) in [(one.entity, other.id), (other.entity, one.id)] {
        let mut side = caller.world.entity_mut(side);
        let Enemies(all) = side.entry::<Enemies>().or_default().into_mut().into_inner();
        _ = if is_enemy { all.insert(enemy) } else { all.remove(&enemy) };
    }
    Ok(())
}
