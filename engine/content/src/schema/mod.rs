//! Types: the one description of a value that validation, patches, JSON Schema and the reference all read.
//!
//! A type comes from a Rust declaration ([`Type::of`]) or from a mod's ([`Type::declared`]); nothing tells them apart.

mod declared;
mod derived;
mod json;

use std::sync::Arc;

pub use json::{content_schema, file_schema};

use crate::{Node, Role, Text, Value, short_name};

/// The JSON Schema keyword by which a Rust type names its field type.
pub const MARKER: &str = "x-modstead";

/// What a value must look like.
#[derive(Clone, Debug, Default)]
pub enum Type {
    /// Any plain data.
    #[default]
    Any,
    /// True or false.
    Boolean,
    /// A whole number.
    Integer(Bounds),
    /// Any finite number.
    Number(Bounds),
    /// Any text.
    String,
    /// One of these values.
    Choice(Vec<Node>),
    /// Ticks, or text such as `"45s"`.
    Duration,
    /// Text such as `"#a0522d"`.
    Color,
    /// A path under a mod's `assets` folder.
    Asset,
    /// An object in the running game, of the named Lua class.
    Object(&'static str),
    /// The id of a definition of the kind with this full id.
    Reference(Text),
    /// A hook list.
    Hooks(Role),
    /// Values of one type; the bounds are on their number.
    List(Box<Type>, Bounds),
    /// A table with keys of the first type and values of the second.
    Map(Box<Type>, Box<Type>),
    /// A table with known fields.
    Record(Arc<Record>),
    /// The first of these whose shape fits the value.
    Either(Vec<Type>),
}

/// The least and the greatest that a number may be.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bounds {
    /// The least.
    pub min: Option<f64>,
    /// The greatest.
    pub max: Option<f64>,
}

impl Bounds {
    pub(crate) fn contains(self, number: f64) -> bool {
        self.min.is_none_or(|min| number >= min) && self.max.is_none_or(|max| number <= max)
    }

    /// The bounds in words, such as `from 1 to 10`; empty if there are none.
    pub fn describe(self) -> String {
        match (self.min, self.max) {
            (Some(min), Some(max)) if min == max => format!("exactly {min}"),
            (Some(min), Some(max)) => format!("from {min} to {max}"),
            (Some(min), None) => format!("at least {min}"),
            (None, Some(max)) => format!("at most {max}"),
            (None, None) => String::new(),
        }
    }
}

/// The fields of a kind, a component or an argument.
#[derive(Clone, Debug, Default)]
pub struct Record {
    /// What the whole is for.
    pub doc: String,
    /// The fields, in the order declared.
    pub fields: Vec<Field>,
    /// The full id of the kind whose components this record can carry beside its fields.
    pub carrier: Option<Text>,
}

impl Record {
    /// The field with this name.
    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.name == name)
    }
}

/// One field of a [`Record`].
#[derive(Clone, Debug, Default)]
pub struct Field {
    /// The key that authors write.
    pub name: Text,
    /// What it means, for modders.
    pub doc: String,
    /// What its value must look like.
    pub ty: Type,
    /// Its value when nothing sets it.
    pub default: Option<Node>,
    /// Whether leaving it out is an error.
    pub required: bool,
}

impl Type {
    /// The record, if this is one.
    pub fn as_record(&self) -> Option<&Record> {
        if let Self::Record(record) = self { Some(record) } else { None }
    }

    /// The alternative of an [`Type::Either`] that fits a value's shape; any other type is its own answer.
    pub fn fitting(&self, node: &Node) -> &Self {
        let Self::Either(alternatives) = self else { return self };
        let fits = |ty: &&Self| match ty {
            Self::Boolean => matches!(node.value, Value::Bool(_)),
            Self::Integer(_) | Self::Number(_) => node.as_f64().is_some(),
            Self::Duration => node.as_f64().is_some() || node.as_str().is_some(),
            Self::String | Self::Color | Self::Asset | Self::Reference(_) => node.as_str().is_some(),
            Self::Choice(choices) => choices.contains(node),
            Self::Object(_) => matches!(node.value, Value::Object(_)),
            Self::List(..) => node.is_list(),
            Self::Map(..) | Self::Record(_) => node.is_table(),
            Self::Any | Self::Hooks(_) | Self::Either(_) => true,
        };
        alternatives.iter().find(fits).unwrap_or(self)
    }

    /// What a value must be, to finish "`x` must be ...".
    pub fn expectation(&self) -> String {
        match self {
            Self::Any => "a value".into(),
            Self::Boolean => "true or false".into(),
            Self::Integer(_) => "a whole number".into(),
            Self::Number(_) => "a number".into(),
            Self::String => "text".into(),
            Self::Choice(choices) => {
                format!("one of {}", choices.iter().map(Node::to_string).collect::<Vec<_>>().join(", "))
            }
            Self::Duration => "a whole number of ticks, or a time such as \"45s\", \"3h\" or \"2d\"".into(),
            Self::Color => "a colour such as \"#a0522d\"".into(),
            Self::Asset => "the path of a file in a mod's assets folder".into(),
            Self::Object(_) => "a game object".into(),
            Self::Reference(kind) => format!("the id of one {}", short_name(kind)),
            Self::Hooks(role) => format!("a table or a list of {}s", role.name()),
            Self::List(..) => "a list".into(),
            Self::Map(..) | Self::Record(_) => "a table".into(),
            Self::Either(types) => types.iter().map(Self::expectation).collect::<Vec<_>>().join(" or "),
        }
    }
}

/// Writes the type as a mod would declare it, such as `map<item, integer>`.
impl std::fmt::Display for Type {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let joined = |parts: Vec<String>| parts.join(" or ");
        match self {
            Self::Any => f.write_str("any"),
            Self::Boolean => f.write_str("boolean"),
            Self::Integer(_) => f.write_str("integer"),
            Self::Number(_) => f.write_str("number"),
            Self::String => f.write_str("string"),
            Self::Choice(choices) => f.write_str(&joined(choices.iter().map(Node::to_string).collect())),
            Self::Duration => f.write_str("duration"),
            Self::Color => f.write_str("color"),
            Self::Asset => f.write_str("asset"),
            Self::Object(_) => f.write_str("object"),
            Self::Reference(kind) => f.write_str(short_name(kind)),
            Self::Hooks(role) => write!(f, "{}s", role.name()),
            Self::List(item, _) => write!(f, "list<{item}>"),
            Self::Map(key, value) => write!(f, "map<{key}, {value}>"),
            Self::Record(_) => f.write_str("table"),
            Self::Either(types) => f.write_str(&joined(types.iter().map(Self::to_string).collect())),
        }
    }
}
