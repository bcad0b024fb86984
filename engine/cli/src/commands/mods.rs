//! `modstead mods`: the load order. Only manifests are read.

use modstead_content::Diagnostics;
use modstead_content::mods::Selection;

use super::{Finished, status};
use crate::arguments::Select;
use crate::terminal;

pub fn mods(select: Select) -> Finished {
    let mut problems = Diagnostics::default();
    let mods = Selection::from(select).resolve(&mut problems);
    problems.tidy();
    terminal::report(&problems);
    for one in mods.iter().flat_map(|mods| mods.iter()) {
        terminal::say(format_args!("{} {}", one.id(), one.manifest.version));
    }
    status(mods.is_none())
}
