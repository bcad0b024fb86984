//! Cells, and rectangles of them.

use serde::{Deserialize, Serialize};

/// A cell's column and row. It may lie outside a layer.
pub type Cell = [i32; 2];

/// The four cells that share a side with one.
pub fn sides([x, y]: Cell) -> [Cell; 4] {
    [[x, y - 1], [x - 1, y], [x + 1, y], [x, y + 1]]
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Area {
    /// Its first column and row.
    pub min: Cell,
    /// Its last column and row.
    pub max: Cell,
}

impl Area {
    /// No cells.
    pub const EMPTY: Self = Self { min: [0, 0], max: [-1, -1] };

    /// The rectangle of a size that starts at a cell.
    pub fn new(min: Cell, size: [u32; 2]) -> Self {
        Self { min, max: [0, 1].map(|axis| min[axis].saturating_add_unsigned(size[axis]).saturating_sub(1)) }
    }

    /// One cell.
    #[inline]
    pub fn of(cell: Cell) -> Self {
        Self { min: cell, max: cell }
    }

    /// This with a border around it, unless it is empty.
    #[inline]
    pub fn grown(self, cells: i32) -> Self {
        let cells = if self.is_empty() { 0 } else { cells };
        Self { min: self.min.map(|at| at.saturating_sub(cells)), max: self.max.map(|at| at.saturating_add(cells)) }
    }

    /// The cells that are in both. It may be empty.
    #[inline]
    pub fn within(self, other: Self) -> Self {
        Self {
            min: [0, 1].map(|axis| self.min[axis].max(other.min[axis])),
            max: [0, 1].map(|axis| self.max[axis].min(other.max[axis])),
        }
    }

    /// The smallest rectangle that holds both.
    #[inline]
    pub fn joined(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self };
        }
        Self {
            min: [0, 1].map(|axis| self.min[axis].min(other.min[axis])),
            max: [0, 1].map(|axis| self.max[axis].max(other.max[axis])),
        }
    }

    /// Whether it has no cells.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.min[0] > self.max[0] || self.min[1] > self.max[1]
    }

    /// How many columns and rows a cell is away; both are 0 inside.
    #[inline]
    pub fn gap(self, cell: Cell) -> [u32; 2] {
        [0, 1].map(|axis| cell[axis].abs_diff(cell[axis].max(self.min[axis]).min(self.max[axis])))
    }

    /// The square of the distance to a cell that is under 46,000 cells away.
    #[inline]
    pub fn squared_gap(self, cell: Cell) -> u32 {
        self.gap(cell).iter().map(|gap| gap * gap).sum()
    }

    /// Whether a cell is inside.
    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        self.min[0] <= cell[0] && cell[0] <= self.max[0] && self.min[1] <= cell[1] && cell[1] <= self.max[1]
    }

    /// Its columns and rows.
    #[inline]
    pub fn size(self) -> [u32; 2] {
        [0, 1].map(|axis| if self.is_empty() { 0 } else { self.max[axis].abs_diff(self.min[axis]).saturating_add(1) })
    }

    /// How many cells it has.
    pub fn count(self) -> usize {
        self.size()[0] as usize * self.size()[1] as usize
    }

    /// The cells that this touches in another grid, where the sides of the cells here and there are `from` and `to` long.
    pub fn rescaled(self, from: i32, to: i32) -> Self {
        let (min, max) =
            (self.min.map(|at| (at * from).div_euclid(to)), self.max.map(|at| (at * from + from - 1).div_euclid(to)));
        if self.is_empty() { Self::EMPTY } else { Self { min, max } }
    }

    /// The point in its middle.
    pub fn middle(self) -> [f64; 2] {
        [0, 1].map(|axis| (f64::from(self.min[axis]) + f64::from(self.max[axis]) + 1.0) / 2.0)
    }

    /// Its rows.
    pub fn rows(self) -> impl Iterator<Item = Self> {
        (self.min[1]..=self.max[1]).map(move |y| Self { min: [self.min[0], y], max: [self.max[0], y] })
    }

    /// Its cells, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (self.min[1]..=self.max[1]).flat_map(move |y| (self.min[0]..=self.max[0]).map(move |x| [x, y]))
    }
}
