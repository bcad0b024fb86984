//! Carries out tasks. One whose object is gone or out of reach is dropped; its unit keeps what it holds.

use bevy_ecs::prelude::*;
use modstead_grid::Area;
use modstead_runtime::{DefinitionId, Definitions, GameWorld, ObjectId};
use serde::{Deserialize, Serialize};

use super::assign::{IDLE_TICKS, is_due};
use super::duties::{Duties, Duty, Resolved};
use super::task::{self, Goods, Step, Task};
use super::{Shift, Worker, priorities};
use crate::harm;
use crate::items::{self, contents, stock, transfer, welcome};
use crate::layers::Worked;
use crate::multipliers::rate;
use crate::needs::Gauges;
use crate::placement::Footprint;
use crate::units::{Walker, walk_to};

/// Once in so many ticks, a unit at work thinks of its needs and of the time, and one in a fight of other things to do.
const BREAK_INTERVAL: u64 = 150;
/// A unit works at another from so many fine cells away.
const ARMS_LENGTH: i32 = 5;

/// How many loads a faction's units have handed over.
#[derive(Component, Default, Serialize, Deserialize)]
pub(super) struct Deliveries(pub u64);

enum Status {
    Walking,
    /// It needs attention again after so many ticks.
    Busy(u8),
    Done,
}

pub(super) fn perform_tasks(world: &mut World, units: &mut QueryState<(&Task, &Walker, &ObjectId, Entity)>) {
    let (duties, tick) = (world.resource::<Duties>().clone(), world.tick());
    let awake = units.iter(world).filter(|(task, ..)| task.wake <= tick && !task.steps.is_empty());
    let all = awake.map(|(task, walker, id, unit)| (*id, unit, walker.is_walking() && !task.is_chasing));
    let mut due: Vec<_> =
        all.filter(|(id, _, is_under_way)| !is_under_way || id.is_due(tick, BREAK_INTERVAL)).collect();
    due.sort_unstable_by_key(|(id, ..)| *id);
    for (id, unit, is_under_way) in due {
        if is_under_way {
            if is_desperate(world, &duties.0, unit) {
                task::break_off(world, unit);
            }
            continue;
        }
        // Work runs scripts, which can remove any unit or end its task. Nothing below counts on either being there.
        let status = perform(world, &duties.0, (id, unit));
        let (pause, stint) = match status {
            Some(Status::Done) => {
                task::end_step(world, unit);
                (0, 0)
            }
            Some(Status::Busy(ticks)) => (ticks.into(), ticks),
            Some(Status::Walking) => (0, 0),
            None => {
                task::abandon(world, unit);
                (IDLE_TICKS, 0)
            }
        };
        if let Some(mut task) = world.get_mut::<Task>(unit) {
            (task.wake, task.stint) = (tick + if task.is_chasing && stint == 0 { Worked::PAUSE } else { pause }, stint);
        }
    }
}

/// Attends to a unit's step. Gives nothing if it has failed.
fn perform(world: &mut World, duties: &Resolved, (id, unit): (ObjectId, Entity)) -> Option<Status> {
    let task = world.get::<Task>(unit)?;
    let (step, ticks) = (*task.steps.last()?, task.stint.max(1));
    let duty = match task.job {
        Some(job) => Some(&**duties.by_id.get(&job)?),
        None => None,
    };
    let target = match step.target() {
        Some(target) => Some(world.find(target)?),
        None => None,
    };
    // A chase is looked at this often whether or not there is work to count.
    let since = if task.is_chasing { Worked::PAUSE } else { ticks.into() };
    let is_break = id.since_turn(world.tick(), BREAK_INTERVAL) < since
        && duty.is_some_and(|duty| wants_a_break(world, duties, unit, duty, step));
    if !approach(world, unit, step, target)? {
        if is_break {
            world.get_mut::<Walker>(unit)?.stop();
        }
        return Some(if is_break { Status::Done } else { Status::Walking });
    }
    let status = match step {
        Step::Take { goods, .. } => {
            let taken = take(world, target?, goods);
            items::add(world, unit, goods.item, taken);
            (taken > 0).then_some(Status::Done)?
        }
        Step::Put { item, count, .. } => {
            duty?.workplace?.receive?(world, unit, target?, item, count);
            delivered(world, unit)
        }
        Step::Unload { .. } => {
            unload(world, unit, target?)?;
            delivered(world, unit)
        }
        Step::Roam { .. } => Status::Done,
        Step::Attack { .. } => Status::Busy(Worked::PAUSE as u8),
        Step::Visit { .. } => visit(world, unit, duty?, target, ticks)?,
        Step::Work { place, .. } => {
            let (place, duty) = (world.find(place)?, duty?);
            let (pace, target) = (Some(pace(world, unit, duty, Some(place))).filter(|pace| *pace > 0.0)?, target?);
            let shift = Shift { worker: unit, place, target, effort: pace * f64::from(ticks) };
            duty.workplace?.work?(world, shift)
                .map_or(Status::Done, |left| Status::Busy(stint(left / pace, Worked::PAUSE)))
        }
    };
    Some(if is_break { Status::Done } else { status })
}

/// Work is counted just as it is done, or sooner if that is a while off.
fn stint(ticks_left: f64, most: u64) -> u8 {
    (ticks_left.ceil() as u8).clamp(1, most as u8)
}

