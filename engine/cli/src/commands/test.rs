//! `modstead test`: the selected mods' own tests.

use modstead_content::Diagnostic;
use modstead_runtime::{Launch, Start, TestResult, run_tests, write_atomically};

use super::{Finished, counted, once_or_watching, status};
use crate::arguments::Test;
use crate::{junit, terminal};

pub fn test(Test { filter, junit, watch, seed, select }: Test) -> Finished {
    let launch = Launch { start: Start::New { scenario: None, seed }, ..select.launch(terminal::aside()) };
    once_or_watching(&launch.selection, watch, || {
        let mut results = Vec::new();
        run_tests(&launch, &filter, &mut |result| {
            show(&result);
            results.push(result);
        })?;
        if let Some(path) = &junit {
            write_atomically(path, |file| junit::write(file, &results))
                .map_err(|error| Diagnostic::error(format!("cannot write `{}`: {error}", path.display())))?;
        }
        // A filter that picks nothing is a slip, and must not pass for success.
        if results.is_empty() && !filter.is_empty() {
            return Err(Diagnostic::error(format!("no test's file or name contains `{filter}`")).into());
        } else if results.is_empty() {
            terminal::report(&[
                Diagnostic::warning("the selected mods have no tests").help("add `tests/NAME.lua` to one")
            ]);
        }
        let failed = results.iter().filter(|result| !result.errors.is_empty()).count();
        let verdict = if failed == 0 { "ok" } else { "failed" };
        terminal::say(format_args!(
            "{verdict}: {}, {} passed, {failed} failed",
            counted(results.len(), "test"),
            results.len() - failed
        ));
        status(failed > 0)
    })
}

/// Only a test that fails has its prints shown.
fn show(TestResult { file, name, errors, prints, .. }: &TestResult) {
    let (verdict, colon) = (if errors.is_empty() { "pass" } else { "FAIL" }, if name.is_empty() { "" } else { ": " });
    terminal::say(format!("{verdict} {file}{colon}{name}").replace(char::is_control, " "));
    prints.iter().filter(|_| !errors.is_empty()).for_each(terminal::say);
    terminal::report(errors);
}
