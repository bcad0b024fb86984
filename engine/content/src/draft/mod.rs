//! Content in the making. The runtime fills a draft (TOML, importers, `content.lua`) and then finishes it.

mod apply;
mod declarations;
mod history;
mod operators;
mod read;
mod resolve;
mod survey;

use std::sync::Arc;

use wildmatch::WildMatch;

pub use history::HistoryEntry;
pub use read::ParseCache;
pub(crate) use resolve::Resolver;
pub(crate) use survey::declared_uses;

use crate::mods::Mod;
use crate::names::{key, owner_of};
use crate::schema::Type;
use crate::vocabulary::Status;
use crate::{
    Checker, Content, Diagnostic, Diagnostics, Entry, Node, OrderedMap, Scope, Text, Value, Vocabulary, short_name,
};

/// Keys of a definition that are about it, rather than fields of it.
const HEADER_KEYS: [&str; 3] = ["extends", "abstract", "when"];

/// When a patch applies: in load order, with all of those from `content.finally` after the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Turn {
    /// Whether it comes from `content.finally`.
    pub finally: bool,
    /// The place of its mod in the load order.
    pub position: usize,
}

impl Turn {
    /// After every patch.
    pub const LAST: Self = Self { finally: true, position: usize::MAX };
}

/// A patch as written: the entry's key is its target, and its value holds the operators.
#[derive(Clone, Debug)]
pub(crate) struct Patch {
    turn: Turn,
    written: Arc<Entry>,
}

/// The definitions and patches of one kind, as written.
#[derive(Clone, Debug, Default)]
pub(crate) struct Written {
    /// In the order of the kind's ids. An entry's key is the name, and its value holds the fields.
    pub definitions: Vec<Arc<Entry>>,
    patches: Vec<Patch>,
    /// Positions in `patches` by the target as written, which is a full id or a bare name.
    patches_by_target: OrderedMap<Text, Vec<usize>>,
    /// The patches with `*`, by the mod that their pattern starts with; under `""` if it could match any mod's ids.
    patterns: OrderedMap<Text, Vec<(usize, WildMatch)>>,
}

/// Definitions and patches as written, not yet applied or checked.
pub struct Draft {
    /// The names so far.
    pub vocabulary: Vocabulary,
    /// In the order of the vocabulary's kinds.
    written: Vec<Written>,
}

impl Draft {
    /// Adds a definition of `owner`'s. `written` has its name and its fields.
    pub fn define(&mut self, owner: &Mod, kind: usize, written: Arc<Entry>, problems: &mut Diagnostics) {
        let Entry { key: name, key_origin, node } = &*written;
        let Some(id) = problems.keep(owner.scope.declare(name).map_err(|error| error.at(key_origin))) else { return };
        let what = short_name(self.vocabulary.kind_id(kind));
        if !node.is_table() && node.value != Value::Invalid {
            let error = Diagnostic::error(format!("the {what} `{name}` must be a table, not {}", node.describe()));
            return problems.push(error.at(key_origin).help(format!("a definition starts with [{what}.NAME]")));
        }
        let mut checker = Checker::new(&self.vocabulary, &owner.scope);
        let enabled = holds(node.get("when"), owner, &mut checker);
        let is_template = checker.option(node, "abstract", &Type::Boolean).unwrap_or(false);
        problems.extend(checker.problems);
        if !enabled {
            return;
        }
        if let Some(first) = self.vocabulary.kinds[kind].ids.get_index_of(&id) {
            let error = Diagnostic::error(format!("the {what} `{id}` is defined twice")).at(key_origin);
            let first = &self.written[kind].definitions[first].key_origin;
            return problems.push(error.related(first, "first here").help("rename one, or change it with a patch"));
        }
        self.vocabulary.kinds[kind].ids.insert(id, if is_template { Status::Template } else { Status::Defined });
        self.written[kind].definitions.push(written);
    }

    /// Adds a patch of `owner`'s. `written` has its target and its operators.
    pub fn patch(&mut self, owner: &Mod, turn: Turn, kind: usize, written: Arc<Entry>, problems: &mut Diagnostics) {
        let mut checker = Checker::new(&self.vocabulary, &owner.scope);
        let enabled = holds(written.node.get("when"), owner, &mut checker);
        problems.extend(checker.problems);
        if enabled {
            let Written { patches, patches_by_target, patterns, .. } = &mut self.written[kind];
            match written.key.split_once('*') {
                None => patches_by_target.entry(written.key.clone()).or_default().push(patches.len()),
                Some((start, _)) => {
                    let pattern = (patches.len(), WildMatch::new(&written.key));
                    patterns.entry(owner_of(start).unwrap_or_default().into()).or_default().push(pattern);
                }
            }
            patches.push(Patch { turn, written });
        }
    }

