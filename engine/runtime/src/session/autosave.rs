//! Autosaves. Each game has a series of its own, so that starting another never rotates the last one's away. Only the
//! capture stalls the game; packing and writing happen on another thread.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use crate::save::SAVE;
use crate::{Game, Output};

/// How many of a game's autosaves are kept.
const KEPT: usize = 3;

/// The files of a series that may be rotated away, oldest first, with whether each holds the whole game.
type Written = VecDeque<(PathBuf, bool)>;

/// Saves a session's game every so often, as `game-SERIES/auto-NUMBER.save`.
pub struct Autosaver {
    folder: PathBuf,
    interval: Duration,
    last: Instant,
    /// The series and the number of its last save.
    position: Option<(u64, u64)>,
    writing: Option<JoinHandle<Written>>,
    /// Whether the game has changed since the last autosave.
    pub(super) is_behind: bool,
}

/// The next series. It is claimed by making its folder, which two games cannot both do.
fn claim_series(folder: &Path) -> u64 {
    let names = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.file_name());
    let last = names.filter_map(|name| name.to_str()?.strip_prefix("game-")?.parse::<u32>().ok()).max().unwrap_or(0);
    std::fs::create_dir_all(folder).ok();
    let is_taken = |series: &u64| {
        std::fs::create_dir(folder.join(format!("game-{series}")))
            .is_err_and(|it| it.kind() == std::io::ErrorKind::AlreadyExists)
    };
    (u64::from(last) + 1..).find(|series| !is_taken(series)).unwrap_or_default()
}

impl Autosaver {
    /// Saves into a folder, each time that so much real time has passed.
    pub fn new(folder: PathBuf, interval: Duration) -> Self {
        Self { folder, interval, last: Instant::now(), position: None, writing: None, is_behind: false }
    }

    /// Whether its first save has been made, or is due.
    pub(super) fn has_begun(&self) -> bool {
        self.position.is_some() || self.last.elapsed() >= self.interval
    }

    pub(super) fn is_due(&self) -> bool {
        self.is_behind
            && self.last.elapsed() >= self.interval
            && self.writing.as_ref().is_none_or(JoinHandle::is_finished)
    }

    /// Starts saving.
    pub fn save(&mut self, game: &mut Game) {
        self.is_behind = false;
        let (mut written, (save, is_whole), sink) = (self.wait(), game.capture(), game.loader.sink.clone());
        let (series, number) =
            self.position.map_or_else(|| (claim_series(&self.folder), 1), |(series, last)| (series, last + 1));
        (self.position, self.last) = (Some((series, number)), Instant::now());
        let path = self.folder.join(format!("game-{series}/auto-{number}.save"));
        self.writing = Some(std::thread::spawn(move || {
            match SAVE.write(&path, &save, false) {
                Ok(()) => rotate(&mut written, path, is_whole),
                Err(error) => sink(Output::Problem(error)),
            }
            written
        }));
    }

    fn wait(&mut self) -> Written {
        self.writing.take().and_then(|thread| thread.join().ok()).unwrap_or_default()
    }

    /// Saves the game if it has changed, waits for that, and ends its series.
    pub(super) fn finish(&mut self, game: &mut Game) {
        if self.is_behind {
            self.save(game);
        }
        self.wait();
        (self.position, self.last) = (None, Instant::now());
    }
}

/// An old file goes only once a new one is on the disk, and the last that holds the whole game never does.
fn rotate(written: &mut Written, path: PathBuf, is_whole: bool) {
    written.push_back((path, is_whole));
    let last_whole = written.iter().rposition(|(_, is_whole)| *is_whole);
    if written.len() > KEPT
        && let Some((old, _)) = written.remove(usize::from(last_whole == Some(0)))
    {
        std::fs::remove_file(old).ok();
    }
}
