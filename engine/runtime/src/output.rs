//! What a game says to its host: scripts' prints, problems and notices. A repeated problem is shown once.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use modstead_content::{Diagnostic, Diagnostics, OrderedMap, Text};

/// How many different problems one line may raise before the rest count as repeats.
const MAX_PER_PLACE: usize = 3;

/// One thing that a game says.
#[derive(Clone, Debug)]
pub enum Output {
    /// A script's `print`.
    Print(String),
    /// An error or a warning.
    Problem(Diagnostic),
    /// Something for the player.
    Notice(String),
    /// A reload took effect, so earlier problems are out of date.
    Reloaded(String),
    /// A reload failed; its problems follow.
    ReloadFailed(String),
}

/// Where a game's output goes.
pub type Sink = Arc<dyn Fn(Output) + Send + Sync>;

#[derive(Resource)]
pub(crate) struct Reports {
    sink: Sink,
    /// The player's language.
    pub language: Text,
    pub had_errors: bool,
    /// During a load, problems are gathered to be reported together.
    held: Option<Diagnostics>,
    /// By place, each problem that was shown and how often it has happened.
    seen: OrderedMap<String, Vec<(Diagnostic, u64)>>,
}

impl Reports {
    pub(crate) fn new(sink: &Sink, language: &str) -> Self {
        Self {
            sink: sink.clone(),
            language: language.into(),
            had_errors: false,
            held: None,
            seen: OrderedMap::default(),
        }
    }

    pub(crate) fn send(&self, output: Output) {
        (self.sink)(output);
    }

    /// Gathers problems from now on, instead of reporting them.
    pub(crate) fn hold(&mut self) {
        self.held.get_or_insert_default();
    }

    /// Stops gathering, and hands over what was gathered.
    pub(crate) fn take_held(&mut self) -> Diagnostics {
        self.held.take().unwrap_or_default()
    }

    /// Stops gathering, and reports what was gathered.
    pub(crate) fn release(&mut self) {
        let held = self.take_held();
        self.extend(held);
    }

    pub(crate) fn extend(&mut self, problems: impl IntoIterator<Item = Diagnostic>) {
        problems.into_iter().for_each(|problem| self.problem(problem));
    }

    pub(crate) fn problem(&mut self, problem: Diagnostic) {
        self.report(problem, MAX_PER_PLACE);
    }

    /// Reports a problem however many others its line has had.
    pub(crate) fn urgent(&mut self, problem: Diagnostic) {
        self.report(problem, usize::MAX);
    }

    fn report(&mut self, problem: Diagnostic, max_per_place: usize) {
        if let Some(held) = &mut self.held {
            return held.push(problem);
        }
        self.had_errors |= problem.is_error();
        let place =
            if problem.origin().file().is_some() { problem.origin().to_string() } else { problem.message().into() };
        let shown = self.seen.entry(place).or_default();
        let full = (shown.len() >= max_per_place).then(|| shown.len() - 1);
        match shown.iter().position(|(earlier, _)| earlier.message() == problem.message()).or(full) {
            Some(earlier) => shown[earlier].1 += 1,
            None => {
                shown.push((problem.clone(), 1));
                self.send(Output::Problem(problem));
            }
        }
    }

    /// Each problem that has happened more than once, and how often.
    pub(crate) fn repeats(&self) -> impl Iterator<Item = (Diagnostic, u64)> {
        self.seen.values().flatten().filter(|(_, count)| *count > 1).cloned()
    }

    /// Says how often each repeated problem happened, and forgets them all.
    pub(crate) fn count_repeats(&mut self) {
        for (problem, count) in self.repeats() {
            let what = if problem.origin().file().is_some() {
                format!("at {}", problem.origin())
            } else {
                format!("\"{}\"", problem.message())
            };
            self.send(Output::Problem(Diagnostic::warning(format!("the problem {what} happened {count} times"))));
        }
        self.seen.clear();
    }
}
