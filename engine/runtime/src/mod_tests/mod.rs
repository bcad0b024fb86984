//! Runs mods' `tests/*.lua`. Each test gets a fresh game, runs in its mod's own VM, and is verified through saves.

mod api;
mod compare;

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use bevy_ecs::prelude::*;
use modstead_content::{Diagnostic, Diagnostics, Origin, Text};

use crate::load::Loader;
use crate::scenario::Choice;
use crate::script::{self, Callback};
use crate::tick::Act;
use crate::verify::Verifier;
use crate::{Engine, Game, GameWorld, Launch, Output, Start};

/// How one test went.
pub struct TestResult {
    /// Its file, as `MOD/tests/NAME.lua`.
    pub file: String,
    /// What `test.case` called it; empty if the file has no cases, and so is one test.
    pub name: String,
    /// Every error in its game. It passed if there is none.
    pub errors: Vec<Diagnostic>,
    /// What scripts printed.
    pub prints: Vec<String>,
    /// How long it took.
    pub time: Duration,
}

/// A `test.case`.
struct Case {
    name: Text,
    origin: Origin,
    options: api::Options,
    body: Callback,
}

/// Present while a test runs.
struct Testing {
    /// `None` once the file's top level has ended.
    cases: Option<Vec<Case>>,
    /// `None` while ticks run.
    verifier: Option<Verifier>,
}

pub(crate) fn register(engine: &mut Engine) {
    api::register(engine);
}

pub(crate) fn is_in_test(world: &World) -> bool {
    world.get_non_send::<Testing>().is_some_and(|testing| testing.verifier.is_some())
}

/// Runs the selected mods' tests whose file or name contains `filter`, and hands over each result as it comes. The
/// launch's sink hears only of the load's warnings.
pub fn run_tests(launch: &Launch, filter: &str, done: &mut dyn FnMut(TestResult)) -> Result<(), Diagnostics> {
    let mut loader = Loader::of(launch).silent();
    loader.with_tests = true;
    let staged = loader.load(&Choice::Default, &mut |_| {})?;
    staged.warnings.iter().for_each(|warning| (launch.sink)(Output::Problem(warning.clone())));
    let mods = &staged.definitions.content().vocabulary.mods;
    let runner = Runner { launch, loader };
    for owner in mods.iter().filter(|one| mods.selected.contains(one.id())) {
        let paths = owner.files.with_extension("tests/", "lua").filter(|path| path.matches('/').count() == 1);
        for path in paths {
            let (whole, cases) = runner.run(owner.id(), path, None);
            let is_wanted =
                |name: &str| format!("{}: {name}", whole.file).to_lowercase().contains(&filter.to_lowercase());
            let wanted: Vec<_> = cases.iter().filter(|(name, _)| is_wanted(name) && whole.errors.is_empty()).collect();
            if !whole.errors.is_empty() || (cases.is_empty() && is_wanted("")) {
                done(whole);
            }
            wanted.into_iter().for_each(|case| done(runner.run(owner.id(), path, Some(case)).0));
        }
    }
    Ok(())
}

struct Runner<'a> {
    launch: &'a Launch,
    loader: Loader,
}

type Listed = (Text, api::Options);

impl Runner<'_> {
    /// Runs a file's top level in a fresh game, and then one of its cases. Also returns the cases that it has.
    #[expect(clippy::disallowed_methods, reason = "the time is only reported")]
    fn run(&self, id: &str, path: &str, case: Option<&Listed>) -> (TestResult, Vec<Listed>) {
        let (started, said) = (Instant::now(), Arc::new(Mutex::new(Vec::new())));
        let (mut launch, mut loader, log) = (self.launch.clone(), self.loader.clone(), said.clone());
        loader.sink = Arc::new(move |output| log.lock().unwrap_or_else(PoisonError::into_inner).push(output));
        if let (Start::New { scenario, seed }, Some((_, options))) = (&mut launch.start, case) {
            *scenario = options.scenario.map(|id| id.as_str().into()).or(scenario.take());
            *seed = options.seed.unwrap_or(*seed);
        }
        let name = case.map(|(name, _)| name);
        let ran = Game::watched(loader, &launch, &mut |_| {}).and_then(|mut game| Ok(play(&mut game, id, path, name)?));
        let (mut errors, mut prints) = (Vec::new(), Vec::new());
        let cases = ran.map_err(|problems| errors.extend(problems.into_iter().filter(Diagnostic::is_error)));
        for output in said.lock().unwrap_or_else(PoisonError::into_inner).drain(..) {
            match output {
                Output::Problem(problem) if problem.is_error() => errors.push(problem),
                Output::Print(line) => prints.push(line),
                _ => {}
            }
        }
        let (file, name) = (format!("{id}/{path}"), name.map(Text::to_string).unwrap_or_default());
        (TestResult { file, name, errors, prints, time: started.elapsed() }, cases.unwrap_or_default())
    }
}

fn play(game: &mut Game, id: &str, path: &str, name: Option<&Text>) -> Result<Vec<Listed>, Diagnostic> {
    let Game { world, loader, .. } = game;
    let vm = script::main_vm(world, id)?;
    script::add_global(&vm, &loader.engine, "test").map_err(|error| Diagnostic::error(error.to_string()))?;
    world.insert_non_send(Testing { cases: Some(Vec::new()), verifier: Some(Verifier::new(loader)) });
    let mut has_passed = vm.run_file(world, path);
    let cases = world.non_send_mut::<Testing>().cases.take().unwrap_or_default();
    if let Some(name) = name.filter(|_| has_passed) {
        let case = cases.iter().find(|case| case.name == *name);
        let case = case.ok_or_else(|| Diagnostic::error("the file does not have the same cases in every game"))?;
        script::fill_budgets();
        has_passed = case.body.call::<_, ()>(world, |_| Ok(())).is_some();
    }
    let testing = world.remove_non_send::<Testing>().expect("inserted above");
    // Even a test that never advances the game has the state that it leaves saved, loaded and played for a tick.
    if let Some(mut verifier) = testing.verifier.filter(|_| has_passed && (name.is_some() || cases.is_empty())) {
        let last_tick = world.tick() + 1;
        api::advance_to(world, &mut verifier, last_tick, |_| false);
    }
    Ok(cases.into_iter().map(|case| (case.name, case.options)).collect())
}

/// Ticks a game and its twin.
fn tick(world: &mut World, verifier: &mut Verifier) {
    verifier.run(world, |world| Act::Tick.perform(world)).ok();
}
