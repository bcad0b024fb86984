//! The notices by which places say that they have something to do. A notice only says where to look: what there is to
//! do is worked out as a unit sets out, so an old one does no harm.
//!
//! A new notice is heard nearby only, and further off as it waits. So work goes to those who are near, and none is left
//! undone for being far. Stores post their goods too, and those wait for as long as any are to spare. So what is scarce is
//! used near where it lies.

use bevy_ecs::prelude::*;
use modstead_content::OrderedMap;
use modstead_grid::{Cell, FINE_PER_CELL, Scatter};
use modstead_runtime::{DefinitionId, Engine, GameWorld, ObjectId, Owner};
use serde::{Deserialize, Serialize};

use super::duties::{Duties, Topic};
use crate::placement::{Footprint, Placed};
use crate::position::Object;

const RANKS: usize = 4;
/// The seconds after which a notice enters each stage, and how many cells off it is then heard.
pub(super) const STAGES: [(u8, u32); 4] = [(0, 20), (2, 56), (6, 160), (45, 30_000)];
/// Notices in this stage are heard further off only by those who have nothing else to do.
const LEISURE_STAGE: usize = 2;
pub(super) const HEARD_EVERYWHERE: u8 = STAGES[STAGES.len() - 1].0;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Notice {
    pub topic: Topic,
    pub rank: u8,
    /// Seconds, up to [`HEARD_EVERYWHERE`].
    pub waited: u8,
}

/// A place's notices. Each object that jobs can be at has this.
#[derive(Component, Default, Serialize, Deserialize)]
pub(super) struct Posted {
    pub notices: Vec<Notice>,
    /// Whether it posts anew in the next tick, without waiting for its turn.
    pub is_stale: bool,
}

impl Notice {
    /// Its rank and stage, as one number.
    fn shelf(self) -> usize {
        usize::from(self.rank).min(RANKS - 1) * STAGES.len() + STAGES.partition_point(|(from, _)| *from <= self.waited)
            - 1
    }
}

#[derive(Default)]
struct Channel {
    shelves: [Scatter<Object>; RANKS * STAGES.len()],
    /// A bit for each that holds any.
    in_use: u32,
}

/// All notices, by their places' owners and their topics.
#[derive(Resource, Default)]
pub(super) struct Board(OrderedMap<(Option<ObjectId>, Topic), Box<Channel>>);

/// Where someone listens, and for what.
#[derive(Clone, Copy)]
pub(super) struct Ear {
    pub cell: Cell,
    /// In fine cells.
    pub squared_reach: u32,
    pub is_at_leisure: bool,
}

fn squared_earshot(stage: usize) -> u32 {
    (STAGES[stage].1 * FINE_PER_CELL as u32).pow(2)
}

impl Board {
    /// The nearest place that gives a result, among those of the lowest rank that has one.
    pub(super) fn find<R>(
        &self,
        owners: impl IntoIterator<Item = Option<ObjectId>>,
        topic: Topic,
        ear: Ear,
        mut attempt: impl FnMut(Object) -> Option<R>,
    ) -> Option<R> {
        let all = owners.into_iter().filter_map(|owner| Some(&**self.0.get(&(owner, topic))?));
        let channels: Vec<&Channel> = all.filter(|channel| channel.in_use != 0).collect();
        let in_use = channels.iter().fold(0, |all, channel| all | channel.in_use);
        (0..RANKS).filter(|rank| in_use >> (rank * STAGES.len()) & 0b1111 != 0).find_map(|rank| {
            let sets = (0..STAGES.len()).flat_map(|stage| {
                let heard_as = stage - usize::from(stage == LEISURE_STAGE && !ear.is_at_leisure);
                let reach = squared_earshot(heard_as).min(ear.squared_reach);
                channels.iter().map(move |channel| (&channel.shelves[rank * STAGES.len() + stage], reach))
            });
            modstead_grid::nearest(sets, ear.cell, &mut attempt).map(|(_, result)| result)
        })
    }
}

