//! Errors and warnings, and their rendering in the style of rustc.

use std::collections::BTreeSet;
use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use serde_json::json;

use crate::Origin;

/// Whether a problem stops a load.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// The load fails.
    Error,
    /// The load goes on.
    Warning,
}

/// One problem: what is wrong, where, and what to do about it.
#[derive(Clone, Debug)]
pub struct Diagnostic(Box<Parts>);

#[derive(Clone, Debug)]
struct Parts {
    severity: Severity,
    message: String,
    origin: Origin,
    related: Vec<(Origin, String)>,
    notes: Vec<String>,
    help: Option<String>,
}

impl Diagnostic {
    /// A problem that stops the load.
    pub fn error(message: impl Into<String>) -> Self {
        let (severity, message, origin) = (Severity::Error, message.into(), Origin::default());
        Self(Box::new(Parts { severity, message, origin, related: Vec::new(), notes: Vec::new(), help: None }))
    }

    /// A problem that does not stop the load.
    pub fn warning(message: impl Into<String>) -> Self {
        Self::error(message).into_warning()
    }

    /// The same problem, no longer stopping the load.
    pub fn into_warning(mut self) -> Self {
        self.0.severity = Severity::Warning;
        self
    }

    /// Sets the place to blame.
    pub fn at(mut self, origin: &Origin) -> Self {
        self.0.origin = origin.clone();
        self
    }

    /// Adds another place that plays a part.
    pub fn related(mut self, origin: &Origin, label: impl Into<String>) -> Self {
        if origin.file().is_some() {
            self.0.related.push((origin.clone(), label.into()));
        }
        self
    }

    /// Adds a fact that helps to understand the problem.
    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.0.notes.push(note.into());
        self
    }

    /// Sets the likely fix.
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Offers the nearest known name, or else lists the names if they are few.
    pub fn suggest<'a>(self, written: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let known: Vec<&str> = known.into_iter().collect();
        match crate::nearest(written, known.iter().copied()) {
            Some(name) => self.help(format!("did you mean `{name}`?")),
            None if (1..=16).contains(&known.len()) => self.help(format!("the choices are `{}`", known.join("`, `"))),
            None => self,
        }
    }

    /// Whether the problem stops a load.
    pub fn is_error(&self) -> bool {
        self.0.severity == Severity::Error
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The place to blame.
    pub fn origin(&self) -> &Origin {
        &self.0.origin
    }

    /// The message and the likely fix on one line, for an error raised inside a script.
    pub fn summary(&self) -> String {
        match &self.0.help {
            Some(help) => format!("{}; {help}", self.0.message),
            None => self.0.message.clone(),
        }
    }

    /// The full report with source text, coloured with terminal escapes if asked.
    pub fn render(&self, colour: bool) -> String {
        let parts = &*self.0;
        let level = if self.is_error() { Level::ERROR } else { Level::WARNING };
        let places = std::iter::once((&parts.origin, AnnotationKind::Primary, None))
            .chain(parts.related.iter().map(|(origin, label)| (origin, AnnotationKind::Context, Some(label.as_str()))));
        let mut group = Group::with_title(level.primary_title(parts.message.as_str()));
        for (origin, kind, label) in places {
            let Some(file) = origin.file() else { continue };
            let line = file.line_range(origin.line());
            let marked = origin.bytes().start - line.start..origin.bytes().end.min(line.end) - line.start;
            let snippet = Snippet::source(&file.text[line]).line_start(origin.line()).path(file.shown.as_str());
            group = group.element(snippet.annotation(kind.span(marked).label(label)));
        }
        // Mods' text may hold terminal escapes, which footers pass through.
        let printable = |text: &String| text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}");
        let notes = parts.notes.iter().map(|note| Level::NOTE.message(printable(note)));
        let help = parts.help.iter().map(|help| Level::HELP.message(printable(help)));
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        renderer.render(&[group.elements(notes).elements(help)])
    }

    /// The form that `check --json` prints.
    pub fn to_json(&self) -> serde_json::Value {
        let related = self.0.related.iter().map(|(origin, label)| json!({ "message": label, "place": place(origin) }));
        json!({
            "severity": if self.is_error() { "error" } else { "warning" },
            "message": self.0.message,
            "place": place(&self.0.origin),
            "related": related.collect::<Vec<_>>(),
            "notes": self.0.notes,
            "help": self.0.help,
            "rendered": self.render(false),
        })
    }
}

fn place(origin: &Origin) -> Option<serde_json::Value> {
    let file = origin.file()?;
    let position = |offset: usize| {
        let line = file.line_at(offset);
        (line, file.text.get(file.line_range(line).start..offset).map_or(0, |before| before.chars().count()) + 1)
    };
    let ((line, column), (end_line, end_column)) = (position(origin.bytes().start), position(origin.bytes().end));
    Some(json!({
        "mod": (!file.owner.is_empty()).then_some(&file.owner),
        "file": file.shown,
        "line": line,
        "column": column,
        "end_line": end_line,
        "end_column": end_column,
    }))
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

impl std::error::Error for Diagnostic {}

/// The problems of one load.
#[derive(Clone, Debug, Default)]
pub struct Diagnostics(Vec<Diagnostic>);

impl Diagnostics {
    /// Adds a problem.
    pub fn push(&mut self, diagnostic: Diagnostic) {
        self.0.push(diagnostic);
    }

    /// Keeps the error of a result, and passes its value on.
    pub fn keep<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|error| self.push(error)).ok()
    }

    /// Whether any problem stops the load.
    pub fn has_errors(&self) -> bool {
        self.0.iter().any(Diagnostic::is_error)
    }

    /// Puts errors first, each file's in line order, and drops repeats: one mistake may be met through many values.
    pub fn tidy(&mut self) {
        let mut files = indexmap::IndexSet::new();
        let mut place =
            |origin: &Origin| (files.insert_full(origin.file().map(|file| file.shown.clone())).0, origin.bytes().start);
        let mut seen = BTreeSet::new();
        self.0.retain(|problem| {
            let related: Vec<_> = problem.0.related.iter().map(|(origin, _)| place(origin)).collect();
            seen.insert((place(problem.origin()), related, problem.message().to_owned()))
        });
        self.0.sort_by_cached_key(|problem| (problem.0.severity, place(problem.origin())));
    }
}

impl std::ops::Deref for Diagnostics {
    type Target = [Diagnostic];

    fn deref(&self) -> &[Diagnostic] {
        &self.0
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl Extend<Diagnostic> for Diagnostics {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, more: I) {
        self.0.extend(more);
    }
}

impl FromIterator<Diagnostic> for Diagnostics {
    fn from_iter<I: IntoIterator<Item = Diagnostic>>(all: I) -> Self {
        Self(all.into_iter().collect())
    }
}

impl IntoIterator for Diagnostics {
    type Item = Diagnostic;
    type IntoIter = std::vec::IntoIter<Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|diagnostic| writeln!(f, "{diagnostic}\n"))
    }
}

impl std::error::Error for Diagnostics {}
