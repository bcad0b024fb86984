use serde_json::json;

use crate::testing::mods;

#[test]
fn a_layer_spreads_from_its_source_and_recovers_once_that_is_gone() {
    let content = "layer.smoke = { every = 1, spread = 0.5, fade = 0.01 }\nbuilding.stack.emission.layers.smoke = 1000";
    let mut game = mods(content, "storage.stack = player:place_building('stack', 30.5, 30.5)").start();
    let line = "{ game.layer('smoke', 30, 30), game.layer('smoke', 33, 30), game.layer('smoke', 30, 27), game.layer('smoke', 60, 60) }";
    let [source, east, north, far] = serde_json::from_value::<[u32; 4]>(game.advance(200).eval(line)).unwrap();
    assert!(source > east && east == north && north > 100 && far == 0, "{source} {east} {north} {far}");

    game.eval("storage.stack:remove()");
    assert_eq!(game.advance(1000).eval(line), json!([0, 0, 0, 0]));
}
