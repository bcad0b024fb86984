//! A mod's files, from a folder, a zip or the binary. Paths use `/` and match by exact case on every OS.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use sha2::{Digest, Sha256};

use super::archive::Archive;
use crate::{Diagnostic, SourceFile};

/// The most files in a mod or a pack.
pub const MAX_FILES: usize = 100_000;
/// The deepest that folders may nest.
pub const MAX_DEPTH: usize = 32;
/// The size of the largest TOML, Lua or Fluent file.
pub const MAX_TEXT_BYTES: u64 = 32 << 20;
/// The most bytes in a mod or a pack, unpacked.
pub const MAX_TOTAL_BYTES: u64 = 4 << 30;
/// The most bytes of TOML, Lua and Fluent in a mod or a pack, all of which a load may hold in memory.
const MAX_TOTAL_TEXT_BYTES: u64 = 256 << 20;

#[derive(Clone, Debug)]
pub(super) enum Stored {
    Disk(PathBuf),
    Zipped(Archive, usize),
    Memory(Cow<'static, [u8]>),
}

/// A listing of files, which are read on demand.
#[derive(Clone, Debug, Default)]
pub struct FileTree {
    /// The path of the root, to show to the user.
    pub shown: String,
    files: BTreeMap<String, (u64, Stored)>,
    total_bytes: u64,
    text_bytes: u64,
}

impl FileTree {
    pub(super) fn new(shown: String) -> Self {
        Self { shown, ..Self::default() }
    }

    pub(super) fn of_folder(root: &Path) -> Result<Self, Diagnostic> {
        let mut tree = Self::new(shown_path(root));
        let walk = walkdir::WalkDir::new(root).min_depth(1).follow_links(true).into_iter();
        let litter = |path: &Path| path.file_name().is_some_and(|name| is_litter(&name.to_string_lossy()));
        for entry in walk.filter_entry(|entry| !litter(entry.path())) {
            let entry = match entry {
                Ok(entry) => entry,
                // An editor's lock file is a link to nothing, and its temporary files come and go.
                Err(error) if error.path().is_some_and(|path| litter(path) || path.symlink_metadata().is_err()) => {
                    continue;
                }
                Err(error) => return Err(Diagnostic::error(format!("cannot read `{}`: {error}", tree.shown))),
            };
            let relative = entry.path().strip_prefix(root).unwrap_or(entry.path()).to_string_lossy();
            let inside = || Some(entry.path().canonicalize().ok()?.starts_with(root.canonicalize().ok()?));
            if entry.path_is_symlink() && inside() != Some(true) {
                let error = Diagnostic::error(format!("the link `{}` leads out of its mod", tree.show(&relative)));
                return Err(error.help("copy the file into the mod, or depend on the mod that has it"));
            }
            match entry.metadata() {
                Ok(file) if file.is_file() => tree.add(&relative, file.len(), Stored::Disk(entry.path().into()))?,
                _ if entry.depth() > MAX_DEPTH => return Err(tree.too_deep(&relative)),
                _ => {}
            }
        }
        Ok(tree)
    }

