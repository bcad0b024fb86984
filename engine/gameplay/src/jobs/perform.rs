//! Carries out tasks. One whose object is gone or out of reach is dropped; its unit keeps what it holds.

use bevy_ecs::prelude::*;
use modstead_content::Id;
use modstead_runtime::{Definitions, GameWorld, ObjectId};

use super::{Job, Shift, Step, Task, Unmet, Venues, Visit, Worker, Workplaces, into_inventory, worker};
use crate::items::{contents, contents_mut, stock, transfer, welcome};
use crate::layers::Worked;
use crate::multipliers::{Affects, product, rate};
use crate::placement::Footprint;
use crate::units::{Walker, walk_to};

/// Once in so many ticks, a unit at work thinks of its needs.
const BREAK_INTERVAL: u64 = 150;

enum Status {
    Busy,
    Done,
    Failed,
}

pub(super) fn perform_tasks(world: &mut World, busy: &mut QueryState<(&ObjectId, &Walker), With<Task>>) {
    let definitions = world.definitions();
    let mut standing: Vec<ObjectId> =
        busy.iter(world).filter(|(_, walker)| !walker.is_walking()).map(|(id, _)| *id).collect();
    standing.sort_unstable();
    for id in standing {
        // Work runs scripts, which can remove any object, so each is looked up afresh.
        let Some(status) = world.find(id).map(|unit| perform(world, &definitions, unit).unwrap_or(Status::Failed))
        else {
            continue;
        };
        let Some(mut unit) = world.find(id).map(|unit| world.entity_mut(unit)) else { continue };
        let is_over = match status {
            Status::Busy => false,
            Status::Done => {
                unit.get_mut::<Task>().is_none_or(|mut task| task.steps.pop().is_none() || task.steps.is_empty())
            }
            Status::Failed => true,
        };
        if is_over {
            unit.remove::<Task>();
        }
    }
}

fn perform(world: &mut World, definitions: &Definitions, unit: Entity) -> Option<Status> {
    worker(world, definitions, unit)?;
    let (job, step) = world.get::<Task>(unit).and_then(|task| Some((task.job, *task.steps.last()?)))?;
    if wants_a_break(world, definitions, unit, job, step) {
        return Some(Status::Done);
    }
    let id = match step {
        Step::Visit { place: None, .. } => return visit(world, definitions, unit, job?, None),
        Step::Take { from: id, .. }
        | Step::Put { into: id, .. }
        | Step::Unload { into: id }
        | Step::Work { target: id, .. }
        | Step::Visit { place: Some(id), .. } => id,
    };
    let target = world.find(id)?;
    let footprint = *world.get::<Footprint>(target)?;
    let mut walker = world.get_mut::<Walker>(unit)?;
    if !footprint.approach.contains(walker.cell) {
        return walk_to(world, unit, footprint.approach).then_some(Status::Busy);
    }
    walker.face(footprint.inside());
    let workplace =
        |world: &World| world.resource::<Workplaces>().0.get(*world.resource::<Venues>().0.get(&job?)?).copied();
    match step {
        Step::Take { item, count, .. } => {
            (transfer(world, target, unit, definitions.get(item).map(|_| item)?, count) > 0).then_some(Status::Done)
        }
        Step::Put { item, count, .. } => {
            let receive = workplace(world).map_or(into_inventory as fn(&mut World, _, _, _, _), |it| it.receive);
            receive(world, unit, target, item, count);
            Some(Status::Done)
        }
        Step::Unload { .. } => {
            unload(world, definitions, unit, target);
            Some(Status::Done)
        }
        Step::Visit { .. } => visit(world, definitions, unit, job?, Some(target)),
        Step::Work { place, .. } => {
            let (workplace, place) = (workplace(world)?, world.find(place)?);
            let effort = effort(world, unit, job?, Some(place));
            Some(if effort > 0.0 && (workplace.work)(world, Shift { worker: unit, place, target, effort }) {
                Status::Busy
            } else {
                Status::Done
            })
        }
    }
}

/// Whether a need that comes before a unit's job calls it away. Work is kept at its place, so the unit may as well look
/// again for what it did not find before. A visit would have to start over.
fn wants_a_break(world: &World, definitions: &Definitions, unit: Entity, job: Option<Id<Job>>, step: Step) -> bool {
    let is_work = matches!(step, Step::Work { .. });
    if !(world.tick() + world.id_of(unit).0).is_multiple_of(BREAK_INTERVAL)
        || !(is_work || matches!(step, Step::Visit { .. }))
    {
        return false;
    }
    let for_need = |id: Id<Job>| definitions.part::<Visit>(id).filter(|visit| visit.need.is_some());
    let has_failed = |id: &Id<Job>| world.get::<Unmet>(unit).is_some_and(|unmet| unmet.0.contains(id));
    let mut earlier =
        worker(world, definitions, unit).into_iter().flat_map(|it| &it.jobs).take_while(|id| Some(**id) != job);
    job.and_then(for_need).is_none()
        && earlier.any(|id| for_need(*id).is_some_and(|it| it.is_due(world, unit)) && (is_work || !has_failed(id)))
}

fn effort(world: &World, unit: Entity, job: Id<Job>, place: Option<Entity>) -> f64 {
    let venue = place.zip(world.resource::<Venues>().0.get(&job));
    rate::<Worker>(world, unit)
        * venue.map_or(1.0, |(place, component)| product(world, place, component, Affects::Rate))
}

fn visit(
    world: &mut World,
    definitions: &Definitions,
    unit: Entity,
    job: Id<Job>,
    place: Option<Entity>,
) -> Option<Status> {
    let visit = definitions.part::<Visit>(job)?;
    let effort = Some(if visit.need.is_some() { 1.0 } else { effort(world, unit, job, place) })
        .filter(|effort| *effort > 0.0)?;
    let Step::Visit { item, done, .. } = world.get_mut::<Task>(unit)?.into_inner().steps.last_mut()? else {
        return None;
    };
    *done += effort;
    let (item, is_done, tick) = (*item, *done >= visit.length.0.into(), world.tick());
    place.into_iter().for_each(|place| _ = world.entity_mut(place).insert(Worked(tick)));
    if is_done {
        visit.finish(world, job, unit, place, item.filter(|item| definitions.get(*item).is_some()));
    }
    Some(if is_done { Status::Done } else { Status::Busy })
}

/// What does not fit goes to the rest of the stock, so that a unit's hands are never stuck full.
fn unload(world: &mut World, definitions: &Definitions, unit: Entity, store: Entity) {
    let faction = world.context_of(unit).faction;
    if stock::is_store_of(world, store, faction) {
        for (item, _) in contents(world, unit).known(definitions).collect::<Vec<_>>() {
            transfer(world, unit, store, item, welcome(world, store, item));
        }
        let rest = contents_mut(world, unit).empty();
        stock::give(world, faction, &rest);
    }
}
