//! Hands idle units their next task, those that have waited longest first. A tick does a bounded amount of this, so that
//! no crowd can stall it; whoever is left waits for the next.

use bevy_ecs::prelude::*;
use modstead_content::Id;
use modstead_grid::Cell;
use modstead_runtime::{Context, DefinitionId, GameWorld, ObjectId};

use super::duties::{Duties, Duty};
use super::kinds::Activity;
use super::search::{Plan, Round, Search};
use super::task::{self, Step, Task};
use super::{Job, Worker, board, priorities};
use crate::housing;
use crate::items::contents;
use crate::multipliers::rate;
use crate::needs::Gauges;
use crate::position;
use crate::units::Walker;

/// A unit that has found nothing to do looks again within so many ticks.
pub(super) const IDLE_TICKS: u64 = 15;
/// After so many looks in vain it hears of work that is further off, and looks half as often.
const LOOKS_TO_LEISURE: u8 = 4;
/// The effort that a tick may take, counted in close looks at a place.
const MAX_EFFORT: usize = 16_000;
/// The effort of going through a unit's jobs, and that of a new task and a short path.
const EFFORTS: [usize; 2] = [3, 12];
const FINE_CELLS_PER_EFFORT: u32 = 8;

pub(super) fn assign_jobs(world: &mut World, units: &mut QueryState<(&Task, &Walker, &ObjectId, Entity)>) {
    let (duties, tick) = (world.resource::<Duties>().clone(), world.tick());
    let idle = units
        .iter(world)
        .filter(|(task, walker, ..)| task.wake <= tick && task.steps.is_empty() && !walker.is_walking());
    let mut idle: Vec<_> = idle.map(|(task, _, id, unit)| (task.wake, *id, unit)).collect();
    idle.sort_unstable_by_key(|(wake, id, _)| (*wake, *id));
    let (mut round, mut effort) = (Round::default(), 0);
    for (_, id, unit) in idle {
        if effort + round.effort() > MAX_EFFORT {
            break;
        }
        let own = &duties.0.by_unit[world.get::<DefinitionId>(unit).expect("a worker has one")];
        let (found, unmet) = choose(world, unit, &priorities::order(world, unit, own), &mut round);
        round.void.drain(..).for_each(|(place, topic)| board::withdraw(world, place, topic));
        effort += EFFORTS[0] + found.map_or(0, |(_, plan)| path_effort(world, unit, plan));
        let task = world.get_mut::<Task>(unit).expect("just listed").into_inner();
        task.idle_looks = if found.is_some() { 0 } else { (task.idle_looks + 1).min(LOOKS_TO_LEISURE) };
        let pause = if task.idle_looks < LOOKS_TO_LEISURE { IDLE_TICKS } else { 2 * IDLE_TICKS };
        (task.unmet, task.wake) = (unmet, tick + pause - id.since_turn(tick, pause));
        found
            .into_iter()
            .for_each(|(job, Plan(last, first))| task::begin(world, unit, job, [last].into_iter().chain(first)));
    }
    round.cut_off.into_iter().for_each(|unit| housing::give_up_home(world, unit));
}

/// The effort of the paths that a plan needs, which grows with their length.
fn path_effort(world: &World, unit: Entity, Plan(last, first): Plan) -> usize {
    let stops = first.into_iter().chain([last]).filter_map(|step| world.find(step.target()?));
    let cells: Vec<Cell> = [unit].into_iter().chain(stops).filter_map(|it| position::cell(world, it)).collect();
    let length = |[from, to]: &[Cell; 2]| from[0].abs_diff(to[0]).max(from[1].abs_diff(to[1]));
    EFFORTS[1] + (cells.array_windows().map(length).sum::<u32>() / FINE_CELLS_PER_EFFORT) as usize
}

/// Whether it takes a unit's own effort, and so cannot be done by one whose rate is 0.
pub(super) fn takes_effort(duty: &Duty) -> bool {
    duty.job.task == Activity::Work || (duty.visit.is_some() && !duty.serves_a_need())
}

