//! Compares two Lua values by their contents, and words the difference.

use std::collections::BTreeSet;

use mlua::{Table, Value};

use crate::script::describe_value;

const MAX_DEPTH: usize = 1000;

/// Both values, and for tables a key at which they differ. `None` if they are equal.
pub(super) fn difference(actual: &Value, expected: &Value) -> Option<String> {
    let (path, inner) = first_within([actual, expected], &mut BTreeSet::new(), 0)?;
    let words = |[actual, expected]: [&Value; 2]| {
        format!("expected {}, but got {}", describe_value(expected), describe_value(actual))
    };
    let whole = words([actual, expected]);
    Some(if path.is_empty() { whole } else { format!("{whole}; at `{path}`, {}", words(inner.each_ref())) })
}

/// `seen` has the pairs of tables that are being compared already, which is how cycles end.
fn first_within(values: [&Value; 2], seen: &mut BTreeSet<[usize; 2]>, depth: usize) -> Option<(String, [Value; 2])> {
    let ([Value::Table(one), Value::Table(other)], true) = (values, depth < MAX_DEPTH) else {
        return (values[0] != values[1]).then(|| (String::new(), values.map(Value::clone)));
    };
    if !seen.insert(values.map(|table| table.to_pointer().addr())) {
        return None;
    }
    [one, other].into_iter().flat_map(Table::pairs::<Value, Value>).flatten().find_map(|(key, _)| {
        let inner = [one, other].map(|table| table.raw_get::<Value>(&key).unwrap_or_default());
        let (rest, found) = first_within(inner.each_ref(), seen, depth + 1)?;
        Some((format!("[{}]{rest}", describe_value(&key)), found))
    })
}
