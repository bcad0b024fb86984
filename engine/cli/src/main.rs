//! The `modstead` program.

mod arguments;
mod commands;
mod junit;
mod places;
mod terminal;

use std::process::ExitCode;

use clap::Parser;

use crate::arguments::{Arguments, Command};

/// A load is mostly small allocations, which this makes much faster than the system's allocator does.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let command = arguments.command.unwrap_or(Command::Play(arguments.play));
    let threads = if let Command::Run(run) = &command { run.threads.map_or(0, usize::from) } else { 0 };
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .stack_size(32 << 20)
        .build_global()
        .expect("nothing has used the pool yet");
    let outcome = match command {
        Command::Play(options) => commands::play(options),
        Command::Run(options) => on_simulation_thread(|| commands::run(options)),
        Command::Replay(options) => on_simulation_thread(|| commands::replay(options)),
        Command::Test(options) => on_simulation_thread(|| commands::test(options)),
        Command::Check(options) => on_simulation_thread(|| commands::check(options)),
        Command::Explain(options) => on_simulation_thread(|| commands::explain(options)),
        Command::Pack(options) => on_simulation_thread(|| commands::pack(options)),
        Command::Mods(select) => on_simulation_thread(|| commands::mods(select)),
    };
    outcome.unwrap_or_else(|problems| {
        terminal::report(&problems);
        ExitCode::FAILURE
    })
}

fn on_simulation_thread<T: Send + 'static>(body: impl FnOnce() -> T + Send + 'static) -> T {
    modstead_runtime::spawn_simulation(body).join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
