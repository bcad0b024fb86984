//! Turns a patch, or a definition's own fields, into steps: one checked change to one field each.
//!
//! Operands are checked here, once, against the kind. So a bad patch is blamed on its own line whatever it meets.

use crate::schema::{Bounds, Type};
use crate::{Checker, Diagnostic, Entry, Node, Origin, Text, Value};

/// The operators, in the order they apply.
const OPERATORS: [&str; 7] = ["unset", "set", "add", "multiply", "edit", "remove", "append"];
const PATCH_OPTIONS: [&str; 5] = ["delete", "optional", "when", "tag", "has"];

/// One change to the field at a path.
#[derive(Debug)]
pub(super) struct Step {
    pub path: Vec<Key>,
    pub change: Change,
    pub origin: Origin,
}

/// One key of a path, in normal spelling.
#[derive(Clone, Debug)]
pub(super) struct Key {
    pub name: Text,
    pub origin: Origin,
    /// Whether it names a function, whose full id is not known until linking.
    pub is_function: bool,
}

#[derive(Debug)]
pub(super) enum Change {
    Unset {
        is_required: bool,
    },
    /// An empty table makes sure that there is a table, and leaves one that exists as it is.
    Set(Node),
    /// `typed` is false inside a hook's argument, where only linking can tell whether to round.
    Arithmetic {
        multiply: bool,
        operand: f64,
        typed: bool,
    },
    Edit(Pattern, Vec<Step>),
    Remove(Pattern),
    Append(Vec<Node>),
}

/// What list entries to look for. A table matches those that have at least its keys and values.
#[derive(Debug)]
pub(super) struct Pattern {
    pub node: Node,
    /// Whether it is for a hook list, where `plank` and `base:plank` may be the same thing.
    pub in_hooks: bool,
}

impl Step {
    pub(super) fn field(&self) -> String {
        self.path.iter().map(|key| key.name.as_str()).collect::<Vec<_>>().join(".")
    }
}

/// The steps that set a definition's own fields.
pub(super) fn own_fields(body: &Node, ty: &Type, checker: &mut Checker<'_>) -> Vec<Step> {
    let mut compiler = Compiler { checker, steps: Vec::new(), path: Vec::new(), in_call: false };
    for entry in body.entries().iter().filter(|entry| !super::HEADER_KEYS.contains(&entry.key.as_str())) {
        compiler.descend("set", entry, ty);
    }
    compiler.steps
}

/// The steps of a patch.
pub(super) fn patch(body: &Node, ty: &Type, checker: &mut Checker<'_>) -> Vec<Step> {
    operators(body, ty, &PATCH_OPTIONS, false, checker)
}

fn operators(body: &Node, ty: &Type, options: &[&str], in_call: bool, checker: &mut Checker<'_>) -> Vec<Step> {
    if !body.is_table() {
        checker.mismatch(body, "patch", "a table of operators");
    }
    let known = || OPERATORS.iter().chain(options).copied();
    for Entry { key, key_origin, .. } in body.entries().iter().filter(|entry| !known().any(|name| name == entry.key)) {
        let error = Diagnostic::error(format!("unknown patch operator `{key}`")).at(key_origin);
        let is_field = ty.as_record().is_some_and(|record| record.field(key).is_some());
        checker.report(if is_field { error.help(format!("write `set.{key}`")) } else { error.suggest(key, known()) });
    }
    let mut compiler = Compiler { checker, steps: Vec::new(), path: Vec::new(), in_call };
    for (operator, operand) in OPERATORS.iter().filter_map(|operator| Some((*operator, body.get(operator)?))) {
        match operator {
            "unset" => compiler.unset(operand, ty),
            _ if operand.is_table() => operand.entries().iter().for_each(|entry| compiler.descend(operator, entry, ty)),
            _ if ty.as_record().is_none() && !in_call => compiler.operand(operator, operand, ty),
            _ => {
                drop(compiler.checker.mismatch(operand, operator, &format!("a table, as in `{operator}.FIELD = ...`")))
            }
        }
    }
    compiler.steps
}

struct Compiler<'c, 'a> {
    checker: &'c mut Checker<'a>,
    steps: Vec<Step>,
    path: Vec<Key>,
    /// Whether the steps are for one entry of a hook list.
    in_call: bool,
}

impl Compiler<'_, '_> {
    fn push(&mut self, change: Change, origin: &Origin) {
        self.steps.push(Step { path: self.path.clone(), change, origin: origin.clone() });
    }

    fn label(&self) -> Text {
        self.path.last().map_or("the entry".into(), |key| key.name.clone())
    }

    /// Runs `then` with a key added to the path, if the type has such a key.
    fn within(&mut self, name: &Text, origin: &Origin, ty: &Type, then: impl FnOnce(&mut Self, &Type)) {
        if let Some((name, inner)) = self.checker.child(ty, name, origin) {
            self.path.push(Key { name, origin: origin.clone(), is_function: self.in_call && self.path.is_empty() });
            then(self, &inner);
            self.path.pop();
        }
    }

    fn descend(&mut self, operator: &str, entry: &Entry, ty: &Type) {
        self.within(&entry.key, &entry.key_origin, ty, |compiler, inner| {
            compiler.operand(operator, &entry.node, inner)
        });
    }

    fn unset(&mut self, paths: &Node, ty: &Type) {
        let paths = self.checker.check(paths, &Type::List(Box::new(Type::String), Bounds::default()), "unset");
        for path in paths.items().iter().filter(|path| path.is_valid()) {
            self.unset_path(path.as_str().unwrap_or_default(), &path.origin, ty);
        }
    }

