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

/// A region in the cells of one grid: those whose middles it holds, or else the one under its own middle.
#[derive(Clone, Copy)]
pub struct Zone {
    middle: [f64; 2],
    /// How far it reaches from its middle, each way.
    reach: [f64; 2],
    is_round: bool,
    whole: Area,
}

impl Zone {
    /// A circle within a grid, measured in its cells.
    pub fn circle(middle: [f64; 2], radius: f64, whole: Area) -> Self {
        Self { middle, reach: [radius; 2], is_round: true, whole }
    }

    /// What a script gave, or else the whole grid, which has `density` cells to each of the script's units. The script
    /// is charged for going through them.
    pub fn of(caller: &Caller, region: Option<Data<Region>>, whole: Area, density: f64) -> ScriptResult<Self> {
        let rectangle = |corner: [f64; 2], size: [f64; 2]| {
            let reach = size.map(|side| side / 2.0);
            Self { middle: [corner[0] + reach[0], corner[1] + reach[1]], reach, is_round: false, whole }
        };
        let scaled = |pair: [f64; 2]| pair.map(|length| length * density);
        let zone = match region.map(|region| region.0) {
            None => rectangle([0.0; 2], whole.size().map(f64::from)),
            Some(Region { x, y, width: Some(width), height: Some(height), radius: None }) => {
                rectangle(scaled([x, y]), scaled([width, height]))
            }
            Some(Region { x, y, width: None, height: None, radius: Some(radius) }) => {
                Self::circle(scaled([x, y]), radius * density, whole)
            }
            Some(_) => return Err(Diagnostic::error("a region has either a `width` and a `height`, or a `radius`")),
        };
        caller.charge(zone.bounds().count() / 8 + zone.bounds().size()[1] as usize);
        Ok(zone)
    }

    fn stretch(self, axis: usize, reach: f64) -> [i32; 2] {
        let (first, beyond) = ((self.middle[axis] - reach - 0.5).ceil(), self.middle[axis] + reach - 0.5);
        let last = if self.is_round { beyond.floor() } else { beyond.ceil() - 1.0 };
        let is_too_small = first > last && (self.is_round || reach > 0.0) && self.reach[axis] < 1.0;
        if is_too_small { [self.middle[axis].floor() as i32; 2] } else { [first as i32, last as i32] }
    }

    /// The rectangle around its cells.
    pub fn bounds(self) -> Area {
        let [across, down] = [0, 1].map(|axis| self.stretch(axis, self.reach[axis]));
        Area { min: [across[0], down[0]], max: [across[1], down[1]] }.within(self.whole)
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
