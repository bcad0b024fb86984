use serde_json::json;

use crate::testing::mods;

const CONTENT: &str = "unit.scout.speed = 3\nbuilding.wall.size = [1, 8]\nbuilding.block.size = [4, 4]";

#[test]
fn a_unit_covers_its_speed_in_cells_each_second() {
    let mut game =
        mods(CONTENT, "storage.it = player:spawn_unit('scout', 5.25, 5.25); storage.it:walk_to(20.25, 5.25)").start();
    assert_eq!(game.advance(60).eval("{ storage.it:position() }"), json!([11.25, 5.25]));
    assert_eq!(game.advance(200).eval("{ storage.it:position() }"), json!([20.25, 5.25]));
}

#[test]
fn two_neighbours_leave_a_lane_between_them() {
    let start = "for y = 4, 60, 8 do assert(player:place_building('wall', 10.5, y)) end
        storage.it = player:spawn_unit('scout', 8.25, 7.75); assert(storage.it:walk_to(13.25, 7.75))";
    assert_eq!(mods(CONTENT, start).start().advance(50).eval("{ storage.it:position() }"), json!([13.25, 7.75]));
}

#[test]
fn a_unit_that_is_built_over_steps_out() {
    let mut game =
        mods(CONTENT, "storage.it = player:spawn_unit('scout', 18.75, 20.25); player:place_building('block', 20, 20)")
            .start();
    assert_eq!(game.advance(8).eval("{ storage.it:position() }"), json!([17.75, 20.25]));
}
