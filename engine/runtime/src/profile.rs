//! Where the time and the memory go, by mod and handler. Time spent in a nested handler counts for that one alone.
#![expect(clippy::disallowed_methods, reason = "it only looks on")]

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use bevy_ecs::prelude::*;
use modstead_content::{ENGINE, OrderedMap, Text};

use crate::script::{self, Scripts, Vm};

/// What one handler, or one of the engine's systems, has cost.
#[derive(Clone, Debug, Default)]
pub struct Cost {
    /// How often it ran.
    pub calls: u64,
    /// Its time in all.
    pub time: Duration,
    /// Its longest call.
    pub worst: Duration,
    /// The Lua memory that it allocated, most of which is soon garbage.
    pub allocated_bytes: u64,
}

impl Cost {
    fn add(&mut self, other: &Self) {
        self.calls += other.calls;
        self.time += other.time;
        self.worst = self.worst.max(other.worst);
        self.allocated_bytes += other.allocated_bytes;
    }
}

#[derive(Default)]
struct Tally {
    ticks: u64,
    costs: OrderedMap<Text, OrderedMap<Text, Cost>>,
    /// The sum of all costs so far.
    total: Cost,
}

/// Present while a game is profiled. Clones share their figures, so that these span loads and reloads.
#[derive(Resource, Clone, Default)]
pub(crate) struct Profiler(Arc<Mutex<Tally>>);

impl Profiler {
    fn tally(&self) -> MutexGuard<'_, Tally> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Runs a handler of a VM's, or else one of the engine's systems.
pub(crate) fn measure<T>(world: &mut World, vm: Option<&Vm>, label: &str, body: impl FnOnce(&mut World) -> T) -> T {
    let Some(profiler) = world.get_resource::<Profiler>().cloned() else { return body(world) };
    vm.into_iter().for_each(Vm::count_allocations);
    let (before, allocated, started) = (profiler.tally().total.clone(), script::allocated_bytes(), Instant::now());
    let result = body(world);
    let (elapsed, mut tally) = (started.elapsed(), profiler.tally());
    let time = elapsed.saturating_sub(tally.total.time - before.time);
    let nested_bytes = tally.total.allocated_bytes - before.allocated_bytes;
    let allocated_bytes = (script::allocated_bytes() - allocated).saturating_sub(nested_bytes);
    let cost = Cost { calls: 1, time, worst: time, allocated_bytes };
    tally.total.add(&cost);
    let handlers = tally.costs.entry(vm.map_or(ENGINE.into(), |vm| vm.scope().id.clone())).or_default();
    match handlers.get_mut(label) {
        Some(sum) => sum.add(&cost),
        None => drop(handlers.insert(label.into(), cost)),
    }
    result
}

pub(crate) fn count_tick(world: &World) {
    world.get_resource::<Profiler>().into_iter().for_each(|profiler| profiler.tally().ticks += 1);
}

/// What one mod has cost. The engine's systems are listed as the mod `engine`.
pub struct ModProfile {
    /// Its id.
    pub id: Text,
    /// The sum over its handlers.
    pub total: Cost,
    /// What its Lua heaps hold now, with garbage that is not yet collected, and what the engine holds for it.
    pub memory_bytes: u64,
    /// The dearest first.
    pub handlers: Vec<(Text, Cost)>,
}

/// What the mods have cost since profiling began. It prints as a table.
pub struct Profile {
    /// How many ticks that covers.
    pub ticks: u64,
    /// The dearest first.
    pub mods: Vec<ModProfile>,
}

impl Profile {
    pub(crate) fn of(world: &World) -> Option<Self> {
        let (tally, scripts) = (world.get_resource::<Profiler>()?.tally(), Scripts::of(world));
        let of_mod = |(id, handlers): (&Text, &OrderedMap<Text, Cost>)| {
            let (mut handlers, mut total) = (Vec::from_iter(handlers.clone()), Cost::default());
            handlers.sort_by_key(|(_, cost)| std::cmp::Reverse(cost.time));
            handlers.iter().for_each(|(_, cost)| total.add(cost));
            let memory_bytes = scripts.heap_bytes(id) + world.resource::<script::Holdings>().of(id);
            ModProfile { id: id.clone(), total, memory_bytes, handlers }
        };
        let mut mods: Vec<_> = tally.costs.iter().map(of_mod).collect();
        mods.sort_by_key(|one| std::cmp::Reverse(one.total.time));
        Some(Self { ticks: tally.ticks, mods })
    }

    /// A mod's row and then its handlers' rows: name, calls, time, time per tick, worst call, allocated and memory.
    pub(crate) fn rows(&self, one: &ModProfile) -> Vec<[String; 7]> {
        let bytes = |bytes: u64| match bytes {
            0 => String::new(),
            1..1_000_000 => format!("{:.1} kB", bytes as f64 / 1e3),
            _ => format!("{:.1} MB", bytes as f64 / 1e6),
        };
        let row = |name: String, cost: &Cost, memory: u64| {
            let [time, worst] = [cost.time, cost.worst].map(|time| format!("{:.2} ms", time.as_secs_f64() * 1e3));
            let per_tick = format!("{:.1} µs", cost.time.as_secs_f64() * 1e6 / self.ticks.max(1) as f64);
            [name, cost.calls.to_string(), time, per_tick, worst, bytes(cost.allocated_bytes), bytes(memory)]
        };
        let handlers = one.handlers.iter().map(|(label, cost)| row(format!("  {label}"), cost, 0));
        [row(one.id.to_string(), &one.total, one.memory_bytes)].into_iter().chain(handlers).collect()
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let heading = [&*format!("{} ticks", self.ticks), "calls", "time", "per tick", "worst", "allocated", "memory"]
            .map(String::from);
        let rows: Vec<_> = [heading].into_iter().chain(self.mods.iter().flat_map(|one| self.rows(one))).collect();
        let width = rows.iter().map(|row| row[0].chars().count()).max().unwrap_or(0).min(80);
        rows.iter().try_for_each(|[name, figures @ ..]| {
            let figures: String = figures.iter().map(|figure| format!(" {figure:>11}")).collect();
            writeln!(f, "{:width$}{}", name.replace(char::is_control, " "), figures.trim_end())
        })
    }
}