    /// Adds a file under its normal path. Litter is left out; a path that leaves the tree or a limit is refused.
    pub(super) fn add(&mut self, written: &str, size: u64, stored: Stored) -> Result<(), Diagnostic> {
        let parts: Vec<&str> = written.split(['/', '\\']).filter(|part| !["", "."].contains(part)).collect();
        let has_drive = written.as_bytes().get(1) == Some(&b':') && matches!(stored, Stored::Zipped(..));
        if parts.contains(&"..") || written.starts_with(['/', '\\']) || has_drive {
            let error = Diagnostic::error(format!("the entry `{written}` in `{}` leads out of its mod", self.shown));
            return Err(error.help("make the zip again from inside the mod's folder, or with `modstead pack`"));
        }
        if parts.iter().any(|part| is_litter(part)) {
            return Ok(());
        }
        let path = parts.join("/");
        let is_text = ["toml", "lua", "ftl"].iter().any(|extension| has_extension(&path, extension));
        self.total_bytes = self.total_bytes.saturating_add(size);
        self.text_bytes = self.text_bytes.saturating_add(if is_text { size } else { 0 });
        let over = |what: &str, limit: String| Err(Diagnostic::error(format!("`{what}` is over the limit of {limit}")));
        if parts.len() > MAX_DEPTH {
            Err(self.too_deep(&path))
        } else if is_text && size > MAX_TEXT_BYTES {
            over(&self.show(&path), format!("{} MiB for a text file", MAX_TEXT_BYTES >> 20))
        } else if self.text_bytes > MAX_TOTAL_TEXT_BYTES {
            over(&self.shown, format!("{} MiB of text files", MAX_TOTAL_TEXT_BYTES >> 20))
        } else if self.total_bytes > MAX_TOTAL_BYTES {
            over(&self.shown, format!("{} GiB unpacked", MAX_TOTAL_BYTES >> 30))
        } else if self.files.len() >= MAX_FILES {
            over(&self.shown, format!("{MAX_FILES} files"))
        } else if self.files.insert(path.clone(), (size, stored)).is_some() {
            Err(Diagnostic::error(format!("`{}` holds `{path}` twice", self.shown)))
        } else {
            Ok(())
        }
    }

    fn too_deep(&self, path: &str) -> Diagnostic {
        Diagnostic::error(format!("`{}` is over the limit of {MAX_DEPTH} nested folders", self.show(path)))
    }

    /// The files under a folder, which is `""` or ends with `/`.
    pub(super) fn subtree(&self, folder: &str) -> Self {
        let files =
            self.under(folder).map(|path| (path[folder.len()..].to_owned(), self.files[path].clone())).collect();
        Self { shown: self.show(folder).trim_end_matches('/').into(), files, ..Self::default() }
    }

    /// The same files, less the one that is at a path on the disk.
    pub(super) fn without(&self, unwanted: &Path) -> Self {
        let mut rest = self.clone();
        if let Ok(unwanted) = unwanted.canonicalize() {
            let is_it = |path: &Path| path.canonicalize().is_ok_and(|path| path == unwanted);
            rest.files
                .retain(|name, (_, at)| !(has_extension(name, "zip") && matches!(at, Stored::Disk(at) if is_it(at))));
        }
        rest
    }

    /// Adds another tree's files under a folder.
    pub(super) fn graft(&mut self, folder: &str, other: &Self) -> Result<(), Diagnostic> {
        other
            .files
            .iter()
            .try_for_each(|(path, (size, stored))| self.add(&format!("{folder}/{path}"), *size, stored.clone()))
    }

    /// The paths that start with a prefix, in bytewise order.
    pub fn under<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = &'a str> {
        let from = self.files.range::<str, _>((std::ops::Bound::Included(prefix), std::ops::Bound::Unbounded));
        from.map(|(path, _)| path.as_str()).take_while(move |path| path.starts_with(prefix))
    }

