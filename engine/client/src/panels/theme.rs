//! The interface's colours and spacing: charcoal and rust.

use egui::{Color32, FontId, Stroke, TextStyle, Ui, Visuals, vec2};

pub(super) const ACCENT: Color32 = Color32::from_rgb(232, 168, 86);
pub(super) const GOOD: Color32 = Color32::from_rgb(150, 205, 125);
pub(super) const BAD: Color32 = Color32::from_rgb(245, 130, 110);
pub(super) const LINE: Color32 = Color32::from_rgb(112, 104, 92);
pub(super) const CARD: Color32 = Color32::from_rgb(46, 44, 41);
const TEXT: Color32 = Color32::from_rgb(222, 216, 202);
const PANEL: Color32 = Color32::from_rgb(32, 31, 29);

pub(super) fn apply(ui: &mut Ui) {
    if ui.visuals().panel_fill == PANEL {
        return;
    }
    ui.ctx().all_styles_mut(|style| {
        let mut visuals = Visuals::dark();
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) =
            (PANEL, PANEL, Color32::from_rgb(18, 17, 16));
        (visuals.selection.bg_fill, visuals.selection.stroke) =
            (Color32::from_rgb(150, 86, 40), Stroke::new(1.0, Color32::WHITE));
        (visuals.widgets.noninteractive.fg_stroke.color, visuals.widgets.inactive.fg_stroke.color) = (TEXT, TEXT);
        visuals.weak_text_color = Some(Color32::from_rgb(168, 161, 147));
        visuals.widgets.inactive.weak_bg_fill = Color32::from_rgb(68, 63, 56);
        visuals.widgets.hovered.weak_bg_fill = Color32::from_rgb(92, 84, 72);
        style.visuals = visuals;
        style.text_styles.extend(
            [(TextStyle::Body, 14.0), (TextStyle::Button, 14.0), (TextStyle::Heading, 17.0)]
                .map(|(text, size)| (text, FontId::proportional(size))),
        );
        (style.spacing.item_spacing, style.spacing.button_padding, style.spacing.interact_size.y) =
            (vec2(8.0, 5.0), vec2(8.0, 3.0), 22.0);
        (style.interaction.selectable_labels, style.interaction.tooltip_delay) = (false, 0.15);
    });
    ui.set_style(ui.ctx().global_style());
}
