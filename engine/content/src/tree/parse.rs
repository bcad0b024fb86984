//! TOML text to a tree. A file with syntax errors still gives its other lines, so that one load finds every mistake.

use std::collections::BTreeSet;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::{Diagnostic, Diagnostics, Entry, Node, Origin, SourceFile, Value};

/// Parses a file. Values on a line with a syntax error come back as [`Value::Invalid`].
pub(crate) fn parse_toml(file: &Arc<SourceFile>, problems: &mut Diagnostics) -> Node {
    let (table, errors) = DeTable::parse_recoverable(&file.text);
    let mut reader = Reader { file, broken_lines: BTreeSet::new(), problems };
    for error in errors {
        let origin = Origin::new(file, error.span().unwrap_or_default());
        if reader.broken_lines.insert(origin.line()) {
            reader.problems.push(syntax_error(error.message(), &origin));
        }
    }
    Node::new(reader.table(table.get_ref()), &Origin::new(file, 0..0))
}

fn syntax_error(message: &str, origin: &Origin) -> Diagnostic {
    let error = Diagnostic::error(format!("invalid TOML: {message}")).at(origin);
    let line = origin.file().map_or("", |file| &file.text[file.line_range(origin.line())]);
    let key = line.split('=').next().unwrap_or_default();
    if line.contains(['“', '”', '‘', '’']) {
        error.help("the line has typographic quotes; TOML needs straight ones (\")")
    } else if line.contains(['\u{a0}', '\u{200b}', '\u{3000}']) {
        error.help("the line has a no-break or zero-width space; retype its spaces")
    } else if message.contains("duplicate key") {
        error.help(format!("`{}` is already written earlier in this file", origin.written()))
    } else if line.contains(':') && !key.contains('"') && message.contains("key") {
        error.help("a full id used as a key needs quotes, as in \"mod:name\"")
    } else {
        error
    }
}

struct Reader<'a> {
    file: &'a Arc<SourceFile>,
    broken_lines: BTreeSet<usize>,
    problems: &'a mut Diagnostics,
}

impl Reader<'_> {
    fn table(&mut self, table: &DeTable<'_>) -> Value {
        let entry = |(key, value): (&Spanned<toml::de::DeString<'_>>, _)| Entry {
            key: key.get_ref().as_ref().into(),
            key_origin: Origin::new(self.file, key.span()),
            node: self.node(value),
        };
        Value::Table(table.iter().map(entry).collect())
    }

    fn node(&mut self, written: &Spanned<DeValue<'_>>) -> Node {
        let origin = Origin::new(self.file, written.span());
        let broken = !self.broken_lines.is_empty() && self.broken_lines.contains(&origin.line());
        let value = match written.get_ref() {
            DeValue::Table(table) if !(broken && origin.written().starts_with('{')) => Ok(self.table(table)),
            _ if broken => Ok(Value::Invalid),
            DeValue::Array(items) => Ok(Value::List(items.iter().map(|item| self.node(item)).collect())),
            DeValue::String(text) => Ok(Value::String(text.as_ref().into())),
            DeValue::Boolean(truth) => Ok(Value::Bool(*truth)),
            DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
                .map(Value::Integer)
                .or(Err("this number is too big")),
            DeValue::Float(number) => number.as_str().parse().map(Value::Float).or(Err("this is not a number")),
            _ => Err("no field takes a date or a time; put it in quotes to make it text"),
        };
        let value = self.problems.keep(value.map_err(|message| Diagnostic::error(message).at(&origin)));
        Node { value: value.unwrap_or(Value::Invalid), origin }
    }
}
