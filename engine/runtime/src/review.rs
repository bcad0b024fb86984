//! One walk over every name that a game has saved. It serves to list what is parked, to purge that, and to rename.
//!
//! Parked state stays where it is, unseen by the game, until what it belongs to returns.

use std::collections::BTreeMap;

use bevy_ecs::component::Mutable;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use modstead_content::schema::Type;
use modstead_content::{Diagnostic, Id, Kind, Node, Rename, Text, Value, owner_of, short_name};

use crate::engine::EngineRef;
use crate::output::Reports;
use crate::{DefinitionId, Definitions, GameWorld, Part};

/// The target of a purge that stands for everything.
pub const PURGE_ALL: &str = "*";
/// How many sorts of parked things a warning names.
const MAX_LISTED: usize = 20;

/// What is parked: how many there are of each name and sort.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Parked(pub BTreeMap<(Text, Text), usize>);

#[derive(Clone, Copy)]
enum Purpose<'a> {
    List,
    Purge(&'a str),
    Rename(&'a [&'a Rename]),
}

/// What a mechanism shows its saved names to. It must drop whatever it is told not to keep, and nothing else.
pub struct Review<'a> {
    /// The definitions in force.
    pub definitions: &'a Definitions,
    purpose: Purpose<'a>,
    found: Parked,
}

impl Review<'_> {
    /// The name to save from now on, if a migration renames this one. `what` is a kind, `effect` or `component`.
    pub fn new_name(&self, what: &str, name: &str) -> Option<&Text> {
        let Purpose::Rename(renames) = self.purpose else { return None };
        renames.iter().find(|rename| rename.what == what && rename.old == name).map(|rename| &rename.new)
    }

    /// Whether any name may change.
    pub fn is_renaming(&self) -> bool {
        matches!(self.purpose, Purpose::Rename(_))
    }

    /// Renames an id, which is not worth listing if its definition is missing.
    pub fn rename<K: Kind>(&self, id: &mut Id<K>) {
        *id = self.new_name(K::NAME, id.as_str()).map_or(*id, |new| Id::new(new));
    }

    /// Renames the ids within a value of a declared type.
    pub(crate) fn rename_within(&self, node: &mut Node, ty: &Type) {
        match ty {
            _ if !self.is_renaming() => {}
            Type::Reference(kind) => {
                if let Some(new) = node.as_str().and_then(|name| self.new_name(short_name(kind), name)) {
                    node.value = Value::String(new.clone());
                }
            }
            Type::List(item, _) if node.is_list() => {
                node.edit_items(|items| items.iter_mut().for_each(|node| self.rename_within(node, item)));
            }
            Type::Map(keys, values) if node.is_table() => node.edit_entries(|entries| {
                for entry in entries {
                    let mut key = Node::from(entry.key.as_str());
                    self.rename_within(&mut key, keys);
                    entry.key = key.as_str().unwrap_or_default().into();
                    self.rename_within(&mut entry.node, values);
                }
            }),
            Type::Record(record) if node.is_table() => node.edit_entries(|entries| {
                for entry in entries {
                    record.field(&entry.key).into_iter().for_each(|it| self.rename_within(&mut entry.node, &it.ty));
                }
            }),
            _ => {}
        }
    }

    /// Renames an id, and says whether to keep the `count` things that hang on it.
    pub fn keep<K: Kind>(&mut self, id: &mut Id<K>, count: usize) -> bool {
        self.rename(id);
        self.definitions.get(*id).is_some() || self.keep_parked(K::NAME, id.as_str(), count)
    }

    /// Like [`Review::keep`] for each key of a map. Where a rename makes two keys one, `merge` joins their values.
    pub fn keep_keys<K: Kind, V>(
        &mut self,
        map: &mut BTreeMap<Id<K>, V>,
        count: fn(&V) -> usize,
        merge: fn(&mut V, V),
    ) {
        if !self.is_renaming() {
            return map.retain(|&(mut id), value| self.keep(&mut id, count(value)));
        }
        self.merge_keys(map, merge);
    }

    /// Renames the keys of a map, which are not worth listing. Of two that become one, the first stays.
    pub fn rename_keys<K: Kind, V>(&self, map: &mut BTreeMap<Id<K>, V>) {
        self.merge_keys(map, |_, _| {});
    }

    fn merge_keys<K: Kind, V>(&self, map: &mut BTreeMap<Id<K>, V>, merge: fn(&mut V, V)) {
        for (mut id, value) in std::mem::take(map) {
            self.rename(&mut id);
            match map.get_mut(&id) {
                Some(there) => merge(there, value),
                None => drop(map.insert(id, value)),
            }
        }
    }

    /// Notes parked things of a sort, and says whether to keep them. `name` is a full id or a mod's id.
    pub fn keep_parked(&mut self, sort: &str, name: &str, count: usize) -> bool {
        let is_kept = !self.is_purged(name);
        if matches!(self.purpose, Purpose::List) || !is_kept {
            *self.found.0.entry((name.into(), sort.into())).or_default() += count;
        }
        is_kept
    }

    fn is_purged(&self, name: &str) -> bool {
        matches!(self.purpose, Purpose::Purge(target) if [Some(PURGE_ALL), Some(name), owner_of(name)].contains(&Some(target)))
    }

    /// Whether to keep what the engine notes about a mod, such as its random stream.
    pub(crate) fn keep_records_of(&self, id: &str) -> bool {
        !self.is_purged(id) || self.definitions.content().vocabulary.mods.get(id).is_some()
    }

    /// Visits a component of every object, parked ones too, in no particular order.
    pub fn each<C: Component<Mutability = Mutable>>(
        &mut self,
        world: &mut World,
        mut visit: impl FnMut(&mut Self, &mut C),
    ) {
        world.query_filtered::<&mut C, Allow<Disabled>>().iter_mut(world).for_each(|mut it| visit(self, &mut it));
    }

    /// Treats `C` as the state of the component `P`, which is parked while an object's definition lacks `P`.
    pub fn state_of<P: Part, C: Component>(&mut self, world: &mut World) {
        let (mut query, sort) =
            (world.query_filtered::<(Entity, &DefinitionId), With<C>>(), format!("{} state", P::NAME));
        let orphans = query.iter(world).filter(|(_, definition)| self.definitions.part::<P>(**definition).is_none());
        for (entity, definition) in orphans.map(|(entity, definition)| (entity, *definition)).collect::<Vec<_>>() {
            if !self.keep_parked(&sort, &definition.id, 1) {
                world.entity_mut(entity).remove::<C>();
            }
        }
    }
}

