use serde_json::json;

use crate::{assert_says, mods, scripted};

fn verified(files: &[(&str, &str)], ticks: u32) -> String {
    let mut mods = mods(files);
    mods.launch.aids.verify = true;
    let mut game = mods.start();
    game.advance(ticks).game.conclude();
    game.mods.said()
}

#[test]
fn every_way_to_walk_a_table_goes_by_its_keys() {
    let walks = "local t, orders = {}, {}
    for _, key in ipairs({ 'pear', 10, 'fig', true, 2, 'apple' }) do t[key] = 1 end
    local function add(order, key) orders[order] = (orders[order] or '') .. tostring(key) .. ' ' end
    for key in pairs(t) do add(1, key) end
    for key in t do add(2, key) end
    for key in next, t do add(3, key) end
    table.foreach(t, function(key) add(4, key) end)
    return orders";
    assert_eq!(scripted("").eval(walks), json!(vec!["2 10 apple fig pear true "; 4]));
}

#[test]
fn no_address_can_be_read() {
    let texts = "{ tostring({}), string.format('%*', print), `{ coroutine.create(print) }` }";
    assert_eq!(scripted("").eval(texts), json!(["table", "function", "thread"]));
}

#[test]
fn check_points_at_what_cannot_be_closed() {
    let report =
        mods(&[("m/main.lua", "local a = 3 ^ 2\nlocal b = a ^ 1.7\nsetmetatable({}, { __mode = 'v' })")]).check();
    assert_eq!(report.len(), 2, "{report}");
    assert_says(report, &["main.lua:2", "math.pow", "main.lua:3", "weak table"]);
}

#[test]
fn verifying_names_the_mod_the_key_and_the_local() {
    let script = "\nlocal count = 0\ngame.on('tick', function() count += 1; storage.stats = { count = count } end)";
    let said = verified(&[("fine/main.lua", ""), ("m/main.lua", script)], 20);
    assert_says(
        &said,
        &[
            "`m` goes differently",
            "`storage.stats.count` is 2, but after the load 1",
            "m/main.lua:2",
            "`count` changes",
        ],
    );
    assert_eq!(said.matches("error:").count(), 1);
}

#[test]
fn verifying_blames_the_caller_and_not_the_mod_whose_storage_shows_it() {
    let library = "game.effect('add', { arg = 'integer' }, function(_, n) storage.sum = (storage.sum or 0) + n end)";
    let script =
        "game.on('tick', function()\nseen = (seen or 0) + 1\nif seen == 300 then game.apply({ add = 1 }) end end)";
    let said = verified(&[("lib/main.lua", library), ("m/main.lua", script)], 310);
    assert_says(
        said,
        &[
            "`m` goes differently",
            "m/main.lua:3",
            "in `lib`, `storage.sum` is 1, but after the load nil",
            "by tick 300",
        ],
    );
}

#[test]
fn verifying_lets_a_cache_be() {
    let script = "local squares = {}
    game.on('tick', function() local n = math.random(9); squares[n] = squares[n] or n * n; storage.sum = (storage.sum or 0) + squares[n] end)";
    assert_eq!(verified(&[("m/main.lua", script)], 500), "");
}

#[test]
fn a_list_with_a_gap_keeps_its_length_or_else_is_named() {
    let gapped = "game.on('start', function() storage.deep = { {} } for at = 1, 8 do storage.deep[1][at] = at end storage.deep[1][3] = nil end)";
    assert_eq!(scripted(gapped).save_and_load().eval("#storage.deep[1]"), json!(8));
    let sparse = format!(
        "{gapped} game.on('tick', function() local list = storage.deep[1]; storage.n = #list; for at = 2, 7 do list[at] = nil end end)"
    );
    assert_says(verified(&[("m/main.lua", &sparse)], 5), &["`storage.deep[1]` is a list with a gap"]);
}

#[test]
fn asking_whether_a_table_is_empty_does_not_search_it() {
    let tests = "local t, n = {}, 0 for at = 1, 50000 do t['k' .. at] = true end
    for _ = 1, 5000 do if next(t) ~= nil and not (next(t) == nil) and not next({}) then n += 1 end end
    local next = function() return nil end
    return { n, next(t) == nil }";
    assert_eq!(scripted("").eval(tests), json!([5000, true]));
}

#[test]
fn a_large_table_in_storage_does_not_let_a_condition_change_the_rest() {
    let mut game = scripted("game.condition('sly', function() storage.t.n += 1 return true end)");
    game.eval("storage.t, storage.large = { n = 0 }, table.create(5000, 1)");
    assert_eq!(game.eval("{ (game.holds({ sly = true })), storage.t.n }"), json!([false, 0]));
}
