//! Jobs: how units find work and haul goods. A mechanism with work to do offers a [`Workplace`] for its component;
//! a mod's `job` definitions say which units take which of that work, and in what order.
//!
//! Nothing here looks at everything: places post notices on a `board` that is indexed by where they are, a unit looks
//! only when its task is over, and one at work is woken only a few times a second.

mod assign;
mod board;
mod duties;
mod hauling;
mod hindrances;
mod kinds;
mod ledger;
mod perform;
mod posting;
mod priorities;
mod search;
mod status;
mod task;
#[cfg(test)]
mod tests;
mod visits;
mod workplace;

use bevy_ecs::prelude::*;
use modstead_content::Id;
use modstead_runtime::view::{Instance, Scene};
use modstead_runtime::{Access, Caller, Definitions, Engine, GameWorld, Live, LiveFaction, Phase, ScriptResult};

pub use board::touch;
pub use kinds::{Job, Worker};
pub use status::{Hindrance, is_full, progress_message};
pub use task::quarry;
pub use workplace::{Need, Offer, Shift, Workplace, into_inventory};

use crate::items::contents;
use task::Task;

/// Adds the mechanism.
pub fn register(engine: &mut Engine) {
    engine.texts(include_str!("en.ftl")).kind::<Job>().component::<Worker>(&["unit"]);
    for register in [duties::register, visits::register, task::register, board::register, priorities::register] {
        register(engine);
    }
    engine
        .saved_component::<perform::Deliveries>("deliveries")
        .system(Phase::Decide, posting::post_notices)
        .system(Phase::Decide, assign::assign_jobs)
        .system(Phase::Act, perform::perform_tasks)
        .view(show_loads)
        .function(
            "Entity:job()",
            Access::Read,
            "The id of the job that a unit is on; nil while it is idle or putting goods away.",
            job,
        )
        .function(
            "Entity:unmet()",
            Access::Read,
            "The jobs that a unit's needs call for, and that it has found no place for.",
            unmet,
        )
        .function(
            "Entity:why_not(job)",
            Access::Read,
            "Why a unit could not take a job now, in words; nil if it could, or is on it.",
            hindrances::why_not,
        )
        .function(
            "Faction:deliveries()",
            Access::Read,
            "How many loads its units have carried to where they were wanted.",
            |caller: &mut Caller, faction: LiveFaction| {
                Ok(caller.world.get::<perform::Deliveries>(faction.entity).map_or(0, |count| count.0 as i64))
            },
        );
}

fn show_loads(world: &mut World, scene: &mut Scene) {
    let load = |body: &Instance| {
        let unit = world.find(body.object)?;
        contents(world, unit).known(world.resource()).next()?;
        Some(Instance { slot: 1, model: Some(world.part_of::<Worker>(unit)?.load_model?.symbol()), ..*body })
    };
    let loads: Vec<Instance> = scene.instances.iter().filter_map(load).collect();
    scene.instances.extend(loads);
}

fn job(caller: &mut Caller, unit: Live) -> ScriptResult<Option<Id<Job>>> {
    let job = caller.world.get::<Task>(unit.entity).and_then(|task| task.job);
    Ok(job.filter(|job| caller.world.definitions().get(*job).is_some()))
}

fn unmet(caller: &mut Caller, unit: Live) -> ScriptResult<Vec<Id<Job>>> {
    let jobs = caller.world.get::<Task>(unit.entity).into_iter().flat_map(|task| task.unmet.iter().copied());
    Ok(jobs.filter(|job| caller.world.resource::<Definitions>().get(*job).is_some()).collect())
}
