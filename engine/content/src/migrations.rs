//! Mods' `migrations` folders: what each version renames, and which scripts bring a game up to date.

use semver::Version;

use crate::mods::{Mod, parse_version};
use crate::schema::Type;
use crate::tree::parse_toml;
use crate::{
    Checker, Diagnostic, Diagnostics, Entry, NameMap, OrderedMap, Origin, Role, Scope, Text, Vocabulary, local_name,
    owner_of, qualify, short_name,
};

/// What can be renamed besides definitions.
const OTHER_NAMES: [&str; 4] = ["condition", "effect", "command", "component"];

/// One file of a mod's `migrations` folder.
#[derive(Clone, Debug)]
pub struct Migration {
    /// The mod.
    pub owner: Text,
    /// The version that it is named for.
    pub version: Version,
    /// Its path within the mod, if it is a script.
    pub script: Option<String>,
    /// What it renames, all at once.
    pub renames: Vec<Rename>,
}

/// One line under `[rename.KIND]`.
#[derive(Clone, Debug)]
pub struct Rename {
    /// A kind's short name, a function's role, or `component`.
    pub what: Text,
    /// The full id before.
    pub old: Text,
    /// The full id after.
    pub new: Text,
    /// The full id after every later migration too.
    pub latest: Text,
    /// Where it is written.
    pub origin: Origin,
}

impl Rename {
    /// The warning for a use of the old name.
    pub fn warning(&self) -> Diagnostic {
        outdated(&self.what, &self.old, &self.latest, &self.origin)
    }

    /// Whether a definition has the old name now, as after a swap.
    pub fn is_reused(&self, vocabulary: &Vocabulary) -> bool {
        Self { latest: self.old.clone(), ..self.clone() }.has_target(vocabulary)
    }

    /// Whether the name that it leads to is in use. Until it is, the rename waits, so that a slip in it loses nothing.
    pub fn has_target(&self, vocabulary: &Vocabulary) -> bool {
        match self.what.as_str() {
            what if let Some(role) = Role::named(what) => vocabulary.functions(role).contains_key(&self.latest),
            "component" => vocabulary.components.contains_key(&self.latest),
            kind => kind_position(vocabulary, kind)
                .is_some_and(|kind| vocabulary.kinds[kind].ids.contains_key(&self.latest)),
        }
    }
}

impl Vocabulary {
    /// For the name of a function or a component that is not among `names`, the rename that leads to one that is.
    pub fn renamed<T>(&self, scope: &Scope, what: &str, name: &str, names: &NameMap<T>) -> Option<&Rename> {
        let is_meant = |old: &str| {
            old == name || (local_name(old) == name && owner_of(old).is_some_and(|owner| scope.reaches(owner)))
        };
        let mut renames = self.migrations.iter().flat_map(|migration| &migration.renames);
        let found = renames.rfind(|it| it.what == what && is_meant(&it.old) && names.contains_key(&it.latest))?;
        scope.find(name, names).ok()?.is_none().then_some(found)
    }

    /// The position of the function or component that a mod means by a name, which may be an old one.
    pub fn resolve<T>(&self, scope: &Scope, what: &str, name: &str, names: &NameMap<T>) -> Result<usize, Diagnostic> {
        scope.resolve(what, self.renamed(scope, what, name, names).map_or(name, |rename| &rename.latest), names)
    }
}

pub(crate) fn outdated(what: &str, old: &str, new: &str, origin: &Origin) -> Diagnostic {
    let warning = Diagnostic::warning(format!("the {what} `{old}` has been renamed to `{new}`"));
    warning.related(origin, "renamed here").help(format!("write `{new}`"))
}

fn kind_position(vocabulary: &Vocabulary, short: &str) -> Option<usize> {
    vocabulary.kind(&crate::Scope::engine(), short).ok()
}

/// Reads every mod's migrations into a vocabulary that has its kinds, and makes the old names lead to the new.
pub(crate) fn read(vocabulary: &mut Vocabulary, problems: &mut Diagnostics) {
    let mods = vocabulary.mods.clone();
    let mut all: Vec<Migration> = mods.iter().flat_map(|owner| of_mod(owner, vocabulary, problems)).collect();
    let mut latest = OrderedMap::<(Text, Text), Text>::default();
    for migration in all.iter_mut().rev() {
        for rename in &mut migration.renames {
            rename.latest = latest.get(&(rename.what.clone(), rename.new.clone())).unwrap_or(&rename.new).clone();
        }
        latest.extend(migration.renames.iter().map(|it| ((it.what.clone(), it.old.clone()), it.latest.clone())));
    }
    for rename in all.iter().flat_map(|migration| &migration.renames) {
        if let Some(kind) = kind_position(vocabulary, &rename.what).filter(|_| !OTHER_NAMES.contains(&&*rename.what)) {
            vocabulary.kinds[kind].old_names.insert(rename.old.clone(), (rename.latest.clone(), rename.origin.clone()));
        }
    }
    vocabulary.migrations = all;
}

