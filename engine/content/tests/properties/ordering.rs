use std::collections::BTreeSet;

use modstead_content::Diagnostics;
use proptest::prelude::*;

const MODS: usize = 7;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Link {
    None,
    Required,
    Optional,
    After,
}

type Links = Vec<Vec<Link>>;

fn manifest(number: usize, links: &[Link]) -> (String, String) {
    let those =
        |wanted| links.iter().enumerate().filter(move |(_, link)| **link == wanted).map(|(other, _)| other).rev();
    let after: Vec<_> = those(Link::After).map(|other| format!("m{other}")).collect();
    let required = those(Link::Required).map(|other| format!("m{other} = '*'\n"));
    let needs: String =
        required.chain(those(Link::Optional).map(|other| format!("m{other}.optional = true\n"))).collect();
    (
        format!("m{number}/mod.toml"),
        format!("id = 'm{number}'\nversion = '1.0'\nload_after = {after:?}\n[dependencies]\n{needs}"),
    )
}

/// The mods that one or more steps lead to.
fn beyond(from: usize, step: &impl Fn(usize, usize) -> bool) -> BTreeSet<usize> {
    let mut found: BTreeSet<usize> = (0..MODS).filter(|&to| step(from, to)).collect();
    for _ in 0..MODS {
        found.extend((0..MODS).filter(|&to| found.iter().any(|&at| step(at, to))).collect::<Vec<_>>());
    }
    found
}

/// The order by the manual's words, and how many links it ignores; `None` for a cycle of required dependencies.
fn model(links: &Links, selected: &[usize]) -> Option<(Vec<usize>, usize)> {
    let requires = |from: usize, to: usize| links[from][to] == Link::Required;
    let enabled: BTreeSet<usize> =
        selected.iter().flat_map(|&one| beyond(one, &requires).into_iter().chain([one])).collect();
    if enabled.iter().any(|&one| beyond(one, &requires).contains(&one)) {
        return None;
    }
    let linked =
        |from: usize, to: usize| links[from][to] != Link::None && enabled.contains(&from) && enabled.contains(&to);
    let ignored =
        |from: usize, to: usize| linked(from, to) && !requires(from, to) && beyond(to, &linked).contains(&from);
    fn load(one: usize, follows: &impl Fn(usize, usize) -> bool, order: &mut Vec<usize>) {
        if !order.contains(&one) {
            (0..MODS).filter(|&earlier| follows(one, earlier)).for_each(|earlier| load(earlier, follows, order));
            order.push(one);
        }
    }
    let mut order = Vec::new();
    selected.iter().for_each(|&one| load(one, &|from, to| linked(from, to) && !ignored(from, to), &mut order));
    Some((order, (0..MODS * MODS).filter(|pair| ignored(pair / MODS, pair % MODS)).count()))
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn the_load_order_is_the_manuals(
        links in prop::collection::vec(prop::collection::vec(prop_oneof![
            24 => Just(Link::None), 3 => Just(Link::Required), 2 => Just(Link::Optional), 2 => Just(Link::After),
        ], MODS), MODS),
        selected in prop::collection::vec(0..MODS, 1..6),
    ) {
        let files: Vec<_> = links.iter().enumerate().map(|(number, links)| manifest(number, links)).collect();
        let mut problems = Diagnostics::default();
        let (_folder, mods) = crate::resolve(&files, &selected.iter().map(|one| format!("m{one}")).collect::<Vec<_>>(), &mut problems);
        let order = mods.map(|mods| mods.iter().map(|one| one.id()[1..].parse().unwrap()).collect());
        prop_assert_eq!(order.map(|order| (order, problems.len())), model(&links, &selected), "{}", problems);
        prop_assert!(problems.iter().all(|problem| problem.message().contains("cycle")));
    }
}
