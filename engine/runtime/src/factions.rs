//! Factions: who acts in a hook or a command. Mechanisms hang their own state on them.

use bevy_ecs::prelude::*;
use modstead_content::{Id, Kind, field_type};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Access, Caller, Engine, GameWorld, LiveFaction, ObjectId, ScriptResult};

/// A side in the game, with its own currency, stock and progress through the action tree.
#[derive(Deserialize, JsonSchema)]
pub struct FactionKind {
    /// Who they are, for players.
    #[serde(default)]
    pub description: String,
}

impl Kind for FactionKind {
    const NAME: &'static str = "faction";
}

/// Marks an object as a faction. A faction is never parked, since all that it owns would be lost with it.
#[derive(Component, Clone, Copy, Serialize, Deserialize)]
pub struct Faction {
    /// What the scenario made it from, if it listed any.
    pub definition: Option<Id<FactionKind>>,
}

/// An [`ObjectId`] that scripts see as a `Faction`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct FactionId(pub ObjectId);
field_type!(FactionId, "faction");

#[derive(Resource, Default, Serialize, Deserialize)]
pub(crate) struct Player(pub ObjectId);

pub(crate) fn register(engine: &mut Engine) {
    engine
        .kind::<FactionKind>()
        .saved_component::<Faction>("faction")
        .saved_resource::<Player>("player")
        .on_new_game(found_factions)
        .review(|world, review| {
            review.each(world, |review, faction: &mut Faction| {
                faction.definition.take_if(|id| !review.keep(id, 1));
            })
        })
        .function("game.player()", Access::Read, "The player's faction.", player)
        .function("game.factions()", Access::Read, "Every faction, in the scenario's order.", factions)
        .function("Faction:identity()", Access::Read, "The id of its `faction` definition, if it has one.", identity);
}

fn found_factions(world: &mut World) {
    let definitions = world.definitions();
    let mut listed = world.scenario().and_then(|id| definitions.get(id)).into_iter().flat_map(|it| it.factions.clone());
    let player = crate::objects::spawn(world, Faction { definition: listed.next() });
    world.insert_resource(Player(world.id_of(player)));
    for other in listed {
        crate::objects::spawn(world, Faction { definition: Some(other) });
    }
}

fn player(caller: &mut Caller) -> ScriptResult<FactionId> {
    Ok(FactionId(caller.world.player()))
}

fn factions(caller: &mut Caller) -> ScriptResult<Vec<FactionId>> {
    let all = caller.world.objects_with::<Faction>();
    Ok(all.into_iter().map(|entity| FactionId(caller.world.id_of(entity))).collect())
}

fn identity(caller: &mut Caller, faction: LiveFaction) -> ScriptResult<Option<Id<FactionKind>>> {
    Ok(caller.world.get::<Faction>(faction.entity).and_then(|faction| faction.definition))
}
