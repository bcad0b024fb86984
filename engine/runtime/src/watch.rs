//! Watches the mods' files, and says when an edit is complete. It never says what changed: a reload rescans.
#![expect(clippy::disallowed_methods, reason = "files change in real time")]

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crossbeam_channel::Receiver;
use modstead_content::mods::{ModSet, Selection, is_litter};
use modstead_content::{Diagnostic, Diagnostics};
use notify::event::{AccessKind, AccessMode, ModifyKind};
use notify::{Config, EventKind, EventKindMask, PathOp, RecommendedWatcher, Watcher as _};

/// The pause after which a burst of changes counts as over. Only Linux also says when a writer has closed its file.
const QUIET: Duration = Duration::from_millis(if cfg!(target_os = "linux") { 6 } else { 100 });
/// An editor that saves by moving the old file away, or git at work, leaves a file missing for a moment.
const QUIET_AFTER_REMOVAL: Duration = Duration::from_millis(150);
/// How long a writer may keep a file open in silence before the file is read all the same.
const PATIENCE: Duration = Duration::from_secs(10);

/// How often mods that could not be found are looked for again.
const LOOK_AGAIN: Duration = Duration::from_millis(500);

pub(crate) struct Watcher {
    watcher: RecommendedWatcher,
    pub events: Receiver<notify::Result<notify::Event>>,
    /// The folders and files that make up the mods.
    roots: BTreeSet<PathBuf>,
    /// Those of them that were moved or deleted, whose watches went with them.
    replaced: BTreeSet<PathBuf>,
    parents: BTreeSet<PathBuf>,
    being_written: BTreeSet<PathBuf>,
    missing: BTreeSet<PathBuf>,
    last_change: Option<Instant>,
    /// While the mods cannot be found, no folder is known to watch: when to look again, and what was wrong.
    lost: Option<(Instant, String)>,
    pub problem: Option<Diagnostic>,
}

fn cannot_watch(error: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::warning(format!("cannot watch the mods' files, so edits may go unseen: {error}"))
}

impl Watcher {
    pub(crate) fn new() -> Result<Self, Diagnostic> {
        let (sender, events) = crossbeam_channel::unbounded();
        let config = Config::default()
            .with_event_kinds(EventKindMask::CORE | EventKindMask::ACCESS_CLOSE)
            .with_follow_symlinks(false);
        let watcher = RecommendedWatcher::new(move |event| drop(sender.send(event)), config).map_err(cannot_watch)?;
        let [roots, replaced, parents, being_written, missing] = Default::default();
        Ok(Self {
            watcher,
            events,
            roots,
            replaced,
            parents,
            being_written,
            missing,
            last_change: None,
            lost: None,
            problem: None,
        })
    }

    /// Watches each mod, and the folder around it in case the mod is replaced whole.
    pub(crate) fn follow(&mut self, mods: &ModSet) {
        self.lost = None;
        let mut additions = Vec::new();
        for root in mods.watched.iter().filter_map(|root| root.canonicalize().ok()) {
            if self.replaced.remove(&root) | self.roots.insert(root.clone()) {
                let parent = root.parent().filter(|parent| self.parents.insert(parent.into()));
                additions.extend(parent.map(PathOp::watch_non_recursive));
                additions.extend(root.is_dir().then(|| PathOp::watch_recursive(root)));
            }
        }
        self.problem = self.watcher.update_paths(additions).err().map(cannot_watch);
    }

    /// After a selection's mods could not be found, counts any change in what is wrong as an edit. Returns whether
    /// there has been one since the last look.
    pub(crate) fn keep_looking(&mut self, selection: &Selection) -> bool {
        let mut problems = Diagnostics::default();
        selection.resolve(&mut problems);
        let (words, next) = (problems.to_string(), Instant::now() + LOOK_AGAIN);
        self.lost.replace((next, words.clone())).is_some_and(|(_, before)| before != words)
    }

