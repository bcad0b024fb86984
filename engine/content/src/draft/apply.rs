//! Applies steps to a value. Inheritance and patches both come down to this.

use super::operators::{Change, Key, Pattern, Step};
use crate::names::{local_name, owner_of};
use crate::{Entry, Node, Value};

/// Why a step changed nothing.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Miss {
    /// There is no number to add to or multiply.
    NoNumber,
    /// No list entry matches.
    NoMatch,
}

impl Step {
    pub(super) fn apply(&self, root: &mut Node) -> Result<(), Miss> {
        match &self.change {
            Change::Set(value) => {
                let field = create(root, &self.path);
                let keeps_table =
                    value.is_table() && value.entries().is_empty() && matches!(field.value, Value::Table(_));
                if keeps_table {
                    field.origin = value.origin.clone();
                } else {
                    *field = value.clone();
                }
                Ok(())
            }
            Change::Append(entries) => {
                let field = create(root, &self.path);
                if field.value != Value::Invalid {
                    field.edit_items(|items| items.extend(entries.iter().cloned()));
                    field.origin = self.origin.clone();
                }
                Ok(())
            }
            Change::Unset { is_required } => {
                if let Some((last, parents)) = self.path.split_last()
                    && let Some(parent) = find(root, parents).filter(|parent| parent.is_table())
                {
                    parent.edit_entries(|entries| entries.retain(|entry| !last.names(&entry.key)));
                    // A table that lacks a field is reported where it was last written.
                    if *is_required {
                        parent.origin = self.origin.clone();
                    }
                }
                Ok(())
            }
            Change::Arithmetic { multiply, operand, typed } => {
                let field = find(root, &self.path).ok_or(Miss::NoNumber)?;
                if field.is_table() && !multiply {
                    return Err(Miss::NoNumber);
                }
                self.calculate(field, &|number| if *multiply { number * operand } else { number + operand }, *typed)
            }
            Change::Remove(pattern) => {
                let field = self.list(root, pattern)?;
                field.edit_items(|items| items.retain(|item| !pattern.matches(item)));
                field.origin = self.origin.clone();
                Ok(())
            }
            Change::Edit(pattern, steps) => self.list(root, pattern)?.edit_items(|items| {
                let mut matching = items.iter_mut().filter(|item| pattern.matches(item));
                matching.try_for_each(|item| steps.iter().try_for_each(|step| step.apply(item)))
            }),
        }
    }

    /// The list at the step's path, if some entry of it matches.
    fn list<'n>(&self, root: &'n mut Node, pattern: &Pattern) -> Result<&'n mut Node, Miss> {
        find(root, &self.path).filter(|list| list.items().iter().any(|item| pattern.matches(item))).ok_or(Miss::NoMatch)
    }

    fn calculate(&self, field: &mut Node, result: &dyn Fn(f64) -> f64, typed: bool) -> Result<(), Miss> {
        field.value = match &mut field.value {
            Value::Invalid => return Ok(()),
            Value::Table(entries) => {
                return entries.iter_mut().try_for_each(|entry| self.calculate(&mut entry.node, result, typed));
            }
            Value::Integer(number) if typed => Value::Integer(result(*number as f64).round() as i64),
            Value::Integer(number) => Value::Computed(result(*number as f64)),
            Value::Computed(number) => Value::Computed(result(*number)),
            Value::Float(number) => Value::Float(result(*number)),
            _ => return Err(Miss::NoNumber),
        };
        field.origin = self.origin.clone();
        Ok(())
    }
}

impl Key {
    fn names(&self, key: &str) -> bool {
        self.name == key || (self.is_function && same_name(&self.name, key))
    }
}

/// The value at a path.
pub(super) fn find<'n>(root: &'n mut Node, path: &[Key]) -> Option<&'n mut Node> {
    path.iter().try_fold(root, |node, key| match &mut node.value {
        Value::Table(entries) => entries.iter_mut().find(|entry| key.names(&entry.key)).map(|entry| &mut entry.node),
        _ => None,
    })
}

/// The value at a path, which is made if it is not there.
fn create<'n>(root: &'n mut Node, path: &[Key]) -> &'n mut Node {
    path.iter().fold(root, |node, key| {
        if !node.entries().iter().any(|entry| key.names(&entry.key)) {
            node.edit_entries(|entries| {
                entries.reserve_exact(1);
                entries.push(Entry::new(key.name.clone(), Node::new(Value::Nil, &key.origin)));
            });
        }
        find(node, std::slice::from_ref(key)).expect("just added")
    })
}

impl Pattern {
    fn matches(&self, item: &Node) -> bool {
        self.part_matches(&self.node, item)
    }

    fn part_matches(&self, wanted: &Node, found: &Node) -> bool {
        let same = |wanted: &str, found: &str| wanted == found || (self.in_hooks && same_name(wanted, found));
        match (&wanted.value, &found.value) {
            (Value::String(wanted), Value::String(found)) => same(wanted, found),
            (Value::Table(wanted), Value::Table(found)) => wanted.iter().all(|wanted| {
                found.iter().any(|found| same(&wanted.key, &found.key) && self.part_matches(&wanted.node, &found.node))
            }),
            (Value::List(wanted), Value::List(found)) => {
                wanted.len() == found.len()
                    && wanted.iter().zip(found).all(|(one, other)| self.part_matches(one, other))
            }
            _ => wanted == found,
        }
    }
}

/// Whether two names in hook lists can mean the same, given that a bare one is not resolved until linking.
fn same_name(one: &str, other: &str) -> bool {
    local_name(one) == local_name(other) && (owner_of(one).is_none() || owner_of(other).is_none())
}
