use proptest::prelude::*;

use super::*;
use crate::mix;

/// Costs, and links between distant cells.
#[derive(Clone, Debug)]
struct Map {
    costs: Layer<u8>,
    links: Vec<Link>,
}

impl Map {
    /// The rules of movement, written out again for the oracle.
    fn moves(&self, from: Cell) -> Vec<(Cell, u32)> {
        let cost = |cell| self.costs.get(cell).filter(|cost| *cost > 0).map(u32::from);
        let steps = Area::of(from).grown(1).cells().filter(|to| *to != from).filter_map(|to| {
            cost([from[0], to[1]]).and(cost([to[0], from[1]]))?;
            Some((to, if from[0] == to[0] || from[1] == to[1] { 70 } else { 99 } * (cost(from)? + cost(to)?) / 2))
        });
        let ends =
            self.links.iter().flat_map(|Link { ends: [one, other], cost }| [(one, other, cost), (other, one, cost)]);
        let jumps = ends.filter(|(here, there, _)| **here == from && here != there && cost(**there).is_some());
        steps.chain(jumps.map(|(_, there, cost)| (*there, *cost))).collect()
    }

    fn best(&self, start: Cell, goals: &[Area]) -> Option<u32> {
        let is_goal = |cell: &Cell| goals.iter().any(|goal| goal.contains(*cell));
        self.costs.get(start).filter(|cost| *cost > 0)?;
        pathfinding::prelude::dijkstra(&start, |cell| self.moves(*cell), is_goal).map(|(_, cost)| cost)
    }

    /// Walks a path, and checks that it is allowed and costs what it says.
    fn walk(&self, path: &Path, start: Cell, goals: &[Area]) -> u32 {
        let (mut total, mut cell) = (0, start);
        assert_eq!(path.points[0], start);
        for (position, &point) in path.points.iter().enumerate().skip(1) {
            if path.jumps.contains(&position) {
                let joins = |link: &&Link| link.ends == [cell, point] || link.ends == [point, cell];
                total += self.links.iter().filter(joins).map(|link| link.cost).min().expect("a link joins them");
                cell = point;
            }
            let [across, down] = gap(cell, point);
            assert!(across == 0 || down == 0 || across == down, "{path:?} has a crooked run");
            while cell != point {
                let next = [0, 1].map(|axis| cell[axis] + heading(cell, point)[axis]);
                total += self.moves(cell).iter().find(|(to, _)| *to == next).expect("every step is allowed").1;
                cell = next;
            }
        }
        assert!(goals.iter().any(|goal| goal.contains(cell)) && total == path.cost, "{path:?} costs {total}");
        total
    }

    fn navigator(&self, level: Level) -> Navigator {
        let mut navigator = Navigator { level, ..Navigator::new(self.costs.clone()) };
        navigator.set_links(&self.links);
        navigator
    }
}

/// A hundredth of the way across the map, each way.
fn place() -> impl Strategy<Value = [i32; 2]> {
    [0..100, 0..100]
}

proptest! {
    #![proptest_config(crate::seeded(300))]
    #[test]
    fn paths_and_islands_match_the_oracle_and_a_fresh_map_as_it_changes(
        size in [1..80u32, 1..80u32],
        (seed, blocked, dearest) in (any::<u64>(), prop_oneof![Just(0), 0..45u64], prop_oneof![Just(1), Just(4), Just(255u64)]),
        rounds in prop::collection::vec(
            (place(), [1..30u32, 1..4u32], prop_oneof![Just(0), 0..6u8], prop::option::of((place(), place(), 1..3000u32)), place(), prop::collection::vec((place(), 0..2), 1..4)),
            10,
        ),
    ) {
        let mut map = Map { costs: Layer::new(size, 0), links: Vec::new() };
        for (cost, at) in map.costs.cells_mut().iter_mut().zip(0..) {
            let random = mix(seed, at);
            *cost = if random % 100 < blocked { 0 } else { 1 + ((random >> 8) % dearest) as u8 };
        }
        let cell = |place: [i32; 2]| [0, 1].map(|axis| place[axis] * size[axis] as i32 / 100);
        let mut navigator = map.navigator(Level::new());
        for (round, (corner, [long, short], cost, link, start, goals)) in rounds.into_iter().enumerate() {
            let edited = Area::new(cell(corner), if round % 2 == 0 { [long, short] } else { [short, long] });
            map.costs.fill(edited, cost);
            navigator.set_costs(edited, |_| cost);
            match link.filter(|_| seed % 2 == 0) {
                Some((one, other, cost)) => map.links.push(Link { ends: [cell(one), cell(other)], cost }),
                None => drop(map.links.pop()),
            }
            navigator.set_links(&map.links);
            let (start, goals): (_, Vec<_>) = (cell(start), goals.into_iter().map(|(at, reach)| Area::of(cell(at)).grown(reach)).collect());

            let (best, ready) = (map.best(start, &goals), navigator.ready());
            let path = ready.path(start, &goals);
            let walked = path.as_ref().map(|path| map.walk(path, start, &goals));
            prop_assert!(walked.is_some() == best.is_some() && walked >= best);
            prop_assert!(dearest > 4 || walked <= best.map(|best| best + best / 4), "{:?} for {:?}", walked, best);
            prop_assert_eq!(goals.iter().any(|goal| ready.connects(start, *goal)), best.is_some());
            prop_assert_eq!(ready.exact_paths(&[start], &goals).0[0].as_ref().map(|path| map.walk(path, start, &goals)), best);
            let (crowd, _) = ready.exact_paths(&[cell(corner), start], &goals);
            prop_assert_eq!(crowd[1].as_ref().map(|path| map.walk(path, start, &goals)), best);
            prop_assert_eq!(map.navigator(Level::baseline()).ready().path(start, &goals), path);
        }
    }
}

#[test]
fn a_path_does_not_cut_a_corner() {
    let (mut navigator, goal) = (Navigator::new(Layer::new([2, 2], 1)), [Area::of([1, 1])]);
    navigator.set_costs(Area::of([1, 0]), |_| BLOCKED);
    assert_eq!(navigator.ready().path([0, 0], &goal).unwrap().points, [[0, 0], [0, 1], [1, 1]]);
    navigator.set_costs(Area::of([0, 1]), |_| BLOCKED);
    assert_eq!(navigator.ready().path([0, 0], &goal), None);
}

#[test]
fn a_batch_gives_what_its_queries_do_one_by_one() {
    let mut costs = Layer::new([300, 200], 1);
    costs.cells_mut().iter_mut().zip(0..).for_each(|(cost, at)| *cost = (mix(1, at) % 5) as u8);
    let mut navigator = Navigator::new(costs);
    let queries: Vec<_> = (0..200).map(|at| ([at, at], [Area::of([299 - at, at / 2])])).collect();
    let ready = navigator.ready();
    let singly: Vec<_> = queries.iter().map(|(start, goal)| ready.path(*start, goal)).collect();
    assert!(ready.paths(&queries) == singly && singly.iter().flatten().count() > 100);
}
