//! A mod's declaration to a [`Type`]: the fields of its kinds and components, and its functions' arguments.

use std::sync::Arc;

use super::{Bounds, Field, Record, Type};
use crate::names::key;
use crate::{Checker, Diagnostic, Entry, Node, Role, Value};

const SIMPLE: [(&str, Type); 11] = [
    ("any", Type::Any),
    ("asset", Type::Asset),
    ("boolean", Type::Boolean),
    ("color", Type::Color),
    ("conditions", Type::Hooks(Role::Condition)),
    ("duration", Type::Duration),
    ("effects", Type::Hooks(Role::Effect)),
    ("integer", Type::Integer(Bounds { min: None, max: None })),
    ("number", Type::Number(Bounds { min: None, max: None })),
    ("object", Type::Object("Object")),
    ("string", Type::String),
];
const OPTIONS: [&str; 10] = ["type", "default", "doc", "optional", "min", "max", "choices", "of", "key", "fields"];
const MAX_NESTING: usize = 32;

impl Type {
    /// The type of a function's argument: a type's name, or a table of fields.
    pub fn declared(declaration: &Node, checker: &mut Checker<'_>) -> Self {
        if declaration.is_table() {
            return Self::Record(Arc::new(Record::declared(declaration, checker)));
        }
        field_type(declaration, checker)
    }
}

impl Record {
    /// The record for a table of field declarations. Defaults are kept as written, and checked where they are used.
    pub(crate) fn declared(fields: &Node, checker: &mut Checker<'_>) -> Self {
        if !fields.is_table() {
            checker.mismatch(fields, "fields", "a table of fields");
        }
        Self { fields: fields.entries().iter().map(|entry| field(entry, checker)).collect(), ..Self::default() }
    }
}

fn field(Entry { key, node, .. }: &Entry, checker: &mut Checker<'_>) -> Field {
    let ty = field_type(node, checker);
    let name = node.get("type").unwrap_or(node).as_str().unwrap_or_default();
    let optional = name.ends_with('?') || checker.option(node, "optional", &Type::Boolean).unwrap_or(false);
    let empty = match ty {
        Type::List(..) | Type::Hooks(_) if !optional => Some(Value::List([].into()).into()),
        Type::Map(..) if !optional => Some(Value::Table([].into()).into()),
        _ => None,
    };
    let default = node.get("default").cloned().or(empty);
    let doc = checker.option(node, "doc", &Type::String).unwrap_or_default();
    Field { name: key.clone(), doc, required: !optional && default.is_none(), ty, default }
}

/// Reads `"integer"` or `{ type = "integer", ... }`.
fn field_type(declaration: &Node, checker: &mut Checker<'_>) -> Type {
    checker.only_keys(declaration, "option", &OPTIONS);
    let written = declaration.get("type").unwrap_or(declaration);
    let Some(name) = written.as_str() else {
        checker.mismatch(written, "type", "the name of a type, such as \"integer\"");
        return Type::Any;
    };
    let name = name.trim().trim_end_matches('?');
    let mut inner = |option: &str, absent: Type| {
        Box::new(declaration.get(option).map_or(absent, |declaration| field_type(declaration, checker)))
    };
    let ty = match (name, declaration.get("fields")) {
        ("list", _) => Type::List(inner("of", Type::Any), Bounds::default()),
        ("map", _) => Type::Map(inner("key", Type::String), inner("of", Type::Any)),
        ("table", Some(fields)) => Type::Record(Arc::new(Record::declared(fields, checker))),
        ("table", None) => Type::Map(Box::new(Type::String), Box::new(Type::Any)),
        _ => named(name, written, checker, 0).unwrap_or_else(|error| {
            checker.report(error.at(&written.origin));
            Type::Any
        }),
    };
    narrowed(ty, declaration, checker)
}

/// Reads `item`, `list<item>`, `item[]`, `map<integer>` or `map<item, integer>`.
fn named(name: &str, written: &Node, checker: &Checker<'_>, depth: usize) -> Result<Type, Diagnostic> {
    if depth > MAX_NESTING {
        return Err(Diagnostic::error(format!("a type may nest at most {MAX_NESTING} deep")));
    }
    let name = name.trim();
    let inner = |name: &str| named(name, written, checker, depth + 1).map(Box::new);
    let argument = |generic: &str| name.strip_prefix(generic)?.strip_prefix('<')?.strip_suffix('>');
    if let Some(item) = argument("list").or_else(|| name.strip_suffix("[]")) {
        return Ok(Type::List(inner(item)?, Bounds::default()));
    }
    if let Some(both) = argument("map") {
        let (key, value) = both.split_once(',').filter(|(key, _)| !key.contains('<')).unwrap_or(("string", both));
        return Ok(Type::Map(inner(key)?, inner(value)?));
    }
    if let Some((_, ty)) = SIMPLE.iter().find(|(simple, _)| *simple == name) {
        return Ok(ty.clone());
    }
    let (scope, kinds) = (checker.scope_of(&written.origin), &checker.vocabulary().kinds);
    let kind = scope.find(name, kinds)?.ok_or_else(|| {
        let error = scope.unknown("type or kind", name, kinds);
        let begun = SIMPLE.iter().map(|(simple, _)| *simple).find(|simple| name.len() > 2 && simple.starts_with(name));
        match begun.or_else(|| crate::nearest(name, SIMPLE.iter().map(|(simple, _)| *simple))) {
            Some(simple) => error.help(format!("did you mean `{simple}`?")),
            None => error,
        }
    })?;
    Ok(Type::Reference(key(kinds, kind).clone()))
}

/// Applies `min`, `max` and `choices`.
fn narrowed(ty: Type, declaration: &Node, checker: &mut Checker<'_>) -> Type {
    let mut bound = |option| checker.option(declaration, option, &Type::Number(Bounds::default()));
    let bounds = Bounds { min: bound("min"), max: bound("max") };
    if let Some(choices) = declaration.get("choices") {
        let list = Type::List(Box::new(ty), Bounds { min: Some(1.0), max: None });
        return Type::Choice(checker.check(choices, &list, "choices").items().to_vec());
    }
    match ty {
        Type::Integer(_) => Type::Integer(bounds),
        Type::Number(_) => Type::Number(bounds),
        Type::List(item, _) => Type::List(item, bounds),
        Type::Map(key, _) if !matches!(*key, Type::String | Type::Reference(_) | Type::Choice(_)) => {
            checker.report(Diagnostic::error("a map's keys must be strings or ids").at(&declaration.origin));
            Type::Any
        }
        other => {
            if let Some(unused) = declaration.entry("min").or(declaration.entry("max")) {
                let message = format!("`{}` applies to numbers and lists, not to `{other}`", unused.key);
                checker.report(Diagnostic::error(message).at(&unused.key_origin));
            }
            other
        }
    }
}
