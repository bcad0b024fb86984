//! Runs the mods' migrations that a game has not had. A mod that is new to a game counts all of its own as had.

use std::collections::{BTreeMap, BTreeSet};

use bevy_ecs::prelude::*;
use modstead_content::{Diagnostic, Diagnostics, Migration, Origin, Rename, Text};
use serde::{Deserialize, Serialize};

use crate::output::Reports;
use crate::script::{self, Library, Scripts};
use crate::{Definitions, Engine, GameWorld, Message, review};

/// By mod, each script and each rename that the game has had. A line added to a file later is thus not passed over.
#[derive(Resource, Default, Serialize, Deserialize)]
struct Migrated(BTreeMap<Text, BTreeSet<String>>);

pub(crate) fn register(engine: &mut Engine) {
    engine.saved_resource::<Migrated>("migrated").review(|world, review| {
        world.resource_mut::<Migrated>().0.retain(|id, _| review.keep_records_of(id));
    });
}

fn script_key(migration: &Migration) -> Option<String> {
    migration.script.as_ref().map(|_| migration.version.to_string())
}

fn rename_key(migration: &Migration, Rename { what, old, .. }: &Rename) -> String {
    format!("{} {what} {old}", migration.version)
}

pub(crate) fn has_scripts_to_run(world: &World, definitions: &Definitions) -> bool {
    definitions.content().vocabulary.migrations.iter().any(|migration| {
        let had = world.resource::<Migrated>().0.get(&migration.owner);
        had.zip(script_key(migration)).is_some_and(|(had, key)| !had.contains(&key))
    })
}

/// Applies the pending renames, oldest first. They come before any script, which thus finds nothing parked in error.
pub(crate) fn rename(world: &mut World) {
    let definitions = world.definitions();
    let vocabulary = &definitions.content().vocabulary;
    for one in vocabulary.mods.iter() {
        world.resource_mut::<Migrated>().0.entry(one.id().clone()).or_insert_with(|| {
            let own = vocabulary.migrations.iter().filter(|migration| migration.owner == *one.id());
            own.flat_map(|it| it.renames.iter().map(|rename| rename_key(it, rename)).chain(script_key(it))).collect()
        });
    }
    for migration in &vocabulary.migrations {
        let had = world.resource_mut::<Migrated>().into_inner().0.entry(migration.owner.clone()).or_default();
        let is_due = |rename: &&Rename| rename.has_target(vocabulary) && had.insert(rename_key(migration, rename));
        let due: Vec<&Rename> = migration.renames.iter().filter(is_due).collect();
        if !due.is_empty() {
            review::rename(world, &due);
        }
    }
    // An older version of the mod may have been played since, and have brought old names back.
    let renames = vocabulary.migrations.iter().flat_map(|migration| &migration.renames);
    let obsolete = renames.filter(|rename| rename.has_target(vocabulary) && !rename.is_reused(vocabulary));
    let obsolete: Vec<_> = obsolete.map(|rename| Rename { new: rename.latest.clone(), ..rename.clone() }).collect();
    if !obsolete.is_empty() {
        review::rename(world, &obsolete.iter().collect::<Vec<_>>());
    }
}

/// Warns of each script that has been edited since the game had it.
pub(crate) fn warn_of_late_edits(world: &mut World, before: &Library, after: &Library) {
    for migration in &world.definitions().content().vocabulary.migrations {
        let Some(path) = &migration.script else { continue };
        let [Some(old), Some(new)] = [before, after].map(|library| library.code(&migration.owner, path)) else {
            continue;
        };
        if old.text != new.text {
            let warning = Diagnostic::warning("this game has had this migration, so the edit does not run")
                .at(&Origin::new(new, 0..0));
            world.resource_mut::<Reports>().problem(warning.help("rewind to before it ran, or load an earlier save"));
        }
    }
}

/// Runs one mod's pending scripts, oldest first. After an error the world is half-migrated, and must be given up.
pub(crate) fn run_scripts(world: &mut World, id: &Text) -> Result<(), Diagnostics> {
    for migration in world.definitions().content().vocabulary.migrations.iter().filter(|it| it.owner == *id) {
        let Some((path, key)) = migration.script.as_ref().zip(script_key(migration)) else { continue };
        // A file that has only comments is still being written.
        let is_pending = Scripts::of(world).library.code(id, path).is_some()
            && world.resource_mut::<Migrated>().0.entry(id.clone()).or_default().insert(key);
        if is_pending && script::main_vm(world, id)?.run_file(world, path) {
            world.notify(
                &Message::new("migrated").with("mod", id.as_str()).with("version", &*migration.version.to_string()),
            );
        } else if is_pending {
            let mut problems = world.resource_mut::<Reports>().take_held();
            let error = Diagnostic::error(format!("the migration `{path}` of `{id}` failed"))
                .note("the game and its save are as they were");
            problems.push(match crate::events::has_started(world, id) {
                true => error,
                false => error
                    .help("this game is from before the mod had a main.lua, so `storage` is empty; `start` follows"),
            });
            return Err(problems);
        }
    }
    Ok(())
}
