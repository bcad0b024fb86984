//! Recordings: a game's history as a file, and playing one again.

use std::path::Path;

use modstead_content::mods::Selection;
use modstead_content::{Diagnostic, Diagnostics};

use crate::history::{Cause, Entry, Mark};
use crate::load::Loader;
use crate::save::{RECORDING, Save};
use crate::script::Scripts;
use crate::tick::Act;
use crate::{Game, Launch, Start};

/// A recorded game.
pub struct Recording {
    entries: Vec<Entry>,
}

impl Game {
    /// Writes all that has been done to the game, atomically. It must have been launched to keep its whole past.
    pub fn write_recording(&mut self, path: &Path) -> Result<(), Diagnostic> {
        let history = self.history.as_ref().filter(|history| history.is_whole);
        let history = history.ok_or_else(|| Diagnostic::error("this game is not being recorded"))?;
        let fingerprint = self.definitions().fingerprint();
        let end = Entry::Mark(Mark { save: None, ..Mark::of(Cause::Time, &mut self.world, fingerprint) });
        // The saves that are kept for rewinding would make the file many times larger.
        let slim = |entry: &Entry| match entry {
            Entry::Mark(mark) if mark.cause == Cause::Time => {
                Entry::Mark(Mark { save: None, hash: mark.hash.clone(), ..*mark })
            }
            other => other.clone(),
        };
        RECORDING.write(path, &history.entries.iter().map(slim).chain([end]).collect::<Vec<_>>(), false)
    }
}

impl Recording {
    /// Reads a file that [`Game::write_recording`] wrote.
    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        let recording = Self { entries: RECORDING.read(path)? };
        let has_start = recording.starts().next().is_some();
        has_start.then_some(recording).ok_or_else(|| RECORDING.unreadable(path, "it has no beginning"))
    }

    /// The moments that a replay can start from, with their positions.
    fn starts(&self) -> impl DoubleEndedIterator<Item = (usize, &Mark)> {
        self.entries.iter().enumerate().filter_map(|(position, entry)| match entry {
            Entry::Mark(mark) if mark.save.is_some() => Some((position, mark)),
            _ => None,
        })
    }

    /// Gives a selection the mods and settings that the game ended with, as loading a save does.
    pub fn select(&self, selection: &mut Selection) -> Result<(), Diagnostic> {
        self.last_save().map(|save| save.select(selection))
    }

    fn last_save(&self) -> Result<Save, Diagnostic> {
        self.starts().next_back().expect("checked as it was read").1.unpack()
    }

    /// Plays it with the mods of a launch, up to a tick or to its end.
    ///
    /// If the mods are as they were when it ended, it starts where they were last edited, and any difference from the
    /// recording is an error. If they are not, or with `from_the_start`, every command is played under today's mods.
    pub fn play(&self, mut launch: Launch, from_the_start: bool, last_tick: Option<u64>) -> Result<Game, Diagnostics> {
        let last = self.last_save()?;
        last.select(&mut launch.selection);
        let mut loader = Loader::of(&launch).silent();
        let staged = loader.load(&last.choice(), &mut |_| {})?;
        let fingerprint = staged.definitions.fingerprint();
        let unedited = self.starts().rev().take_while(|(_, mark)| mark.fingerprint == fingerprint).last();
        let exact =
            unedited.filter(|(at, mark)| *at == 0 || !(from_the_start || last_tick.is_some_and(|it| it < mark.tick)));
        let (position, first) = exact.or(self.starts().next()).expect("checked as it was read");

        let save = first.unpack()?;
        let mut game = match first.cause {
            Cause::New { seed } => {
                let scenario = save.header.scenario.map(|id| id.as_str().into());
                Game::new(Launch { start: Start::New { scenario, seed }, ..launch })?
            }
            _ => Game::resumed(Loader::of(&launch), launch.aids, save, &mut |_| {})?,
        };
        if position > 0 {
            let tick = first.tick;
            let warning =
                Diagnostic::warning(format!("the replay starts at tick {tick}, where the mods were last edited"));
            game.report(warning.help("`--from-start` plays every command under the mods as they are now"));
        }
        let mut first_difference = None;
        for (at, entry) in self.entries.iter().enumerate().skip(position) {
            match entry {
                Entry::Act { act, times, suspensions } => {
                    let suspensions = if exact.is_some() { &suspensions[..] } else { &[] };
                    for _ in 0..*times {
                        if *act == Act::Tick && last_tick.is_some_and(|last| game.tick() >= last) {
                            return Ok(conclude(game, exact.is_some(), first_difference));
                        }
                        repeat(&mut game, act, suspensions);
                    }
                }
                Entry::Mark(mark) => {
                    match mark.cause {
                        _ if at == position => {}
                        Cause::Load => game.go_on_from(mark.unpack()?, &mut |_| {})?,
                        Cause::Rewind if exact.is_some() => game.go_on_from(mark.unpack()?, &mut |_| {})?,
                        Cause::Reload if exact.is_some() => game.reload()?,
                        _ => {}
                    }
                    first_difference = first_difference.or_else(|| (game.hash() != mark.hash).then_some(mark.tick));
                }
            }
        }
        Ok(conclude(game, exact.is_some(), first_difference))
    }
}

fn repeat(game: &mut Game, act: &Act, suspensions: &[(modstead_content::Text, u64)]) {
    let scripts = Scripts::of(&game.world);
    suspensions.iter().for_each(|(id, steps)| scripts.stop_after(id, *steps));
    // A command that was refused then is refused now, and any other refusal shows in the hash.
    game.act(act.clone()).ok();
    suspensions.iter().for_each(|(id, _)| scripts.suspend(&mut game.world, id));
}

fn conclude(mut game: Game, is_exact: bool, first_difference: Option<u64>) -> Game {
    if let Some(tick) = first_difference {
        let error = Diagnostic::error(format!("the replay differs from the recording by tick {tick}"));
        game.report(match is_exact {
            true => error.help("`--verify` looks for a mod that keeps state outside `storage`"),
            false => error.into_warning().note("the mods have been edited since"),
        });
    }
    game
}
