//! The one validator. It checks a value against a [`Type`] and returns it in normal form: full ids, durations in
//! ticks, hooks as lists, defaults filled in. Checking a value that is already in normal form changes nothing.
//!
//! It reports every mistake and leaves [`Value::Invalid`] in its place, so nothing later trips on the same one.

mod hooks;
mod scalars;
mod tables;

use serde::de::DeserializeOwned;

use crate::schema::Type;
use crate::{Diagnostic, Diagnostics, Node, Origin, Scope, Use, Value, Vocabulary};

/// Checks values, and collects what is wrong with them.
pub struct Checker<'a> {
    vocabulary: &'a Vocabulary,
    /// Resolves names in values that come from no file.
    scope: &'a Scope,
    /// The kind and id of the definition being checked.
    pub(crate) subject: Option<(&'a str, &'a str)>,
    /// Whether a hook list was met, which will need linking.
    pub(crate) met_hooks: bool,
    /// Set where an earlier error may have swallowed a field, so that it is not reported as missing too.
    pub(crate) forgive_missing: bool,
    /// The names that were met, if they are asked for.
    pub(crate) uses: Option<Vec<Use>>,
    /// What was found wrong.
    pub problems: Diagnostics,
}

impl<'a> Checker<'a> {
    /// A checker for values that `scope` wrote. A value from a file is resolved in the scope of that file's mod.
    pub fn new(vocabulary: &'a Vocabulary, scope: &'a Scope) -> Self {
        Self {
            vocabulary,
            scope,
            subject: None,
            met_hooks: false,
            forgive_missing: false,
            uses: None,
            problems: Diagnostics::default(),
        }
    }

    /// Lets required fields be left out, for a table that changes only some fields of another.
    pub fn partial(self) -> Self {
        Self { forgive_missing: true, ..self }
    }

    /// Checks a value that messages call `label`.
    pub fn check(&mut self, node: &Node, ty: &Type, label: &str) -> Node {
        let value = match (ty.fitting(node), &node.value) {
            (_, Value::Invalid) | (Type::Any, _) => node.value.clone(),
            (Type::Hooks(role), _) => self.hooks(node, *role, label),
            (Type::Record(record), _) if node.is_table() => self.record(node, record, label),
            (Type::Map(key, value), _) if node.is_table() => self.map(node, key, value),
            (Type::List(item, length), _) if node.is_list() => {
                let items = node.items();
                if length.contains(items.len() as f64) {
                    Value::List(items.iter().map(|one| self.check(one, item, label)).collect())
                } else {
                    let message = format!("`{label}` must have {} entries, not {}", length.describe(), items.len());
                    self.invalid(Diagnostic::error(message).at(&node.origin))
                }
            }
            (ty, _) => self.scalar(node, ty, label),
        };
        Node::new(value, &node.origin)
    }

    /// The checked value, or the first thing wrong with it.
    pub fn check_one(mut self, node: &Node, ty: &Type, label: &str) -> Result<Node, Diagnostic> {
        let checked = self.check(node, ty, label);
        self.problems.into_iter().find(Diagnostic::is_error).map_or(Ok(checked), Err)
    }

    /// Checks and reads a key that a table may have.
    pub fn option<T: DeserializeOwned>(&mut self, table: &Node, key: &str, ty: &Type) -> Option<T> {
        self.check(table.get(key)?, ty, key).to().ok()
    }

    /// Reports each key of a table that is not among the known ones.
    pub fn only_keys(&mut self, table: &Node, what: &str, known: &[&str]) {
        for entry in table.entries().iter().filter(|entry| !known.contains(&entry.key.as_str())) {
            let error = Diagnostic::error(format!("unknown {what} `{}`", entry.key)).at(&entry.key_origin);
            self.report(error.suggest(&entry.key, known.iter().copied()));
        }
    }

    /// Records a problem.
    pub fn report(&mut self, problem: Diagnostic) {
        self.problems.push(match self.subject {
            Some((kind, id)) => problem.note(format!("in the {} `{id}`", crate::short_name(kind))),
            None => problem,
        });
    }

    fn note_use(&mut self, what: &str, written: &str, id: &str, origin: &Origin) {
        if let Some(uses) = &mut self.uses {
            uses.push(Use::new(crate::short_name(what), written, id, origin));
        }
    }

    pub(crate) fn warn_if_outdated(&mut self, kind: usize, name: &str, origin: &Origin) {
        if let Some(warning) = self.vocabulary.outdated(self.scope_of(origin), kind, name) {
            self.report(warning.at(origin));
        }
    }

    pub(crate) fn invalid(&mut self, problem: Diagnostic) -> Value {
        self.report(problem);
        Value::Invalid
    }

    /// Reports that a value is not what its place calls for.
    pub(crate) fn mismatch(&mut self, node: &Node, label: &str, expected: &str) -> Value {
        if node.value == Value::Invalid {
            return Value::Invalid;
        }
        let error = Diagnostic::error(format!("`{label}` must be {expected}, not {}", node.describe()));
        self.invalid(error.at(&node.origin))
    }

    pub(crate) fn vocabulary(&self) -> &'a Vocabulary {
        self.vocabulary
    }

    /// The scope of the mod that wrote a value.
    pub(crate) fn scope_of(&self, origin: &Origin) -> &'a Scope {
        match origin.owner() {
            Some(owner) if *owner != self.scope.id => self.vocabulary.mods.scope(owner).unwrap_or(self.scope),
            _ => self.scope,
        }
    }

    /// Reports a name that did not resolve, unless a failed script explains it.
    pub(crate) fn unresolved(&mut self, error: Diagnostic, name: &str, origin: &Origin) {
        if error.origin().file().is_some() {
            self.report(error.related(origin, "used here"));
        } else if !self.vocabulary.may_be_missing(self.scope_of(origin), name) {
            self.report(error.at(origin));
        }
    }
}
