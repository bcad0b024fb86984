//! Layers that mods declare: a number in each cell, and a rule by which it changes.

mod borders;
mod curve;
mod derived;
mod fluids;
mod frame;
mod kind;
mod script;
mod sources;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy_ecs::prelude::*;
use modstead_content::{Id, OrderedMap};
use modstead_grid::{Area, Bookmark, Cell, Journal, Layer, Spread};
use modstead_runtime::view::{Overlay, Scene};
use modstead_runtime::{Definitions, Engine, GameWorld, Phase, Review};
use serde::{Deserialize, Serialize};

pub use curve::{Curve, LayerFactor};
pub use frame::{Frame, Resolution};
pub use kind::{LayerKind, Rule};
pub use sources::{Emission, Worked};

use crate::terrain::{Land, fine_cell};

/// The layers that hold anything. One whose definition is missing waits here unchanged.
#[derive(Resource, Default, Serialize, Deserialize)]
pub struct Layers {
    /// Work in the background shares them, and keeps its own copy if they change meanwhile.
    values: BTreeMap<Id<LayerKind>, Arc<Layer<u16>>>,
    /// For each layer that its rule works out, what had been written to it under another rule.
    #[serde(default)]
    shelved: BTreeMap<Id<LayerKind>, Option<Arc<Layer<u16>>>>,
    #[serde(skip)]
    journals: OrderedMap<Id<LayerKind>, Journal>,
    #[serde(skip)]
    frames: OrderedMap<Id<LayerKind>, Frame>,
    #[serde(skip)]
    version: u64,
    #[serde(skip)]
    spare: Layer<u16>,
}

impl Layers {
    /// How the cells of a layer that is defined lie over the map.
    pub fn frame(&self, layer: Id<LayerKind>) -> Frame {
        self.frames[&layer]
    }

    /// A layer's cells, unless it has never held anything.
    pub fn values(&self, layer: Id<LayerKind>) -> Option<&Layer<u16>> {
        layer.value_in(&self.values).map(Arc::as_ref)
    }

    /// A layer's value in one of its cells.
    pub fn get(&self, layer: Id<LayerKind>, cell: Cell) -> u16 {
        self.values(layer).and_then(|values| values.get(cell)).unwrap_or(0)
    }

    /// The value of a layer that is defined, on a fine cell.
    pub fn under(&self, layer: Id<LayerKind>, fine: Cell) -> u16 {
        self.get(layer, self.frame(layer).cell_of(fine))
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
        .review(review)
        .on_content(refit)
        .system(Phase::Environment, advance_layers)
        .view(publish);
    borders::register(engine);
    sources::register(engine);
    derived::register(engine);
    fluids::register(engine);
    script::register(engine);
}

fn review(world: &mut World, review: &mut Review<'_>) {
    let Layers { values, shelved, .. } = world.resource_mut::<Layers>().into_inner();
    // Of two with different resolutions that a rename makes one, the first stays as it is.
    review.keep_keys(
        values,
        |_| 1,
        |sums, other| {
            if sums.size() == other.size() {
                Arc::make_mut(sums)
                    .cells_mut()
                    .iter_mut()
                    .zip(other.cells())
                    .for_each(|(sum, value)| *sum = sum.saturating_add(*value));
            }
        },
    );
    review.rename_keys(shelved);
    for (id, written) in shelved.iter_mut() {
        written.take_if(|_| !review.keep_parked("what was written to the layer", id.as_str(), 1));
    }
    shelved.retain(|id, written| written.is_some() || values.contains_key(id) || review.definitions.get(*id).is_some());
}

/// Brings each layer to its rule and its resolution.
fn refit(world: &mut World) {
    let (definitions, map) = (world.definitions(), world.resource::<Land>().size());
    let layers = world.resource_mut::<Layers>().into_inner();
    for (&id, kind) in definitions.all::<LayerKind>() {
        if kind.rule.is_derived() {
            layers.shelved.entry(id).or_insert_with(|| layers.values.remove(&id));
        } else if let Some(written) = layers.shelved.remove(&id) {
            layers.values.remove(&id);
            layers.values.extend(written.map(|values| (id, values)));
        }
        let frame = Frame::new(map, kind.resolution);
        layers.frames.insert(id, frame);
        if let Some(values) = layers.values.get_mut(&id).filter(|values| values.area() != frame.area) {
            *values = Arc::new(frame.adopt(Some(values)));
        }
        layers.note(id, frame.area);
    }
}

fn advance_layers(world: &mut World) {
    let (definitions, tick) = (world.definitions(), world.tick());
    for (&id, kind) in definitions.all::<LayerKind>() {
        let (frame, is_due) = (world.resource::<Layers>().frame(id), tick.is_multiple_of(kind.period()));
        if kind.rule.is_derived() {
            derived::advance(world, id, kind, frame, is_due);
        } else if is_due {
            let sources = sources::of(world, id, kind);
            let layers = world.resource_mut::<Layers>().into_inner();
            sources
                .into_iter()
                .for_each(|source| layers.add(id, frame, frame.cell_of(fine_cell(source.point)), source.amount.into()));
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
    let values =
        Frame::new(world.resource::<Land>().size(), Resolution::Full).adopt(world.resource::<Layers>().values(id));
    let strength = |value: &u16| (u32::from(*value) * 255 / u32::from(kind.full)).min(255) as u8;
    scene.overlay = Some(Overlay { color: kind.color, strengths: values.cells().iter().map(strength).collect() });
}
