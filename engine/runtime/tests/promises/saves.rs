use modstead_runtime::{Game, Launch, Start};
use serde_json::json;

use crate::{assert_says, mods, scripted};

const CHURN: &str = "game.on('start', function() storage.bag, storage.mix = {}, 0 end)
    game.on('tick', function()
      storage.bag['k' .. math.random(200)], storage.bag['k' .. math.random(200)] = math.random(1000), nil
      for _, value in pairs(storage.bag) do storage.mix = (storage.mix * 31 + value) % 1000003 end
    end)";

#[test]
fn a_resumed_game_equals_one_that_never_stopped() {
    let (mut steady, mut resumed) = (scripted(CHURN), scripted(CHURN));
    let halfway = steady.advance(50).game.hash();
    assert_eq!(resumed.advance(50).save_and_load().game.hash(), halfway);
    assert_eq!(resumed.advance(50).game.hash(), steady.advance(50).game.hash());
    assert_ne!(steady.game.hash(), halfway);
}

#[test]
fn the_hash_follows_deep_state_but_not_the_order_it_was_made_in() {
    let hash = |code: &str| scripted(&format!("game.on('start', function() {code} end)")).game.hash();
    assert_ne!(hash("storage.deep = { n = 1 }"), hash("storage.deep = { n = 2 }"));
    assert_ne!(hash("storage.a = {}; storage.b = storage.a"), hash("storage.a = {}; storage.b = {}"));
    assert_eq!(
        hash("storage.a = { 1 }; storage.b = { 2 }"),
        hash("storage.b = { 2 }; storage.c = 1; storage.c = nil; storage.a = { 1 }")
    );
}

#[test]
fn storage_keeps_all_plain_data_exactly() {
    let mut game = scripted(
        "game.on('start', function()
          local shared, it = { 0/0, -0.0, 1/0, 2^63, 0.1, '\\0\\255' }, game.spawn('ore')
          storage.one, storage.two, storage.loop, storage[it], storage[1.5] = shared, shared, storage, it, false
          for _ = 1, 100000 do storage.chain = { storage.chain } end
        end)",
    );
    let checks = "local s, it, depth = storage.one, game.entities()[1], 0
        local link = storage.chain
        while link do link, depth = link[1], depth + 1 end
        return { s == storage.two, storage.loop == storage, storage[it] == it, storage[1.5] == false, depth == 100000,
          s[1] ~= s[1], 1/s[2] < 0, s[3] == math.huge, s[4] == 2^63, s[5] == 0.1, s[6] == '\\0\\255' }";
    assert_eq!(game.save_and_load().eval(checks), json!(vec![true; 11]));
}

#[test]
fn what_cannot_be_saved_is_named_and_the_older_save_is_kept() {
    let mut game = scripted("");
    let older = game.save_and_load().game.hash();
    game.eval("storage.n = 1; storage.deep = { { callback = print } }");
    assert_eq!(game.save_and_load().eval("storage"), json!({ "deep": [[]], "n": 1 }));
    assert_says(game.mods.said(), &["error: `m` cannot keep storage.deep[1].callback: it is a function"]);
    let start = Start::Load(game.mods.path("test.save.bak"));
    assert_eq!(Game::new(Launch { start, ..game.mods.launch }).ok().unwrap().hash(), older);
}

#[test]
fn a_mods_state_waits_in_the_save_while_the_mod_is_away() {
    let script = "game.on('start', function() storage.starts = (storage.starts or 0) + 1; storage.it = game.spawn('ore'); game.after(5, 'say', 1) end)";
    let mut game =
        mods(&[("keep/main.lua", ""), ("away/main.lua", script), ("away/content/a.toml", "[item.ore]")]).start();
    let away = game.mods.launch.selection.mods.pop().unwrap();
    assert_eq!(game.save_and_load().advance(10).save_and_load().eval("#game.entities()"), json!(0));
    let said = game.mods.said();
    assert!(said.contains("the mod `away` is no longer enabled") && !said.contains("said 1"), "{said}");

    game.mods.launch.selection.mods.push(away);
    assert_eq!(game.save_and_load().advance(1).eval("{ storage.starts, storage.it:exists() }"), json!([1, true]));
    assert_says(game.mods.said(), &["said 1"]);
}

#[test]
fn a_save_that_is_cut_or_altered_anywhere_is_refused_by_name() {
    let mut game = scripted(CHURN);
    let path = game.advance(5).save_and_load().mods.path("test.save");
    let whole = std::fs::read(&path).unwrap();
    for at in (0..whole.len()).step_by(7) {
        let mut altered = whole.clone();
        altered[at] ^= 0x40;
        for bytes in [&whole[..at], &altered] {
            std::fs::write(&path, bytes).unwrap();
            let refusal =
                Game::new(Launch { start: Start::Load(path.clone()), ..game.mods.launch.clone() }).err().unwrap();
            assert_says(refusal, &["cannot load the save", "test.save"]);
        }
    }
}

#[test]
fn storage_past_its_limit_is_refused_and_what_it_last_held_is_kept() {
    let mut game = scripted("");
    game.eval("storage.n = 1");
    game.save_and_load().eval("storage.n, storage.copies = 2, table.create(300, string.rep('x', 1e6))");
    assert_eq!(game.save_and_load().eval("storage"), json!({ "n": 1 }));
    assert_says(game.mods.said(), &["`m` cannot keep its storage", "limit of 8 million"]);
}
