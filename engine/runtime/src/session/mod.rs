//! A game in real time: ticks on schedule, inputs as they come, reloads as files change, and snapshots for a window.
//!
//! The clock decides only when a tick runs, never what it does, and nothing here waits for the window.
#![expect(clippy::disallowed_methods, reason = "this is where ticks meet real time")]

mod autosave;
mod workbench;

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender, select};
use modstead_content::{Diagnostics, TICKS_PER_SECOND};

pub use autosave::Autosaver;
pub use workbench::Chore;
use workbench::Workbench;

use crate::history::Cause;
use crate::load::Loader;
use crate::save::{SAVE, Save};
use crate::tick::Act;
use crate::ui::{self, Interface, PressId, Request};
use crate::view::Snapshot;
use crate::watch::Watcher;
use crate::{Game, GameWorld, Launch, Message, ObjectId, Output};

/// A game that falls further behind than this slows down instead of racing to catch up.
const MAX_LAG: Duration = Duration::from_millis(100);
const FRAME: Duration = Duration::from_millis(16);
/// A game that is left sooner than this, with no command given, is not worth an autosave.
const BRIEF_TICKS: u64 = 60 * TICKS_PER_SECOND as u64;
/// Room for scripts, hooks and events nested to their limits.
const STACK_BYTES: usize = 256 << 20;

/// What a player does.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// The pointer is over this point of the ground, as `x` and `z`, or over none.
    Point(Option<[f32; 2]>),
    /// A click in the world, on an object or on none. It uses the tool if there is one, and else selects.
    Click(Option<ObjectId>),
    /// Puts down the tool, or else clears the selection.
    Cancel,
    /// Turns the tool a quarter.
    Rotate,
    /// A click on a panel's button.
    Press(PressId),
    /// Sets the speed; 0 pauses.
    Speed(u32),
    /// Pauses, or resumes at the last speed.
    TogglePause,
    /// Writes the quick save.
    Save,
    /// Loads the quick save.
    Load,
    /// Uses the engine's own panel.
    Workbench(Chore),
    /// Ends the session.
    Quit,
}

/// The way to a session from other threads.
#[derive(Clone)]
pub struct Link {
    inputs: Sender<Input>,
    latest: Arc<Mutex<Option<Snapshot>>>,
}

impl Link {
    /// Sends an input. It is dropped if the session has ended.
    pub fn send(&self, input: Input) {
        self.inputs.send(input).ok();
    }

    /// The newest snapshot, if there is one that has not been taken.
    pub fn take_snapshot(&self) -> Option<Snapshot> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}

/// Runs `body` on a thread with the stack that a game needs.
pub fn spawn_simulation<T: Send + 'static>(body: impl FnOnce() -> T + Send + 'static) -> std::thread::JoinHandle<T> {
    std::thread::Builder::new()
        .name("simulation".into())
        .stack_size(STACK_BYTES)
        .spawn(body)
        .expect("a thread can be started")
}

/// A game that ticks in real time and reloads as its files change.
pub struct Session {
    /// The game.
    pub game: Game,
    /// Whether to publish snapshots.
    pub shown: bool,
    /// The file that [`Input::Save`] and [`Input::Load`] use.
    pub quick_save: Option<PathBuf>,
    /// Saves the game every so often, and before it is left.
    pub autosaver: Option<Autosaver>,
    /// The file that the recording is written to with each autosave.
    pub recording: Option<PathBuf>,
    /// The ticks since the game began or was loaded.
    ticks_played: u64,
    workbench: Workbench,
    watcher: Option<Watcher>,
    link: Link,
    inputs: Receiver<Input>,
    /// Whether the game has changed since the last snapshot.
    stale: bool,
    published: Instant,
}

impl Session {
    /// Loads the mods, starts the game, and watches the mods' files.
    pub fn new(launch: Launch) -> Result<Self, Diagnostics> {
        let mut watcher = Watcher::new().map_err(|warning| (launch.sink)(Output::Problem(warning))).ok();
        let game = Game::watched(Loader::of(&launch), &launch, &mut |mods| {
            watcher.iter_mut().for_each(|watcher| watcher.follow(mods))
        })?;
        let (sender, inputs) = crossbeam_channel::unbounded();
        let link = Link { inputs: sender, latest: Arc::default() };
        Ok(Self {
            game,
            shown: false,
            quick_save: None,
            autosaver: None,
            recording: None,
            ticks_played: 0,
            workbench: Workbench::default(),
            watcher,
            link,
            inputs,
            stale: true,
            published: Instant::now(),
        })
    }

    /// A way to reach the session while it runs.
    pub fn link(&self) -> Link {
        self.link.clone()
    }

    /// Runs until the game reaches a tick, or until [`Input::Quit`].
    pub fn run(&mut self, last_tick: Option<u64>) {
        self.play(last_tick);
        self.end_series();
    }

