//! The load order: the selected mods as given, each preceded by what it loads after, in order of id.

use pathfinding::prelude::{bfs_loop, strongly_connected_components};

use super::Manifest;
use crate::{Diagnostic, Diagnostics, NameMap, Origin, Text};

struct Link<'a> {
    earlier: usize,
    required: bool,
    origin: &'a Origin,
}

/// Positions in `mods`, in load order. The selected mods come first in `mods`, in the order they were given.
pub(super) fn load_order(mods: &NameMap<&Manifest>, problems: &mut Diagnostics) -> Vec<usize> {
    let id = |position: usize| &mods[position].id;
    let mut links: Vec<Vec<Link<'_>>> = (mods.values())
        .map(|manifest| {
            let link = |(id, origin, required): (&Text, _, _)| {
                Some(Link { earlier: mods.get_index_of(id)?, required, origin })
            };
            let mut links: Vec<_> = manifest.predecessors().filter_map(link).collect();
            links.sort_by_key(|link| (id(link.earlier), !link.required));
            links.dedup_by_key(|link| link.earlier);
            links
        })
        .collect();

    let group = groups(&links);
    for (later, links) in links.iter_mut().enumerate() {
        for link in links.extract_if(.., |link| !link.required && group[link.earlier] == group[later]) {
            let message =
                format!("`{}` may not load after `{}`: the link lies on a cycle", id(later), id(link.earlier));
            problems.push(Diagnostic::warning(message).at(link.origin).note("it is ignored for ordering"));
        }
    }
    let group = groups(&links);
    let mut reported = vec![false; mods.len()];
    for start in 0..mods.len() {
        let on_cycle = |link: &&Link<'_>| group[link.earlier] == group[start];
        if links[start].iter().any(|link| on_cycle(&link)) && !std::mem::replace(&mut reported[group[start]], true) {
            let cycle = bfs_loop(&start, |&at| links[at].iter().filter(on_cycle).map(|link| link.earlier));
            problems.push(cycle_error(&cycle.unwrap_or_default(), &links, mods));
        }
    }

    let mut order = Vec::with_capacity(mods.len());
    let mut seen = vec![false; mods.len()];
    let mut stack: Vec<(usize, bool)> = (0..mods.len()).rev().map(|position| (position, false)).collect();
    while let Some((position, ready)) = stack.pop() {
        if ready {
            order.push(position);
        } else if !std::mem::replace(&mut seen[position], true) {
            stack.push((position, true));
            stack.extend(links[position].iter().rev().map(|link| (link.earlier, false)));
        }
    }
    order
}

/// For each mod, a number that it shares with exactly those that it lies on a cycle with.
fn groups(links: &[Vec<Link<'_>>]) -> Vec<usize> {
    let all: Vec<usize> = (0..links.len()).collect();
    let mut group = vec![0; links.len()];
    for (number, members) in
        strongly_connected_components(&all, |&at| links[at].iter().map(|link| link.earlier)).iter().enumerate()
    {
        members.iter().for_each(|&member| group[member] = number);
    }
    group
}

fn cycle_error(cycle: &[usize], links: &[Vec<Link<'_>>], mods: &NameMap<&Manifest>) -> Diagnostic {
    let ids: Vec<&str> = cycle.iter().map(|&position| mods[position].id.as_str()).collect();
    let error = Diagnostic::error(format!("required dependencies form a cycle: {}", ids.join(" -> ")))
        .help("remove one of them, or make it `{ version = \"*\", optional = true }`");
    let mut steps = cycle.windows(2).filter_map(|pair| links[pair[0]].iter().find(|link| link.earlier == pair[1]));
    let error = steps.next().iter().fold(error, |error, first| error.at(first.origin));
    steps.take(8).fold(error, |error, link| error.related(link.origin, "part of the cycle"))
}
