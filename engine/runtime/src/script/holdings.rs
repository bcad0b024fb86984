//! Memory that the engine holds on a mod's behalf: units, timers and components' state. It is counted from saved state,
//! so the verdict is the same on every machine and after a load.
//!
//! When one mod calls another, the one that loads later answers for it. So a library is not suspended for what an
//! add-on has it make, whichever of the two called first.

use std::collections::BTreeMap;

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use modstead_content::{Diagnostic, Text};
use serde::{Deserialize, Serialize};

use super::budget::MAX_LIVE_BYTES;
use super::{Caller, ScriptResult, Scripts};
use crate::Engine;
use crate::functions::Running;

/// Bytes by mod.
#[derive(Resource, Default)]
pub(crate) struct Holdings(BTreeMap<Text, u64>);

impl Holdings {
    pub(crate) fn of(&self, id: &str) -> u64 {
        self.0.get(id).copied().unwrap_or(0)
    }

    pub(crate) fn change(&mut self, id: &Text, bytes: i64) {
        let held = self.0.entry(id.clone()).or_default();
        *held = held.saturating_add_signed(bytes);
    }
}

/// What an object holds, by the mod that answers for it.
#[derive(Component, Default, Serialize, Deserialize)]
struct Held(Vec<(Text, i64)>);

pub(super) fn register(engine: &mut Engine) {
    engine.cache::<Holdings>().saved_component::<Held>("held").on_content(recount).on_remove(|world, entity| {
        let held = world.entity_mut(entity).take::<Held>().unwrap_or_default();
        held.0.iter().for_each(|(id, bytes)| world.resource_mut::<Holdings>().change(id, -bytes));
    });
}

fn recount(world: &mut World) {
    let (mut holdings, mut all) = (Holdings::default(), world.query_filtered::<&Held, Allow<Disabled>>());
    all.iter(world).flat_map(|held| &held.0).for_each(|(id, bytes)| holdings.change(id, *bytes));
    world.insert_resource(holdings);
}

impl Caller<'_> {
    /// The mod that answers for what the running script makes.
    pub(crate) fn answerable(&self) -> Text {
        self.vm.mods[self.world.resource::<Running>().answerable].id().clone()
    }

    /// Counts memory that has been taken, and suspends the mod that answers for it if it has too much.
    pub(crate) fn hold(&mut self, bytes: i64) -> ScriptResult<()> {
        let id = self.answerable();
        let mut holdings = self.world.resource_mut::<Holdings>();
        holdings.change(&id, bytes);
        if holdings.of(&id) <= MAX_LIVE_BYTES as u64 {
            return Ok(());
        }
        let reason = || {
            Diagnostic::error(format!("used over {} MiB of memory in units, timers and state", MAX_LIVE_BYTES >> 20))
        };
        match Scripts::of(self.world).vm(&id).filter(|_| id != self.scope().id) {
            Some(other) => {
                other.overrun(reason);
                other.report_overrun(self.world);
                Err(Diagnostic::error(format!("it was called for `{id}`, which has too much already")))
            }
            None => Err(self.overrun(reason())),
        }
    }

    /// Counts memory that an object has taken on for a script, or with a negative number has given back. What is left
    /// is given back when the object is removed.
    pub fn hold_in(&mut self, entity: Entity, bytes: i64) -> ScriptResult<()> {
        let (id, mut held) = (self.answerable(), self.world.entity_mut(entity));
        let mut held = std::mem::take(&mut held.entry::<Held>().or_default().get_mut().0);
        let mut to_return = -bytes;
        for (id, share) in held.iter_mut().rev() {
            let returned = to_return.clamp(0, *share);
            (*share, to_return) = (*share - returned, to_return - returned);
            self.world.resource_mut::<Holdings>().change(id, -returned);
        }
        match held.iter_mut().find(|(other, _)| *other == id) {
            Some((_, share)) => *share += bytes.max(0),
            None => held.push((id, bytes.max(0))),
        }
        held.retain(|(_, share)| *share > 0);
        self.world.entity_mut(entity).insert(Held(held));
        if bytes > 0 { self.hold(bytes) } else { Ok(()) }
    }
}
