//! Paths on benchmark maps, on one thread, beside the A* of the `pathfinding` crate. Every path is walked and checked.

use std::fmt::Write;
use std::path::{Path as FilePath, PathBuf};

use modstead_grid::{Area, Cell, DIAGONAL_STEP, Layer, Navigator, Path, STRAIGHT_STEP, WalkGrid};

use crate::maps::{self, Query};
use crate::{mean_and_worst, median, milliseconds};

/// How many of a map's queries the peer is given, evenly spread, since all would take it minutes.
const SAMPLED: usize = 200;

fn peer(grid: &WalkGrid, (start, goal, _): Query) -> Option<u32> {
    let steps = |&cell: &Cell| {
        let around = Area::of(cell).grown(1).cells().filter(move |next| *next != cell);
        around.filter_map(move |next| Some((next, grid.step_cost(cell, next)?)))
    };
    let estimate = |cell: &Cell| {
        let [across, down] = Area::of(goal).gap(*cell);
        STRAIGHT_STEP * across.abs_diff(down) + DIAGONAL_STEP * across.min(down)
    };
    let found = grid.is_open(start).then(|| pathfinding::prelude::astar(&start, steps, estimate, |cell| *cell == goal));
    found.flatten().map(|(_, cost)| cost)
}

/// A path's cost, by walking it.
fn walked(grid: &WalkGrid, path: &Path, (start, goal, _): Query) -> u32 {
    assert_eq!([path.points[0], path.end()], [start, goal]);
    let run = |run: &[Cell]| {
        let ([across, down], heading) = (Area::of(run[0]).gap(run[1]), modstead_grid::heading(run[0], run[1]));
        assert!(across == 0 || down == 0 || across == down);
        let at = |step: i32| [0, 1].map(|axis| run[0][axis] + heading[axis] * step);
        (0..across.max(down) as i32)
            .map(|step| grid.step_cost(at(step), at(step + 1)).expect("a valid step"))
            .sum::<u32>()
    };
    path.points.windows(2).map(run).sum()
}

/// The paths, and the microseconds that each took. Any repair that is due is part of that.
fn answer(navigator: &mut Navigator, queries: &[Query]) -> (Vec<Option<Path>>, f64) {
    let mut paths = Vec::with_capacity(queries.len());
    let ask = |(start, goal, _): &Query| navigator.ready().path(*start, &[Area::of(*goal)]);
    let time = milliseconds(|| paths.extend(queries.iter().map(ask)));
    (paths, time * 1000.0 / queries.len().max(1) as f64)
}

fn built(map: Layer<u8>) -> (Navigator, f64) {
    let mut navigator = None;
    let time = milliseconds(|| _ = navigator.insert(Navigator::new(map)).ready());
    (navigator.expect("just built"), time)
}

/// Runs each query once, and writes its path.
pub fn one_map(map: &FilePath, scenario: &FilePath, out: Option<&FilePath>) {
    let (mut navigator, _) = built(maps::grids(map).remove(0));
    let (paths, microseconds) = answer(&mut navigator, &maps::queries(scenario));
    let mut text = String::new();
    for path in &paths {
        let points: Vec<_> = path.iter().flat_map(|path| &path.points).map(|[x, y]| format!("{x},{y}")).collect();
        writeln!(text, "{}", points.join(" ")).ok();
    }
    out.into_iter()
        .for_each(|out| std::fs::write(out, &text).unwrap_or_else(|error| maps::fail(out, &error.to_string())));
    println!("{microseconds:.3}");
}

/// The mean milliseconds from putting up a building, or taking it away, to being ready again.
fn repair(navigator: &mut Navigator, queries: &[Query]) -> f64 {
    let sites: Vec<_> =
        queries.iter().step_by(queries.len().div_ceil(SAMPLED)).map(|query| Area::new(query.0, [5, 5])).collect();
    let costs = navigator.grid().costs().clone();
    let mut edit = |site: Area, is_built: bool| {
        navigator.set_costs(site, |cell| costs.get(cell).filter(|_| !is_built).unwrap_or(0));
        navigator.ready();
    };
    milliseconds(|| sites.iter().for_each(|site| [true, false].into_iter().for_each(|it| edit(*site, it))))
        / (2 * sites.len()) as f64
}

