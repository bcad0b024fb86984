use serde_json::json;

use crate::testing::mods;

const TREE: &str = "
[action.first]
price = 10
length = 7
complete = { add_currency = 120 }

[action.second]
length = 100
prereq = { has_completed_action = 'first' }
";

#[test]
fn an_action_is_paid_for_at_the_start_and_rewards_exactly_at_its_end() {
    let mut game = mods(TREE, "player:add_currency(10); assert(player:start_action('first'))").start();
    let state = "{ game.player():currency(), game.player():has_completed('first') }";
    assert_eq!(game.advance(6).eval(state), json!([0, false]));
    assert_eq!(game.eval("game.player():action('first').progress"), json!(6.0 / 7.0));
    assert_eq!(game.advance(1).eval(state), json!([120, true]));
}

#[test]
fn a_refusal_says_why_and_costs_nothing() {
    let mut game = mods(TREE, "player:add_currency(9)").start();
    let start = |action: &str| format!("{{ game.player():start_action('{action}') }}");
    assert_eq!(game.eval(&start("first")), json!([false, "Costs 10, and there is only 9"]));
    assert_eq!(game.eval(&start("second")), json!([false, "First complete: first"]));
    game.eval("game.player():add_currency(11)");
    assert_eq!(game.eval(&start("first")), json!([true]));
    assert_eq!(game.eval(&start("first")), json!([false, "Already under way"]));
    assert_eq!(game.advance(7).eval(&start("first")), json!([false, "Already done"]));
    assert_eq!(game.eval("game.player():currency()"), json!(130));
}

#[test]
fn a_price_in_items_is_taken_whole_or_not_at_all() {
    let content =
        "item.ore = {}\nitem.gem = {}\naction.go = { price = { ore = 2, gem = 1 }, length = 0, repeatable = true }";
    let mut game = mods(content, "player:give({ ore = 5, gem = 1 })").start();
    assert_eq!(game.eval("game.player():start_action('go')"), json!(true));
    assert_eq!(game.eval("game.player():has_completed('go')"), json!(true));
    assert_eq!(game.eval("{ game.player():start_action('go') }"), json!([false, "Needs 1 × gem, and there are 0"]));
    assert_eq!(game.eval("game.player():stock()"), json!({ "m:ore": 3 }));
}

#[test]
fn each_faction_has_its_own_tree() {
    let content = "faction.red = {}\nfaction.blue = {}\nscenario.duel.factions = ['red', 'blue']
        action.shared = { length = 1, complete.add_currency = 5 }\naction.levy = { length = 1, factions = ['blue'] }";
    let mut game = mods(content, "storage.blue = game.factions()[2]; storage.blue:start_action('shared')").start();
    assert_eq!(game.advance(1).eval("{ game.player():currency(), storage.blue:currency() }"), json!([0, 5]));
    assert_eq!(
        game.eval("{ game.player():start_action('levy'), (storage.blue:start_action('levy')) }"),
        json!([false, true])
    );
}

#[test]
fn a_running_action_follows_its_edited_length_and_waits_while_undefined() {
    let mut game = mods("action.go.length = 100", "player:start_action('go')").start();
    game.advance(10).edit("m/content/a.toml", "").advance(500).save_and_load();
    game.edit("m/content/a.toml", "action.go.length = 20");
    assert_eq!(game.advance(9).eval("game.player():has_completed('go')"), json!(false));
    assert_eq!(game.advance(1).eval("game.player():has_completed('go')"), json!(true));
}

#[test]
fn only_a_cycle_that_can_never_be_met_is_an_error() {
    let needs = |other: &str| format!("{{ has_completed_action = '{other}' }}");
    let report = |hen: String, egg: String| {
        let content = format!(
            "action.free.length = 1\naction.hen = {{ length = 1, prereq = {hen} }}\naction.egg = {{ length = 1, prereq = {egg} }}"
        );
        mods(&content, "").check().to_string()
    };
    let cycle = "can never be met: m:egg -> m:hen -> m:egg";
    assert!(report(needs("egg"), needs("hen")).contains(cycle));
    assert!(
        report(format!("{{ not.not = {} }}", needs("egg")), format!("{{ all = [{}] }}", needs("hen"))).contains(cycle)
    );
    assert!(report(needs("hen"), needs("hen")).contains("m:hen -> m:hen"));
    assert_eq!(report(format!("{{ not = {} }}", needs("egg")), format!("{{ not = {} }}", needs("hen"))), "");
    assert_eq!(report(format!("{{ any = [{}, {}] }}", needs("egg"), needs("free")), needs("hen")), "");
}
