//! The runtime's own Lua functions, by subject.

mod definitions;
mod hooks;
mod neighbours;

pub(crate) use definitions::run_content_scripts;

use crate::Engine;

pub(super) fn register(engine: &mut Engine) {
    hooks::register(engine);
    neighbours::register(engine);
    definitions::register(engine);
}
