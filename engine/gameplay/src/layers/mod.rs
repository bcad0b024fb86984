//! Layers that mods declare: a number in each cell, and a rule by which it changes.

mod derived;
mod fluids;
mod kind;
mod script;
mod sources;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy_ecs::prelude::*;
use modstead_content::{Id, OrderedMap};
use modstead_grid::{Area, Bookmark, Cell, FINE_PER_CELL, Journal, Layer, Spread};
use modstead_runtime::view::{Overlay, Scene};
use modstead_runtime::{Definitions, Engine, GameWorld, Phase};
use serde::{Deserialize, Serialize};

pub use kind::{Curve, LayerKind, Rule};
pub use sources::{Emission, Worked};

use crate::terrain::Land;

/// How a layer's cells lie over the map.
#[derive(Clone, Copy)]
pub struct Frame {
    /// All of its cells.
    pub area: Area,
    /// The fine cells along each side of one.
    pub scale: i32,
}

impl Frame {
    fn new(map: Area, kind: &LayerKind) -> Self {
        let scale = kind.resolution.scale();
        Self { area: map.rescaled(FINE_PER_CELL, scale), scale }
    }

    /// Its cells along each side of a building cell.
    fn density(self) -> f64 {
        f64::from(FINE_PER_CELL) / f64::from(self.scale)
    }

    fn cell_at(self, point: [f64; 2]) -> Cell {
        point.map(|at| (at * self.density()) as i32)
    }
}

/// The layers that hold anything. One whose definition is missing waits here unchanged.
#[derive(Resource, Default, Serialize, Deserialize)]
pub struct Layers {
    /// Work in the background shares them, and keeps its own copy if they change meanwhile.
    values: BTreeMap<Id<LayerKind>, Arc<Layer<u16>>>,
    #[serde(skip)]
    journals: OrderedMap<Id<LayerKind>, Journal>,
    #[serde(skip)]
    version: u64,
    #[serde(skip)]
    spare: Layer<u16>,
}

impl Layers {
    /// How the cells of a layer that is defined lie over the map.
    pub fn frame(world: &World, layer: Id<LayerKind>) -> Frame {
        Frame::new(world.resource::<Land>().area(), &world.resource::<Definitions>().all()[&layer])
    }

    /// A layer's cells, unless it has never held anything.
    pub fn values(&self, layer: Id<LayerKind>) -> Option<&Layer<u16>> {
        self.values.get(&layer).map(Arc::as_ref)
    }

    /// A layer's value in one of its cells.
    pub fn get(&self, layer: Id<LayerKind>, cell: Cell) -> u16 {
        self.values(layer).and_then(|values| values.get(cell)).unwrap_or(0)
    }

    /// It grows whenever any layer changes.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// The parts of a layer that have changed since a bookmark, which is moved on.
    pub fn changes(&self, layer: Id<LayerKind>, seen: &mut Bookmark) -> Vec<Area> {
        let known = self.journals.get(&layer).zip(self.values(layer));
        known.map(|(journal, values)| journal.read(seen, values.area())).unwrap_or_default()
    }

    /// Changes a layer by a function that gives the area outside which it changed nothing.
    fn change(&mut self, layer: Id<LayerKind>, frame: Frame, change: impl FnOnce(&mut Layer<u16>) -> Area) {
        let values = self.values.entry(layer).or_insert_with(|| Arc::new(Layer::new(frame.area.size(), 0)));
        let changed = change(Arc::make_mut(values));
        self.note(layer, changed);
    }

    fn add(&mut self, layer: Id<LayerKind>, frame: Frame, cell: Cell, amount: i64) {
        self.change(layer, frame, |values| {
            values.set(cell, plus(values.get(cell).unwrap_or(0), amount));
            Area::of(cell)
        });
    }

    fn note(&mut self, layer: Id<LayerKind>, changed: Area) {
        self.journals.entry(layer).or_default().note(changed);
        self.version += u64::from(!changed.is_empty());
    }
}

/// A sum, kept within what a layer can hold.
fn plus(value: u16, amount: i64) -> u16 {
    i64::from(value).saturating_add(amount).clamp(0, u16::MAX.into()) as u16
}

/// Adds the mechanism.
pub fn register(engine: &mut Engine) {
    engine
        .kind::<LayerKind>()
        .check(kind::check)
        .saved_resource::<Layers>("layers")
        .review(|world, review| {
            review.keep_keys(
                &mut world.resource_mut::<Layers>().values,
                |_| 1,
                |sums, other| {
                    let other = other.resampled(sums.size());
                    Arc::make_mut(sums)
                        .cells_mut()
                        .iter_mut()
                        .zip(other.cells())
                        .for_each(|(sum, value)| *sum = sum.saturating_add(*value));
                },
            );
        })
        .on_content(refit)
        .system(Phase::Environment, advance_layers)
        .view(publish);
    sources::register(engine);
    derived::register(engine);
    fluids::register(engine);
    script::register(engine);
}

/// Brings each layer to its resolution.
fn refit(world: &mut World) {
    let (definitions, map) = (world.definitions(), world.resource::<Land>().area());
    let layers = world.resource_mut::<Layers>().into_inner();
    for (&id, kind) in definitions.all::<LayerKind>() {
        let (Some(values), frame) = (layers.values.get_mut(&id), Frame::new(map, kind)) else { continue };
        if values.area() != frame.area {
            *values = Arc::new(values.resampled(frame.area.size()));
        }
        layers.note(id, frame.area);
    }
}

fn advance_layers(world: &mut World) {
    let (definitions, tick, map) = (world.definitions(), world.tick(), world.resource::<Land>().area());
    for (&id, kind) in definitions.all::<LayerKind>() {
        let (frame, is_due) = (Frame::new(map, kind), tick.is_multiple_of(kind.period()));
        if kind.rule.is_derived() {
            derived::advance(world, id, kind, frame, is_due);
        } else if is_due {
            let sources = sources::of(world, id, kind);
            let layers = world.resource_mut::<Layers>().into_inner();
            sources
                .into_iter()
                .for_each(|source| layers.add(id, frame, frame.cell_at(source.point), source.amount.into()));
            match kind.rule {
                _ if layers.values(id).is_none() => {}
                Rule::Flow => fluids::advance(world, id, frame),
                _ => spread(layers, id, kind, frame),
            }
        }
    }
    fluids::cancel_opposed(world, &definitions);
}

fn spread(layers: &mut Layers, id: Id<LayerKind>, kind: &LayerKind, frame: Frame) {
    if kind.spread.or(kind.fade).is_some() {
        let (rule, mut spare) =
            (Spread::new(kind.spread.unwrap_or(0.0), kind.fade.unwrap_or(0.0)), std::mem::take(&mut layers.spare));
        layers.change(id, frame, |values| {
            rule.step(values, &mut spare);
            frame.area
        });
        layers.spare = spare;
    }
}

fn publish(world: &mut World, scene: &mut Scene) {
    let Some(id) = scene.wanted_overlay.map(Id::<LayerKind>::from) else { return };
    let Some(kind) = world.resource::<Definitions>().get(id) else { return };
    let (size, nothing) = (world.resource::<Land>().size(), Layer::default());
    let values = world.resource::<Layers>().values(id).unwrap_or(&nothing).resampled(size);
    let strength = |value: &u16| (u32::from(*value) * 255 / u32::from(kind.full)).min(255) as u8;
    scene.overlay = Some(Overlay { color: kind.color, strengths: values.cells().iter().map(strength).collect() });
}
