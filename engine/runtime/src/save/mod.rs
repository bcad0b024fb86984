//! Saves: the whole game as named sections. The state hash is a hash of the same bytes, so neither can miss
//! what the other has. Sections that this engine does not know are carried along unchanged.

mod file;

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use modstead_content::mods::Settings;
use modstead_content::{Duration, Id, Text};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

pub(crate) use file::damaged;
pub use file::write_atomically;

use crate::engine::EngineRef;
use crate::objects::{self, Objects};
use crate::{Definitions, GameWorld, ObjectId, Scenario};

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
}

/// What a loaded save held for mechanisms and mods that are not here.
#[derive(Resource)]
struct Carried {
    sections: BTreeMap<Text, ByteBuf>,
    settings: Settings,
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
    /// Scripts' storage must have been collected first.
    pub(crate) fn capture(world: &World) -> Self {
        let (vocabulary, carried) =
            (&world.resource::<Definitions>().content().vocabulary, world.get_resource::<Carried>());
        let mut settings = carried.map(|carried| carried.settings.clone()).unwrap_or_default();
        for one in vocabulary.mods.iter().filter(|one| !one.settings.is_empty()) {
            settings.entry(one.id().clone()).or_default().extend(one.settings.clone());
        }
        let objects = world.resource::<Objects>().sorted();
        let mut sections = carried.map(|carried| carried.sections.clone()).unwrap_or_default();
        for slot in &world.resource::<EngineRef>().0.slots {
            sections.extend((slot.write)(world, &objects).map(|bytes| (slot.name.into(), bytes.into())));
        }
        Self {
            header: Header { mods: SavedMod::list(world), settings, scenario: world.scenario(), day: vocabulary.day },
            last_id: world.resource::<Objects>().last_id,
            objects: objects.into_iter().map(|(id, _)| id).collect(),
            sections,
        }
    }

    /// Fills a new world, and returns the mods that the game had.
    pub(crate) fn restore(mut self, world: &mut World) -> Result<Vec<SavedMod>, String> {
        world.resource_mut::<Objects>().last_id = self.last_id;
        for id in self.objects {
            objects::insert(world, id, ());
        }
        for slot in &world.resource::<EngineRef>().clone().0.slots {
            if let Some(bytes) = self.sections.remove(slot.name) {
                (slot.read)(world, &bytes)
                    .map_err(|error| format!("its section `{}` does not read: {error}", slot.name))?;
            }
        }
        world.insert_resource(Carried { sections: self.sections, settings: self.header.settings });
        Ok(self.header.mods)
    }

    pub(crate) fn hash(&self) -> String {
        format!("{:032x}", xxhash_rust::xxh3::xxh3_128(&encode(self)))
    }
}
