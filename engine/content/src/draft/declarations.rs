//! Kinds and components that mods declare. All are named before any is read, so they can refer to each other.

use std::sync::Arc;

use super::read::Parsed;
use super::{HEADER_KEYS, holds};
use crate::mods::Mod;
use crate::schema::{Record, Type};
use crate::{Checker, ComponentType, Diagnostic, Diagnostics, Entry, KindType, Node, Scope, Text, Vocabulary};

pub(super) fn declare(vocabulary: &mut Vocabulary, files: &[(usize, Arc<Parsed>)], problems: &mut Diagnostics) {
    let mods = vocabulary.mods.clone();
    let all = |pick: fn(&Parsed) -> &Vec<Entry>| {
        let mods = &mods;
        files.iter().flat_map(move |(position, parsed)| pick(parsed).iter().map(move |entry| (&mods[*position], entry)))
    };
    let mut kinds = Vec::new();
    for (owner, entry) in all(|parsed| &parsed.kinds) {
        let first = |id: &str| vocabulary.kinds.get(id).map(|first| first.origin.clone());
        if let Some(id) = new_name("kind", owner, entry, vocabulary, first, problems) {
            vocabulary.kinds.insert(id.clone(), KindType::new(Record::default(), entry.key_origin.clone()));
            kinds.push((id, owner, entry));
        }
    }
    for (id, owner, entry) in kinds {
        let mut checker = Checker::new(vocabulary, &owner.scope);
        checker.only_keys(&entry.node, "key", &["doc", "fields", "when"]);
        let record = record(&entry.node, "fields", &mut checker);
        for reserved in HEADER_KEYS.iter().filter_map(|key| entry.node.get("fields")?.entry(key)) {
            let message = format!("a field cannot be named `{}`, which every definition has", reserved.key);
            checker.report(Diagnostic::error(message).at(&reserved.key_origin));
        }
        problems.extend(checker.problems);
        vocabulary.kinds.insert(id, KindType::new(record, entry.key_origin.clone()));
    }
    for (owner, entry) in all(|parsed| &parsed.components) {
        let first = |id: &str| vocabulary.components.get(id).map(|first| first.origin.clone());
        let Some(id) = new_name("component", owner, entry, vocabulary, first, problems) else { continue };
        let mut checker = Checker::new(vocabulary, &owner.scope);
        checker.only_keys(&entry.node, "key", &["doc", "fields", "state", "when"]);
        let mut read = |part| Type::Record(Arc::new(record(&entry.node, part, &mut checker)));
        let (ty, state) = (read("fields"), entry.node.get("state").map(|_| read("state")));
        problems.extend(checker.problems);
        let carriers = vocabulary.object_kinds.clone();
        vocabulary.components.insert(id, ComponentType { ty, state, carriers, origin: entry.key_origin.clone() });
    }
    vocabulary.attach_components();
}

/// The full id for a declaration that is enabled, valid and new.
fn new_name(
    what: &str,
    owner: &Mod,
    Entry { key, key_origin, node }: &Entry,
    vocabulary: &Vocabulary,
    first: impl Fn(&str) -> Option<crate::Origin>,
    problems: &mut Diagnostics,
) -> Option<Text> {
    let mut checker = Checker::new(vocabulary, &owner.scope);
    let enabled = holds(node.get("when"), owner, &mut checker);
    if !node.is_table() {
        checker.mismatch(node, key, "a table");
    }
    problems.extend(checker.problems);
    let id = owner.scope.declare(key).and_then(|id| match first(&id).filter(|_| enabled) {
        Some(first) => {
            Err(Diagnostic::error(format!("the {what} `{id}` is declared twice")).related(&first, "first here"))
        }
        None if ["kind", "component", "patch"].contains(&key.as_str()) => {
            Err(Diagnostic::error(format!("a {what} cannot be named `{key}`")))
        }
        None => Ok(id),
    });
    problems.keep(id.map_err(|error| error.at(key_origin))).filter(|_| enabled)
}

fn record(declaration: &Node, part: &str, checker: &mut Checker<'_>) -> Record {
    let doc = checker.option(declaration, "doc", &Type::String).unwrap_or_default();
    Record { doc, ..declaration.get(part).map(|fields| Record::declared(fields, checker)).unwrap_or_default() }
}

/// Checks the defaults of mods' fields, whether or not a definition uses them. They may name definitions.
pub(super) fn check_defaults(vocabulary: &Vocabulary, problems: &mut Diagnostics) {
    let scope = Scope::engine();
    let mut checker = Checker::new(vocabulary, &scope);
    let components =
        vocabulary.components.values().flat_map(|component| [&component.ty].into_iter().chain(&component.state));
    let records = vocabulary.kinds.values().map(|kind| &kind.ty).chain(components).filter_map(Type::as_record);
    for field in records.flat_map(|record| &record.fields) {
        if let Some(default) = &field.default {
            checker.check(default, &field.ty, &field.name);
        }
    }
    problems.extend(checker.problems);
}
