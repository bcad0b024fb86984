//! `mod.toml`: its declaration, and reading it into a checked [`Manifest`].

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use schemars::JsonSchema;
use semver::{Version, VersionReq};

use super::settings::{Setting, SettingFile};
use crate::schema::Type;
use crate::tree::parse_toml;
use crate::{
    Checker, Diagnostic, Diagnostics, ENGINE, NameMap, Node, Origin, Scope, SourceFile, Text, Value, Vocabulary,
};

/// A mod's `mod.toml`: who it is, and what it needs.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "declares the format; values are read from the checked tree, which has their lines")]
pub struct ManifestFile {
    /// The prefix of everything that the mod defines: lower-case letters, digits and _.
    id: String,
    /// A semantic version. "1.0" means 1.0.0.
    version: String,
    /// The name shown to players.
    name: Option<String>,
    /// What the mod does, in a sentence or two.
    description: Option<String>,
    /// Who made it.
    authors: Option<Vec<String>>,
    /// The oldest version of the engine that it runs on.
    engine: Option<String>,
    /// Mods that load first if they are enabled. Unlike a dependency, this gives no reach to bare names.
    load_after: Option<Vec<String>>,
    /// Mods that it builds on, each with a version requirement as Cargo writes them, such as "*" or "^2".
    dependencies: Option<BTreeMap<String, DependencyFile>>,
    /// Mods that cannot be enabled with it, each with the versions that conflict.
    conflicts: Option<BTreeMap<String, String>>,
    /// Values that players and packs can change.
    settings: Option<BTreeMap<String, SettingFile>>,
}

#[derive(JsonSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "declares the format")]
enum DependencyFile {
    Version(String),
    Detailed {
        /// The versions that will do. Any, if left out.
        version: Option<String>,
        /// An optional dependency is never pulled in. If it is enabled, it must match and loads first.
        optional: Option<bool>,
    },
}

/// A condition on another mod's version.
#[derive(Clone, Debug)]
pub struct Requirement {
    /// The other mod.
    pub id: Text,
    /// Whether the other mod may be absent.
    pub optional: bool,
    /// Where it is written.
    pub origin: Origin,
    pub(super) versions: VersionReq,
}

impl Requirement {
    pub(super) fn any(id: Text, origin: &Origin) -> Self {
        Self { id, optional: false, origin: origin.clone(), versions: VersionReq::STAR }
    }

    /// Reads `"^2"` or `{ version = "^2", optional = true }`.
    pub(super) fn read(id: &str, written: &Node, origin: &Origin, problems: &mut Diagnostics) -> Self {
        let parsed = written.get("version").unwrap_or(written).as_str().map(|text| {
            VersionReq::parse(text).map_err(|error| {
                Diagnostic::error(format!("\"{text}\" is not a version requirement: {error}"))
                    .at(origin)
                    .help("write one such as \"*\", \"^1.2\", \"=1.0.0\" or \">=1.2, <2\"")
            })
        });
        Self {
            versions: parsed.and_then(|parsed| problems.keep(parsed)).unwrap_or_default(),
            optional: written.get("optional").is_some_and(|optional| optional.value == Value::Bool(true)),
            ..Self::any(id.into(), origin)
        }
    }

    /// Unlike in Cargo, `*` takes a pre-release too: a mod that is installed was chosen on purpose.
    pub(super) fn matches(&self, version: &Version) -> bool {
        self.versions == VersionReq::STAR || self.versions.matches(version)
    }
}

/// What a valid `mod.toml` says.
#[derive(Clone, Debug)]
pub struct Manifest {
    /// The mod's id.
    pub id: Text,
    /// Its version.
    pub version: Version,
    /// Its name for players; the id if it has none.
    pub name: String,
    /// Where its version is written.
    pub origin: Origin,
    /// The mods that it builds on.
    pub dependencies: Vec<Requirement>,
    pub(super) conflicts: Vec<Requirement>,
    pub(super) load_after: Vec<(Text, Origin)>,
    pub(super) engine: Option<(Version, Origin)>,
    pub(super) settings: NameMap<Setting>,
}

/// A manifest that did not read, with its id if that much did.
pub(super) type Unreadable = (Option<Text>, Diagnostics);

