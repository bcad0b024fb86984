//! One file for each command.

mod check;
mod mods;
mod play;
mod run;

use std::process::ExitCode;

pub use check::check;
pub use mods::mods;
pub use play::play;
pub use run::run;

/// An exit status, or the problems that stopped the command.
pub type Finished = Result<ExitCode, modstead_content::Diagnostics>;

fn status(had_errors: bool) -> Finished {
    Ok(if had_errors { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}
