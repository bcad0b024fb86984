//! Needs: levels from 0 to 1 that a unit has, and that change with time and place. Jobs and scripts restore them.

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use modstead_content::{Diagnostic, Duration, Effects, Id, IdMap, Kind, TICKS_PER_SECOND};
use modstead_runtime::{Access, Caller, DefinitionId, Engine, GameWorld, Live, ObjectId, Part, Phase, ScriptResult};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::layers::{Curve, LayerKind, Layers};
use crate::multipliers::{self, Multiplier};
use crate::terrain::fine_cell;
use crate::units::Walker;

/// Each unit's needs change once in so many ticks, and not all in the same one.
const INTERVAL: u64 = TICKS_PER_SECOND as u64;

/// Something that a unit must keep up, such as food, rest or health. Its level is from 0 to 1, and starts at 1.
#[derive(Deserialize, JsonSchema)]
pub struct Need {
    /// What it is, for players.
    pub description: Option<String>,
    /// How much it changes in a day; -1 empties it.
    #[schemars(range(min = -1e6, max = 1e6))]
    pub daily: f64,
    /// These multiply that.
    #[serde(default)]
    pub multipliers: Vec<Id<Multiplier>>,
    /// A further change in a day, from a layer where the unit is.
    pub place: Option<Exposure>,
    /// Runs for the unit, as `ctx.entity`, when the level falls to 0, and again and again while it stays there.
    #[serde(default)]
    pub empty: Effects,
    /// The time between two runs of those. It is rounded up to whole seconds.
    #[serde(default = "ten_seconds")]
    pub every: Duration,
}

fn ten_seconds() -> Duration {
    Duration::seconds(10)
}

impl Kind for Need {
    const NAME: &'static str = "need";
}

/// A change that follows a layer.
#[derive(Deserialize, JsonSchema)]
pub struct Exposure {
    /// The layer.
    pub layer: Id<LayerKind>,
    /// Pairs of the layer's value and the change in a day, with straight lines between them.
    pub curve: Curve,
}

/// The needs that a unit has.
#[derive(Deserialize, JsonSchema)]
pub struct Needs {
    /// Each of them.
    pub of: Vec<Id<Need>>,
}

impl Part for Needs {
    const NAME: &'static str = "needs";
}

/// The levels that are not 1. One under 0 stands for 0, and counts the seconds since `empty` ran.
#[derive(Component, Default, Serialize, Deserialize)]
struct Levels(BTreeMap<Id<Need>, f32>);

/// Adds the mechanism.
pub fn register(engine: &mut Engine) {
    engine
        .kind::<Need>()
        .component::<Needs>(&["unit"])
        .check(|definitions, problems| {
            for (&id, need) in definitions.all::<Need>() {
                problems.extend(
                    need.place
                        .iter()
                        .filter_map(|it| it.curve.mistake())
                        .map(|it| it.at(&definitions.origin(id, "place"))),
                );
            }
        })
        .saved_component::<Levels>("needs")
        .review(|world, review| {
            review.state_of::<Needs, Levels>(world);
            review.each(world, |review, Levels(levels)| {
                review.keep_keys(levels, |_| 1, |level, other| *level = level.min(other))
            });
        })
        .system(Phase::Progress, change_needs)
        .effect(
            "change_needs",
            "Adds these to the levels of the hook's unit, where it has them.",
            |world, context, changes: IdMap<Need, f64>| {
                let Some(unit) = context.entity.and_then(|id| world.find(id)) else { return };
                changes.iter().for_each(|(need, by)| change(world, unit, *need, *by));
            },
        )
        .function("Entity:needs()", Access::Read, "The level of each of its needs, from 0 to 1.", levels)
        .function(
            "Entity:set_need(need, level)",
            Access::Write,
            "Sets one of a unit's levels, within 0 and 1.",
            set_level,
        );
}

