//! `game` and the engine's other tables. A function is made when a script first asks for it, since a VM would
//! otherwise spend longer on hundreds that it never calls than on starting. A misspelt one offers the nearest.

use std::rc::Rc;
use std::sync::Arc;

use mlua::{Table, UserDataFields, UserDataMethods, Value};
use modstead_content::Diagnostic;

use super::values::Handle;
use super::{Binding, Script, Vm};
use crate::Engine;

/// Stands for the table of the methods of game objects.
const METHODS: &str = "";

impl Binding {
    /// Its table, and its key there.
    fn place(&self) -> (&'static str, &'static str) {
        self.name.split_once('.').or_else(|| Some((METHODS, self.name.split_once(':')?.1))).unwrap_or_default()
    }
}

/// A read-only table that gets its entries on demand. `supply` is given the key that is wanted, or none if all are,
/// which is how the prelude's `pairs` asks.
pub(super) fn on_demand(
    vm: &Rc<Vm>,
    table: &Table,
    supply: impl Fn(&Rc<Vm>, &Table, Option<&Value>) -> mlua::Result<()> + 'static,
) -> mlua::Result<()> {
    let weak = Rc::downgrade(vm);
    let index = vm.lua.create_function(move |_, (table, key): (Table, Value)| {
        let vm = weak.upgrade().ok_or(mlua::Error::CallbackDestructed)?;
        table.set_readonly(false);
        let supplied = super::budget::uncharged(|| supply(&vm, &table, Some(&key).filter(|key| !key.is_function())));
        table.set_readonly(true);
        supplied.and_then(|()| table.raw_get::<Value>(key))
    })?;
    let metatable = vm.lua.create_table_from([("__index", index)])?;
    metatable.raw_set("__metatable", "on demand")?;
    table.set_metatable(Some(metatable))?;
    table.set_readonly(true);
    Ok(())
}

fn functions(vm: &Rc<Vm>, engine: &Arc<Engine>, name: &'static str) -> mlua::Result<Table> {
    let (table, engine) = (vm.lua.create_table()?, engine.clone());
    on_demand(vm, &table, move |vm, table, key| {
        let key = key.map(|key| key.as_string().map(|key| key.to_string_lossy()).unwrap_or_default());
        let all = || engine.bindings.iter().filter(|binding| binding.place().0 == name);
        let mut wanted = all().filter(|binding| key.as_ref().is_none_or(|key| key == binding.place().1)).peekable();
        if let (None, Some(key)) = (wanted.peek(), &key) {
            let error = Diagnostic::error(format!("the engine has no function `{key}`"));
            return Err(vm.raise(&match modstead_content::nearest(key, all().map(|binding| binding.place().1)) {
                Some(near) => error.help(format!("did you mean `{near}`?")),
                None => error,
            }));
        }
        wanted.try_for_each(|binding| match table.raw_get(binding.place().1)? {
            Value::Nil => table.raw_set(binding.place().1, (binding.make)(vm)?),
            _ => Ok(()),
        })
    })?;
    Ok(table)
}

/// Makes one of the engine's tables a global.
pub(crate) fn add_global(vm: &Rc<Vm>, engine: &Arc<Engine>, name: &'static str) -> mlua::Result<()> {
    vm.lua.globals().raw_set(name, functions(vm, engine, name)?)
}

pub(super) fn install(vm: &Rc<Vm>, engine: &Arc<Engine>) -> mlua::Result<()> {
    let math: Table = vm.lua.globals().raw_get("math")?;
    for binding in engine.bindings.iter().filter(|binding| binding.name.starts_with("math.")) {
        math.raw_set(binding.place().1, (binding.make)(vm)?)?;
    }
    add_global(vm, engine, "game")?;
    match vm.script {
        Script::Content => return add_global(vm, engine, "content"),
        Script::Ui => add_global(vm, engine, "ui")?,
        Script::Main => {}
    }
    let methods = functions(vm, engine, METHODS)?;
    vm.lua.register_userdata_type::<Handle>(|handle| {
        handle.add_meta_field("__index", methods);
        handle.add_meta_method("__tostring", |_, handle, ()| Ok(format!("object {}", handle.0.0)));
    })
}
