//! How another mechanism has its objects worked at and supplied.

use bevy_ecs::prelude::*;
use modstead_content::Id;
use modstead_runtime::DefinitionId;

use crate::items::{Amounts, Item};

/// How the objects with one component are worked at. Give it to [`modstead_runtime::Engine::offer`].
#[derive(Clone, Copy)]
pub struct Workplace {
    /// The component's name.
    pub component: &'static str,
    /// Lists what an object wants done. It is asked once a second, after [`super::touch`], and as a unit sets out; but
    /// never while the object is paused.
    pub offers: fn(&World, Entity, &mut Vec<Offer>),
    /// Some work at a target. Gives the effort that is still wanted of the worker, unless it should leave.
    pub work: Option<fn(&mut World, Shift) -> Option<f64>>,
    /// Whether the component's rate is that of this work, rather than of something that goes on by itself.
    pub is_rated: bool,
    /// Whether haulers take away all that is in a finished object's inventory, but for what a component asks to hold.
    pub holds_goods: bool,
    /// Hands over goods from a hauler to a place.
    pub receive: Option<Receiver>,
}

/// Takes a hauler, a place, an item and the most to hand over.
pub type Receiver = fn(&mut World, Entity, Entity, Id<Item>, u32);

/// Something that an object wants done.
#[derive(Clone, Copy)]
pub struct Offer {
    /// From 0 to 3. Of the offers that a unit hears of, it takes one of the lowest rank, whatever the distance.
    pub rank: u8,
    /// What it wants.
    pub need: Need,
}

/// What an [`Offer`] asks for. Counts are totals: what others have already set out to do is taken off them.
#[derive(Clone, Copy)]
pub enum Need {
    /// Work there, by up to so many.
    Work(u32),
    /// Work at the nearest object that no one else works at.
    Seek {
        /// What that is. A unit must not be the faction's own.
        target: DefinitionId,
        /// The most cells from the place's walls.
        radius: u32,
        /// How many can work for the place in all.
        staff: u32,
        /// Whether one can be worked at now.
        is_fit: fn(&World, Entity) -> bool,
    },
    /// So many of an item kept in its inventory, on top of what its other components keep there.
    Hold(Id<Item>, u32),
    /// So many of an item brought from storage.
    Deliver(Id<Item>, u32),
    /// The same for what it keeps apart from its inventory, so that a store can be its own source.
    Feed(Id<Item>, u32),
    /// So many of an item taken to storage.
    Collect(Id<Item>, u32),
}

impl Offer {
    /// Asks to hold so many times each of some items.
    pub fn to_hold(wanted: &Amounts, times: u32, rank: u8) -> impl Iterator<Item = Self> {
        wanted.iter().map(move |(item, count)| Self { rank, need: Need::Hold(*item, count.saturating_mul(times)) })
    }
}

impl Need {
    pub(super) fn is_work(self) -> bool {
        matches!(self, Self::Work(_) | Self::Seek { .. })
    }
}

/// A worker's work since it was last counted, which is at most a third of a second ago.
#[derive(Clone, Copy)]
pub struct Shift {
    /// The worker.
    pub worker: Entity,
    /// What it works for.
    pub place: Entity,
    /// What it stands at.
    pub target: Entity,
    /// The ticks of work that it has done, by its own multipliers and those of the place.
    pub effort: f64,
}

/// The usual way to receive goods.
pub fn into_inventory(world: &mut World, hauler: Entity, place: Entity, item: Id<Item>, count: u32) {
    crate::items::transfer(world, hauler, place, item, count);
}
