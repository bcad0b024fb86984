//! A short way into the engine functions that take and return only numbers, booleans and ids. mlua's way costs several
//! times what reading a cell does. Whatever is unusual about a call, errors included, is passed on to mlua's way.
#![expect(unsafe_code, reason = "a C function on Luau's stack")]

use std::ffi::c_int;
use std::rc::Rc;

use mlua::{Function, Lua, ffi};

/// An argument as it lies on Luau's stack.
#[derive(Clone, Copy)]
pub enum Given {
    /// Nothing.
    Nil,
    /// A boolean.
    Bool(bool),
    /// A number.
    Number(f64),
    /// A string, by the address of its bytes.
    String(usize),
    /// Anything else.
    Other,
}

/// A result that can go straight onto it.
#[derive(Clone, Copy)]
pub enum Plain {
    /// Nil.
    Nil,
    /// A boolean.
    Bool(bool),
    /// A number.
    Number(f64),
    /// An id.
    Name(&'static str),
}

/// Up to two results.
pub type Plains = [Option<Plain>; 2];

/// The arguments of the call that is running.
pub(super) struct Arguments(*mut ffi::lua_State);

impl Arguments {
    /// The one at a position, counted from 0.
    #[inline]
    pub(super) fn get(&self, position: u8) -> Given {
        let (state, index) = (self.0, c_int::from(position) + 1);
        // SAFETY: this exists only during `call`, whose state it is. These read a slot, or find none, and never raise.
        unsafe {
            match ffi::lua_type(state, index) {
                ffi::LUA_TNUMBER => Given::Number(ffi::lua_tonumber(state, index)),
                ffi::LUA_TSTRING => Given::String(ffi::lua_tostring(state, index).addr()),
                ffi::LUA_TBOOLEAN => Given::Bool(ffi::lua_toboolean(state, index) != 0),
                ffi::LUA_TNIL | ffi::LUA_TNONE => Given::Nil,
                _ => Given::Other,
            }
        }
    }
}

/// The first upvalue points to an `Attempt`, which the second, the function to fall back on, keeps alive.
unsafe extern "C-unwind" fn call<Attempt: Fn(&Arguments) -> Option<Plains>>(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: `wrap` made the upvalues. A C function has room for 20 more values on its stack. Lua errors pass through
    // this frame only once the attempt has returned, when the frame holds nothing to drop.
    unsafe {
        let attempt = &*ffi::lua_tolightuserdata(state, ffi::lua_upvalueindex(1)).cast::<Attempt>();
        // mlua learns that a coroutine is running only when it is called through.
        let Some(results) = (ffi::lua_mainthread(state) == state).then(|| attempt(&Arguments(state))).flatten() else {
            ffi::lua_pushvalue(state, ffi::lua_upvalueindex(2));
            ffi::lua_insert(state, 1);
            ffi::lua_call(state, ffi::lua_gettop(state) - 1, ffi::LUA_MULTRET);
            return ffi::lua_gettop(state);
        };
        for result in results.iter().flatten() {
            match *result {
                Plain::Nil => ffi::lua_pushnil(state),
                Plain::Bool(truth) => ffi::lua_pushboolean(state, truth.into()),
                Plain::Number(number) => ffi::lua_pushnumber(state, number),
                Plain::Name(name) => ffi::lua_pushlstring_(state, name.as_ptr().cast(), name.len()),
            }
        }
        results.iter().flatten().count() as c_int
    }
}

/// A Lua function that tries `attempt`, and runs `general` if that gives `None`.
pub(super) fn wrap<Attempt, A: mlua::FromLuaMulti, R: mlua::IntoLuaMulti>(
    lua: &Lua,
    attempt: Attempt,
    general: impl Fn(&Lua, A) -> mlua::Result<R> + 'static,
) -> mlua::Result<Function>
where
    Attempt: Fn(&Arguments) -> Option<Plains> + 'static,
{
    let attempt = Rc::new(attempt);
    let pointer = mlua::LightUserData(Rc::as_ptr(&attempt).cast_mut().cast());
    let general = lua.create_function(move |lua, arguments| {
        let _kept_alive = &attempt;
        general(lua, arguments)
    })?;
    // SAFETY: the two values on the stack become the upvalues that `call` expects. No script can reach them, as there
    // is no debug library.
    unsafe { lua.exec_raw((pointer, general), |state| ffi::lua_pushcclosure(state, call::<Attempt>, 2)) }
}
