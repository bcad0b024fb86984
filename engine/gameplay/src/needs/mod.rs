//! Needs: levels from 0 to 1 that a unit has, and that change with time and place. Jobs and scripts restore them.

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use modstead_content::{Diagnostic, Duration, Effects, Id, IdMap, Kind, TICKS_PER_SECOND};
use modstead_runtime::{Access, Caller, Data, Definitions, Engine, GameWorld, Live, Part, Phase, ScriptResult};
use rayon::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::layers::{Curve, LayerKind};
use crate::multipliers::{Circumstances, Multiplier};

/// Each unit's needs change once in so many ticks, and not all in the same one.
const INTERVAL: u64 = TICKS_PER_SECOND as u64;
/// The stored level of a need whose `empty` effects are due.
const JUST_EMPTIED: f64 = -1.0;
/// Fewer units than this are done before another thread would have started on them.
const UNITS_PER_TASK: usize = 64;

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
    /// Further changes in a day, each under a name by which patches and panels know it.
    #[serde(default)]
    pub causes: BTreeMap<String, Cause>,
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

/// A change that follows one of a layer, another need or a multiplier.
#[derive(Deserialize, JsonSchema)]
pub struct Cause {
    /// Goes by this layer's value where the unit is.
    pub layer: Option<Id<LayerKind>>,
    /// Goes by this need's level, for a unit that has it.
    pub need: Option<Id<Need>>,
    /// Goes by this multiplier's value for the unit.
    pub multiplier: Option<Id<Multiplier>>,
    /// Pairs of that and the change in a day, with straight lines between them.
    pub curve: Curve,
}

impl Cause {
    fn daily(&self, unit: &Circumstances<'_>) -> f64 {
        let here = self.layer.and_then(|layer| unit.under(layer));
        let input = here.or_else(|| unit.level(self.need?)).or_else(|| Some(unit.value(self.multiplier?)));
        input.map_or(0.0, |input| self.curve.at(input).clamp(-1e6, 1e6))
    }

    fn mistake(&self) -> Option<Diagnostic> {
        let inputs = [self.layer.is_some(), self.need.is_some(), self.multiplier.is_some()];
        match inputs.into_iter().filter(|is_set| *is_set).count() {
            1 => self.curve.mistake(),
            _ => Some(Diagnostic::error("a cause needs exactly one of `layer`, `need` and `multiplier`")),
        }
    }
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
                for (name, cause) in &need.causes {
                    problems
                        .extend(cause.mistake().map(|it| it.at(&definitions.origin(id, &format!("causes.{name}")))));
                }
            }
        })
        .saved_component::<Levels>("needs")
        .review(|world, review| {
            review.state_of::<Needs, Levels>(world);
            review.each(world, |review, Levels(levels)| {
                review.keep_keys(levels, |_| 1, |level, other| *level = level.min(other))
            });
        })
        .on_spawn(|world, unit| {
            if world.get::<Levels>(unit).is_some() && world.part_of::<Needs>(unit).is_none() {
                world.entity_mut(unit).remove::<Levels>();
            }
        })
        .system(Phase::Progress, change_needs)
        .function(
            "Entity:need_causes(need)",
            Access::Read,
            "How much each of a need's `causes` now changes its level in a day.",
            causes,
        )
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

impl Levels {
    fn get(&self, need: Id<Need>) -> f64 {
        need.value_in(&self.0).map_or(1.0, |level| (*level).into())
    }

    fn set(&mut self, need: Id<Need>, level: f64) {
        match self.0.iter_mut().find(|(id, _)| **id == need) {
            Some(_) if level >= 1.0 => drop(self.0.remove(&need)),
            Some((_, old)) => *old = level as f32,
            None => self.0.extend((level < 1.0).then_some((need, level as f32))),
        }
    }
}

/// An object's needs, looked up once for many questions.
#[derive(Clone, Copy)]
pub struct Gauges<'w>(&'w [Id<Need>], Option<&'w Levels>);

impl<'w> Gauges<'w> {
    /// As they are now.
    pub fn of(world: &'w World, unit: Entity) -> Self {
        Self(world.part_of::<Needs>(unit).map_or(&[], |needs| &needs.of), world.get(unit))
    }

    /// The level of a need, if the object has it.
    pub fn level(self, need: Id<Need>) -> Option<f64> {
        self.0.contains(&need).then(|| self.1.map_or(1.0, |levels| levels.get(need).max(0.0)))
    }
}

/// The level of a need, if the object has it.
pub fn level(world: &World, unit: Entity, need: Id<Need>) -> Option<f64> {
    Gauges::of(world, unit).level(need)
}

