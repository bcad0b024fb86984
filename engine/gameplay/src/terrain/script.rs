//! The Lua functions that read and shape the land.

use fastnoise_lite::FastNoiseLite;
use modstead_content::{Diagnostic, Id};
use modstead_grid::{Area, Cell};
use modstead_runtime::{Access, Caller, Data, Engine, ScriptResult};

use super::{Ground, Land};
use crate::regions::{Region, Zone};

pub(super) fn register(engine: &mut Engine) {
    engine
        .function(
            "game.map_size()",
            Access::Read,
            "The map's cells from west to east, and from north to south.",
            map_size,
        )
        .function(
            "game.height(x, y)",
            Access::Read,
            "The height at a cell's north-west corner, in eighths of a cell.",
            height,
        )
        .function(
            "game.set_height(x, y, height)",
            Access::Write,
            "Sets the height at a cell's north-west corner. `x` and `y` go up to the map's size.",
            set_height,
        )
        .function("game.ground(x, y)", Access::Read, "The id of the ground at a point; nil where it is bare.", ground)
        .function("game.set_ground(x, y, ground)", Access::Write, "Changes the ground at a point.", set_ground)
        .function(
            "game.fill_height(height, region)",
            Access::Write,
            "Levels every cell of a region, or of the map, at a height.",
            fill_height,
        )
        .function(
            "game.fill_ground(ground, region)",
            Access::Write,
            "Changes the ground in a region, or everywhere.",
            fill_ground,
        )
        .function("game.set_home(x, y)", Access::Write, "Sets the point that the camera starts on.", set_home)
        .function(
            "game.noise(x, y, seed)",
            Access::Always,
            "Smooth noise from -1 to 1, with features about 1 apart.",
            noise,
        );
}

/// The cell that holds a point, in a grid of a size.
pub(crate) fn cell_at([width, height]: [u32; 2], x: f64, y: f64) -> ScriptResult<Cell> {
    // A cast rounds towards 0, and is much faster than `floor` where that is a library call.
    let cell = [x, y].map(|at| if at < 0.0 { -1 } else { at as i32 });
    let off_map = || {
        Diagnostic::error(format!("{x}, {y} is off the map"))
            .help(format!("x must be from 0 to under {width}, and y to under {height}"))
    };
    ((cell[0] as u32) < width && (cell[1] as u32) < height).then_some(cell).ok_or_else(off_map)
}

impl Land {
    /// The cell that holds a point that a script gave.
    pub fn cell_at(&self, x: f64, y: f64) -> ScriptResult<Cell> {
        cell_at(self.size(), x, y)
    }

    /// The fine cell that holds it.
    pub fn fine_cell_at(&self, x: f64, y: f64) -> ScriptResult<Cell> {
        self.cell_at(x, y).map(|_| super::fine_cell([x, y]))
    }

    fn change_heights(&mut self, corners: impl Iterator<Item = Area>, height: i64) -> ScriptResult<()> {
        let steps = height
            .try_into()
            .map_err(|_| Diagnostic::error(format!("a height must be from -32768 to 32767, not {height}")))?;
        let changed = corners.inspect(|area| self.heights.fill(*area, steps)).fold(Area::EMPTY, Area::joined);
        self.edits.note(changed.grown(1));
        self.picture = None;
        Ok(())
    }

    fn change_ground(&mut self, cells: impl Iterator<Item = Area>, ground: Id<Ground>) -> ScriptResult<()> {
        let known = self.palette.iter().position(|id| *id == Some(ground));
        let position = known
            .unwrap_or(self.palette.len())
            .try_into()
            .map_err(|_| Diagnostic::error("a map may use 65536 kinds of ground"))?;
        self.palette.extend(known.is_none().then_some(Some(ground)));
        self.edits.note(cells.inspect(|area| self.grounds.fill(*area, position)).fold(Area::EMPTY, Area::joined));
        self.picture = None;
        Ok(())
    }
}

fn map_size(caller: &mut Caller) -> ScriptResult<(u32, u32)> {
    Ok(caller.world.resource::<Land>().size().into())
}

fn height(caller: &mut Caller, x: f64, y: f64) -> ScriptResult<i64> {
    let heights = &caller.world.resource::<Land>().heights;
    Ok(heights.get(cell_at(heights.size(), x, y)?).unwrap_or(0).into())
}

fn set_height(caller: &mut Caller, x: f64, y: f64, height: i64) -> ScriptResult<()> {
    let land = caller.world.resource_mut::<Land>().into_inner();
    land.change_heights([Area::of(cell_at(land.heights.size(), x, y)?)].into_iter(), height)
}

fn fill_height(caller: &mut Caller, height: i64, region: Option<Data<Region>>) -> ScriptResult<()> {
    let cells = Zone::of(caller, region, caller.world.resource::<Land>().size(), 1.0)?.rows();
    caller
        .world
        .resource_mut::<Land>()
        .change_heights(cells.map(|row| Area { max: row.max.map(|at| at + 1), ..row }), height)
}

fn ground(caller: &mut Caller, x: f64, y: f64) -> ScriptResult<Option<Id<Ground>>> {
    let land = caller.world.resource::<Land>();
    Ok(land.ground(land.cell_at(x, y)?))
}

fn set_ground(caller: &mut Caller, x: f64, y: f64, ground: Id<Ground>) -> ScriptResult<()> {
    let land = caller.world.resource_mut::<Land>().into_inner();
    land.change_ground([Area::of(land.cell_at(x, y)?)].into_iter(), ground)
}

fn fill_ground(caller: &mut Caller, ground: Id<Ground>, region: Option<Data<Region>>) -> ScriptResult<()> {
    let cells = Zone::of(caller, region, caller.world.resource::<Land>().size(), 1.0)?.rows();
    caller.world.resource_mut::<Land>().change_ground(cells, ground)
}

fn set_home(caller: &mut Caller, x: f64, y: f64) -> ScriptResult<()> {
    let mut land = caller.world.resource_mut::<Land>();
    land.home = Some(land.cell_at(x, y).map(|_| [x as f32, y as f32])?);
    Ok(())
}

fn noise(_: &mut Caller, x: f64, y: f64, seed: i64) -> ScriptResult<f64> {
    if x.abs().max(y.abs()) > 1e6 {
        return Err(Diagnostic::error("`x` and `y` must be within a million of 0"));
    }
    let mut noise = FastNoiseLite::with_seed(seed as i32);
    noise.set_frequency(Some(0.5));
    Ok(noise.get_noise_2d(x as f32, y as f32).into())
}
