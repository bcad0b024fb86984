//! Lends the world to Lua for the length of a call. Lua calls back into Rust, which may call Lua again, and mlua's
//! callbacks cannot carry a borrow.
#![expect(unsafe_code, reason = "a scoped `&mut` that passes through C")]

use std::cell::Cell;
use std::ptr::NonNull;

use bevy_ecs::world::World;

thread_local! {
    /// The world on loan, unless a borrower holds it.
    static LENT: Cell<Option<NonNull<World>>> = const { Cell::new(None) };
}

/// Puts a value back in the slot when its scope ends, by return or by unwinding.
struct Restore(Option<NonNull<World>>);

impl Drop for Restore {
    #[inline]
    fn drop(&mut self) {
        LENT.set(self.0);
    }
}

/// Makes the world available to [`borrow`] while `body` runs.
pub(super) fn lend<T>(world: &mut World, body: impl FnOnce() -> T) -> T {
    let _restore = Restore(LENT.replace(Some(NonNull::from(world))));
    body()
}

/// Runs `body` with the world on loan, if there is one.
#[inline]
pub(super) fn borrow<T>(body: impl FnOnce(&mut World) -> T) -> Option<T> {
    let restore = Restore(LENT.take());
    // SAFETY: the pointer is in the slot only while the `lend` that made it is running on this thread, and that call
    // holds the exclusive borrow without using it. The slot is empty until `body` returns, unless `body` itself lends
    // its reference on, so there is never a second usable reference.
    restore.0.map(|mut world| body(unsafe { world.as_mut() }))
}
