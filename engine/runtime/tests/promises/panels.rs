use modstead_runtime::ui::Widget;
use modstead_runtime::{Input, Session};
use serde_json::json;

use crate::{assert_says, mods};

const COMMANDS: &str = "game.on('start', function() storage.deep = { n = 0 } end)
    game.command('add', { arg = 'integer' }, function(ctx, n) storage.deep.n = storage.deep.n + n end)
    game.command('mark', function(ctx, at) storage.mark = at; return false, 'no room' end)";

fn button(session: &mut Session) -> (String, Input) {
    match &*session.game.snapshot().panels[0].content {
        Widget::Button(text, _, input) => (text.clone(), input.clone()),
        other => panic!("{other:?} is not a button"),
    }
}

#[test]
fn a_panel_reads_storage_and_changes_it_by_a_command() {
    let panel = "ui.panel('p', {}, function() return ui.button(storage.deep.n, function() ui.send('add', 2) end) end)";
    let mods = mods(&[("m/main.lua", COMMANDS), ("m/ui.lua", panel)]);
    let mut session = Session::new(mods.launch.clone()).ok().unwrap();
    let (text, earlier_frame) = button(&mut session);
    button(&mut session);
    session.handle(earlier_frame);
    assert_eq!([text, button(&mut session).0], ["0", "2"]);
}

#[test]
fn a_panel_cannot_change_the_game_any_other_way() {
    for body in
        ["storage.deep.n = 1", "storage.new = 1", "math.random()", "game.apply({ say = 1 })", "ui.send('add', 1)"]
    {
        let panel = format!("ui.panel('p', {{}}, function()\n{body}\nreturn ui.label('x') end)");
        let mut game = mods(&[("m/main.lua", COMMANDS), ("m/ui.lua", &panel)]).start();
        let before = game.game.hash();
        assert!(game.game.snapshot().panels.is_empty(), "{body}");
        assert_eq!(game.game.hash(), before);
        assert_says(game.mods.said(), &["ui.lua:2"]);
    }
}

#[test]
fn a_tool_sends_its_command_at_the_pointer_until_it_is_put_down() {
    let panel =
        "ui.panel('p', {}, function() return ui.button('go', function() ui.set_tool('mark', { size = 2 }) end) end)";
    let mods = mods(&[("m/main.lua", COMMANDS), ("m/ui.lua", panel)]);
    let mut session = Session::new(mods.launch.clone()).ok().unwrap();
    let press = button(&mut session).1;
    let click_at = |x| [Input::Point(Some([x, 4.5])), Input::Click(None)];
    for input in [press, Input::Rotate].into_iter().chain(click_at(3.0)).chain([Input::Cancel]).chain(click_at(9.0)) {
        session.handle(input);
    }
    assert_eq!(session.game.eval("storage.mark").unwrap(), json!({ "rotation": 1, "size": 2, "x": 3, "y": 4.5 }));
    assert_eq!(mods.said(), "no room\n");
}
