//! Named factors on how fast a component works and how much it yields. A definition lists those that each of its
//! components goes by. A mechanism only asks for the product, so it knows nothing of weather, soil or power.

mod circumstances;
mod script;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use modstead_content::{Diagnostic, Diagnostics, Id, IdMap, Kind, OrderedMap};
use modstead_runtime::{DefinitionId, Definitions, Engine, GameWorld, Part, Review};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use circumstances::Circumstances;

use crate::items::Amounts;
use crate::layers::{Curve, LayerFactor};
use crate::needs::{self, Need};

/// The greatest value of a multiplier, and of their product.
const MAX_VALUE: f64 = 1000.0;

/// A named factor, such as sunlight, good soil or a supply of power. For an object it has the value that was set for that
/// object, else for its faction, else for the world, else `value`; and that is multiplied by the factors below.
#[derive(Deserialize, JsonSchema)]
pub struct Multiplier {
    /// What it is, for players.
    pub description: Option<String>,
    /// How fast work goes, or how much comes of it.
    #[serde(default)]
    pub affects: Affects,
    /// Its value until one is set.
    #[serde(default = "full")]
    #[schemars(range(min = 0, max = 1000))]
    pub value: f64,
    /// A factor from a layer, at the object's middle.
    pub place: Option<LayerFactor>,
    /// A factor from a need, for a unit that has it.
    pub need: Option<NeedFactor>,
    /// A factor from the share of its `durability` that an object has left, as pairs of the two.
    pub durability: Option<Curve>,
}

/// A factor that follows a need.
#[derive(Deserialize, JsonSchema)]
pub struct NeedFactor {
    /// The need.
    pub need: Id<Need>,
    /// Pairs of its level and the factor, with straight lines between them.
    pub curve: Curve,
}

fn full() -> f64 {
    1.0
}

impl Kind for Multiplier {
    const NAME: &'static str = "multiplier";
}

/// What a multiplier multiplies.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Affects {
    /// How fast work goes.
    #[default]
    Rate,
    /// How much comes of it.
    Yield,
}

/// The multipliers that an object's components go by. A component that has none works in full.
#[derive(Deserialize, JsonSchema)]
pub struct Rates {
    /// By the component's name, as in `{ production = ["electricity"] }`.
    pub of: BTreeMap<String, Vec<Id<Multiplier>>>,
}

impl Part for Rates {
    const NAME: &'static str = "rates";
}

#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
struct Value(#[schemars(range(min = 0, max = 1000))] f64);

/// The values that have been set for an object or a faction.
#[derive(Component, Default, Serialize, Deserialize)]
struct Values(BTreeMap<Id<Multiplier>, f64>);

/// Those that have been set for the world.
#[derive(Resource, Default, Serialize, Deserialize)]
struct WorldValues(Values);

/// A component's key, and a multiplier that it goes by.
#[derive(Clone, Copy, PartialEq)]
struct Link {
    component: &'static str,
    multiplier: Id<Multiplier>,
    affects: Affects,
}

/// Each definition's [`Rates`], with the names resolved.
#[derive(Resource, Default)]
struct Links(OrderedMap<DefinitionId, Vec<Link>>);

/// Adds the mechanism.
pub fn register(engine: &mut Engine) {
    engine
        .kind::<Multiplier>()
        .component::<Rates>(&["building", "resource", "unit"])
        .check(|definitions, problems| {
            links(definitions, problems);
            for (&id, multiplier) in definitions.all::<Multiplier>() {
                let curves = [
                    ("place", multiplier.place.as_ref().map(|it| &it.curve)),
                    ("need", multiplier.need.as_ref().map(|it| &it.curve)),
                    ("durability", multiplier.durability.as_ref()),
                ];
                problems.extend(
                    curves.into_iter().filter_map(|(field, curve)| {
                        Some(curve?.mistake_as_factor()?.at(&definitions.origin(id, field)))
                    }),
                );
            }
        })
        .effect(
            "set_multipliers",
            "Sets these multipliers for the faction.",
            |world, context, values: IdMap<Multiplier, Value>| {
                let Some(faction) = world.find(context.faction) else { return };
                values.iter().for_each(|(id, value)| set(world, faction, *id, Some(value.0)));
            },
        )
        .saved_component::<Values>("multipliers")
        .saved_resource::<WorldValues>("world_multipliers")
        .review(|world, review| {
            let show = |review: &mut Review<'_>, values: &mut Values| review.keep_keys(&mut values.0, |_| 1, |_, _| {});
            show(review, &mut world.resource_mut::<WorldValues>().0);
            review.each(world, show);
        })
        .on_content(|world| world.insert_resource(links(&world.definitions(), &mut Diagnostics::default())));
    script::register(engine);
}

fn links(definitions: &Definitions, problems: &mut Diagnostics) -> Links {
    let mut all = Links::default();
    for (id, rates) in definitions.parts::<Rates>() {
        let (node, links) = (definitions.node(id).expect("it has a component"), all.0.entry(id).or_default());
        for (name, multipliers) in &rates.of {
            let origin = definitions.origin(id, &format!("rates.of.{name}"));
            let is_there = |key: &'static str| {
                node.get(key)
                    .map(|_| key)
                    .ok_or_else(|| Diagnostic::error(format!("`{}` has no component `{key}`", id.id)).at(&origin))
            };
            let Some(key) = problems.keep(definitions.component_key(name, &origin).and_then(is_there)) else {
                continue;
            };
            let link =
                |&multiplier| Some(Link { component: key, multiplier, affects: definitions.get(multiplier)?.affects });
            for link in multipliers.iter().filter_map(link) {
                // Two mods may each add the same one.
                links.extend(Some(link).filter(|link| !links.contains(link)));
            }
        }
    }
    all
}

