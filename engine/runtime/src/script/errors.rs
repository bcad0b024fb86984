//! A Lua error to a diagnostic that shows the mod's line.

use mlua::Error;
use modstead_content::{Diagnostic, Origin};

use super::Vm;

/// How many of the callers are listed.
const MAX_CALLERS: usize = 6;

fn root(error: &Error) -> &Error {
    std::iter::successors(Some(error), |error| error.parent()).last().unwrap_or(error)
}

pub(super) fn is_out_of_memory(error: &Error) -> bool {
    matches!(root(error), Error::MemoryError(_))
}

/// An error's own words, with its place but without mlua's framing.
pub(super) fn words(error: &Error) -> String {
    match root(error) {
        Error::RuntimeError(text) | Error::MemoryError(text) => {
            let text = text.split("\nstack traceback:").next().unwrap_or(text);
            // An error from a standard function that the prelude wraps is placed in the prelude.
            let text =
                text.strip_prefix("engine:").and_then(|rest| rest.split_once(": ")).map_or(text, |(_, rest)| rest);
            match text.split_once(": 0x").filter(|(kind, address)| !kind.contains(' ') && !address.contains(' ')) {
                Some((kind, _)) => format!("a {kind} was raised as an error"),
                None => text.into(),
            }
        }
        other => other.to_string(),
    }
}

pub(super) fn diagnose(vm: &Vm, error: &Error) -> Diagnostic {
    // Reads `MOD/PATH:LINE` from the start of a message or of a line of a traceback.
    let place = |text: &'_ str| -> Option<(Origin, usize)> {
        let (chunk, rest) = text.split_once(':')?;
        let digits = rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len());
        let origin = Origin::of_line(&vm.library.modules.get(chunk)?.file, rest[..digits].parse().ok()?);
        Some((origin, chunk.len() + 1 + digits))
    };
    let (words, whole) = (words(error), error.to_string());
    let traceback = whole.split_once("stack traceback:").map_or("", |(_, traceback)| traceback);
    let mut callers = traceback.lines().filter_map(|line| Some(place(line.trim())?.0)).peekable();
    let (origin, message) = match place(&words) {
        Some((origin, end)) => (origin, words[end..].trim_start_matches([':', ' '])),
        None => (callers.peek().cloned().unwrap_or_default(), words.as_str()),
    };
    let message: String = message.chars().take(2000).collect();
    // A module that does not parse has been reported as such, and the two must count as one.
    let mut broken = vm.library.modules.values().filter_map(|module| module.syntax_error());
    if let Some(reported) = broken.find(|reported| reported.summary() == message) {
        return reported;
    }
    let mut error = Diagnostic::error(format!("in `{}`: {message}", vm.scope().id)).at(&origin);
    let mut last = origin.to_string();
    for caller in callers
        .map(|caller| caller.to_string())
        .filter(|caller| std::mem::replace(&mut last, caller.clone()) != *caller)
        .take(MAX_CALLERS)
    {
        error = error.note(format!("called from {caller}"));
    }
    if message.contains("readonly table") {
        error.help("definitions and `game` cannot be changed, nor `storage` by a condition or a panel")
    } else {
        error
    }
}
