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
    pub held: Option<Diagnostics>,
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

    pub(crate) fn problem(&mut self, problem: Diagnostic) {
        if let Some(held) = &mut self.held {
            return held.push(problem);
        }
        self.had_errors |= problem.is_error();
        let place =
            if problem.origin().file().is_some() { problem.origin().to_string() } else { problem.message().into() };
        let shown = self.seen.entry(place).or_default();
        let full = (shown.len() >= MAX_PER_PLACE && !problem.message().contains("suspended")).then(|| shown.len() - 1);
        match shown.iter().position(|(earlier, _)| earlier.message() == problem.message()).or(full) {
            Some(earlier) => shown[earlier].1 += 1,
            None => {
                shown.push((problem.clone(), 1));
                self.send(Output::Problem(problem));
            }
        }
    }

    /// Says how often each repeated problem happened, and forgets them all.
    pub(crate) fn count_repeats(&mut self) {
        for (problem, count) in std::mem::take(&mut self.seen).into_values().flatten().filter(|(_, count)| *count > 1) {
            let what = if problem.origin().file().is_some() {
                format!("at {}", problem.origin())
            } else {
                format!("\"{}\"", problem.message())
            };
            self.send(Output::Problem(Diagnostic::warning(format!("the problem {what} happened {count} times"))));
        }
    }
}
