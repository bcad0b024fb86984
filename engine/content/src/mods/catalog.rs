//! Every copy of a mod that can be found. Only manifests are read, and a broken copy matters only if it is wanted.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::files::{Stored, has_extension, is_litter, read_source, shown_path, unreadable};
use super::manifest::Unreadable;
use super::{FileTree, Manifest};
use crate::{Diagnostic, Diagnostics, NameMap, Text};

const MANIFEST: &str = "mod.toml";

/// A mod that ships with the program.
#[derive(Clone, Debug)]
pub enum Bundled {
    /// Its folder in a checkout, which is read and watched like any other.
    Folder(PathBuf),
    /// Its folder's name, and its files compiled into the binary.
    Embedded(&'static str, Vec<(&'static str, &'static [u8])>),
}

#[derive(Debug)]
enum Place {
    /// Listed only if the mod is enabled.
    Folder(PathBuf),
    /// With the zip that holds it, if there is one.
    Listed(FileTree, Option<PathBuf>),
}

/// One copy of a mod.
#[derive(Debug)]
pub(super) struct Copy {
    pub manifest: Manifest,
    pub named_by_path: bool,
    place: Place,
}

impl Copy {
    fn read(place: Place) -> Result<Self, Unreadable> {
        let file = match &place {
            Place::Folder(folder) => read_source("", &folder.join(MANIFEST)),
            Place::Listed(files, _) => files.source("", MANIFEST),
        };
        let manifest = Manifest::read(&file.map_err(|error| (None, error.into()))?)?;
        Ok(Self { manifest, named_by_path: false, place })
    }

    /// The mod in a folder or a zip, which may wrap it in a folder.
    pub(super) fn at(path: &Path) -> Result<Self, Unreadable> {
        let place = match path.metadata() {
            Err(error) => Err(unreadable(&shown_path(path), &error)),
            Ok(found) if found.is_dir() => mod_folder(path).map(Place::Folder),
            Ok(_) if path.ends_with(MANIFEST) => Ok(Place::Folder(Path::new(".").join(path).with_file_name(""))),
            Ok(_) => FileTree::of_zip(path)
                .and_then(|zip| zip.rooted_at(MANIFEST))
                .map(|files| Place::Listed(files, Some(path.into()))),
        };
        Self::read(place.map_err(|error| (None, error.into()))?)
    }

    pub(super) fn files(&self) -> Result<FileTree, Diagnostic> {
        match &self.place {
            Place::Folder(folder) => FileTree::of_folder(folder),
            Place::Listed(files, _) => Ok(files.clone()),
        }
    }

    pub(super) fn path(&self) -> Option<&PathBuf> {
        match &self.place {
            Place::Folder(folder) => Some(folder),
            Place::Listed(_, zip) => zip.as_ref(),
        }
    }

    pub(super) fn is_folder(&self) -> bool {
        matches!(self.place, Place::Folder(_))
    }
}

/// A folder or zip that looks like a mod but did not read.
pub(super) struct Broken {
    /// Its id if that much could be read, else its file name.
    name: Text,
    pub problems: Diagnostics,
}

impl Broken {
    /// Whether it may be a copy of a mod, as `bakery`, `Bakery-main` and `bakery_1.2.zip` may be of `bakery`.
    pub(super) fn may_be(&self, id: &str) -> bool {
        let is_version =
            |rest: &str| rest.strip_prefix('_').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
        let is_suffix = |rest: &str| rest.is_empty() || rest.starts_with(['-', '.', ' ']) || is_version(rest);
        self.name.to_lowercase().strip_prefix(id).is_some_and(is_suffix)
    }
}

/// The copies of each mod, in the order they were found.
#[derive(Default)]
pub(super) struct Catalog {
    pub copies: NameMap<Vec<Copy>>,
    pub broken: Vec<Broken>,
    /// The folders that were searched, as shown to the user.
    pub searched: Vec<String>,
}

impl Catalog {
    pub(super) fn add(&mut self, name: &str, found: Result<Copy, Unreadable>) {
        match found {
            Ok(copy) => self.copies.entry(copy.manifest.id.clone()).or_default().push(copy),
            Err((id, problems)) => self.broken.push(Broken { name: id.unwrap_or_else(|| name.into()), problems }),
        }
    }

    /// Adds the folders and zips in a folder.
    pub(super) fn scan(&mut self, folder: &Path) -> Result<(), Diagnostic> {
        let shown = shown_path(folder);
        if self.searched.contains(&shown) {
            return Ok(());
        }
        self.searched.push(shown.clone());
        let mut entries = children(folder).map_err(|error| unreadable(&shown, &error))?;
        entries.retain(|(name, path)| has_extension(name, "zip") || path.is_dir());
        let found: Vec<_> = entries.par_iter().map(|(name, path)| (name, Copy::at(path))).collect();
        found.into_iter().for_each(|(name, copy)| self.add(name, copy));
        Ok(())
    }

