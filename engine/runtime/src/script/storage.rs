//! `storage`: the one table of a mod's that survives a save and a reload.
//!
//! Its saved form is a flat list of tables with sorted keys, so equal storage gives equal bytes, sharing and cycles
//! are kept, and no depth of nesting needs recursion.

use std::collections::BTreeMap;
use std::rc::Rc;

use bevy_ecs::prelude::*;
use mlua::{Table, Value};
use modstead_content::{Diagnostic, Text};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::values::object_id;
use super::{Access, Script, Scripts, Vm, lend};
use crate::ObjectId;
use crate::output::Reports;

/// How many unsaved values of one mod are named.
const MAX_NAMED: usize = 10;

/// The variants' order is the order of keys, and their names are part of the save format.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Plain {
    #[serde(rename = "i")]
    Integer(i64),
    /// The bits of a number that is not a small whole one. Every NaN is the same.
    #[serde(rename = "f")]
    Float(u64),
    #[serde(rename = "s")]
    String(ByteBuf),
    #[serde(rename = "b")]
    Bool(bool),
    #[serde(rename = "o")]
    Object(ObjectId),
    #[serde(rename = "t")]
    Table(u32),
}

/// The first table is `storage` itself.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Stored(Vec<Vec<(Plain, Plain)>>);

/// Each mod's storage as of the last collection. That of a mod with no script running just waits here.
#[derive(Resource, Default, Serialize, Deserialize)]
pub(super) struct Storages(BTreeMap<Text, Stored>);

fn plain(value: &Value) -> Option<Plain> {
    Some(match value {
        Value::Boolean(truth) => Plain::Bool(*truth),
        Value::Integer(number) => Plain::Integer(*number),
        Value::Number(number) => Plain::Float(if number.is_nan() { f64::NAN } else { *number }.to_bits()),
        Value::String(text) => Plain::String(text.as_bytes().to_vec().into()),
        other => Plain::Object(object_id(other)?),
    })
}

/// Reads a VM's storage, with the paths of what had to be left out.
fn encode(vm: &Vm) -> mlua::Result<(Stored, Vec<String>)> {
    let Value::Table(root) = vm.lua.globals().raw_get("storage")? else {
        return Ok((Stored::default(), vec!["storage: it is no longer a table".into()]));
    };
    // Tables are numbered as they are reached in key order. The queue is kept in Lua, which has no limit on references.
    let (queue, numbers) = (vm.lua.create_sequence_from([&root])?, vm.lua.create_table_from([(&root, 0)])?);
    let (mut tables, mut parents, mut lost) = (Vec::new(), vec![(0, Plain::Table(0))], Vec::new());
    while tables.len() < queue.raw_len() {
        let (number, table) = (tables.len(), queue.raw_get::<Table>(tables.len() + 1)?);
        let mut entries = Vec::with_capacity(table.raw_len());
        table.for_each(|key: Value, value: Value| {
            match (plain(&key), plain(&value)) {
                (Some(key), Some(value)) => entries.push((key, value)),
                (Some(key), None) if value.is_table() => entries.push((key, Plain::Table(0))),
                (Some(key), None) => lost.push((number, Some(key), format!("it is a {}", value.type_name()))),
                (None, _) => lost.push((number, None, format!("a {} is used as a key", key.type_name()))),
            }
            Ok(())
        })?;
        entries.sort_unstable();
        for (key, value) in &mut entries {
            let Plain::Table(child) = value else { continue };
            let inner: Table = table.raw_get(lua_value(vm, key, &queue)?)?;
            *child = numbers.raw_get::<Option<u32>>(&inner)?.unwrap_or(parents.len() as u32);
            if *child as usize == parents.len() {
                parents.push((number, key.clone()));
                numbers.raw_set(&inner, *child)?;
                queue.raw_push(inner)?;
            }
        }
        if table.has_metatable() {
            lost.push((number, None, "its metatable is not plain data".into()));
        }
        tables.push(entries);
    }
    lost.sort_unstable();
    let describe = |(number, key, cause): &(usize, Option<Plain>, String)| {
        let ancestors =
            std::iter::successors(Some(*number), |&child| Some(parents[child].0)).take_while(|&child| child != 0);
        let mut keys: Vec<_> = key.iter().chain(ancestors.map(|child| &parents[child].1)).map(path_step).collect();
        keys.reverse();
        format!("storage{}: {cause}", keys.concat())
    };
    Ok((Stored(tables), lost.iter().take(MAX_NAMED).map(describe).collect()))
}

