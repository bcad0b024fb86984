//! Where a value was written. An origin holds its file, so a diagnostic can always show the source text.

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use crate::Text;

/// The text of one file, with LF line endings and no byte-order mark.
#[derive(Debug)]
pub struct SourceFile {
    /// The id of the mod that holds the file. Bare names in the file are resolved in its scope.
    pub owner: Text,
    /// The path to show to the user.
    pub shown: String,
    /// The file's content.
    pub text: String,
    line_starts: OnceLock<Vec<u32>>,
}

impl SourceFile {
    /// Wraps text that belongs to the mod `owner`.
    pub fn new(owner: &str, shown: String, text: String) -> Arc<Self> {
        Arc::new(Self { owner: owner.into(), shown, text, line_starts: OnceLock::new() })
    }

    fn line_starts(&self) -> &[u32] {
        let after_breaks = || self.text.match_indices('\n').map(|(at, _)| at as u32 + 1);
        self.line_starts.get_or_init(|| std::iter::once(0).chain(after_breaks()).collect())
    }

    /// The line, counted from 1, that holds a byte.
    pub fn line_at(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start as usize <= offset)
    }

    /// The bytes of a line without its line break. A line past the end is the last one.
    pub fn line_range(&self, line: usize) -> Range<usize> {
        let starts = self.line_starts();
        let index = line.clamp(1, starts.len()) - 1;
        starts[index] as usize..starts.get(index + 1).map_or(self.text.len(), |&next| next as usize - 1)
    }
}

/// A stretch of a file, or nowhere for a value that the engine or a running script made.
#[derive(Clone, Default)]
pub struct Origin {
    file: Option<Arc<SourceFile>>,
    start: u32,
    end: u32,
}

impl Origin {
    /// The given bytes of a file.
    pub fn new(file: &Arc<SourceFile>, bytes: Range<usize>) -> Self {
        let [start, end] = [bytes.start, bytes.end].map(|at| at.min(file.text.len()) as u32);
        Self { file: Some(file.clone()), start, end }
    }

    /// A whole line, without its indentation.
    pub fn of_line(file: &Arc<SourceFile>, line: usize) -> Self {
        let range = file.line_range(line);
        Self::new(file, range.end - file.text[range.clone()].trim_start().len()..range.end)
    }

    /// The file, if there is one.
    pub fn file(&self) -> Option<&Arc<SourceFile>> {
        self.file.as_ref()
    }

    /// The mod that wrote the value.
    pub fn owner(&self) -> Option<&Text> {
        self.file().map(|file| &file.owner)
    }

    /// The bytes within the file.
    pub fn bytes(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// The text as its author typed it.
    pub fn written(&self) -> &str {
        self.file().and_then(|file| file.text.get(self.bytes())).unwrap_or_default()
    }

    /// The first line, counted from 1; 0 for nowhere.
    pub fn line(&self) -> usize {
        self.file().map_or(0, |file| file.line_at(self.start as usize))
    }

    /// Whether the value came from Lua.
    pub fn is_in_script(&self) -> bool {
        self.file().is_some_and(|file| file.shown.ends_with(".lua"))
    }

    /// Whether the value came from TOML, whose tables keep the order they were written in. Lua's do not.
    pub(crate) fn keeps_key_order(&self) -> bool {
        self.file.is_some() && !self.is_in_script()
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.file() {
            Some(file) => write!(f, "{}:{}", file.shown, self.line()),
            None => f.write_str("the engine"),
        }
    }
}

impl fmt::Debug for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
