//! The save file: `MODSTEAD`, a 32-bit format version, a 128-bit XXH3 checksum of the rest (both little-endian), and
//! the save as MessagePack under Zstandard. A file is replaced only by a complete new one.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use modstead_content::Diagnostic;
use xxhash_rust::xxh3::xxh3_128;

use super::{Save, encode};

const MAGIC: &[u8; 8] = b"MODSTEAD";
const FORMAT_VERSION: u32 = 1;
/// The most that a save may unpack to.
const MAX_BYTES: u64 = 4 << 30;

pub(crate) fn damaged(path: &Path, cause: &str) -> Diagnostic {
    Diagnostic::error(format!("cannot load the save `{}`: {cause}", path.display()))
}

impl Save {
    pub(crate) fn read(path: &Path) -> Result<Self, Diagnostic> {
        let bytes = std::fs::read(path).map_err(|error| damaged(path, &error.to_string()))?;
        Self::decode(&bytes).map_err(|cause| damaged(path, &cause))
    }

    fn decode(bytes: &[u8]) -> Result<Self, String> {
        const CUT: &str = "it is damaged or cut short";
        let rest = bytes.strip_prefix(MAGIC).ok_or(if MAGIC.starts_with(bytes) {
            CUT
        } else {
            "it is not a Modstead save"
        })?;
        let (version, rest) = rest.split_first_chunk().ok_or(CUT)?;
        let version = u32::from_le_bytes(*version);
        if version != FORMAT_VERSION {
            return Err(format!(
                "it has format {version}, and this Modstead reads up to {FORMAT_VERSION}; update Modstead"
            ));
        }
        let (checksum, packed) = rest.split_first_chunk().ok_or(CUT)?;
        if u128::from_le_bytes(*checksum) != xxh3_128(packed) {
            return Err(CUT.into());
        }
        let mut plain = Vec::new();
        let unpacked = zstd::Decoder::new(packed)
            .and_then(|decoder| io::copy(&mut io::Read::take(decoder, MAX_BYTES), &mut plain));
        unpacked.map_err(|error| error.to_string())?;
        rmp_serde::from_slice(&plain).map_err(|error| error.to_string())
    }

    pub(crate) fn write(&self, path: &Path, keep_backup: bool) -> Result<(), Diagnostic> {
        let written = zstd::encode_all(&encode(self)[..], 1).and_then(|packed| {
            if keep_backup && path.exists() {
                write_atomically(&path.with_added_extension("bak"), |file| {
                    io::copy(&mut File::open(path)?, file).map(drop)
                })?;
            }
            let parts = [&MAGIC[..], &FORMAT_VERSION.to_le_bytes(), &xxh3_128(&packed).to_le_bytes(), &packed];
            write_atomically(path, |file| parts.iter().try_for_each(|part| file.write_all(part)))
        });
        written.map_err(|error| Diagnostic::error(format!("cannot save to `{}`: {error}", path.display())))
    }
}

/// Writes a file beside `path`, syncs it and renames it into place, making the folder if need be.
pub fn write_atomically(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    // Through a link, the file it leads to is the one replaced.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().filter(|_| !path.exists() || path.is_file());
    let folder = folder.ok_or_else(|| io::Error::other("that is not a regular file"))?;
    std::fs::create_dir_all(folder)?;
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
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
