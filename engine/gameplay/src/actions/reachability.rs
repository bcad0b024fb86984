//! Which actions can ever start, judging by the actions that their prerequisites name. Every other condition is
//! taken to be possible, so an action that this finds impossible really is.

use std::collections::BTreeSet;

use modstead_content::{Conditions, Diagnostic, Diagnostics, Id, OrderedMap};
use modstead_runtime::Definitions;
use pathfinding::prelude::{bfs_loop, strongly_connected_components};

use super::Action;

/// What a list of conditions asks of the action tree.
pub enum Requirement {
    /// This action has been reached.
    Reached(Id<Action>),
    /// This action has not been completed.
    NotReached(Id<Action>),
    /// Each of these; nothing, if there are none.
    All(Vec<Self>),
    /// One of these.
    Any(Vec<Self>),
}

impl Requirement {
    /// The requirement of conditions that must all hold.
    pub fn of(conditions: &Conditions) -> Self {
        Self::combined(conditions, true, true)
    }

    fn combined(conditions: &Conditions, all: bool, wanted: bool) -> Self {
        let parts = conditions.0.iter().map(|call| {
            let inner = || call.arg.to::<Conditions>().unwrap_or_default();
            match (call.function.as_str(), call.arg.as_str().map(Id::new)) {
                ("engine:has_completed_action" | "engine:has_started_action", Some(id)) if wanted => Self::Reached(id),
                ("engine:has_completed_action", Some(id)) => Self::NotReached(id),
                ("engine:all", _) => Self::combined(&inner(), true, wanted),
                ("engine:any", _) => Self::combined(&inner(), false, wanted),
                ("engine:not", _) => Self::combined(&inner(), true, !wanted),
                _ => Self::All(Vec::new()),
            }
        });
        if all == wanted { Self::All(parts.collect()) } else { Self::Any(parts.collect()) }
    }

    /// Whether it can hold, once those actions that can be reached have been.
    pub fn can_hold(&self, reached: &impl Fn(Id<Action>) -> bool) -> bool {
        match self {
            Self::Reached(id) => reached(*id),
            Self::NotReached(_) => true,
            Self::All(parts) => parts.iter().all(|part| part.can_hold(reached)),
            Self::Any(parts) => parts.iter().any(|part| part.can_hold(reached)),
        }
    }

    /// The actions that it asks to have been reached, whether all of them or some.
    pub fn actions(&self) -> Vec<Id<Action>> {
        match self {
            Self::Reached(id) => vec![*id],
            Self::NotReached(_) => Vec::new(),
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::actions).collect(),
        }
    }
}

/// Reports each cycle of actions that wait for each other with no other way in.
pub(super) fn check_cycles(definitions: &Definitions, problems: &mut Diagnostics) {
    let mut waiting: OrderedMap<Id<Action>, Requirement> =
        definitions.all::<Action>().iter().map(|(id, action)| (*id, Requirement::of(&action.prereq))).collect();
    let mut followers = OrderedMap::<Id<Action>, Vec<Id<Action>>>::default();
    for (id, requirement) in &waiting {
        requirement.actions().into_iter().for_each(|needed| followers.entry(needed).or_default().push(*id));
    }
    let mut queue: Vec<Id<Action>> = waiting.keys().copied().collect();
    while let Some(id) = queue.pop() {
        if waiting.get(&id).is_some_and(|requirement| requirement.can_hold(&|needed| !waiting.contains_key(&needed))) {
            waiting.swap_remove(&id);
            queue.extend(followers.get(&id).into_iter().flatten());
        }
    }

    waiting.sort_unstable_keys();
    let blockers = |id: &Id<Action>| waiting[id].actions().into_iter().filter(|needed| waiting.contains_key(needed));
    let stuck: Vec<Id<Action>> = waiting.keys().copied().collect();
    let mut groups: Vec<BTreeSet<_>> =
        strongly_connected_components(&stuck, blockers).into_iter().map(BTreeSet::from_iter).collect();
    groups.sort_unstable();
    for group in groups {
        let within = |id: &Id<Action>| blockers(id).filter(|needed| group.contains(needed));
        let Some(cycle) = group.first().and_then(|first| bfs_loop(first, within)) else { continue };
        let ids: Vec<&str> = cycle.iter().map(|id| id.as_str()).collect();
        let mut places: Vec<_> = cycle[1..].iter().map(|id| definitions.origin(*id, "prereq")).collect();
        // Blame goes to the mod that closed the cycle.
        let mods = &definitions.content().vocabulary.mods;
        places.sort_by_key(|place| std::cmp::Reverse(place.owner().and_then(|owner| mods.position(owner))));
        let error =
            Diagnostic::error(format!("prerequisites form a cycle that can never be met: {}", ids.join(" -> ")))
                .at(&places[0])
                .help("remove one of them, or give one another way in with `any`");
        problems.push(places[1..].iter().take(8).fold(error, |error, place| error.related(place, "part of the cycle")));
    }
}
