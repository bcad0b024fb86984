//! Reads every table that `storage` reaches. Each save and reload does this, so it bypasses mlua's references.
#![expect(unsafe_code, reason = "walks tables on Luau's stack")]

use std::ffi::{CStr, c_int};

use mlua::{Table, Value, ffi};
use modstead_content::OrderedMap;

use super::stored::{Entries, Plain};
use crate::ObjectId;
use crate::script::Vm;

/// The most that one mod may store: each entry counts as 1, each table as [`TABLE_SIZE`] more, and each string as 1
/// for every [`BYTES_PER_ENTRY`], each time that it is used. It bounds how long a mod can hold up a save.
const MAX_SIZE: usize = 8_000_000;
const TABLE_SIZE: usize = 4;
const BYTES_PER_ENTRY: usize = 32;

const QUEUE: c_int = 2;
const TABLE: c_int = 3;

#[derive(Default)]
pub(super) struct Walked {
    /// In the order they were met, which is how they refer to each other. The first is the root.
    pub tables: Vec<Entries>,
    /// What is not plain data: its table, its key if that is plain, and the cause.
    pub lost: Vec<(usize, Option<Plain>, String)>,
}

struct Walker {
    /// By the address of each one's handle.
    objects: OrderedMap<usize, ObjectId>,
    /// The addresses of the tables met so far.
    met: OrderedMap<usize, ()>,
    size: usize,
    walked: Walked,
}

pub(super) fn walk(vm: &Vm, root: Table) -> mlua::Result<Walked> {
    let met = OrderedMap::from_iter([(root.to_pointer().addr(), ())]);
    let mut walker = Walker { objects: OrderedMap::default(), met, size: 0, walked: Walked::default() };
    vm.handles.for_each(|id: u64, handle: Value| {
        walker.objects.insert(handle.to_pointer().addr(), ObjectId(id));
        Ok(())
    })?;
    let queue = vm.lua.create_sequence_from([&root])?;
    // SAFETY: the stack holds the root and the queue, and a C function has room for 20 more values.
    unsafe { vm.lua.exec_raw::<()>((root, queue), |state| walker.run(state)) }?;
    match walker.size <= MAX_SIZE {
        true => Ok(walker.walked),
        false => {
            Err(mlua::Error::external(format!("it is over the limit of {} million entries", MAX_SIZE / 1_000_000)))
        }
    }
}

impl Walker {
    /// # Safety
    /// The stack must end with the queue, at [`QUEUE`], which holds the tables in the order of `met`. Only the queue's
    /// growth can raise an error, and nothing on the Rust stack needs dropping when it grows.
    unsafe fn run(&mut self, state: *mut ffi::lua_State) {
        // SAFETY: each key and value is read where `lua_rawiter` has just put it, and no table is changed but the queue.
        unsafe {
            while self.walked.tables.len() < self.met.len() && self.size <= MAX_SIZE {
                let (number, mut position) = (self.walked.tables.len(), 0);
                ffi::lua_rawgeti_(state, QUEUE, number as c_int + 1);
                self.walked.tables.push(Vec::new());

                if !ffi::lua_getmetatablepointer(state, TABLE).is_null() {
                    self.walked.lost.push((number, None, "its metatable is not plain data".into()));
                }
                while self.size <= MAX_SIZE && {
                    position = ffi::lua_rawiter(state, TABLE, position);
                    position >= 0
                } {
                    if self.read_entry(state, number) {
                        ffi::lua_rawseti_(state, QUEUE, self.met.len() as c_int);
                    }
                    ffi::lua_settop(state, TABLE);
                }
                ffi::lua_settop(state, QUEUE);
            }
        }
    }

    /// Returns whether the value is a table that has not been met before.
    ///
    /// # Safety
    /// The stack must end with a key and its value.
    unsafe fn read_entry(&mut self, state: *mut ffi::lua_State, table: usize) -> bool {
        self.size += 1;
        // SAFETY: both slots exist, and a type's name is a static string.
        let name =
            |index| unsafe { CStr::from_ptr(ffi::lua_typename(state, ffi::lua_type(state, index))) }.to_string_lossy();
        // SAFETY: both slots exist.
        let (key, value, address) = unsafe {
            let address = (ffi::lua_type(state, -1) == ffi::LUA_TTABLE).then(|| ffi::lua_topointer(state, -1).addr());
            (self.plain(state, -2), self.plain(state, -1), address)
        };
        let Walked { tables, lost } = &mut self.walked;
        match (key, value, address) {
            (Some(key), _, Some(address)) => {
                let (number, known) = self.met.insert_full(address, ());
                tables[table].push((key, Plain::Table(number as u32)));
                self.size += if known.is_none() { TABLE_SIZE } else { 0 };
                return known.is_none();
            }
            (Some(key), Some(value), _) => tables[table].push((key, value)),
            (Some(key), None, _) => lost.push((table, Some(key), format!("it is a {}", name(-1)))),
            (None, ..) => lost.push((table, None, format!("a {} is used as a key", name(-2)))),
        }
        false
    }

    /// # Safety
    /// The slot must exist.
    unsafe fn plain(&mut self, state: *mut ffi::lua_State, index: c_int) -> Option<Plain> {
        // SAFETY: each value is read as the type that it has, so none is converted in place. A string's bytes are copied
        // while it is on the stack.
        unsafe {
            Some(match ffi::lua_type(state, index) {
                ffi::LUA_TBOOLEAN => Plain::Bool(ffi::lua_toboolean(state, index) != 0),
                ffi::LUA_TNUMBER => match ffi::lua_tonumber(state, index) {
                    number if (number as i64 as f64).to_bits() == number.to_bits() => Plain::Integer(number as i64),
                    number => Plain::Float(if number.is_nan() { f64::NAN } else { number }.to_bits()),
                },
                ffi::LUA_TSTRING => {
                    let mut length = 0;
                    let bytes = ffi::lua_tolstring(state, index, &mut length).cast::<u8>();
                    self.size += length / BYTES_PER_ENTRY;
                    Plain::String(std::slice::from_raw_parts(bytes, length).to_vec().into())
                }
                ffi::LUA_TUSERDATA => Plain::Object(*self.objects.get(&ffi::lua_topointer(state, index).addr())?),
                _ => return None,
            })
        }
    }
}
