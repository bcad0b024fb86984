//! The objects that feed layers, and the stamp that they and scripts put around a point.

use bevy_ecs::prelude::*;
use modstead_content::{Diagnostic, Diagnostics, Id, IdMap, TICKS_PER_SECOND};
use modstead_grid::Layer;
use modstead_runtime::{DefinitionId, Definitions, Engine, GameWorld, Part, Roster, Sort};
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

/// The last tick in which work was done in an object, or is sure to be.
#[derive(Component, Serialize, Deserialize)]
pub struct Worked(pub u64);

impl Worked {
    /// Work that goes on is noted at least once in so many ticks.
    pub const PAUSE: u64 = 10;

    /// What goes on by itself is advanced once in so many ticks.
    pub const BY_ITSELF: u64 = TICKS_PER_SECOND as u64;

    /// Notes that work is being done in an object.
    pub fn note(world: &mut World, entity: Entity) {
        Self::note_ahead(world, entity, 0);
    }

    /// Notes that it also goes on for so many ticks, in which it will not be noted again.
    pub fn note_ahead(world: &mut World, entity: Entity, ticks: u64) {
        let tick = world.tick() + ticks.saturating_sub(Self::PAUSE);
        match world.get_mut::<Self>(entity) {
            Some(mut worked) => worked.0 = worked.0.max(tick),
            None => _ = world.entity_mut(entity).insert(Self(tick)),
        }
    }

    /// Whether work has been done in an object within so many ticks.
    pub fn within(world: &World, entity: Entity, ticks: u64) -> bool {
        world.get::<Self>(entity).is_some_and(|worked| worked.0 + ticks >= world.tick())
    }
}

pub(super) struct Source {
    pub amount: i32,
    pub point: [f64; 2],
}

pub(super) fn register(engine: &mut Engine) {
    engine.component::<Emission>(&["building", "resource", "unit"]).check(check).saved_component::<Worked>("worked");
}

fn check(definitions: &Definitions, problems: &mut Diagnostics) {
    let objects =
        definitions.parts::<Emission>().map(|(id, it)| (id, "emission.layers", Vec::from_iter(it.layers.keys())));
    let items = definitions.all::<crate::items::Item>().iter().filter(|(_, item)| !item.emits.is_empty());
    let items = items.map(|(id, item)| (DefinitionId::from(*id), "emits", Vec::from_iter(item.emits.keys())));
    for (id, field, layers) in objects.chain(items) {
        let is_deaf = |layer: &&Id<LayerKind>| {
            definitions.get(**layer).is_some_and(|it| matches!(it.rule, Rule::Distance | Rule::Formula))
        };
        problems.extend(layers.into_iter().filter(is_deaf).map(|layer| {
            let error =
                Diagnostic::error(format!("the layer `{layer}` has no sources")).at(&definitions.origin(id, field));
            error.help("only the rules `spread`, `flow` and `stamp` do")
        }));
    }
}

/// What is emitted into a layer now. Drains come last, so that they take what is added where they are.
pub(super) fn of(world: &World, layer: Id<LayerKind>, kind: &LayerKind) -> Vec<Source> {
    let (definitions, roster) = (world.resource::<Definitions>(), world.resource::<Roster>());
    let of_sort = |(sort, _): (Sort, usize)| {
        let emission = definitions.part::<Emission>(sort.definition)?;
        let amount = f64::from(*emission.layers.get(&layer)?);
        let is_on = move |entity: &Entity| {
            world.get::<Unfinished>(*entity).is_none()
                && (!emission.while_working || Worked::within(world, *entity, kind.period().max(Worked::PAUSE)))
        };
        let on = roster.members(sort).map(|(_, entity)| entity).filter(is_on);
        Some(on.map(move |entity| (entity, amount * crate::multipliers::rate::<Emission>(world, entity))))
    };
    let all = roster.sorts().filter_map(of_sort).flatten().chain(crate::items::emissions(world, layer));
    let source = |(entity, amount): (Entity, f64)| {
        let amount = Some(amount.round() as i32).filter(|amount| *amount != 0)?;
        Some(Source { amount, point: crate::position::on_map(world, entity)? })
    };
    let mut sources: Vec<_> = all.filter_map(source).collect();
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
