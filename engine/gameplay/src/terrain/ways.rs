//! The walking grid of the running game: ground costs, less the fine cells that objects make solid.

use bevy_ecs::prelude::*;
use modstead_grid::{Area, BLOCKED, Cell, FINE_PER_CELL, Layer, Pathfinder, WalkGrid};
use modstead_runtime::Definitions;

use super::Land;

/// Where units can walk. It is worked out from saved state, so it is not saved itself.
#[derive(Resource, Default)]
pub struct Ways {
    /// The costs of fine cells.
    pub grid: WalkGrid,
    /// By building cell.
    ground_costs: Layer<u8>,
    /// By fine cell, how many objects make it solid.
    solids: Layer<u16>,
    finder: Pathfinder,
}

impl Ways {
    pub(super) fn new(land: &Land, definitions: &Definitions) -> Self {
        let fine = land.size().map(|cells| cells * FINE_PER_CELL as u32);
        let (grid, ground_costs) = (WalkGrid::new(Layer::new(fine, 1)), Layer::new(land.size(), 1));
        let mut ways = Self { grid, ground_costs, solids: Layer::new(fine, 0), finder: Pathfinder::default() };
        for cell in land.area().cells() {
            if let Some(ground) = land.ground(cell).and_then(|id| definitions.get(id)) {
                ways.set_ground_cost(cell, ground.cost);
            }
        }
        ways
    }

    pub(super) fn set_ground_cost(&mut self, cell: Cell, cost: u8) {
        if self.ground_costs.get(cell) != Some(cost) {
            self.ground_costs.set(cell, cost);
            Area::new(cell.map(|at| at * FINE_PER_CELL), [FINE_PER_CELL as u32; 2])
                .cells()
                .for_each(|fine| self.refresh(fine));
        }
    }

    /// Makes fine cells solid for one more object, or for one fewer.
    pub fn change_solid(&mut self, area: Area, by: i16) {
        for fine in area.within(self.solids.area()).cells() {
            self.solids.set(fine, self.solids.get(fine).unwrap_or(0).saturating_add_signed(by));
            self.refresh(fine);
        }
    }

    fn refresh(&mut self, fine: Cell) {
        let ground =
            self.ground_costs.get(fine.map(|at| at / FINE_PER_CELL)).filter(|_| self.solids.get(fine) == Some(0));
        self.grid.set_cost(fine, ground.unwrap_or(BLOCKED));
    }

    /// The turning points of a cheapest path between fine cells.
    pub fn path(&mut self, from: Cell, to: Area) -> Option<Vec<Cell>> {
        self.finder.find(&mut self.grid, from, to)
    }
}
