use proptest::prelude::*;
use serde_json::json;

use crate::testing::mods;

const CONTENT: &str = "scenario.s = { map.size = [14, 11], factions = ['us', 'them'] }
    faction = { us = {}, them = {} }
    ground = { mud = { color = '#000000', cost = 3 }, sea = { color = '#000000', cost = 0 } }
    layer.fear = { resolution = 'half' }
    movement.boat = { grounds = { sea = 1, mud = 0 }, slow = 0 }
    movement.shy = { slow = 2, costs = [{ layer = 'fear', curve = [[0, 1], [100, 3], [101, 0]] }] }
    unit = { hand = { speed = 3 }, mouse = { speed = 3, movement = 'shy' } }
    building.wall.footprint.border = 'wall'
    building.pile.footprint = { inside = 'slow', border = 'slow', slow = 4 }
    building.gate = { footprint.inside = 'door', portal.private = true }
    building.flap = { footprint.inside = 'door', portal = { classes = ['shy'], length = 2 } }";

/// Makes an edit from four numbers.
const EDIT: &str = "local function edit(what, x, y, pick)
    local here, doors = game.entity_at(x, y), game.entities({ component = 'portal' })
    local door = doors[pick % math.max(#doors, 1) + 1]
    if what < 5 then game.player():place_building(({ 'wall', 'wall', 'pile', 'gate', 'flap' })[what + 1], x + 0.5, y + 0.5)
    elseif what == 5 then game.fill_ground(pick % 2 == 0 and 'mud' or 'sea', { x = x, y = y, radius = 1.5 })
    elseif what == 6 then game.set_layer('fear', x, y, pick % 4 * 50)
    elseif what == 7 and here then here:remove()
    elseif what == 8 and door then door:set_open(x % 3 > 0)
    elseif what == 9 and door then door:admit(game.factions()[2], x % 3 > 0); storage.guests[door] = x % 3 > 0
    elseif door and door ~= doors[1 + x % #doors] then door:link(doors[1 + x % #doors]) end
    end";

/// Each fine cell's cost by the rules as the manual states them, and the links.
const MAP: &str = "local function map(class, faction)
    local costs, links = {}, {}
    for at = 0, 28 * 22 - 1 do
        local x, y = at % 28 / 2, at // 28 / 2
        local ground, mark = game.ground(x, y), game.mark(x, y)
        local cost = (class == 'boat' and { ['m:sea'] = 1, ['m:mud'] = 0 } or { ['m:sea'] = 0, ['m:mud'] = 3 })[ground or ''] or 1
        if mark == 'slow' then cost *= 4 * (({ boat = 0, shy = 2 })[class or ''] or 1)
        elseif mark == 'door' then
            local door = game.entity_at(x, y)
            local is_let_in = if door:definition() == 'm:flap' then class == 'shy' else faction == game.player() or storage.guests[door]
            cost *= door:is_open() and is_let_in and 1 or 0
            if door:linked() then
                local far_x, far_y = door:linked():position()
                local is_long = door:definition() == 'm:flap' or door:linked():definition() == 'm:flap'
                table.insert(links, { at, (far_y * 2 - 1) * 28 + far_x * 2 - 1, is_long and 280 or 140 })
            end
        elseif mark ~= 'free' then cost = 0 end
        costs[at + 1] = cost * (class == 'shy' and ({ 1, 2, 3, 0 })[game.layer('fear', x, y) / 50 + 1] or 1)
    end
    return costs, links
    end";

fn cheapest(costs: &[u32], links: &[[u32; 3]], from: [i32; 2], to: [i32; 2]) -> Option<u32> {
    let cost = |[x, y]: [i32; 2]| {
        ((0..28).contains(&x) && (0..22).contains(&y)).then(|| costs[(y * 28 + x) as usize]).filter(|it| *it > 0)
    };
    let moves = |&here: &[i32; 2]| {
        let steps = modstead_grid::Area::of(here).grown(1).cells().filter_map(|next| {
            cost([here[0], next[1]]).and(cost([next[0], here[1]]))?;
            Some((
                next,
                if here[0] == next[0] || here[1] == next[1] { 70 } else { 99 } * (cost(here)? + cost(next)?) / 2,
            ))
        });
        let jumps = links
            .iter()
            .filter(|link| link[0] as i32 == here[1] * 28 + here[0])
            .map(|link| ([link[1] as i32 % 28, link[1] as i32 / 28], link[2]));
        steps.chain(jumps.filter(|(end, _)| cost(*end).is_some())).collect::<Vec<_>>()
    };
    cost(from).and(pathfinding::prelude::dijkstra(&from, moves, |cell| *cell == to)).map(|(_, cost)| cost)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 20, rng_seed: prop::test_runner::RngSeed::Fixed(5), failure_persistence: None, max_shrink_iters: 20, ..Default::default() })]

    #[test]
    fn every_class_and_faction_matches_the_oracle_and_a_loaded_game_as_the_map_changes(
        rounds in prop::collection::vec((prop::collection::vec([0..12, 0..14, 0..11, 0..99], 9), [0..28, 0..22], [0..28, 0..22]), 14),
    ) {
        let [mut game, mut loaded] = [0; 2].map(|_| mods(CONTENT, "storage.guests = {}").start());
        for (edits, from, to) in rounds {
            let calls: String = edits.iter().map(|[what, x, y, pick]| format!("edit({what}, {x}, {y}, {pick}) ")).collect();
            [&mut game, &mut loaded].into_iter().for_each(|it| drop(it.eval(&format!("{EDIT} {calls}"))));
            loaded.save_and_load();
            for (class, faction) in [("nil", 1), ("nil", 2), ("'boat'", 1), ("'shy'", 2)] {
                let [start, goal] = [from, to].map(|[x, y]| format!("{{ x = {x} / 2, y = {y} / 2 }}"));
                let query = format!(
                    "{MAP} local who = {{ movement = {class}, faction = game.factions()[{faction}] }}
                    local costs, links = map(who.movement, who.faction)
                    local connects, quick = game.connects({start}, {goal}, who), game.path({start}, {goal}, who)
                    who.exact = true
                    local exact = game.path({start}, {goal}, who)
                    return {{ costs, links, connects, exact and math.round(exact.cost * 140) or -1, quick or false }}"
                );
                let answer = game.eval(&query);
                prop_assert_eq!(&answer, &loaded.eval(&query));
                let (costs, links, connects, exact, quick): (Vec<u32>, Vec<[u32; 3]>, bool, i64, serde_json::Value) = serde_json::from_value(answer).unwrap();
                let best = cheapest(&costs, &links, from, to);
                prop_assert_eq!((connects, quick.is_object(), exact), (best.is_some(), best.is_some(), best.map_or(-1, i64::from)));
            }
        }
    }
}