impl Manifest {
    pub(super) fn read(file: &Arc<SourceFile>) -> Result<Self, Unreadable> {
        static TYPE: LazyLock<Type> = LazyLock::new(Type::of::<ManifestFile>);
        let mut problems = Diagnostics::default();
        let root = read_checked(file, &TYPE, "mod.toml", &mut problems);
        let field = |name: &str| root.get(name).filter(|node| node.as_str().is_some());
        let mut version = |name: &str| {
            let node = field(name)?;
            Some((
                problems.keep(parse_version(node.as_str()?).map_err(|error| error.at(&node.origin)))?,
                node.origin.clone(),
            ))
        };
        let (version, engine) = (version("version"), version("engine"));
        let id = field("id").and_then(|node| problems.keep(valid_id(node)));
        let entries = |name: &str| root.get(name).map_or(&[][..], Node::entries).iter();
        let [dependencies, conflicts] = ["dependencies", "conflicts"].map(|table| {
            entries(table)
                .map(|entry| Requirement::read(&entry.key, &entry.node, &entry.key_origin, &mut problems))
                .collect()
        });
        let settings =
            entries("settings").map(|entry| (entry.key.clone(), Setting::read(entry, &mut problems))).collect();
        let after = root.get("load_after").map_or(&[][..], Node::items).iter();
        let load_after = after.filter_map(|node| Some((node.as_str()?.into(), node.origin.clone()))).collect();
        match (id, version) {
            (Some(id), Some((version, origin))) if !problems.has_errors() => {
                let name = field("name").and_then(Node::as_str).unwrap_or(&id).to_owned();
                Ok(Self { id, version, name, origin, dependencies, conflicts, load_after, engine, settings })
            }
            (id, _) => Err((id, problems)),
        }
    }

    /// The mods that it loads after, each with where that is declared and whether the mod is required.
    pub(super) fn predecessors(&self) -> impl Iterator<Item = (&Text, &Origin, bool)> {
        let dependencies = self.dependencies.iter().map(|needed| (&needed.id, &needed.origin, !needed.optional));
        dependencies.chain(self.load_after.iter().map(|(id, origin)| (id, origin, false)))
    }
}

/// Parses a file that names no content, and checks it against its type.
pub(super) fn read_checked(file: &Arc<SourceFile>, ty: &Type, label: &str, problems: &mut Diagnostics) -> Node {
    let parsed = parse_toml(file, problems);
    check_alone(&parsed, ty, label, problems)
}

/// Checks a value that names no content.
pub(super) fn check_alone(node: &Node, ty: &Type, label: &str, problems: &mut Diagnostics) -> Node {
    static EMPTY: LazyLock<(Vocabulary, Scope)> = LazyLock::new(|| (Vocabulary::default(), Scope::engine()));
    let mut checker = Checker::new(&EMPTY.0, &EMPTY.1);
    checker.forgive_missing = problems.has_errors();
    let checked = checker.check(node, ty, label);
    problems.extend(checker.problems);
    checked
}

fn valid_id(node: &Node) -> Result<Text, Diagnostic> {
    let id = node.as_str().unwrap_or_default();
    let allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_';
    if id == ENGINE {
        Err(Diagnostic::error("the id `engine` is the engine's own").at(&node.origin))
    } else if id.is_empty() || !id.chars().all(allowed) {
        let mended: String = id.to_lowercase().chars().map(|c| if allowed(c) { c } else { '_' }).collect();
        let error = Diagnostic::error(format!("\"{id}\" is not a valid mod id")).at(&node.origin);
        Err(error.help(format!("use lower-case letters, digits and _, as in \"{mended}\"")))
    } else {
        Ok(id.into())
    }
}

/// Reads a semantic version whose trailing zeros may be left out.
pub fn parse_version(written: &str) -> Result<Version, Diagnostic> {
    let text = written.trim().trim_start_matches(['v', 'V']);
    let (numbers, rest) = text.split_at(text.find(['-', '+']).unwrap_or(text.len()));
    let zeros = ".0".repeat(2usize.saturating_sub(numbers.matches('.').count()));
    Version::parse(&format!("{numbers}{zeros}{rest}")).map_err(|error| {
        Diagnostic::error(format!("\"{written}\" is not a version: {error}")).help("write one such as \"1.0.0\"")
    })
}