/// The level of a need, if the object has it.
pub fn level(world: &World, unit: Entity, need: Id<Need>) -> Option<f64> {
    world.part_of::<Needs>(unit)?.of.contains(&need).then(|| stored(world, unit, need).max(0.0))
}

fn stored(world: &World, unit: Entity, need: Id<Need>) -> f64 {
    world.get::<Levels>(unit).and_then(|levels| levels.0.get(&need).copied()).unwrap_or(1.0).into()
}

fn store(world: &mut World, unit: Entity, need: Id<Need>, level: f64) {
    let mut unit = world.entity_mut(unit);
    let mut levels = unit.entry::<Levels>().or_default().into_mut();
    _ = if level >= 1.0 { levels.0.remove(&need) } else { levels.0.insert(need, level as f32) };
}

/// Adds to the level of a need, if the object has it.
pub fn change(world: &mut World, unit: Entity, need: Id<Need>, by: f64) {
    if let Some(old) = level(world, unit, need).filter(|old| *old > 0.0 || by > 0.0) {
        store(world, unit, need, (old + by).max(0.0));
    }
}

fn change_needs(world: &mut World, units: &mut QueryState<(&ObjectId, &DefinitionId), With<Walker>>) {
    let (definitions, tick) = (world.definitions(), world.tick());
    let share_of_day = INTERVAL as f64 / f64::from(definitions.content().vocabulary.day.0);
    let due = units.iter(world).filter(|(id, _)| (tick + id.0).is_multiple_of(INTERVAL));
    let mut due: Vec<_> =
        due.filter_map(|(id, definition)| Some((*id, definitions.part::<Needs>(*definition)?))).collect();
    due.sort_unstable_by_key(|(id, _)| *id);
    for (id, needs) in due {
        for need_id in distinct(&needs.of) {
            // Effects can remove any object, so it is looked up afresh.
            let (Some(unit), need) = (world.find(id), &definitions.all::<Need>()[&need_id]) else { break };
            let stored = stored(world, unit, need_id);
            let by = daily_change(world, unit, need) * share_of_day;
            // One that a script has emptied must be felt before it recovers.
            if stored != 0.0 && stored.max(0.0) + by > 0.0 {
                store(world, unit, need_id, stored.max(0.0) + by);
            } else if stored >= 0.0 || -stored * INTERVAL as f64 >= f64::from(need.every.0) {
                store(world, unit, need_id, -1.0);
                world.apply(&need.empty, world.context_of(unit));
            } else {
                store(world, unit, need_id, stored - 1.0);
            }
        }
    }
}

/// Two mods may each have added the same id to a list.
fn distinct<K>(ids: &[Id<K>]) -> impl Iterator<Item = Id<K>> {
    ids.iter().enumerate().filter(|(at, id)| !ids[..*at].contains(id)).map(|(_, id)| *id)
}

fn daily_change(world: &World, unit: Entity, need: &Need) -> f64 {
    let exposure = need.place.as_ref().zip(world.get::<Walker>(unit)).map_or(0.0, |(place, walker)| {
        place.curve.at(world.resource::<Layers>().under(place.layer, fine_cell(walker.point())).into()).clamp(-1e6, 1e6)
    });
    distinct(&need.multipliers).fold(need.daily, |daily, id| daily * multipliers::value(world, Some(unit), id))
        + exposure
}

fn levels(caller: &mut Caller, Live { entity, .. }: Live) -> ScriptResult<IdMap<Need, f64>> {
    let listed = caller.world.part_of::<Needs>(entity).into_iter().flat_map(|needs| &needs.of);
    Ok(listed.filter_map(|need| Some((*need, level(caller.world, entity, *need)?))).collect())
}

fn set_level(caller: &mut Caller, unit: Live, need: Id<Need>, new: f64) -> ScriptResult<()> {
    let old = level(caller.world, unit.entity, need);
    let old =
        old.ok_or_else(|| Diagnostic::error(format!("`{}` does not have the need `{need}`", unit.definition.id)))?;
    change(caller.world, unit.entity, need, new - old);
    Ok(())
}
