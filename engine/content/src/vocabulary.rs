//! Every name that content may use: kinds, components, definitions and functions.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::mods::ModSet;
use crate::names::{key, owner_of, qualify};
use crate::schema::{Field, Record, Type};
use crate::{Diagnostic, Duration, ENGINE, Kind, NameMap, Origin, Scope, Text, short_name};

/// What a registered function is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// Answers a question, and changes nothing.
    Condition,
    /// Changes the game when a hook runs.
    Effect,
    /// Changes the game when a player asks.
    Command,
}

impl Role {
    /// Every role.
    pub const ALL: [Self; 3] = [Self::Condition, Self::Effect, Self::Command];

    /// The role that a word stands for.
    pub fn named(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|role| role.name() == word)
    }

    /// The word that authors know it by.
    pub fn name(self) -> &'static str {
        match self {
            Self::Condition => "condition",
            Self::Effect => "effect",
            Self::Command => "command",
        }
    }
}

/// What a function takes.
#[derive(Clone, Debug)]
pub struct Signature {
    /// What it does.
    pub doc: String,
    /// The type of its argument.
    pub arg: Type,
    /// Where a script registered it.
    pub origin: Origin,
}

/// Whether a declared name can be used.
#[derive(Clone, Debug)]
pub(crate) enum Status {
    Defined,
    Template,
    Deleted(Box<Origin>),
}

/// A kind of definition, and the ids declared for it.
#[derive(Clone, Debug)]
pub struct KindType {
    /// A record of its fields.
    pub ty: Type,
    /// Where a mod declared it.
    pub origin: Origin,
    pub(crate) ids: NameMap<Status>,
    /// By full id, what migrations have renamed: the name now, and where that is said.
    pub(crate) old_names: NameMap<(Text, Origin)>,
}

impl KindType {
    /// A kind with these fields, and the `name` that every kind has.
    pub(crate) fn new(mut record: Record, origin: Origin) -> Self {
        if record.field("name").is_none() {
            let doc = "The name shown to players. A translation replaces it.".into();
            record.fields.insert(0, Field { name: "name".into(), doc, ty: Type::String, ..Field::default() });
        }
        Self { ty: Type::Record(Arc::new(record)), origin, ids: NameMap::default(), old_names: NameMap::default() }
    }

    /// Its fields.
    pub fn record(&self) -> &Record {
        self.ty.as_record().expect("a kind is a record")
    }
}

/// A sub-table that definitions of some kinds can carry.
#[derive(Clone, Debug)]
pub struct ComponentType {
    /// A record of its fields.
    pub ty: Type,
    /// A record of what is saved for each object that has it, if a mod declared one.
    pub state: Option<Type>,
    /// The full ids of the kinds that can carry it.
    pub carriers: Vec<Text>,
    /// Where a mod declared it.
    pub origin: Origin,
}

impl ComponentType {
    /// Whether the kind with this full id can carry it.
    pub fn fits(&self, kind: &str) -> bool {
        self.carriers.iter().any(|carrier| carrier == kind)
    }
}

/// The names in use. The engine's are registered once; each load starts from a copy and adds the mods'.
#[derive(Clone, Debug)]
pub struct Vocabulary {
    /// The enabled mods.
    pub mods: Arc<ModSet>,
    /// Kinds by full id.
    pub kinds: NameMap<KindType>,
    /// Components by full id.
    pub components: NameMap<ComponentType>,
    /// The length of a day, which gives `"3h"` and `"2d"` their meaning.
    pub day: Duration,
    /// The mods' migrations, in load order and then oldest first.
    pub migrations: Vec<crate::Migration>,
    /// The kinds whose definitions become objects, and so can carry mods' components.
    pub(crate) object_kinds: Vec<Text>,
    /// Hook lists are checked for shape only until scripts have registered their functions.
    pub(crate) linked: bool,
    /// Mods with a script that stopped part-way. Their missing names are a consequence, not a mistake of their own.
    pub(crate) incomplete: BTreeSet<Text>,
    /// Files with a syntax error, in which a field that seems to be missing may only be lost.
    pub(crate) damaged_files: BTreeSet<String>,
    functions: [NameMap<Signature>; 3],
}

impl Default for Vocabulary {
    fn default() -> Self {
        Self {
            mods: Arc::default(),
            kinds: NameMap::default(),
            components: NameMap::default(),
            day: Self::DEFAULT_DAY,
            migrations: Vec::new(),
            object_kinds: Vec::new(),
            linked: false,
            incomplete: BTreeSet::new(),
            damaged_files: BTreeSet::new(),
            functions: Default::default(),
        }
    }
}

impl Vocabulary {
    /// The length of a day where no scenario sets one.
    pub const DEFAULT_DAY: Duration = Duration::seconds(240);

    /// Adds a kind declared in Rust.
    pub fn add_kind<K: Kind>(&mut self) {
        let record = Type::of::<K>().as_record().expect("a kind is a struct with named fields").clone();
        self.kinds.insert(qualify(ENGINE, K::NAME), KindType::new(record, Origin::default()));
    }

    /// Marks a kind as one whose definitions become objects, which lets it carry mods' components.
    pub fn add_object_kind(&mut self, name: &str) {
        self.object_kinds.push(qualify(ENGINE, name));
    }

