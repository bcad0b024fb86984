//! `modstead replay`: a recorded game, played again without a window.

use std::sync::Arc;

use modstead_runtime::{Launch, Past, Recording};

use super::{Finished, once_or_watching};
use crate::arguments::Replay;
use crate::terminal;

pub fn replay(Replay { recording, until, from_start, watch, findings, select }: Replay) -> Finished {
    let recording = Recording::read(&recording)?;
    let mut launch =
        Launch { aids: findings.aids(Past::Nothing), ..select.launch(Arc::new(|output| terminal::show(&output))) };
    recording.select(&mut launch.selection)?;
    once_or_watching(&launch.selection, watch, || {
        super::run::conclude(&mut recording.play(launch.clone(), from_start, until)?, &findings)
    })
}
