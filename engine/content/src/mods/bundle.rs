//! What `modstead pack` writes: one mod's files, or a whole pack with its mods pinned.

use std::io::{Seek, Write};
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use super::archive::write_zip;
use super::files::Stored;
use super::pack::{PackFile, PackLabel, PackedMod};
use super::{FileTree, Mod, ModSet};
use crate::Diagnostic;

/// The files of a zip that is yet to be written. They are within the limits that reading it will apply.
pub struct Bundle(FileTree);

impl Bundle {
    /// One mod, with its `mod.toml` at the top. `zip` is where it will go, and is left out if it lies in the mod.
    pub fn of_mod(packed: &Mod, zip: &Path) -> Self {
        Self(packed.files.without(zip))
    }

    /// A `pack.toml` that pins every mod in load order, and each mod under `mods/`.
    pub fn of_pack(mods: &ModSet, zip: &Path) -> Result<Self, Diagnostic> {
        let copies: Vec<_> = mods.iter().map(|one| (one, one.files.without(zip))).collect();
        let pin = |(one, files): &(&Mod, FileTree)| {
            let version = Some(format!("={}", one.manifest.version));
            Ok(PackedMod { id: one.id().to_string(), version, hash: Some(files.hash()?) })
        };
        let pins = copies.par_iter().map(pin).collect::<Result<_, Diagnostic>>()?;
        let settings = mods.iter().filter_map(|one| {
            // A default is left out, so that a save's own value still counts.
            let manifest = one.manifest.origin.file()?;
            let given =
                one.settings.iter().filter(|(_, it)| it.origin.file().is_none_or(|from| !Arc::ptr_eq(from, manifest)));
            let given: std::collections::BTreeMap<_, _> =
                given.map(|(name, it)| (name.to_string(), it.clone())).collect();
            (!given.is_empty()).then(|| (one.id().to_string(), given))
        });
        let PackLabel { name, description } = mods.pack.clone().unwrap_or_default();
        let listing = toml::to_string(&PackFile { name, description, mods: pins, settings: settings.collect() })
            .map_err(|error| Diagnostic::error(format!("cannot write pack.toml: {error}")))?;

        let mut tree = FileTree::new("the pack".into());
        tree.add("pack.toml", listing.len() as u64, Stored::Memory(listing.into_bytes().into()))?;
        for (one, files) in &copies {
            tree.graft(&format!("mods/{}", one.id()), files)?;
        }
        Ok(Self(tree))
    }

    /// How many files it holds.
    pub fn file_count(&self) -> usize {
        self.0.under("").count()
    }

    /// Writes the zip. The same files give the same bytes, whenever and wherever they were made.
    pub fn write(&self, out: impl Write + Seek) -> Result<(), Diagnostic> {
        write_zip(out, self.0.under("").map(|path| Ok((path.to_owned(), self.0.read(path)?))))
    }
}
