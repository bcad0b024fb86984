//! `modstead pack`: a mod's zip or a whole pack, written only if it checks.

use std::io::{self, BufWriter};

use modstead_content::Diagnostic;
use modstead_content::mods::Bundle;

use super::{Finished, counted, status};
use crate::arguments::Pack;
use crate::terminal;

pub fn pack(Pack { out, select }: Pack) -> Finished {
    let is_one_mod = select.pack.is_none() && select.mods.len() == 1;
    let checked = super::load(select, None)?;
    let mods = &checked.definitions().content().vocabulary.mods;
    let only = mods.focus().filter(|_| is_one_mod);
    terminal::report(&checked.lint(|id| only.is_none_or(|only| only.id() == id)));

    let (bundle, what) = match only {
        Some(only) => (Bundle::of_mod(only, &out), format!("{} {}", only.id(), only.manifest.version)),
        None => (Bundle::of_pack(mods, &out)?, format!("a pack of {}", counted(mods.iter().len(), "mod"))),
    };
    let write = |file: &mut _| bundle.write(BufWriter::new(file)).map_err(|error| io::Error::other(error.summary()));
    modstead_runtime::write_atomically(&out, write)
        .map_err(|error| Diagnostic::error(format!("cannot write `{}`: {error}", out.display())))?;
    terminal::say(format_args!("wrote {}: {what}, {}", out.display(), counted(bundle.file_count(), "file")));
    status(false)
}
