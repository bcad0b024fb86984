//! Packs: a list of mods with their order, pins and settings, as a TOML file or a zip that also holds the mods.

use std::collections::BTreeMap;
use std::path::Path;

use schemars::JsonSchema;
use serde::Serialize;

use super::FileTree;
use super::choose::Wanted;
use super::files::{has_extension, read_source};
use super::manifest::{Requirement, read_checked};
use crate::schema::Type;
use crate::{Diagnostic, Diagnostics, Node};

/// A pack: mods to play together.
#[derive(JsonSchema, Serialize)]
pub struct PackFile {
    /// The name shown to players.
    pub name: Option<String>,
    /// What the pack is about.
    pub description: Option<String>,
    /// The mods, in order. Their required dependencies come with them.
    pub mods: Vec<PackedMod>,
    /// Values for the mods' settings, by mod.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub settings: BTreeMap<String, BTreeMap<String, Node>>,
}

/// One mod of a pack.
#[derive(JsonSchema, Serialize)]
pub struct PackedMod {
    /// The mod's id.
    pub id: String,
    /// The versions that will do, such as "=1.0.0". Any, if left out.
    pub version: Option<String>,
    /// Pins the mod's files, as `modstead pack` writes it. A change of line endings alone does not break a pin.
    pub hash: Option<String>,
}

/// What a pack says of itself.
#[derive(Clone, Debug, Default)]
pub struct PackLabel {
    /// The name shown to players.
    pub name: Option<String>,
    /// What the pack is about.
    pub description: Option<String>,
}

/// A pack that has been read.
#[derive(Default)]
pub(super) struct Pack {
    pub label: PackLabel,
    pub wanted: Vec<Wanted>,
    pub settings: Node,
    /// The files of a zipped pack.
    pub files: Option<FileTree>,
}

impl Pack {
    pub(super) fn read(path: &Path, problems: &mut Diagnostics) -> Option<Self> {
        let zipped = has_extension(&path.to_string_lossy(), "zip");
        let files = if zipped {
            Some(problems.keep(FileTree::of_zip(path).and_then(|zip| zip.rooted_at("pack.toml")))?)
        } else {
            None
        };
        let file = match &files {
            Some(files) => files.source("", "pack.toml"),
            None if path.is_dir() => read_source("", &path.join("pack.toml")),
            None => read_source("", path),
        };
        let root = read_checked(&problems.keep(file)?, &Type::of::<PackFile>(), "the pack", problems);
        let mut wanted: Vec<Wanted> = Vec::new();
        for entry in root.get("mods").map_or(&[][..], Node::items) {
            let Some((id, origin)) = entry.get("id").and_then(|id| Some((id.as_str()?, &id.origin))) else { continue };
            if let Some(first) = wanted.iter().find(|first| first.requirement.id == id) {
                let warning = Diagnostic::warning(format!("the pack lists `{id}` twice")).at(origin);
                problems.push(warning.related(&first.requirement.origin, "this one gives its place in the order"));
            }
            wanted.push(Wanted {
                requirement: Requirement::read(id, entry, origin, problems),
                hash: entry.get("hash").and_then(Node::as_str).map(Into::into),
                by: "the pack",
            });
        }
        let [name, description] = ["name", "description"].map(|key| root.get(key)?.as_str().map(Into::into));
        let settings = root.get("settings").cloned().unwrap_or_default();
        (!problems.has_errors()).then_some(Self { label: PackLabel { name, description }, wanted, settings, files })
    }
}
