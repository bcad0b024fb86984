//! A game: a world, the content it runs on, and the few things that a host does to it between ticks.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_ecs::system::BoxedSystem;
use modstead_content::mods::{ModSet, Selection};
use modstead_content::{Call, Diagnostic, Diagnostics, Node, Role, Scope, Text};

use crate::calendar::Clock;
use crate::engine::EngineRef;
use crate::events::{self, ModsChanged, Reloaded};
use crate::load::{Loader, Staged};
use crate::output::Reports;
use crate::random::Streams;
use crate::save::{Save, SavedMod};
use crate::scenario::{self, Choice, Playing};
use crate::{Context, Definitions, Engine, GameWorld, Outcome, Output, Sink, functions, script};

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
}

/// A running game. It stays on the thread that made it, as its scripts do.
pub struct Game {
    world: World,
    systems: Vec<BoxedSystem>,
    loader: Loader,
}

impl Game {
    /// Loads the mods and starts or resumes a game. On any error, nothing has run and nothing is written.
    pub fn new(launch: Launch) -> Result<Self, Diagnostics> {
        Self::watched(launch, &mut |_| {})
    }

    pub(crate) fn watched(launch: Launch, found: &mut (dyn FnMut(&ModSet) + Send)) -> Result<Self, Diagnostics> {
        let Launch { engine, mut selection, start, language, sink } = launch;
        let (save, choice, seed) = match start {
            Start::New { scenario, seed } => (None, scenario.map_or(Choice::Default, Choice::Named), seed),
            Start::Load(path) => {
                let save = Save::read(&path)?;
                selection.saved_mods = Some(save.header.mods.iter().map(|saved| saved.id.clone()).collect());
                selection.saved_settings = save.header.settings.clone();
                let choice = Choice::Playing(save.header.scenario, save.header.day);
                (Some((save, path)), choice, 0)
            }
        };
        let mut loader = Loader::new(&engine, selection, &sink);
        let staged = loader.load(&choice, found)?;

        let mut world = World::new();
        world.insert_resource(EngineRef(engine.clone()));
        world.insert_resource(Reports::new(&sink, &language));
        engine.initializers.iter().for_each(|initialize| initialize(&mut world));
        let mut systems: Vec<_> = engine.systems.iter().map(|(_, make)| make()).collect();
        systems.iter_mut().for_each(|system| drop(system.initialize(&mut world)));
        let mut game = Self { world, systems, loader };
        match save {
            Some((save, path)) => {
                let before = save.restore(&mut game.world).map_err(|cause| crate::save::damaged(&path, &cause))?;
                game.install(staged);
                game.resume(&before);
            }
            None => {
                game.world.resource_mut::<Streams>().seed = seed;
                game.world.resource_mut::<Playing>().scenario = staged.scenario;
                game.install(staged);
                engine.on_new_game.iter().chain(&engine.on_content).for_each(|hook| hook(&mut game.world));
                scenario::begin(&mut game.world);
                events::start_newcomers(&mut game.world);
            }
        }
        Ok(game)
    }

    fn install(&mut self, staged: Staged) {
        staged.warnings.into_iter().for_each(|warning| self.report(warning));
        self.world.insert_resource(staged.definitions);
        script::install(&mut self.world, Rc::new(staged.scripts));
    }

    /// Fits a game that was under way to the content just installed.
    fn resume(&mut self, before: &[SavedMod]) {
        self.loader.engine.on_content.iter().for_each(|refit| refit(&mut self.world));
        let now = SavedMod::list(&self.world);
        let absent = |from: &[SavedMod], of: &[SavedMod]| -> Vec<String> {
            let ids: std::collections::BTreeSet<_> = from.iter().map(|one| &one.id).collect();
            of.iter().filter(|one| !ids.contains(&one.id)).map(|one| one.id.to_string()).collect()
        };
        let updated = now.iter().filter(|new| before.iter().any(|old| old.id == new.id && old.version != new.version));
        let updated = updated.map(|one| one.id.to_string()).collect();
        let changes = ModsChanged { added: absent(before, &now), removed: absent(&now, before), updated };
        for id in &changes.removed {
            let warning =
                Diagnostic::warning(format!("the mod `{id}` is no longer enabled, so what it added is parked"));
            self.report(warning.note("that stays in the save, and returns with the mod"));
        }
        events::start_newcomers(&mut self.world);
        if [&changes.added, &changes.removed, &changes.updated].iter().any(|ids| !ids.is_empty()) {
            self.world.emit(&changes);
        }
    }

