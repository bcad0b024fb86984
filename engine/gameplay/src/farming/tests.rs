use serde_json::json;

use crate::testing::{everywhere, town};

const FARMS: &str = "item = { seed = {}, corn.keep = 12, goat = {}, milk = {} }
    multiplier = { sun = {}, soil = { affects = 'yield', value = 1.5 } }
    building.field = { farm = { needs.seed = 1, sow = 20, grow = 300, harvest = 20, crop.corn = 4 }, rates.of.farm = ['sun', 'soil'] }
    building.pen.pasture = { animal = 'goat', herd = 3, every = 300, feed.corn = 1, gives.milk = 1, births = 0.5, work = 10 }
    job = { till = { at = 'farm', task = 'work' }, cart = { at = 'farm', task = 'haul' }, herd = { at = 'pasture', task = 'work' }, feed = { at = 'pasture', task = 'haul' } }
    patch.unit.hand.set.worker.jobs = ['till', 'cart', 'herd', 'feed']";

#[test]
fn a_farm_is_sown_grows_by_its_rate_and_is_harvested_until_there_is_enough() {
    let mut game = town(
        FARMS,
        "player:give({ seed = 9 }); game.set_multiplier('sun', 0); storage.field = player:place_building('field', 14, 10, { finished = true })",
    );
    assert_eq!(
        game.advance(600).eval("storage.field:farm()"),
        json!({ "stage": "growing", "progress": 0, "status": "Stopped for want of: sun" })
    );
    game.eval("game.set_multiplier('sun', 2)");
    assert_eq!(game.advance(90).eval("storage.field:farm().progress"), json!(0.6));
    game.advance(3000);
    let (corn, seed) = (everywhere(&mut game, "corn"), everywhere(&mut game, "seed"));
    assert!((12..=18).contains(&corn) && corn == 6 * (9 - seed), "{corn} from {seed}");
    assert_eq!(game.eval("storage.field:farm().status"), json!("There is enough in stock"));
}

#[test]
fn a_herd_eats_breeds_and_gives_and_starves_without_feed() {
    let mut game = town(
        FARMS,
        "player:give({ goat = 2, corn = 20 }); storage.pen = player:place_building('pen', 14, 10, { finished = true })",
    );
    game.advance(1700);
    assert_eq!(game.eval("{ storage.pen:pasture().animals, game.player():count('goat') > 0 }"), json!([3, true]));
    assert_eq!(everywhere(&mut game, "milk") + everywhere(&mut game, "corn"), 20);
    game.advance(9000);
    assert_eq!(game.eval("storage.pen:pasture()").get("status"), Some(&json!("Waiting for: goat")));
    assert_eq!((everywhere(&mut game, "goat"), everywhere(&mut game, "corn")), (0, 0));
}

#[test]
fn a_second_harvester_does_not_sow_what_is_not_wanted() {
    let content = FARMS.replace("needs.seed = 1", "workers = 2").replace("keep = 12", "keep = 1");
    let mut game = town(&content, "player:place_building('field', 14, 10, { finished = true })");
    game.advance(100).eval("game.player():give({ corn = 10 })");
    assert_eq!(everywhere(game.advance(3000), "corn"), 16);
}
