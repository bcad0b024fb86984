use serde_json::json;

use crate::testing::{mods, town};

const WAR: &str = "scenario.s.factions = ['us', 'them']
    faction = { us = {}, them = {} }
    building.wall = { footprint = { inside = 'wall', border = 'wall' }, barricade = {}, durability = { points = 30, repair = 90, destroyed.add_currency = 1 } }
    building.tower.weapon = { damage = 7, every = 30, range = 5 }
    component.barricade = {}
    unit.raider = { speed = 5, durability.points = 20, weapon = { damage = 10, every = 15, range = 1 }, worker.jobs = ['loot', 'breach'] }
    job.loot = { task = 'visit', at = 'storage', whose = 'enemy', visit = { length = 5, takes = 'booty' } }
    job.breach = { task = 'attack', at = 'barricade' }
    job.mend = { task = 'work', at = 'durability' }
    patch.item.log.set.tags = ['booty']
    patch.unit.hand.set.worker.jobs = ['mend']";
const AT_WAR: &str = "storage.them = game.factions()[2]; player:set_enemy(storage.them, true)";

#[test]
fn raiders_who_are_shut_out_break_in_and_loot() {
    let walls = "for x = 7, 13 do for y = 7, 13 do if x == 7 or x == 13 or y == 7 or y == 13 then player:place_building('wall', x + 0.5, y + 0.5, { finished = true }) end end end
        for _, it in ipairs(storage.people) do it:remove() end
        player:give({ log = 5 }); storage.raider = storage.them:spawn_unit('raider', 20, 10)";
    let mut game = town(WAR, &format!("{AT_WAR}; {walls}"));
    assert_eq!(
        game.advance(40).eval("{ storage.raider:job(), storage.raider:why_not('loot') }"),
        json!(["m:breach", "There is no way to get there"])
    );
    assert_eq!(
        game.advance(900).eval("{ game.player():count('log'), game.player():currency() > 0 }"),
        json!([0, true])
    );
}

#[test]
fn a_tower_strikes_enemies_in_range_at_its_pace() {
    let set_up = "player:place_building('tower', 30, 30, { finished = true })
        storage.all = { storage.them:spawn_unit('raider', 33, 30), storage.them:spawn_unit('raider', 40, 30), player:spawn_unit('raider', 31, 33) }";
    let mut game =
        town(&WAR.replace("worker.jobs = ['loot', 'breach']", "worker.jobs = []"), &format!("{AT_WAR}; {set_up}"));
    let left = "local all = {}; for at, it in ipairs(storage.all) do all[at] = it:exists() and it:durability() or 0 end; return all";
    assert_eq!(game.advance(40).eval(left), json!([6, 20, 20]));
    assert_eq!(game.save_and_load().advance(30).eval(left), json!([0, 20, 20]));
}

#[test]
fn a_guard_runs_down_an_enemy_that_moves() {
    let content = format!(
        "{WAR}\njob.hunt = {{ task = 'attack', at = 'durability' }}
        unit.guard = {{ speed = 6, weapon = {{ damage = 20, every = 5, range = 1 }}, worker.jobs = ['hunt'] }}
        unit.hare = {{ speed = 2, durability.points = 1 }}"
    );
    let mut game = town(
        &content,
        &format!(
            "{AT_WAR}; player:spawn_unit('guard', 20, 20); storage.hare = storage.them:spawn_unit('hare', 30, 20); storage.hare:walk_to(30, 60)"
        ),
    );
    assert_eq!(game.advance(150).eval("storage.hare:exists()"), json!(false));
}

#[test]
fn an_attack_passes_over_the_fallen_and_needs_a_weapon() {
    let content = format!(
        "{WAR}\njob.hunt = {{ task = 'attack', at = 'durability' }}\nneed.blood.daily = 0
        unit.guard = {{ speed = 9, weapon = {{ damage = 20, every = 5, range = 1 }}, worker.jobs = ['hunt'] }}
        unit.man = {{ needs.of = ['blood'], durability = {{ points = 1, need = 'blood' }} }}"
    );
    let set_up = "player:spawn_unit('guard', 20, 20); storage.them:spawn_unit('man', 23, 20); storage.far = storage.them:spawn_unit('man', 30, 20)";
    assert_eq!(
        town(&content, &format!("{AT_WAR}; {set_up}")).advance(150).eval("(storage.far:durability())"),
        json!(0)
    );
    let unarmed = mods("job.hit = { task = 'attack', at = 'durability' }\nunit.monk.worker.jobs = ['hit']", "");
    assert!(unarmed.check().to_string().contains("but no `weapon`"));
}

#[test]
fn damage_slows_what_goes_by_it_until_it_is_repaired() {
    let content = format!(
        "{WAR}\nmultiplier.sound.durability = [[0, 0], [1, 1]]\npatch.building.wall.set.rates.of.barricade = ['sound']"
    );
    let mut game = town(
        &content,
        "storage.wall = player:place_building('wall', 14, 10, { finished = true }); storage.wall:harm(15)",
    );
    assert_eq!(game.eval("{ (storage.wall:rate('barricade')), storage.wall:durability() }"), json!([0.5, 15, 30]));
    assert_eq!(game.advance(90).eval("{ storage.wall:durability() }"), json!([30, 30]));
}

#[test]
fn damage_can_go_to_a_need() {
    let content = "need.blood = { daily = 0, empty.add_currency = 1 }\nunit.man = { needs.of = ['blood'], durability = { points = 40, need = 'blood' } }";
    let mut game = mods(content, "storage.man = player:spawn_unit('man', 5, 5); storage.man:harm(10)").start();
    assert_eq!(game.eval("storage.man:needs()['m:blood']"), json!(0.75));
    game.eval("storage.man:harm(99)");
    assert_eq!(game.advance(30).eval("{ storage.man:exists(), game.player():currency() }"), json!([true, 1]));
}

#[test]
fn a_handler_that_harms_again_destroys_nothing_twice() {
    let mut game = town(WAR, "storage.wall = player:place_building('wall', 14, 10, { finished = true })");
    game.edit("m/main.lua", "game.on('harmed', function(event) event.entity:harm(10) end)");
    game.eval("storage.wall:harm(1)");
    assert_eq!(game.eval("{ storage.wall:exists(), game.player():currency() }"), json!([false, 1]));
}
