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

#[inline]
fn slot(address: usize) -> usize {
    ((address >> 3).wrapping_mul(0x9e37_79b9) >> 16) & (SLOTS - 1)
}

impl NameCache {
    /// The id that the string at an address is known to have in a kind.
    #[inline]
    pub(super) fn known(&self, kind: &'static str, address: usize) -> Option<Symbol> {
        let slots = self.0.borrow();
        slots
            .get(slot(address))?
            .as_ref()
            .filter(|known| (known.address, known.kind) == (address, kind))
            .map(|known| known.id)
    }

    /// The id that a name has in a kind. `resolve` is asked only if that is not known.
    pub(super) fn get<E>(
        &self,
        kind: &'static str,
        name: &LuaString,
        resolve: impl FnOnce() -> Result<Symbol, E>,
    ) -> Result<Symbol, E> {
        let address = name.to_pointer().addr();
        if let Some(id) = self.known(kind, address) {
            return Ok(id);
        }
        let id = resolve()?;
        let mut slots = self.0.borrow_mut();
        slots.resize_with(SLOTS, || None);
        slots[slot(address)] = Some(Known { address, kind, id, _name: name.clone() });
        Ok(id)
    }
}