/// Oldest first.
fn of_mod(owner: &Mod, vocabulary: &Vocabulary, problems: &mut Diagnostics) -> Vec<Migration> {
    let mut all: Vec<(Migration, &str)> = Vec::new();
    for path in ["toml", "lua"].into_iter().flat_map(|extension| owner.files.with_extension("migrations/", extension)) {
        let (stem, extension) = path["migrations/".len()..].rsplit_once('.').unwrap_or_default();
        // Scripts may keep what they share in a folder below, and an editor makes a file before its author fills it.
        let file = problems.keep(owner.files.source(owner.id(), path));
        let Some(file) = file.filter(|file| !stem.contains('/') && !file.text.trim().is_empty()) else { continue };
        let misnamed = |cause: String| Diagnostic::error(cause).at(&Origin::new(&file, 0..0));
        let version = parse_version(stem).map_err(|_| {
            misnamed(format!("`{path}` is not named for a version")).help(format!("name it like `1.1.0.{extension}`"))
        });
        let Some(version) = problems.keep(version) else { continue };
        let script = extension.eq_ignore_ascii_case("lua").then(|| path.to_owned());
        if let Some((_, twin)) =
            all.iter().find(|(it, _)| it.version == version && it.script.is_some() == script.is_some())
        {
            problems.push(misnamed(format!("`{path}` and `{twin}` are for the same version")));
        }
        let mut renames = Vec::new();
        if script.is_none() {
            let (root, mut checker) = (parse_toml(&file, problems), Checker::new(vocabulary, &owner.scope));
            checker.only_keys(&root, "section", &["rename"]);
            let names = Type::Map(Box::new(Type::String), Box::new(Type::String));
            let sections = root
                .get("rename")
                .map(|it| checker.check(it, &Type::Map(Box::new(Type::String), Box::new(names)), "rename"));
            problems.extend(checker.problems);
            for section in sections.unwrap_or_default().entries() {
                renames.extend(of_section(owner, section, vocabulary, problems));
            }
        }
        all.push((Migration { owner: owner.id().clone(), version, script, renames }, path));
    }
    all.sort_by(|one, other| one.0.version.cmp(&other.0.version));
    all.into_iter().map(|(migration, _)| migration).collect()
}

fn of_section(owner: &Mod, section: &Entry, vocabulary: &Vocabulary, problems: &mut Diagnostics) -> Vec<Rename> {
    let what = match owner.scope.full_id("kind", &section.key, &vocabulary.kinds) {
        _ if OTHER_NAMES.contains(&&*section.key) => Ok(section.key.as_str()),
        kind => kind.map(|kind| short_name(kind)).map_err(|error| error.at(&section.key_origin)),
    };
    let Some(what) = problems.keep(what) else { return Vec::new() };
    let rename = |Entry { key, key_origin, node }: &Entry| {
        let old = problems.keep(owner.scope.declare(key).map_err(|error| error.at(key_origin)))?;
        let new = node.as_str().map(|new| if new.contains(':') { new.into() } else { qualify(owner.id(), new) })?;
        Some(Rename { what: what.into(), old, latest: new.clone(), new, origin: node.origin.clone() })
    };
    section.node.entries().iter().filter_map(rename).collect()
}

/// Warns of each rename that leads nowhere. All functions must be registered.
pub(crate) fn check_targets(vocabulary: &Vocabulary, problems: &mut Diagnostics) {
    let renames = vocabulary.migrations.iter().flat_map(|migration| &migration.renames);
    for Rename { what, old, latest, origin, .. } in renames.filter(|rename| !rename.has_target(vocabulary)) {
        let warning = Diagnostic::warning(format!("`{old}` is renamed to the {what} `{latest}`, which does not exist"));
        let known = kind_position(vocabulary, what).into_iter().flat_map(|kind| vocabulary.kinds[kind].ids.keys());
        let warning = warning.at(origin).note("saved games keep the old name until it does");
        problems.push(warning.suggest(latest, known.map(Text::as_str)));
    }
}
