//! Rigid shapes made of cells, which move through the materials and lose cells to damage.

mod kind;
mod script;

use bevy_ecs::prelude::*;
use modstead_content::{Color, TICKS_PER_SECOND};
use modstead_grid::{Body, Cell, Code, Layer, Materials, State, mix, sides};
use modstead_runtime::{DefinitionId, Engine, EntityId, Event, GameWorld, ObjectId, Phase};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use kind::BodyKind;

use super::{Cells, PARKED_COLOR};

/// In cells a second, along each axis.
const MAX_SPEED: f64 = 240.0;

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
        self.body.area().middle()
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
        .check(kind::check)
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
        .system(Phase::Act, move_bodies);
    script::register(engine);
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

/// Gives a body its edited shape, less what would be in a solid, or else less all that would not be in the air.
fn reshape(Afloat { hull, kind, materials, .. }: Afloat<'_>) {
    if std::mem::replace(&mut hull.fingerprint, kind.fingerprint()) != hull.fingerprint {
        hull.body.lift(materials);
        let (corner, whole) = (hull.body.area().min, kind.parts());
        let place = |pushes: bool| {
            let gives_way = |code: Code| code == materials.air() || (pushes && code.state() != State::Solid);
            let is_free = |[x, y]: Cell| gives_way(materials.get([corner[0] + x, corner[1] + y]));
            let parts = Layer::from_fn(whole.size(), |cell| whole.get(cell).filter(|_| is_free(cell)).unwrap_or(0));
            parts.cells().iter().any(|part| *part != 0).then(|| Body::place(materials, corner, parts))?
        };
        match [true, false].into_iter().find_map(place) {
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
            let is_touched = |cell: Cell| sides(cell).iter().any(|side| self.materials.get(*side) == code);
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
