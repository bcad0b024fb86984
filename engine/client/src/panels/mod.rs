//! Draws the mods' panels with egui. Nothing here needs a GPU, so it is tested without one.

mod graph;
mod notices;
mod theme;
mod widgets;

use egui::{Align2, Context, Frame, Pos2, RichText, ScrollArea, Ui};
use modstead_runtime::Input;
use modstead_runtime::ui::{Anchor, Panel};

pub use notices::Notices;

const COLUMN_WIDTH: f32 = 216.0;
const FLOATING_WIDTH: f32 = 660.0;

/// Draws panels around the edges of `ui`, leaving the rest of it for the world. Returns what the player pressed.
pub fn show(ui: &mut Ui, panels: &[Panel]) -> Vec<Input> {
    theme::apply(ui);
    let mut inputs = Vec::new();
    let at = |anchor| panels.iter().filter(move |panel| panel.anchor == anchor);
    for panel in at(Anchor::Top).chain(at(Anchor::Bottom)) {
        let id = egui::Id::new(panel.id.as_str());
        let bar = if panel.anchor == Anchor::Top { egui::Panel::top(id) } else { egui::Panel::bottom(id) };
        bar.resizable(false).show(ui, |ui| contents(ui, panel, &mut inputs));
    }
    for (anchor, column) in [(Anchor::Left, egui::Panel::left("left")), (Anchor::Right, egui::Panel::right("right"))] {
        if at(anchor).next().is_some() {
            column.resizable(false).exact_size(COLUMN_WIDTH).show(ui, |ui| {
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                    for panel in at(anchor) {
                        ui.add_space(6.0);
                        contents(ui, panel, &mut inputs);
                        ui.add_space(6.0);
                    }
                });
            });
        }
    }
    let room = ui.ctx().viewport_rect().size() - egui::vec2(48.0, 140.0);
    for panel in at(Anchor::Center).chain(at(Anchor::Floating)) {
        let area = egui::Area::new(egui::Id::new(panel.id.as_str()));
        let (area, room) = match panel.anchor {
            Anchor::Center => (area.anchor(Align2::CENTER_CENTER, [0.0, 0.0]), room),
            _ => (area.default_pos([8.0, 36.0]), room.min(egui::vec2(FLOATING_WIDTH, room.y))),
        };
        area.default_size(room).fade_in(false).show(ui.ctx(), |ui| {
            Frame::window(ui.style()).inner_margin(12.0).show(ui, |ui| {
                ui.set_max_size(room);
                ScrollArea::both().show(ui, |ui| contents(ui, panel, &mut inputs));
            });
        });
    }
    inputs
}

fn contents(ui: &mut Ui, panel: &Panel, inputs: &mut Vec<Input>) {
    ui.push_id(panel.id.as_str(), |ui| {
        if let Some(title) = &panel.title {
            ui.label(RichText::new(title).heading().color(theme::ACCENT));
        }
        widgets::show(ui, &panel.content, inputs);
    });
}

/// Says beside the pointer why the tool cannot be used there.
pub fn show_refusal(context: &Context, pointer: Pos2, reason: &str) {
    egui::Area::new("refusal".into())
        .fixed_pos(pointer + egui::vec2(18.0, 18.0))
        .interactable(false)
        .fade_in(false)
        .show(context, |ui| {
            Frame::popup(ui.style()).show(ui, |ui| {
                ui.add(egui::Label::new(RichText::new(reason).color(theme::BAD)).extend().selectable(false))
            });
        });
}
