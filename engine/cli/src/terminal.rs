//! Writing to the terminal. A closed pipe is the reader's choice, not an error; colour follows `NO_COLOR`.

use std::io::{BufWriter, Write};
use std::sync::Arc;

use anstream::{AutoStream, ColorChoice};
use modstead_content::Diagnostic;
use modstead_runtime::{Output, Sink};

/// Writes a line to standard output.
pub fn say(line: impl std::fmt::Display) {
    writeln!(std::io::stdout(), "{line}").ok();
}

/// Writes a line to standard error.
pub fn remark(line: impl std::fmt::Display) {
    writeln!(std::io::stderr(), "{line}").ok();
}

/// Writes problems to standard error.
pub fn report(problems: &[Diagnostic]) {
    let colour = AutoStream::choice(&std::io::stderr()) != ColorChoice::Never;
    let mut stream = BufWriter::new(anstream::stderr().lock());
    problems
        .iter()
        .try_for_each(|problem| writeln!(stream, "{}\n", problem.render(colour)))
        .and_then(|()| stream.flush())
        .ok();
}

/// Shows what a game says: prints on standard output, and the rest on standard error.
pub fn show(output: &Output) {
    match output {
        Output::Print(line) => say(line),
        Output::Problem(problem) => report(std::slice::from_ref(problem)),
        Output::Notice(text) | Output::Reloaded(text) | Output::ReloadFailed(text) => {
            remark(format_args!("note: {}", text.replace(char::is_control, " ")))
        }
    }
}

/// For a command whose standard output is its own answer, where scripts' prints would be in the way.
pub fn aside() -> Sink {
    Arc::new(|output| if let Output::Print(line) = output { remark(line) } else { show(&output) })
}