    /// A definition as it stands so far, with the patches up to `turn`. Its mistakes wait for [`Draft::finish`].
    pub fn preview(&self, scope: &Scope, turn: Turn, kind: usize, name: &str) -> Result<Option<Node>, Diagnostic> {
        let Some(position) = self.vocabulary.find(scope, kind, name)? else { return Ok(None) };
        Ok(self.resolver(kind, turn).usable_value(position))
    }

    /// The ids of a kind so far, in the order they were defined, without templates and what any patch deletes.
    pub fn ids(&self, kind: usize) -> Vec<&Text> {
        let (resolver, ids) = (self.resolver(kind, Turn::LAST), &self.vocabulary.kinds[kind].ids);
        let mut usable: Vec<usize> = (0..ids.len()).filter(|&position| resolver.is_usable(position)).collect();
        // `content.lua` defines after all TOML is read, but its definitions belong with their mod's.
        let owner = |position: usize| self.written[kind].definitions[position].key_origin.owner();
        usable.sort_by_cached_key(|&position| owner(position).and_then(|owner| self.vocabulary.mods.position(owner)));
        usable.into_iter().map(|position| key(ids, position)).collect()
    }

    fn resolver(&self, kind: usize, turn: Turn) -> Resolver<'_> {
        Resolver::new(&self.vocabulary, kind, &self.written[kind], turn)
    }

    /// Aims the patches that name a renamed definition at its new name.
    fn follow_renames(&mut self, kind: usize, problems: &mut Diagnostics) {
        let (vocabulary, Written { patches, patches_by_target, .. }) = (&self.vocabulary, &mut self.written[kind]);
        for (position, Patch { written, .. }) in patches.iter().enumerate() {
            if !vocabulary.kinds[kind].old_names.is_empty()
                && let Some(scope) = written.key_origin.owner().and_then(|owner| vocabulary.mods.scope(owner))
                && let Some(warning) = vocabulary.outdated(scope, kind, &written.key)
                && let Ok(Some(target)) = vocabulary.find(scope, kind, &written.key)
            {
                problems.push(warning.at(&written.key_origin));
                patches_by_target.entry(key(&vocabulary.kinds[kind].ids, target).clone()).or_default().push(position);
            }
        }
    }

    /// Applies inheritance and patches, and checks what they make.
    pub fn finish(mut self, problems: &mut Diagnostics) -> Content {
        for kind in 0..self.written.len() {
            self.follow_renames(kind, problems);
            for (position, patch) in self.resolver(kind, Turn::LAST).deletions() {
                self.vocabulary.kinds[kind].ids[position] = Status::Deleted(Box::new(patch));
            }
        }
        declarations::check_defaults(&self.vocabulary, problems);
        let definitions =
            (0..self.written.len()).map(|kind| self.resolver(kind, Turn::LAST).finish(problems)).collect();
        Content { vocabulary: self.vocabulary, written: self.written, definitions }
    }
}

/// Whether a `when` holds: the name of a mod, a table of settings, or a list of those.
fn holds(when: Option<&Node>, owner: &Mod, checker: &mut Checker<'_>) -> bool {
    let Some(when) = when else { return true };
    let mods = &checker.vocabulary().mods;
    let mut all = true;
    for part in if when.is_list() { when.items() } else { std::slice::from_ref(when) } {
        match part.as_str() {
            Some(id) if mods.get(id).is_none() && owner.settings.contains_key(id) => {
                let error = Diagnostic::error(format!("`{id}` is a setting, not a mod")).at(&part.origin);
                checker.report(error.help(format!("write {{ {id} = true }}, or the value that it must have")));
            }
            Some(id) => all &= mods.get(id).is_some(),
            None if !part.is_table() => drop(checker.mismatch(part, "when", "a mod's id or a table of settings")),
            None => {}
        }
        for Entry { key, key_origin, node: wanted } in part.entries() {
            match owner.setting(key) {
                Ok(value) if wanted.as_f64().is_some() && value.as_f64().is_some() => all &= value == wanted,
                Ok(value) if std::mem::discriminant(&value.value) == std::mem::discriminant(&wanted.value) => {
                    all &= value == wanted
                }
                Ok(value) => {
                    drop(checker.mismatch(wanted, key, &format!("of the same type as the setting, now {value}")))
                }
                Err(unknown) => checker.report(unknown.at(key_origin)),
            }
        }
    }
    all
}