/// Whether any of a definition's needs goes by a multiplier.
pub fn go_by(definitions: &Definitions, unit: modstead_runtime::DefinitionId, id: Id<Multiplier>) -> bool {
    let mut all =
        definitions.part::<Needs>(unit).into_iter().flat_map(|needs| &needs.of).filter_map(|id| definitions.get(*id));
    all.any(|need| need.multipliers.contains(&id) || need.causes.values().any(|cause| cause.multiplier == Some(id)))
}

/// Adds to the level of a need, if the object has it.
pub fn change(world: &mut World, unit: Entity, need: Id<Need>, by: f64) {
    if let Some(old) = level(world, unit, need).filter(|old| *old > 0.0 || by > 0.0) {
        world.entity_mut(unit).entry::<Levels>().or_default().get_mut().set(need, (old + by).max(0.0));
    }
}

fn change_needs(world: &mut World) {
    let (definitions, due) = (world.definitions(), world.due::<Needs>(INTERVAL));
    // All are worked out from the levels as they were, so the order of a unit's needs does not matter.
    let outlooks: Vec<_> = due.par_iter().with_min_len(UNITS_PER_TASK).map(|(_, unit)| outlook(world, *unit)).collect();
    let mut emptied = Vec::new();
    for ((id, unit), outlook) in due.into_iter().zip(outlooks) {
        let mut unit = world.entity_mut(unit);
        let levels = unit.entry::<Levels>().or_default().into_mut().into_inner();
        for (need, level) in outlook {
            levels.set(need, level);
            emptied.extend((level == JUST_EMPTIED).then_some((id, need)));
        }
    }
    for (id, need) in emptied {
        // Effects can remove any object, or make it another, so it is looked up afresh.
        if let Some(unit) = world.find(id).filter(|unit| level(world, *unit, need).is_some()) {
            world.apply(&definitions.all::<Need>()[&need].empty, world.context_of(unit));
        }
    }
}

/// What a unit's levels will be, as they are stored.
fn outlook(world: &World, unit: Entity) -> Vec<(Id<Need>, f64)> {
    let (definitions, levels) = (world.resource::<Definitions>(), world.get::<Levels>(unit));
    let share_of_day = INTERVAL as f64 / f64::from(definitions.content().vocabulary.day.0);
    let (around, all) = (Circumstances::of(world, Some(unit)), definitions.all::<Need>());
    let next = |id: Id<Need>| {
        let (need, stored) = (&all[&id], levels.map_or(1.0, |levels| levels.get(id)));
        let own = distinct(&need.multipliers).fold(need.daily, |daily, id| daily * around.value(id));
        let by = need.causes.values().fold(own, |sum, cause| sum + cause.daily(&around)) * share_of_day;
        // One that a script has emptied must be felt before it recovers.
        if stored != 0.0 && stored.max(0.0) + by > 0.0 {
            (id, stored.max(0.0) + by)
        } else if stored >= 0.0 || -stored * INTERVAL as f64 >= f64::from(need.every.0) {
            (id, JUST_EMPTIED)
        } else {
            (id, stored - 1.0)
        }
    };
    world.part_of::<Needs>(unit).map_or(Vec::new(), |needs| distinct(&needs.of).map(next).collect())
}

/// Two mods may each have added the same id to a list.
fn distinct<K>(ids: &[Id<K>]) -> impl Iterator<Item = Id<K>> {
    ids.iter().enumerate().filter(|(at, id)| !ids[..*at].contains(id)).map(|(_, id)| *id)
}

fn causes(caller: &mut Caller, unit: Live, need: Id<Need>) -> ScriptResult<Data<BTreeMap<String, f64>>> {
    own_level(caller, unit, need)?;
    let all = caller.world.resource::<Definitions>().all::<Need>()[&need].causes.iter();
    Ok(Data(
        all.map(|(name, cause)| (name.clone(), cause.daily(&Circumstances::of(caller.world, Some(unit.entity)))))
            .collect(),
    ))
}

fn own_level(caller: &Caller, unit: Live, need: Id<Need>) -> ScriptResult<f64> {
    level(caller.world, unit.entity, need)
        .ok_or_else(|| Diagnostic::error(format!("`{}` does not have the need `{need}`", unit.definition.id)))
}

fn levels(caller: &mut Caller, Live { entity, .. }: Live) -> ScriptResult<IdMap<Need, f64>> {
    let listed = caller.world.part_of::<Needs>(entity).into_iter().flat_map(|needs| &needs.of);
    Ok(listed.filter_map(|need| Some((*need, level(caller.world, entity, *need)?))).collect())
}

fn set_level(caller: &mut Caller, unit: Live, need: Id<Need>, new: f64) -> ScriptResult<()> {
    let old = own_level(caller, unit, need)?;
    change(caller.world, unit.entity, need, new - old);
    Ok(())
}
