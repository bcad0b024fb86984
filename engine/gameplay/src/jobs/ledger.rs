//! What units have claimed, added up from their tasks whenever jobs are handed out.

use bevy_ecs::prelude::*;
use modstead_content::{Id, OrderedMap};
use modstead_runtime::ObjectId;

use super::{Job, Step, Task};
use crate::items::Item;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Claim {
    /// Items that are to be taken from an object.
    Outgoing(ObjectId, Id<Item>),
    /// Items that are on their way to it.
    Incoming(ObjectId, Id<Item>),
    /// Workers at a target.
    Seats(ObjectId),
    /// Workers for a place.
    Staff(ObjectId),
    /// Visitors to a place, by one job.
    Visitors(ObjectId, Option<Id<Job>>),
}

/// The sums of all units' claims.
#[derive(Default)]
pub struct Ledger(OrderedMap<Claim, u32>);

impl Ledger {
    pub(super) fn of(world: &mut World) -> Self {
        let mut ledger = Self::default();
        world.query::<&Task>().iter(world).for_each(|task| ledger.enter(task));
        ledger
    }

    pub(super) fn enter(&mut self, task: &Task) {
        let mut add = |claim, count: u32| {
            let sum = self.0.entry(claim).or_default();
            *sum = sum.saturating_add(count);
        };
        for step in &task.steps {
            match *step {
                Step::Take { from, item, count } => add(Claim::Outgoing(from, item), count),
                Step::Put { into, item, count } => add(Claim::Incoming(into, item), count),
                Step::Unload { .. } | Step::Visit { place: None, .. } => {}
                Step::Visit { place: Some(place), item, .. } => {
                    add(Claim::Visitors(place, task.job), 1);
                    item.into_iter().for_each(|item| add(Claim::Outgoing(place, item), 1));
                }
                Step::Work { target, place } => {
                    [Claim::Seats(target), Claim::Staff(place)].into_iter().for_each(|claim| add(claim, 1))
                }
            }
        }
    }

    /// What is left of `total` after a claim.
    pub(super) fn left(&self, claim: Claim, total: u32) -> u32 {
        total.saturating_sub(self.0.get(&claim).copied().unwrap_or(0))
    }

    /// How many units work for a place, or are on their way to.
    pub fn staff(&self, place: ObjectId) -> u32 {
        self.0.get(&Claim::Staff(place)).copied().unwrap_or(0)
    }

    /// Whether a unit works at a target, or is on its way to.
    pub fn is_taken(&self, target: ObjectId) -> bool {
        self.0.contains_key(&Claim::Seats(target))
    }
}
