//! One file for each command.

mod check;
mod explain;
mod mods;
mod pack;
mod play;
mod replay;
mod run;
mod test;

use std::process::ExitCode;

use modstead_content::Diagnostics;
use modstead_content::mods::Selection;
use modstead_runtime::Checked;

use crate::arguments::Select;
use crate::terminal;

pub use check::check;
pub use explain::explain;
pub use mods::mods;
pub use pack::pack;
pub use play::play;
pub use replay::replay;
pub use run::run;
pub use test::test;

/// An exit status, or the problems that stopped the command.
pub type Finished = Result<ExitCode, Diagnostics>;

fn status(had_errors: bool) -> Finished {
    Ok(if had_errors { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

/// Loads and validates the mods, for a command that starts no game.
fn load(select: Select, scenario: Option<String>) -> Result<&'static Checked, Diagnostics> {
    let checked =
        modstead_runtime::check(&modstead_gameplay::engine().into(), select.into(), scenario, &terminal::aside())?;
    // The end of the process frees a large load faster than its destructors would.
    Ok(Box::leak(Box::new(checked)))
}

/// Runs a command once, or with `--watch` after every edit of the mods.
fn once_or_watching(selection: &Selection, watch: bool, command: impl Fn() -> Finished) -> Finished {
    if !watch {
        return command();
    }
    let Err(error) = modstead_runtime::repeat_on_edits(selection, || {
        command().unwrap_or_else(|problems| {
            terminal::report(&problems);
            ExitCode::FAILURE
        });
        terminal::remark("note: waiting for an edit");
    });
    Err(error.into())
}

/// A number with its noun, as in "1 mod" and "2 mods".
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
