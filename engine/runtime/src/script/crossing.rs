//! Values between mods. Tables cross as copies, with their sharing and cycles; a function stays home and is called there.

use std::rc::Rc;

use mlua::{Function, MultiValue, Table, Value};
use modstead_content::Diagnostic;

use super::values::object_id;
use super::{Vm, budget, lend};

/// Copies values from one VM to another, or within one.
pub(super) fn cross(values: impl IntoIterator<Item = Value>, from: &Rc<Vm>, to: &Rc<Vm>) -> mlua::Result<MultiValue> {
    let mut copier = Copier { from, to, copies: None };
    let copied = values.into_iter().map(|value| copier.copy(value)).collect::<mlua::Result<MultiValue>>()?;
    let mut next = 1;
    while let Some(Copies { originals, copies, .. }) =
        copier.copies.clone().filter(|all| next <= all.originals.raw_len())
    {
        let copy: Table = copies.raw_get(next)?;
        originals
            .raw_get::<Table>(next)?
            .for_each(|key, value| copy.raw_set(copier.copy(key)?, copier.copy(value)?))?;
        next += 1;
    }
    Ok(copied)
}

/// The tables met so far, which are kept in Lua since Rust can hold only so many references.
#[derive(Clone)]
struct Copies {
    numbers: Table,
    originals: Table,
    copies: Table,
}

struct Copier<'a> {
    from: &'a Rc<Vm>,
    to: &'a Rc<Vm>,
    copies: Option<Copies>,
}

impl Copier<'_> {
    /// A table's copy starts empty, and is filled in its turn, so that depth costs no stack.
    fn copy(&mut self, value: Value) -> mlua::Result<Value> {
        if !budget::spend(if value.is_table() { 40 } else { 4 }) {
            return Err(self.from.raise(&Diagnostic::error("ran out of time copying a value between mods")));
        }
        let lua = &self.to.lua;
        Ok(match value {
            Value::Nil | Value::Boolean(_) | Value::Integer(_) | Value::Number(_) | Value::Vector(_) => value,
            Value::String(text) => {
                budget::charge(text.as_bytes().len() as u64 / 16);
                Value::String(lua.create_string(text.as_bytes())?)
            }
            Value::Function(_) if Rc::ptr_eq(self.from, self.to) => value,
            Value::Function(function) => {
                budget::charge(100);
                Value::Function(proxy(function, self.from, self.to)?)
            }
            Value::Table(table) => {
                let all = match &mut self.copies {
                    Some(all) => all,
                    none => none.insert(Copies {
                        numbers: self.from.lua.create_table()?,
                        originals: self.from.lua.create_table()?,
                        copies: lua.create_table()?,
                    }),
                };
                if all.numbers.raw_get::<Value>(&table)?.is_nil() {
                    all.originals.raw_push(&table)?;
                    all.copies.raw_push(lua.create_table()?)?;
                    all.numbers.raw_set(&table, all.originals.raw_len())?;
                }
                all.copies.raw_get(all.numbers.raw_get::<usize>(&table)?)?
            }
            other if let Some(id) = object_id(&other) => self.to.handle(id)?,
            other => {
                return Err(self
                    .from
                    .raise(&Diagnostic::error(format!("a {} cannot pass between mods", other.type_name()))));
            }
        })
    }
}

/// A function in `guest` that calls one of `home`'s.
fn proxy(function: Function, home: &Rc<Vm>, guest: &Rc<Vm>) -> mlua::Result<Function> {
    // A registry key, unlike a reference, does not count against the few that Rust may hold.
    home.lua.expire_registry_values();
    let key = home.lua.create_registry_value(function)?;
    let vms = [Rc::downgrade(home), Rc::downgrade(guest)];
    guest.lua.create_function(move |_, arguments: MultiValue| {
        let [Some(home), Some(guest)] = vms.each_ref().map(std::rc::Weak::upgrade) else {
            return Err(mlua::Error::CallbackDestructed);
        };
        let arguments = cross(arguments, &guest, &home)?;
        let call = || home.lua.registry_value::<Function>(&key)?.call::<MultiValue>(arguments);
        let results =
            lend::borrow(|world| home.enter(world, "exports", call)).ok_or(mlua::Error::CallbackDestructed)?;
        cross(results.map_err(|error| guest.raise(&error))?, &home, &guest)
    })
}
