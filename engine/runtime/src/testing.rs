//! A game on mods in a temporary folder, for the tests of mechanisms, in this workspace or outside it.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use modstead_content::Diagnostics;
use modstead_content::mods::Selection;
use serde_json::Value;

use crate::{Engine, Game, Launch, Output, Start};

/// Mods written by a test. Each top folder is a mod; one without a `mod.toml` gets one that depends on those before it.
pub struct TestMods {
    folder: tempfile::TempDir,
    /// How the game is started. Its selection has every mod, in the order they were first written.
    pub launch: Launch,
    said: Arc<Mutex<String>>,
}

impl TestMods {
    /// Writes files, given as paths such as `m/main.lua` with their text.
    pub fn new(engine: Engine, files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().expect("a temporary folder");
        let said = Arc::new(Mutex::new(String::new()));
        let log = said.clone();
        let sink = Arc::new(move |output| {
            let text = match output {
                Output::Problem(problem) => problem.to_string(),
                Output::Print(text) | Output::Notice(text) | Output::Reloaded(text) | Output::ReloadFailed(text) => {
                    text
                }
            };
            log.lock().expect("no test panics while logging").push_str(&(text + "\n"));
        });
        let selection = Selection { folders: vec![folder.path().into()], ..Selection::default() };
        let start = Start::New { scenario: None, seed: 0 };
        let launch = Launch {
            engine: Arc::new(engine),
            selection,
            start,
            language: "en".into(),
            sink,
            aids: Default::default(),
        };
        let mut mods = Self { folder, launch, said };
        let mut earlier = String::new();
        for (path, text) in files {
            let id = path.split('/').next().unwrap_or(path);
            if !mods.path(id).exists() {
                mods.write(
                    &format!("{id}/mod.toml"),
                    &format!("id = '{id}'\nversion = '1.0.0'\n[dependencies]\n{earlier}"),
                );
                mods.launch.selection.mods.push(id.into());
                earlier += &format!("{id} = '*'\n");
            }
            mods.write(path, text);
        }
        mods
    }

    /// A path in the temporary folder.
    pub fn path(&self, path: &str) -> PathBuf {
        self.folder.path().join(path)
    }

    /// Writes or replaces a file.
    pub fn write(&self, path: &str, text: &str) {
        let path = self.path(path);
        std::fs::create_dir_all(path.parent().expect("inside the folder"))
            .and_then(|()| std::fs::write(path, text))
            .expect("writable");
    }

    /// Everything that the games have printed, reported and notified since this was last asked.
    pub fn said(&self) -> String {
        std::mem::take(&mut self.said.lock().expect("no test panics while logging"))
    }

    /// The report of `modstead check`: its errors, or else its warnings.
    pub fn check(&self) -> Diagnostics {
        let Launch { engine, selection, sink, .. } = &self.launch;
        crate::check(engine, selection.clone(), None, sink)
            .map_or_else(|errors| errors, |checked| checked.lint(|_| false))
    }

    /// Starts the game, which must load.
    #[track_caller]
    pub fn start(self) -> TestGame {
        match Game::new(self.launch.clone()) {
            Ok(game) => TestGame { game, mods: self },
            Err(problems) => panic!("{problems}"),
        }
    }
}

/// A running game, with the mods that it runs on.
pub struct TestGame {
    /// The game.
    pub game: Game,
    /// Its mods.
    pub mods: TestMods,
}

impl TestGame {
    /// Advances some ticks.
    pub fn advance(&mut self, ticks: u32) -> &mut Self {
        (0..ticks).for_each(|_| self.game.step());
        self
    }

    /// The value of a Lua expression in the last mod, which must not fail.
    #[track_caller]
    pub fn eval(&mut self, expression: &str) -> Value {
        match self.game.eval(expression) {
            Ok(value) => value,
            Err(error) => panic!("{error}"),
        }
    }

    /// Writes a file and reloads, which must succeed.
    #[track_caller]
    pub fn edit(&mut self, path: &str, text: &str) -> &mut Self {
        self.mods.write(path, text);
        if let Err(problems) = self.game.reload() {
            panic!("{problems}");
        }
        self
    }

    /// Saves the game and goes on from the save, with whatever mods are now selected.
    #[track_caller]
    pub fn save_and_load(&mut self) -> &mut Self {
        let path = self.mods.path("test.save");
        let loaded = self
            .game
            .save(&path)
            .map_err(Into::into)
            .and_then(|()| Game::new(Launch { start: Start::Load(path), ..self.mods.launch.clone() }));
        match loaded {
            Ok(game) => self.game = game,
            Err(problems) => panic!("{problems}"),
        }
        self
    }
}
