//! Checks for hook lists. Before linking only their shape is known; after it, their functions and arguments too.

use crate::schema::Type;
use crate::{Checker, Diagnostic, Entry, Node, Role, Value, short_name};

/// The engine's conditions whose argument is itself a list of conditions.
const COMBINATORS: [&str; 3] = ["all", "any", "not"];

impl Checker<'_> {
    /// Turns either shape of hook list into a list of one-key tables.
    pub(super) fn hooks(&mut self, node: &Node, role: Role, label: &str) -> Value {
        let mut calls = Vec::new();
        for table in if node.is_list() { node.items() } else { std::slice::from_ref(node) } {
            if !table.is_table() {
                calls.push(self.not_a_call(table, role, label));
            } else if role == Role::Effect && table.entries().len() > 1 && !table.origin.keeps_key_order() {
                let error = Diagnostic::error("a Lua table does not keep the order of its effects").at(&table.origin);
                calls.push(self.invalid(error.help("write a list: { { first = 1 }, { second = 2 } }")).into());
            } else if short_name(label) == "any" && node.is_list() && table.entries().len() > 1 {
                // One entry stays one condition, or `any = [{ a = 1, b = 2 }, ...]` would turn its "and" into an "or".
                let all = Entry { key: "engine:all".into(), key_origin: table.origin.clone(), node: table.clone() };
                calls.push(self.call(&all, role));
            } else {
                calls.extend(table.entries().iter().map(|entry| self.call(entry, role)));
            }
        }
        self.met_hooks |= !calls.is_empty();
        Value::List(calls.into())
    }

    fn not_a_call(&mut self, node: &Node, role: Role, label: &str) -> Node {
        let Some(name) = node.as_str() else {
            return self.mismatch(node, label, &Type::Hooks(role).expectation()).into();
        };
        let error = Diagnostic::error(format!("each {} in `{label}` needs an argument", role.name())).at(&node.origin);
        self.invalid(error.help(format!("write {{ {name} = true }}, or give the argument that it takes"))).into()
    }

    fn call(&mut self, written: &Entry, role: Role) -> Node {
        let Entry { key: name, key_origin, node: arg } = written;
        let functions = self.vocabulary.functions(role);
        let scope = self.scope_of(key_origin);
        let (key, node) = if !self.vocabulary.linked {
            let combines = role == Role::Condition && COMBINATORS.contains(&short_name(name));
            (name.clone(), if combines { self.check(arg, &Type::Hooks(role), name) } else { arg.clone() })
        } else {
            self.vocabulary
                .renamed(scope, role.name(), name, functions)
                .into_iter()
                .for_each(|it| self.report(it.warning().at(key_origin)));
            match self.vocabulary.resolve(scope, role.name(), name, functions) {
                Ok(position) => {
                    let (id, signature) = functions.get_index(position).expect("just found");
                    self.note_use(role.name(), name, id, key_origin);
                    (id.clone(), self.check(arg, &signature.arg, short_name(name)))
                }
                Err(error) => {
                    let has_it =
                        |other: &Role| scope.find(name, self.vocabulary.functions(*other)).is_ok_and(|at| at.is_some());
                    let error = match Role::ALL.into_iter().find(has_it) {
                        Some(other) => error.note(format!("`{name}` is among the {}s", other.name())),
                        None => error,
                    };
                    self.unresolved(error, name, key_origin);
                    (name.clone(), Value::Invalid.into())
                }
            }
        };
        Node::new(Value::Table([Entry { key, key_origin: key_origin.clone(), node }].into()), key_origin)
    }
}