    fn play(&mut self, last_tick: Option<u64>) {
        let mut next_tick = Instant::now();
        while last_tick.is_none_or(|last| self.game.tick() < last) {
            let (speed, now) = (self.interface().speed(), Instant::now());
            if speed == 0 {
                next_tick = now + MAX_LAG;
            } else if next_tick <= now {
                self.game.step();
                self.stale = true;
                self.ticks_played += 1;
                if self.ticks_played >= BRIEF_TICKS || self.autosaver.as_ref().is_some_and(Autosaver::has_begun) {
                    self.note_change();
                }
                next_tick = next_tick.max(now - MAX_LAG) + Duration::from_secs(1) / (TICKS_PER_SECOND * speed);
            }
            self.reload_if_edited();
            self.autosave_if_due();
            self.publish();
            let next_frame = (self.shown && self.stale).then(|| Instant::now() + FRAME / 2);
            let wake = [self.watcher.as_ref().and_then(Watcher::due), next_frame]
                .into_iter()
                .flatten()
                .fold(next_tick, Instant::min);
            let file_events =
                self.watcher.as_ref().map_or_else(crossbeam_channel::never, |watcher| watcher.events.clone());
            let first = select! {
                recv(self.inputs) -> input => input.ok(),
                recv(file_events) -> event => {
                    self.watcher.iter_mut().zip(event).for_each(|(watcher, event)| watcher.note(event));
                    None
                }
                default(wake.saturating_duration_since(Instant::now())) => None,
            };
            for input in first.into_iter().chain(self.inputs.clone().try_iter()) {
                if input == Input::Quit {
                    return;
                }
                self.handle(input);
            }
        }
    }

    fn interface(&mut self) -> &mut Interface {
        self.game.world().resource_mut::<Interface>().into_inner()
    }

    /// Acts on one input, as [`Session::run`] does.
    pub fn handle(&mut self, input: Input) {
        self.stale = true;
        if let Input::Workbench(chore) = input {
            return self.do_chore(chore);
        }
        for request in ui::handle(self.game.world(), input) {
            match request {
                Request::Command(call) => {
                    self.game.intervene(Act::Command(call)).unwrap_or_else(|reason| self.game.world.notify(&reason));
                    self.note_change();
                }
                Request::Save => self.save(),
                Request::Load => self.load(),
            }
        }
    }

    fn note_change(&mut self) {
        self.autosaver.iter_mut().for_each(|autosaver| autosaver.is_behind = true);
    }

    fn autosave_if_due(&mut self) {
        if let Some(autosaver) = self.autosaver.as_mut().filter(|autosaver| autosaver.is_due()) {
            autosaver.save(&mut self.game);
            if let Some(Err(error)) = self.recording.as_ref().map(|path| self.game.write_recording(path)) {
                self.game.report(error);
            }
        }
    }

    /// Keeps the game as it is now in an autosave that no later one rotates away.
    fn end_series(&mut self) {
        self.autosaver.iter_mut().for_each(|autosaver| autosaver.finish(&mut self.game));
        self.ticks_played = 0;
    }

    /// A quick save is easily made by mistake, so the one that it replaces is kept as `FILE.bak`.
    fn save(&mut self) {
        let Some(path) = &self.quick_save else { return };
        match SAVE.write(path, &self.game.capture().0, true) {
            Ok(()) => self.game.world.notify(&Message::new("saved").with("file", &*path.to_string_lossy())),
            Err(error) => self.game.send(Output::Problem(error)),
        }
    }

    fn load(&mut self) {
        let Some(path) = self.quick_save.clone() else { return };
        let loaded = Save::read(&path).map_err(Diagnostics::from).and_then(|save| {
            self.end_series();
            self.game.go_on_from(save, &mut |mods| self.watcher.iter_mut().for_each(|watcher| watcher.follow(mods)))
        });
        match loaded {
            Ok(()) => self.game.world.notify(&Message::new("loaded").with("file", &*path.to_string_lossy())),
            Err(problems) => problems.into_iter().for_each(|problem| self.game.send(Output::Problem(problem))),
        }
    }

    fn reload_if_edited(&mut self) {
        let Some(watcher) = &mut self.watcher else { return };
        watcher.problem.take().into_iter().for_each(|warning| self.game.report(warning));
        if watcher.take_edit(&self.game.loader.selection) {
            self.reload();
        }
    }

    /// Returns false if the mods have errors.
    fn reload(&mut self) -> bool {
        let (started, mut were_found) = (Instant::now(), false);
        let staged = self.game.stage(&mut |mods| {
            were_found = true;
            self.watcher.iter_mut().for_each(|watcher| watcher.follow(mods));
        });
        if let Some(watcher) = &mut self.watcher {
            // A file that changed during the load may have been read half-written. Its own reload follows.
            if watcher.poll() {
                return true;
            } else if !were_found {
                watcher.keep_looking(&self.game.loader.selection);
            }
        }
        self.stale = true;
        if let Err(problems) = staged.and_then(|staged| self.game.swap(staged)) {
            self.game.send(Output::ReloadFailed(self.game.words(&Message::new("reload_failed"))));
            problems.into_iter().for_each(|problem| self.game.send(Output::Problem(problem)));
            return false;
        }
        let notice = Message::new("reloaded").with("milliseconds", started.elapsed().as_millis() as i64);
        self.game.send(Output::Reloaded(self.game.words(&notice)));
        self.game.carry_on(Cause::Reload);
        true
    }

    /// Publishes a snapshot if the window has taken the last one, or has left it for so long that it is out of date.
    fn publish(&mut self) {
        let is_taken = self.link.latest.lock().is_ok_and(|latest| latest.is_none());
        if self.shown && self.stale && self.published.elapsed() >= if is_taken { FRAME } else { MAX_LAG } {
            let unseen = self.link.take_snapshot();
            let mut snapshot = ui::snapshot(self.game.world(), unseen.is_some());
            snapshot.panels.extend(self.workbench.panel(&self.game));
            *self.link.latest.lock().unwrap_or_else(PoisonError::into_inner) = Some(snapshot);
            (self.stale, self.published) = (false, Instant::now());
        }
    }
}
