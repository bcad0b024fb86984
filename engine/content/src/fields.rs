//! The Rust types of content fields that mean more than their TOML shape: ids, durations, hooks, colours and assets.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::schema::MARKER;
use crate::{Node, Symbol, Text};

/// How many times a second the game ticks at normal speed.
pub const TICKS_PER_SECOND: u32 = 30;

/// A kind of definition. The type's fields and doc comments are its only declaration.
pub trait Kind: DeserializeOwned + JsonSchema + Send + Sync + 'static {
    /// The name that mods write, as in `[item.plank]`.
    const NAME: &'static str;
}

/// Gives a type the schema of one of the field types that the checker knows by name.
#[macro_export]
macro_rules! field_type {
    ($type:ty, $name:literal) => {
        impl schemars::JsonSchema for $type {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                $name.into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({ ($crate::schema::MARKER): $name })
            }
        }
    };
}

/// The full id of a definition of kind `K`.
///
/// It is an interned name, not a position, so it stays right across reloads and saves. It orders as its text does.
#[derive(Serialize, Deserialize)]
#[serde(transparent, bound = "")]
pub struct Id<K>(Symbol, #[serde(skip)] PhantomData<fn() -> K>);

impl<K> Id<K> {
    /// The id with this full name, whether or not anything defines it.
    pub fn new(full_id: &str) -> Self {
        Symbol::from(full_id).into()
    }

    /// The full name.
    pub fn as_str(self) -> &'static str {
        self.0.as_str()
    }

    /// Its value in a map. Ids are quick to tell apart and slow to order, so a small map is gone through.
    #[inline]
    pub fn value_in<V>(self, map: &BTreeMap<Self, V>) -> Option<&V> {
        if map.len() > 24 { map.get(&self) } else { map.iter().find(|(id, _)| **id == self).map(|(_, value)| value) }
    }

    /// The full name, interned.
    pub fn symbol(self) -> Symbol {
        self.0
    }
}

impl<K> From<Symbol> for Id<K> {
    fn from(symbol: Symbol) -> Self {
        Self(symbol, PhantomData)
    }
}

impl<K> Clone for Id<K> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<K> Copy for Id<K> {}

impl<K> PartialEq for Id<K> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<K> Eq for Id<K> {}

impl<K> PartialOrd for Id<K> {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl<K> Ord for Id<K> {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        if self == other { std::cmp::Ordering::Equal } else { self.as_str().cmp(other.as_str()) }
    }
}

impl<K> std::hash::Hash for Id<K> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<K> fmt::Display for Id<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl<K> fmt::Debug for Id<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl<K: Kind> JsonSchema for Id<K> {
    fn schema_name() -> Cow<'static, str> {
        format!("{}Id", K::NAME).into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ MARKER: "reference", "kind": K::NAME })
    }
}

/// A table keyed by ids, such as `{ "base:log" = 2 }`, in order of id.
#[derive(Serialize, Deserialize)]
#[serde(transparent, bound(serialize = "V: Serialize", deserialize = "V: Deserialize<'de>"))]
pub struct IdMap<K, V>(pub BTreeMap<Id<K>, V>);

impl<K, V> Default for IdMap<K, V> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<K, V: Clone> Clone for IdMap<K, V> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<K, V> std::ops::Deref for IdMap<K, V> {
    type Target = BTreeMap<Id<K>, V>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<K, V> std::ops::DerefMut for IdMap<K, V> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl<K, V> FromIterator<(Id<K>, V)> for IdMap<K, V> {
    fn from_iter<I: IntoIterator<Item = (Id<K>, V)>>(pairs: I) -> Self {
        Self(pairs.into_iter().collect())
    }
}

impl<K: Kind, V: JsonSchema> JsonSchema for IdMap<K, V> {
    fn schema_name() -> Cow<'static, str> {
        format!("{}To{}", K::NAME, V::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "type": "object",
            "propertyNames": generator.subschema_for::<Id<K>>(),
            "additionalProperties": generator.subschema_for::<V>(),
        })
    }
}

/// A length of game time in ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Duration(pub u32);
field_type!(Duration, "duration");

impl Duration {
    /// So many seconds at normal speed.
    pub const fn seconds(seconds: u32) -> Self {
        Self(seconds * TICKS_PER_SECOND)
    }
}

/// One entry of a hook list: a function's full id, and its argument.
#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    /// The condition or effect.
    pub function: Text,
    /// Its argument.
    pub arg: Node,
}

impl Serialize for Call {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map([(&self.function, &self.arg)])
    }
}

impl<'de> Deserialize<'de> for Call {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let entry = BTreeMap::<Text, Node>::deserialize(deserializer)?.pop_first();
        let (function, arg) = entry.ok_or_else(|| serde::de::Error::custom("a hook entry names one function"))?;
        Ok(Self { function, arg })
    }
}

/// Conditions that must all hold.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Conditions(pub Vec<Call>);
field_type!(Conditions, "conditions");

/// Effects that run in order.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Effects(pub Vec<Call>);
field_type!(Effects, "effects");

/// An sRGB colour, written `"#rrggbb"`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Color(pub [u8; 3]);
field_type!(Color, "color");

impl Color {
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('#').unwrap_or(text);
        let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        (digits.len() == 6 && !digits.starts_with('+')).then_some(Self([red, green, blue]))
    }
}

impl Serialize for Color {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [red, green, blue] = self.0;
        serializer.collect_str(&format_args!("#{red:02x}{green:02x}{blue:02x}"))
    }
}

impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::parse(&Text::deserialize(deserializer)?).ok_or_else(|| serde::de::Error::custom("not a colour"))
    }
}

/// A file in a mod's `assets` folder, as `MOD:PATH`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AssetPath(pub Text);
field_type!(AssetPath, "asset");

field_type!(Node, "any");
