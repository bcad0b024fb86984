//! Doors, gates and stairs: door cells that admit some travellers, and pairs of them that are linked.

use std::collections::BTreeSet;

use bevy_ecs::prelude::*;
use modstead_content::{Diagnostic, Diagnostics, Id};
use modstead_grid::{Area, Cell, FINE_PER_CELL, Link};
use modstead_runtime::{
    Access, Caller, Context, Definitions, Engine, EntityId, GameWorld, Live, LiveFaction, Message, ObjectId, Outcome,
    Owner, Part, Roster, ScriptResult, Sort,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{CELL_LENGTH, Movement, Traveller};
use crate::placement::{Mark, Plan, Unfinished, note_change, stance_of, standing_in};

/// The time to repair a walking grid grows with the cube of its links.
const MAX_LINKS: usize = 256;

/// Decides who can enter the door cells of its footprint. Two portals that a script has linked are a step apart.
#[derive(Deserialize, JsonSchema)]
pub struct Portal {
    /// Whether it starts open. A closed one admits no one.
    #[serde(default = "crate::terrain::yes")]
    pub open: bool,
    /// Admits only its owner's units, and those of the factions given to `Entity:admit`.
    #[serde(default)]
    pub private: bool,
    /// Admits only units of these movement classes.
    pub classes: Option<Vec<Id<Movement>>>,
    /// Going by its link takes as long as walking so many cells. Of a pair's two lengths, the greater counts.
    #[serde(default = "one_cell")]
    #[schemars(range(min = 0, max = 10_000))]
    pub length: f64,
}

fn one_cell() -> f64 {
    1.0
}

impl Part for Portal {
    const NAME: &'static str = "portal";
}

/// What has been done to a portal.
#[derive(Component, Default, Serialize, Deserialize)]
struct Gate {
    open: Option<bool>,
    partner: Option<ObjectId>,
    guests: BTreeSet<ObjectId>,
}

#[derive(Deserialize, JsonSchema)]
struct Opening {
    /// The portal.
    entity: EntityId,
    /// False to close it.
    open: bool,
}

pub(super) fn register(engine: &mut Engine) {
    engine
        .component::<Portal>(&["building", "resource"])
        .check(check_doors)
        .saved_component::<Gate>("gate")
        .review(|world, review| review.state_of::<Portal, Gate>(world))
        .command("set_open", "Opens or closes one of the faction's portals.", open_own)
        .function("Entity:is_open()", Access::Read, "Whether a portal is open.", is_open)
        .function("Entity:set_open(open)", Access::Write, "Opens or closes a portal.", set_open)
        .function(
            "Entity:admit(faction, admitted)",
            Access::Write,
            "Lets a faction through a private portal, or no longer.",
            admit,
        )
        .function(
            "Entity:link(other)",
            Access::Write,
            "Links two portals both ways, in place of their links. With nil, unlinks one.",
            link,
        )
        .function("Entity:linked()", Access::Read, "The portal that this one is linked to.", linked);
}

fn check_doors(definitions: &Definitions, problems: &mut Diagnostics) {
    for (id, _) in definitions.parts::<Portal>().filter(|(id, _)| !Plan::of(definitions, *id).has(Mark::Door)) {
        let error =
            Diagnostic::error(format!("the portal `{}` has no door cell", id.id)).at(&definitions.origin(id, "portal"));
        problems.push(error.help("add `footprint.inside = \"door\"`, or draw a `+` in `footprint.marks`"));
    }
}

fn stands_open(world: &World, entity: Entity, portal: &Portal) -> bool {
    world.get::<Gate>(entity).and_then(|gate| gate.open).unwrap_or(portal.open)
}

/// Whether every object that has a door on a fine cell lets a traveller through.
pub(super) fn admits(world: &World, fine: Cell, who: Traveller) -> bool {
    let lets_through = |entity: Entity, portal: &Portal| {
        let is_welcome = |faction| {
            world.get(entity) == Some(&Owner(faction))
                || world.get::<Gate>(entity).is_some_and(|it| it.guests.contains(&faction))
        };
        stands_open(world, entity, portal)
            && (!portal.private || who.faction.is_some_and(is_welcome))
            && portal.classes.as_ref().is_none_or(|classes| who.movement.is_some_and(|class| classes.contains(&class)))
    };
    let near = standing_in(world, world.resource(), Area::of(fine).grown(1).rescaled(1, FINE_PER_CELL));
    near.into_iter().filter(|(_, stance)| stance.mark(fine) == Mark::Door).all(|(entity, _)| {
        world.get::<Unfinished>(entity).is_none()
            && world.part_of::<Portal>(entity).is_none_or(|portal| lets_through(entity, portal))
    })
}

/// The factions that any private portal admits.
pub(super) fn privileged(world: &World) -> Vec<ObjectId> {
    let is_private =
        |sort: Sort| world.resource::<Definitions>().part::<Portal>(sort.definition).is_some_and(|it| it.private);
    let admitted = |(_, portal): (ObjectId, Entity)| {
        let guests = world.get::<Gate>(portal).into_iter().flat_map(|gate| gate.guests.iter().copied());
        guests.chain(world.get::<Owner>(portal).map(|owner| owner.0))
    };
    let all: BTreeSet<_> = world.resource::<Roster>().all(is_private).into_iter().flat_map(admitted).collect();
    all.into_iter().collect()
}

/// The other of a pair, while both are portals and neither has been linked anew.
fn partner(world: &World, entity: Entity) -> Option<Entity> {
    let other = world.find(world.get::<Gate>(entity)?.partner?)?;
    world
        .part_of::<Portal>(other)
        .filter(|_| world.get::<Gate>(other).and_then(|gate| gate.partner) == Some(world.id_of(entity)))
        .and(Some(other))
}

/// Every link, whoever may use it: one works only while both its ends can be entered.
pub(super) fn links(world: &mut World) -> Vec<Link> {
    let gates = world.objects_with::<Gate>();
    let end = |entity: Entity| {
        let stance = stance_of(world, world.resource(), entity)?;
        let Area { min, max } = stance.outline();
        let off_middle = |fine: &Cell| (0..2).map(|axis| (2 * fine[axis] - min[axis] - max[axis]).pow(2)).sum::<i32>();
        let doors = stance.marks().filter(|(_, mark)| *mark == Mark::Door);
        Some((doors.map(|(fine, _)| fine).min_by_key(off_middle)?, world.part_of::<Portal>(entity)?.length))
    };
    let link = |entity: Entity| {
        let other = partner(world, entity).filter(|other| world.id_of(*other) > world.id_of(entity))?;
        let ((here, length), (there, other_length)) = (end(entity)?, end(other)?);
        Some(Link { ends: [here, there], cost: (length.max(other_length) * f64::from(CELL_LENGTH)) as u32 })
    };
    gates.into_iter().filter_map(link).collect()
}

fn change(world: &mut World, entity: Entity, change: impl FnOnce(&mut Gate)) {
    change(&mut world.entity_mut(entity).entry::<Gate>().or_default().into_mut());
    note_change(world, entity);
}

fn open_own(world: &mut World, context: Context, Opening { entity, open }: Opening) -> Outcome {
    let (entity, _) = crate::buildings::owned(world, context, entity)?;
    world.part_of::<Portal>(entity).ok_or_else(|| Message::new("refused"))?;
    change(world, entity, |gate| gate.open = Some(open));
    Ok(())
}

fn given<'w>(caller: &'w Caller, entity: Live) -> ScriptResult<&'w Portal> {
    caller.charge(50);
    caller
        .world
        .part_of::<Portal>(entity.entity)
        .ok_or_else(|| Diagnostic::error(format!("`{}` is not a portal", entity.definition.id)))
}

