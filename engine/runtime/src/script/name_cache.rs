//! The ids that a script's strings have named. Luau keeps one copy of each string, so a call in a loop need not resolve
//! its names again: their addresses tell that they are the same.

use std::cell::RefCell;

use mlua::LuaString;
use modstead_content::Symbol;

const SLOTS: usize = 64;

struct Known {
    address: usize,
    kind: &'static str,
    id: Symbol,
    /// Keeps the address from being used for another string.
    _name: LuaString,
}

#[derive(Default)]
pub(super) struct NameCache(RefCell<Vec<Option<Known>>>);

impl NameCache {
    /// The id that a name has in a kind. `resolve` is asked only if that is not known.
    pub(super) fn get<E>(
        &self,
        kind: &'static str,
        name: &LuaString,
        resolve: impl FnOnce() -> Result<Symbol, E>,
    ) -> Result<Symbol, E> {
        let address = name.to_pointer().addr();
        let slot = ((address >> 3).wrapping_mul(0x9e37_79b9) >> 16) & (SLOTS - 1);
        if let Some(Some(known)) = self.0.borrow().get(slot)
            && (known.address, known.kind) == (address, kind)
        {
            return Ok(known.id);
        }
        let id = resolve()?;
        let mut slots = self.0.borrow_mut();
        slots.resize_with(SLOTS, || None);
        slots[slot] = Some(Known { address, kind, id, _name: name.clone() });
        Ok(id)
    }
}
