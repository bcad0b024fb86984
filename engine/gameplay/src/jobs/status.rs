//! What keeps a workplace from going on, and the words for how it stands.

use bevy_ecs::prelude::*;
use modstead_content::Id;
use modstead_runtime::Message;

use crate::items::{Amounts, Item, contents, room};
use crate::layers::Worked;
use crate::multipliers::Multiplier;

/// What keeps a workplace from going on.
#[derive(Clone, Copy)]
pub enum Hindrance {
    /// Its owner has paused it.
    Paused,
    /// This multiplier is 0.
    StoppedBy(Id<Multiplier>),
    /// It has too few of this item.
    WaitingFor(Id<Item>),
    /// It has no room for what it gives.
    Full,
}

impl Hindrance {
    /// The reason that a player is given.
    pub fn message(self) -> Message {
        match self {
            Self::Paused => Message::new("paused"),
            Self::StoppedBy(multiplier) => Message::new("stopped_by").with_name("multiplier", multiplier),
            Self::WaitingFor(item) => Message::new("waiting_for").with_name("item", item),
            Self::Full => Message::new("output_full"),
        }
    }
}

/// How a workplace stands that nothing hinders.
pub fn progress_message(world: &World, place: Entity) -> Message {
    Message::new(if Worked::within(world, place, Worked::PAUSE) { "working" } else { "waiting_for_worker" })
}

/// Whether a building has no room for its outputs. While it holds no more of one than so many times its inputs, it goes
/// ahead however few its slots, or it could never begin.
pub fn is_full(world: &World, building: Entity, outputs: &Amounts, inputs: &Amounts, times: u32) -> bool {
    outputs.iter().any(|(item, count)| {
        contents(world, building).count(*item) > inputs.get(item).map_or(0, |it| it.saturating_mul(times))
            && room(world, building, *item) < *count
    })
}
