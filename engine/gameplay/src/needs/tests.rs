use serde_json::json;

use crate::testing::{everywhere, mods, town};

const CONTENT: &str = "scenario.s = { day = '24s', start_hour = 12 }
    layer.smog = {}
    multiplier.appetite = {}
    multiplier.vigour.need = { need = 'food', curve = [[0, 0.5], [1, 1]] }
    need.food = { daily = -1, multipliers = ['appetite'], empty.add_currency = 1, every = '3s' }
    need.breath = { daily = 1, causes.smog = { layer = 'smog', curve = [[0, 0], [100, -3]] } }
    patch.item.log.set.tags = ['edible']
    patch.unit.hand.set = { needs.of = ['food', 'breath'], rates.of.worker = ['vigour'], worker.jobs = ['eat', 'nap', 'polish'] }
    component.statue = {}
    building.statue.statue = {}
    job.eat = { task = 'visit', at = 'storage', visit = { need = 'food', below = 0.5, gives = 0.5, takes = 'edible', length = 10 } }
    job.nap = { task = 'visit', hours = [23, 1], visit.length = 30 }
    job.polish = { task = 'visit', at = 'statue', visit = { length = 60, seats = 1, prereq.has_currency = 100, complete.add_currency = 10 } }";
const LEVELS: &str = "local needs = storage.people[1]:needs() return { math.round(needs['m:food'] * 24), math.round(needs['m:breath'] * 24) }";

#[test]
fn a_level_follows_time_place_and_multipliers_and_slows_its_unit() {
    let mut game = town(CONTENT, "game.fill_layer('smog', 100)");
    assert_eq!(game.advance(180).eval(LEVELS), json!([18, 12]));
    assert_eq!(game.eval("math.round(storage.people[1]:rate('worker') * 1000)"), json!(875));
    game.eval("game.fill_layer('smog', 0); game.apply({ set_multipliers = { appetite = 2 } })");
    assert_eq!(game.save_and_load().advance(90).eval(LEVELS), json!([12, 15]));
}

#[test]
fn an_empty_need_runs_its_effects_at_once_and_then_at_its_pace() {
    let mut game = town(CONTENT, "storage.people[2]:remove(); storage.people[1]:set_need('food', 0)");
    assert_eq!([30, 60, 30].map(|ticks| game.advance(ticks).eval("game.player():currency()")), [1, 1, 2]);
    assert_eq!(game.eval("storage.people[1]:unmet()"), json!(["m:eat"]));
}

#[test]
fn a_unit_eats_one_item_each_time_and_two_never_set_out_for_the_last() {
    let mut game = town(CONTENT, "player:give({ log = 3 })");
    assert_eq!(everywhere(game.advance(450), "log"), 1);
    game.eval("for _, it in ipairs(storage.people) do it:set_need('food', 0.2) end");
    let eating = "(storage.people[1]:job() and 1 or 0) + (storage.people[2]:job() and 1 or 0)";
    assert_eq!((0..50).filter_map(|_| game.advance(1).eval(eating).as_u64()).max(), Some(1));
    assert_eq!(everywhere(&mut game, "log"), 0);
}

#[test]
fn a_mods_own_job_keeps_its_hours_seats_and_conditions() {
    let mut game = town(CONTENT, "player:place_building('statue', 13, 10); player:give({ log = 50 })");
    let jobs = "{ storage.people[1]:job() or 'idle', storage.people[2]:job() or 'idle', game.player():currency() }";
    assert_eq!(game.advance(60).eval(jobs), json!(["idle", "idle", 0]));
    game.eval("game.player():add_currency(100)");
    assert_eq!(game.advance(100).eval(jobs), json!(["m:polish", "idle", 110]));
    assert_eq!(game.advance(185).eval("storage.people[2]:job()"), json!("m:nap"));
}

#[test]
fn mistakes_are_explained() {
    for (job, words) in [
        ("task = 'visit'", "needs `visit`"),
        ("task = 'work'", "needs `at`"),
        ("task = 'work', at = 'own'", "offers no such task"),
        ("task = 'visit', visit = { length = 1, takes = 'food' }", "`takes` needs `at`"),
        ("task = 'visit', at = 'storag', visit.length = 1", "did you mean"),
    ] {
        let report = mods(&format!("job.a = {{ {job} }}\ncomponent.own = {{}}"), "").check().to_string();
        assert!(report.contains(words) && report.contains("a.toml:1"), "{report}");
    }
}

#[test]
fn a_unit_leaves_slow_work_to_eat_at_a_paused_store_from_the_reserve() {
    let content = CONTENT.replace("'nap', 'polish'", "'build'") + "\nbuilding.tower.construction.work = 99999";
    let start = "player:place_building('tower', 14, 10); player:give({ plank = 80 }); player:give({ log = 9 })
        game.send('set_paused', { entity = storage.depot, paused = true })";
    let mut game = town(&content, start);
    assert_eq!(
        game.advance(690).eval("{ game.player():count('log'), storage.people[1]:job() }"),
        json!([7, "m:build"])
    );
}
