//! Saves and recordings on disk: eight bytes that say which it is, a 32-bit format version, a 128-bit XXH3 checksum of
//! the rest (both little-endian), and MessagePack under Zstandard. A file is replaced only by a complete new one.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use modstead_content::Diagnostic;
use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_128;

use super::encode;

/// The most that a file may hold, or unpack to.
const MAX_BYTES: u64 = 4 << 30;
const TEMPORARY_PREFIX: &str = ".modstead-partial-";

/// A sort of file.
pub(crate) struct Format {
    magic: &'static [u8; 8],
    noun: &'static str,
    version: u32,
}

pub(crate) const SAVE: Format = Format { magic: b"MODSTEAD", noun: "save", version: 1 };
pub(crate) const RECORDING: Format = Format { magic: b"MODSTREC", noun: "recording", version: 1 };

pub(super) fn pack(value: &impl Serialize) -> Vec<u8> {
    zstd::bulk::compress(&encode(value), 1).expect("compressing into memory succeeds")
}

pub(super) fn unpack<T: DeserializeOwned>(packed: &[u8]) -> Result<T, String> {
    let mut plain = Vec::new();
    let unpacked = zstd::Decoder::new(packed).and_then(|decoder| decoder.take(MAX_BYTES).read_to_end(&mut plain));
    unpacked.map_err(|error| error.to_string())?;
    rmp_serde::from_slice(&plain).map_err(|error| error.to_string())
}

impl Format {
    pub(crate) fn unreadable(&self, path: &Path, cause: &str) -> Diagnostic {
        let (error, backup) = (
            Diagnostic::error(format!("cannot load the {} `{}`: {cause}", self.noun, path.display())),
            path.with_added_extension("bak"),
        );
        if backup.is_file() { error.help(format!("an earlier one is kept as `{}`", backup.display())) } else { error }
    }

    pub(crate) fn read<T: DeserializeOwned>(&self, path: &Path) -> Result<T, Diagnostic> {
        self.read_packed(path).and_then(|packed| unpack(&packed)).map_err(|cause| self.unreadable(path, &cause))
    }

    fn other_with(&self, magic: &[u8]) -> Option<Self> {
        [SAVE, RECORDING].into_iter().find(|other| other.magic == magic && self.magic != magic)
    }

    /// What a file holds, if its checksum is right.
    fn read_packed(&self, path: &Path) -> Result<Vec<u8>, String> {
        const CUT: &str = "it is damaged or cut short";
        let mut file = File::open(path).map_err(|error| error.to_string())?;
        let mut next = |length: u64| {
            let mut bytes = Vec::new();
            (&mut file).take(length).read_to_end(&mut bytes).map(|_| bytes).map_err(|error| error.to_string())
        };
        let magic = next(8)?;
        if !self.magic.starts_with(&magic) {
            return Err(self
                .other_with(&magic)
                .map_or(format!("it is not a Modstead {}", self.noun), |other| format!("it is a {}", other.noun)));
        }
        let version = u32::from_le_bytes(next(4)?.try_into().map_err(|_| CUT)?);
        if version != self.version {
            return Err(format!(
                "it has format {version}, and this Modstead reads up to {}; update Modstead",
                self.version
            ));
        }
        let (checksum, packed) = (next(16)?, next(MAX_BYTES)?);
        if checksum == xxh3_128(&packed).to_le_bytes() { Ok(packed) } else { Err(CUT.into()) }
    }

    /// With `keep_backup`, the file that it replaces becomes `FILE.bak`, unless it is damaged and would cost a good one.
    pub(crate) fn write(&self, path: &Path, value: &impl Serialize, keep_backup: bool) -> Result<(), Diagnostic> {
        let (packed, backup) = (pack(value), path.with_added_extension("bak"));
        let write = || {
            let mut magic = [0; 8];
            if path.is_file()
                && File::open(path)?.read_exact(&mut magic).is_ok()
                && let Some(other) = self.other_with(&magic)
            {
                return Err(io::Error::other(format!("that file is a {}", other.noun)));
            }
            if keep_backup && path.exists() && (!backup.exists() || self.read_packed(path).is_ok()) {
                write_atomically(&backup, |file| io::copy(&mut File::open(path)?, file).map(drop))?;
            }
            let parts = [&self.magic[..], &self.version.to_le_bytes(), &xxh3_128(&packed).to_le_bytes(), &packed];
            write_atomically(path, |file| parts.iter().try_for_each(|part| file.write_all(part)))
        };
        write()
            .map_err(|error| Diagnostic::error(format!("cannot write the {} `{}`: {error}", self.noun, path.display())))
    }
}

/// Removes the partial files of writers that were killed. A live writer holds a lock on its file before it has a byte.
fn remove_abandoned(folder: &Path) -> io::Result<()> {
    for entry in std::fs::read_dir(folder)?.flatten() {
        let is_partial = entry.file_name().to_string_lossy().starts_with(TEMPORARY_PREFIX);
        if is_partial && entry.metadata()?.len() > 0 && File::open(entry.path())?.try_lock().is_ok() {
            std::fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}

/// Writes a file beside `path`, syncs it and renames it into place, making the folder if need be.
pub fn write_atomically(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    // Through a link, the file it leads to is the one replaced.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().filter(|_| !path.exists() || path.is_file());
    let folder = folder.ok_or_else(|| io::Error::other("that is not a regular file"))?;
    std::fs::create_dir_all(folder)?;
    remove_abandoned(folder).ok();
    let mut file = tempfile::Builder::new().prefix(TEMPORARY_PREFIX).make_in(folder, |path| File::create_new(path))?;
    // Where a file system has no locks, no other writer can take one either.
    file.as_file().lock().ok();
    if let Ok(old) = path.metadata() {
        file.as_file().set_permissions(old.permissions())?;
    }
    write(file.as_file_mut())?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    // This makes the rename itself survive a power cut. Windows cannot open a folder, and needs no such step.
    File::open(folder).and_then(|folder| folder.sync_all()).ok();
    Ok(())
}
