//! The walking grid of the running game: ground costs, less the fine cells that objects make solid.

use bevy_ecs::prelude::*;
use modstead_grid::{Area, BLOCKED, Cell, FINE_PER_CELL, Layer, Navigator, Ready, WalkGrid};
use modstead_runtime::Definitions;

use super::Land;

/// Where units can walk. It is worked out from saved state, so it is not saved itself.
#[derive(Resource)]
pub struct Ways {
    navigator: Navigator,
    /// By building cell.
    ground_costs: Layer<u8>,
    /// By fine cell, how many objects make it solid.
    solids: Layer<u16>,
}

impl Ways {
    pub(super) fn new(land: &Land, definitions: &Definitions) -> Self {
        let fine = land.size().map(|cells| cells * FINE_PER_CELL as u32);
        let (mut costs, mut ground_costs) = (Layer::new(fine, 1), Layer::new(land.size(), 1));
        for cell in land.area().cells() {
            if let Some(ground) = land.ground(cell).and_then(|id| definitions.get(id)) {
                ground_costs.set(cell, ground.cost);
                costs.fill(fine_cells(cell), ground.cost);
            }
        }
        Self { navigator: Navigator::new(costs), ground_costs, solids: Layer::new(fine, 0) }
    }

    /// The costs of fine cells.
    pub fn grid(&self) -> &WalkGrid {
        self.navigator.grid()
    }

    /// What finds paths and islands, after repairing what has been built since the last query.
    pub fn ready(&mut self) -> Ready<'_> {
        self.navigator.ready()
    }

    pub(super) fn set_ground_cost(&mut self, cell: Cell, cost: u8) {
        if self.ground_costs.get(cell) != Some(cost) {
            self.ground_costs.set(cell, cost);
            self.refresh(fine_cells(cell));
        }
    }

    /// Makes fine cells solid for one more object, or for one fewer.
    pub fn change_solid(&mut self, area: Area, by: i16) {
        for fine in area.within(self.solids.area()).cells() {
            self.solids.set(fine, self.solids.get(fine).unwrap_or(0).saturating_add_signed(by));
        }
        self.refresh(area);
    }

    fn refresh(&mut self, area: Area) {
        self.navigator.set_costs(area, |fine| {
            let ground = self.ground_costs.get(fine.map(|at| at / FINE_PER_CELL));
            ground.filter(|_| self.solids.get(fine) == Some(0)).unwrap_or(BLOCKED)
        });
    }
}

fn fine_cells(cell: Cell) -> Area {
    Area::new(cell.map(|at| at * FINE_PER_CELL), [FINE_PER_CELL as u32; 2])
}
