//! One file for each command.

mod check;
mod explain;
mod mods;
mod pack;
mod play;
mod run;

use std::process::ExitCode;

use modstead_content::Diagnostics;
use modstead_runtime::Checked;

use crate::arguments::Select;
use crate::terminal;

pub use check::check;
pub use explain::explain;
pub use mods::mods;
pub use pack::pack;
pub use play::play;
pub use run::run;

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

/// A number with its noun, as in "1 mod" and "2 mods".
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
