//! The definitions that a world runs on, as Rust types. A reload replaces them all at once.

use std::any::{Any, TypeId};
use std::sync::Arc;

use bevy_ecs::prelude::*;
use modstead_content::locale::Translations;
use modstead_content::{
    Content, Diagnostic, Diagnostics, Id, Kind, Node, OrderedMap, Origin, Symbol, Text, local_name,
};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// The part of a definition that one component describes. The type is the component's only declaration.
pub trait Part: DeserializeOwned + JsonSchema + Send + Sync + 'static {
    /// The key of the sub-table, as in `production = { ... }`.
    const NAME: &'static str;
}

/// Names a definition of any of the engine's kinds. As a component, it is what an object was made from.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct DefinitionId {
    /// The kind's name.
    pub kind: Symbol,
    /// The definition's full id.
    pub id: Symbol,
}

impl DefinitionId {
    /// The typed id, if the definition is of kind `K`.
    pub fn of_kind<K: Kind>(self) -> Option<Id<K>> {
        (self.kind == K::NAME).then(|| self.id.into())
    }
}

impl<K: Kind> From<Id<K>> for DefinitionId {
    fn from(id: Id<K>) -> Self {
        Self { kind: K::NAME.into(), id: id.symbol() }
    }
}

/// The definitions of one kind, in the order they were defined.
pub type Table<K> = OrderedMap<Id<K>, K>;
type PartTable<P> = OrderedMap<DefinitionId, P>;
type AnyTable = (TypeId, Box<dyn Any + Send + Sync>);
pub(crate) type Offering = Arc<dyn Any + Send + Sync>;
pub(crate) type TableBuilder = Box<dyn Fn(&Content, &mut Diagnostics) -> AnyTable + Send + Sync>;

/// Reads a checked value. One with a reported mistake is left out.
fn typed<T: DeserializeOwned>(node: &Node, problems: &mut Diagnostics) -> Option<T> {
    let unreadable = |error| Diagnostic::error(format!("this cannot be read: {error}")).at(&node.origin);
    node.to().map_err(|error| problems.extend(node.is_valid().then(|| unreadable(error)))).ok()
}

pub(crate) fn kind_table<K: Kind>() -> TableBuilder {
    Box::new(|content, problems| {
        let kind = content.engine_kind(K::NAME).expect("a kind is added with its table");
        let mut table = Table::<K>::with_capacity_and_hasher(content.ids(kind).count(), Default::default());
        table.extend(
            content.read_kind(kind, problems, |id, node, problems| Some((Id::new(id), typed(node, problems)?))),
        );
        (TypeId::of::<Table<K>>(), Box::new(table))
    })
}

pub(crate) fn part_table<P: Part>(carriers: &'static [&'static str]) -> TableBuilder {
    Box::new(move |content, problems| {
        let mut table = PartTable::<P>::default();
        for &kind in carriers {
            for (id, node) in content.engine_kind(kind).into_iter().flat_map(|kind| content.definitions(kind)) {
                let key = DefinitionId { kind: kind.into(), id: id.as_str().into() };
                table.extend(node.get(P::NAME).and_then(|part| typed(part, problems)).map(|part| (key, part)));
            }
        }
        (TypeId::of::<PartTable<P>>(), Box::new(table))
    })
}

pub(crate) struct Loaded {
    pub content: Content,
    pub translations: Translations,
    /// The content files and scripts that it was made from.
    pub texts: Vec<Arc<modstead_content::SourceFile>>,
    pub tables: OrderedMap<TypeId, Box<dyn Any + Send + Sync>>,
    pub offerings: Vec<Offering>,
}

/// Everything that the mods define. Cloning is cheap, so a system can hold it while it changes the world.
#[derive(Resource, Clone)]
pub struct Definitions(pub(crate) Arc<Loaded>);

impl Definitions {
    /// The definitions as checked trees, with their origins.
    pub fn content(&self) -> &Content {
        &self.0.content
    }

    /// A hash of all that decides how a game goes: the engine's version, and the mods' settings, content and scripts.
    pub(crate) fn fingerprint(&self) -> u64 {
        let mods = self
            .content()
            .vocabulary
            .mods
            .iter()
            .map(|one| format!("{} {} {}", one.id(), one.manifest.version, Node::table(one.settings.clone())));
        let mut hasher = xxhash_rust::xxh3::Xxh3::new();
        mods.chain([env!("CARGO_PKG_VERSION").into()]).for_each(|words| hasher.update(words.as_bytes()));
        self.0.texts.iter().for_each(|file| hasher.update(file.text.as_bytes()));
        hasher.digest()
    }

    /// The mods' translations.
    pub fn translations(&self) -> &Translations {
        &self.0.translations
    }

    fn table<T: 'static>(&self) -> &T {
        let table = self.0.tables.get(&TypeId::of::<T>()).and_then(|table| table.downcast_ref());
        table.expect("a mechanism registers the kinds and components that it reads")
    }

    /// The values of a type that mechanisms have given to [`crate::Engine::offer`].
    pub fn offered<T: 'static>(&self) -> impl Iterator<Item = &T> {
        self.0.offerings.iter().filter_map(|offering| offering.downcast_ref())
    }

    /// Every definition of a kind.
    pub fn all<K: Kind>(&self) -> &Table<K> {
        self.table()
    }

    /// One definition. Saved state may name one that is no longer there.
    pub fn get<K: Kind>(&self, id: Id<K>) -> Option<&K> {
        self.all().get(&id)
    }

    /// Every definition that has a component, with that component.
    pub fn parts<P: Part>(&self) -> impl Iterator<Item = (DefinitionId, &P)> {
        self.table::<PartTable<P>>().iter().map(|(id, part)| (*id, part))
    }

    /// One definition's component, if it has it.
    pub fn part<P: Part>(&self, of: impl Into<DefinitionId>) -> Option<&P> {
        self.table::<PartTable<P>>().get(&of.into())
    }

    /// A definition as a tree.
    pub fn node(&self, of: impl Into<DefinitionId>) -> Option<&Node> {
        let DefinitionId { kind, id } = of.into();
        self.content().get(self.content().engine_kind(&kind)?, &id)
    }

    /// Where the field at a dotted path was last written, or else the nearest table around it.
    pub fn origin(&self, of: impl Into<DefinitionId>, path: &str) -> Origin {
        self.node(of).map(|node| node.nearest_to(path).origin.clone()).unwrap_or_default()
    }

    /// The key under which definitions hold the component that a field names, in the scope of the mod that wrote it.
    pub fn component_key(&self, name: &str, origin: &Origin) -> Result<&'static str, Diagnostic> {
        let (vocabulary, engine) = (&self.content().vocabulary, modstead_content::Scope::engine());
        let scope = origin.owner().and_then(|owner| vocabulary.mods.scope(owner)).unwrap_or(&engine);
        crate::component_state::key(vocabulary, scope, name)
            .map(|key| Symbol::from(key).as_str())
            .map_err(|error| error.at(origin))
    }

    /// A text field of a definition of any kind: its translation, else its own value.
    pub fn text(&self, language: &str, kind: usize, id: &str, field: &str) -> Option<String> {
        let (content, attribute) = (self.content(), Some(field).filter(|field| *field != "name"));
        let kind_id: &Text = content.vocabulary.kind_id(kind);
        let own = || content.get(kind, id)?.get(field)?.as_str().map(Into::into);
        let from_id = || attribute.is_none().then(|| local_name(id).replace('_', " "));
        self.translations().get(language, kind_id, id, attribute, &Node::default()).or_else(own).or_else(from_id)
    }
}
