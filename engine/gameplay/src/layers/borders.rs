//! The line along which a layer crosses a level, drawn as a row of models.

use bevy_ecs::prelude::*;
use modstead_content::{Id, OrderedMap};
use modstead_grid::{Bookmark, sides};
use modstead_runtime::view::{Instance, Scene};
use modstead_runtime::{Engine, GameWorld, ObjectId};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{LayerKind, Layers};
use crate::models::Model;

/// The most models on one layer's line. A longer one has them further apart.
const MAX_MARKERS: usize = 2000;

/// A line that is always shown.
#[derive(Deserialize, JsonSchema)]
pub struct Border {
    /// The least value that counts as inside.
    pub level: u16,
    /// Stands on each of the layer's cells that is inside and has a neighbour outside.
    pub model: Id<Model>,
}

/// Each layer's line, as it was at a bookmark.
#[derive(Resource, Default)]
struct Lines(OrderedMap<Id<LayerKind>, (Bookmark, Vec<[f32; 2]>)>);

pub(super) fn register(engine: &mut Engine) {
    engine.on_content(|world| world.insert_resource(Lines::default())).view(publish);
}

fn trace(layers: &Layers, id: Id<LayerKind>, level: u16) -> Vec<[f32; 2]> {
    let (Some(values), density) = (layers.values(id), layers.frame(id).density()) else { return Vec::new() };
    let inside = values.area().cells().zip(values.cells()).filter(|(_, value)| **value >= level);
    let rim =
        inside.filter(|(cell, _)| sides(*cell).into_iter().any(|side| values.get(side).is_some_and(|it| it < level)));
    let all: Vec<_> = rim.map(|(cell, _)| cell.map(|at| ((f64::from(at) + 0.5) / density) as f32)).collect();
    all.iter().copied().step_by(all.len().div_ceil(MAX_MARKERS).max(1)).collect()
}

fn publish(world: &mut World, scene: &mut Scene) {
    let (Some(terrain), definitions) = (&scene.terrain, world.definitions()) else { return };
    // The window tells instances apart by their objects, and no object has an id this high.
    let mut unused_ids = (0..u64::MAX).rev().map(ObjectId);
    world.resource_scope(|world, mut lines: Mut<Lines>| {
        for (&id, border) in
            definitions.all::<LayerKind>().iter().filter_map(|(id, it)| Some((id, it.border.as_ref()?)))
        {
            let (layers, (seen, points)) = (world.resource::<Layers>(), lines.0.entry(id).or_default());
            if !layers.changes(id, seen).is_empty() {
                *points = trace(layers, id, border.level);
            }
            scene.instances.extend(points.iter().zip(&mut unused_ids).map(|(&[x, z], object)| Instance {
                object,
                slot: 1,
                model: Some(border.model.symbol()),
                position: [x, terrain.height_at(x, z), z],
                yaw: 0.0,
                built: 1.0,
                extent: [0.0; 2],
            }));
        }
    });
}
