use modstead_runtime::testing::TestGame;
use serde_json::json;

use crate::testing::{everywhere, mods, town};

const CONTENT: &str = "multiplier = { sun = {}, fire = {}, volts = {} }
    recipe.saw = { outputs.plank = 1, length = 60 }
    patch.item.plank.set = { keep = 999, stack = 999 }
    job.stoke = { at = 'burner', task = 'haul' }
    patch.unit.hand.append.worker.jobs = ['stoke']
    [building]
    pole.pole = { network = 'volts', reach = 5 }
    panel = { generator = { network = 'volts', output = 10 }, rates.of.generator = ['sun'] }
    cell.battery = { network = 'volts', capacity = 100, flow = 10 }
    lamp = { consumer = { network = 'volts', demand = 8, always = true }, inventory.slots = 1, rates.of.inventory = ['volts'] }
    hand_mill.production = { recipes = ['saw'], workers = 0 }
    mill = { extends = 'hand_mill', consumer = { network = 'volts', demand = 20 }, rates.of.production = ['volts'] }
    [building.engine]
    generator = { network = 'volts', output = 30, standby = true }
    burner = { supplies = 'fire', fuels.log = 100 }
    rates.of.generator = ['fire']";

/// Puts up buildings in a row from 20, 20 on, so many cells apart, as `storage[1]` and so on.
fn row(buildings: &str, spacing: u32) -> TestGame {
    let script = format!(
        "for at, id in ipairs(string.split('{buildings}', ' ')) do storage[at] = assert(player:place_building(id, 20 + at * {spacing}, 20)) end"
    );
    town(CONTENT, &script)
}

fn supply(game: &mut TestGame, lamp: u32) -> f64 {
    game.eval(&format!("storage[{lamp}]:rate('inventory')")).as_f64().unwrap()
}

#[test]
fn one_component_works_by_hand_or_as_well_as_it_is_supplied() {
    for (buildings, planks) in
        [("hand_mill", 19..=20), ("mill", 0..=0), ("mill pole panel", 9..=10), ("mill pole panel panel", 19..=20)]
    {
        assert!(planks.contains(&everywhere(row(buildings, 1).advance(1240), "plank")), "{buildings}");
    }
}

#[test]
fn poles_join_a_grid_until_one_is_taken_away() {
    let mut game = row("panel pole pole pole lamp", 5);
    assert_eq!((supply(game.advance(10), 5), game.eval("storage[5]:grid().poles")), (1.0, json!(3)));
    game.eval("storage[3]:remove()");
    assert_eq!(supply(game.advance(10), 5), 0.0);
    assert_eq!(row("panel pole", 6).eval("storage[1]:grid()"), json!(null));
}

#[test]
fn in_a_shortage_the_highest_priority_comes_first_and_equals_share() {
    let mut game = row("lamp lamp pole panel", 1);
    assert_eq!([1, 2].map(|lamp| supply(game.advance(10), lamp)), [0.625; 2]);
    game.eval("game.send('set_power_priority', { entity = storage[2], priority = 1 })");
    assert_eq!([1, 2].map(|lamp| supply(game.save_and_load().advance(10), lamp)), [0.25, 1.0]);
}

#[test]
fn a_battery_gives_back_what_it_took_and_no_more() {
    let mut game = row("lamp pole panel cell", 1);
    assert_eq!(game.advance(600).eval("math.round(storage[1]:grid().stored)"), json!(40));
    game.eval("game.set_multiplier('sun', 0)");
    assert_eq!([140, 30].map(|ticks| supply(game.advance(ticks), 1)), [1.0, 0.0]);
}

#[test]
fn an_engine_burns_only_when_it_is_needed_and_its_fuel_is_not_lost() {
    let mut game = row("lamp pole panel engine", 1);
    game.eval("game.player():give({ log = 9 })");
    assert_eq!(game.advance(600).eval("{ storage[4]:fuel(), game.player():count('log') }"), json!([{ "m:log": 4 }, 5]));
    game.eval("game.set_multiplier('sun', 0)");
    assert_eq!(supply(game.advance(350), 1), 1.0);
    game.eval("storage[4]:remove()");
    assert_eq!((everywhere(game.advance(200), "log"), supply(&mut game, 1)), (5, 0.0));
}

#[test]
fn a_supply_that_nothing_goes_by_is_a_mistake() {
    let report = mods("multiplier.a = {}\nbuilding.b.consumer = { network = 'a', demand = 1 }", "").check().to_string();
    assert!(report.contains("none of its components goes by that") && report.contains("a.toml:2"), "{report}");
}

#[test]
fn a_building_that_an_edit_unplugs_works_in_full() {
    let mut game = row("lamp", 1);
    assert_eq!(supply(game.advance(10), 1), 0.0);
    let unplugged = CONTENT.replace("consumer = { network = 'volts', demand = 8, always = true }, ", "");
    assert_eq!(
        [unplugged.as_str(), CONTENT].map(|content| supply(game.edit("m/content/a.toml", content), 1)),
        [1.0, 0.0]
    );
}

#[test]
fn a_store_feeds_its_own_fire_from_the_reserve_and_then_from_itself() {
    let stove = "[patch.building.depot.set]
        storage.tags = ['wood']
        burner = { supplies = 'fire', fuels = { log = 100, plank = 900 }, always = true }
        rates.of.storage = ['fire']
        [patch.item.log.set]
        tags = ['wood']";
    let mut game = town(&format!("{CONTENT}\n{stove}"), "player:give({ log = 20, plank = 1 })");
    assert_eq!(
        game.advance(300).eval("{ game.player():count('log') < 20, game.player():count('plank') }"),
        json!([true, 0])
    );
}
