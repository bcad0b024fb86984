//! Counts a script's steps. Luau calls the interrupt at every call, return and loop turn, and mlua's own wrapper around
//! it costs more than such a step does; so a bare function counts, and passes on only the steps that may be too many.
#![expect(unsafe_code, reason = "sets two of Luau's C callbacks")]

use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::rc::Rc;
use std::sync::OnceLock;

use mlua::{VmState, ffi};
use modstead_content::Diagnostic;

use super::{Vm, budget};

type Interrupt = unsafe extern "C-unwind" fn(*mut ffi::lua_State, c_int);

/// What mlua installs. It is one function for every VM, and finds the VM's closure from the state.
static WRAPPER: OnceLock<Option<Interrupt>> = OnceLock::new();

unsafe extern "C-unwind" fn count(state: *mut ffi::lua_State, collector_phase: c_int) {
    if collector_phase < 0
        && budget::count_step()
        && let Some(Some(wrapper)) = WRAPPER.get()
    {
        // SAFETY: it gets the very arguments that Luau would have given it, in a VM for which mlua has set it up. It
        // may raise a Lua error through this frame, which holds nothing to drop.
        unsafe { wrapper(state, collector_phase) }
    }
}

pub(super) fn install(vm: &Rc<Vm>) -> mlua::Result<()> {
    let weak = Rc::downgrade(vm);
    vm.lua.set_interrupt(move |_| match weak.upgrade() {
        Some(vm) if vm.budget.is_spent() => Err(vm.raise(&vm.overrun(|| {
            match vm.budget.was_low() {
                true => {
                    Diagnostic::error("ran too long, tick after tick").help("`--profile` shows where the time goes")
                }
                false => Diagnostic::error("ran too long in one go")
                    .help("look for an endless loop, or spread the work over several ticks"),
            }
        }))),
        _ => Ok(VmState::Continue),
    });
    // SAFETY: `lua_callbacks` points into the live state that `exec_raw` lends, and no script is running in it.
    unsafe {
        vm.lua.exec_raw((), |state| {
            let callbacks = ffi::lua_callbacks(state);
            WRAPPER.get_or_init(|| (*callbacks).interrupt);
            (*callbacks).interrupt = Some(count);
        })
    }
}

thread_local! {
static ALLOCATED_BYTES: Cell<u64> = const { Cell::new(0) };
}

/// What this thread's VMs have allocated since each began to count.
pub(crate) fn allocated_bytes() -> u64 {
    ALLOCATED_BYTES.get()
}

impl Vm {
    /// Adds what it allocates from now on to [`allocated_bytes`].
    pub(crate) fn count_allocations(&self) {
        unsafe extern "C-unwind" fn add(
            _: *mut ffi::lua_State,
            _: *mut c_void,
            old: usize,
            new: usize,
            _: u8,
            _: c_int,
            _: c_int,
        ) {
            ALLOCATED_BYTES.set(ALLOCATED_BYTES.get() + new.saturating_sub(old) as u64);
        }
        if !self.counts_allocations.replace(true) {
            // SAFETY: `lua_callbacks` points into the live state that `exec_raw` lends, and `add` does not touch it.
            unsafe { self.lua.exec_raw((), |state| (*ffi::lua_callbacks(state)).onallocate = Some(add)) }.unwrap_or(());
        }
    }
}
