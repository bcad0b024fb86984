use modstead_runtime::testing::TestGame;
use proptest::prelude::*;
use serde_json::json;

use crate::testing::{everywhere, mods, town};

const MILL: &str = "recipe.plank = { inputs.log = 1, outputs.plank = 1, length = 45 }
    building.mill.production.recipes = ['plank']
    building.hut.construction = { cost.log = 2, work = 300 }
    ground.moat = { color = '#000000', cost = 0 }";

fn jobs(game: &mut TestGame) -> serde_json::Value {
    game.eval("{ storage.people[1]:job() or '', storage.people[2]:job() or '' }")
}

#[test]
fn work_takes_exactly_as_long_as_it_says() {
    let script = "game.on('recipe_completed', function() storage.ticks[#storage.ticks + 1] = game.tick() end)";
    let mut game = town(
        MILL,
        "storage.mill = player:place_building('mill', 14, 10, { finished = true }); storage.mill:give({ log = 2 })",
    );
    game.edit("m/main.lua", script);
    game.eval("(function() storage.ticks = {} end)()");
    let started =
        (0..200).find(|_| game.advance(1).eval("storage.mill:production().progress > 0") == json!(true)).unwrap() + 1;
    assert_eq!(game.advance(60).eval("storage.ticks[1]"), json!(started + 44));
}

#[test]
fn priorities_reorder_and_forbid_jobs_for_a_faction_and_for_one_unit() {
    let set_up = "player:give({ log = 9 })
        player:place_building('mill', 14, 10, { finished = true }):give({ log = 2 })
        player:place_building('hut', 14, 13):give({ log = 2 })";
    let first = |commands: &str| jobs(town(MILL, &format!("{set_up}; {commands}")).advance(50));
    assert_eq!(first(""), json!(["m:build", "m:build"]));
    assert_eq!(
        first("game.send('set_priority', { job = 'build', priority = 0 })").to_string().matches("build").count(),
        0
    );
    let own = "game.send('set_priority', { job = 'build', priority = 0 })
        game.send('set_priority', { job = 'haul', priority = 0 })
        game.send('set_priority', { job = 'build', priority = 3, entity = storage.people[2] })";
    assert_eq!(first(own), json!(["m:craft", "m:build"]));
}

#[test]
fn work_stops_when_its_hours_are_over() {
    let content = format!("{MILL}\nscenario.s.day = 2400\npatch.job.build.set.hours = [1, 2]");
    let mut game = town(
        &content,
        "storage.hut = player:place_building('hut', 14, 10); storage.hut:give({ log = 2 }); storage.people[2]:remove()",
    );
    assert_eq!(
        game.advance(90).eval("storage.people[1]:why_not('build')"),
        json!("This is not the time of day for it")
    );
    assert_eq!(game.advance(60).eval("storage.people[1]:job()"), json!("m:build"));
    assert_eq!(
        game.advance(1000).eval("storage.hut:construction() ~= nil and storage.people[1]:job() == nil"),
        json!(true)
    );
}

#[test]
fn a_unit_says_why_it_cannot_take_a_job() {
    let mut game = town(MILL, "");
    let mut why = |script: &str, job: &str| {
        game.eval(script);
        game.advance(61).eval(&format!("storage.people[1]:why_not('{job}')"))
    };
    assert_eq!(why("", "craft"), json!("There is no place for it"));
    assert_eq!(
        why("storage.mill = game.player():place_building('mill', 20, 10, { finished = true })", "craft"),
        json!("There is nothing to do")
    );
    let moat = "game.fill_ground('moat', { x = 16, y = 0, width = 1, height = 999 }); storage.mill:give({ log = 2 })";
    assert_eq!(why(moat, "craft"), json!("There is no way to get there"));
    assert_eq!(
        why("game.send('set_priority', { job = 'craft', priority = 0 })", "craft"),
        json!("It has been told not to")
    );
}

#[test]
fn near_work_goes_to_those_who_are_near_and_far_work_is_still_done() {
    let content = format!("{MILL}\nscenario.s.map.size = [400, 32]");
    let set_up = "storage.near = player:spawn_unit('hand', 385, 10)
        player:place_building('hut', 390, 10):give({ log = 2 })
        storage.far = player:place_building('hut', 200, 10); storage.far:give({ log = 2 })";
    let mut game = town(&content, set_up);
    assert_eq!((jobs(game.advance(60)), game.eval("storage.near:job()")), (json!(["", ""]), json!("m:build")));
    assert_eq!(game.advance(80 * 30).eval("storage.far:construction()"), json!(null));
}

