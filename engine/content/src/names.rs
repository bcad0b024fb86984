//! How a name becomes a full id. One rule serves definitions, kinds, components, functions and events.

use crate::{Diagnostic, OrderedMap, Text};

/// The prefix of everything that Rust registers.
pub const ENGINE: &str = "engine";

/// Things by full id, in the order they were declared.
pub type NameMap<T> = OrderedMap<Text, T>;

/// A full id as authors write it: the engine's own go without their prefix.
pub fn short_name(id: &str) -> &str {
    id.strip_prefix("engine:").unwrap_or(id)
}

/// An id without its mod.
pub fn local_name(id: &str) -> &str {
    id.split_once(':').map_or(id, |(_, name)| name)
}

/// The mod in a full id.
pub fn owner_of(id: &str) -> Option<&str> {
    id.split_once(':').map(|(owner, _)| owner)
}

/// The known name that `written` is most likely a slip for.
pub fn nearest<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    nearest_by(written, known, |name| name)
}

fn nearest_by<'a>(
    written: &str,
    known: impl IntoIterator<Item = &'a str>,
    compared: impl Fn(&'a str) -> &'a str,
) -> Option<&'a str> {
    let written = written.trim().to_lowercase();
    let allowed = written.len().div_ceil(3).clamp(1, 4);
    known
        .into_iter()
        .filter(|name| compared(name).len().abs_diff(written.len()) <= allowed)
        .map(|name| (strsim::osa_distance(&written, &compared(name).to_lowercase()), name))
        .filter(|(distance, _)| *distance <= allowed)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, name)| name)
}

/// A mod, and the mods that its bare names can reach.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    /// The mod's id.
    pub id: Text,
    /// Its enabled direct dependencies, optional ones too.
    pub dependencies: Vec<Text>,
}

impl Scope {
    /// The scope of values that the engine wrote.
    pub fn engine() -> Self {
        Self { id: ENGINE.into(), dependencies: Vec::new() }
    }

    /// The full id that this mod gives to something it declares, if the name is a valid one.
    pub fn declare(&self, name: &str) -> Result<Text, Diagnostic> {
        let local = name.strip_prefix(self.id.as_str()).and_then(|rest| rest.strip_prefix(':')).unwrap_or(name);
        if local.contains(':') {
            let error = Diagnostic::error(format!("`{}` cannot define `{name}`, which is another mod's name", self.id));
            return Err(error.help("only a patch changes another mod's content, and an override its functions"));
        }
        if local.is_empty() || !local.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-') {
            return Err(Diagnostic::error(format!("`{name}` is not a valid name")).help("use letters, digits, _ and -"));
        }
        Ok(qualify(&self.id, local))
    }

    /// Whether a bare name in this mod can mean something of `owner`'s.
    pub fn reaches(&self, owner: &str) -> bool {
        owner == self.id || owner == ENGINE || self.dependencies.iter().any(|id| id == owner)
    }

    /// The position of a name: this mod's, else that of the one dependency that has it, else the engine's.
    /// An unknown name is `None`; an ambiguous one is an error.
    pub fn find<T>(&self, name: &str, names: &NameMap<T>) -> Result<Option<usize>, Diagnostic> {
        if name.contains(':') {
            return Ok(names.get_index_of(name));
        }
        let position = |owner: &str| names.get_index_of(&qualify(owner, name));
        if let Some(own) = position(&self.id) {
            return Ok(Some(own));
        }
        let mut found = self.dependencies.iter().filter_map(|owner| position(owner));
        match (found.next(), found.next()) {
            (Some(first), Some(second)) => {
                let ids: Vec<&str> =
                    [first, second].into_iter().chain(found).map(|at| key(names, at).as_str()).collect();
                let error = Diagnostic::error(format!("`{name}` could mean `{}`", ids.join("` or `")));
                Err(error.help("write the full id"))
            }
            (first, _) => Ok(first.or_else(|| position(ENGINE))),
        }
    }

    /// Like [`Scope::find`], but an unknown name is an error that offers the nearest `what`.
    pub fn resolve<T>(&self, what: &str, name: &str, names: &NameMap<T>) -> Result<usize, Diagnostic> {
        self.find(name, names)?.ok_or_else(|| self.unknown(what, name, names))
    }

    /// Like [`Scope::resolve`], but gives the full id.
    pub fn full_id<'n, T>(&self, what: &str, name: &str, names: &'n NameMap<T>) -> Result<&'n Text, Diagnostic> {
        self.resolve(what, name, names).map(|position| key(names, position))
    }

    pub(crate) fn unknown<T>(&self, what: &str, name: &str, names: &NameMap<T>) -> Diagnostic {
        let error = Diagnostic::error(format!("unknown {what} `{name}`"));
        let ids = || names.keys().map(Text::as_str);
        let local = local_name(name);
        let searched = |owner: &str| owner_of(name).map_or_else(|| self.reaches(owner), |named| named == owner);
        let near = nearest_by(local, ids().filter(|id| owner_of(id).is_some_and(searched)), local_name);
        let namesake = || ids().find(|id| local_name(id) == local);
        match (near, owner_of(name)) {
            (Some(id), _) => error.help(format!("did you mean `{}`?", short_name(id))),
            (None, Some(_)) => match nearest(name, ids().filter(|id| local_name(id) == local)).or_else(namesake) {
                Some(id) => error.help(format!("did you mean `{}`?", short_name(id))),
                None => error,
            },
            (None, None) => match namesake() {
                Some(id) => error.help(format!(
                    "`{id}` exists; add `{}` to [dependencies] in mod.toml",
                    owner_of(id).unwrap_or_default()
                )),
                None => error,
            },
        }
    }
}

/// The full id of a mod's name.
pub fn qualify(owner: &str, name: &str) -> Text {
    let mut id = smol_str::SmolStrBuilder::new();
    for part in [owner, ":", name] {
        id.push_str(part);
    }
    id.finish()
}

pub(crate) fn key<T>(names: &NameMap<T>, position: usize) -> &Text {
    names.get_index(position).expect("positions come from this map").0
}