    /// The paths under a prefix that have an extension, in either case.
    pub fn with_extension<'a>(&'a self, prefix: &'a str, extension: &'a str) -> impl Iterator<Item = &'a str> {
        self.under(prefix).filter(move |path| has_extension(path, extension))
    }

    /// Whether a file is there.
    pub fn contains(&self, path: &str) -> bool {
        self.files.contains_key(path)
    }

    /// A path within the tree, as shown to the user.
    pub fn show(&self, path: &str) -> String {
        if self.shown == "." { path.into() } else { format!("{}/{path}", self.shown) }
    }

    /// The error for a file that is not there, which names a file that differs by case or a slip.
    pub fn missing(&self, path: &str) -> Diagnostic {
        let error = Diagnostic::error(format!("there is no file `{}`", self.show(path)));
        match crate::nearest(path, self.under("")) {
            Some(real) if real.eq_ignore_ascii_case(path) => {
                error.help(format!("letter case matters: the file is `{real}`"))
            }
            Some(real) => error.help(format!("did you mean `{real}`?")),
            None => error,
        }
    }

    /// A file's bytes.
    pub fn read(&self, path: &str) -> Result<Vec<u8>, Diagnostic> {
        let bytes = match self.files.get(path).ok_or_else(|| self.missing(path))? {
            (_, Stored::Disk(file)) => std::fs::read(file),
            (size, Stored::Zipped(archive, index)) => archive.read(*index, *size),
            (_, Stored::Memory(bytes)) => Ok(bytes.to_vec()),
        };
        bytes.map_err(|error| unreadable(&self.show(path), &error))
    }

    /// A text file that belongs to the mod `owner`.
    pub fn source(&self, owner: &str, path: &str) -> Result<Arc<SourceFile>, Diagnostic> {
        decode(owner, self.show(path), &self.read(path)?)
    }

    /// A hash of every path and its content. A text file counts with LF line endings and no byte-order mark.
    pub fn hash(&self) -> Result<String, Diagnostic> {
        let mut hasher = Sha256::new();
        for path in self.under("") {
            let bytes = self.read(path)?;
            let text =
                (!bytes.contains(&0)).then(|| with_line_feeds(bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&bytes)));
            for part in [path.as_bytes(), text.as_deref().unwrap_or(&bytes)] {
                hasher.update((part.len() as u64).to_le_bytes());
                hasher.update(part);
            }
        }
        Ok(format!("sha256:{:x}", hasher.finalize()))
    }
}

/// Text in any ASCII-based encoding, with LF for each CRLF and CR.
fn with_line_feeds(text: &[u8]) -> Cow<'_, [u8]> {
    if !text.contains(&b'\r') {
        return text.into();
    }
    let kept = text.iter().enumerate().filter(|&(at, byte)| *byte != b'\r' || text.get(at + 1) != Some(&b'\n'));
    kept.map(|(_, &byte)| if byte == b'\r' { b'\n' } else { byte }).collect()
}

/// Reads a text file that is not part of a listing.
pub(super) fn read_source(owner: &str, path: &Path) -> Result<Arc<SourceFile>, Diagnostic> {
    let mut single = FileTree::new(shown_path(path.parent().unwrap_or(path)));
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let size = path.metadata().map_err(|error| unreadable(&shown_path(path), &error))?.len();
    single.add("file.toml", size, Stored::Disk(path.into()))?;
    decode(owner, single.show(&name), &single.read("file.toml")?)
}

fn decode(owner: &str, shown: String, bytes: &[u8]) -> Result<Arc<SourceFile>, Diagnostic> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    let text = if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into_owned() };
    let file = SourceFile::new(owner, shown, text);
    match file.text.find('\u{fffd}').filter(|_| malformed).or_else(|| file.text.find('\0')) {
        Some(at) => Err(Diagnostic::error(format!("`{}` is not UTF-8 text", file.shown))
            .at(&crate::Origin::new(&file, at..at))
            .help("save it with the encoding UTF-8")),
        None => Ok(file),
    }
}

pub(super) fn unreadable(shown: &str, error: &io::Error) -> Diagnostic {
    Diagnostic::error(format!("cannot read `{shown}`: {error}"))
}

/// A path as short as the user would type it: relative to the current folder if it is inside it.
pub(super) fn shown_path(path: &Path) -> String {
    let here = path.is_absolute().then(|| std::env::current_dir().ok()).flatten().unwrap_or_else(|| ".".into());
    let short = path.strip_prefix(here).unwrap_or(path).components().as_path();
    if short.as_os_str().is_empty() {
        ".".into()
    } else {
        short.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    }
}

pub(super) fn has_extension(path: &str, extension: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, found)| found.eq_ignore_ascii_case(extension))
}

/// Whether a file or folder name is one that a system, an editor or version control leaves behind.
pub fn is_litter(name: &str) -> bool {
    name.starts_with(['.', '#', '~'])
        || name.ends_with(['~', '\r'])
        || name.contains("___jb_")
        || ["__MACOSX", "Thumbs.db", "desktop.ini"].iter().any(|litter| name.eq_ignore_ascii_case(litter))
        || ["bak", "orig", "rej", "swp", "tmp"].iter().any(|extension| has_extension(name, extension))
}
