//! One egui call for each of the widgets that a panel can return.

use egui::{Color32, ProgressBar, RichText, Sense, Ui, vec2};
use modstead_runtime::Input;
use modstead_runtime::ui::{TextStyle, Widget};

use super::{graph, theme};

pub(super) fn show(ui: &mut Ui, widget: &Widget, inputs: &mut Vec<Input>) {
    let is_in_row = ui.layout().is_horizontal();
    match widget {
        Widget::Label(text, options) => {
            let response = ui.label(styled(RichText::new(text), options.style));
            if let Some(tip) = &options.tip {
                response.on_hover_text(tip);
            }
        }
        Widget::Button(text, options, input) => {
            let size = vec2(if is_in_row { 0.0 } else { ui.available_width().min(220.0) }, 0.0);
            let response =
                ui.add_enabled(!options.disabled, egui::Button::new(text).selected(options.selected).min_size(size));
            inputs.extend(response.clicked().then(|| input.clone()));
            if let Some(tip) = &options.tip {
                response.on_hover_text(tip).on_disabled_hover_text(tip);
            }
        }
        Widget::Progress(fraction, text, options) => {
            let width = if is_in_row { 120.0 } else { ui.available_width() };
            let bar = ProgressBar::new(*fraction).text(text).desired_width(width).desired_height(18.0).corner_radius(3);
            // The text lies on the bar, so the bar must be darker than a text of that style.
            let response = ui.add(match options.style {
                TextStyle::Good => bar.fill(theme::GOOD.lerp_to_gamma(Color32::BLACK, 0.45)),
                TextStyle::Bad => bar.fill(theme::BAD.lerp_to_gamma(Color32::BLACK, 0.3)),
                _ => bar,
            });
            if let Some(tip) = &options.tip {
                response.on_hover_text(tip);
            }
        }
        Widget::Swatch(color) => {
            let ([red, green, blue], (square, _)) = (color.0, ui.allocate_exact_size(vec2(12.0, 12.0), Sense::hover()));
            ui.painter().rect_filled(square, 2, Color32::from_rgb(red, green, blue));
        }
        Widget::Separator => drop(ui.separator()),
        Widget::Row(children) => {
            drop(ui.horizontal_wrapped(|ui| children.iter().for_each(|child| show(ui, child, inputs))))
        }
        Widget::Column(children) => drop(ui.vertical(|ui| children.iter().for_each(|child| show(ui, child, inputs)))),
        Widget::Grid(columns, children) => {
            egui::Grid::new(ui.next_auto_id()).min_col_width(12.0).min_row_height(16.0).show(ui, |ui| {
                for row in children.chunks(*columns) {
                    row.iter().for_each(|child| show(ui, child, inputs));
                    ui.end_row();
                }
            });
        }
        Widget::Graph(nodes) => graph::show(ui, nodes, inputs),
    }
}

fn styled(text: RichText, style: TextStyle) -> RichText {
    match style {
        TextStyle::Normal => text,
        TextStyle::Heading => text.heading().color(theme::ACCENT),
        TextStyle::Strong => text.strong(),
        TextStyle::Weak => text.weak(),
        TextStyle::Good => text.color(theme::GOOD),
        TextStyle::Bad => text.color(theme::BAD),
    }
}
