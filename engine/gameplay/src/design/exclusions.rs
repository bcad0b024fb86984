//! Actions whose prerequisites contradict each other, through any number of steps.

use modstead_content::{Id, OrderedMap};
use modstead_runtime::Definitions;
use pathfinding::prelude::bfs_reach;

use crate::actions::Action;
use crate::actions::reachability::{Requirement, Stage, asked_action};

/// The stages that other actions must, and must not, have reached for one to start.
#[derive(Default)]
struct Terms {
    needs: Vec<(Id<Action>, Stage)>,
    forbids: Vec<(Id<Action>, Stage)>,
}

/// Each such action, with the reason.
pub(super) fn contradictions(definitions: &Definitions) -> OrderedMap<Id<Action>, String> {
    let read = |action: &Action| {
        let mut terms = Terms::default();
        for (call, must_hold) in Requirement::of(&action.prereq).fixed() {
            (if must_hold { &mut terms.needs } else { &mut terms.forbids }).extend(asked_action(call));
        }
        terms
    };
    let terms: OrderedMap<_, _> = definitions.all::<Action>().iter().map(|(id, action)| (*id, read(action))).collect();
    if terms.values().all(|terms| terms.forbids.is_empty()) {
        return OrderedMap::default();
    }
    let rules_out = |one: Id<Action>, other| terms[&one].forbids.contains(&(other, Stage::Started));
    let contradiction = |id: Id<Action>| {
        let mut reached = OrderedMap::<Id<Action>, Stage>::default();
        for (needed, stage) in bfs_reach((id, Stage::Started), |(at, _)| terms[at].needs.iter().copied()).skip(1) {
            reached.entry(needed).and_modify(|furthest| *furthest = stage.max(*furthest)).or_insert(stage);
        }
        let forbidden =
            terms[&id].forbids.iter().find(|(other, stage)| reached.get(other).is_some_and(|it| it >= stage));
        let rivals = reached.keys().find_map(|&one| {
            let mut others = terms[&one].forbids.iter().map(|(other, _)| *other).filter(|other| *other != one);
            let other =
                others.find(|&other| reached.contains_key(&other) && rules_out(one, other) && rules_out(other, one))?;
            Some(format!("it needs both `{one}` and `{other}`, which rule each other out"))
        });
        forbidden.map(|(other, _)| format!("it both needs and rules out `{other}`")).or(rivals)
    };
    terms.keys().filter_map(|&id| Some((id, contradiction(id)?))).collect()
}
