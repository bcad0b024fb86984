//! The Lua functions that read and write layers, cell by cell and in bulk.

use modstead_content::{Diagnostic, Id};
use modstead_grid::{Area, Cell};
use modstead_runtime::{Access, Caller, Data, Definitions, Engine, ScriptResult};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::kind::Falloff;
use super::{Frame, LayerKind, Layers, plus, sources};
use crate::placement::{Occupants, obstacles};
use crate::regions::Region;
use crate::terrain::Land;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
struct Wanted {
    /// The lowest value, and not the highest.
    lowest: bool,
    /// Only where an ordinary walker can stand.
    open: bool,
    /// Only on buildable ground where nothing is placed.
    vacant: bool,
}

#[derive(Serialize, JsonSchema)]
struct Best {
    x: f64,
    y: f64,
    value: u16,
}

pub(super) fn register(engine: &mut Engine) {
    engine
        .function("game.layer(layer, x, y)", Access::Read, "A layer's value at a point.", value_at)
        .function("game.set_layer(layer, x, y, value)", Access::Write, "Sets a layer's value at a point, within 0 and 65535.", set_at)
        .function("game.add_to_layer(layer, x, y, amount)", Access::Write, "Adds to a layer at a point, or takes from it, within 0 and 65535.", add_at)
        .function("game.fill_layer(layer, value, region)", Access::Write, "Sets a layer in a region, or everywhere.", fill)
        .function(
            "game.stamp_layer(layer, amount, region, falloff)",
            Access::Write,
            "Adds an amount to a layer in the middle of a region, and by default less and less towards its rim.",
            stamp,
        )
        .function("game.sum_layer(layer, region)", Access::Read, "The sum of a layer's cells in a region or everywhere, and how many they are.", sum)
        .function(
            "game.best_cell(layer, region, wanted)",
            Access::Read,
            "The middle of a layer's highest cell in a region, with the value. Of equals, the one nearest the region's middle.",
            best,
        );
}

fn writable(caller: &Caller, layer: Id<LayerKind>) -> ScriptResult<Frame> {
    let kind = &caller.world.resource::<Definitions>().all::<LayerKind>()[&layer];
    if kind.rule.is_derived() {
        let error = Diagnostic::error(format!("the layer `{layer}` is worked out by its rule, `{}`", kind.rule.name()));
        return Err(error.help("scripts can write to layers whose rule is `spread` or `flow`"));
    }
    Ok(caller.world.resource::<Layers>().frame(layer))
}

fn value_at(caller: &mut Caller, layer: Id<LayerKind>, x: f64, y: f64) -> ScriptResult<u32> {
    let layers = caller.world.resource::<Layers>();
    Ok(layers.get(layer, layers.frame(layer).cell_at(x, y)?).into())
}

fn set_at(caller: &mut Caller, layer: Id<LayerKind>, x: f64, y: f64, value: f64) -> ScriptResult<()> {
    let old = value_at(caller, layer, x, y)?;
    add_at(caller, layer, x, y, value.round() - f64::from(old))
}

fn add_at(caller: &mut Caller, layer: Id<LayerKind>, x: f64, y: f64, amount: f64) -> ScriptResult<()> {
    let frame = writable(caller, layer)?;
    let cell = frame.cell_at(x, y)?;
    caller.world.resource_mut::<Layers>().add(layer, frame, cell, amount.round() as i64);
    Ok(())
}

fn fill(caller: &mut Caller, layer: Id<LayerKind>, value: f64, region: Option<Data<Region>>) -> ScriptResult<()> {
    let frame = writable(caller, layer)?;
    let zone = frame.zone(caller, region)?;
    caller.world.resource_mut::<Layers>().change(layer, frame, |values| {
        zone.rows().for_each(|row| values.fill(row, plus(0, value.round() as i64)));
        zone.bounds()
    });
    Ok(())
}

fn stamp(
    caller: &mut Caller,
    layer: Id<LayerKind>,
    amount: f64,
    region: Data<Region>,
    falloff: Option<Data<Falloff>>,
) -> ScriptResult<()> {
    let frame = writable(caller, layer)?;
    let zone = frame.zone(caller, Some(region))?;
    caller.charge(zone.bounds().count() / 2);
    caller.world.resource_mut::<Layers>().change(layer, frame, |values| {
        sources::stamp(values, zone, amount, falloff.map(|falloff| falloff.0).unwrap_or_default());
        zone.bounds()
    });
    Ok(())
}

fn sum(caller: &mut Caller, layer: Id<LayerKind>, region: Option<Data<Region>>) -> ScriptResult<(i64, i64)> {
    let (frame, values) =
        (caller.world.resource::<Layers>().frame(layer), caller.world.resource::<Layers>().values(layer));
    let zone = frame.zone(caller, region)?;
    let sum = |row: Area| values.map_or(0, |values| values.run(row).iter().map(|value| u32::from(*value)).sum::<u32>());
    Ok(zone.rows().fold((0, 0), |(total, cells), row| (total + i64::from(sum(row)), cells + row.count() as i64)))
}

fn best(
    caller: &mut Caller,
    layer: Id<LayerKind>,
    region: Option<Data<Region>>,
    wanted: Option<Data<Wanted>>,
) -> ScriptResult<Option<Data<Best>>> {
    let (world, wanted) = (&*caller.world, wanted.map(|wanted| wanted.0).unwrap_or_default());
    let (frame, land, definitions) =
        (world.resource::<Layers>().frame(layer), world.resource::<Land>(), world.resource::<Definitions>());
    let zone = frame.zone(caller, region)?;
    caller.charge(zone.bounds().count() / 4);
    // The last cells of a coarse layer may reach beyond the map.
    let middle = |cell: Cell| {
        [0, 1].map(|axis| ((f64::from(cell[axis]) + 0.5) / frame.density()).min(f64::from(land.size()[axis]) - 0.25))
    };
    let is_buildable = land.by_ground(|id| id.and_then(|id| definitions.get(id)).is_none_or(|ground| ground.buildable));
    let is_obstacle = obstacles(world);
    let suits = |[x, y]: [f64; 2]| {
        let (Ok(fine), Ok(cell)) = (land.fine_cell_at(x, y), land.cell_at(x, y)) else { return false };
        let is_vacant = || is_buildable(fine) && world.resource::<Occupants>().at(cell).next().is_none();
        !(wanted.open && is_obstacle(fine)) && (!wanted.vacant || is_vacant())
    };
    let (values, flip) = (world.resource::<Layers>().values(layer), if wanted.lowest { u16::MAX } else { 0 });
    let (mut found, mut to_beat, zeros) = (None, (0, f64::INFINITY), vec![0; zone.bounds().size()[0] as usize]);
    for row in zone.rows() {
        for (value, x) in values.map_or(&zeros[..row.count()], |values| values.run(row)).iter().zip(row.min[0]..) {
            let (merit, cell) = (value ^ flip, [x, row.min[1]]);
            if (merit > to_beat.0 || (merit == to_beat.0 && zone.remoteness(cell) < to_beat.1)) && suits(middle(cell)) {
                (found, to_beat) = (Some(middle(cell)), (merit, zone.remoteness(cell)));
            }
        }
    }
    Ok(found.map(|[x, y]| Data(Best { x, y, value: to_beat.0 ^ flip })))
}