fn path_step(key: &Plain) -> String {
    match key {
        Plain::String(name) => format!(".{}", String::from_utf8_lossy(name)),
        Plain::Integer(number) => format!("[{number}]"),
        Plain::Float(bits) => format!("[{}]", f64::from_bits(*bits)),
        Plain::Bool(truth) => format!("[{truth}]"),
        Plain::Object(id) => format!("[object {}]", id.0),
        Plain::Table(_) => String::new(),
    }
}

fn lua_value(vm: &Vm, plain: &Plain, tables: &Table) -> mlua::Result<Value> {
    Ok(match plain {
        Plain::Integer(number) => Value::Number(*number as f64),
        Plain::Float(bits) => Value::Number(f64::from_bits(*bits)),
        Plain::String(bytes) => Value::String(vm.lua.create_string(bytes)?),
        Plain::Bool(truth) => Value::Boolean(*truth),
        Plain::Object(id) => vm.handle(*id)?,
        Plain::Table(number) => tables.raw_get(number + 1)?,
    })
}

/// Fills `root` from stored tables.
fn decode(vm: &Vm, stored: &Stored, root: &Table, read_only: bool) -> mlua::Result<()> {
    let tables = vm.lua.create_sequence_from([root])?;
    stored.0.iter().skip(1).try_for_each(|_| tables.raw_push(vm.lua.create_table()?))?;
    for (entries, table) in stored.0.iter().zip(tables.sequence_values::<Table>()) {
        let table = table?;
        entries
            .iter()
            .try_for_each(|(key, value)| table.raw_set(lua_value(vm, key, &tables)?, lua_value(vm, value, &tables)?))?;
        table.set_readonly(read_only);
    }
    Ok(())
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
        let main = lend::borrow(|world| Scripts::of(world).vm(&vm.scope().id)).flatten();
        let copy = vm.lua.create_table()?;
        decode(&vm, &main.map(|main| encode(&main)).transpose()?.unwrap_or_default().0, &copy, true)?;
        copy.set_readonly(true);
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
        vm.budget.verdict.take().into_iter().for_each(|verdict| world.resource_mut::<Reports>().problem(verdict));
    }
}

/// Puts a load's scripts in a world, in place of any that it had.
pub(crate) fn install(world: &mut World, scripts: Rc<Scripts>) {
    scripts.vms.borrow().values().for_each(|vm| activate(world, vm));
    scripts.ui_vms.iter().for_each(|vm| vm.loading.set(false));
    world.insert_non_send(scripts);
    super::renew_budgets();
}

/// Copies every running script's storage into the world, and returns an error for each thing that is left out.
pub(crate) fn collect_storage(world: &mut World) -> Vec<Diagnostic> {
    let (scripts, mut errors) = (Scripts::of(world), Vec::new());
    for (id, vm) in scripts.vms.borrow().iter().filter(|(_, vm)| !vm.unrestored.get()) {
        let storages = &mut world.resource_mut::<Storages>().into_inner().0;
        // A mod at its memory limit must still be saved.
        let limit = vm.lua.set_memory_limit(0);
        let lost = match encode(vm) {
            Ok((stored, lost)) if stored.0.first().is_none_or(Vec::is_empty) => (storages.remove(id), lost).1,
            Ok((stored, lost)) => (storages.insert(id.clone(), stored), lost).1,
            Err(cause) => vec![format!("storage: {cause}")],
        };
        limit.and_then(|limit| vm.lua.set_memory_limit(limit)).ok();
        errors.extend(lost.iter().map(|what| {
            Diagnostic::error(format!("`{id}` cannot keep {what}"))
                .note("it is left out; storage holds numbers, strings, booleans, tables and game objects")
        }));
    }
    errors
}
