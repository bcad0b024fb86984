//! What units have claimed: the sums over their tasks, kept up as steps begin and end.

use bevy_ecs::prelude::*;
use modstead_content::{Id, OrderedMap};
use modstead_runtime::ObjectId;

use super::Job;
use super::task::{Goods, Step};
use crate::items::Item;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Claim {
    /// Items that are to be taken from an object.
    Outgoing(ObjectId, Id<Item>),
    /// Items that are on their way to it.
    Incoming(ObjectId, Id<Item>),
    /// Those who work for a place or visit it, by one job.
    Staff(ObjectId, Option<Id<Job>>),
    /// Workers at something that they have sought out.
    Sought(ObjectId),
}

#[derive(Resource, Default)]
pub(super) struct Ledger(OrderedMap<Claim, u64>);

impl Ledger {
    /// Adds a step's claims, or takes them back.
    pub(super) fn book(&mut self, job: Option<Id<Job>>, step: Step, is_made: bool) {
        let outgoing = |Goods { holder, item, count }| (Claim::Outgoing(holder, item), count);
        let claims = match step {
            Step::Take { goods, .. } => [Some(outgoing(goods)), None],
            Step::Put { into, item, count } => [Some((Claim::Incoming(into, item), count)), None],
            Step::Visit { place, goods, .. } => [place.map(|place| (Claim::Staff(place, job), 1)), goods.map(outgoing)],
            Step::Work { target, place } => {
                [Some((Claim::Staff(place, job), 1)), (target != place).then_some((Claim::Sought(target), 1))]
            }
            Step::Unload { .. } | Step::Roam { .. } | Step::Attack { .. } => return,
        };
        for (claim, count) in claims.into_iter().flatten() {
            let sum = self.0.entry(claim).or_default();
            *sum = if is_made { *sum + u64::from(count) } else { sum.saturating_sub(count.into()) };
            if *sum == 0 {
                self.0.swap_remove(&claim);
            }
        }
    }

    /// How much is claimed.
    pub(super) fn sum(&self, claim: Claim) -> u32 {
        self.0.get(&claim).map_or(0, |sum| u32::try_from(*sum).unwrap_or(u32::MAX))
    }

    /// What is left of `total` after a claim, if anything is.
    pub(super) fn left(&self, claim: Claim, total: u32) -> Option<u32> {
        (total > 0).then(|| total.saturating_sub(self.sum(claim))).filter(|left| *left > 0)
    }
}
