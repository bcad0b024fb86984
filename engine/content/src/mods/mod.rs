//! From what the user selected to the enabled mods, in load order, with their files and settings.

mod archive;
mod bundle;
mod catalog;
mod choose;
mod files;
mod manifest;
mod order;
mod pack;
mod selection;
mod settings;

use std::path::PathBuf;

pub use bundle::Bundle;
pub use catalog::Bundled;
pub use files::{FileTree, MAX_DEPTH, MAX_FILES, MAX_TEXT_BYTES, MAX_TOTAL_BYTES, is_litter};
pub use manifest::{Manifest, ManifestFile, parse_version};
pub use pack::{PackFile, PackLabel};
pub use selection::Selection;
pub use settings::{Assignment, Settings};

use crate::{Diagnostic, NameMap, Node, Scope, Text};

/// An enabled mod.
#[derive(Debug)]
pub struct Mod {
    /// What its `mod.toml` says.
    pub manifest: Manifest,
    /// Its files.
    pub files: FileTree,
    /// What its bare names can reach.
    pub scope: Scope,
    /// The value of each of its settings.
    pub settings: NameMap<Node>,
}

impl Mod {
    /// Its id.
    pub fn id(&self) -> &Text {
        &self.scope.id
    }

    /// The paths of its Lua files, with or without its tests.
    pub fn scripts(&self, with_tests: bool) -> impl Iterator<Item = &str> {
        self.files.with_extension("", "lua").filter(move |path| with_tests || !path.starts_with("tests/"))
    }

    /// The value of one of its settings.
    pub fn setting(&self, name: &str) -> Result<&Node, Diagnostic> {
        self.settings.get(name).ok_or_else(|| {
            Diagnostic::error(format!("`{}` has no setting `{name}`", self.id()))
                .suggest(name, self.settings.keys().map(Text::as_str))
        })
    }
}

/// The enabled mods, in load order.
#[derive(Debug, Default)]
pub struct ModSet {
    mods: NameMap<Mod>,
    /// The ids that were asked for, without the dependencies they brought.
    pub selected: Vec<Text>,
    /// The id of every mod that was found, enabled or not.
    pub installed: Vec<Text>,
    /// The pack that chose them.
    pub pack: Option<PackLabel>,
    /// The files and folders whose change can change the mods.
    pub watched: Vec<PathBuf>,
}

impl ModSet {
    /// The mods in load order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Mod> + ExactSizeIterator {
        self.mods.values()
    }

    /// The mod with an id.
    pub fn get(&self, id: &str) -> Option<&Mod> {
        self.mods.get(id)
    }

    /// A mod's place in the load order.
    pub fn position(&self, id: &str) -> Option<usize> {
        self.mods.get_index_of(id)
    }

    /// A mod's scope.
    pub fn scope(&self, id: &str) -> Option<&Scope> {
        self.get(id).map(|found| &found.scope)
    }

    /// The last mod that was asked for.
    pub fn focus(&self) -> Option<&Mod> {
        self.get(self.selected.last()?)
    }

    /// The scope of names on the command line: that of the last selected mod, with every other mod in reach.
    pub fn command_line_scope(&self) -> Scope {
        let id = self.focus().map_or(crate::ENGINE.into(), |focus| focus.id().clone());
        Scope { id, dependencies: self.mods.keys().cloned().collect() }
    }

    /// Whether `later` declares, itself or through others, that it loads after `earlier`.
    pub fn follows(&self, later: &str, earlier: &str) -> bool {
        let predecessors = |id: &&str| {
            let manifest = self.get(id).map(|found| &found.manifest);
            manifest.into_iter().flat_map(Manifest::predecessors).map(|(id, ..)| id.as_str())
        };
        pathfinding::prelude::bfs_reach(later, predecessors).any(|id| id == earlier)
    }
}

impl std::ops::Index<usize> for ModSet {
    type Output = Mod;

    fn index(&self, position: usize) -> &Mod {
        &self.mods[position]
    }
}
