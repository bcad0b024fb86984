//! Which recipe a building takes up next.

use bevy_ecs::prelude::*;
use modstead_content::{Id, TICKS_PER_SECOND};
use modstead_runtime::{DefinitionId, Definitions, GameWorld, Message};

use super::{Batch, Production, Recipe, batch, current};
use crate::buildings::is_operating;
use crate::items::{contents, fullness, stock};

/// Once a second, each building that has no batch in hand thinks again.
pub(super) fn choose_recipes(world: &mut World) {
    let definitions = world.definitions();
    for (_, building) in world.due::<Production>(TICKS_PER_SECOND.into()) {
        let is_stocked = || {
            current(world, &definitions, building)
                .is_some_and(|(_, recipe)| contents(world, building).holds(&recipe.inputs))
        };
        if batch(world, building).work == 0.0 || !is_stocked() {
            choose(world, &definitions, building);
        }
    }
}

pub(super) fn choose(world: &mut World, definitions: &Definitions, building: Entity) {
    if is_operating(world, building) {
        let (old, recipe) = (batch(world, building), best(world, definitions, building).ok());
        if recipe != old.recipe {
            world.entity_mut(building).insert(Batch { recipe, work: 0.0, ..old });
            crate::jobs::touch(world, building);
        }
    }
}

/// Why a building has no recipe to work: what a condition said, or else that there is enough of all that it makes.
pub(super) fn reason(refusal: Option<Message>) -> Message {
    refusal.unwrap_or_else(|| Message::new("enough_in_stock"))
}

/// The recipe to work, or why there is none. One whose inputs are at hand comes first, then the current one, and
/// then the one whose outputs are scarcest; so a building does not dither while its inputs are on their way.
pub(super) fn best(
    world: &mut World,
    definitions: &Definitions,
    building: Entity,
) -> Result<Id<Recipe>, Option<Message>> {
    let production = world.get::<DefinitionId>(building).and_then(|id| definitions.part::<Production>(*id));
    let recipes = production.map_or(&[][..], |production| &production.recipes);
    let (context, Batch { recipe: current, picked, ordered, .. }) =
        (world.context_of(building), batch(world, building));
    let picked = picked.filter(|id| recipes.contains(id));
    let (mut candidates, mut refusal) = (Vec::new(), None);
    for (id, recipe) in recipes
        .iter()
        .filter(|id| picked.is_none_or(|picked| picked == **id))
        .filter_map(|id| Some((*id, definitions.get(*id)?)))
    {
        let fullness = recipe.outputs.keys().map(|item| fullness(world, context.faction, *item)).min().unwrap_or(0);
        match world.holds(&recipe.prereq, context) {
            Ok(()) if fullness < 100 || (picked.is_some() && ordered.is_some()) => {
                let held = contents(world, building);
                let lacks = recipe.inputs.iter().any(|(item, count)| {
                    held.count(*item).saturating_add(stock::count(world, context.faction, *item)) < *count
                });
                let at_hand = !recipe.inputs.is_empty() && held.holds(&recipe.inputs);
                candidates.push(((!at_hand, lacks, current != Some(id), fullness), id));
            }
            outcome => refusal = refusal.or(Some(outcome.err())),
        }
    }
    let best = candidates.into_iter().min_by_key(|(order, _)| *order);
    best.map(|(_, id)| id).ok_or_else(|| refusal.unwrap_or_else(|| Some(Message::new("no_recipes"))))
}
