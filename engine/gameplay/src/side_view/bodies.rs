//! Rigid shapes made of cells, which move through the materials and lose cells to damage.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use modstead_content::{Color, Diagnostic, Diagnostics, Duration, Id, IdMap, Kind, TICKS_PER_SECOND};
use modstead_grid::{Body, Cell, Code, Layer, Materials, State, mix};
use modstead_runtime::{
    Access, Caller, Data, DefinitionId, Definitions, Engine, EntityId, Event, GameWorld, Live, LiveFaction, ObjectId,
    Owner, Phase, ScriptResult,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::script::{materials, zone};
use super::{Cells, Material, PARKED_COLOR};
use crate::regions::Region;
use crate::terrain::cell_at;

/// In cells a second, along each axis.
const MAX_SPEED: f64 = 240.0;
const MAX_SIDE: usize = 128;
/// What a body counts for against the memory of the mod that makes it, besides its cells.
const BODY_BYTES: i64 = 1300;

/// A rigid shape in a side view, such as a ship. It does not turn, and it stays one body if damage splits it.
#[derive(Deserialize, JsonSchema)]
pub struct BodyKind {
    /// What it is, for players.
    pub description: Option<String>,
    /// Its rows from the top, with a letter for each cell and `.` or a space for none; at most 128 each way.
    pub shape: Vec<String>,
    /// The colour of each letter.
    pub colors: BTreeMap<String, Color>,
    /// How much faster it falls each second, in cells a second.
    #[serde(default)]
    #[schemars(range(min = -10_000, max = 10_000))]
    pub gravity: f64,
    /// Powders stop it, as solids do. Otherwise it pushes them aside.
    #[serde(default)]
    pub rests_on_powder: bool,
    /// How long on average one of its cells lasts while each of these touches it.
    #[serde(default)]
    pub worn_by: IdMap<Material, Duration>,
    /// What its lost cells turn into. By default the air.
    pub debris: Option<Id<Material>>,
}

impl Kind for BodyKind {
    const NAME: &'static str = "body";
}

impl BodyKind {
    fn parts(&self) -> Layer<u8> {
        let size = [self.shape.iter().map(String::len).max().unwrap_or(0), self.shape.len()].map(|cells| cells as u32);
        let letter = |[x, y]: Cell| self.shape[y as usize].as_bytes().get(x as usize).copied();
        Layer::from_fn(size, |cell| letter(cell).filter(|letter| !b". ".contains(letter)).unwrap_or(0))
    }

    fn fingerprint(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(self.shape.join("\n").as_bytes())
    }
}

/// A body's cells and its motion.
#[derive(Component, Serialize, Deserialize)]
pub struct Hull {
    body: Body,
    /// Of the shape that it was made from.
    fingerprint: u64,
    /// In cells a second.
    velocity: [f64; 2],
    /// The part of a cell that it has still to move.
    owed: [f64; 2],
    /// The way in which it is pressed against something, on each axis.
    pressed: Cell,
}

impl Hull {
    /// The middle of its bounds.
    pub fn middle(&self) -> [f64; 2] {
        let area = self.body.area();
        [0, 1].map(|axis| f64::from(area.min[axis] + area.max[axis] + 1) / 2.0)
    }
}

/// A body has run into something, and has lost its speed that way.
#[derive(Serialize, JsonSchema)]
struct BodyBlocked {
    /// The body.
    entity: EntityId,
    /// The speed that it lost from left to right.
    x: f64,
    /// The speed that it lost downward.
    y: f64,
}

impl Event for BodyBlocked {
    const NAME: &'static str = "body_blocked";
}

/// A body has no cell left. It is removed once the handlers have run.
#[derive(Serialize, JsonSchema)]
struct BodyDestroyed {
    /// The body.
    entity: EntityId,
}

impl Event for BodyDestroyed {
    const NAME: &'static str = "body_destroyed";
}

pub(super) fn register(engine: &mut Engine) {
    engine
        .object_kind::<BodyKind>()
        .check(check)
        .saved_component::<Hull>("hull")
        .event::<BodyBlocked>()
        .event::<BodyDestroyed>()
        .on_content(|world| {
            world.objects_with::<Hull>().into_iter().for_each(|entity| _ = with_hull(world, entity, reshape))
        })
        .on_remove(|world, entity| {
            let Some(hull) = world.entity_mut(entity).take::<Hull>() else { return };
            let cells = world.resource_mut::<Cells>().into_inner();
            cells.materials.iter_mut().for_each(|materials| hull.body.lift(materials));
            cells.picture = None;
        })
        .system(Phase::Act, move_bodies)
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

fn check(definitions: &Definitions, problems: &mut Diagnostics) {
    for (&id, kind) in definitions.all::<BodyKind>() {
        let letters = || kind.shape.iter().flat_map(|row| row.chars()).filter(|letter| !". ".contains(*letter));
        let error = if kind.shape.len() > MAX_SIDE || kind.shape.iter().any(|row| row.chars().count() > MAX_SIDE) {
            Diagnostic::error(format!("a shape can be {MAX_SIDE} cells each way"))
        } else if let Some(letter) = letters().find(|letter| !letter.is_ascii_graphic()) {
            Diagnostic::error(format!("{letter:?} cannot stand for a cell")).help("use ASCII letters, digits and signs")
        } else if let Some(letter) = letters().find(|letter| !kind.colors.contains_key(&letter.to_string())) {
            Diagnostic::error(format!("{letter:?} has no colour")).help("add it to `colors`")
        } else if letters().next().is_none() {
            Diagnostic::error("a shape needs at least one cell")
        } else {
            continue;
        };
        problems.extend([error.at(&definitions.origin(id, "shape"))]);
    }
}

/// A body among the materials.
struct Afloat<'a> {
    hull: &'a mut Hull,
    kind: &'a BodyKind,
    materials: &'a mut Materials,
    debris: Code,
    /// The materials that wear it, each with the ticks that a cell lasts.
    wear: Vec<(Code, u64)>,
}

fn with_hull<T>(world: &mut World, entity: Entity, act: impl FnOnce(Afloat<'_>) -> T) -> Option<T> {
    let definitions = world.definitions();
    let kind = definitions.get::<BodyKind>(world.get::<DefinitionId>(entity)?.of_kind()?)?;
    world.resource_scope(|world, mut cells: Mut<Cells>| {
        let air = cells.live()?.air();
        let debris = kind.debris.map_or(air, |id| cells.codes[&id]);
        let wear = kind.worn_by.iter().map(|(id, time)| (cells.codes[id], time.0.max(1).into())).collect();
        Some(act(Afloat {
            hull: world.get_mut::<Hull>(entity)?.into_inner(),
            kind,
            materials: cells.live_mut()?,
            debris,
            wear,
        }))
    })
}

/// Gives a body its edited shape, less what would be in a solid. Where there is no room for that it keeps the old one.
fn reshape(Afloat { hull, kind, materials, .. }: Afloat<'_>) {
    if std::mem::replace(&mut hull.fingerprint, kind.fingerprint()) != hull.fingerprint {
        hull.body.lift(materials);
        let (corner, whole) = (hull.body.area().min, kind.parts());
        let is_free = |[x, y]: Cell| materials.get([corner[0] + x, corner[1] + y]).state() != State::Solid;
        let parts = Layer::from_fn(whole.size(), |cell| whole.get(cell).filter(|_| is_free(cell)).unwrap_or(0));
        match parts.cells().iter().any(|part| *part != 0).then(|| Body::place(materials, corner, parts)).flatten() {
            Some(body) => hull.body = body,
            None => hull.body.cells().for_each(|(cell, _)| materials.set(cell, Code::BODY)),
        }
    }
}

impl Afloat<'_> {
    /// Moves for a tick, and gives the speed that it has lost to what it newly ran into.
    fn fly(&mut self) -> [f64; 2] {
        let (hull, ticks) = (&mut *self.hull, f64::from(TICKS_PER_SECOND));
        let (hard, mut lost) = (if self.kind.rests_on_powder { State::Powder } else { State::Solid }, [0.0; 2]);
        hull.velocity[1] = (hull.velocity[1] + self.kind.gravity / ticks).clamp(-MAX_SPEED, MAX_SPEED);
        hull.owed = [0, 1].map(|axis| hull.owed[axis] + hull.velocity[axis] / ticks);
        while let Some(axis) = [0, 1]
            .into_iter()
            .filter(|axis| hull.owed[*axis].abs() >= 1.0)
            .max_by_key(|axis| hull.owed[*axis].abs() as u32)
        {
            let way = hull.owed[axis].signum();
            if hull.body.step(self.materials, [0, 1].map(|it| if it == axis { way as i32 } else { 0 }), hard) {
                (hull.owed[axis], hull.pressed[axis]) = (hull.owed[axis] - way, 0);
            } else {
                let is_new = std::mem::replace(&mut hull.pressed[axis], way as i32) != way as i32;
                (lost[axis], hull.velocity[axis], hull.owed[axis]) =
                    (if is_new { hull.velocity[axis] } else { 0.0 }, 0.0, 0.0);
            }
        }
        lost
    }

    fn wear_out(&mut self, random: u64) {
        for (position, &(code, ticks)) in (0..).zip(&self.wear) {
            let is_touched = |[x, y]: Cell| {
                [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]].iter().any(|it| self.materials.get(*it) == code)
            };
            let is_unlucky =
                |[x, y]: Cell| mix(mix(random, position), (x as u64) << 32 | y as u64).is_multiple_of(ticks);
            let worn: Vec<_> = self
                .hull
                .body
                .cells()
                .map(|(cell, _)| cell)
                .filter(|cell| is_touched(*cell) && is_unlucky(*cell))
                .collect();
            worn.into_iter().for_each(|cell| _ = self.hull.body.lose(self.materials, cell, self.debris));
        }
    }
}

