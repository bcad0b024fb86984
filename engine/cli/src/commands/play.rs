//! `modstead play`: the game on its own thread, and the window on the main one.

use super::Finished;
use crate::arguments::Play;

#[cfg(not(feature = "client"))]
pub fn play(_: Play) -> Finished {
    let error = modstead_content::Diagnostic::error("cannot open a window: this Modstead was built without one");
    Err(error.help("`modstead run` runs the game without a display").into())
}

#[cfg(feature = "client")]
pub fn play(options: Play) -> Finished {
    use std::sync::{Arc, mpsc};

    use modstead_runtime::{Aids, Input, Output, Past, Session};

    let (said, output) = mpsc::channel();
    let sink = Arc::new(move |output: Output| {
        crate::terminal::show(&output);
        if !matches!(output, Output::Print(_)) {
            said.send(output).ok();
        }
    });
    let launch = options.world.launch(
        options.select,
        sink,
        Aids { past: options.keeping.past(Past::Recent), ..Aids::default() },
    );
    let (saves, is_still) = (crate::places::saves(), options.screenshot.is_some());
    let (started, linked) = mpsc::channel();
    let simulation = modstead_runtime::spawn_simulation(move || {
        let mut session = Session::new(launch)?;
        (session.shown, session.quick_save) = (true, saves.map(|saves| saves.join("quick.save")));
        options.keeping.apply(&mut session, std::time::Duration::from_secs(120));
        (0..options.ticks).for_each(|_| session.game.step());
        if is_still {
            session.handle(Input::Speed(0));
        }
        started.send(session.link()).ok();
        session.run(None);
        options.keeping.finish(&mut session.game);
        super::status(session.game.conclude())
    });
    // With no link, the mods did not load, and the thread's result says why.
    let shown = linked.recv().map_or(Ok(()), |link| {
        let shown = modstead_client::Client { link: link.clone(), output, screenshot: options.screenshot }.run();
        link.send(Input::Quit);
        shown
    });
    let finished = simulation.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    shown.map_err(Into::into).and(finished)
}
