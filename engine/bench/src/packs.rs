//! Writes the same content for Modstead and for Luanti: in each mod, 69 items and 69 recipes that use an earlier mod's.

use std::fmt::Write;
use std::path::Path;

use crate::process::write;

pub const ITEMS: usize = 69;

/// How the mods are written.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Shape {
    /// Definitions in TOML.
    Plain,
    /// Each mod also has a script with a handler.
    Scripted,
    /// Each mod also patches every item of an earlier one, and that one's recipes by a pattern.
    Patched,
    /// A zipped pack, with each mod pinned by its hash.
    Zipped,
    /// The definitions are made by each mod's `content.lua`.
    Lua,
}

/// Writes `mods/pack.toml` and its mods, and Luanti's under `world/game`.
pub fn write_mods(root: &Path, count: usize, shape: Shape) {
    for number in 0..count {
        let (earlier, [mut toml, mut lua, mut luanti]) = (number / 2, [const { String::new() }; 3]);
        for item in 0..ITEMS {
            let (theirs, ours) =
                (format!("m{earlier}:i{}", (item + 1) % ITEMS), format!("m{number}:i{}", (item + 2) % ITEMS));
            writeln!(toml, "[item.i{item}]\nname = \"Item {item}\"\nstack = 20\n[recipe.r{item}]\nlength = 30").ok();
            writeln!(toml, "inputs = {{ \"{theirs}\" = 1, \"{ours}\" = 1 }}\noutputs = {{ i{item} = 2 }}").ok();
            writeln!(lua, "content.define('item', 'i{item}', {{ name = 'Item {item}', stack = 20 }})").ok();
            let inputs = format!("inputs = {{ ['{theirs}'] = 1, ['{ours}'] = 1 }}");
            writeln!(
                lua,
                "content.define('recipe', 'r{item}', {{ length = 30, {inputs}, outputs = {{ i{item} = 2 }} }})"
            )
            .ok();
            let id = format!("m{number}:i{item}");
            writeln!(luanti, "minetest.register_craftitem('{id}', {{ description = 'Item {item}', stack_max = 20 }})")
                .ok();
            let recipe = format!("recipe = {{ '{theirs}', '{ours}' }}");
            writeln!(luanti, "minetest.register_craft({{ type = 'shapeless', output = '{id} 2', {recipe} }})").ok();
            if shape == Shape::Patched && number > 0 {
                writeln!(toml, "[patch.item.\"m{earlier}:i{item}\"]\nappend.tags = [\"by_m{number}\"]").ok();
                writeln!(luanti, "minetest.override_item('m{earlier}:i{item}', {{ groups = {{ by_m{number} = 1 }} }})")
                    .ok();
            }
        }
        let file = |name: &str, text: &str| write(root, &format!("mods/m{number}/{name}"), text);
        match shape {
            Shape::Scripted => {
                file("main.lua", "game.on('tick', function() storage.n = (storage.n or 0) + 1 end)\n");
                luanti += "local n = 0\nminetest.register_globalstep(function() n = n + 1 end)\n";
            }
            Shape::Patched => toml += &format!("[patch.recipe.\"m{earlier}:*\"]\nmultiply.length = 1.1\n"),
            _ => {}
        }
        file(edited_file(shape), if shape == Shape::Lua { &lua } else { &toml });
        let needs = |line: String| if number > 0 { line } else { String::new() };
        file(
            "mod.toml",
            &format!("id = 'm{number}'\nversion = '1.0.0'\n{}", needs(format!("dependencies.m{earlier} = '*'"))),
        );
        let conf = format!("name = m{number}\n{}", needs(format!("depends = m{earlier}\n")));
        write(root, &format!("world/game/mods/m{number}/mod.conf"), &conf);
        write(root, &format!("world/game/mods/m{number}/init.lua"), &luanti);
    }
    let script = "game.on('tick', function() if game.tick() == 1 then print('READY') end end)
        game.on('reload', function() print('STACK ' .. game.def('item', 'i0').stack .. ';') end)";
    write(root, "mods/m0/main.lua", script);
    let listed: Vec<String> = (0..count).map(|number| format!("{{ id = 'm{number}' }}")).collect();
    write(root, "mods/pack.toml", &format!("mods = [{}]", listed.join(", ")));
    write(root, "world/game/mods/ready/init.lua", "minetest.after(0, function() minetest.log('action', 'READY') end)");
}

/// The file of a mod that holds its definitions.
pub fn edited_file(shape: Shape) -> &'static str {
    if shape == Shape::Lua { "content.lua" } else { "content/all.toml" }
}
