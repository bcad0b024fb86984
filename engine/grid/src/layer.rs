//! Cells, rectangles of them, and a value for each cell in one flat array.

use serde::{Deserialize, Serialize};

/// A cell's column and row. It may lie outside a layer.
pub type Cell = [i32; 2];

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    /// Its first column and row.
    pub min: Cell,
    /// Its last column and row.
    pub max: Cell,
}

impl Area {
    /// The rectangle of a size that starts at a cell.
    pub fn new(min: Cell, size: [u32; 2]) -> Self {
        Self { min, max: [0, 1].map(|axis| min[axis].saturating_add_unsigned(size[axis]).saturating_sub(1)) }
    }

    /// One cell.
    #[inline]
    pub fn of(cell: Cell) -> Self {
        Self { min: cell, max: cell }
    }

    /// This with a border around it.
    #[inline]
    pub fn grown(self, cells: i32) -> Self {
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

    /// Whether a cell is inside.
    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        self.min[0] <= cell[0] && cell[0] <= self.max[0] && self.min[1] <= cell[1] && cell[1] <= self.max[1]
    }

    /// Its cells, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (self.min[1]..=self.max[1]).flat_map(move |y| (self.min[0]..=self.max[0]).map(move |x| [x, y]))
    }
}

/// A value for each cell of a rectangle that starts at `[0, 0]`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked<T>")]
pub struct Layer<T> {
    size: [u32; 2],
    cells: Vec<T>,
}

#[derive(Deserialize)]
struct Unchecked<T> {
    size: [u32; 2],
    cells: Vec<T>,
}

impl<T> TryFrom<Unchecked<T>> for Layer<T> {
    type Error = &'static str;

    fn try_from(Unchecked { size, cells }: Unchecked<T>) -> Result<Self, Self::Error> {
        let fits = cells.len() as u64 == u64::from(size[0]) * u64::from(size[1]);
        fits.then_some(Self { size, cells }).ok_or("a layer's cells do not match its size")
    }
}

impl<T: Copy> Layer<T> {
    /// A layer with one value everywhere.
    pub fn new(size: [u32; 2], value: T) -> Self {
        Self { size, cells: vec![value; size[0] as usize * size[1] as usize] }
    }

    /// A layer with these values, row by row, if they fill the size.
    pub fn from_cells(size: [u32; 2], cells: Vec<T>) -> Option<Self> {
        Unchecked { size, cells }.try_into().ok()
    }

    /// Its columns and rows.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// All of its cells.
    pub fn area(&self) -> Area {
        Area::new([0, 0], self.size)
    }

    /// A cell's position in [`Layer::cells`], if it is inside.
    pub fn index(&self, [x, y]: Cell) -> Option<usize> {
        ((x as u32) < self.size[0] && (y as u32) < self.size[1])
            .then(|| y as usize * self.size[0] as usize + x as usize)
    }

    /// A cell's value, if it is inside.
    pub fn get(&self, cell: Cell) -> Option<T> {
        self.index(cell).map(|index| self.cells[index])
    }

    /// Sets a cell's value, if it is inside.
    pub fn set(&mut self, cell: Cell, value: T) {
        if let Some(index) = self.index(cell) {
            self.cells[index] = value;
        }
    }

    /// Sets the cells of an area that are inside.
    pub fn fill(&mut self, area: Area, value: T) {
        area.within(self.area()).cells().for_each(|cell| self.set(cell, value));
    }

    /// The values, row by row.
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    /// The values, row by row.
    pub fn cells_mut(&mut self) -> &mut [T] {
        &mut self.cells
    }
}
