use serde_json::json;

use crate::testing::{mods, town};

const CONTENT: &str = "building.shed = {}
    building.wall.footprint.border = 'wall'
    building.hall = { size = [2, 1], footprint.marks = ['~....', '.###.', '...=_'] }
    building.rug.footprint = { inside = 'free', tier = 'floor' }
    building.pile.footprint = { inside = 'slow', border = 'slow', slow = 5, tier = 'goods', stacks = true }";

/// The marks from the fine cell 19, 19 on, in rows of so many.
const PICTURE: &str = "local letters, rows = { solid = '#', wall = '=', door = '+', clear = '_', slow = '~', free = '.' }, {}
    for y = 0, 4 do rows[y + 1] = '' for x = 0, 4 do rows[y + 1] ..= letters[game.mark(9.75 + x / 2, 9.75 + y / 2)] end end
    return table.concat(rows, ' ')";

#[test]
fn marks_turn_with_their_object() {
    for (rotation, point, picture) in [
        (0, "11, 10.5", "~.... .###. ...=_ ..... ....."),
        (1, "10.5, 11", ".._.. .#=.. .#... .#... ~...."),
        (2, "11, 10.5", "_=... .###. ....~ ..... ....."),
        (3, "10.5, 11", "..~.. .#... .#... =#... _...."),
    ] {
        let mut game =
            mods(CONTENT, &format!("player:place_building('hall', {point}, {{ rotation = {rotation} }})")).start();
        assert_eq!(game.eval(PICTURE), json!(picture));
    }
}

#[test]
fn objects_share_what_their_marks_and_tiers_allow() {
    for (first, second, x, y, fits) in [
        ("wall", "wall", 11.5, 10.5, true),
        ("wall", "shed", 11.5, 10.5, true),
        ("wall", "pile", 11.5, 11.5, false),
        ("shed", "rug", 10.5, 10.5, true),
        ("rug", "rug", 10.5, 10.5, false),
        ("pile", "pile", 10.5, 10.5, true),
        ("pile", "shed", 10.5, 10.5, false),
        ("hall", "wall", 12.5, 11.5, false),
        ("hall", "shed", 12.5, 11.5, true),
        ("shed", "hall", 1.0, 0.5, true),
    ] {
        let mut game = mods(CONTENT, &format!("assert(player:place_building('{first}', 10.9, 10.5))")).start();
        assert_eq!(
            game.eval(&format!("game.player():place_building('{second}', {x}, {y}) ~= nil")),
            json!(fits),
            "{first} {second}"
        );
    }
}

#[test]
fn a_shared_wall_stands_until_both_its_objects_are_gone() {
    let mut game = mods(CONTENT, "storage.all = { player:place_building('wall', 10.5, 10.5), player:place_building('wall', 11.5, 10.5), (player:place_building('rug', 10.5, 10.5)) }").start();
    assert_eq!(
        game.eval("{ #game.entities_in({ x = 11, y = 10.5, radius = 1 }), game.entity_at(10, 10) == storage.all[3] }"),
        json!([3, true])
    );
    game.eval("storage.all[1]:remove()");
    assert_eq!(
        (game.eval(PICTURE), game.eval("game.entity_at(10, 10) == storage.all[3]")),
        (json!("..=== ..=#= ..=== ..... ....."), json!(true))
    );
}

#[test]
fn an_edit_that_makes_two_objects_clash_parks_the_newer_until_it_is_undone() {
    let mut game = mods(
        CONTENT,
        "player:place_building('shed', 10.5, 10.5); storage.rug = player:place_building('rug', 10.5, 10.5)",
    )
    .start();
    assert_eq!(
        game.edit("m/content/a.toml", &CONTENT.replace("'free'", "'slow'")).eval("storage.rug:exists()"),
        json!(false)
    );
    assert_eq!(game.save_and_load().edit("m/content/a.toml", CONTENT).eval("storage.rug:exists()"), json!(true));
}

#[test]
fn people_reach_a_walled_building_at_its_entrance() {
    let hut = "building.hut = { construction.cost.log = 1, construction.work = 900, footprint.marks = ['===', '=#_', '==='] }";
    let mut game = town(hut, "player:give({ log = 1 }); player:place_building('hut', 20.5, 10.5)");
    assert_eq!(game.advance(300).eval("{ storage.people[1]:position() }"), json!([20.75, 10.25]));
}

#[test]
fn a_wrong_drawing_is_explained() {
    for (marks, words) in
        [("['...', '.#.']", "must be 3 rows of 3 letters"), ("['...', '.é.', '...']", "'é' is not a mark")]
    {
        let report = mods(&format!("[building.a]\nfootprint.marks = {marks}"), "").check().to_string();
        assert!(report.contains(words) && report.contains("a.toml:2"), "{report}");
    }
}

#[test]
fn a_cell_holds_sixteen_objects() {
    let mut game = mods(CONTENT, "for _ = 1, 20 do player:place_building('pile', 5, 5) end").start();
    assert_eq!(game.save_and_load().eval("#game.entities()"), json!(16));
}
