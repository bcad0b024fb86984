//! Puts a load and a game's state together into a world: a new game, a saved one, or one under way.

use std::collections::BTreeSet;
use std::rc::Rc;

use bevy_ecs::prelude::*;
use modstead_content::{Diagnostic, Diagnostics};

use crate::engine::EngineRef;
use crate::events::{self, ModsChanged, Reloaded};
use crate::load::{Loader, Staged};
use crate::output::Reports;
use crate::random::Streams;
use crate::save::{Save, SavedMod};
use crate::scenario::{self, Playing};
use crate::tick::Systems;
use crate::{GameWorld, migrate, review, script};

fn empty(loader: &Loader) -> World {
    let mut world = World::new();
    world.insert_resource(EngineRef(loader.engine.clone()));
    world.insert_resource(Reports::new(&loader.sink, &loader.language));
    loader.profile.iter().for_each(|profile| world.insert_resource(profile.clone()));
    loader.engine.initializers.iter().for_each(|initialize| initialize(&mut world));
    Systems::install(&loader.engine, &mut world);
    world
}

fn install(world: &mut World, staged: Staged) {
    world.resource_mut::<Reports>().extend(staged.warnings);
    world.insert_resource(staged.definitions);
    script::install(world, Rc::new(staged.scripts));
}

/// Fits everything to the definitions in force.
pub(crate) fn refit(world: &mut World) {
    world.resource::<EngineRef>().clone().0.on_content.iter().for_each(|refit| refit(world));
}

/// A new game.
pub(crate) fn begin(loader: &Loader, staged: Staged, seed: u64) -> World {
    let mut world = empty(loader);
    world.resource_mut::<Streams>().seed = seed;
    world.resource_mut::<Playing>().scenario = staged.scenario;
    install(&mut world, staged);
    migrate::rename(&mut world);
    loader.engine.on_new_game.iter().for_each(|set_up| set_up(&mut world));
    refit(&mut world);
    scenario::begin(&mut world);
    script::Scripts::of(&world).mods().for_each(|id| events::start_if_new(&mut world, id));
    world
}

/// A saved game. Its problems are held back until [`Reports::release`].
pub(crate) fn restore(loader: &Loader, staged: Staged, save: Save) -> Result<World, Diagnostics> {
    let mut world = empty(loader);
    world.resource_mut::<Reports>().hold();
    let before = save.restore(&mut world)?;
    resume(&mut world, staged, &before)?;
    Ok(world)
}

/// Swaps a load into a game under way, whose problems are then held back until [`Reports::release`]. A migration's
/// script may fail half-way, so it runs on a copy, which is returned to take the game's place.
pub(crate) fn swap(loader: &Loader, staged: Staged, world: &mut World) -> Result<Option<World>, Diagnostics> {
    let lost = script::collect_storage(world);
    let (mut copy, libraries) = (None, [script::Scripts::of(world).library.clone(), staged.scripts.library.clone()]);
    if migrate::has_scripts_to_run(world, &staged.definitions) {
        copy = Some(restore(loader, staged, Save::capture(world))?);
    } else {
        let (before, old) = (SavedMod::list(world), world.definitions());
        world.resource_mut::<Reports>().count_repeats();
        world.resource_mut::<Reports>().hold();
        crate::save::carry_settings(world);
        resume(world, staged, &before)?;
        // Freeing a large load takes milliseconds, which the next tick need not wait for.
        rayon::spawn(move || drop(old));
    }
    let world = copy.as_mut().unwrap_or(world);
    world.resource_mut::<Reports>().extend(lost);
    migrate::warn_of_late_edits(world, &libraries[0], &libraries[1]);
    world.emit(&Reloaded {});
    Ok(copy)
}

/// Brings a game that had the mods `before` up to a load. Only a migration's script can make it fail.
fn resume(world: &mut World, staged: Staged, before: &[SavedMod]) -> Result<(), Diagnostics> {
    install(world, staged);
    migrate::rename(world);
    refit(world);
    for one in world.definitions().content().vocabulary.mods.iter() {
        migrate::run_scripts(world, one.id())?;
        events::start_if_new(world, one.id());
    }
    let now = SavedMod::list(world);
    let changes = changes(before, &now);
    for (old, new) in changes
        .updated
        .iter()
        .filter_map(|id| before.iter().find(|it| it.id == id).zip(now.iter().find(|it| it.id == id)))
    {
        if new.version < old.version {
            let warning = Diagnostic::warning(format!(
                "this game had `{}` {}, and now has the older {}",
                old.id, old.version, new.version
            ));
            world.resource_mut::<Reports>().problem(warning.note("migrations are not undone"));
        }
    }
    for id in &changes.removed {
        let warning = Diagnostic::warning(format!("the mod `{id}` is no longer enabled"));
        world.resource_mut::<Reports>().problem(warning);
    }
    review::report_parked(world);
    if [&changes.added, &changes.removed, &changes.updated].iter().any(|ids| !ids.is_empty()) {
        world.emit(&changes);
    }
    Ok(())
}

fn changes(before: &[SavedMod], now: &[SavedMod]) -> ModsChanged {
    let absent = |from: &[SavedMod], of: &[SavedMod]| -> Vec<String> {
        let ids: BTreeSet<_> = from.iter().map(|one| &one.id).collect();
        of.iter().filter(|one| !ids.contains(&one.id)).map(|one| one.id.to_string()).collect()
    };
    let updated = now.iter().filter(|new| before.iter().any(|old| old.id == new.id && old.version != new.version));
    let updated = updated.map(|one| one.id.to_string()).collect();
    ModsChanged { added: absent(before, now), removed: absent(now, before), updated }
}
