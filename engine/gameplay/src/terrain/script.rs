//! The Lua functions that read and shape the land.

use fastnoise_lite::FastNoiseLite;
use modstead_content::{Diagnostic, Id};
use modstead_grid::{Cell, Layer};
use modstead_runtime::{Access, Caller, Engine, GameWorld, ScriptResult};

use super::{Ground, Land, Ways};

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
            "Sets that height. `x` and `y` go up to the map's size.",
            set_height,
        )
        .function("game.ground(x, y)", Access::Read, "The id of the ground at a point; nil where it is bare.", ground)
        .function("game.set_ground(x, y, ground)", Access::Write, "Changes the ground at a point.", set_ground)
        .function("game.set_home(x, y)", Access::Write, "Sets the point that the camera starts on.", set_home)
        .function(
            "game.noise(x, y, seed)",
            Access::Always,
            "Smooth noise from -1 to 1, with features about 1 apart.",
            noise,
        );
}

/// The cell of a layer that holds a point.
fn cell_at<T: Copy>(layer: &Layer<T>, x: f64, y: f64) -> ScriptResult<Cell> {
    // A cast rounds towards 0, and is much faster than `floor` where that is a library call.
    let (cell, [width, height]) = ([x, y].map(|at| if at < 0.0 { -1 } else { at as i32 }), layer.size());
    let off_map = || {
        Diagnostic::error(format!("{x}, {y} is off the map"))
            .help(format!("x must be from 0 to under {width}, and y to under {height}"))
    };
    layer.index(cell).map(|_| cell).ok_or_else(off_map)
}

impl Land {
    /// The cell that holds a point that a script gave.
    pub fn cell_at(&self, x: f64, y: f64) -> ScriptResult<Cell> {
        cell_at(&self.grounds, x, y)
    }
}

fn map_size(caller: &mut Caller) -> ScriptResult<(u32, u32)> {
    Ok(caller.world.resource::<Land>().size().into())
}

fn height(caller: &mut Caller, x: f64, y: f64) -> ScriptResult<i64> {
    let heights = &caller.world.resource::<Land>().heights;
    Ok(heights.get(cell_at(heights, x, y)?).unwrap_or(0).into())
}

fn set_height(caller: &mut Caller, x: f64, y: f64, height: i64) -> ScriptResult<()> {
    let land = caller.world.resource_mut::<Land>().into_inner();
    let steps = height
        .try_into()
        .map_err(|_| Diagnostic::error(format!("a height must be from -32768 to 32767, not {height}")))?;
    land.heights.set(cell_at(&land.heights, x, y)?, steps);
    land.picture = None;
    Ok(())
}

fn ground(caller: &mut Caller, x: f64, y: f64) -> ScriptResult<Option<Id<Ground>>> {
    let land = caller.world.resource::<Land>();
    Ok(land.ground(land.cell_at(x, y)?))
}

fn set_ground(caller: &mut Caller, x: f64, y: f64, ground: Id<Ground>) -> ScriptResult<()> {
    let cost = caller.world.definitions().get(ground).map_or(1, |ground| ground.cost);
    let land = caller.world.resource_mut::<Land>().into_inner();
    let (cell, known) = (land.cell_at(x, y)?, land.palette.iter().position(|id| *id == Some(ground)));
    let position = known
        .unwrap_or(land.palette.len())
        .try_into()
        .map_err(|_| Diagnostic::error("a map may use 65536 kinds of ground"))?;
    land.palette.extend(known.is_none().then_some(Some(ground)));
    land.grounds.set(cell, position);
    land.picture = None;
    caller.world.resource_mut::<Ways>().set_ground_cost(cell, cost);
    Ok(())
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