#[test]
fn what_waits_in_reserve_is_hauled_too() {
    let content = format!("{MILL}\npatch.building.depot.set.storage.tags = []");
    let mut game = town(&content, "player:give({ log = 2 }); storage.hut = player:place_building('hut', 14, 10)");
    assert_eq!(
        game.advance(400).eval("{ storage.hut:construction() == nil, game.player():count('log') }"),
        json!([true, 0])
    );
}

#[test]
fn a_roamer_keeps_to_what_it_likes() {
    let content = "layer.grass = {}
        unit.deer = { speed = 10, worker.jobs = ['graze'] }
        job.graze = { task = 'visit', visit = { length = 5, roam = { radius = 6, likes = [{ layer = 'grass', curve = [[0, 0], [1, 1]] }] } } }";
    let set_up = "game.fill_layer('grass', 1, { x = 0, y = 0, width = 20, height = 20 }); storage.deer = player:spawn_unit('deer', 10, 10)";
    let mut game = mods(content, set_up).start();
    let seen: Vec<_> =
        (0..100).map(|_| game.advance(30).eval("math.max(storage.deer:position())").as_f64().unwrap()).collect();
    assert!(
        seen.iter().filter(|at| **at < 20.5).count() > 90 && seen.windows(2).filter(|it| it[0] != it[1]).count() > 90,
        "{seen:?}"
    );
}

#[test]
fn a_unit_that_becomes_another_gives_up_its_claims() {
    let content = format!("{MILL}\nunit.idler = {{}}\npatch.building.hut.set.construction.workers = 1");
    let mut game = town(&content, "player:place_building('hut', 14, 10):give({ log = 2 })");
    assert_eq!(jobs(game.advance(20)), json!(["m:build", ""]));
    game.eval("storage.people[1]:become('idler')");
    assert_eq!(jobs(game.advance(40)), json!(["", "m:build"]));
    assert_eq!(
        game.eval("{ game.count({ definition = 'idler' }), game.count({ definition = 'hand' }) }"),
        json!([1, 1])
    );
}

#[test]
fn jobs_that_could_never_run_are_errors() {
    for (job, words) in [
        ("at = 'burner', task = 'work'", "`burner` offers no such task"),
        ("at = 'gathering', task = 'haul'", "this task is at `construction`, `production`"),
        ("at = 'production', task = 'work', hours = [5, 5]", "these hours are empty"),
        ("task = 'attack'", "needs `at`"),
        ("at = 'storage', task = 'visit', visit = { length = 1, roam.radius = 3 }", "either roams or"),
    ] {
        let report = mods(&format!("job.odd = {{ {job} }}"), "").check().to_string();
        assert!(report.contains(words) && report.contains("a.toml:1"), "{report}");
    }
}