fn is_open(caller: &mut Caller, entity: Live) -> ScriptResult<bool> {
    Ok(stands_open(caller.world, entity.entity, given(caller, entity)?))
}

fn set_open(caller: &mut Caller, entity: Live, open: bool) -> ScriptResult<()> {
    given(caller, entity)?;
    change(caller.world, entity.entity, |gate| gate.open = Some(open));
    Ok(())
}

fn admit(caller: &mut Caller, entity: Live, faction: LiveFaction, admitted: bool) -> ScriptResult<()> {
    given(caller, entity)?;
    change(caller.world, entity.entity, |gate| {
        _ = if admitted { gate.guests.insert(faction.id) } else { gate.guests.remove(&faction.id) }
    });
    Ok(())
}

fn link(caller: &mut Caller, entity: Live, other: Option<Live>) -> ScriptResult<()> {
    [entity].into_iter().chain(other).try_for_each(|end| given(caller, end).map(drop))?;
    if other.is_some_and(|other| other.id == entity.id) {
        return Err(Diagnostic::error("a portal cannot be linked to itself"));
    }
    let (gates, ends) = (caller.world.objects_with::<Gate>(), [Some(entity.entity), other.map(|other| other.entity)]);
    caller.charge(4 * gates.len());
    let stays = |gate: &Entity| {
        partner(caller.world, *gate).is_some_and(|other| !ends.contains(&Some(*gate)) && !ends.contains(&Some(other)))
    };
    if other.is_some() && gates.into_iter().filter(stays).count() >= 2 * MAX_LINKS {
        return Err(Diagnostic::error(format!("there can be {MAX_LINKS} links between portals")));
    }
    change(caller.world, entity.entity, |gate| gate.partner = other.map(|other| other.id));
    other.into_iter().for_each(|other| change(caller.world, other.entity, |gate| gate.partner = Some(entity.id)));
    Ok(())
}

fn linked(caller: &mut Caller, entity: Live) -> ScriptResult<Option<EntityId>> {
    given(caller, entity)?;
    Ok(partner(caller.world, entity.entity).map(|other| EntityId(caller.world.id_of(other))))
}
