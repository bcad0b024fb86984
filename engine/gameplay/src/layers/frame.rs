//! How a layer's cells lie over the map.

use modstead_grid::{Area, Cell, FINE_PER_CELL, Layer};
use modstead_runtime::{Caller, Data, ScriptResult};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::regions::{Region, Zone};
use crate::terrain::{cell_at, fine_cell};

/// How large a layer's cells are.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Resolution {
    /// As the walking grid's.
    Fine,
    /// As the building grid's.
    #[default]
    Full,
    /// Twice as long each way.
    Half,
    /// Four times.
    Quarter,
}

/// The cells of one resolution on a map. The last of a coarse one may reach beyond it.
#[derive(Clone, Copy)]
pub struct Frame {
    /// All of them.
    pub area: Area,
    /// The fine cells along each side of one.
    pub scale: i32,
    map: [u32; 2],
}

impl Frame {
    pub(super) fn new(map: [u32; 2], resolution: Resolution) -> Self {
        let scale = (FINE_PER_CELL << resolution as u32) / 2;
        Self { area: Area::new([0, 0], map).rescaled(FINE_PER_CELL, scale), scale, map }
    }

    /// Its cells along each side of a building cell.
    pub(super) fn density(self) -> f64 {
        f64::from(FINE_PER_CELL) / f64::from(self.scale)
    }

    /// The cell that holds a fine one.
    #[inline]
    pub fn cell_of(self, fine: Cell) -> Cell {
        fine.map(|at| at >> self.scale.trailing_zeros())
    }

    /// The cell that holds a point that a script gave.
    pub(super) fn cell_at(self, x: f64, y: f64) -> ScriptResult<Cell> {
        cell_at(self.map, x, y).map(|_| self.cell_of(fine_cell([x, y])))
    }

    pub(super) fn circle(self, middle: [f64; 2], radius: f64) -> Zone {
        Zone::circle(middle, radius, self.map, self.density())
    }

    pub(super) fn zone(self, caller: &Caller, region: Option<Data<Region>>) -> ScriptResult<Zone> {
        Zone::of(caller, region, self.map, self.density())
    }

    /// A layer of any resolution in these cells, each the mean of those that it covers.
    pub(super) fn adopt(self, values: Option<&Layer<u16>>) -> Layer<u16> {
        let all = [Resolution::Fine, Resolution::Full, Resolution::Half, Resolution::Quarter]
            .map(|it| Self::new(self.map, it));
        let Some((values, own)) =
            values.and_then(|values| Some((values, all.into_iter().find(|it| it.area == values.area())?)))
        else {
            return Layer::new(self.area.size(), 0);
        };
        if own.area == self.area {
            return values.clone();
        } else if own.scale > self.scale {
            return Layer::from_fn(self.area.size(), |cell| {
                values.get(own.cell_of(cell.map(|at| at * self.scale))).unwrap_or(0)
            });
        }
        let side = (self.scale / own.scale) as u32;
        Layer::from_fn(self.area.size(), |cell| {
            let covered = Area::new(cell.map(|at| at * side as i32), [side; 2]).within(own.area);
            let sum: u32 = covered.cells().filter_map(|cell| values.get(cell)).map(u32::from).sum();
            ((sum + covered.count() as u32 / 2) / covered.count() as u32) as u16
        })
    }
}
