//! Panels, drawn and clicked without a GPU.

use std::cell::RefCell;

use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use modstead_runtime::testing::TestMods;
use modstead_runtime::{Engine, Session};

const PANELS: &str = "
local open = false
ui.panel('bar', { anchor = 'top' }, function()
  return ui.row({ ui.button('Open', function() open = true end), ui.button('Locked', error, { disabled = true }) })
end)
ui.panel('tree', { anchor = 'center' }, function()
  return open and ui.graph({
    { id = 'b', after = { 'a' }, content = ui.button('Faster', function() ui.set_speed(4) end) },
    { id = 'a', after = { 'gone' }, content = ui.label('<b>First</b>') },
    { id = 'loop', after = { 'loop' }, content = ui.progress(0.5) },
  }) or nil
end)";

#[test]
fn clicks_reach_their_handlers_and_a_graph_runs_left_to_right() {
    let mods = TestMods::new(Engine::default(), &[("m/ui.lua", PANELS)]);
    let session = RefCell::new(Session::new(mods.launch.clone()).ok().unwrap());
    let mut harness = Harness::new_ui(|ui| {
        let mut session = session.borrow_mut();
        let snapshot = session.game.snapshot();
        modstead_client::panels::show(ui, &snapshot.panels).into_iter().for_each(|input| session.handle(input));
    });
    assert!(harness.query_by_label("Faster").is_none());
    for label in ["Locked", "Open", "Faster"] {
        harness.get_by_label(label).click();
        harness.run_steps(4);
    }
    assert!(harness.get_by_label("<b>First</b>").rect().right() < harness.get_by_label("Faster").rect().left());
    assert_eq!(session.borrow_mut().game.snapshot().speed, 4);
    assert_eq!(mods.said(), "");
}
