//! Checks for tables: the fields of a record, the components it carries, and the keys of a map.

use std::borrow::Cow;

use crate::schema::{Record, Type};
use crate::{Checker, Diagnostic, Entry, Node, Origin, Text, Value, short_name};

impl<'a> Checker<'a> {
    pub(super) fn record(&mut self, node: &Node, record: &Record, label: &str) -> Value {
        let mut entries = Vec::with_capacity(record.fields.len());
        let mut misspelt = Vec::new();
        for entry in node.entries() {
            match self.field(record, &entry.key, &entry.key_origin) {
                Some((key, ty)) => self.add_entry(&mut entries, key, entry, ty),
                None => misspelt.extend(crate::nearest(&entry.key, record.fields.iter().map(|field| &*field.name))),
            }
        }
        for field in &record.fields {
            if entries.iter().any(|entry| entry.key == field.name) {
                continue;
            }
            if let Some(default) = &field.default {
                entries.push(Entry::new(field.name.clone(), self.check(default, &field.ty, &field.name)));
            } else if field.required {
                if !self.forgive_missing && !misspelt.contains(&field.name.as_str()) {
                    let error = Diagnostic::error(format!("`{label}` needs the field `{}`", field.name));
                    let help = format!("add `{}`: {}. {}", field.name, field.ty.expectation(), field.doc);
                    self.report(error.at(&node.origin).help(help.trim_end()));
                }
                entries.push(Entry::new(field.name.clone(), Value::Invalid.into()));
            }
        }
        Value::Table(entries.into())
    }

    pub(super) fn map(&mut self, node: &Node, key_type: &Type, value_type: &Type) -> Value {
        let mut entries = Vec::with_capacity(node.entries().len());
        for entry in node.entries() {
            match self.map_key(key_type, &entry.key, &entry.key_origin) {
                Some(key) => self.add_entry(&mut entries, key, entry, value_type),
                None => entries.push(Entry { node: Value::Invalid.into(), ..entry.clone() }),
            }
        }
        Value::Table(entries.into())
    }

    fn add_entry(&mut self, entries: &mut Vec<Entry>, key: Text, written: &Entry, ty: &Type) {
        // Keys are unique as written, so a clash needs one of the two to have been respelt.
        let respelt = |entry: &&Entry| entry.key == key;
        if (key != written.key || entries.len() < 64)
            && let Some(first) = entries.iter().find(respelt)
        {
            let error = Diagnostic::error(format!("`{key}` is written twice in this table")).at(&written.key_origin);
            return self.report(error.related(&first.key_origin, "first here"));
        }
        let node = self.check(&written.node, ty, &written.key);
        entries.push(Entry { key, key_origin: written.key_origin.clone(), node });
    }

    fn map_key(&mut self, ty: &Type, key: &Text, origin: &Origin) -> Option<Text> {
        match self.scalar(&Node::new(Value::String(key.clone()), origin), ty, "key") {
            Value::String(key) => Some(key),
            _ => None,
        }
    }

    /// The normal spelling and the type of a field or component. Reports an unknown one.
    fn field<'t>(&mut self, record: &'t Record, key: &Text, origin: &Origin) -> Option<(Text, &'t Type)>
    where
        'a: 't,
    {
        if let Some(field) = record.field(key) {
            return Some((key.clone(), &field.ty));
        }
        let (components, scope) = (&self.vocabulary.components, self.scope_of(origin));
        let fields = record.fields.iter().map(|field| field.name.as_str());
        let Some(kind) = &record.carrier else {
            self.report(Diagnostic::error(format!("unknown field `{key}`")).at(origin).suggest(key, fields));
            return None;
        };
        let renamed = self.vocabulary.renamed(scope, "component", key, components);
        renamed.into_iter().for_each(|rename| self.report(rename.warning().at(origin)));
        let error = match scope
            .find(renamed.map_or(key, |rename| &rename.latest), components)
            .map(|found| found.and_then(|at| components.get_index(at)))
        {
            Ok(Some((id, component))) if component.fits(kind) => {
                self.note_use("component", key, id, origin);
                return Some((short_name(id).into(), &component.ty));
            }
            Ok(Some((id, component))) => {
                let carriers: Vec<&str> = component.carriers.iter().map(|kind| short_name(kind)).collect();
                Diagnostic::error(format!("the component `{}` is not for a {}", short_name(id), short_name(kind)))
                    .note(format!("it is for: {}", carriers.join(", ")))
            }
            Ok(None) => {
                let error = scope.unknown("field or component", key, components);
                match crate::nearest(key, fields) {
                    Some(field) => error.help(format!("did you mean `{field}`?")),
                    None => error,
                }
            }
            Err(ambiguous) => ambiguous,
        };
        self.report(error.at(origin));
        None
    }

    /// The normal spelling and the type of a key within a table of type `ty`. Reports a key that cannot be there.
    pub(crate) fn child<'t>(&mut self, ty: &'t Type, key: &Text, origin: &Origin) -> Option<(Text, Cow<'t, Type>)>
    where
        'a: 't,
    {
        let table = Node::from(Value::Table([Entry::new("", Node::default())].into()));
        match ty.fitting(&table) {
            Type::Record(record) => self.field(record, key, origin).map(|(key, ty)| (key, Cow::Borrowed(ty))),
            Type::Map(keys, values) => Some((self.map_key(keys, key, origin)?, Cow::Borrowed(values))),
            Type::Any => Some((key.clone(), Cow::Owned(Type::Any))),
            other => {
                let error = Diagnostic::error(format!("there is no `{key}` inside {}", other.expectation())).at(origin);
                let is_list = matches!(other, Type::List(..) | Type::Hooks(_));
                self.report(if is_list {
                    error.help("use `edit`, `remove` or `append` to change a list")
                } else {
                    error
                });
                None
            }
        }
    }
}
