//! `storage`: the one table of a mod's that survives a save and a reload.

mod restore;
mod stored;
mod walk;

use std::collections::BTreeMap;
use std::rc::Rc;

use bevy_ecs::prelude::*;
use mlua::{Table, Value};
use modstead_content::{Diagnostic, Text};
use serde::{Deserialize, Serialize};

use restore::decode;
use stored::{Stored, encode};

use super::{Access, Script, Scripts, Vm, lend};
use crate::Review;

/// Each mod's storage as of the last collection. That of a mod with no script running just waits here.
#[derive(Resource, Default, Serialize, Deserialize)]
pub(super) struct Storages(BTreeMap<Text, Stored>);

/// A read-only copy of a mod's storage for its `ui.lua`. A table under a name is copied only if a panel asks for it, so
/// that a large one costs the frames that do not show it nothing.
fn copy_for_panels(vm: &Rc<Vm>) -> mlua::Result<Table> {
    fn copy(vm: &Vm, into: &Table, is_wanted: impl Fn(Option<&[u8]>) -> bool) -> mlua::Result<()> {
        let Some(main) = lend::borrow(|world| Scripts::of(world).vm(&vm.scope().id)).flatten() else { return Ok(()) };
        let (Value::Table(root), part) = (main.lua.globals().raw_get("storage")?, main.lua.create_table()?) else {
            return Ok(());
        };
        root.for_each(|key: Value, value: Value| {
            let name = key.as_string().filter(|_| value.is_table()).map(|name| name.as_bytes());
            if is_wanted(name.as_deref()) { part.raw_set(&key, value) } else { Ok(()) }
        })?;
        decode(vm, &encode(&main, part)?.0, into, true)
    }
    let table = vm.lua.create_table()?;
    copy(vm, &table, |name| name.is_none())?;
    table.set_readonly(false);
    super::tables::on_demand(vm, &table, |vm, table, key| {
        let wanted = key.map(|key| key.as_string().map(|key| key.as_bytes()));
        let is_absent = |name: &[u8]| {
            vm.lua.create_string(name).and_then(|name| table.raw_get(name)).is_ok_and(|it: Value| it.is_nil())
        };
        copy(vm, table, |name| {
            name.is_some_and(|name| wanted.as_ref().map_or_else(|| is_absent(name), |key| key.as_deref() == Some(name)))
        })
    })?;
    Ok(table)
}

/// Makes `storage` read-only for a condition or a panel, and returns the tables to thaw afterwards. Only a small storage
/// is frozen all the way down, since a condition must not cost as much as its mod has stored.
pub(super) fn freeze(vm: &Vm) -> Vec<Table> {
    let root = vm.lua.globals().raw_get::<Table>("storage").ok().filter(|root| !root.is_readonly());
    // How far the look goes depends on the tables' layout, which a load changes, so it is free.
    let within =
        |root: &Table| super::budget::uncharged(|| vm.tables_within.get()?.call::<Option<Vec<Table>>>(root).ok()?);
    let mut tables = root.as_ref().and_then(within).unwrap_or_default();
    tables.extend(root);
    tables.retain(|table| !table.is_readonly());
    tables.iter().for_each(|table| table.set_readonly(true));
    tables
}

/// Gives a new VM its `storage`. In `main.lua` it is the real table, locked until the load takes effect; in `ui.lua`
/// it is a read-only copy, taken when a frame first asks for it.
pub(super) fn guard(vm: &Rc<Vm>) -> mlua::Result<()> {
    let (lua, weak) = (&vm.lua, Rc::downgrade(vm));
    let on_use = lua.create_function(move |_, (table, key): (Table, Value)| {
        let vm = weak.upgrade().ok_or(mlua::Error::CallbackDestructed)?;
        if vm.script != Script::Main && key.as_string().is_none_or(|key| key != "storage") {
            return Ok(Value::Nil);
        } else if vm.loading.get() {
            return Err(vm.raise(&Access::Read.refusal("storage", &vm)));
        }
        let copy = copy_for_panels(&vm)?;
        table.raw_set("storage", &copy)?;
        Ok(Value::Table(copy))
    })?;
    if vm.script != Script::Main {
        return lua.globals().set_metatable(Some(lua.create_table_from([("__index", on_use)])?));
    }
    let storage = lua.create_table()?;
    storage.set_metatable(Some(
        lua.create_table_from(["__index", "__newindex", "__len", "__iter"].map(|event| (event, &on_use)))?,
    ))?;
    lua.set_named_registry_value("storage", &storage)?;
    lua.globals().raw_set("storage", storage)
}

