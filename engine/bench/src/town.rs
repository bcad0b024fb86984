//! A town of the base game's people, with camps, homes and workshops to match.

use std::path::Path;

use crate::process::write;

/// Writes the mod `town`. Each block of 16 cells has a camp and a few other buildings, and 25 people at work.
pub fn write_town(root: &Path, people: usize) {
    let across = (people as f64 / 25.0).sqrt().ceil() as usize;
    let side = across * 16;
    write(root, "town/mod.toml", "id = 'town'\nversion = '1.0.0'\ndependencies.base = '*'");
    let content = format!(
        "item.probe.stack = 20
        scenario.town = {{ default = true, map = {{ size = [{side}, {side}], ground = 'grass' }} }}
        patch.item.'base:*'.set.keep = 1000000
        patch.building.camp.set = {{ gathering.workers = 20, inventory.slots = 100 }}"
    );
    write(root, "town/content/town.toml", &content);
    let script = format!(
        "game.on('start', function()
          local player = game.player()
          for block = 0, {people} // 25 - 1 do
            local x, y = block % {across} * 16, block // {across} * 16
            for at, building in ipairs({{ 'camp', 'sawmill', 'shack', 'shack' }}) do
              assert(player:place_building(building, x + at * 4 - 2, y + 2, {{ finished = true }}))
            end
            for _ = 1, 25 do
              game.place_resource('tree', x + math.random(0, 15), y + math.random(8, 15))
              player:spawn_unit('survivor', x + math.random(0, 15), y + 6):set_state('person', {{ name = 'Someone' }})
            end
          end
          player:give({{ log = 2 * {people}, ration = 5 * {people}, water = 5 * {people} }})
        end)
        game.on('tick', function() if game.tick() == {SETTLING_TICKS} then print('READY') end end)
        game.on('reload', function() print('STACK ' .. game.def('item', 'probe').stack .. ';') end)"
    );
    write(root, "town/main.lua", &script);
}

/// By this tick its people are spread over their jobs.
pub const SETTLING_TICKS: u32 = 150;
