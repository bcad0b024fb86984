//! A value for each cell, in one flat array.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::{Area, Cell};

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

    /// A layer with a value for each cell.
    pub fn from_fn(size: [u32; 2], mut value: impl FnMut(Cell) -> T) -> Self {
        let mut cells = Vec::with_capacity(size[0] as usize * size[1] as usize);
        (0..size[1] as i32).for_each(|y| cells.extend((0..size[0] as i32).map(|x| value([x, y]))));
        Self { size, cells }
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
        area.within(self.area()).rows().for_each(|row| self.run_mut(row).fill(value));
    }

    fn range(&self, row: Area) -> Range<usize> {
        let row = row.within(self.area());
        self.index(row.min).map_or(0..0, |first| first..first + row.size()[0] as usize)
    }

    /// The values of those cells of an area's first row that are inside.
    pub fn run(&self, row: Area) -> &[T] {
        &self.cells[self.range(row)]
    }

    /// The same, to be changed.
    pub fn run_mut(&mut self, row: Area) -> &mut [T] {
        let range = self.range(row);
        &mut self.cells[range]
    }

    /// The values of a row; none if there is no such row.
    #[inline]
    pub fn row(&self, y: usize) -> &[T] {
        let width = self.size[0] as usize;
        if y < self.size[1] as usize { &self.cells[y * width..][..width] } else { &[] }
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