fn move_bodies(world: &mut World, bodies: &mut QueryState<&ObjectId, With<Hull>>) {
    let mut ids: Vec<ObjectId> = bodies.iter(world).copied().collect();
    ids.sort_unstable();
    let random = mix(world.resource::<Cells>().seed, world.tick());
    for id in ids {
        // Handlers can remove any object, so each is looked up afresh.
        let moved = world.find(id).and_then(|entity| {
            with_hull(world, entity, |mut afloat| {
                afloat.wear_out(random);
                let is_left = afloat.hull.body.cells().next().is_some();
                is_left.then(|| afloat.fly())
            })
        });
        match moved {
            Some(Some([x, y])) if [x, y] != [0.0; 2] => world.emit(&BodyBlocked { entity: EntityId(id), x, y }),
            Some(None) => {
                world.emit(&BodyDestroyed { entity: EntityId(id) });
                world.find(id).into_iter().for_each(|entity| world.remove_object(entity));
            }
            _ => {}
        }
    }
}

/// The cells of all bodies, with their colours.
pub(super) fn dots(world: &mut World) -> Vec<(Cell, Color)> {
    let (definitions, mut dots) = (world.definitions(), Vec::new());
    for (definition, hull) in world.query::<(&DefinitionId, &Hull)>().iter(world) {
        let mut colors = [PARKED_COLOR; 256];
        for (letter, color) in
            definitions.get::<BodyKind>(definition.id.into()).into_iter().flat_map(|kind| &kind.colors)
        {
            if let [letter] = letter.as_bytes() {
                colors[usize::from(*letter)] = *color;
            }
        }
        dots.extend(hull.body.cells().map(|(cell, part)| (cell, colors[usize::from(part)])));
    }
    dots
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
    let (corner, bytes) =
        ([0, 1].map(|axis| ([x, y][axis] - f64::from(parts.size()[axis]) / 2.0).round() as i32), parts.cells().len());
    caller.charge(5000 + 4 * bytes);
    let placed =
        caller.world.resource_mut::<Cells>().live_mut().and_then(|materials| Body::place(materials, corner, parts));
    let Some(body) = placed else { return Ok(None) };
    let hull = Hull { body, fingerprint: kind.fingerprint(), velocity: [0.0; 2], owed: [0.0; 2], pressed: [0; 2] };
    let entity = caller.world.spawn_object(id.into(), (hull, Owner(faction.id)));
    caller.hold_in(entity, BODY_BYTES + bytes as i64)?;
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
