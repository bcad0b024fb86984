//! Maps and queries in the formats of the Moving AI benchmarks and of the Grid-based Path Planning Competition.

use std::path::Path;

use modstead_grid::{Area, Cell, Layer};

/// A start, a goal, and the length of the shortest path.
pub type Query = (Cell, Cell, f64);

pub fn read(path: &Path) -> String {
    std::fs::read_to_string(path).unwrap_or_else(|error| fail(path, &error.to_string()))
}

pub fn fail(path: &Path, cause: &str) -> ! {
    eprintln!("error: cannot use `{}`: {cause}", path.display());
    std::process::exit(1)
}

/// Each grid in a `.map` or a `.patch` file.
pub fn grids(path: &Path) -> Vec<Layer<u8>> {
    let (text, mut size, mut grids) = (read(path), [0; 2], Vec::new());
    let mut words = text.split_whitespace();
    while let Some(word) = words.next() {
        if let Some(axis) = ["width", "height"].iter().position(|name| *name == word) {
            size[axis] = words
                .next()
                .and_then(|number| number.parse().ok())
                .unwrap_or_else(|| fail(path, "a size is not a number"));
        } else if word == "map" {
            let cells: Vec<u8> = words
                .by_ref()
                .take(size[1] as usize)
                .flat_map(str::bytes)
                .map(|cell| b".GS".contains(&cell).into())
                .collect();
            grids.push(Layer::from_cells(size, cells).unwrap_or_else(|| fail(path, "its rows do not match its size")));
        }
    }
    if grids.is_empty() { fail(path, "it has no map") } else { grids }
}

/// A query from the last five numbers of a line.
pub fn query(line: &str) -> Option<Query> {
    let numbers: Vec<f64> =
        line.split_whitespace().rev().take(5).map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let [length, goal_y, goal_x, y, x] = numbers.try_into().ok()?;
    Some(([x as i32, y as i32], [goal_x as i32, goal_y as i32], length))
}

pub fn queries(path: &Path) -> Vec<Query> {
    let text = read(path);
    let rows = text.lines().skip(1).filter(|line| !line.trim().is_empty());
    rows.map(|line| query(line).unwrap_or_else(|| fail(path, &format!("`{line}` is not a query")))).collect()
}

/// Makes open ground cost 2, with patches of mud at 6 and roads, two cells wide, at 1.
pub fn lay_roads_and_mud(map: &Layer<u8>) -> Layer<u8> {
    let (mut costs, size, mut state) = (Layer::new(map.size(), 2), map.size(), 1u64);
    let mut random = |below: u32| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        ((state >> 33) % u64::from(below)) as i32
    };
    for _ in 0..(size[0] * size[1]).div_ceil(2500) {
        let (middle, radius) = (size.map(&mut random), 4 + random(16));
        let is_inside = |cell: &Cell| Area::of(middle).squared_gap(*cell) <= radius.pow(2) as u32;
        Area::of(middle).grown(radius).cells().filter(is_inside).for_each(|cell| costs.set(cell, 6));
    }
    for _ in 0..(size[0] + size[1]).div_ceil(50) {
        let (from, to) = (size.map(&mut random), size.map(&mut random));
        let steps = from[0].abs_diff(to[0]).max(from[1].abs_diff(to[1])).max(1) as i32;
        (0..=steps).for_each(|step| {
            costs.fill(Area::new([0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * step / steps), [2, 2]), 1)
        });
    }
    costs.cells_mut().iter_mut().zip(map.cells()).for_each(|(cost, is_open)| *cost *= is_open);
    costs
}