/// Things that a player or a script does, of which none makes or uses up wood.
const UPSETS: [&str; 12] = [
    "player:place_building('hut', x, y)",
    "player:place_building('mill', x, y, { finished = true })",
    "player:place_building('depot', x, y, { finished = true })",
    "game.send('demolish', any('building'))",
    "game.send('set_paused', { entity = any('building'), paused = x > 12 })",
    "game.send('set_filter', { entity = any('building'), item = 'log', accepted = x > 12 })",
    "game.send('set_keep', { item = 'plank', count = y * 3 })",
    "game.send('craft', { recipe = 'plank', batches = x % 3 })",
    "any('unit'):remove(); player:spawn_unit('hand', x, y)",
    "any('unit'):become('hand')",
    "any('unit'):walk_to(x, y)",
    "game.fill_ground(x % 2 == 0 and 'moat' or 'dirt', { x = 13, y = 0, width = 1, height = 99 })",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: proptest::test_runner::RngSeed::Fixed(6), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_item_is_made_or_lost_and_no_index_strays_from_the_saved_state(
        upsets in prop::collection::vec((0..UPSETS.len(), 4..22, 4..22, 1..150u32), 5..40),
    ) {
        let content = format!("{MILL}\nground.dirt.color = '#000000'\npatch.recipe.plank.set.by_hand = true
            job.whittle = {{ at = 'storage', task = 'work' }}\npatch.unit.hand.append.worker.jobs = ['whittle']");
        let set_up = "player:give({ log = 100 }); for _ = 1, 4 do player:spawn_unit('hand', 8, 8) end";
        let (mut steady, mut reloaded) = (town(&content, set_up), town(&content, set_up));
        for (upset, x, y, ticks) in upsets {
            let script = format!("local player, x, y = game.player(), {x}, {y}
                local function any(kind) local all = game.entities({{ kind = kind }}); return all[(x * y) % #all + 1] end
                if game.count({{ kind = 'building' }}) > 0 then {} end", UPSETS[upset]);
            for game in [&mut steady, reloaded.save_and_load()] {
                game.eval(&script);
                game.advance(ticks);
            }
            let built = steady.eval("local n = 0; for _, it in ipairs(game.entities({ definition = 'hut' })) do n = n + (it:construction() and 0 or 2) end; return n");
            prop_assert_eq!(everywhere(&mut steady, "log") + everywhere(&mut steady, "plank") + built.as_u64().unwrap(), 100);
            prop_assert_eq!(steady.game.hash(), reloaded.game.hash());
        }
    }
}

#[test]
fn a_far_site_is_supplied_while_a_near_workshop_draws_the_same_goods() {
    let content =
        format!("{MILL}\nscenario.s.map.size = [128, 32]\npatch.item.'*'.set = {{ stack = 9000, keep = 9000 }}");
    let set_up = "player:give({ log = 900 }); player:place_building('mill', 13, 10, { finished = true })
        for _ = 1, 6 do player:spawn_unit('hand', 12, 12) end
        storage.hut = player:place_building('hut', 90, 10)";
    assert_eq!(town(&content, set_up).advance(2400).eval("storage.hut:construction()"), json!(null));
}

#[test]
fn a_unit_that_is_never_idle_hears_of_work_that_has_waited() {
    let content = format!(
        "{MILL}\njob.dawdle = {{ task = 'visit', visit.length = 300 }}\npatch.unit.hand.append.worker.jobs = ['dawdle']"
    );
    let mut game = town(&content, "");
    game.advance(20).eval("game.player():place_building('hut', 14, 10):give({ log = 2 })");
    assert_eq!(jobs(game.advance(310)), json!(["m:build", "m:build"]));
}

#[test]
fn no_priority_moves_work_ahead_of_a_need() {
    let content = format!(
        "{MILL}\nneed.calm.daily = 0\njob.rest = {{ task = 'visit', visit = {{ need = 'calm', length = 900 }} }}
        patch.unit.hand.set = {{ needs.of = ['calm'], worker.jobs = ['build', 'rest', 'craft'] }}"
    );
    let mut game = town(&content, "player:place_building('mill', 14, 10, { finished = true }):give({ log = 2 })
        game.send('set_priority', { job = 'build', priority = 0 }); game.send('set_priority', { job = 'craft', priority = 3 })");
    game.advance(35).eval("for _, it in ipairs(storage.people) do it:set_need('calm', 0.1); it:become('hand') end");
    assert_eq!(jobs(game.advance(31)), json!(["m:rest", "m:rest"]));
}

#[test]
fn components_that_share_an_inventory_leave_each_other_their_goods() {
    let content = "recipe.wait = { inputs.log = 3, outputs.plank = 1, length = 5 }
        multiplier.never.value = 0
        building.shop = { storage = {}, production.recipes = ['wait'], rates.of.production = ['never'] }
        building.barn = { production.recipes = ['wait'], farm = { needs.plank = 2, sow = 1, grow = 1, harvest = 1, crop = {} }, rates.of.production = ['never'] }
        job.cart = { at = 'farm', task = 'haul' }
        patch.unit.hand.append.worker.jobs = ['cart']";
    for buildings in ["{ 'shop', 'shop' }", "{ 'barn' }"] {
        let set_up = format!(
            "player:give({{ log = 8, plank = 2 }}); for at, id in ipairs({buildings}) do player:place_building(id, 12 + 2 * at, 13) end"
        );
        let mut game = town(content, &set_up);
        let settled = game.advance(900).eval("game.player():deliveries()");
        assert!(
            settled.as_u64() > Some(1) && game.advance(900).eval("game.player():deliveries()") == settled,
            "{buildings}"
        );
    }
}

#[test]
fn a_long_journey_is_broken_off_when_a_need_runs_out() {
    let content = format!("{MILL}\nscenario.s.map.size = [200, 32]\nneed.air.daily = 0\njob.gasp = {{ task = 'visit', visit = {{ need = 'air', length = 300 }} }}
        patch.unit.hand.set = {{ speed = 1, needs.of = ['air'], worker.jobs = ['gasp', 'build'] }}");
    let mut game = town(&content, "player:place_building('hut', 150, 10):give({ log = 2 })");
    game.advance(400).eval("storage.people[1]:set_need('air', 0.1); storage.people[2]:set_need('air', 0)");
    assert_eq!(jobs(game.advance(160)), json!(["m:build", "m:gasp"]));
}