    pub(crate) fn note(&mut self, event: notify::Result<notify::Event>) {
        let Some(event) = event.ok().filter(|event| !event.need_rescan()) else {
            self.last_change = Some(Instant::now());
            return;
        };
        for path in event.paths {
            let closed = matches!(event.kind, EventKind::Access(AccessKind::Close(AccessMode::Write)));
            if !self.matters(&path) || matches!(event.kind, EventKind::Modify(ModifyKind::Metadata(_))) {
                continue;
            }
            self.last_change = Some(Instant::now());
            let exists = path.exists();
            // A file that appears with its content, as a hard link does, is never closed.
            let is_begun = event.kind.is_create() && path.metadata().is_ok_and(|file| file.len() == 0);
            let writing = is_begun || matches!(event.kind, EventKind::Modify(ModifyKind::Data(_)));
            if cfg!(target_os = "linux") && writing && path.is_file() && !path.is_symlink() {
                self.being_written.insert(path.clone());
            } else if closed || !exists || matches!(event.kind, EventKind::Modify(ModifyKind::Name(_))) {
                self.being_written.remove(&path);
            }
            if self.roots.contains(&path) && !closed && self.replaced.insert(path.clone()) {
                self.watcher.unwatch(&path).ok();
            }
            if self.replaced.contains(&path)
                && path.is_dir()
                && self.watcher.watch(&path, notify::RecursiveMode::Recursive).is_ok()
            {
                self.replaced.remove(&path);
            }
            if exists {
                self.missing.remove(&path)
            } else {
                self.missing.insert(path)
            };
        }
    }

    /// Whether a path is part of a mod, rather than litter or a file such as a log that no load reads.
    fn matters(&self, path: &Path) -> bool {
        let Some(inside) =
            path.ancestors().find(|root| self.roots.contains(*root)).and_then(|root| path.strip_prefix(root).ok())
        else {
            return false;
        };
        let extension = inside.extension().map(|extension| extension.to_string_lossy().to_lowercase());
        let is_read =
            extension.is_some_and(|it| ["toml", "lua", "ftl"].contains(&&*it)) || inside.starts_with("assets");
        let may_be_folder = path.is_dir() || (inside.extension().is_none() && !path.exists());
        !inside.iter().any(|part| is_litter(&part.to_string_lossy()))
            && (is_read || may_be_folder || inside == Path::new(""))
    }

    /// When the edit under way will count as complete, if nothing else changes.
    pub(crate) fn due(&self) -> Option<Instant> {
        let wait = match (
            self.being_written.is_empty(),
            self.missing.iter().all(|path| path.extension().is_none() && !self.roots.contains(path)),
        ) {
            (false, _) => PATIENCE,
            (true, false) => QUIET_AFTER_REMOVAL,
            (true, true) => QUIET,
        };
        Some(self.last_change? + wait)
    }

    /// Takes in the events that are waiting, and says whether an edit is under way.
    pub(crate) fn poll(&mut self) -> bool {
        while let Ok(event) = self.events.try_recv() {
            self.note(event);
        }
        self.last_change.is_some()
    }

    /// Whether an edit is complete. It is reported once.
    pub(crate) fn take_edit(&mut self, selection: &Selection) -> bool {
        let complete = match self.poll() {
            true => self.due().is_some_and(|due| due <= Instant::now()),
            false => {
                self.lost.as_ref().is_some_and(|(next, _)| *next <= Instant::now()) && self.keep_looking(selection)
            }
        };
        if complete {
            self.last_change = None;
            self.being_written.clear();
            self.missing.clear();
        }
        complete
    }
}

/// Runs `body` now, and again after each edit of a selection's mods. It returns only if files cannot be watched.
pub fn repeat_on_edits(selection: &Selection, mut body: impl FnMut()) -> Result<std::convert::Infallible, Diagnostic> {
    let mut watcher = Watcher::new()?;
    loop {
        match selection.resolve(&mut Diagnostics::default()) {
            Some(mods) => watcher.follow(&mods),
            None => drop(watcher.keep_looking(selection)),
        }
        watcher.problem.take().map_or(Ok(()), Err)?;
        body();
        while !watcher.take_edit(selection) {
            let wake = watcher.due().unwrap_or_else(|| Instant::now() + LOOK_AGAIN);
            watcher.events.recv_deadline(wake).into_iter().for_each(|event| watcher.note(event));
        }
    }
}
