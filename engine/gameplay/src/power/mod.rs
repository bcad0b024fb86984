//! Power: fuel and networks, each of which supplies a multiplier to the objects that draw on it. What goes by that
//! multiplier is up to their definitions.

mod fuel;
mod grids;
#[cfg(test)]
mod tests;
mod wiring;

use bevy_ecs::prelude::*;
use modstead_content::{Diagnostic, Diagnostics, Id, Kind};
use modstead_runtime::{DefinitionId, Definitions, Engine, GameWorld, Part, Phase};
use serde::{Deserialize, Serialize};

pub use fuel::Burner;
pub use grids::{Battery, Consumer, Generator};
pub use wiring::Pole;

use crate::buildings::{Building, Construction};
use crate::layers::Worked;
use crate::multipliers::{self, Multiplier, Rates};

/// Supplies are worked out once in so many ticks.
const INTERVAL: u64 = 10;

/// Marks the objects that have a part in this, with the multipliers that they are supplied with.
#[derive(Component, Serialize, Deserialize)]
struct Powered(Vec<Id<Multiplier>>);

/// Adds the mechanism.
pub fn register(engine: &mut Engine) {
    engine
        .check(check)
        .saved_component::<Powered>("powered")
        .review(|world, review| {
            review.each(world, |review, Powered(all)| all.iter_mut().for_each(|id| review.rename(id)))
        })
        .on_spawn(fit)
        .on_content(|world| world.objects_with::<DefinitionId>().into_iter().for_each(|entity| fit(world, entity)))
        .system(Phase::Environment, supply_power);
    fuel::register(engine);
    wiring::register(engine);
    grids::register(engine);
}

/// The multipliers that a definition is supplied with, each with the field that names it.
fn supplies(
    definitions: &Definitions,
    id: DefinitionId,
) -> impl Iterator<Item = (&'static str, Id<Multiplier>)> + use<> {
    let burnt = definitions.part::<Burner>(id).map(|burner| ("burner.supplies", burner.supplies));
    burnt.into_iter().chain(definitions.part::<Consumer>(id).map(|consumer| ("consumer.network", consumer.network)))
}

fn check(definitions: &Definitions, problems: &mut Diagnostics) {
    for id in definitions.all::<Building>().keys().map(|id| DefinitionId::from(*id)) {
        let building = definitions.part::<Rates>(id).and_then(|rates| rates.of.get(Construction::NAME));
        for (_, early) in supplies(definitions, id).filter(|(_, it)| building.is_some_and(|listed| listed.contains(it)))
        {
            let error = Diagnostic::error(format!(
                "`{}` gets `{early}` only once it is finished, so it could never be built",
                id.id
            ));
            problems.push(error.at(&definitions.origin(id, "rates.of.construction")));
        }
        for (field, unused) in supplies(definitions, id).filter(|(_, it)| !multipliers::is_listed(definitions, id, *it))
        {
            let error = Diagnostic::error(format!(
                "`{}` is supplied with `{unused}`, but none of its components goes by that",
                id.id
            ));
            problems.push(
                error.at(&definitions.origin(id, field)).help(format!("add `rates.of.COMPONENT = [\"{unused}\"]`")),
            );
        }
    }
}

fn fit(world: &mut World, entity: Entity) {
    let Some(&id) = world.get::<DefinitionId>(entity).filter(|id| id.kind == Building::NAME) else { return };
    let before = world.entity_mut(entity).take::<Powered>().map(|powered| powered.0).unwrap_or_default();
    let now: Vec<_> = supplies(world.resource(), id).map(|(_, multiplier)| multiplier).collect();
    before.iter().filter(|it| !now.contains(it)).for_each(|gone| multipliers::set(world, entity, *gone, None));
    // Until the first supply is worked out, it has none.
    now.iter().filter(|it| !before.contains(it)).for_each(|new| multipliers::set(world, entity, *new, Some(0.0)));
    if !now.is_empty() || wiring::networks(world.resource(), id).next().is_some() {
        world.entity_mut(entity).insert(Powered(now));
    }
}

/// Whether work has been done in an object since supplies were last worked out.
fn is_in_use(world: &World, entity: Entity) -> bool {
    Worked::within(world, entity, INTERVAL)
}

fn supply_power(world: &mut World) {
    if world.tick().is_multiple_of(INTERVAL) {
        let all = world.objects_with::<Powered>();
        all.iter().for_each(|entity| fuel::burn(world, *entity));
        grids::balance(world, &all);
    }
}