fn links_of(world: &World, entity: Entity) -> &[Link] {
    world.get::<DefinitionId>(entity).and_then(|id| world.resource::<Links>().0.get(id)).map_or(&[], Vec::as_slice)
}

/// A multiplier's value for an object or a faction, or for the world.
pub fn value(world: &World, holder: Option<Entity>, id: Id<Multiplier>) -> f64 {
    Circumstances::of(world, holder).value(id)
}

/// The multipliers of an object's component, with their values.
fn factors(
    world: &World,
    entity: Entity,
    component: &str,
    affects: Affects,
) -> impl Iterator<Item = (Id<Multiplier>, f64)> {
    let applies = move |link: &&Link| link.affects == affects && link.component == component;
    let mut known = None;
    links_of(world, entity).iter().filter(applies).map(move |link| {
        (link.multiplier, known.get_or_insert_with(|| Circumstances::of(world, Some(entity))).value(link.multiplier))
    })
}

/// The product of the multipliers of an object's component.
pub fn product(world: &World, entity: Entity, component: &str, affects: Affects) -> f64 {
    factors(world, entity, component, affects).fold(1.0, |product, (_, value)| (product * value).min(MAX_VALUE))
}

/// How fast an object's component works, where 1 is in full.
pub fn rate<P: Part>(world: &World, entity: Entity) -> f64 {
    product(world, entity, P::NAME, Affects::Rate)
}

/// A multiplier that keeps an object's component from working at all.
pub fn stopped_by<P: Part>(world: &World, entity: Entity) -> Option<Id<Multiplier>> {
    factors(world, entity, P::NAME, Affects::Rate).find(|(_, value)| *value == 0.0).map(|(id, _)| id)
}

/// A number of items, where a part of one is the chance of a whole one.
pub fn rounded(world: &mut World, exact: f64) -> u32 {
    (if exact.fract() == 0.0 { exact } else { exact + world.random("engine:yields").fraction() }) as u32
}

/// Some items, times a yield.
pub fn yielded(world: &mut World, items: &Amounts, factor: f64) -> Amounts {
    let scaled = items.iter().map(|(item, count)| (*item, rounded(world, f64::from(*count) * factor)));
    scaled.filter(|(_, count)| *count > 0).collect()
}

/// Sets a multiplier's value for an object or a faction, or takes that back.
pub fn set(world: &mut World, holder: Entity, id: Id<Multiplier>, value: Option<f64>) {
    world.entity_mut(holder).entry::<Values>().or_default().get_mut().set(id, value);
}

/// Whether any component or need of a definition goes by a multiplier.
pub fn is_listed(definitions: &Definitions, definition: DefinitionId, id: Id<Multiplier>) -> bool {
    definitions.part::<Rates>(definition).is_some_and(|rates| rates.of.values().any(|listed| listed.contains(&id)))
        || needs::go_by(definitions, definition, id)
}

impl Values {
    fn set(&mut self, id: Id<Multiplier>, value: Option<f64>) {
        _ = if let Some(value) = value { self.0.insert(id, value) } else { self.0.remove(&id) };
    }
}
