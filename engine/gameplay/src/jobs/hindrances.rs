//! Why a unit cannot take a job. It is worked out only when someone asks.

use bevy_ecs::prelude::*;
use modstead_content::Id;
use modstead_runtime::{Caller, Context, GameWorld, Live, Message, Outcome, Roster, ScriptResult};

use super::assign::takes_effort;
use super::duties::{Duties, Duty};
use super::kinds::{Activity, Whose};
use super::search::{Round, Search};
use super::task::Task;
use super::{Job, Worker, priorities};
use crate::items::stock;
use crate::needs::Gauges;

pub(super) fn why_not(caller: &mut Caller, unit: Live, job: Id<Job>) -> ScriptResult<Option<String>> {
    caller.charge(500);
    let duties = caller.world.resource::<Duties>().clone();
    let duty = duties.0.by_unit.get(&unit.definition).and_then(|own| own.iter().find(|duty| duty.id == job));
    let outcome = duty.map_or(Err(Message::new("not_its_job")), |duty| judge(caller.world, unit.entity, duty));
    Ok(outcome.err().map(|reason| caller.words(&reason)))
}

fn judge(world: &mut World, unit: Entity, duty: &Duty) -> Outcome {
    let refuse = |key| Err(Message::new(key));
    if world.get::<Task>(unit).is_some_and(|task| task.job == Some(duty.id)) {
        return Ok(());
    } else if priorities::is_forbidden(world, unit, duty) {
        return refuse("job_forbidden");
    } else if !duty.job.is_in_hours(world.hour()) {
        return refuse("out_of_hours");
    } else if duty.visit.as_ref().is_some_and(|visit| !visit.is_needed(Gauges::of(world, unit))) {
        return refuse("not_needed");
    } else if takes_effort(duty) && crate::multipliers::rate::<Worker>(world, unit) == 0.0 {
        return refuse("unfit");
    }
    let mut context = world.context_of(unit);
    if duty.component.is_some() {
        let search = Search::for_unit(world, unit);
        let Some(((place, _), _)) = search.find(duty, unit, &mut Round::default()) else {
            return refuse(lack(search, unit, duty));
        };
        context = Context { entity: Some(place), ..context };
    }
    duty.visit.as_ref().map_or(Ok(()), |visit| world.holds(&visit.prereq, context))
}

/// Why a search has found nothing.
fn lack(mut search: Search<'_>, unit: Entity, duty: &Duty) -> &'static str {
    let (world, is_own) = (search.world, duty.job.whose == Whose::Own && duty.job.task != Activity::Attack);
    let mut places = world.resource::<Roster>().sorts().filter(|(sort, _)| duty.carriers.contains(&sort.definition));
    let is_stocked = |tag: &String| {
        let definitions = world.definitions();
        stock::totals(world, search.faction)
            .keys()
            .any(|item| definitions.get(*item).is_some_and(|it| it.tags.contains(tag)))
    };
    let is_out =
        duty.visit.as_ref().and_then(|visit| visit.takes.as_ref()).is_some_and(|tag| is_own && !is_stocked(tag));
    search.ground = None;
    if search.find(duty, unit, &mut Round::default()).is_some() {
        "no_way"
    } else if duty.is_at_home() && crate::housing::home(world, unit).is_none() {
        "homeless"
    } else if is_own && !places.any(|(sort, _)| sort.owner.is_none_or(|owner| owner == search.faction)) {
        "no_place"
    } else if is_out {
        "none_in_stock"
    } else if duty.serves_a_need() {
        "places_taken"
    } else {
        "nothing_to_do"
    }
}