    /// Adds the mods in a zipped pack: its folders that have a manifest, and its zips.
    pub(super) fn scan_pack(&mut self, files: &FileTree, zip: &Path) {
        let mut folders: Vec<&str> = files.folders_with(MANIFEST).collect();
        folders.sort_unstable();
        folders.dedup_by(|inner, outer| inner.starts_with(*outer));
        let zips = files.with_extension("", "zip").filter(|zip| !folders.iter().any(|folder| zip.starts_with(folder)));
        let trees = (folders.iter().map(|folder| (*folder, Ok(files.subtree(folder)))))
            .chain(zips.map(|inner| (inner, files.inner_zip(inner).and_then(|zip| zip.rooted_at(MANIFEST)))));
        for (path, tree) in trees {
            let name = path.trim_end_matches('/').rsplit('/').next().unwrap_or(path);
            let place = tree.map(|tree| Place::Listed(tree, Some(zip.into()))).map_err(|error| (None, error.into()));
            self.add(name, place.and_then(Copy::read));
        }
    }

    pub(super) fn add_bundled(&mut self, bundled: &Bundled) {
        match bundled {
            Bundled::Folder(folder) => {
                let name = folder.file_name().unwrap_or_default().to_string_lossy();
                self.add(&name.replace('_', "-"), Copy::at(folder));
            }
            Bundled::Embedded(name, files) => {
                let mut tree = FileTree::new(format!("<bundled>/{name}"));
                let listed = files
                    .iter()
                    .try_for_each(|(path, bytes)| tree.add(path, bytes.len() as u64, Stored::Memory((*bytes).into())));
                let place = listed.map(|()| Place::Listed(tree, None)).map_err(|error| (None, error.into()));
                self.add(name, place.and_then(Copy::read));
            }
        }
    }
}

impl FileTree {
    fn folders_with<'a>(&'a self, marker: &'a str) -> impl Iterator<Item = &'a str> {
        let folders = self.under("").filter_map(move |path| path.strip_suffix(marker));
        folders.filter(|folder| folder.is_empty() || folder.ends_with('/'))
    }

    /// The files beside and below the shallowest `marker`, which leaves out any wrapper folders.
    pub(super) fn rooted_at(self, marker: &str) -> Result<Self, Diagnostic> {
        let depth = |folder: &&str| folder.matches('/').count();
        let shallowest = self.folders_with(marker).map(|folder| depth(&folder)).min();
        match self.folders_with(marker).filter(|folder| Some(depth(folder)) == shallowest).collect::<Vec<_>>()[..] {
            [""] => Ok(self),
            [folder] => Ok(self.subtree(folder)),
            _ if marker == MANIFEST && self.folders_with("pack.toml").next().is_some() => {
                Err(Diagnostic::error(format!("`{}` is a pack, not a mod", self.shown)).help("select it with --pack"))
            }
            [] => Err(no_marker(&self.shown, marker, self.under("").filter_map(|path| path.rsplit('/').next()))),
            _ => Err(several(&self.shown, marker)),
        }
    }
}

/// The folder itself if it has a manifest, else its one subfolder that has.
fn mod_folder(folder: &Path) -> Result<PathBuf, Diagnostic> {
    let shown = shown_path(folder);
    let entries = children(folder).map_err(|error| unreadable(&shown, &error))?;
    // Looking in the listing, rather than asking for the file, keeps letter case significant on every OS.
    if entries.iter().any(|(name, _)| name == MANIFEST) {
        return Ok(folder.into());
    }
    match entries.iter().filter(|(_, path)| path.join(MANIFEST).is_file()).collect::<Vec<_>>()[..] {
        [(_, inner)] => Ok(inner.clone()),
        [] => Err(no_marker(&shown, MANIFEST, entries.iter().map(|(name, _)| name.as_str()))),
        _ => Err(several(&shown, MANIFEST)),
    }
}

fn children(folder: &Path) -> std::io::Result<Vec<(String, PathBuf)>> {
    let named = |entry: std::fs::DirEntry| (entry.file_name().to_string_lossy().into_owned(), entry.path());
    let mut entries: Vec<_> = folder.read_dir()?.flatten().map(named).filter(|(name, _)| !is_litter(name)).collect();
    entries.sort_unstable();
    Ok(entries)
}

fn no_marker<'a>(shown: &str, marker: &str, mut names: impl Iterator<Item = &'a str>) -> Diagnostic {
    let error = Diagnostic::error(format!("`{shown}` has no {marker}"));
    match names.find(|name| name.to_lowercase().starts_with(marker)) {
        Some(name) => error.help(format!("rename `{name}` to `{marker}`")),
        None => error,
    }
}

fn several(shown: &str, marker: &str) -> Diagnostic {
    Diagnostic::error(format!("`{shown}` holds several folders with a {marker}"))
        .help("name one of them, or put them in a folder given with --mods-dir")
}
