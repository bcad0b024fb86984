//! The Lua functions that read and change materials, cell by cell and in bulk.

use modstead_content::{Diagnostic, Id, IdMap};
use modstead_grid::{Area, Code, Materials};
use modstead_runtime::{Access, Caller, Data, Engine, ScriptResult};
use schemars::JsonSchema;
use serde::Serialize;

use super::{Cells, Material};
use crate::regions::{Region, Zone};
use crate::terrain::cell_at;

#[derive(Serialize, JsonSchema)]
struct Point {
    x: f64,
    y: f64,
}

pub(super) fn register(engine: &mut Engine) {
    engine
        .function(
            "game.side_view_size()",
            Access::Read,
            "The side view's cells from left to right, and from top to bottom.",
            size,
        )
        .function(
            "game.material(x, y)",
            Access::Read,
            "The id of the material at a point of the side view; nil in a body, or if it is parked.",
            material,
        )
        .function(
            "game.set_material(x, y, material)",
            Access::Write,
            "Changes the material at a point, unless a body is there.",
            set,
        )
        .function(
            "game.fill_material(material, region, only)",
            Access::Write,
            "Puts a material in a region or everywhere, in place of all others or `only` of one. Gives how many cells it changed.",
            fill,
        )
        .function(
            "game.count_materials(region)",
            Access::Read,
            "The cells of each material in a region, or everywhere.",
            count,
        )
        .function(
            "game.nearest_material(material, region)",
            Access::Read,
            "The cell of a material that is nearest to a region's middle, within the region.",
            nearest,
        );
}

pub(super) fn materials<'w>(caller: &'w Caller) -> ScriptResult<&'w Materials> {
    let missing = || {
        Diagnostic::error("this scenario has no side view")
            .help("give it `side_view = { size = [W, H], air = MATERIAL }`")
    };
    caller.world.resource::<Cells>().live().ok_or_else(missing)
}

pub(super) fn zone(caller: &Caller, region: Option<Data<Region>>) -> ScriptResult<Zone> {
    Zone::of(caller, region, materials(caller)?.size(), 1.0)
}

impl Cells {
    /// Puts a material in the cells of a row, and says in how many that is a change.
    fn replace(&mut self, row: Area, material: Id<Material>, only: Option<Id<Material>>) -> u32 {
        let (Code(new), only) = (self.codes[&material], only.map(|id| self.codes[&id].0));
        let mut changed = 0;
        for cell in self.live_mut().map(|materials| materials.run_mut(row)).unwrap_or_default() {
            let changes = *cell != new && *cell != Code::BODY.0 && only.is_none_or(|only| *cell == only);
            (*cell, changed) = (if changes { new } else { *cell }, changed + u32::from(changes));
        }
        changed
    }
}

fn size(caller: &mut Caller) -> ScriptResult<(u32, u32)> {
    Ok(materials(caller)?.size().into())
}

fn material(caller: &mut Caller, x: f64, y: f64) -> ScriptResult<Option<Id<Material>>> {
    let materials = materials(caller)?;
    Ok(caller.world.resource::<Cells>().names.get(&materials.get(cell_at(materials.size(), x, y)?).0).copied())
}

fn set(caller: &mut Caller, x: f64, y: f64, material: Id<Material>) -> ScriptResult<()> {
    let cell = cell_at(materials(caller)?.size(), x, y)?;
    caller.world.resource_mut::<Cells>().replace(Area::of(cell), material, None);
    Ok(())
}

fn fill(
    caller: &mut Caller,
    material: Id<Material>,
    region: Option<Data<Region>>,
    only: Option<Id<Material>>,
) -> ScriptResult<u32> {
    let (zone, mut cells) = (zone(caller, region)?, caller.world.resource_mut::<Cells>());
    Ok(zone.rows().map(|row| cells.replace(row, material, only)).sum())
}

fn count(caller: &mut Caller, region: Option<Data<Region>>) -> ScriptResult<IdMap<Material, u32>> {
    let (materials, mut counts) = (materials(caller)?, [0; 256]);
    for run in zone(caller, region)?.rows().flat_map(|row| materials.run(row).chunk_by(u8::eq)) {
        counts[usize::from(run[0])] += run.len() as u32;
    }
    let names = caller.world.resource::<Cells>().names.iter();
    Ok(names.map(|(code, id)| (*id, counts[usize::from(*code)])).filter(|(_, count)| *count > 0).collect())
}

fn nearest(caller: &mut Caller, material: Id<Material>, region: Data<Region>) -> ScriptResult<Option<Data<Point>>> {
    let (materials, zone) = (materials(caller)?, zone(caller, Some(region))?);
    let Code(wanted) = caller.world.resource::<Cells>().codes[&material];
    let rows = zone.rows().filter(|row| materials.run(*row).contains(&wanted));
    let found = rows.flat_map(|row| row.cells().zip(materials.run(row))).filter(|(_, code)| **code == wanted);
    let nearest = found.map(|(cell, _)| (zone.remoteness(cell), cell)).min_by(|one, other| one.0.total_cmp(&other.0));
    Ok(nearest.map(|(_, [x, y])| Data(Point { x: f64::from(x) + 0.5, y: f64::from(y) + 0.5 })))
}
