//! Finds state that a save does not hold. Every so often a twin is made by saving and loading the game, and the two are
//! then played in step: the first thing that they do differently names the mod.

use bevy_ecs::prelude::*;
use modstead_content::{Diagnostic, Origin, Text};

use crate::load::Loader;
use crate::output::Reports;
use crate::save::Save;
use crate::script::{self, Scripts, Vm};
use crate::{GameWorld, setup};

/// How many ticks each twin lasts, in turn. They share no factor, so that saves fall in every phase of a mod's cycles.
const LIFETIMES: [u64; 8] = [1, 2, 3, 5, 11, 31, 97, 251];
/// Storage with more entries is compared only at the end of a twin's life.
const SMALL_STORAGE: usize = 2000;
/// After so many twins, there is at most one for every so many ticks.
const FIRST_TWINS: u64 = 100;
const TICKS_PER_TWIN: u64 = 30;
const MAX_SUSPECTS: usize = 5;

/// The calls by which scripts have changed the game in this tick: the mod, the call in words, and its line.
#[derive(Resource, Default)]
struct Trace(Vec<(Text, String, Origin)>);

pub(crate) fn is_tracing(world: &World) -> bool {
    world.contains_resource::<Trace>()
}

pub(crate) fn trace(world: &mut World, vm: &Vm, function: &str, arguments: &[&mlua::Value]) {
    if let Some(mut trace) = world.get_resource_mut::<Trace>() {
        let given = arguments.iter().rposition(|value| !value.is_nil()).map_or(0, |last| last + 1);
        let arguments: Vec<_> = arguments[..given].iter().map(|value| script::describe_value(value)).collect();
        trace.0.push((vm.scope().id.clone(), format!("`{function}({})`", arguments.join(", ")), vm.origin()));
    }
}

fn traced<T>(world: &mut World, act: impl Fn(&mut World) -> T) -> (T, Trace) {
    world.init_resource::<Trace>();
    let result = act(world);
    (result, world.remove_resource().unwrap_or_default())
}

struct Twin {
    world: World,
    saved_at: u64,
    lifetime: u64,
}

pub(crate) struct Verifier {
    loader: Loader,
    twin: Option<Twin>,
    twins_made: usize,
    /// One difference leads to others, so only the first is reported.
    has_failed: bool,
}

impl Verifier {
    pub(crate) fn new(loader: &Loader) -> Self {
        Self { loader: loader.silent(), twin: None, twins_made: 0, has_failed: false }
    }

    /// Does something to a game and to its twin, and reports any difference as the game's error.
    pub(crate) fn run<T>(&mut self, world: &mut World, act: impl Fn(&mut World) -> T) -> T {
        // A twin that is settled at every tick, as by a test's loop, would otherwise be made anew thousands of times.
        let has_made_plenty = self.twins_made as u64 > FIRST_TWINS + world.tick() / TICKS_PER_TWIN;
        if self.twin.is_none() && !self.has_failed && !has_made_plenty {
            self.make_twin(world);
        }
        let Some(twin) = &mut self.twin else { return act(world) };
        let ((result, ours), (_, theirs)) = (traced(world, &act), traced(&mut twin.world, &act));
        let is_over = world.tick() >= twin.saved_at + twin.lifetime;
        let is_alike = ours.0.iter().map(|call| &call.1).eq(theirs.0.iter().map(|call| &call.1));
        if is_over || !is_alike || script::small_storages_differ([world, &mut twin.world], SMALL_STORAGE) {
            self.compare(world, &[ours, theirs]);
        }
        result
    }

    /// Compares the game with its twin and drops that, before something that is done to the game alone.
    pub(crate) fn settle(&mut self, world: &mut World) {
        self.compare(world, &Default::default());
    }

    fn make_twin(&mut self, world: &mut World) {
        let lost = script::collect_storage(world);
        world.resource_mut::<Reports>().extend(lost);
        let save = Save::capture(world);
        let loaded =
            self.loader.load(&save.choice(), &mut |_| {}).and_then(|it| setup::restore(&self.loader, it, save));
        match loaded {
            Ok(mut twin) => {
                twin.resource_mut::<Reports>().release();
                let lifetime = LIFETIMES[self.twins_made % LIFETIMES.len()];
                self.twin = Some(Twin { world: twin, saved_at: world.tick(), lifetime });
                self.twins_made += 1;
            }
            Err(problems) => {
                self.has_failed = true;
                world.resource_mut::<Reports>().extend(problems);
            }
        }
    }

    fn compare(&mut self, world: &mut World, traces: &[Trace; 2]) {
        let Some(mut twin) = self.twin.take() else { return };
        // A load resumes a suspended mod, so the two are bound to differ. That mod has been reported.
        self.has_failed = Scripts::of(world).all_vms().iter().any(|vm| vm.budget.is_overrun());
        if let Some(error) = difference(world, &mut twin.world, traces).filter(|_| !self.has_failed) {
            self.has_failed = true;
            let when =
                format!("it was saved and loaded at tick {}, and differed by tick {}", twin.saved_at, world.tick());
            world.resource_mut::<Reports>().problem(error.note(when));
        }
    }
}

fn difference(world: &mut World, twin: &mut World, traces: &[Trace; 2]) -> Option<Diagnostic> {
    let saves = [&mut *world, twin].map(|world| (script::collect_storage(world), Save::capture(world)).1);
    let longest = traces[0].0.len().max(traces[1].0.len());
    let mut pairs = (0..longest).map(|at| traces.each_ref().map(|trace| trace.0.get(at)));
    let call = pairs.find(|[ours, theirs]| ours.map(|call| &call.1) != theirs.map(|call| &call.1)).and_then(|calls| {
        let [ours, theirs] = calls.map(|call| call.map_or("nothing", |call| &call.1));
        let (id, _, origin) = calls[0].or(calls[1])?;
        Some((id.clone(), format!("it calls {ours}, but after the load {theirs}"), origin.clone()))
    });
    let key = script::first_difference([world, twin]).map(|(id, path, [ours, theirs])| {
        (id, format!("`{path}` is {ours}, but after the load {theirs}"), Origin::default())
    });
    let Some((id, what, origin)) = call.as_ref().or(key.as_ref()) else {
        let section = saves[0].first_difference(&saves[1])?;
        return Some(Diagnostic::error(format!("the engine's `{section}` goes differently after a save and a load")));
    };
    let mut error = Diagnostic::error(format!("`{id}` goes differently after a save and a load: {what}"));
    if let Some((id, what, _)) = call.as_ref().and(key.as_ref()) {
        error = error.note(format!("in `{id}`, {what}"));
    }
    let scripts = Scripts::of(world);
    let own = scripts.library.files().filter(|file| file.owner == *id && !file.shown.ends_with("ui.lua"));
    let mut suspects: Vec<_> = own.flat_map(script::lasting_variables).collect();
    suspects.truncate(MAX_SUSPECTS);
    error = error.at(origin);
    for (name, origin) in &suspects {
        error = error.related(origin, format!("`{name}` changes, and no save holds it"));
    }
    if let Some(path) = script::list_with_gap(world, id) {
        error = error.note(format!(
            "`{path}` is a list with a gap, so `#` and `table.insert` may find another end after a load"
        ));
    }
    Some(error.help("keep what lasts from one handler to the next in `storage`, not in a local or a global"))
}
