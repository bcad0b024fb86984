//! From a saved edit to its effect in a running game, through the real program.

use crate::load::time_edits;
use crate::process::{Programs, write};
use crate::town::SETTLING_TICKS;

#[derive(clap::Args)]
pub struct Options {
    /// How many people the metropolis has
    #[arg(long, default_value_t = 60_000)]
    people: usize,
    #[command(flatten)]
    programs: Programs,
}

pub fn run(Options { people, programs }: &Options) {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let root = folder.path();
    write(root, "probe/mod.toml", "id = 'probe'\nversion = '1.0.0'\ndependencies.base = '*'");
    let script = format!(
        "game.on('tick', function() if game.tick() == {SETTLING_TICKS} then print('READY') end end)
        game.on('reload', function() print('STACK ' .. game.def('item', 'probe').stack .. ';') end)"
    );
    write(root, "probe/main.lua", &script);
    println!("| Game | Reload |\n|---|---|");
    let city = format!(" --scenario base:metropolis --set base.metropolis={people}");
    for (name, options) in [("The base game".into(), ""), (format!("A metropolis of {people}"), &city)] {
        write(root, "probe/content/probe.toml", "item.probe.stack = 20");
        let mut game = programs.modstead(root, &format!("run --mod ./probe --watch{options}"));
        game.wait_for("READY");
        println!("| {name} | {:.0} ms |", time_edits(&mut game, &root.join("probe/content/probe.toml"), 20));
    }
}
