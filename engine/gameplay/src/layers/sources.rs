//! The objects that feed layers, and the stamp that they and scripts put around a point.

use bevy_ecs::prelude::*;
use modstead_content::{Diagnostic, Diagnostics, Id, IdMap};
use modstead_grid::Layer;
use modstead_runtime::{DefinitionId, Definitions, Engine, GameWorld, Part};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::kind::Falloff;
use super::{LayerKind, Rule};
use crate::placement::Unfinished;
use crate::regions::Zone;

/// Makes an object a source of layers, at its middle.
#[derive(Deserialize, JsonSchema)]
pub struct Emission {
    /// What it adds to each layer, each time that the layer's rule is applied. A negative amount cleans, or drains.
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

impl Worked {
    /// Whether work has been done in an object within so many ticks.
    pub fn within(world: &World, entity: Entity, ticks: u64) -> bool {
        world.get::<Self>(entity).is_some_and(|worked| worked.0 + ticks >= world.tick())
    }
}

/// Marks the objects whose definitions have, or have had, an emission.
#[derive(Component)]
struct Emitter;

pub(super) struct Source {
    pub amount: i32,
    pub point: [f64; 2],
}

pub(super) fn register(engine: &mut Engine) {
    engine
        .component::<Emission>(&["building", "resource", "unit"])
        .check(check)
        .saved_component::<Worked>("worked")
        .on_spawn(mark)
        .on_content(|world| world.objects_with::<DefinitionId>().into_iter().for_each(|entity| mark(world, entity)));
}

fn check(definitions: &Definitions, problems: &mut Diagnostics) {
    for (id, emission) in definitions.parts::<Emission>() {
        let is_deaf = |layer: &&Id<LayerKind>| {
            definitions.get(**layer).is_some_and(|it| matches!(it.rule, Rule::Distance | Rule::Formula))
        };
        problems.extend(emission.layers.keys().filter(is_deaf).map(|layer| {
            let error = Diagnostic::error(format!("the layer `{layer}` has no sources"))
                .at(&definitions.origin(id, "emission.layers"));
            error.help("only the rules `spread`, `flow` and `stamp` do")
        }));
    }
}

fn mark(world: &mut World, entity: Entity) {
    if world.part_of::<Emission>(entity).is_some() {
        world.entity_mut(entity).insert(Emitter);
    }
}

/// What is emitted into a layer now. Drains come last, so that they take what is added where they are.
pub(super) fn of(world: &mut World, layer: Id<LayerKind>, kind: &LayerKind) -> Vec<Source> {
    let emitters = world.objects_with::<Emitter>();
    let source = |entity: Entity| {
        let emission = world.part_of::<Emission>(entity).filter(|_| world.get::<Unfinished>(entity).is_none())?;
        let has_worked = || Worked::within(world, entity, kind.period());
        let amount = *emission.layers.get(&layer).filter(|_| !emission.while_working || has_worked())?;
        let amount = (f64::from(amount) * crate::multipliers::rate::<Emission>(world, entity)).round() as i32;
        Some(Source { amount, point: crate::position::on_map(world, entity)? })
    };
    let mut sources: Vec<_> = emitters.into_iter().filter_map(source).collect();
    sources.sort_by_key(|source| source.amount < 0);
    sources
}

/// Adds an amount to the middle of a zone, and less towards its rim.
pub(super) fn stamp(values: &mut Layer<u16>, zone: Zone, amount: f64, falloff: Falloff) {
    for row in zone.rows() {
        for (value, x) in values.run_mut(row).iter_mut().zip(row.min[0]..) {
            let share = amount * falloff.at(zone.outness([x, row.min[1]]));
            *value = super::plus(*value, (share + 0.5f64.copysign(share)) as i64);
        }
    }
}