pub(super) fn register(engine: &mut Engine) {
    engine
        .saved_component::<Posted>("posted")
        .cache::<Board>()
        .review(|world, review| {
            review.each(world, |review, posted: &mut Posted| {
                for notice in &mut posted.notices {
                    match &mut notice.topic {
                        Topic::Visit(job) => review.rename(job),
                        Topic::Goods(item) => review.rename(item),
                        Topic::Work(_) | Topic::Haul(_) => {}
                    }
                }
            })
        })
        .on_content(|world| {
            world.insert_resource(Board::default());
            world
                .query_filtered::<Entity, With<Placed>>()
                .iter(world)
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|place| fit(world, place));
        })
        .on_spawn(fit)
        .offer(crate::placement::Leaving(|world, place| set_listed(world, place, false)));
}

fn fit(world: &mut World, place: Entity) {
    let duties = world.resource::<Duties>().clone();
    let Some(duties) = world.get::<DefinitionId>(place).and_then(|id| duties.0.by_place.get(id)) else {
        world.entity_mut(place).remove::<Posted>();
        return;
    };
    let definitions = world.definitions();
    let mut object = world.entity_mut(place);
    let mut posted = object.entry::<Posted>().or_insert(Posted { notices: Vec::new(), is_stale: true }).into_mut();
    let mut seen = Vec::new();
    posted.notices.retain(|&Notice { topic, .. }| {
        let is_known = match topic {
            Topic::Goods(item) => definitions.get(item).is_some(),
            _ => duties.iter().any(|duty| duty.topic == Some(topic)),
        };
        // A rename may have made two topics one.
        is_known && !seen.contains(&topic) && (seen.push(topic), true).1
    });
    set_listed(world, place, true);
}

/// Puts a place's notices on the board, or takes them off.
fn set_listed(world: &mut World, place: Entity, is_listed: bool) {
    let notices = world.get::<Posted>(place).map(|posted| posted.notices.clone()).unwrap_or_default();
    notices.into_iter().for_each(|notice| list(world, place, notice, is_listed));
}

fn list(world: &mut World, place: Entity, notice: Notice, is_listed: bool) {
    let Some(cell) = world.get::<Footprint>(place).map(|footprint| footprint.middle_cell()) else { return };
    let (id, owner, shelf) = (world.id_of(place), world.get::<Owner>(place).map(|owner| owner.0), notice.shelf());
    let channel = world.resource_mut::<Board>().into_inner().0.entry((owner, notice.topic)).or_default();
    channel.shelves[shelf].set(cell, (id, place), is_listed);
    channel.in_use = channel.in_use & !(1 << shelf) | u32::from(!channel.shelves[shelf].is_empty()) << shelf;
}

pub(super) fn replace(world: &mut World, place: Entity, new: Vec<Notice>) {
    let old = std::mem::take(&mut world.get_mut::<Posted>(place).expect("it posts").notices);
    let is_among =
        |all: &[Notice], one: &Notice| all.iter().any(|it| it.topic == one.topic && it.shelf() == one.shelf());
    old.iter().filter(|it| !is_among(&new, it)).for_each(|notice| list(world, place, *notice, false));
    new.iter().filter(|it| !is_among(&old, it)).for_each(|notice| list(world, place, *notice, true));
    world.get_mut::<Posted>(place).expect("it posts").notices = new;
}

/// Takes down a notice, until its place next posts.
pub(super) fn withdraw(world: &mut World, place: Entity, topic: Topic) {
    let notices = world.get::<Posted>(place).into_iter().flat_map(|posted| &posted.notices);
    let rest = notices.copied().filter(|notice| notice.topic != topic).collect();
    replace(world, place, rest);
}

/// Has a place post anew in the next tick, as what it wants may have changed.
pub fn touch(world: &mut World, place: Entity) {
    world.get_mut::<Posted>(place).into_iter().for_each(|mut posted| posted.is_stale = true);
}

/// A notice has been answered from a cell. If that is near, what is left of it need be heard no further off.
pub(super) fn note_taken(world: &mut World, topic: Topic, place: Entity, from: Cell) {
    let (Some(posted), Some(footprint)) = (world.get::<Posted>(place), world.get::<Footprint>(place)) else { return };
    let gap = modstead_grid::Area::of(from).squared_gap(footprint.middle_cell());
    let most = (0..LEISURE_STAGE).find(|stage| gap <= squared_earshot(*stage)).map_or(u8::MAX, |stage| STAGES[stage].0);
    if let Some(at) = posted.notices.iter().position(|notice| notice.topic == topic && notice.waited > most) {
        let mut calmed = posted.notices.clone();
        calmed[at].waited = most;
        replace(world, place, calmed);
    }
    touch(world, place);
}