    /// Advances one tick.
    pub fn step(&mut self) {
        script::renew_budgets();
        self.world.resource_mut::<Clock>().tick += 1;
        for system in &mut self.systems {
            system.run((), &mut self.world).expect("systems use only resources that their mechanism registered");
        }
        // Bevy keeps a record of each removed component until this is called.
        self.world.clear_trackers();
    }

    /// Performs a command for the player, between ticks. A name or argument that does not check is an error.
    pub fn command(&mut self, name: &str, arg: &Node) -> Result<Outcome, Diagnostic> {
        let definitions = self.definitions();
        let (engine, focus) = (Scope::engine(), definitions.content().vocabulary.mods.focus());
        let call = functions::prepare(&definitions, focus.map_or(&engine, |it| &it.scope), Role::Command, name, arg)?;
        Ok(self.perform(&call))
    }

    /// Every change that a player makes comes through here.
    pub(crate) fn perform(&mut self, call: &Call) -> Outcome {
        script::renew_budgets();
        let context = Context::of(self.world.player());
        functions::run(&mut self.world, Role::Command, call, context)
    }

    /// Reads the mods again and swaps them in. On any error the game goes on as it was.
    pub fn reload(&mut self) -> Result<(), Diagnostics> {
        self.stage(&mut |_| {}).map(|staged| self.swap(staged))
    }

    pub(crate) fn stage(&mut self, found: &mut (dyn FnMut(&ModSet) + Send)) -> Result<Staged, Diagnostics> {
        let day = self.world.resource::<Definitions>().content().vocabulary.day;
        self.loader.load(&Choice::Playing(self.world.scenario(), day), found)
    }

    pub(crate) fn swap(&mut self, staged: Staged) {
        let (before, old) = (SavedMod::list(&self.world), self.definitions());
        self.world.resource_mut::<Reports>().count_repeats();
        script::collect_storage(&mut self.world).into_iter().for_each(|lost| self.report(lost));
        self.install(staged);
        self.resume(&before);
        self.world.emit(&Reloaded {});
        // Freeing a large load takes milliseconds, which the next tick need not wait for.
        rayon::spawn(move || drop(old));
    }

    /// Writes the game to a file, atomically. If part of a mod's storage cannot be saved, that is reported, and a file
    /// that the save replaces is kept as `FILE.bak`.
    pub fn save(&mut self, path: &Path) -> Result<(), Diagnostic> {
        let lost = script::collect_storage(&mut self.world);
        let keep_backup = !lost.is_empty();
        lost.into_iter().for_each(|error| self.report(error));
        Save::capture(&self.world).write(path, keep_backup)
    }

    /// A hash of everything that a save would hold.
    pub fn hash(&mut self) -> String {
        script::collect_storage(&mut self.world);
        Save::capture(&self.world).hash()
    }

    /// Evaluates a Lua expression in the scope of the last selected mod.
    pub fn eval(&mut self, expression: &str) -> Result<serde_json::Value, Diagnostic> {
        script::eval(&mut self.world, expression)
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

    pub(crate) fn send(&self, output: Output) {
        self.world.resource::<Reports>().send(output);
    }

    /// Says how often each repeated problem happened, and returns whether the game has had any error.
    pub fn conclude(&mut self) -> bool {
        let mut reports = self.world.resource_mut::<Reports>();
        reports.count_repeats();
        reports.had_errors
    }
}