/// Whether it is the time for a job, and a unit has the need.
pub(super) fn is_due(duty: &Duty, hour: u8, gauges: Gauges<'_>) -> bool {
    duty.job.is_in_hours(hour) && duty.visit.as_ref().is_none_or(|visit| visit.is_needed(gauges))
}

type Choice = (Option<Id<Job>>, Plan);

/// What a unit does next, and the jobs before that which it needed in vain.
fn choose(world: &mut World, unit: Entity, duties: &[&Duty], round: &mut Round) -> (Option<Choice>, Vec<Id<Job>>) {
    let (mut rest, mut unmet, hour) = (duties, Vec::new(), world.hour());
    let is_at_leisure = world.get::<Task>(unit).is_some_and(|task| task.idle_looks >= LOOKS_TO_LEISURE);
    let mut search = Search::for_unit(world, unit);
    search.is_at_leisure = is_at_leisure;
    let held = contents(search.world, unit).known(search.definitions).next();
    if let Some(into) =
        held.and_then(|(item, _)| search.store_for(item, search.cell).or_else(|| search.any_store(search.cell)))
    {
        let unmet = search.world.get::<Task>(unit).map(|task| task.unmet.clone()).unwrap_or_default();
        return (Some((None, Plan(Step::Unload { into }, None))), unmet);
    }
    let (mut gauges, mut can_work) = (Gauges::of(search.world, unit), None);
    while let Some(&duty) = rest.split_off_first() {
        if !is_due(duty, hour, gauges) {
            continue;
        }
        let found = match duty.component {
            Some(_) => search.find(duty, unit, round).map(|(place, plan)| (Some(place), plan)),
            None => Some((None, Plan(Step::Visit { place: None, goods: None, done: 0.0 }, None))),
        };
        let is_able =
            |_: &_| !takes_effort(duty) || *can_work.get_or_insert_with(|| rate::<Worker>(search.world, unit) > 0.0);
        let Some((place, plan)) = found.filter(is_able) else {
            unmet.extend(duty.serves_a_need().then_some(duty.id));
            if duty.is_at_home() && housing::home(search.world, unit).is_some_and(|home| !search.gets_to(home)) {
                round.cut_off.push(unit);
            }
            continue;
        };
        let (cell, context) = (search.cell, search.world.context_of(unit));
        let context = Context { entity: place.map(|(id, _)| id).or(context.entity), ..context };
        if duty.visit.as_ref().is_none_or(|visit| world.holds(&visit.prereq, context).is_ok()) {
            place.into_iter().for_each(|(_, place)| answer(world, duty, place, plan, cell));
            let roam = duty.visit.as_ref().and_then(|visit| visit.roam.as_ref());
            let stroll = roam.and_then(|roam| roam.pick(world, unit)).map(|to| Step::Roam { to });
            return (Some((Some(duty.id), Plan(plan.0, plan.1.or(stroll)))), unmet);
        }
        search = Search::for_unit(world, unit);
        gauges = Gauges::of(search.world, unit);
        search.is_at_leisure = is_at_leisure;
        match place {
            Some((id, _)) => {
                round.strike_off(&search, duty, id);
                rest = &duties[duties.len() - rest.len() - 1..];
            }
            None => unmet.extend(duty.serves_a_need().then_some(duty.id)),
        }
    }
    (None, unmet)
}

/// Lets the places of a plan know that a unit sets out for them from a cell.
fn answer(world: &mut World, duty: &Duty, place: Entity, plan: Plan, from: Cell) {
    match duty.topic {
        Some(topic) if duty.is_patient() => board::note_taken(world, topic, place, from),
        _ if duty.visit.as_ref().is_some_and(|visit| visit.seats.is_some()) => board::touch(world, place),
        _ => {}
    }
    if let Some(store) = plan.1.and_then(|step| world.find(step.target()?)) {
        board::touch(world, store);
    }
}
