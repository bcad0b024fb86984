//! The Lua functions that make, steer and damage bodies.

use bevy_ecs::prelude::*;
use modstead_content::{Diagnostic, Id};
use modstead_grid::Body;
use modstead_runtime::{Access, Caller, Data, Engine, EntityId, GameWorld, Live, LiveFaction, Owner, ScriptResult};

use super::{Afloat, BodyKind, Hull, MAX_SPEED, with_hull};
use crate::regions::Region;
use crate::side_view::Cells;
use crate::side_view::script::{materials, zone};
use crate::terrain::cell_at;

/// The most cells within the bounds of all bodies together, and the least that one counts for. Each tick goes through them.
const MAX_CELLS: usize = 1 << 20;
const LEAST_CELLS: usize = 256;

pub(super) fn register(engine: &mut Engine) {
    engine
        .function(
            "Faction:spawn_body(body, x, y)",
            Access::Write,
            "Makes a body with its middle at a point, or gives nil if there is no room.",
            spawn,
        )
        .function(
            "Entity:velocity()",
            Access::Read,
            "A body's speed to the right and downward, in cells a second.",
            velocity,
        )
        .function(
            "Entity:set_velocity(x, y)",
            Access::Write,
            "Sets a body's velocity, up to 240 each way.",
            set_velocity,
        )
        .function("Entity:cells_left()", Access::Read, "How many cells a body still has.", cells_left)
        .function(
            "Entity:damage(region)",
            Access::Write,
            "Takes away a body's cells in a region, and gives how many.",
            damage,
        )
        .function(
            "game.bodies_in(region)",
            Access::Read,
            "The bodies that have a cell in a region, oldest first.",
            bodies_in,
        );
}

fn spawn(
    caller: &mut Caller,
    faction: LiveFaction,
    id: Id<BodyKind>,
    x: f64,
    y: f64,
) -> ScriptResult<Option<EntityId>> {
    cell_at(materials(caller)?.size(), x, y)?;
    let definitions = caller.world.definitions();
    let kind: &BodyKind = &definitions.all()[&id];
    let parts = kind.parts();
    let (corner, cells) =
        ([0, 1].map(|axis| ([x, y][axis] - f64::from(parts.size()[axis]) / 2.0).round() as i32), parts.cells().len());
    caller.charge(5000 + 4 * cells);
    let others: usize =
        caller.world.query::<&Hull>().iter(caller.world).map(|it| it.body.area().count().max(LEAST_CELLS)).sum();
    if others + cells.max(LEAST_CELLS) > MAX_CELLS {
        let error = Diagnostic::error(format!("the bounds of all bodies together can have {MAX_CELLS} cells"));
        return Err(error.note(format!("each counts for at least {LEAST_CELLS}")));
    }
    let placed =
        caller.world.resource_mut::<Cells>().live_mut().and_then(|materials| Body::place(materials, corner, parts));
    let Some(body) = placed else { return Ok(None) };
    let hull = Hull { body, fingerprint: kind.fingerprint(), velocity: [0.0; 2], owed: [0.0; 2], pressed: [0; 2] };
    let entity = caller.world.spawn_object(id.into(), (hull, Owner(faction.id)));

    Ok(Some(EntityId(caller.world.id_of(entity))))
}

fn hull<'w>(caller: &'w mut Caller, body: Live) -> ScriptResult<&'w mut Hull> {
    let hull = caller.world.get_mut::<Hull>(body.entity).map(Mut::into_inner);
    hull.ok_or_else(|| Diagnostic::error(format!("`{}` is not a body", body.definition.id)))
}

fn velocity(caller: &mut Caller, body: Live) -> ScriptResult<(f64, f64)> {
    Ok(hull(caller, body)?.velocity.into())
}

fn set_velocity(caller: &mut Caller, body: Live, x: f64, y: f64) -> ScriptResult<()> {
    hull(caller, body).map(|hull| hull.velocity = [x, y].map(|speed| speed.clamp(-MAX_SPEED, MAX_SPEED)))
}

fn cells_left(caller: &mut Caller, body: Live) -> ScriptResult<u32> {
    let (count, bounds) = hull(caller, body).map(|hull| (hull.body.cells().count(), hull.body.area()))?;
    caller.charge(bounds.count() / 8);
    Ok(count as u32)
}

fn damage(caller: &mut Caller, body: Live, region: Data<Region>) -> ScriptResult<u32> {
    let (bounds, zone) = (hull(caller, body)?.body.area(), zone(caller, Some(region))?);
    let struck = zone.rows().flat_map(|row| row.within(bounds).cells());
    let lose = |it: Afloat<'_>| struck.filter(|cell| it.hull.body.lose(it.materials, *cell, it.debris)).count() as u32;
    Ok(with_hull(caller.world, body.entity, lose).unwrap_or(0))
}

fn bodies_in(caller: &mut Caller, region: Data<Region>) -> ScriptResult<Vec<EntityId>> {
    let (zone, all) = (zone(caller, Some(region))?, caller.world.objects_with::<Hull>());
    caller.charge(4 * all.len());
    let is_in = |Hull { body, .. }: &Hull| {
        !body.area().within(zone.bounds()).is_empty()
            && zone.rows().flat_map(|row| row.within(body.area()).cells()).any(|cell| body.part_at(cell) != 0)
    };
    let inside = all.into_iter().filter(|entity| caller.world.get(*entity).is_some_and(is_in));
    Ok(inside.map(|entity| EntityId(caller.world.id_of(entity))).collect())
}
