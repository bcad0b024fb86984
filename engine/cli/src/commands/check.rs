//! `modstead check`: everything that a load finds, and mistakes of game design.

use modstead_content::Diagnostic;

use serde_json::json;

use super::{Finished, status};
use crate::arguments::Check;
use crate::terminal;

pub fn check(options: Check) -> Finished {
    let checked = super::load(options.select, None);
    let problems = checked.as_ref().map_or_else(Clone::clone, |checked| checked.lint(|_| false));
    let errors = problems.iter().filter(|problem| problem.is_error()).count();
    let warnings = problems.len() - errors;
    if options.json {
        let diagnostics: Vec<_> = problems.iter().map(Diagnostic::to_json).collect();
        terminal::say(json!({ "errors": errors, "warnings": warnings, "diagnostics": diagnostics }));
    } else {
        terminal::report(&problems);
        let content = checked.as_ref().ok().map(|checked| checked.definitions().content());
        let mods = content.map_or(0, |content| content.vocabulary.mods.iter().len());
        let definitions =
            content.map_or(0, |content| (0..content.vocabulary.kinds.len()).flat_map(|kind| content.ids(kind)).count());
        let counts = [(mods, "mod"), (definitions, "definition"), (errors, "error"), (warnings, "warning")];
        let counted = counts.iter().filter(|(count, _)| *count > 0).map(|(count, what)| super::counted(*count, what));
        terminal::say(format_args!(
            "{}: {}",
            if errors == 0 { "ok" } else { "failed" },
            counted.collect::<Vec<_>>().join(", ")
        ));
    }
    status(errors > 0)
}