const REPORT: &str = "game.on('walk_ended', function(event) print(event.arrived, event.entity:position()) end)";

fn walker(unit: &str, set_up: &str) -> modstead_runtime::testing::TestGame {
    let mods = mods(CONTENT, "");
    let start = format!(
        "local player = game.player(); {set_up}; storage.it = player:spawn_unit('{unit}', 1.25, 5.25); assert(storage.it:walk_to(12.25, 5.25))"
    );
    mods.write("m/main.lua", &format!("{REPORT} game.on('start', function() {start} end)"));
    mods.start()
}

#[test]
fn a_unit_goes_round_what_is_built_in_its_way_and_stops_once_it_is_cut_off() {
    for (rows, said) in [(9, "true\t12.25\t5.25\n"), (10, "false\t")] {
        let mut game = walker("hand", "local _");
        game.advance(5).eval(&format!("for y = 0, {rows} do game.player():place_building('wall', 9.5, y + 0.5) end"));
        assert!(
            game.advance(20).eval("select(2, storage.it:position()) > 5.25 or not storage.it:is_walking()")
                == json!(true)
        );
        assert!(game.advance(200).mods.said().starts_with(said));
    }
}

#[test]
fn a_link_takes_its_length_and_what_a_class_shuns_does_not_slow_it() {
    let flaps = "player:place_building('flap', 2.5, 5.5):link(player:place_building('flap', 11.5, 5.5))";
    for (set_up, ticks) in [(flaps, 40), ("game.fill_layer('fear', 100)", 110), ("game.fill_ground('mud')", 330)] {
        let mut game = walker("mouse", set_up);
        assert_eq!(
            [ticks - 1, 1].map(|ticks| game.advance(ticks).eval("storage.it:is_walking()")),
            [true, false],
            "{set_up}"
        );
    }
}

