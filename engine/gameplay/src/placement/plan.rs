//! What an object does to the fine cells under and around it.
//!
//! A footprint of `w` by `h` cells marks `2w + 1` by `2h + 1` fine ones: its inside, and a border that it shares with
//! its neighbours. So it turns about its own middle, and a border that is left free is a lane.

use modstead_content::{Diagnostic, Diagnostics};
use modstead_grid::{Area, Cell, FINE_PER_CELL};
use modstead_runtime::{DefinitionId, Definitions, Part};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Footprint, Placed, size};

/// The height of a wall that does not state its own, in eighths of a cell.
const WALL_HEIGHT: u16 = 16;

/// What a footprint makes of a fine cell.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Mark {
    /// Left as it is.
    #[default]
    Free,
    /// Slow to cross.
    Slow,
    /// An entrance, which nothing may block.
    Clear,
    /// Open to those whom its portal admits.
    Door,
    /// Solid, and shared with other walls.
    Wall,
    /// Solid, and shared with nothing.
    Solid,
}

const LETTERS: [(char, Mark); 6] = [
    ('#', Mark::Solid),
    ('=', Mark::Wall),
    ('+', Mark::Door),
    ('_', Mark::Clear),
    ('~', Mark::Slow),
    ('.', Mark::Free),
];

impl Mark {
    fn of(letter: char) -> Option<Self> {
        LETTERS.into_iter().find(|(known, _)| *known == letter).map(|(_, mark)| mark)
    }

    /// Whether no one can enter.
    pub fn blocks(self) -> bool {
        self >= Self::Wall
    }

    /// Whether two objects can put these on one fine cell.
    pub(super) fn fits(self, other: Self) -> bool {
        self.min(other) == Self::Free || self.max(other) <= Self::Clear || (self == other && self != Self::Solid)
    }
}

/// What an object does to the walking grid, and what it can share its cells with. Without this it is solid, with a lane
/// around it.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Plan {
    /// The mark of each fine cell within it.
    pub inside: Mark,
    /// The mark of each fine cell on the line between it and its neighbours.
    pub border: Mark,
    /// Each mark drawn instead, in rows from the north, border included: for a size of `[w, h]`, `2h + 1` rows of `2w + 1`
    /// letters. `#` is solid, `=` wall, `+` door, `_` clear, `~` slow and `.` free.
    pub marks: Option<Vec<String>>,
    /// How many times as long its slow cells take to cross.
    #[schemars(range(min = 2))]
    pub slow: u8,
    /// Objects of different tiers, such as a rug and a table, can share a cell if their marks allow.
    pub tier: String,
    /// Lets it share a cell with others of its own tier that have this too.
    pub stacks: bool,
    /// Lets a building be placed over a resource, which removes it. The building agent never does so.
    pub gives_way: bool,
    /// How high it holds fluids back once it is finished, in eighths of a cell. By default 16 with a wall or a door,
    /// else 0.
    pub barrier: Option<u16>,
}

static ORDINARY: Plan = Plan {
    inside: Mark::Solid,
    border: Mark::Free,
    marks: None,
    slow: 3,
    tier: String::new(),
    stacks: false,
    gives_way: false,
    barrier: None,
};

impl Default for Plan {
    fn default() -> Self {
        ORDINARY.clone()
    }
}

impl Part for Plan {
    const NAME: &'static str = "footprint";
}

impl Plan {
    /// A definition's, whether or not it states one.
    pub fn of(definitions: &Definitions, definition: DefinitionId) -> &Self {
        definitions.part(definition).unwrap_or(&ORDINARY)
    }

    /// Whether any of its fine cells has a mark.
    pub fn has(&self, mark: Mark) -> bool {
        match &self.marks {
            Some(rows) => rows.iter().flat_map(|row| row.chars()).any(|letter| Mark::of(letter) == Some(mark)),
            None => self.inside == mark || self.border == mark,
        }
    }

    /// How high it holds fluids back.
    pub fn barrier(&self) -> u16 {
        self.barrier.unwrap_or_else(|| if self.has(Mark::Wall) || self.has(Mark::Door) { WALL_HEIGHT } else { 0 })
    }

