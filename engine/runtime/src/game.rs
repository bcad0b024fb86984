//! A game: a world, the content it runs on, and the few things that a host does to it between ticks.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy_ecs::prelude::*;
use modstead_content::mods::Selection;
use modstead_content::{Diagnostic, Diagnostics, Node, Role, Scope, Text};

use crate::history::{Cause, History, Suspensions};
use crate::load::{Found, Loader, Staged};
use crate::output::Reports;
use crate::profile::Profiler;
use crate::save::{SAVE, Save};
use crate::scenario::Choice;
use crate::tick::Act;
use crate::ui::Interface;
use crate::verify::Verifier;
use crate::{
    Definitions, Engine, GameWorld, Outcome, Output, Parked, Past, Profile, Sink, functions, review, script, setup,
};

/// Where a game's state comes from.
#[derive(Clone, Debug)]
pub enum Start {
    /// A new game.
    New {
        /// The scenario's name, or the default one.
        scenario: Option<String>,
        /// Decides everything that is random.
        seed: u64,
    },
    /// A save file.
    Load(PathBuf),
}

/// Ways of looking into a game. None of them changes how it goes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Aids {
    /// Measures each handler, for [`Game::profile`].
    pub profile: bool,
    /// Saves, loads and compares as it runs, and reports a mod that goes differently afterwards.
    pub verify: bool,
    /// What to keep for [`Game::rewind`] and [`Game::write_recording`].
    pub past: Past,
}

/// Everything that is needed to start a game.
#[derive(Clone)]
pub struct Launch {
    /// The mechanisms.
    pub engine: Arc<Engine>,
    /// The mods.
    pub selection: Selection,
    /// The state.
    pub start: Start,
    /// The player's language, such as `de` or `pt-BR`.
    pub language: Text,
    /// Where output goes.
    pub sink: Sink,
    /// How it is looked into.
    pub aids: Aids,
}

/// A running game. It stays on the thread that made it, as its scripts do.
pub struct Game {
    pub(crate) world: World,
    pub(crate) loader: Loader,
    pub(crate) history: Option<History>,
    verifier: Option<Verifier>,
}

impl Game {
    /// Loads the mods and starts or resumes a game. On any error, nothing is written.
    pub fn new(launch: Launch) -> Result<Self, Diagnostics> {
        Self::watched(Loader::of(&launch), &launch, &mut |_| {})
    }

    pub(crate) fn watched(mut loader: Loader, launch: &Launch, found: Found<'_>) -> Result<Self, Diagnostics> {
        match launch.start.clone() {
            Start::New { scenario, seed } => {
                let staged = loader.load(&scenario.map_or(Choice::Default, Choice::Named), found)?;
                Ok(Self::around(setup::begin(&loader, staged, seed), loader, launch.aids, Cause::New { seed }))
            }
            Start::Load(path) => {
                let save = Save::read(&path)?;
                save.select(&mut loader.selection);
                Self::resumed(loader, launch.aids, save, found)
            }
        }
    }

    pub(crate) fn resumed(mut loader: Loader, aids: Aids, save: Save, found: Found<'_>) -> Result<Self, Diagnostics> {
        let staged = loader.load(&save.choice(), found)?;
        Ok(Self::around(setup::restore(&loader, staged, save)?, loader, aids, Cause::Load))
    }

    fn around(world: World, loader: Loader, aids: Aids, cause: Cause) -> Self {
        let verifier = aids.verify.then(|| Verifier::new(&loader));
        let mut game = Self { world, loader, history: History::new(aids.past), verifier };
        game.carry_on(cause);
        game
    }

    /// Ends a load of any sort: reports what it held back, and notes it in the history.
    pub(crate) fn carry_on(&mut self, cause: Cause) {
        self.world.resource_mut::<Reports>().release();
        self.world.insert_resource(Suspensions::default());
        self.history.iter_mut().for_each(|history| history.mark(cause, &mut self.world));
        self.verifier = self.verifier.take().map(|_| Verifier::new(&self.loader));
    }

