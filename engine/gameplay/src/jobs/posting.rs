//! Has each place work out its notices: once a second, and after it has been touched.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use modstead_content::TICKS_PER_SECOND;
use modstead_runtime::{DefinitionId, GameWorld, ObjectId, Owner};
use rayon::prelude::*;

use super::Offer;
use super::board::{HEARD_EVERYWHERE, Notice, Posted, STAGES, replace};
use super::duties::{Duties, Duty, Topic};
use super::kinds::Whose;
use super::search::Search;

/// Fewer places than this are done before another thread would have started on them.
const PLACES_PER_TASK: usize = 48;

/// What a place would post, unless it is what it has; and whether any of that hangs on conditions.
fn draft(
    world: &World,
    place: Entity,
    duties: &[Arc<Duty>],
    is_turn: bool,
    offers: &mut Vec<Offer>,
) -> Option<(Vec<Notice>, bool)> {
    let (search, old) = (Search::for_anyone(world, place), &world.get::<Posted>(place)?.notices);
    let waited = |topic: Topic, is_waiting: bool| {
        let known = old.iter().find(|notice| notice.topic == topic);
        known.map_or(0, |notice| notice.waited.saturating_add((is_turn && is_waiting).into()).min(HEARD_EVERYWHERE))
    };
    let (mut notices, mut is_conditional, mut asked) = (Vec::new(), false, None);
    for duty in duties {
        // Work and hauling at one component are listed together.
        if duty.workplace.is_some() && asked.replace(duty.component) != Some(duty.component) {
            search.ask(duty, place, offers);
        }
        let Some(((rank, _), topic)) = search.plan(duty, place, offers).zip(duty.topic) else { continue };
        let waited =
            if duty.is_patient() { waited(topic, duty.is_anyone_about(world.hour())) } else { HEARD_EVERYWHERE };
        notices.push(Notice { topic, rank, waited });
        is_conditional |= duty.visit.as_ref().is_some_and(|visit| !visit.prereq.0.is_empty());
    }
    let goods = search.spare_goods(place).map(Topic::Goods);
    notices.extend(goods.map(|topic| Notice { topic, rank: 0, waited: waited(topic, true).max(STAGES[1].0) }));
    (notices != *old || is_conditional).then_some((notices, is_conditional))
}

pub(super) fn post_notices(
    world: &mut World,
    places: &mut QueryState<(&ObjectId, Entity, &DefinitionId, &mut Posted)>,
) {
    let (duties, tick) = (world.resource::<Duties>().clone(), world.tick());
    let mut due = Vec::new();
    for (&id, place, definition, mut posted) in places.iter_mut(world) {
        let is_turn = id.is_due(tick, TICKS_PER_SECOND.into());
        if is_turn || posted.is_stale {
            posted.is_stale = false;
            due.push((id, place, &duties.0.by_place[definition], is_turn));
        }
    }
    due.sort_unstable_by_key(|(id, ..)| *id);
    let drafts = due.par_iter().with_min_len(PLACES_PER_TASK);
    let drafts: Vec<_> = drafts
        .map_init(Vec::new, |offers, (_, place, duties, is_turn)| draft(world, *place, duties, *is_turn, offers))
        .collect();
    for ((_, place, duties, _), draft) in due.into_iter().zip(drafts) {
        let Some((mut notices, is_conditional)) = draft else { continue };
        // Conditions are for the visitor's faction, which is known beforehand only where that is the owner.
        if is_conditional && world.get::<Owner>(place).is_some() {
            notices.retain(|notice| {
                let duty = duties.iter().find(|duty| duty.topic == Some(notice.topic) && duty.job.whose == Whose::Own);
                duty.and_then(|duty| duty.visit.as_ref())
                    .is_none_or(|visit| world.holds(&visit.prereq, world.context_of(place)).is_ok())
            });
        }
        replace(world, place, notices);
    }
}
