//! Which actions can ever start, judging by the actions that their prerequisites name. Every other condition is
//! taken to be possible, so an action that this finds impossible really is.

use std::collections::BTreeSet;

use modstead_content::{Call, Conditions, Diagnostic, Diagnostics, Id, OrderedMap};
use modstead_runtime::Definitions;
use pathfinding::prelude::{bfs_loop, strongly_connected_components};

use super::Action;

/// A list of conditions with `all`, `any` and `not` worked out.
pub enum Requirement {
    /// This condition holds.
    Holds(Call),
    /// This condition does not.
    Fails(Call),
    /// Each of these; nothing, if there are none.
    All(Vec<Self>),
    /// One of these.
    Any(Vec<Self>),
}

/// How far an action has come.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Stage {
    /// Under way or completed.
    Started,
    /// Completed.
    Completed,
}

/// The action that a condition asks about, if it is such a condition.
pub fn asked_action(call: &Call) -> Option<(Id<Action>, Stage)> {
    let stage = match call.function.as_str() {
        "engine:has_started_action" => Stage::Started,
        "engine:has_completed_action" => Stage::Completed,
        _ => return None,
    };
    Some((Id::new(call.arg.as_str()?), stage))
}

impl Requirement {
    /// The requirement of conditions that must all hold.
    pub fn of(conditions: &Conditions) -> Self {
        Self::combined(conditions, true, true)
    }

    fn combined(conditions: &Conditions, all: bool, wanted: bool) -> Self {
        let parts = conditions.0.iter().map(|call| {
            let inner = || call.arg.to::<Conditions>().unwrap_or_default();
            match call.function.as_str() {
                "engine:all" => Self::combined(&inner(), true, wanted),
                "engine:any" => Self::combined(&inner(), false, wanted),
                "engine:not" => Self::combined(&inner(), true, !wanted),
                _ if wanted => Self::Holds(call.clone()),
                _ => Self::Fails(call.clone()),
            }
        });
        if all == wanted || conditions.0.len() == 1 { Self::All(parts.collect()) } else { Self::Any(parts.collect()) }
    }

    /// Whether it can hold, given which conditions can. Any condition is taken to be able to fail.
    pub fn can_hold(&self, possible: &impl Fn(&Call) -> bool) -> bool {
        match self {
            Self::Holds(call) => possible(call),
            Self::Fails(_) => true,
            Self::All(parts) => parts.iter().all(|part| part.can_hold(possible)),
            Self::Any(parts) => parts.iter().any(|part| part.can_hold(possible)),
        }
    }

    /// The conditions that it asks to hold, whether all of them or some.
    pub fn wanted(&self) -> Vec<&Call> {
        match self {
            Self::Holds(call) => vec![call],
            Self::Fails(_) => Vec::new(),
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::wanted).collect(),
        }
    }

    /// The conditions that it leaves no choice about, each with whether it must hold or fail.
    pub fn fixed(&self) -> Vec<(&Call, bool)> {
        match self {
            Self::Holds(call) => vec![(call, true)],
            Self::Fails(call) => vec![(call, false)],
            Self::All(parts) => parts.iter().flat_map(Self::fixed).collect(),
            Self::Any(_) => Vec::new(),
        }
    }

    /// The actions that it asks to have been reached, whether all of them or some.
    pub fn actions(&self) -> Vec<Id<Action>> {
        self.wanted().into_iter().filter_map(|call| Some(asked_action(call)?.0)).collect()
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
        let possible = |call: &Call| asked_action(call).is_none_or(|(needed, _)| !waiting.contains_key(&needed));
        if waiting.get(&id).is_some_and(|requirement| requirement.can_hold(&possible)) {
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