    /// Goes on in another world, with the player's side as it is.
    fn move_to(&mut self, mut world: World) {
        world.resource_mut::<Reports>().had_errors |= self.conclude();
        world.insert_resource(self.world.remove_resource::<Interface>().unwrap_or_default());
        self.world = world;
    }

    fn settle(&mut self) {
        self.verifier.iter_mut().for_each(|verifier| verifier.settle(&mut self.world));
    }

    /// Every tick, and every change that a player makes, comes through here.
    pub(crate) fn act(&mut self, act: Act) -> Outcome {
        let outcome = match &mut self.verifier {
            Some(verifier) => verifier.run(&mut self.world, |world| act.perform(world)),
            None => act.perform(&mut self.world),
        };
        let suspensions = std::mem::take(&mut self.world.resource_mut::<Suspensions>().0);
        if let Some(history) = &mut self.history {
            history.log(act, suspensions, &mut self.world);
        }
        outcome
    }

    /// The player acts anew, so what they did before a rewind is no longer done again.
    pub(crate) fn intervene(&mut self, act: Act) -> Outcome {
        self.history.iter_mut().for_each(|history| history.future.clear());
        self.act(act)
    }

    /// Advances one tick. After a rewind, it first performs the commands that came before that tick.
    pub fn step(&mut self) {
        while let Some(act) = self.history.as_mut().and_then(|it| it.future.pop_front()).filter(|it| *it != Act::Tick) {
            self.act(act).unwrap_or_else(|reason| self.world.notify(&reason));
        }
        self.act(Act::Tick).ok();
    }

    /// Performs a command for the player, between ticks. A name or argument that does not check is an error.
    pub fn command(&mut self, name: &str, arg: &Node) -> Result<Outcome, Diagnostic> {
        let definitions = self.definitions();
        let (engine, focus) = (Scope::engine(), definitions.content().vocabulary.mods.focus());
        let call = functions::prepare(&definitions, focus.map_or(&engine, |it| &it.scope), Role::Command, name, arg)?;
        Ok(self.intervene(Act::Command(call)))
    }

    /// What is parked.
    pub fn parked(&mut self) -> Parked {
        review::list(&mut self.world)
    }

    /// Removes for good what is parked of a mod, of a full id, or of [`crate::PURGE_ALL`].
    pub fn purge(&mut self, target: &str) {
        self.intervene(Act::Purge(target.into())).ok();
    }

    /// Reads the mods again and swaps them in. On any error the game goes on as it was.
    pub fn reload(&mut self) -> Result<(), Diagnostics> {
        self.stage(&mut |_| {}).and_then(|staged| self.swap(staged)).map(|()| self.carry_on(Cause::Reload))
    }

    /// Switches a mod on or off, by a reload. One that another requires stays on.
    pub fn switch(&mut self, id: &str, on: bool) -> Result<(), Diagnostics> {
        let before = self.loader.selection.switches.clone();
        self.loader.selection.switches.insert(id.into(), on);
        self.reload().inspect_err(|_| self.loader.selection.switches = before)
    }

    pub(crate) fn stage(&mut self, found: Found<'_>) -> Result<Staged, Diagnostics> {
        let day = self.world.resource::<Definitions>().content().vocabulary.day;
        self.loader.load(&Choice::Playing(self.world.scenario(), day), found)
    }

    /// It must be followed by [`Game::carry_on`].
    pub(crate) fn swap(&mut self, staged: Staged) -> Result<(), Diagnostics> {
        self.settle();
        setup::swap(&self.loader, staged, &mut self.world).map(|copy| copy.into_iter().for_each(|it| self.move_to(it)))
    }

    /// Goes on from a save, with its mods unless others were selected. On any error the game goes on as it was.
    pub(crate) fn go_on_from(&mut self, save: Save, found: Found<'_>) -> Result<(), Diagnostics> {
        let mut loader = self.loader.clone();
        save.select(&mut loader.selection);
        let staged = loader.load(&save.choice(), found)?;
        self.move_to(setup::restore(&loader, staged, save)?);
        self.loader = loader;
        self.carry_on(Cause::Load);
        Ok(())
    }

