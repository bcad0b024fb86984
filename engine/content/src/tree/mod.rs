//! The one value tree: definitions, patches, manifests, and the arguments of hooks and commands.

mod parse;
mod serde;

use std::fmt;

pub(crate) use parse::parse_toml;

use crate::{Origin, Text};

/// A value and the place that wrote it. Equality ignores the place.
#[derive(Clone, Debug, Default)]
pub struct Node {
    /// The value.
    pub value: Value,
    /// Where it was written.
    pub origin: Origin,
}

/// What a [`Node`] holds.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    /// No value: an argument that was left out.
    #[default]
    Nil,
    /// Stands for a mistake that is already reported, so that nothing reports it again.
    Invalid,
    /// True or false.
    Bool(bool),
    /// A whole number.
    Integer(i64),
    /// Any other number.
    Float(f64),
    /// The result of a patch's arithmetic on a value whose type is not known yet. It rounds if that is a whole number.
    Computed(f64),
    /// Text, or an id.
    String(Text),
    /// The id of an object in the running game.
    Object(u64),
    /// Values in order.
    List(Box<[Node]>),
    /// Named values, in the order written.
    Table(Box<[Entry]>),
}

/// One key of a table, with its value.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The key.
    pub key: Text,
    /// Where the key was written.
    pub key_origin: Origin,
    /// The value.
    pub node: Node,
}

impl Entry {
    /// An entry whose key stands where its value does.
    pub fn new(key: impl Into<Text>, node: Node) -> Self {
        Self { key: key.into(), key_origin: node.origin.clone(), node }
    }
}

impl Node {
    /// A value written at `origin`.
    pub fn new(value: Value, origin: &Origin) -> Self {
        Self { value, origin: origin.clone() }
    }

    /// A table that the engine made.
    pub fn table<K: Into<Text>>(entries: impl IntoIterator<Item = (K, Node)>) -> Self {
        Value::Table(entries.into_iter().map(|(key, node)| Entry::new(key, node)).collect()).into()
    }

    /// A table's entries; none for any other value.
    pub fn entries(&self) -> &[Entry] {
        if let Value::Table(entries) = &self.value { entries } else { &[] }
    }

    /// A list's values; none for any other value.
    pub fn items(&self) -> &[Node] {
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    /// A table's entry for a key.
    pub fn entry(&self, key: &str) -> Option<&Entry> {
        self.entries().iter().find(|entry| entry.key == key)
    }

    /// A table's value for a key.
    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entry(key).map(|entry| &entry.node)
    }

    /// The nearest value to a dotted path that a file wrote. List positions count from 0.
    pub fn nearest_to(&self, path: &str) -> &Node {
        let step = |node, key: &str| {
            let inner = Node::get(node, key).or_else(|| Node::items(node).get(key.parse::<usize>().ok()?));
            inner.filter(|inner| inner.origin.file().is_some()).ok_or(node)
        };
        path.split('.').try_fold(self, step).unwrap_or_else(|deepest| deepest)
    }

    /// The text, if this is text.
    pub fn as_str(&self) -> Option<&str> {
        if let Value::String(text) = &self.value { Some(text) } else { None }
    }

    /// The number, if this is one.
    pub fn as_f64(&self) -> Option<f64> {
        match self.value {
            Value::Integer(number) => Some(number as f64),
            Value::Float(number) | Value::Computed(number) => Some(number),
            _ => None,
        }
    }

    /// Whether this is a table. Lua cannot tell an empty table from an empty list, so that is one too.
    pub fn is_table(&self) -> bool {
        matches!(&self.value, Value::Table(_)) || matches!(&self.value, Value::List(items) if items.is_empty())
    }

    /// Whether this is a list, or an empty table.
    pub fn is_list(&self) -> bool {
        matches!(&self.value, Value::List(_)) || matches!(&self.value, Value::Table(entries) if entries.is_empty())
    }

    /// Whether no part of the value stands for a reported mistake.
    pub fn is_valid(&self) -> bool {
        !matches!(self.value, Value::Invalid)
            && self.items().iter().all(Node::is_valid)
            && self.entries().iter().all(|entry| entry.node.is_valid())
    }

    /// Roughly the memory that it takes.
    pub fn weight_bytes(&self) -> usize {
        let entries =
            self.entries().iter().map(|entry| size_of::<Node>() + entry.key.len() + entry.node.weight_bytes());
        size_of::<Node>()
            + self.as_str().map_or(0, str::len)
            + self.items().iter().map(Node::weight_bytes).chain(entries).sum::<usize>()
    }

    /// Changes a table's entries. Any other value is replaced by a table.
    pub fn edit_entries<T>(&mut self, edit: impl FnOnce(&mut Vec<Entry>) -> T) -> T {
        let mut entries = if let Value::Table(old) = std::mem::take(&mut self.value) { old.into() } else { Vec::new() };
        let result = edit(&mut entries);
        self.value = Value::Table(entries.into());
        result
    }

    /// Changes a list's values. Any other value is replaced by a list.
    pub fn edit_items<T>(&mut self, edit: impl FnOnce(&mut Vec<Node>) -> T) -> T {
        let mut items = if let Value::List(old) = std::mem::take(&mut self.value) { old.into() } else { Vec::new() };
        let result = edit(&mut items);
        self.value = Value::List(items.into());
        result
    }

    /// The value as a message names it, such as `the text "many"`.
    pub fn describe(&self) -> String {
        match &self.value {
            Value::Nil | Value::Invalid => "nothing".into(),
            Value::String(text) => format!("the text {:?}", text.chars().take(40).collect::<String>()),
            Value::Object(_) => "a game object".into(),
            Value::List(_) => "a list".into(),
            Value::Table(_) => "a table".into(),
            _ => self.to_string(),
        }
    }
}

impl From<Value> for Node {
    fn from(value: Value) -> Self {
        Self { value, origin: Origin::default() }
    }
}

impl From<&str> for Node {
    fn from(text: &str) -> Self {
        Value::String(text.into()).into()
    }
}

impl From<i64> for Node {
    fn from(number: i64) -> Self {
        Value::Integer(number).into()
    }
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        match (&self.value, &other.value) {
            (Value::Table(ours), Value::Table(theirs)) => {
                ours.len() == theirs.len() && ours.iter().all(|entry| other.get(&entry.key) == Some(&entry.node))
            }
            (ours, theirs) => ours == theirs || self.as_f64().is_some_and(|number| other.as_f64() == Some(number)),
        }
    }
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key && self.node == other.node
    }
}

/// Writes the value as inline TOML.
impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.value {
            Value::Nil | Value::Invalid => f.write_str("nothing"),
            Value::Bool(truth) => write!(f, "{truth}"),
            Value::Integer(number) => write!(f, "{number}"),
            Value::Float(number) | Value::Computed(number) if number.abs() >= 1e21 => write!(f, "{number:e}"),
            Value::Float(number) | Value::Computed(number) => write!(f, "{number}"),
            Value::String(text) => write!(f, "{:?}", text.as_str()),
            Value::Object(id) => write!(f, "object {id}"),
            Value::List(items) => write!(f, "[{}]", items.iter().map(Node::to_string).collect::<Vec<_>>().join(", ")),
            Value::Table(entries) if entries.is_empty() => f.write_str("{}"),
            Value::Table(entries) => {
                let pair = |Entry { key, node, .. }: &Entry| {
                    let bare = key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-');
                    if bare { format!("{key} = {node}") } else { format!("{:?} = {node}", key.as_str()) }
                };
                write!(f, "{{ {} }}", entries.iter().map(pair).collect::<Vec<_>>().join(", "))
            }
        }
    }
}
