//! Makes Lua tables from stored ones. Each load and reload does this, so it bypasses mlua's references.
#![expect(unsafe_code, reason = "builds tables on Luau's stack")]

use std::ffi::c_int;

use mlua::{Table, ffi};

use super::stored::{Plain, Stored, positions};
use crate::script::Vm;

/// The stack's slots for the list of tables, and for the handles by object id.
const TABLES: c_int = 1;
const HANDLES: c_int = 2;

/// Fills `root` from stored tables.
pub(super) fn decode(vm: &Vm, Stored(stored): &Stored, root: &Table, read_only: bool) -> mlua::Result<()> {
    let (tables, handles) = (vm.lua.create_table_with_capacity(stored.len(), 0)?, vm.lua.create_table()?);
    tables.raw_push(root)?;
    for plain in stored.iter().flatten().flat_map(|(key, value)| [key, value]) {
        match *plain {
            Plain::Object(id) => handles.raw_set(id.0 as f64, vm.handle(id)?)?,
            Plain::Table(number) if number as usize >= stored.len() => {
                return Err(mlua::Error::external("a table is missing"));
            }
            _ => {}
        }
    }
    // Nothing that is made here is garbage.
    vm.lua.gc_stop();
    // SAFETY: at most three values are added to the stack, each table is in the list before it is used, and nothing on
    // the Rust stack needs dropping if Luau raises an error, as it does for a NaN key or for want of memory.
    let built = unsafe {
        vm.lua.exec_raw((tables, handles), |state| {
            for (entries, number) in stored.iter().zip(1..).skip(1) {
                // As Luau would lay it out, so that `#` of a list with a few gaps still finds its last entry.
                let dense = positions(entries).zip(1..).filter(|(position, count)| 2 * count > *position).last();
                let (length, listed) = dense.unwrap_or_default();
                ffi::lua_createtable(state, length as c_int, (entries.len() - listed) as c_int);
                ffi::lua_rawseti_(state, TABLES, number);
            }
            for (entries, number) in stored.iter().zip(1..) {
                ffi::lua_rawgeti_(state, TABLES, number);
                for (key, value) in entries {
                    push(state, key);
                    push(state, value);
                    ffi::lua_rawset(state, -3);
                }
                ffi::lua_setreadonly(state, -1, read_only.into());
                ffi::lua_settop(state, HANDLES);
            }
            ffi::lua_settop(state, 0);
        })
    };
    vm.lua.gc_restart();
    built
}

/// # Safety
/// The stack must have the two tables in their slots, and room for one more value.
unsafe fn push(state: *mut ffi::lua_State, plain: &Plain) {
    // SAFETY: each of these leaves one value.
    unsafe {
        match plain {
            Plain::Integer(number) => ffi::lua_pushnumber(state, *number as f64),
            Plain::Float(bits) => ffi::lua_pushnumber(state, f64::from_bits(*bits)),
            Plain::String(bytes) => ffi::lua_pushlstring_(state, bytes.as_ptr().cast(), bytes.len()),
            Plain::Bool(truth) => ffi::lua_pushboolean(state, (*truth).into()),
            Plain::Table(number) => _ = ffi::lua_rawgeti_(state, TABLES, *number as c_int + 1),
            Plain::Object(id) => {
                ffi::lua_pushnumber(state, id.0 as f64);
                ffi::lua_rawget(state, HANDLES);
            }
        }
    }
}
