use serde_json::json;

use crate::testing::mods;

const CONTENT: &str = "layer.joy = {}
    ground.sea = { color = '#000000', cost = 0, buildable = false }
    resource.tree = {}
    [building]
    hall = {}
    hut.siting = { iterations = 2, spacing = 3 }
    villa.siting = { clearance = 4, likes = [{ layer = 'joy', curve = [[0, 0], [1, 1]] }] }
    block = { footprint.border = 'wall', siting = { iterations = 3, spacing = 1 } }
    lodge = { gathering = { resources = ['tree'], radius = 4, workers = 1 }, siting.iterations = 8 }";
const HALL: &str = "storage.hall = player:place_building('hall', 30.5, 30.5);";

#[test]
fn ordinary_buildings_fill_the_nodes_of_the_rings_and_then_are_refused() {
    let mut game = mods(CONTENT, HALL).start();
    let script = "local rings = {}
        for at = 1, 24 do
            local x, y = game.player():request_building({ building = 'hut' }):position()
            assert((x - 30.5) % 3 == 0 and (y - 30.5) % 3 == 0)
            rings[at] = math.max(math.abs(x - 30.5), math.abs(y - 30.5)) / 3
        end
        return { rings[1] + rings[2] + rings[3] <= 4, rings[24], select(2, game.player():request_building({ building = 'hut' })) }";
    assert_eq!(game.eval(script), json!([true, 2, "There is no free site for it around: hall"]));
}

#[test]
fn hints_and_clearance_narrow_the_choice() {
    let mut game =
        mods(CONTENT, &format!("{HALL} game.fill_layer('joy', 1, {{ x = 33, y = 29, width = 7, height = 3 }})"))
            .start();
    assert_eq!(game.eval("{ game.player():request_building({ building = 'villa' }):position() }"), json!([38.5, 30.5]));
}

#[test]
fn nothing_is_ever_walled_in() {
    let mut game = mods(CONTENT, HALL).start();
    let script = "while game.player():request_building({ building = 'block' }) do end
        for _, it in ipairs(game.entities()) do assert(game.connects({ x = 1, y = 1 }, it)) end
        for x = 50, 72 do for y = 50, 72 do
            assert(game.walking_cost(x / 2, y / 2) == 0 or game.connects({ x = 1, y = 1 }, { x = x / 2, y = y / 2 }))
        end end
        return #game.entities() > 15";
    assert_eq!(game.eval(script), json!(true));
}

#[test]
fn a_gatherer_goes_to_the_richest_wood_that_can_be_reached_and_the_next_to_another() {
    let woods = "game.fill_ground('sea', { x = 20, y = 0, width = 1, height = 64 })
        for x, count in pairs({ [10] = 9, [45] = 6, [52] = 0, [30] = 3 }) do for at = 1, count do game.place_resource('tree', x + at % 3, 10 + at // 3) end end";
    let mut game = mods(CONTENT, &format!("{HALL} {woods}")).start();
    let mut next = || game.eval("game.player():request_building({ building = 'lodge' }):position()").as_f64().unwrap();
    assert!((44.0..49.0).contains(&next()) && (29.0..34.0).contains(&next()));
    let refusal = "select(2, game.player():request_building({ building = 'lodge' }))";
    assert_eq!(mods(CONTENT, HALL).start().eval(refusal), json!("There is nothing for it to gather within reach"));
}

#[test]
fn a_hook_can_veto_a_site_for_the_player_and_the_agent_alike() {
    let mods = mods(&format!("{CONTENT}\nshrine.placement.is_north = true"), "");
    let script = format!(
        "game.condition('is_north', function() return game.site().y < 20, 'Too far south' end)
        game.on('start', function() local player = game.player() {HALL} end)"
    );
    mods.write("m/main.lua", &script);
    let answers = "local _, y = game.player():request_building({ building = 'shrine' }):position()
        return { y < 20, game.site() == nil, select(2, game.player():place_building('shrine', 5, 40)) }";
    assert_eq!(mods.start().eval(answers), json!([true, true, "Too far south"]));
}