#[test]
fn a_unit_that_is_sent_anew_in_every_tick_still_walks() {
    let mut game = walker("hand", "local _");
    (0..60).for_each(|_| drop(game.advance(1).eval("storage.it:walk_to(12.25, 5.25)")));
    assert_eq!(game.eval("storage.it:position()"), json!(7.25));
}

#[test]
fn a_batch_answers_each_start() {
    let mut game = walker("hand", "game.set_ground(0, 0, 'sea')");
    let batch =
        "game.paths({ { x = 0, y = 0 }, storage.it, { x = 13, y = 5 } }, { { x = 12, y = 5 }, { x = 1, y = 3 } })";
    let answer = game.eval(batch);
    assert_eq!(json!([answer[0], answer[1]["goal"], answer[1]["length"], answer[2]["goal"]]), json!([false, 2, 2, 1]));
}

#[test]
fn a_portal_without_a_door_is_a_mistake() {
    assert!(mods("building.a.portal = {}", "").check().to_string().contains("has no door cell"));
}

#[test]
fn a_unit_that_is_sent_anew_gains_no_ground_and_still_crosses_a_link() {
    let slow = CONTENT.replace("cost = 3", "cost = 200");
    let mut game = mods(
        &slow,
        "game.set_ground(0, 5, 'mud'); storage.it = player:spawn_unit('hand', 1.25, 5.25); storage.it:walk_to(0, 5)",
    )
    .start();
    game.advance(400).eval("storage.it:walk_to(13, 5)");
    assert!(game.advance(1).eval("storage.it:position()").as_f64() < Some(1.8));
    let mut game =
        walker("mouse", "player:place_building('flap', 2.5, 5.5):link(player:place_building('flap', 11.5, 5.5))");
    (0..9).for_each(|_| drop(game.advance(5).eval("storage.it:walk_to({ x = 12.25, y = 5.25, value = 1 })")));
    assert_eq!(game.eval("storage.it:position()"), json!(12.25));
}

#[test]
fn a_unit_whose_ground_fails_it_is_stranded_and_not_put_beyond_a_wall() {
    let mut game = walker("mouse", "local _");
    game.eval("game.fill_layer('fear', 500, { x = 0, y = 0, width = 8, height = 11 })");
    assert_eq!(game.advance(3).mods.said(), "false\t1.25\t5.25\n");
}

#[test]
fn a_placed_object_is_reached_and_left_on_any_of_its_sides_and_nowhere_else() {
    let content = format!("{CONTENT}\nbuilding.rug.footprint.marks = ['...', '.~.', '...']");
    let mut game =
        mods(&content, "for y = 0, 10 do storage.wall = player:place_building('wall', 6.5, y + 0.5) end").start();
    let both = "{ game.connects(storage.wall, { x = 1, y = 1 }), game.path(storage.wall, { x = 12, y = 10 }).length }";
    assert_eq!(game.eval(both), json!([true, 5]));
    assert_eq!(
        game.eval("game.connects({ x = 1, y = 1 }, game.player():place_building('rug', 10.5, 9.5))"),
        json!(false)
    );
}

#[test]
fn limits_and_wrong_places_are_explained() {
    let mut game = mods(&CONTENT.replace("[14, 11]", "[64, 64]"), "").start().game;
    let links =
        "local function gate(x, y) return game.player():place_building('gate', x % 60 + 0.5, x // 60 * 2 + y) end
        for at = 0, 256 do gate(at, 0.5):link(gate(at, 1.5)) end";
    for (call, words) in [
        (links, "there can be 256 links"),
        ("game.path({ 1, 1 }, { x = 1, y = 1 })", "`from` must be an entity, or a point such as"),
        ("local all = game.entities() all[2]:remove() game.paths(all, {})", "`starts[2]` no longer exists"),
    ] {
        assert!(game.eval(call).unwrap_err().to_string().contains(words), "{words}");
    }
}
