//! `modstead run`: a game without a window.

use std::sync::Arc;

use modstead_runtime::{Game, Input, Session};
use serde_json::Value;

use super::{Finished, status};
use crate::arguments::Run;
use crate::terminal;

pub fn run(options: Run) -> Finished {
    let launch = options.world.launch(options.select, Arc::new(|output| terminal::show(&output)));
    let mut game = if options.watch {
        let mut session = Session::new(launch)?;
        let link = session.link();
        ctrlc::set_handler(move || link.send(Input::Quit)).ok();
        session.run(options.ticks.map(|ticks| session.game.tick().saturating_add(ticks)));
        session.game
    } else {
        let mut game = Game::new(launch)?;
        (0..options.ticks.unwrap_or(0)).for_each(|_| game.step());
        game
    };
    if let Some(Err(error)) = options.save.map(|path| game.save(&path)) {
        game.report(error);
    }
    let hash = game.hash();
    let result =
        options.eval.and_then(|text| game.eval(&text).map_err(|error| game.report(error.note("in --eval"))).ok());
    let had_errors = game.conclude();
    terminal::say(format_args!(
        r#"{{"tick": {}, "hash": "{hash}", "result": {}}}"#,
        game.tick(),
        result.unwrap_or(Value::Null)
    ));
    // The process is about to end, which frees a large game faster than its destructors would.
    std::mem::forget(game);
    status(had_errors)
}