fn run(world: &mut World, purpose: Purpose<'_>) -> Parked {
    let definitions = world.definitions();
    let mut review = Review { definitions: &definitions, purpose, found: Parked::default() };
    world.resource::<EngineRef>().clone().0.reviews.iter().for_each(|show| show(world, &mut review));
    review.found
}

pub(crate) fn list(world: &mut World) -> Parked {
    run(world, Purpose::List)
}

pub(crate) fn rename(world: &mut World, renames: &[&Rename]) {
    run(world, Purpose::Rename(renames));
}

/// Removes for good what is parked of a mod, of a full id, or of [`PURGE_ALL`].
pub(crate) fn purge(world: &mut World, target: &str) {
    let purged = run(world, Purpose::Purge(target));
    crate::setup::refit(world);
    let left = list(world);
    let warning = match purged.0.len() {
        0 => {
            let names = left.0.keys().flat_map(|(name, _)| [Some(name.as_str()), owner_of(name)]).flatten();
            Diagnostic::warning(format!("nothing of `{target}` is parked, so nothing is purged")).suggest(target, names)
        }
        _ => purged.listed_under(Diagnostic::warning(format!("purged what was parked of `{target}`"))),
    };
    world.resource_mut::<Reports>().problem(warning);
    world.insert_resource(left);
}

/// Tells the player what is parked, if something is that they have not been told of.
pub(crate) fn report_parked(world: &mut World) {
    let parked = list(world);
    if parked.0.keys().any(|key| !world.resource::<Parked>().0.contains_key(key)) {
        let warning = parked.listed_under(Diagnostic::warning("some of this game is parked"));
        let warning = warning.note("it stays in the save, and returns with its mod or definition, or when it fits");
        world.resource_mut::<Reports>().problem(warning.help("to remove it for good, use F3 or `run --purge MOD`"));
    }
    world.insert_resource(parked);
}

impl Parked {
    /// One line for each name and sort.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|((name, sort), count)| format!("{count} × {sort} `{name}`"))
    }

    fn listed_under(&self, heading: Diagnostic) -> Diagnostic {
        let more = self.0.len().checked_sub(MAX_LISTED + 1).map(|more| format!("and {} more", more + 1));
        self.lines().take(MAX_LISTED).chain(more).fold(heading, Diagnostic::note)
    }
}
