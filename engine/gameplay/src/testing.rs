//! Small games for the mechanisms' tests.

use modstead_runtime::testing::{TestGame, TestMods};

/// One mod, `m`, with this content and a `start` handler in which `player` is the player's faction.
pub fn mods(content: &str, on_start: &str) -> TestMods {
    let script = format!("game.on('start', function() local player = game.player(); {on_start} end)");
    TestMods::new(crate::engine(), &[("m/content/a.toml", content), ("m/main.lua", &script)])
}

/// Like [`mods`], with a depot at 10, 10 and two people beside it who take every job.
pub fn town(content: &str, on_start: &str) -> TestGame {
    let set_up = "storage.depot = player:place_building('depot', 10, 10, { finished = true })
        storage.people = { player:spawn_unit('hand', 12, 10), player:spawn_unit('hand', 12, 11) }";
    let mods = mods(content, &format!("{set_up}; {on_start}"));
    mods.write(
        "m/content/town.toml",
        "item.log = { stack = 10 }
        item.plank = { stack = 10 }
        building.depot = { storage = {}, inventory.slots = 8 }
        unit.hand = { speed = 10, worker = { jobs = ['build', 'supply', 'haul', 'craft', 'gather'], carry = 3 } }
        job.build = { at = 'construction', task = 'work' }
        job.supply = { at = 'construction', task = 'haul' }
        job.haul = { at = 'production', task = 'haul' }
        job.craft = { at = 'production', task = 'work' }
        job.gather = { at = 'gathering', task = 'work' }",
    );
    mods.start()
}

/// How many of an item there are in every building and pair of hands, and in reserve.
pub fn everywhere(game: &mut TestGame, item: &str) -> u64 {
    let outside_storage = format!(
        "local sum = game.player():count('{item}')
        for _, entity in ipairs(game.entities()) do
          if not entity:component('storage') or entity:construction() then sum = sum + (entity:items()['m:{item}'] or 0) end
        end
        return sum"
    );
    game.eval(&outside_storage).as_u64().unwrap()
}
