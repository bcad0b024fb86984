//! Which recipe a building takes up next.

use bevy_ecs::prelude::*;
use modstead_content::{Id, OrderedMap, TICKS_PER_SECOND};
use modstead_runtime::{DefinitionId, Definitions, GameWorld, Message, ObjectId};

use super::{Batch, Production, Recipe, batch, current};
use crate::buildings::operating;
use crate::items::{Levels, contents};

/// Factions' stocks, each added up when it is first needed.
pub(super) type Totals = OrderedMap<ObjectId, Levels>;

/// Once a second, each building that has no batch in hand thinks again.
pub(super) fn choose_recipes(world: &mut World) {
    if world.tick().is_multiple_of(TICKS_PER_SECOND.into()) {
        let (definitions, mut totals) = (world.definitions(), Totals::default());
        for (building, _) in operating::<Production>(world, &definitions, None) {
            let is_stocked = current(world, &definitions, building)
                .is_some_and(|(_, recipe)| contents(world, building).holds(&recipe.inputs));
            if batch(world, building).work == 0.0 || !is_stocked {
                choose(world, &definitions, building, &mut totals);
            }
        }
    }
}

pub(super) fn choose(world: &mut World, definitions: &Definitions, building: Entity, totals: &mut Totals) {
    let (old, recipe) = (batch(world, building), best(world, definitions, building, totals).ok());
    if recipe != old.recipe {
        world.entity_mut(building).insert(Batch { recipe, work: 0.0, ..old });
    }
}

/// The recipe to work, or why there is none. One whose inputs are at hand comes first, then the current one, and
/// then the one whose outputs are scarcest; so a building does not dither while its inputs are on their way.
pub(super) fn best(
    world: &mut World,
    definitions: &Definitions,
    building: Entity,
    totals: &mut Totals,
) -> Result<Id<Recipe>, Message> {
    let production = world.get::<DefinitionId>(building).and_then(|id| definitions.part::<Production>(*id));
    let recipes = production.map_or(&[][..], |production| &production.recipes);
    let (context, Batch { recipe: current, picked, ordered, .. }) =
        (world.context_of(building), batch(world, building));
    let levels = totals.entry(context.faction).or_insert_with(|| Levels::of(world, context.faction));
    let picked = picked.filter(|id| recipes.contains(id));
    let (mut candidates, mut reason) = (Vec::new(), None);
    for (id, recipe) in recipes
        .iter()
        .filter(|id| picked.is_none_or(|picked| picked == **id))
        .filter_map(|id| Some((*id, definitions.get(*id)?)))
    {
        let fullness = recipe.outputs.keys().map(|item| levels.fullness(definitions, *item)).min().unwrap_or(0);
        match world.holds(&recipe.prereq, context).and_then(|()| {
            if fullness < 100 || (picked.is_some() && ordered.is_some()) {
                Ok(())
            } else {
                Err(Message::new("enough_in_stock"))
            }
        }) {
            Ok(()) => {
                let held = contents(world, building);
                let lacks = recipe.inputs.iter().any(|(item, count)| {
                    held.count(*item).saturating_add(levels.totals.get(item).copied().unwrap_or(0)) < *count
                });
                let at_hand = !recipe.inputs.is_empty() && held.holds(&recipe.inputs);
                candidates.push(((!at_hand, lacks, current != Some(id), fullness), id));
            }
            Err(why) => reason = reason.or(Some(why)),
        }
    }
    let best = candidates.into_iter().min_by_key(|(order, _)| *order);
    best.map(|(_, id)| id).ok_or_else(|| reason.unwrap_or_else(|| Message::new("no_recipes")))
}
