//! What a unit has set out to do. A task is also its claim on goods and seats, so claims need no saving of their own.

use bevy_ecs::prelude::*;
use modstead_content::Id;
use modstead_grid::Cell;
use modstead_runtime::{Engine, GameWorld, ObjectId, Review};
use serde::{Deserialize, Serialize};

use super::ledger::Ledger;
use super::{Job, Worker, touch};
use crate::items::Item;
use crate::units::Walker;

/// Every worker has one, also while it is idle.
#[derive(Component, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Task {
    /// `None` while it is idle, or putting away what it holds.
    pub job: Option<Id<Job>>,
    /// The next one last. Each begins with walking to its object.
    pub steps: Vec<Step>,
    /// The tick before which the unit needs no attention.
    pub wake: u64,
    /// The ticks of work that it will have done by then.
    pub stint: u8,
    /// How many times in a row it has looked for a task in vain.
    pub idle_looks: u8,
    /// Whether it is after something that moves, and so needs attention on the way.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_chasing: bool,
    /// The jobs that it needed when it last looked, and found no place for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unmet: Vec<Id<Job>>,
}

/// Some of an item. It is handed out at a store or other place, from what that holds or from a faction's reserve.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Goods {
    pub holder: ObjectId,
    pub item: Id<Item>,
    pub count: u32,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum Step {
    Take { at: ObjectId, goods: Goods },
    Put { into: ObjectId, item: Id<Item>, count: u32 },
    Unload { into: ObjectId },
    Work { target: ObjectId, place: ObjectId },
    Visit { place: Option<ObjectId>, goods: Option<Goods>, done: f64 },
    Roam { to: Cell },
    Attack { target: ObjectId },
}

impl Step {
    /// The object that the unit goes to.
    pub(super) fn target(self) -> Option<ObjectId> {
        match self {
            Self::Take { at: id, .. } | Self::Put { into: id, .. } | Self::Unload { into: id } => Some(id),
            Self::Work { target, .. } | Self::Attack { target } => Some(target),
            Self::Visit { place, .. } => place,
            Self::Roam { .. } => None,
        }
    }

    /// The object whose notices it may change.
    fn place(self) -> Option<ObjectId> {
        if let Self::Work { place, .. } = self { Some(place) } else { self.target() }
    }
}

pub(super) fn register(engine: &mut Engine) {
    engine
        .saved_component::<Task>("task")
        .cache::<Ledger>()
        .review(rename)
        .on_content(|world| {
            let mut ledger = Ledger::default();
            world
                .query::<&Task>()
                .iter(world)
                .for_each(|task| task.steps.iter().for_each(|step| ledger.book(task.job, *step, true)));
            world.insert_resource(ledger);
            for unit in world.query_filtered::<Entity, With<Walker>>().iter(world).collect::<Vec<_>>() {
                fit(world, unit);
            }
        })
        .on_spawn(|world, unit| {
            break_off(world, unit);
            fit(world, unit);
        })
        .on_remove(|world, unit| _ = abandon(world, unit));
}

fn fit(world: &mut World, unit: Entity) {
    match (world.get::<Task>(unit).is_some(), world.part_of::<Worker>(unit).is_some()) {
        (false, true) => _ = world.entity_mut(unit).insert(Task::default()),
        (true, false) => {
            abandon(world, unit);
            world.entity_mut(unit).remove::<Task>();
        }
        _ => {}
    }
}

/// A task is never parked: one that names what is missing fails, and its unit finds another.
fn rename(world: &mut World, review: &mut Review<'_>) {
    review.each(world, |review, task: &mut Task| {
        task.job.iter_mut().chain(&mut task.unmet).for_each(|job| review.rename(job));
        for step in &mut task.steps {
            if let Step::Put { item, .. }
            | Step::Take { goods: Goods { item, .. }, .. }
            | Step::Visit { goods: Some(Goods { item, .. }), .. } = step
            {
                review.rename(item);
            }
        }
    });
}

/// Gives an idle unit some steps, the next one last.
pub(super) fn begin(world: &mut World, unit: Entity, job: Option<Id<Job>>, steps: impl IntoIterator<Item = Step>) {
    for step in steps {
        world.resource_mut::<Ledger>().book(job, step, true);
        let task = world.get_mut::<Task>(unit).expect("it is a worker").into_inner();
        task.steps.push(step);
        (task.job, task.wake) = (job, 0);
    }
}

/// Ends a unit's step, if it has one.
pub(super) fn end_step(world: &mut World, unit: Entity) -> Option<()> {
    let task = world.get_mut::<Task>(unit)?.into_inner();
    let (job, step) = (task.job, task.steps.pop()?);
    (task.job, task.wake, task.stint, task.is_chasing) = (job.filter(|_| !task.steps.is_empty()), 0, 0, false);
    world.resource_mut::<Ledger>().book(job, step, false);
    step.place().and_then(|id| world.find(id)).into_iter().for_each(|place| touch(world, place));
    Some(())
}

/// Ends all of them. Returns whether there were any.
pub(super) fn abandon(world: &mut World, unit: Entity) -> bool {
    std::iter::from_fn(|| end_step(world, unit)).count() > 0
}

/// Also stops the unit, if it was on its way to any.
pub(super) fn break_off(world: &mut World, unit: Entity) {
    if abandon(world, unit) {
        world.get_mut::<Walker>(unit).into_iter().for_each(|mut walker| walker.stop());
    }
}

/// What a unit has set out to attack.
pub fn quarry(world: &World, unit: Entity) -> Option<Entity> {
    let Step::Attack { target } = world.get::<Task>(unit)?.steps.last()? else { return None };
    world.find(*target)
}