    fn unset_path(&mut self, path: &str, origin: &Origin, ty: &Type) {
        let (first, rest) = path.split_once('.').map_or((path, None), |(first, rest)| (first, Some(rest)));
        let name = first.trim().trim_matches(['"', '\'']);
        let is_required = ty.as_record().and_then(|record| record.field(name)).is_some_and(|field| field.required);
        self.within(&name.into(), origin, ty, |compiler, inner| match rest {
            Some(rest) => compiler.unset_path(rest, origin, inner),
            None => compiler.push(Change::Unset { is_required }, origin),
        });
    }

    fn operand(&mut self, operator: &str, operand: &Node, ty: &Type) {
        let has_keys = matches!(ty.fitting(operand), Type::Record(_) | Type::Map(..) | Type::Any);
        if matches!(operand.value, Value::Table(_)) && has_keys {
            if operator == "set" {
                self.push(Change::Set(Node::new(Value::Table([].into()), &operand.origin)), &operand.origin);
            }
            return operand.entries().iter().for_each(|entry| self.descend(operator, entry, ty));
        }
        match operator {
            _ if operand.value == Value::Invalid => self.push(Change::Set(operand.clone()), &operand.origin),
            "set" => {
                let value = self.checker.check(operand, ty, &self.label());
                self.push(Change::Set(value), &operand.origin);
            }
            "add" | "multiply" => self.arithmetic(operator, operand, ty),
            _ => self.list(operator, operand, ty),
        }
    }

    fn arithmetic(&mut self, operator: &str, operand: &Node, ty: &Type) {
        fn is_numeric(ty: &Type) -> bool {
            match ty {
                Type::Integer(_) | Type::Number(_) | Type::Duration | Type::Any => true,
                Type::Choice(choices) => choices.iter().all(|choice| choice.as_f64().is_some()),
                Type::Map(_, value) => is_numeric(value),
                Type::Either(types) => types.iter().any(is_numeric),
                _ => false,
            }
        }
        let multiply = operator == "multiply";
        if !is_numeric(ty) {
            let message = format!("cannot {operator} `{}`, which is {}", self.label(), ty.expectation());
            return self.checker.report(Diagnostic::error(message).at(&operand.origin));
        }
        let as_duration = (!multiply && matches!(ty, Type::Duration)).then(|| self.checker.ticks(operand)).flatten();
        match as_duration
            .map(|ticks| ticks.map(|ticks| ticks as f64))
            .or(operand.as_f64().filter(|n| n.is_finite()).map(Ok))
        {
            Some(Ok(number)) => {
                let typed = !matches!(ty, Type::Any);
                self.push(Change::Arithmetic { multiply, operand: number, typed }, &operand.origin);
            }
            Some(Err(error)) => self.checker.report(error.at(&operand.origin)),
            None => drop(self.checker.mismatch(operand, &format!("{operator}.{}", self.label()), "a number")),
        }
    }

    fn list(&mut self, operator: &str, operand: &Node, ty: &Type) {
        let label = self.label();
        let (item, in_hooks) = match ty {
            Type::List(item, _) => (&**item, false),
            Type::Hooks(_) => (&Type::Any, true),
            Type::Any => (&Type::Any, self.in_call),
            _ => {
                let message = format!("`{operator}` is for lists, and `{label}` is {}", ty.expectation());
                return self
                    .checker
                    .report(Diagnostic::error(message).at(&operand.origin).help("use `set` or `unset`"));
            }
        };
        let entries = match ty {
            Type::Hooks(_) if operator != "edit" => self.checker.check(operand, ty, &label),
            _ if operand.is_list() => operand.clone(),
            _ => return drop(self.checker.mismatch(operand, &format!("{operator}.{label}"), "a list")),
        };
        if operator == "append" {
            let checked = entries.items().iter().map(|entry| self.checker.check(entry, item, &label)).collect();
            return self.push(Change::Append(checked), &operand.origin);
        }
        for entry in entries.items() {
            let change = match entry.get("match") {
                _ if operator == "remove" => Change::Remove(Pattern { node: self.pattern(entry, item), in_hooks }),
                Some(wanted) => {
                    let pattern = Pattern { node: self.pattern(wanted, item), in_hooks };
                    Change::Edit(pattern, operators(entry, item, &["match"], in_hooks, self.checker))
                }
                None => {
                    let error = Diagnostic::error("each `edit` needs a `match`").at(&entry.origin);
                    self.checker.report(error.help("as in { match = { item = \"scrap\" }, set.max = 5 }"));
                    continue;
                }
            };
            self.push(change, &entry.origin);
        }
    }

    /// A pattern in normal form. Unlike a value, it may leave out required fields, and gains no defaults.
    fn pattern(&mut self, written: &Node, ty: &Type) -> Node {
        if !matches!((ty.fitting(written), &written.value), (Type::Record(_) | Type::Map(..), Value::Table(_))) {
            return self.checker.check(written, ty, &self.label());
        }
        let entry = |entry: &Entry| match self.checker.child(ty, &entry.key, &entry.key_origin) {
            Some((key, inner)) => Entry::new(key, self.pattern(&entry.node, &inner)),
            None => Entry::new(entry.key.clone(), Value::Invalid.into()),
        };
        Node::new(Value::Table(written.entries().iter().map(entry).collect()), &written.origin)
    }
}
