use serde_json::json;

use crate::testing::town;

const HOMES: &str = "building.hut.housing.beds = 1
    need.rest.daily = 0
    job.sleep = { task = 'visit', at = 'housing', visit = { need = 'rest', length = 10 } }
    patch.unit.hand.set = { resident = {}, needs.of = ['rest'], worker.jobs = ['sleep'] }";
const HOUSED: &str = "{ storage.people[1]:home() ~= nil, storage.people[2]:home() ~= nil, game.player():beds() }";

#[test]
fn beds_limit_who_has_a_home_and_only_those_sleep() {
    let mut game = town(
        HOMES,
        "player:place_building('hut', 20, 10, { finished = true }); for _, it in ipairs(storage.people) do it:set_need('rest', 0.1) end",
    );
    game.advance(150);
    let report = "local all = {}; for _, it in ipairs(storage.people) do all[it:home() and 1 or 2] = { it:needs()['m:rest'] > 0.5, it:why_not('sleep') } end; return all";
    assert_eq!(game.eval(report), json!([[true, "It has no need to"], [false, "It has no home"]]));
}

#[test]
fn residents_move_when_their_home_goes_or_shrinks() {
    let mut game = town(
        &HOMES.replace("beds = 1", "beds = 2"),
        "storage.hut = player:place_building('hut', 14, 10, { finished = true })",
    );
    assert_eq!(game.advance(30).eval("storage.hut:residents()"), json!(2));
    game.edit("m/content/a.toml", HOMES);
    assert_eq!(game.eval(HOUSED), json!([true, false, 1]));
    game.eval("storage.hut:remove()");
    assert_eq!(game.eval(HOUSED), json!([false, false, 0]));
    game.eval("for x = 30, 32, 2 do game.player():place_building('hut', x, 10, { finished = true }) end");
    assert_eq!(game.save_and_load().advance(30).eval(HOUSED), json!([true, true, 2]));
}

#[test]
fn one_who_is_cut_off_from_home_takes_another_bed() {
    let content = format!("{HOMES}\nground.moat = {{ color = '#000000', cost = 0 }}");
    let set_up = "storage.people[2]:remove(); player:place_building('hut', 15, 10, { finished = true }); player:place_building('hut', 3, 3, { finished = true })";
    let mut game = town(&content, set_up);
    game.advance(30).eval(
        "game.fill_ground('moat', { x = 13, y = 0, width = 1, height = 999 }); storage.people[1]:set_need('rest', 0.1)",
    );
    assert_eq!(game.advance(200).eval("storage.people[1]:needs()['m:rest']"), json!(1));
}
