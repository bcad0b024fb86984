//! The rectangles and circles that scripts give to the functions that work on many cells at once.

use modstead_content::Diagnostic;
use modstead_grid::{Area, Cell};
use modstead_runtime::{Caller, Data, ScriptResult};
use schemars::JsonSchema;
use serde::Deserialize;

/// A rectangle from its north-west corner, or a circle around its middle.
#[derive(Deserialize, JsonSchema)]
pub struct Region {
    #[schemars(range(min = -1e6, max = 1e6))]
    x: f64,
    #[schemars(range(min = -1e6, max = 1e6))]
    y: f64,
    #[schemars(range(min = 0, max = 1e6))]
    width: Option<f64>,
    #[schemars(range(min = 0, max = 1e6))]
    height: Option<f64>,
    #[schemars(range(min = 0, max = 1e6))]
    radius: Option<f64>,
}

/// A region in the cells of one grid: those whose middles it holds. One that slips between middles has the cells under
/// its own.
#[derive(Clone, Copy)]
pub struct Zone {
    middle: [f64; 2],
    /// How far it reaches from its middle, each way.
    reach: [f64; 2],
    is_round: bool,
    /// The size of the map, which the last cells of a coarse grid may reach beyond.
    extent: [f64; 2],
}

impl Zone {
    /// A circle on a map of a size, in a grid that has `density` cells to each unit of those.
    pub fn circle(middle: [f64; 2], radius: f64, map: [u32; 2], density: f64) -> Self {
        let (middle, extent) = (middle.map(|at| at * density), map.map(|side| f64::from(side) * density));
        let (zone, own) =
            (Self { middle, reach: [radius * density; 2], is_round: true, extent }, middle.map(f64::floor));
        let is_too_small = zone.remoteness(own.map(|at| at as i32)) > zone.reach[0] * zone.reach[0];
        if is_too_small { Self { reach: [1e-6; 2], is_round: false, ..zone } } else { zone }
    }

    /// What a script gave, or else the whole map, in such a grid. The script is charged for going through its cells.
    pub fn of(caller: &Caller, region: Option<Data<Region>>, map: [u32; 2], density: f64) -> ScriptResult<Self> {
        let rectangle = |corner: [f64; 2], size: [f64; 2]| Self {
            middle: [0, 1].map(|axis| (corner[axis] + size[axis] / 2.0) * density),
            reach: size.map(|side| side / 2.0 * density),
            is_round: false,
            extent: map.map(|side| f64::from(side) * density),
        };
        let zone = match region.map(|region| region.0) {
            None => rectangle([0.0; 2], map.map(f64::from)),
            Some(Region { x, y, width: Some(width), height: Some(height), radius: None }) => {
                rectangle([x, y], [width, height])
            }
            Some(Region { x, y, width: None, height: None, radius: Some(radius) }) => {
                Self::circle([x, y], radius, map, density)
            }
            Some(_) => return Err(Diagnostic::error("a region has either a `width` and a `height`, or a `radius`")),
        };
        caller.charge(zone.bounds().count() / 8 + zone.bounds().size()[1] as usize);
        Ok(zone)
    }

    /// The first and the last cell along an axis that are within some reach of the middle.
    fn stretch(self, axis: usize, reach: f64) -> [i32; 2] {
        let (middle, extent) = (self.middle[axis], self.extent[axis]);
        let (start, end, final_cell) = (middle - reach, middle + reach, extent.ceil() - 1.0);
        let last = if end >= extent {
            final_cell
        } else if self.is_round {
            (end - 0.5).floor()
        } else {
            (end - 0.5).ceil() - 1.0
        };
        match (start - 0.5).ceil().clamp(0.0, final_cell + f64::from(extent.fract() == 0.0)) {
            _ if start >= extent || (reach == 0.0 && !self.is_round) => [0, -1],
            first if first > last && !self.is_round && (0.0..extent).contains(&middle) => [middle as i32; 2],
            first => [first as i32, last as i32],
        }
    }

    /// The rectangle around its cells.
    pub fn bounds(self) -> Area {
        let [across, down] = [0, 1].map(|axis| self.stretch(axis, self.reach[axis]));
        Some(Area { min: [across[0], down[0]], max: [across[1], down[1]] })
            .filter(|it| !it.is_empty())
            .unwrap_or(Area::EMPTY)
    }

    /// Its cells, a row at a time.
    pub fn rows(self) -> impl Iterator<Item = Area> {
        let cut = move |row: Area| {
            let down = self.offset(row.min)[1];
            let [first, last] = self.stretch(0, (self.reach[0] * self.reach[0] - down * down).max(0.0).sqrt());
            if self.is_round { Area { min: [first, row.min[1]], max: [last, row.min[1]] }.within(row) } else { row }
        };
        self.bounds().rows().map(cut).filter(|row| !row.is_empty())
    }

    fn offset(self, cell: Cell) -> [f64; 2] {
        [0, 1].map(|axis| f64::from(cell[axis]) + 0.5 - self.middle[axis])
    }

    /// The square of a cell's distance from the middle.
    pub fn remoteness(self, cell: Cell) -> f64 {
        let [across, down] = self.offset(cell);
        across * across + down * down
    }

    /// How far out a cell is, from 0 in the middle to 1 at the rim.
    pub fn outness(self, cell: Cell) -> f64 {
        // A region that is smaller than a cell has that cell for its middle.
        let [across, down] = [0, 1]
            .map(|axis| if self.reach[axis] < 1.0 { 0.0 } else { self.offset(cell)[axis].abs() / self.reach[axis] });
        if self.is_round { (across * across + down * down).sqrt() } else { across.max(down) }.min(1.0)
    }
}