/// A row for each map in a folder.
pub fn table(folder: &FilePath, is_weighted: bool) {
    let entries = std::fs::read_dir(folder).unwrap_or_else(|error| maps::fail(folder, &error.to_string()));
    let mut files: Vec<PathBuf> =
        entries.flatten().map(|it| it.path()).filter(|it| it.extension().is_some_and(|it| it == "map")).collect();
    files.sort();
    println!(
        "| Map | A* | Modstead | Ratio | Excess, mean and worst | Ready | Repair |\n|---|---|---|---|---|---|---|"
    );
    let mut logarithms = [0.0; 2];
    for file in &files {
        let (plain, queries) = (maps::grids(file).remove(0), maps::queries(&file.with_added_extension("scen")));
        let map = if is_weighted { maps::lay_roads_and_mud(&plain) } else { plain };
        let build = median((0..3).map(|_| built(map.clone()).1));
        let (mut navigator, _) = built(map);
        let (paths, ours) = answer(&mut navigator, &queries);
        let (grid, every) = (navigator.grid(), queries.len().div_ceil(SAMPLED));
        let mut sampled = Vec::new();
        let theirs = milliseconds(|| sampled.extend(queries.iter().step_by(every).map(|query| peer(grid, *query))))
            * 1000.0
            / sampled.len() as f64;
        let excess = |(at, (path, query)): (usize, (&Option<Path>, &Query))| {
            let known = (at % every == 0).then(|| sampled[at / every]);
            assert!(known.is_none_or(|best| best.is_some() == path.is_some()), "a wrong answer to {query:?}");
            let cost = f64::from(walked(grid, path.as_ref()?, *query));
            let best = if is_weighted { f64::from(known??) } else { query.2 * f64::from(STRAIGHT_STEP) };
            Some(if best > 0.0 { 100.0 * (cost / best - 1.0) } else { 0.0 })
        };
        let excesses: Vec<f64> = paths.iter().zip(&queries).enumerate().filter_map(excess).collect();
        let (mean, worst) = mean_and_worst(&excesses);
        let (name, repair) = (file.file_stem().unwrap_or_default().display(), repair(&mut navigator, &queries));
        println!(
            "| {name} | {theirs:.0} µs | {ours:.1} µs | {:.0}× | {mean:.2}%, {worst:.1}% | {build:.0} ms | {repair:.2} ms |",
            theirs / ours
        );
        logarithms = [logarithms[0] + theirs.ln(), logarithms[1] + ours.ln()];
    }
    let [theirs, ours] = logarithms.map(|sum| (sum / files.len() as f64).exp());
    println!("| Geometric mean | {theirs:.0} µs | {ours:.1} µs | {:.0}× | | | |", theirs / ours);
}

/// The competition's changing map: every edit and every query, the first build included.
pub fn changing(scenario: &FilePath) {
    let (text, patches) = (maps::read(scenario), maps::grids(&scenario.with_extension("patch")));
    let mut navigator = Navigator::new(Layer::new(patches[0].size(), 0));
    let (mut ours, mut theirs, mut excesses, mut unreachable) = (0.0, 0.0, Vec::new(), 0);
    for line in text.lines() {
        let numbers: Vec<i32> = line.split_whitespace().skip(2).map_while(|word| word.parse().ok()).collect();
        if let (true, &[patch, x, y]) = (line.starts_with("P "), &numbers[..]) {
            let patch = &patches[patch as usize];
            let cost = |[column, row]: Cell| patch.get([column - x, row - y]).unwrap_or(0);
            ours += milliseconds(|| navigator.set_costs(Area::new([x, y], patch.size()), cost));
        } else if let Some(query) = maps::query(line).filter(|_| line.starts_with("Q ")) {
            let ((paths, microseconds), mut best) = (answer(&mut navigator, &[query]), None);
            ours += microseconds / 1000.0;
            theirs += milliseconds(|| best = peer(navigator.grid(), query));
            assert_eq!(paths[0].is_some(), best.is_some(), "a wrong answer to {query:?}");
            match paths[0].as_ref().zip(best) {
                Some((path, best)) => excesses
                    .push(100.0 * (f64::from(walked(navigator.grid(), path, query)) / f64::from(best.max(1)) - 1.0)),
                None => unreachable += 1,
            }
        }
    }
    let (mean, worst) = mean_and_worst(&excesses);
    println!("| Paths | No path | A* | Modstead | Ratio | Excess, mean and worst |\n|---|---|---|---|---|---|");
    println!(
        "| {} | {unreachable} | {theirs:.0} ms | {ours:.0} ms | {:.0}× | {mean:.2}%, {worst:.1}% |",
        excesses.len(),
        theirs / ours
    );
}