/// The error for a top level that assigned to `storage` itself, which would hide what was saved.
pub(super) fn replaced(vm: &Vm) -> Option<Diagnostic> {
    let same = vm.lua.globals().raw_get::<Value>("storage").ok() == vm.lua.named_registry_value("storage").ok();
    let file = &vm.library.modules.get(format!("{}/main.lua", vm.scope().id).as_str()).filter(|_| !same)?.file;
    let line = file.text.lines().position(|line| {
        line.trim_start().strip_prefix("storage").is_some_and(|rest| rest.trim_start().starts_with('='))
    });
    Some(Access::Write.refusal("storage", vm).at(&modstead_content::Origin::of_line(file, line.unwrap_or(0) + 1)))
}

/// Ends a VM's top level, and hands it its mod's storage.
pub(super) fn activate(world: &mut World, vm: &Vm) {
    vm.loading.set(false);
    let restore = || {
        let root: Table = vm.lua.named_registry_value("storage")?;
        root.set_metatable(None)?;
        world.resource::<Storages>().0.get(&vm.scope().id).map_or(Ok(()), |stored| decode(vm, stored, &root, false))
    };
    if let Err(cause) = restore() {
        // The stored form is left as it is, so that no save loses it.
        vm.unrestored.set(true);
        vm.overrun(|| Diagnostic::error(format!("has storage that cannot be restored: {cause}")));
        vm.report_overrun(world);
    }
}

/// Puts a load's scripts in a world, in place of any that it had.
pub(crate) fn install(world: &mut World, scripts: Rc<Scripts>) {
    scripts.vms.borrow().values().for_each(|vm| activate(world, vm));
    scripts.ui_vms.iter().for_each(|vm| vm.loading.set(false));
    world.insert_non_send(scripts);
    super::fill_budgets();
}

/// Copies every running script's storage into the world, and returns an error for each thing that is left out.
pub(crate) fn collect_storage(world: &mut World) -> Vec<Diagnostic> {
    let (scripts, mut errors) = (Scripts::of(world), Vec::new());
    for (id, vm) in scripts.vms.borrow().iter().filter(|(_, vm)| !vm.unrestored.get()) {
        let storages = &mut world.resource_mut::<Storages>().into_inner().0;
        // A mod at its memory limit must still be saved.
        let limit = vm.lua.set_memory_limit(0);
        let root =
            vm.lua.globals().raw_get::<Table>("storage").map_err(|_| mlua::Error::external("it is no longer a table"));
        let lost = match root.and_then(|root| encode(vm, root)) {
            Ok((stored, lost)) if stored.0.first().is_none_or(Vec::is_empty) => (storages.remove(id), lost).1,
            Ok((stored, lost)) => (storages.insert(id.clone(), stored), lost).1,
            Err(cause) => {
                let error = Diagnostic::error(format!("`{id}` cannot keep its storage: {cause}"));
                errors.push(error.note("what it held at the last save or reload is kept instead"));
                Vec::new()
            }
        };
        limit.and_then(|limit| vm.lua.set_memory_limit(limit)).ok();
        errors.extend(lost.iter().map(|what| {
            Diagnostic::error(format!("`{id}` cannot keep {what}"))
                .note("it is left out; storage holds numbers, strings, booleans, tables and game objects")
        }));
    }
    errors
}

pub(super) fn review(world: &mut World, review: &mut Review<'_>) {
    let mods = world.resource::<crate::Definitions>().content().vocabulary.mods.clone();
    let is_kept = |id: &Text, _: &mut Stored| mods.get(id).is_some() || review.keep_parked("storage of", id, 1);
    world.resource_mut::<Storages>().0.retain(is_kept);
}

/// Whether two games' storages differ. It says no if they had over so many entries when last collected.
pub(crate) fn small_storages_differ(worlds: [&mut World; 2], max_entries: usize) -> bool {
    let entries: usize = worlds[0].resource::<Storages>().0.values().flat_map(|stored| &stored.0).map(Vec::len).sum();
    entries <= max_entries && {
        let [ours, theirs] = worlds.map(|world| {
            collect_storage(world);
            &world.resource::<Storages>().0
        });
        ours != theirs
    }
}

/// The first key at which two games' collected storages differ: the mod, the path, and the two values.
pub(crate) fn first_difference(worlds: [&World; 2]) -> Option<(Text, String, [String; 2])> {
    let [ours, theirs] = worlds.map(|world| &world.resource::<Storages>().0);
    let id = ours.keys().chain(theirs.keys()).find(|id| ours.get(*id) != theirs.get(*id))?;
    let stored = [&ours, &theirs].map(|all| all.get(id).map_or(&[][..], |stored| &stored.0));
    let (path, values) = stored::first_difference(stored);
    Some((id.clone(), path, values))
}

/// The path of a table in a mod's collected storage that begins as a list, and has a gap.
pub(crate) fn list_with_gap(world: &World, id: &str) -> Option<String> {
    world.resource::<Storages>().0.get(id)?.list_with_gap()
}
