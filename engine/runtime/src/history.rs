//! What has been done to a game, with a save every so often: enough to go back and do it again.
#![expect(clippy::disallowed_methods, reason = "the clock decides only how often a save is kept")]

use std::collections::VecDeque;
use std::time::Instant;

use bevy_ecs::prelude::*;
use modstead_content::{TICKS_PER_SECOND, Text};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::save::Save;
use crate::tick::Act;
use crate::{GameWorld, script};

/// How far back a game can be rewound.
pub const REWIND_TICKS: u64 = 300 * TICKS_PER_SECOND as u64;
const TICKS_BETWEEN_SAVES: u64 = 10 * TICKS_PER_SECOND as u64;
/// A game that is large or sped up keeps fewer saves, so that they take at most one part in this many of its time.
const TIME_SHARE: u32 = 30;

/// How much of its past a game keeps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Past {
    /// None of it.
    #[default]
    Nothing,
    /// Enough to rewind.
    Recent,
    /// Enough to write a recording too.
    Whole,
}

/// The mods suspended since the last act began, each with how many steps into the act that happened. A clock may have
/// decided it, so a replay is told.
#[derive(Resource, Default)]
pub(crate) struct Suspensions(pub Vec<(Text, u64)>);

/// Why the state at some moment was noted.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Cause {
    New { seed: u64 },
    Load,
    Reload,
    Rewind,
    Time,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Mark {
    pub cause: Cause,
    pub tick: u64,
    pub hash: String,
    /// Of the mods' files and settings from here on; 0 unless it is recorded.
    pub fingerprint: u64,
    /// Dropped once it is too old to rewind to, unless a replay may have to start from it.
    pub save: Option<ByteBuf>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Entry {
    Act { act: Act, times: u64, suspensions: Vec<(Text, u64)> },
    Mark(Mark),
}

pub(crate) struct History {
    pub entries: Vec<Entry>,
    /// What followed the moment that the game was rewound to, and is yet to be done again.
    pub future: VecDeque<Act>,
    pub is_whole: bool,
    next_save: (u64, Instant),
}

impl History {
    pub(crate) fn new(past: Past) -> Option<Self> {
        let (entries, future, is_whole) = (Vec::new(), VecDeque::new(), past == Past::Whole);
        (past != Past::Nothing).then(|| Self { entries, future, is_whole, next_save: (0, Instant::now()) })
    }

    pub(crate) fn log(&mut self, act: Act, suspensions: Vec<(Text, u64)>, world: &mut World) {
        match self.entries.last_mut() {
            Some(Entry::Act { act: last, times, suspensions: earlier })
                if *last == act && earlier.is_empty() && suspensions.is_empty() =>
            {
                *times += 1
            }
            _ => self.entries.push(Entry::Act { act, times: 1, suspensions }),
        }
        if world.tick() >= self.next_save.0 && Instant::now() >= self.next_save.1 {
            self.mark(Cause::Time, world);
        }
    }

    /// Notes the game's state. Only a recording needs that after a reload.
    pub(crate) fn mark(&mut self, cause: Cause, world: &mut World) {
        if !self.is_whole && matches!(cause, Cause::Reload | Cause::Rewind) {
            return;
        } else if cause == Cause::Load {
            self.future.clear();
        }
        let started = Instant::now();
        self.entries.push(Entry::Mark(Mark::of(
            cause,
            world,
            if self.is_whole { world.definitions().fingerprint() } else { 0 },
        )));
        self.next_save = (world.tick() + TICKS_BETWEEN_SAVES, started + started.elapsed() * TIME_SHARE);
        let oldest = self.save_before(world.tick().saturating_sub(REWIND_TICKS)).map_or(0, |(position, _)| position);
        if !self.is_whole {
            return drop(self.entries.drain(..oldest));
        }
        for entry in &mut self.entries[..oldest] {
            if let Entry::Mark(Mark { cause: Cause::Time, save, .. }) = entry {
                *save = None;
            }
        }
    }

    /// The last save at or before a tick, else the oldest since the game was loaded; with its position.
    pub(crate) fn save_before(&self, tick: u64) -> Option<(usize, &Mark)> {
        let mut found = None;
        for (position, entry) in self.entries.iter().enumerate().rev() {
            if let Entry::Mark(mark @ Mark { save: Some(_), .. }) = entry {
                found = Some((position, mark));
                // Of a game's first moment, the mark that can begin it anew is wanted.
                if (mark.tick <= tick && mark.tick > 0) || mark.cause == Cause::Load {
                    break;
                }
            }
        }
        found
    }

    /// Makes all that follows the save at a position the future.
    pub(crate) fn go_back_to(&mut self, position: usize, tick: u64) {
        for entry in self.entries.drain(position + 1..).rev() {
            // A purge is never done again unasked.
            if let Entry::Act { act: act @ (Act::Tick | Act::Command(_)), times, .. } = entry {
                (0..times).for_each(|_| self.future.push_front(act.clone()));
            }
        }
        self.next_save.0 = tick + TICKS_BETWEEN_SAVES;
    }
}

impl Mark {
    pub(crate) fn of(cause: Cause, world: &mut World, fingerprint: u64) -> Self {
        script::collect_storage(world);
        let save = Save::capture(world);
        Self { cause, tick: world.tick(), hash: save.hash(), fingerprint, save: Some(save.pack().into()) }
    }

    pub(crate) fn unpack(&self) -> Result<Save, modstead_content::Diagnostic> {
        Save::unpack(self.save.as_ref().map_or(&[], |bytes| bytes))
    }
}
