//! Saved random streams. Each is seeded from the game's seed and its own name, so adding a mod disturbs no other.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use modstead_content::{Diagnostic, Text};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};

use crate::{Access, Caller, Engine, ScriptResult};

/// A stream of random numbers. The two draws are defined here, not by a library, because saved games depend on them.
#[derive(Serialize, Deserialize)]
pub struct Stream(Xoshiro256PlusPlus);

impl Stream {
    /// A number from 0 up to, but not including, 1.
    pub fn fraction(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// What to divide a thing's chance by. In order of the results, highest first, things come as if they were drawn one by
    /// one with their chances.
    pub fn handicap(&mut self) -> f64 {
        -libm::log(self.fraction().max(1e-300))
    }

    /// A whole number from `low` to `high`, both included.
    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        let span = u128::from(high.abs_diff(low)) + 1;
        low.wrapping_add(((u128::from(self.0.next_u64()) * span) >> 64) as i64)
    }
}

#[derive(Resource, Default, Serialize, Deserialize)]
pub(crate) struct Streams {
    pub seed: u64,
    streams: BTreeMap<Text, Stream>,
}

impl Streams {
    pub(crate) fn named(&mut self, name: &str) -> &mut Stream {
        let seed = || xxhash_rust::xxh3::xxh3_64_with_seed(name.as_bytes(), self.seed);
        self.streams.entry(name.into()).or_insert_with(|| Stream(Xoshiro256PlusPlus::seed_from_u64(seed())))
    }
}

pub(crate) fn register(engine: &mut Engine) {
    engine
        .saved_resource::<Streams>("random")
        .review(|world, review| {
            // The engine's own streams have full ids for names.
            world
                .resource_mut::<Streams>()
                .streams
                .retain(|name, _| name.contains(':') || review.keep_records_of(name));
        })
        .function("math.random(m, n)", Access::Write, "As in Lua, but from this mod's own saved stream.", random)
        .function("math.randomseed(seed)", Access::Always, "Does nothing: the game's seed decides.", random_seed);
}

fn random(caller: &mut Caller, first: Option<f64>, second: Option<f64>) -> ScriptResult<f64> {
    let (low, high) = match (first, second) {
        (None, _) => return Ok(caller.random().fraction()),
        (Some(high), None) => (1, high as i64),
        (Some(low), Some(high)) => (low as i64, high as i64),
    };
    if low > high {
        return Err(Diagnostic::error(format!("there is no whole number from {low} to {high}")));
    }
    Ok(caller.random().between(low, high) as f64)
}

fn random_seed(_: &mut Caller, _: Option<f64>) -> ScriptResult<()> {
    Ok(())
}
