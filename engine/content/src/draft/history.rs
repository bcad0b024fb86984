//! What happened to a definition on the way to its value: the record behind `explain` and conflict warnings.

use super::Resolver;
use super::apply::find;
use super::operators::{Change, Step};
use crate::schema::Type;
use crate::{Checker, Diagnostic, Entry, Node, Origin, Value};

/// One write to one field.
#[derive(Clone, Debug)]
pub struct HistoryEntry {
    /// The field's dotted path.
    pub field: String,
    /// What was done, such as `default`, `defined in base:crate` or `multiply by 2, patching base:*`.
    pub action: String,
    /// Where. A default of the engine's is nowhere.
    pub origin: Origin,
    /// The field's value afterwards.
    pub value: Node,
}

/// Follows one definition while it is built. Whole histories are kept only on request, as they are seldom read.
#[derive(Default)]
pub(super) struct Trail {
    entries: Option<Vec<HistoryEntry>>,
    /// Each `set` by a patch, with its field.
    setters: Vec<(String, Node)>,
}

impl Trail {
    pub(super) fn record(&mut self, step: &Step, root: &mut Node, source: &str, is_patch: bool) {
        let Some(entries) = &mut self.entries else { return };
        let value = find(root, &step.path).map_or_else(Node::default, |value| value.clone());
        let action = match &step.change {
            // The keys of the table that follow say more.
            Change::Set(set) if matches!(set.value, Value::Table(_)) => return,
            Change::Set(_) if !is_patch => format!("defined in {source}"),
            Change::Set(_) => "set".into(),
            Change::Unset { .. } => "unset".into(),
            Change::Arithmetic { multiply: true, operand, .. } => format!("multiply by {operand}"),
            Change::Arithmetic { operand, .. } => format!("add {operand}"),
            Change::Edit(pattern, _) => format!("edit {}", pattern.node),
            Change::Remove(pattern) => format!("remove {}", pattern.node),
            Change::Append(_) => "append".into(),
        };
        let action = if is_patch { format!("{action}, patching {source}") } else { action };
        entries.push(HistoryEntry { field: step.field(), action, origin: step.origin.clone(), value });
    }

    /// Gives every absent field its default, in the value and in the records within it.
    pub(super) fn defaults(&mut self, mut value: Node, ty: &Type, checker: &mut Checker<'_>) -> Node {
        self.fill(&mut value, ty, "", checker);
        value
    }

    fn fill(&mut self, node: &mut Node, ty: &Type, path: &str, checker: &mut Checker<'_>) {
        let (Type::Record(record), true) = (ty.fitting(node), node.is_table()) else { return };
        for field in &record.fields {
            let Some(default) = field.default.as_ref().filter(|_| node.get(&field.name).is_none()) else { continue };
            let value = checker.check(default, &field.ty, &field.name);
            if let Some(entries) = &mut self.entries {
                record_default(entries, format!("{path}{}", field.name), &value);
            }
            node.edit_entries(|entries| entries.push(Entry::new(field.name.clone(), value)));
        }
        let Value::Table(entries) = &mut node.value else { return };
        for entry in entries.iter_mut().filter(|entry| matches!(entry.node.value, Value::Table(_))) {
            if let Some((_, inner)) = checker.child(ty, &entry.key, &Origin::default()) {
                let path = if self.entries.is_some() { format!("{path}{}.", entry.key) } else { String::new() };
                self.fill(&mut entry.node, &inner, &path, checker);
            }
        }
    }

    /// A child's patch is meant to differ from its parent's.
    pub(super) fn forget_setters(&mut self) {
        self.setters.clear();
    }

    /// Warns if a patch overwrites what an unrelated mod's patch set.
    pub(super) fn warn_of_conflict(&mut self, step: &Step, checker: &mut Checker<'_>) {
        let Change::Set(value) = &step.change else { return };
        if matches!(value.value, Value::Table(_) | Value::Invalid) {
            return;
        }
        let (field, mods) = (step.field(), &checker.vocabulary().mods);
        // Only the last few can matter to a player, and hundreds of mods may set one field.
        let earlier = self.setters.iter().rev().filter(|(set, _)| *set == field).take(8);
        for (_, other) in earlier.filter(|(_, other)| other != value) {
            if let (Some(later), Some(earlier)) = (step.origin.owner(), other.origin.owner())
                && !mods.follows(later, earlier)
                && !mods.follows(earlier, later)
            {
                let warning =
                    Diagnostic::warning(format!("`{later}` and `{earlier}` set `{field}` to different values"))
                        .at(&step.origin)
                        .related(&other.origin, format!("overwritten: `{later}` loads later"))
                        .help(format!(
                            "if that is intended, add `load_after = [\"{earlier}\"]` to the mod.toml of `{later}`"
                        ));
                checker.report(warning);
            }
        }
        self.setters.push((field, value.clone()));
    }
}

impl Resolver<'_> {
    /// Every write to a definition's fields, in order.
    pub(crate) fn history(&self, position: usize) -> Vec<HistoryEntry> {
        let (mut trail, mut checker) =
            (Trail { entries: Some(Vec::new()), ..Trail::default() }, self.checker(Some(position)));
        let is_template = matches!(self.vocabulary.kinds[self.kind].ids[position], crate::vocabulary::Status::Template);
        let (value, deleted) = self.build(position, is_template, &mut trail, &mut checker);
        trail.defaults(value, self.ty(), &mut checker);
        let deletion = deleted.map(|origin| HistoryEntry {
            field: String::new(),
            action: "deleted".into(),
            origin,
            value: Node::default(),
        });
        trail.entries.into_iter().flatten().chain(deletion).collect()
    }
}

/// A default that is a table is a default for each of its keys.
fn record_default(entries: &mut Vec<HistoryEntry>, field: String, value: &Node) {
    for entry in value.entries() {
        record_default(entries, format!("{field}.{}", entry.key), &entry.node);
    }
    if value.entries().is_empty() {
        entries.push(HistoryEntry {
            field,
            action: "default".into(),
            origin: value.origin.clone(),
            value: value.clone(),
        });
    }
}
