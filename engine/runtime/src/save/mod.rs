//! Saves: the whole game as named sections. The state hash is a hash of the same bytes, so neither can miss
//! what the other has. Sections that this engine does not know are carried along unchanged.

mod file;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use bevy_ecs::prelude::*;
use modstead_content::mods::{Selection, Settings};
use modstead_content::{Diagnostic, Duration, Id, Text};
use rayon::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

pub use file::write_atomically;
pub(crate) use file::{RECORDING, SAVE};

use crate::engine::EngineRef;
use crate::objects::{self, Objects};
use crate::scenario::Choice;
use crate::{Definitions, Engine, GameWorld, ObjectId, Scenario};

/// What must be known before the mods can be loaded.
#[derive(Serialize, Deserialize)]
pub(crate) struct Header {
    pub mods: Vec<SavedMod>,
    pub settings: Settings,
    pub scenario: Option<Id<Scenario>>,
    pub day: Duration,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedMod {
    pub id: Text,
    pub version: semver::Version,
}

impl SavedMod {
    pub(crate) fn list(world: &World) -> Vec<Self> {
        let mods = world.resource::<Definitions>().content().vocabulary.mods.iter();
        mods.map(|one| Self { id: one.id().clone(), version: one.manifest.version.clone() }).collect()
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Save {
    pub header: Header,
    last_id: u64,
    objects: Vec<ObjectId>,
    sections: BTreeMap<Text, ByteBuf>,
    /// The file that it was read from.
    #[serde(skip)]
    path: PathBuf,
}

/// What a loaded save held for mechanisms and mods that are not here.
#[derive(Resource, Default)]
struct Carried {
    sections: BTreeMap<Text, ByteBuf>,
    settings: Settings,
}

pub(crate) fn register(engine: &mut Engine) {
    engine.cache::<Carried>().review(|world, review| {
        let carried = world.resource_mut::<Carried>().into_inner();
        carried.sections.retain(|name, _| review.keep_parked("section of the save", name, 1));
        carried.settings.retain(|id, _| review.keep_records_of(id));
    });
}

/// Those of the enabled mods, and those that the game had for any others.
fn settings(world: &World) -> Settings {
    let mut settings = world.resource::<Carried>().settings.clone();
    for one in world.resource::<Definitions>().content().vocabulary.mods.iter().filter(|one| !one.settings.is_empty()) {
        settings.entry(one.id().clone()).or_default().extend(one.settings.clone());
    }
    settings
}

/// Keeps the settings in force, in case a reload takes their mod away.
pub(crate) fn carry_settings(world: &mut World) {
    world.resource_mut::<Carried>().settings = settings(world);
}

type AllObjects = [(ObjectId, Entity)];
type Unreadable = rmp_serde::decode::Error;

/// How one resource or component goes into a section and comes back.
pub(crate) struct Slot {
    name: &'static str,
    write: fn(&World, &AllObjects) -> Option<Vec<u8>>,
    read: fn(&mut World, &[u8]) -> Result<(), Unreadable>,
}

/// Fields go by name, so that a later version can add some.
fn encode(value: &impl Serialize) -> Vec<u8> {
    rmp_serde::to_vec_named(value).expect("saved types serialize")
}

impl Slot {
    pub(crate) fn resource<R: Resource + Serialize + DeserializeOwned>(name: &'static str) -> Self {
        Self {
            name,
            write: |world, _| Some(encode(world.resource::<R>())),
            read: |world, bytes| rmp_serde::from_slice::<R>(bytes).map(|resource| world.insert_resource(resource)),
        }
    }

    pub(crate) fn component<C: Component + Serialize + DeserializeOwned>(name: &'static str) -> Self {
        Self {
            name,
            write: |world, objects| {
                let column: Vec<_> =
                    objects.iter().filter_map(|(id, entity)| Some((id, world.get::<C>(*entity)?))).collect();
                (!column.is_empty()).then(|| encode(&column))
            },
            read: |world, bytes| {
                for (id, component) in rmp_serde::from_slice::<Vec<(ObjectId, C)>>(bytes)? {
                    if let Some(entity) = world.resource::<Objects>().live_or_parked(id) {
                        world.entity_mut(entity).insert(component);
                    }
                }
                Ok(())
            },
        }
    }
}

impl Save {
    pub(crate) fn read(path: &Path) -> Result<Self, Diagnostic> {
        SAVE.read(path).map(|save| Self { path: path.into(), ..save })
    }

    pub(crate) fn pack(&self) -> Vec<u8> {
        file::pack(self)
    }

    pub(crate) fn unpack(packed: &[u8]) -> Result<Self, Diagnostic> {
        file::unpack(packed)
            .map_err(|cause| Diagnostic::error(format!("cannot read a save of this game's past: {cause}")))
    }

    /// Gives a selection its mods and settings, to use where it has none of its own.
    pub(crate) fn select(&self, selection: &mut Selection) {
        selection.saved_mods = Some(self.header.mods.iter().map(|saved| saved.id.clone()).collect());
        selection.saved_settings = self.header.settings.clone();
    }

    pub(crate) fn choice(&self) -> Choice {
        Choice::Playing(self.header.scenario, self.header.day)
    }

    /// Scripts' storage must have been collected first.
    pub(crate) fn capture(world: &World) -> Self {
        let (vocabulary, settings) = (&world.resource::<Definitions>().content().vocabulary, settings(world));
        let (objects, mut sections) =
            (world.resource::<Objects>().sorted(), world.resource::<Carried>().sections.clone());
        let write = |slot: &Slot| Some((Text::new_static(slot.name), ByteBuf::from((slot.write)(world, &objects)?)));
        sections.par_extend(world.resource::<EngineRef>().0.slots.par_iter().filter_map(write));
        Self {
            header: Header { mods: SavedMod::list(world), settings, scenario: world.scenario(), day: vocabulary.day },
            last_id: world.resource::<Objects>().last_id,
            objects: objects.into_iter().map(|(id, _)| id).collect(),
            sections,
            path: PathBuf::new(),
        }
    }

    /// Fills a new world, and returns the mods that the game had.
    pub(crate) fn restore(mut self, world: &mut World) -> Result<Vec<SavedMod>, Diagnostic> {
        world.resource_mut::<Objects>().last_id = self.last_id;
        for id in self.objects {
            objects::insert(world, id, ());
        }
        for slot in &world.resource::<EngineRef>().clone().0.slots {
            if let Some(bytes) = self.sections.remove(slot.name) {
                (slot.read)(world, &bytes).map_err(|error| {
                    SAVE.unreadable(&self.path, &format!("its section `{}` does not read: {error}", slot.name))
                })?;
            }
        }
        world.insert_resource(Carried { sections: self.sections, settings: self.header.settings });
        Ok(self.header.mods)
    }

    /// The name of a part in which two saves differ.
    pub(crate) fn first_difference(&self, other: &Self) -> Option<Text> {
        let section = self
            .sections
            .keys()
            .chain(other.sections.keys())
            .find(|name| self.sections.get(*name) != other.sections.get(*name));
        section.cloned().or_else(|| (self.hash() != other.hash()).then(|| "header".into()))
    }

    pub(crate) fn hash(&self) -> String {
        format!("{:032x}", xxhash_rust::xxh3::xxh3_128(&encode(self)))
    }
}
