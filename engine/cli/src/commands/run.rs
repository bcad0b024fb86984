//! `modstead run`: a game without a window.

use std::sync::Arc;
use std::time::Duration;

use modstead_runtime::{Game, Input, Past, Session};
use serde_json::Value;

use super::{Finished, status};
use crate::arguments::{Findings, Run};
use crate::terminal;

pub fn run(options: Run) -> Finished {
    let aids = options.findings.aids(options.keeping.past(Past::Nothing));
    let launch = options.world.launch(options.select, Arc::new(|output| terminal::show(&output)), aids);
    let purge = |game: &mut Game| options.purge.iter().for_each(|target| game.purge(target));
    let mut game = if options.watch {
        let mut session = Session::new(launch)?;
        let link = session.link();
        ctrlc::set_handler(move || link.send(Input::Quit)).ok();
        options.keeping.apply(&mut session, Duration::ZERO);
        purge(&mut session.game);
        session.run(options.ticks.map(|ticks| session.game.tick().saturating_add(ticks)));
        session.game
    } else {
        let mut game = Game::new(launch)?;
        purge(&mut game);
        (0..options.ticks.unwrap_or(0)).for_each(|_| game.step());
        game
    };
    options.keeping.finish(&mut game);
    let finished = conclude(&mut game, &options.findings);
    // The process is about to end, which frees a large game faster than its destructors would.
    std::mem::forget(game);
    finished
}

/// Saves, evaluates and prints the closing line.
pub(super) fn conclude(game: &mut Game, findings: &Findings) -> Finished {
    game.profile().into_iter().for_each(terminal::remark);
    if let Some(Err(error)) = findings.save.as_ref().map(|path| game.save(path)) {
        game.report(error);
    }
    let hash = game.hash();
    let result = findings
        .eval
        .as_ref()
        .and_then(|text| game.eval(text).map_err(|error| game.report(error.note("in --eval"))).ok());
    let (had_errors, result) = (game.conclude(), result.unwrap_or(Value::Null));
    terminal::say(format_args!(r#"{{"tick": {}, "hash": "{hash}", "result": {result}}}"#, game.tick()));
    status(had_errors)
}