    pub(super) fn shares_cells_with(&self, other: &Self) -> bool {
        self.tier != other.tier || (self.stacks && other.stacks)
    }
}

pub(super) fn check_drawings(definitions: &Definitions, problems: &mut Diagnostics) {
    for (id, plan) in definitions.parts::<Plan>() {
        let (Some(rows), [columns, lines]) =
            (&plan.marks, size(definitions, id, 0).map(|cells| 2 * cells as usize + 1))
        else {
            continue;
        };
        let error = if let Some(letter) = rows.iter().flat_map(|row| row.chars()).find(|it| Mark::of(*it).is_none()) {
            Diagnostic::error(format!("{letter:?} is not a mark"))
                .help("`#` is solid, `=` wall, `+` door, `_` clear, `~` slow and `.` free")
        } else if rows.len() != lines || rows.iter().any(|row| row.len() != columns) {
            let message = format!("the `marks` of `{}` must be {lines} rows of {columns} letters", id.id);
            Diagnostic::error(message).note(format!(
                "that is twice its size and one, and the size is set at {}",
                definitions.origin(id, "size")
            ))
        } else {
            continue;
        };
        problems.push(error.at(&definitions.origin(id, "footprint.marks")));
    }
}

/// A plan at a place.
#[derive(Clone, Copy)]
pub struct Stance<'d> {
    /// Its cells.
    pub area: Area,
    /// What it does to them.
    pub plan: &'d Plan,
    rotation: u8,
}

impl<'d> Stance<'d> {
    /// How a definition would stand somewhere.
    pub fn new(definitions: &'d Definitions, definition: DefinitionId, placed: Placed) -> Self {
        let area = Area::new(placed.cell, size(definitions, definition, placed.rotation));
        Self { area, plan: Plan::of(definitions, definition), rotation: placed.rotation }
    }

    /// The fine cells that it may mark.
    pub fn outline(self) -> Area {
        inside(self.area).grown(1)
    }

    /// Its mark on a fine cell.
    pub fn mark(self, fine: Cell) -> Mark {
        let Area { min, max } = self.outline();
        let Some(rows) = self.plan.marks.as_ref().filter(|_| self.outline().contains(fine)) else {
            let border = if self.outline().contains(fine) { self.plan.border } else { Mark::Free };
            return if inside(self.area).contains(fine) { self.plan.inside } else { border };
        };
        // Each quarter turn brings the south side to the east.
        let ([west, north], [east, south]) =
            ([0, 1].map(|axis| fine[axis] - min[axis]), [0, 1].map(|axis| max[axis] - fine[axis]));
        let [column, row] =
            [[west, north], [south, west], [east, south], [north, east]][usize::from(self.rotation % 4)];
        Mark::of(rows[row as usize].as_bytes()[column as usize].into()).unwrap_or_default()
    }

    /// The fine cells that it marks.
    pub fn marks(self) -> impl Iterator<Item = (Cell, Mark)> + use<'d> {
        let has_border = self.plan.marks.is_some() || self.plan.border != Mark::Free;
        let cells = if has_border { self.outline() } else { inside(self.area) }.cells();
        cells.map(move |fine| (fine, self.mark(fine))).filter(|(_, mark)| *mark != Mark::Free)
    }

    /// The cells that it takes, and those from which it is reached.
    pub fn footprint(self) -> Footprint {
        let around = |wanted: fn(Mark) -> bool| {
            self.marks()
                .filter(|(_, mark)| wanted(*mark))
                .fold(Area::EMPTY, |all, (fine, _)| all.joined(Area::of(fine)))
        };
        let approach = if self.plan.has(Mark::Clear) {
            around(|mark| mark == Mark::Clear)
        } else if self.plan.marks.is_some() || self.plan.border > Mark::Clear {
            around(|mark| mark > Mark::Clear).grown(1).joined(self.outline())
        } else {
            self.outline()
        };
        Footprint { area: self.area, approach }
    }
}

/// The fine cells of some cells, without their border.
pub(super) fn inside(area: Area) -> Area {
    Area { min: area.min.map(|at| at * FINE_PER_CELL), max: area.max.map(|at| at * FINE_PER_CELL) }
}
