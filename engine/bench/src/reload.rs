//! From a saved edit to its effect in a running game, through the real program.

use crate::load::time_edits;
use crate::process::{Programs, write};
use crate::town::write_town;

#[derive(clap::Args)]
pub struct Options {
    /// How many people the town has
    #[arg(long, default_value_t = 10_000)]
    people: usize,
    #[command(flatten)]
    programs: Programs,
}

pub fn run(Options { people, programs }: &Options) {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let root = folder.path();
    write_town(root, *people);
    write(root, "probe/mod.toml", "id = 'probe'\nversion = '1.0.0'\ndependencies.base = '*'");
    write(root, "probe/content/probe.toml", "item.probe.stack = 20");
    let script = "game.on('start', function() print('READY') end)
        game.on('reload', function() print('STACK ' .. game.def('item', 'probe').stack .. ';') end)";
    write(root, "probe/main.lua", script);
    println!("| Game | Reload |\n|---|---|");
    for (name, id) in [("The base game".into(), "probe"), (format!("A town of {people}"), "town")] {
        let mut game = programs.modstead(root, &format!("run --mod ./{id} --watch"));
        game.wait_for("READY");
        println!("| {name} | {:.0} ms |", time_edits(&mut game, &root.join(format!("{id}/content/{id}.toml")), 20));
    }
}