    /// Goes back to a tick, or as far as it can: loads the last save before it under the mods as their files are now,
    /// and plays up to it. The commands that followed are performed again as their ticks come, until a new one is given.
    pub fn rewind(&mut self, tick: u64) -> Result<(), Diagnostics> {
        let tick = tick.min(self.tick());
        let found = self.history.as_ref().and_then(|history| history.save_before(tick));
        let (position, mark) = found.ok_or_else(|| Diagnostic::error("this game keeps no past to go back to"))?;
        let save = mark.unpack()?;
        let staged = self.loader.load(&save.choice(), &mut |_| {})?;
        // From the very beginning, the scenario and `start` run again too.
        self.move_to(match mark.cause {
            Cause::New { seed } => setup::begin(&self.loader, staged, seed),
            _ => setup::restore(&self.loader, staged, save)?,
        });
        self.history.iter_mut().for_each(|history| history.go_back_to(position, self.world.tick()));
        self.carry_on(Cause::Rewind);
        (self.tick()..tick).for_each(|_| self.step());
        Ok(())
    }

    /// What a save would hold now, and whether that is all of it. What is left out is reported.
    pub(crate) fn capture(&mut self) -> (Save, bool) {
        let lost = script::collect_storage(&mut self.world);
        let is_whole = lost.is_empty();
        self.world.resource_mut::<Reports>().extend(lost);
        (Save::capture(&self.world), is_whole)
    }

    /// Writes the game to a file, atomically. If part of a mod's storage cannot be saved, that is reported, and a file
    /// that the save replaces is kept as `FILE.bak`.
    pub fn save(&mut self, path: &Path) -> Result<(), Diagnostic> {
        let (save, is_whole) = self.capture();
        SAVE.write(path, &save, !is_whole)
    }

    /// A hash of everything that a save would hold.
    pub fn hash(&mut self) -> String {
        script::collect_storage(&mut self.world);
        Save::capture(&self.world).hash()
    }

    /// Evaluates a Lua expression in the scope of the last selected mod. What it changes is not recorded.
    pub fn eval(&mut self, expression: &str) -> Result<serde_json::Value, Diagnostic> {
        self.settle();
        script::eval(&mut self.world, expression)
    }

    /// Starts profiling afresh, or stops.
    pub fn set_profiling(&mut self, on: bool) {
        self.loader.profile = on.then(Profiler::default);
        self.world.remove_resource::<Profiler>();
        self.loader.profile.iter().for_each(|profiler| self.world.insert_resource(profiler.clone()));
    }

    /// What the mods have cost so far, if the game is being profiled.
    pub fn profile(&self) -> Option<Profile> {
        Profile::of(&self.world)
    }

    /// The number of the last tick.
    pub fn tick(&self) -> u64 {
        self.world.tick()
    }

    /// The definitions in force.
    pub fn definitions(&self) -> Definitions {
        self.world.definitions()
    }

    /// The world. Changes made through it are not commands, and so are the host's own to keep deterministic.
    pub fn world(&mut self) -> &mut World {
        &mut self.world
    }

    /// Reports a problem as the game's own.
    pub fn report(&mut self, problem: Diagnostic) {
        self.world.resource_mut::<Reports>().problem(problem);
    }

    /// A text in the player's language.
    pub(crate) fn words(&self, message: &crate::Message) -> String {
        message.render(self.world.resource(), &self.loader.language)
    }

    pub(crate) fn send(&self, output: Output) {
        self.world.resource::<Reports>().send(output);
    }

    /// Says how often each repeated problem happened, and returns whether the game has had any error.
    pub fn conclude(&mut self) -> bool {
        self.settle();
        let mut reports = self.world.resource_mut::<Reports>();
        reports.count_repeats();
        reports.had_errors
    }
}
