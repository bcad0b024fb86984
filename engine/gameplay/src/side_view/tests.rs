use serde_json::json;

use crate::testing::mods;

const CONTENT: &str = "scenario.pit.side_view = { size = [40, 30], air = 'air' }
    material.air = { state = 'gas', color = '#000000' }
    material.rock = { state = 'solid', color = '#000000' }
    material.sand = { state = 'powder', color = '#000000' }
    material.acid = { state = 'liquid', color = '#000000' }
    body.box = { shape = ['###', '###'], colors.'#' = '#ffffff', gravity = 60, rests_on_powder = true }";
const FLOOR: &str = "game.fill_material('sand', { x = 0, y = 25, width = 40, height = 5 })";

#[test]
fn a_material_whose_definition_goes_away_stays_put_and_returns() {
    let mut game = mods(CONTENT, "game.fill_material('sand', { x = 5, y = 5, width = 4, height = 4 })").start();
    game.edit("m/content/a.toml", &CONTENT.replace("material.sand", "material.dust"));
    game.eval("game.set_material(5, 5, 'rock')");
    let hash = game.advance(30).game.hash();
    assert_eq!(game.save_and_load().game.hash(), hash);
    assert_eq!(game.game.parked().lines().collect::<Vec<_>>(), ["15 × material `m:sand`"]);
    assert_eq!(
        game.edit("m/content/a.toml", CONTENT).eval("{ game.material(5, 5), game.material(6, 5) }"),
        json!(["m:rock", "m:sand"])
    );
    game.edit("m/content/a.toml", &CONTENT.replace("material.sand", "#")).game.purge("m:sand");
    assert_eq!(game.eval("game.count_materials()"), json!({ "m:air": 1199, "m:rock": 1 }));
}

#[test]
fn cells_keep_their_material_through_a_rename_and_a_change_of_state() {
    let mut game = mods(CONTENT, "game.set_material(5, 5, 'rock')").start();
    game.mods.write("m/migrations/1.1.0.toml", "rename.material.rock = 'grit'");
    game.advance(9).edit("m/content/a.toml", &CONTENT.replace("rock = { state = 'solid'", "grit = { state = 'powder'"));
    assert_eq!(
        game.advance(60).eval("game.count_materials({ x = 0, y = 29, width = 40, height = 1 })"),
        json!({ "m:air": 39, "m:grit": 1 })
    );
}

#[test]
fn a_body_lands_once_and_is_worn_away() {
    let script = format!(
        "game.on('start', function() {FLOOR}; storage.box = game.player():spawn_body('box', 10.5, 3) end)
  game.on('body_blocked', function(event) print('landed', event.y > 30) end)
  game.on('body_destroyed', function(event) print('gone', event.entity:position()) end)"
    );
    let mods = mods(&CONTENT.replace("gravity", "worn_by.acid = 5, debris = 'acid', gravity"), "");
    mods.write("m/main.lua", &script);
    let mut game = mods.start();
    assert_eq!(game.advance(90).eval("{ storage.box:position() }"), json!([10.5, 24]));
    assert_eq!(game.eval("game.fill_material('acid', { x = 0, y = 20, width = 40, height = 5 })"), json!(194));
    assert_eq!(
        game.advance(200).eval("{ storage.box:exists(), game.count_materials()['m:acid'] }"),
        json!([false, 200])
    );
    assert_eq!(game.mods.said(), "landed\ttrue\ngone\t10.5\t24\n");
}

#[test]
fn a_body_follows_its_edited_shape_and_leaves_nothing_behind() {
    let mut game =
        mods(CONTENT, "storage.box = player:spawn_body('box', 10.5, 29); assert(not player:spawn_body('box', 11, 29))")
            .start();
    assert_eq!(
        game.edit("m/content/a.toml", &CONTENT.replace("['###', '###']", "['####', '# #', '#']"))
            .eval("storage.box:cells_left()"),
        json!(6)
    );
    game.edit("m/content/a.toml", &CONTENT.replace("body.box", "#")).advance(3).save_and_load().game.purge("m:box");
    assert_eq!(game.eval("game.count_materials()"), json!({ "m:air": 1200 }));
}

#[test]
fn mistakes_are_explained() {
    let many: String =
        (0..62).map(|number| format!("material.p{number} = {{ state = 'powder', color = '#000000' }}\n")).collect();
    for (content, words) in [
        (CONTENT.replace("air = 'air'", "air = 'sand'"), "must be a gas or a liquid"),
        (CONTENT.replace("['###', ", "['#x#', "), "'x' has no colour"),
        (format!("{CONTENT}\nreaction.a = {{ from = ['acid', 'rock'], into = ['acid'] }}"), "as many materials"),
        (format!("{CONTENT}\n{many}"), "there can be 64"),
    ] {
        let report = mods(&content, "").check().to_string();
        assert!(report.contains(words) && report.contains("a.toml:"), "{report}");
    }
    assert!(mods("", "").start().game.eval("game.material(1, 1)").unwrap_err().to_string().contains("no side view"));
}

#[test]
fn a_side_view_that_its_scenario_loses_is_parked() {
    let mut game = mods(CONTENT, "game.set_material(5, 5, 'sand'); player:spawn_body('box', 20, 5)").start();
    let without = CONTENT.replace("pit.side_view", "pit = {} #");
    assert_eq!(
        game.edit("m/content/a.toml", &without).advance(9).game.parked().lines().collect::<Vec<_>>(),
        ["1 × side view with the air `m:air`"]
    );
    assert_eq!(game.save_and_load().edit("m/content/a.toml", CONTENT).eval("game.material(5, 5)"), json!("m:sand"));
    game.edit("m/content/a.toml", &without).game.purge("m");
    assert_eq!(
        game.edit("m/content/a.toml", CONTENT).eval("{ game.count_materials(), #game.entities() }"),
        json!([{ "m:air": 1200 }, 0])
    );
}
