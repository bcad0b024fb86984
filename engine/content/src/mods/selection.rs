//! What the user asked for, and the steps from there to a [`ModSet`].

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::catalog::{Catalog, Copy};
use super::choose::{Wanted, choose};
use super::pack::Pack;
use super::{Assignment, Bundled, FileTree, Mod, ModSet, Settings, order, settings};
use crate::{Diagnostic, Diagnostics, NameMap, Scope, Text};

/// Which mods to load, and where to look for them.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// Paths and ids, in order. They follow the pack's mods.
    pub mods: Vec<PathBuf>,
    /// A pack's file or zip.
    pub pack: Option<PathBuf>,
    /// Folders to look for ids in. Each must exist.
    pub folders: Vec<PathBuf>,
    /// The user's mod folder, which is searched next if it exists.
    pub user_folder: Option<PathBuf>,
    /// The mods that ship with the program, which are searched last.
    pub bundled: Vec<Bundled>,
    /// Mods that the player has switched on, or off, while playing. One that is required stays on.
    pub switches: NameMap<bool>,
    /// Settings from the command line.
    pub assignments: Vec<Assignment>,
    /// The mods of a loaded save, which are used when nothing is selected.
    pub saved_mods: Option<Vec<Text>>,
    /// The settings of a loaded save.
    pub saved_settings: Settings,
    /// The mods to use when nothing is selected and no save is loaded.
    pub default_mods: Vec<Text>,
}

impl Selection {
    /// Finds, chooses and orders the mods. Gives `None` if that met an error.
    pub fn resolve(&self, problems: &mut Diagnostics) -> Option<ModSet> {
        let pack = match &self.pack {
            Some(path) => Pack::read(path, problems)?,
            None => Pack::default(),
        };
        let mut catalog = self.search(&pack, problems);
        let mut wanted = pack.wanted;
        for named in &self.mods {
            wanted.extend(want(named, &mut catalog, problems));
        }
        if self.mods.is_empty() && self.pack.is_none() {
            let (ids, by) =
                self.saved_mods.as_ref().map_or((&self.default_mods, "the default game"), |ids| (ids, "the save"));
            wanted.extend(ids.iter().map(|id| Wanted::any(id.clone(), by)));
        }

        wanted.retain(|one| self.switches.get(&one.requirement.id) != Some(&false));
        wanted.extend(self.switches.iter().filter(|(_, on)| **on).map(|(id, _)| Wanted::any(id.clone(), "the player")));
        // A mod that was named by its path and did not read may be the very one that others need.
        if problems.has_errors() {
            return None;
        }
        let chosen = choose(&wanted, &catalog, problems);
        let order =
            order::load_order(&chosen.iter().map(|(id, copy)| (id.clone(), &copy.manifest)).collect(), problems);
        let opened: Vec<_> = order.par_iter().map(|&position| open(chosen[position], &chosen)).collect();
        let mut mods = NameMap::default();
        for opened in opened.into_iter().filter_map(|opened| problems.keep(opened)) {
            mods.insert(opened.id().clone(), opened);
        }
        if problems.has_errors() {
            return None;
        }
        problems.extend(mods.values().flat_map(|opened| misplaced(&opened.files)));
        let is_on = |id: &Text| mods.contains_key(id) || self.switches.is_empty();
        let by_pack: Vec<_> = pack.settings.entries().iter().filter(|owner| is_on(&owner.key)).cloned().collect();
        let assignments: Vec<_> = self.assignments.iter().filter(|it| is_on(&it.owner)).cloned().collect();
        settings::assign(&mut mods, &self.saved_settings, &by_pack, &assignments, problems);
        (!problems.has_errors()).then(|| ModSet {
            mods,
            selected: wanted.iter().map(|one| one.requirement.id.clone()).collect(),
            pack: self.pack.as_ref().map(|_| pack.label),
            installed: catalog.copies.keys().cloned().collect(),
            watched: chosen.values().filter_map(|copy| copy.path()).chain(&self.pack).cloned().collect(),
        })
    }

    fn search(&self, pack: &Pack, problems: &mut Diagnostics) -> Catalog {
        let mut catalog = Catalog::default();
        if let Some(path) = &self.pack {
            pack.files.iter().for_each(|files| catalog.scan_pack(files, path));
            let beside = if path.is_dir() { path.clone() } else { Path::new(".").join(path).with_file_name("") };
            problems.keep(catalog.scan(&beside));
            if beside.join("mods").is_dir() {
                problems.keep(catalog.scan(&beside.join("mods")));
            }
        }
        for folder in &self.folders {
            problems.keep(catalog.scan(folder));
        }
        if let Some(Err(error)) = self.user_folder.as_ref().map(|folder| catalog.scan(folder)) {
            problems.extend(self.user_folder.as_ref().filter(|folder| folder.exists()).map(|_| error.into_warning()));
        }
        self.bundled.iter().for_each(|bundled| catalog.add_bundled(bundled));
        catalog
    }
}

/// Reads one `--mod`. A word is an id, unless no mod has that id and a folder here has that name.
fn want(named: &Path, catalog: &mut Catalog, problems: &mut Diagnostics) -> Option<Wanted> {
    let by = "the selection";
    let text = named.to_string_lossy();
    if !text.contains(['/', '\\', '.']) && (catalog.copies.contains_key(&*text) || !named.exists()) {
        return Some(Wanted::any(text.into(), by));
    }
    let mut copy = Copy::at(named).map_err(|(_, faults)| problems.extend(faults)).ok()?;
    let id = copy.manifest.id.clone();
    let place = |copy: &Copy| copy.path().and_then(|path| path.canonicalize().ok());
    let mut named_before = catalog.copies.get(&id).into_iter().flatten().filter(|other| other.named_by_path);
    if let Some(other) = named_before.find(|other| place(other) != place(&copy)) {
        let error = Diagnostic::error(format!("two copies of `{id}` are selected")).at(&copy.manifest.origin);
        problems.push(error.related(&other.manifest.origin, "the other").help("leave one of them out"));
    }
    copy.named_by_path = true;
    catalog.add(&text, Ok(copy));
    Some(Wanted::any(id, by))
}

fn open(copy: &Copy, chosen: &NameMap<&Copy>) -> Result<Mod, Diagnostic> {
    let manifest = copy.manifest.clone();
    let enabled = manifest.dependencies.iter().map(|needed| needed.id.clone()).filter(|id| chosen.contains_key(id));
    let scope = Scope { id: manifest.id.clone(), dependencies: enabled.collect() };
    Ok(Mod { files: copy.files()?, manifest, scope, settings: NameMap::default() })
}

/// Files that were surely meant to be read, but whose names keep them from it.
fn misplaced(files: &FileTree) -> impl Iterator<Item = Diagnostic> {
    const ENTRY_POINTS: [&str; 6] = ["main.lua", "ui.lua", "content.lua", "content/", "locale/", "migrations/"];
    files.under("").filter_map(move |path| {
        let lower = path.to_ascii_lowercase();
        let entry = ENTRY_POINTS.iter().find(|entry| lower.starts_with(*entry))?;
        let stray = [".toml.txt", ".lua.txt", ".ftl.txt", ".luau"].iter().any(|ending| lower.ends_with(ending));
        let mut meant = format!("{entry}{}", &path[entry.len()..]);
        if stray {
            meant = meant.trim_end_matches(".txt").replace(".luau", ".lua");
        }
        let warning = || Diagnostic::warning(format!("`{}` is not read", files.show(path)));
        (meant != path).then(|| warning().help(format!("rename it to `{meant}`")))
    })
}
