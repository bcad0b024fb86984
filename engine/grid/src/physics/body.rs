//! Rigid shapes of cells. To the materials a body is a solid. What it runs into is pushed to the nearest free cells that
//! it can reach, so none is made or lost and none passes through a wall.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::{Code, Materials, State};
use crate::{Area, Cell, Layer, sides};

/// How far from a body's bounds, in cells, what it pushes aside can end up.
const PUSH_REACH: i32 = 48;

/// A shape that keeps its cells together, and does not turn.
#[derive(Clone, Serialize, Deserialize)]
pub struct Body {
    /// Where the first cell of `parts` is.
    corner: Cell,
    /// The caller's number for each of its cells, and 0 where it has none.
    parts: Layer<u8>,
}

fn plus(cell: Cell, by: Cell) -> Cell {
    [cell[0].saturating_add(by[0]), cell[1].saturating_add(by[1])]
}

impl Body {
    /// Puts a shape among materials, unless a solid is in the way or what is there has nowhere to go.
    pub fn place(materials: &mut Materials, corner: Cell, parts: Layer<u8>) -> Option<Self> {
        let body = Self { corner, parts };
        let entered: Vec<Cell> = body.cells().map(|(cell, _)| cell).collect();
        body.displace(materials, &entered, &[], State::Solid).then_some(body)
    }

    /// Its bounds.
    pub fn area(&self) -> Area {
        Area::new(self.corner, self.parts.size())
    }

    /// The number of its cell at a place; 0 if it has none there.
    pub fn part_at(&self, cell: Cell) -> u8 {
        self.parts.get(plus(cell, self.corner.map(|at| -at))).unwrap_or(0)
    }

    /// Where its cells are, with their numbers.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, u8)> {
        self.area().cells().zip(self.parts.cells().iter().copied()).filter(|(_, part)| *part != 0)
    }

    /// Takes away its cell at a place, and leaves something else there. Returns whether it had one.
    pub fn lose(&mut self, materials: &mut Materials, cell: Cell, remains: Code) -> bool {
        let had = self.part_at(cell) != 0;
        if had {
            self.parts.set(plus(cell, self.corner.map(|at| -at)), 0);
            materials.set(cell, remains);
        }
        had
    }

    /// Takes all its cells out of the materials.
    pub fn lift(&self, materials: &mut Materials) {
        self.cells().for_each(|(cell, _)| materials.set(cell, materials.air()));
    }

    /// Moves one cell along a row or a column. Solids stop it, and so does what is in the state `hard`. Returns whether
    /// it moved.
    pub fn step(&mut self, materials: &mut Materials, by: Cell, hard: State) -> bool {
        let body = &*self;
        let facing =
            |side: Cell| body.cells().map(|(cell, _)| cell).filter(move |cell| body.part_at(plus(*cell, side)) == 0);
        let entered: Vec<Cell> = facing(by).map(|cell| plus(cell, by)).collect();
        let left: Vec<Cell> = facing(by.map(|at| -at)).collect();
        let moves = self.displace(materials, &entered, &left, hard);
        self.corner = if moves { plus(self.corner, by) } else { self.corner };
        moves
    }

    /// Takes some cells and gives up others, or changes nothing.
    fn displace(&self, materials: &mut Materials, entered: &[Cell], left: &[Cell], hard: State) -> bool {
        let is_hard = |code: Code| code.state() == State::Solid || code.state() == hard;
        if entered.iter().any(|cell| is_hard(materials.get(*cell))) {
            return false;
        }
        left.iter().for_each(|cell| materials.set(*cell, materials.air()));
        let Some(pushed) = push_aside(materials, self, entered, is_hard) else {
            left.iter().for_each(|cell| materials.set(*cell, Code::BODY));
            return false;
        };
        let taken = entered.iter().map(|cell| (*cell, Code::BODY));
        pushed.into_iter().chain(taken).for_each(|(cell, code)| materials.set(cell, code));
        true
    }
}

#[derive(Clone, Copy, Default)]
struct Visit {
    /// The last search that came here.
    search: u32,
    is_entered: bool,
    /// Whether it has been given something.
    is_taken: bool,
    /// Whether it is being entered and still holds something.
    is_waiting: bool,
}

/// A free cell near a body for each thing in some cells, if there are enough.
fn push_aside(
    materials: &Materials,
    body: &Body,
    entered: &[Cell],
    is_hard: impl Fn(Code) -> bool,
) -> Option<Vec<(Cell, Code)>> {
    let (mut pushed, is_air) = (Vec::new(), |cell: Cell| materials.get(cell) == materials.air());
    if entered.iter().all(|cell| is_air(*cell)) {
        return Some(pushed);
    }
    let reach = body.area().grown(PUSH_REACH);
    let mut visits = Layer::new(reach.size(), Visit::default());
    let local = |cell: Cell| plus(cell, reach.min.map(|at| -at));
    entered.iter().for_each(|cell| {
        visits.set(local(*cell), Visit { is_entered: true, is_waiting: !is_air(*cell), ..Visit::default() })
    });
    for (start, search) in entered.iter().zip(1..) {
        if !visits.get(local(*start))?.is_waiting {
            continue;
        }
        // A search picks up whatever else is waiting on its way, so one serves a whole pool.
        let (mut open, mut carried) = (VecDeque::from([*start]), VecDeque::new());
        loop {
            let cell = open.pop_front()?;
            let Some(visit) = visits.get(local(cell)).filter(|visit| visit.search != search) else { continue };
            let is_free = !visit.is_entered && !visit.is_taken && is_air(cell);
            visits.set(local(cell), Visit { search, is_taken: visit.is_taken || is_free, is_waiting: false, ..visit });
            carried.extend(visit.is_waiting.then(|| materials.get(cell)));
            pushed.extend(carried.pop_front_if(|_| is_free).map(|code| (cell, code)));
            if carried.is_empty() {
                break;
            }
            let is_entered = |cell: Cell| visits.get(local(cell)).is_some_and(|visit| visit.is_entered);
            // A step between where a thin wall arrives and where it has left would be through it.
            let is_through = |one: Cell, other: Cell| is_entered(one) && !is_entered(other) && body.part_at(other) != 0;
            let can_pass =
                |next: &Cell| !is_hard(materials.get(*next)) && !is_through(cell, *next) && !is_through(*next, cell);
            open.extend(sides(cell).into_iter().filter(can_pass));
        }
    }
    Some(pushed)
}
