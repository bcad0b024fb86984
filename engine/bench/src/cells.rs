//! A script reads one cell of the map, with its limits on, beside Luanti's `get_node` on a loaded block.

use crate::median;
use crate::milliseconds;
use crate::process::{Programs, Running, write};

const RUNS: usize = 9;
/// Each tick reads a square of this side so many times over, which fits a tick's budget.
const SIDE: usize = 64;
const ROUNDS: usize = 100;
const TICKS: usize = 10;

/// Nanoseconds for each read between a program's two lines.
fn time(mut program: Running) -> f64 {
    program.wait_for("BEGIN");
    milliseconds(|| drop(program.wait_for("END"))) * 1e6 / (SIDE * SIDE * ROUNDS * TICKS) as f64
}

pub fn run(programs: &Programs) {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let root = folder.path();
    let scan = |read: &str, rounds: usize| {
        format!(
            "local seen = 0 for _ = 1, {rounds} do for y = 0, {SIDE} - 1 do for x = 0, {SIDE} - 1 do
            if {read} then seen = seen + 1 end end end end assert(seen == {rounds} * {SIDE} * {SIDE})"
        )
    };
    // One position table serves every call, which is the faster way to use `get_node`.
    let luanti = format!(
        "minetest.after(0, function() minetest.emerge_area({{ x = 0, y = 0, z = 0 }}, {{ x = {SIDE}, y = 0, z = {SIDE} }}, function(_, _, left)
          if left == 0 then minetest.after(0, function()
            local get_node, at = minetest.get_node, {{ x = 0, y = 0, z = 0 }}
            local function read(x, y) at.x, at.z = x, y return get_node(at).name == 'air' end
            minetest.log('action', 'BEGIN') {} minetest.log('action', 'END')
          end) end
        end) end)",
        scan("read(x, y)", ROUNDS * TICKS)
    );
    write(root, "world/game/mods/cells/init.lua", &luanti);
    write(root, "cells/mod.toml", "id = 'cells'\nversion = '1.0.0'");
    let content = format!(
        "ground.grass.color = '#00ff00'\nlayer.smoke.every = 1000\nscenario.flat.map = {{ size = [{SIDE}, {SIDE}], ground = 'grass' }}"
    );
    write(root, "cells/content/all.toml", &content);
    println!("| Call | Luanti's `get_node` | Modstead | Ratio |\n|---|---|---|---|");
    for (call, wanted) in [
        ("game.ground(x, y)", "== 'cells:grass'"),
        ("game.height(x, y)", "== 0"),
        ("game.layer('smoke', x, y)", ">= 0"),
    ] {
        let script = format!(
            "game.on('start', function() game.add_to_layer('smoke', 1, 1, 9) print('BEGIN') end)
            game.on('tick', function() {} if game.tick() == {TICKS} then print('END') end end)",
            scan(&format!("{call} {wanted}"), ROUNDS)
        );
        write(root, "cells/main.lua", &script);
        let ours = || programs.modstead(root, &format!("run --mod ./cells --ticks {TICKS}"));
        let runs: Vec<_> = (0..RUNS).map(|_| [time(programs.luanti(root)), time(ours())]).collect();
        let [theirs, ours] = [0, 1].map(|program| median(runs.iter().map(|run| run[program])));
        println!("| `{call}` | {theirs:.0} ns | {ours:.0} ns | {:.2} |", ours / theirs);
    }
}
