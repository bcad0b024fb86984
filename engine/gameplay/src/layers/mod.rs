//! Layers that mods declare: a number in each cell, which objects emit and which spreads and fades.

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use modstead_content::{Color, Duration, Id, IdMap, Kind};
use modstead_grid::{Cell, Layer, Spread};
use modstead_runtime::view::{Overlay, Scene};
use modstead_runtime::{Access, Caller, DefinitionId, Definitions, Engine, GameWorld, Part, Phase, ScriptResult};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::placement::{Footprint, Unfinished};
use crate::terrain::Land;

/// A number from 0 to 65535 in each cell of the map, such as smoke. It starts at 0 everywhere.
#[derive(Deserialize, JsonSchema)]
pub struct LayerKind {
    /// How often it is emitted, spreads and fades.
    #[serde(default = "one_second")]
    pub every: Duration,
    /// The share of each cell that moves to its four neighbours each time.
    #[serde(default)]
    #[schemars(range(min = 0, max = 0.8))]
    pub spread: f64,
    /// The share that is lost each time. Cells also round down, so whatever spreads is gone in the end.
    #[serde(default)]
    #[schemars(range(min = 0, max = 1))]
    pub fade: f64,
    /// The colour of its overlay.
    #[serde(default = "red")]
    pub color: Color,
    /// The value at which the overlay is at full strength.
    #[serde(default = "thousand")]
    #[schemars(range(min = 1))]
    pub full: u16,
}

fn one_second() -> Duration {
    Duration::seconds(1)
}

fn red() -> Color {
    Color([220, 60, 40])
}

fn thousand() -> u16 {
    1000
}

impl Kind for LayerKind {
    const NAME: &'static str = "layer";
}

/// Feeds layers from the cell in the middle of an object.
#[derive(Deserialize, JsonSchema)]
pub struct Emission {
    /// What is added to each layer, each time that it spreads. A negative amount cleans.
    pub layers: IdMap<LayerKind, i32>,
    /// Emits only while work is being done in it.
    #[serde(default)]
    pub while_working: bool,
}

impl Part for Emission {
    const NAME: &'static str = "emission";
}

/// The last tick in which work was done in an object.
#[derive(Component, Serialize, Deserialize)]
pub struct Worked(pub u64);

/// The layers that hold anything. One whose definition is missing waits here unchanged.
#[derive(Resource, Default, Serialize, Deserialize)]
pub struct Layers {
    values: BTreeMap<Id<LayerKind>, Layer<u16>>,
    #[serde(skip)]
    spare: Layer<u16>,
}

impl Layers {
    /// A layer's value in a cell.
    pub fn get(&self, layer: Id<LayerKind>, cell: Cell) -> u16 {
        self.values.get(&layer).and_then(|values| values.get(cell)).unwrap_or(0)
    }

    fn add(&mut self, land: &Land, layer: Id<LayerKind>, cell: Cell, amount: i64) {
        let sum = i64::from(self.get(layer, cell)).saturating_add(amount).clamp(0, u16::MAX.into());
        self.values.entry(layer).or_insert_with(|| Layer::new(land.size(), 0)).set(cell, sum as u16);
    }
}

/// Adds the mechanism.
pub fn register(engine: &mut Engine) {
    engine
        .kind::<LayerKind>()
        .component::<Emission>(&["building", "resource"])
        .saved_resource::<Layers>("layers")
        .review(|world, review| {
            review.keep_keys(
                &mut world.resource_mut::<Layers>().values,
                |_| 1,
                |sums, other| {
                    sums.cells_mut()
                        .iter_mut()
                        .zip(other.cells())
                        .for_each(|(sum, value)| *sum = sum.saturating_add(*value));
                },
            );
        })
        .saved_component::<Worked>("worked")
        .system(Phase::Environment, emit_and_spread)
        .view(publish)
        .function("game.layer(layer, x, y)", Access::Read, "A layer's value at a point.", value_at)
        .function(
            "game.add_to_layer(layer, x, y, amount)",
            Access::Write,
            "Adds to it, or takes from it, within 0 and 65535.",
            add_at,
        );
}

fn emit_and_spread(world: &mut World) {
    let (definitions, tick) = (world.definitions(), world.tick());
    for (&id, kind) in definitions.all::<LayerKind>() {
        let period = u64::from(kind.every.0.max(1));
        if !tick.is_multiple_of(period) {
            continue;
        }
        let mut emitters = world.query_filtered::<(&DefinitionId, &Footprint, Option<&Worked>), Without<Unfinished>>();
        let mut amounts: Vec<(i32, Cell)> = (emitters.iter(world))
            .filter_map(|(definition, footprint, worked)| {
                let emission = definitions.part::<Emission>(*definition)?;
                let is_active = !emission.while_working || worked.is_some_and(|worked| worked.0 + period >= tick);
                Some((*emission.layers.get(&id).filter(|_| is_active)?, footprint.middle().map(|at| at as i32)))
            })
            .collect();
        // Sums are clamped, so their order matters where two objects share a cell.
        amounts.sort_unstable();
        world.resource_scope(|world, layers: Mut<Layers>| {
            let layers = layers.into_inner();
            amounts.into_iter().for_each(|(amount, cell)| layers.add(world.resource(), id, cell, amount.into()));
            if let Some(values) = layers.values.get_mut(&id) {
                Spread::new(kind.spread, kind.fade).step(values, &mut layers.spare);
            }
        });
    }
}

fn publish(world: &mut World, scene: &mut Scene) {
    let Some(id) = scene.wanted_overlay.map(Id::<LayerKind>::from) else { return };
    let Some(kind) = world.resource::<Definitions>().get(id) else { return };
    let layers = world.resource::<Layers>();
    let strength = |cell| (u32::from(layers.get(id, cell)) * 255 / u32::from(kind.full)).min(255) as u8;
    scene.overlay =
        Some(Overlay { color: kind.color, strengths: world.resource::<Land>().area().cells().map(strength).collect() });
}

fn value_at(caller: &mut Caller, layer: Id<LayerKind>, x: f64, y: f64) -> ScriptResult<u32> {
    Ok(caller.world.resource::<Layers>().get(layer, caller.world.resource::<Land>().cell_at(x, y)?).into())
}

fn add_at(caller: &mut Caller, layer: Id<LayerKind>, x: f64, y: f64, amount: i64) -> ScriptResult<()> {
    let cell = caller.world.resource::<Land>().cell_at(x, y)?;
    caller.world.resource_scope(|world, mut layers: Mut<Layers>| layers.add(world.resource(), layer, cell, amount));
    Ok(())
}
