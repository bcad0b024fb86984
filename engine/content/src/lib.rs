//! Finds, orders, reads and checks mods. Knows nothing of the ECS or of Lua.
//!
//! A load goes [`mods::Selection`] → [`mods::ModSet`] → [`Draft`] → [`Content`]. Every value on the way is a
//! [`Node`] that knows the file and line that wrote it, and every problem is a [`Diagnostic`].

mod check;
mod content;
mod diagnostic;
mod draft;
mod fields;
pub mod locale;
mod migrations;
pub mod mods;
mod names;
mod origin;
pub mod schema;
mod tree;
pub mod uses;
mod vocabulary;

pub use check::Checker;
pub use content::Content;
pub use diagnostic::{Diagnostic, Diagnostics, Severity};
pub use draft::{Draft, HistoryEntry, ParseCache, Turn};
pub use fields::{AssetPath, Call, Color, Conditions, Duration, Effects, Id, IdMap, Kind, TICKS_PER_SECOND};
pub use migrations::{Migration, Rename};
pub use names::{ENGINE, NameMap, Scope, local_name, nearest, owner_of, qualify, short_name};
pub use origin::{Origin, SourceFile};
pub use tree::{Entry, Node, Value};
pub use uses::Use;
pub use ustr::Ustr as Symbol;
pub use vocabulary::{ComponentType, KindType, Role, Signature, Vocabulary};

/// A string that is cheap to clone, and needs no allocation when short.
pub type Text = smol_str::SmolStr;

/// A hash map that iterates in insertion order, and so the same way on every run.
pub type OrderedMap<K, V> = indexmap::IndexMap<K, V, foldhash::fast::RandomState>;
