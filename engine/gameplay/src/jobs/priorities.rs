//! How a faction, or one of its units, ranks its jobs. No job moves past one that serves a need.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy_ecs::prelude::*;
use modstead_content::Id;
use modstead_runtime::{
    Access, Caller, Context, Engine, EntityId, GameWorld, Message, ObjectId, Outcome, Owner, ScriptResult,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::duties::{Duties, Duty};
use super::{Job, Worker};

const NEVER: u8 = 0;
const NORMAL: u8 = 2;

#[derive(Component, Default, Serialize, Deserialize)]
struct Priorities(BTreeMap<Id<Job>, u8>);

#[derive(Deserialize, JsonSchema)]
struct Ranking {
    /// The job.
    job: Id<Job>,
    /// 0 for never, 1 for last, 2 as it is listed, and 3 for first. Left out, it is as it was before any was set.
    #[schemars(range(max = 3))]
    priority: Option<u8>,
    /// The unit. Left out, it is for all the faction's units that have none of their own.
    entity: Option<EntityId>,
}

pub(super) fn register(engine: &mut Engine) {
    engine
        .saved_component::<Priorities>("job_priorities")
        .review(|world, review| review.each(world, |review, Priorities(all)| review.keep_keys(all, |_| 1, |_, _| {})))
        .command("set_priority", "Says how early units take a job.", set_priority)
        .function("Object:priority(job)", Access::Read, "How early a unit or a faction takes a job, from 0 to 3.", get);
}

fn in_force(world: &World, entity: Entity) -> [Option<&Priorities>; 2] {
    [world.get(entity), world.get::<Owner>(entity).and_then(|owner| world.get(world.find(owner.0)?))]
}

fn priority(all: [Option<&Priorities>; 2], job: Id<Job>) -> u8 {
    all.into_iter().flatten().find_map(|set| set.0.get(&job).copied()).unwrap_or(NORMAL)
}

pub(super) fn is_forbidden(world: &World, unit: Entity, duty: &Duty) -> bool {
    !duty.serves_a_need() && priority(in_force(world, unit), duty.id) == NEVER
}

/// A unit's jobs, in the order in which it looks at them.
pub(super) fn order<'d>(world: &World, unit: Entity, listed: &'d [Arc<Duty>]) -> Vec<&'d Duty> {
    let (all, listed) = (in_force(world, unit), listed.iter().map(Arc::as_ref));
    if all.iter().all(Option::is_none) {
        return listed.collect();
    }
    let mut ranked: Vec<_> = listed.collect();
    for run in ranked.split_mut(|duty| duty.serves_a_need()) {
        run.sort_by_key(|duty| std::cmp::Reverse(priority(all, duty.id)));
    }
    ranked.retain(|duty| duty.serves_a_need() || priority(all, duty.id) != NEVER);
    ranked
}

fn set_priority(world: &mut World, context: Context, Ranking { job, priority, entity }: Ranking) -> Outcome {
    let is_own =
        |unit: &Entity| world.get(*unit) == Some(&Owner(context.faction)) && world.part_of::<Worker>(*unit).is_some();
    let holder = entity.map_or(world.find(context.faction), |EntityId(id)| world.find(id).filter(is_own));
    if world.resource::<Duties>().0.by_id.get(&job).is_some_and(|duty| duty.serves_a_need()) {
        return Err(Message::new("serves_a_need"));
    }
    let mut holder = world.entity_mut(holder.ok_or_else(|| Message::new("refused"))?);
    let Priorities(all) = holder.entry::<Priorities>().or_default().into_mut().into_inner();
    _ = if let Some(priority) = priority { all.insert(job, priority) } else { all.remove(&job) };
    Ok(())
}

fn get(caller: &mut Caller, object: ObjectId, job: Id<Job>) -> ScriptResult<u32> {
    Ok(priority(in_force(caller.world, caller.entity_of(object)?), job).into())
}