/// Whether a unit is where its step is done. If not, it sets out.
fn approach(world: &mut World, unit: Entity, step: Step, target: Option<Entity>) -> Option<bool> {
    let footprint = target.and_then(|target| world.get::<Footprint>(target).copied());
    let (goal, face, is_chasing) = match (step, target, footprint) {
        (Step::Roam { to }, ..) => (Area::of(to), Area::of(to), false),
        (_, None, _) => return Some(true),
        (_, _, Some(footprint)) => (footprint.approach, footprint.inside(), false),
        (_, Some(other), None) => {
            let there = Area::of(world.get::<Walker>(other)?.cell);
            (there, there, true)
        }
    };
    let cell = world.get::<Walker>(unit)?.cell;
    let is_there = match (step, target) {
        (Step::Attack { .. }, Some(target)) => harm::can_strike(world, unit, target)?,
        _ => goal.grown(if is_chasing { ARMS_LENGTH } else { 0 }).contains(cell),
    };
    if is_chasing {
        world.get_mut::<Task>(unit)?.is_chasing = true;
    }
    if !is_there {
        return walk_to(world, unit, goal).then_some(false);
    }
    let mut walker = world.get_mut::<Walker>(unit)?;
    if is_chasing {
        walker.stop();
    }
    if !face.contains(cell) {
        walker.face(face);
    }
    Some(true)
}

/// Whether the hour, its owner or a need that comes before its job calls a unit away. Work is kept at its place, so the unit
/// may as well look again for what it did not find before. A visit would have to start over.
fn wants_a_break(world: &World, duties: &Resolved, unit: Entity, duty: &Duty, step: Step) -> bool {
    let (hour, gauges, is_work) = (world.hour(), Gauges::of(world, unit), matches!(step, Step::Work { .. }));
    let has_failed = |other: &Duty| world.get::<Task>(unit).is_some_and(|task| task.unmet.contains(&other.id));
    let is_called = || {
        let own = world.get::<DefinitionId>(unit).and_then(|id| duties.by_unit.get(id));
        let mut earlier = priorities::order(world, unit, own?).into_iter().take_while(|other| other.id != duty.id);
        earlier.find(|other| other.serves_a_need() && is_due(other, hour, gauges) && (is_work || !has_failed(other)))
    };
    match step {
        Step::Attack { .. } => true,
        Step::Work { .. } | Step::Visit { .. } if !duty.serves_a_need() => {
            (is_work && !duty.job.is_in_hours(hour))
                || priorities::is_forbidden(world, unit, duty)
                || is_called().is_some()
        }
        _ => false,
    }
}

/// Whether a need that comes before a unit's job has run out. Nothing less turns back one that is on its way, or no long
/// journey would ever be made.
fn is_desperate(world: &World, duties: &Resolved, unit: Entity) -> bool {
    let (Some(task), Some(definition)) = (world.get::<Task>(unit), world.get::<DefinitionId>(unit)) else {
        return false;
    };
    let gauges = Gauges::of(world, unit);
    let is_empty = |duty: &Duty| duty.visit.as_ref().and_then(|visit| gauges.level(visit.need?)) == Some(0.0);
    // One that is putting goods away would only set out to do so again.
    let own = duties.by_unit.get(definition).filter(|_| task.job.is_some()).into_iter().flatten();
    own.take_while(|duty| Some(duty.id) != task.job)
        .any(|duty| is_empty(duty) && is_due(duty, world.hour(), gauges) && !task.unmet.contains(&duty.id))
}

/// The ticks of work that a unit does in one.
fn pace(world: &World, unit: Entity, duty: &Duty, place: Option<Entity>) -> f64 {
    rate::<Worker>(world, unit) * place.map_or(1.0, |place| duty.rate_at(world, place))
}

fn visit(world: &mut World, unit: Entity, duty: &Duty, place: Option<Entity>, ticks: u8) -> Option<Status> {
    let visit = duty.visit.as_ref()?;
    let pace =
        Some(if visit.need.is_some() { 1.0 } else { pace(world, unit, duty, place) }).filter(|pace| *pace > 0.0)?;
    let Step::Visit { goods, done, .. } = world.get_mut::<Task>(unit)?.into_inner().steps.last_mut()? else {
        return None;
    };
    *done += pace * f64::from(ticks);
    let (goods, left) = (*goods, f64::from(visit.length.0) - *done);
    let ticks = stint(left / pace, Worked::BY_ITSELF);
    place.into_iter().for_each(|place| Worked::note_ahead(world, place, ticks.into()));
    if left > 0.0 {
        return Some(Status::Busy(ticks));
    }
    // Nothing comes of it if its item has gone meanwhile.
    if place.zip(goods).is_none_or(|(place, goods)| take(world, place, goods) > 0) {
        visit.finish(world, duty.id, unit, place);
    }
    Some(Status::Done)
}

/// Takes what is left of some goods at a place. What was in reserve may have been shelved there since.
fn take(world: &mut World, place: Entity, Goods { holder, item, count }: Goods) -> u32 {
    let holders = world.find(holder).into_iter().chain([place]);
    let wanted = world.resource::<Definitions>().get(item).map_or(0, |_| count);
    holders.fold(0, |taken, holder| taken + items::remove(world, holder, item, wanted - taken))
}

fn delivered(world: &mut World, unit: Entity) -> Status {
    if let Some(faction) = world.find(world.context_of(unit).faction) {
        world.entity_mut(faction).entry::<Deliveries>().or_default().get_mut().0 += 1;
    }
    Status::Done
}

/// What does not fit goes to the reserve, so that a unit's hands are never stuck full.
fn unload(world: &mut World, unit: Entity, store: Entity) -> Option<()> {
    let faction = world.context_of(unit).faction;
    let reserve = world.find(faction).filter(|_| stock::is_store_of(world, store, faction))?;
    for (item, count) in contents(world, unit).iter().collect::<Vec<_>>() {
        transfer(world, unit, store, item, welcome(world, store, item));
        transfer(world, unit, reserve, item, count);
    }
    Some(())
}