    /// Adds a component declared in Rust, for the named kinds of the engine.
    pub fn add_component(&mut self, name: &str, ty: Type, carriers: &[&str]) {
        let carriers = carriers.iter().map(|kind| qualify(ENGINE, kind)).collect();
        let component = ComponentType { ty, state: None, carriers, origin: Origin::default() };
        self.components.insert(qualify(ENGINE, name), component);
    }

    /// Tells each kind that has components to look for them. Called once all kinds and components are known.
    pub fn attach_components(&mut self) {
        for (id, kind) in &mut self.kinds {
            if let Type::Record(record) = &mut kind.ty
                && (self.object_kinds.contains(id) || self.components.values().any(|component| component.fits(id)))
            {
                Arc::make_mut(record).carrier = Some(id.clone());
            }
        }
    }

    /// Adds a function, and returns its position among those of its role.
    pub fn add_function(
        &mut self,
        role: Role,
        id: Text,
        doc: &str,
        arg: Type,
        origin: &Origin,
    ) -> Result<usize, Diagnostic> {
        let functions = &mut self.functions[role as usize];
        if let Some(first) = functions.get(&id) {
            let error =
                Diagnostic::error(format!("the {} `{id}` is already registered at {}", role.name(), first.origin));
            return Err(error.help("to change a function, use `game.override`"));
        }
        Ok(functions.insert_full(id, Signature { doc: doc.into(), arg, origin: origin.clone() }).0)
    }

    /// The functions of a role, by full id.
    pub fn functions(&self, role: Role) -> &NameMap<Signature> {
        &self.functions[role as usize]
    }

    /// Records that a mod's script stopped part-way, so that the names it did not reach are not reported too.
    pub fn mark_incomplete(&mut self, owner: &str) {
        self.incomplete.insert(owner.into());
    }

    /// Whether a name that was not found may be one that a failed script would have declared.
    pub fn may_be_missing(&self, scope: &Scope, name: &str) -> bool {
        self.incomplete
            .iter()
            .any(|failed| owner_of(name).map_or_else(|| scope.reaches(failed), |owner| owner == failed))
    }

    /// The position of the kind that a mod means by a name.
    pub fn kind(&self, scope: &Scope, name: &str) -> Result<usize, Diagnostic> {
        scope.resolve("kind", name, &self.kinds)
    }

    /// The full id of the kind at a position.
    pub fn kind_id(&self, kind: usize) -> &Text {
        key(&self.kinds, kind)
    }

    /// The position of a declared name within its kind. A name that a migration renamed leads to the new one.
    pub(crate) fn find(&self, scope: &Scope, kind: usize, name: &str) -> Result<Option<usize>, Diagnostic> {
        let KindType { ids, old_names, .. } = &self.kinds[kind];
        match scope.find(name, ids)? {
            None => Ok(scope.find(name, old_names)?.and_then(|old| ids.get_index_of(&old_names[old].0))),
            found => Ok(found),
        }
    }

    /// The kinds whose definitions become objects.
    pub fn object_kinds(&self) -> impl Iterator<Item = usize> {
        self.object_kinds.iter().filter_map(|id| self.kinds.get_index_of(id))
    }

    /// The warning for a name that works only because a migration renames it.
    pub fn outdated(&self, scope: &Scope, kind: usize, name: &str) -> Option<Diagnostic> {
        let KindType { ids, old_names, .. } = Some(&self.kinds[kind]).filter(|kind| !kind.old_names.is_empty())?;
        let (old, (new, origin)) = old_names.get_index(scope.find(name, old_names).ok()??)?;
        (scope.find(name, ids).ok()?.is_none() && ids.contains_key(new))
            .then(|| crate::migrations::outdated(short_name(self.kind_id(kind)), old, new, origin))
    }

    /// The position of a declared name within its kind, with an error that offers the nearest.
    pub(crate) fn declared(&self, scope: &Scope, kind: usize, name: &str) -> Result<usize, Diagnostic> {
        let ids = &self.kinds[kind].ids;
        self.find(scope, kind, name)?.ok_or_else(|| {
            let error = scope.unknown(short_name(self.kind_id(kind)), name, ids);
            let other = |(_, other): &(&Text, &KindType)| scope.find(name, &other.ids).is_ok_and(|at| at.is_some());
            match (owner_of(name), self.kinds.iter().find(other)) {
                (Some(owner), _) if self.mods.get(owner).is_none() => {
                    error.note(format!("no mod `{owner}` is enabled"))
                }
                (_, Some((other, _))) => error.note(format!("`{name}` is defined under [{}]", short_name(other))),
                _ => error,
            }
        })
    }

    /// The full id of the usable definition that a mod means by a name.
    pub fn reference(&self, scope: &Scope, kind: usize, name: &str) -> Result<&Text, Diagnostic> {
        let (id, status) = self.kinds[kind].ids.get_index(self.declared(scope, kind, name)?).expect("just found");
        let what = short_name(self.kind_id(kind));
        match status {
            Status::Defined => Ok(id),
            Status::Template => Err(Diagnostic::error(format!("the {what} `{id}` is abstract"))
                .help("a template can only be extended; name a definition that extends it")),
            Status::Deleted(patch) => {
                let by = patch.owner().map_or(ENGINE, Text::as_str);
                let error = Diagnostic::error(format!("`{by}` deletes the {what} `{id}`, which is still in use"));
                Err(error.at(patch).help(format!("have `{by}` also patch or delete what uses it")))
            }
        }
    }
}
