//! A graph as columns of boxes, each to the right of those that it comes after.

use egui::epaint::CubicBezierShape;
use egui::{Color32, Frame, Rect, Shape, Stroke, Ui, vec2};
use modstead_runtime::Input;
use modstead_runtime::ui::GraphNode;

use super::{theme, widgets};

/// Boxes are as wide as fits the window, within these.
const BOX_WIDTHS: [f32; 2] = [96.0, 190.0];
const GAP: f32 = 20.0;
const MARGIN: f32 = 4.0;

/// The boxes of each column, top to bottom, each near those that it comes after. A link that closes a cycle is
/// drawn, but does not move a box.
fn columns(nodes: &[GraphNode]) -> Vec<Vec<usize>> {
    let (mut rows, mut columns) = (vec![None; nodes.len()], Vec::new());
    let mut waiting: Vec<usize> = (0..nodes.len()).collect();
    while !waiting.is_empty() {
        let parents = |node: usize| nodes[node].after.iter().map(|parent| rows[*parent]);
        let mut column: Vec<usize> = waiting.extract_if(.., |node| parents(*node).all(|row| row.is_some())).collect();
        if column.is_empty() {
            column.push(waiting.remove(0));
        }
        column.sort_by_key(|node| 100 * parents(*node).flatten().sum::<usize>() / nodes[*node].after.len().max(1));
        column.iter().enumerate().for_each(|(row, node)| rows[*node] = Some(row));
        columns.push(column);
    }
    columns
}

pub(super) fn show(ui: &mut Ui, nodes: &[GraphNode], inputs: &mut Vec<Input>) {
    // The lines go behind the boxes, but are known only after them.
    let lines = ui.painter().add(Shape::Noop);
    let mut boxes = vec![Rect::NOTHING; nodes.len()];
    let (columns, room) = (columns(nodes), ui.ctx().viewport_rect().width() - 80.0);
    let width = (room / columns.len().max(1) as f32 - GAP - 2.0 * (MARGIN + 1.0)).clamp(BOX_WIDTHS[0], BOX_WIDTHS[1]);
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = GAP;
        for column in columns {
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.x = 8.0;
                for node in column {
                    let frame = Frame::group(ui.style()).fill(theme::CARD).inner_margin(MARGIN).show(ui, |ui| {
                        ui.set_width(width);
                        widgets::show(ui, &nodes[node].content, inputs);
                    });
                    boxes[node] = frame.response.rect;
                }
            });
        }
    });
    let line = |parent: usize, node: usize| {
        let (from, to, bend) = (boxes[parent].right_center(), boxes[node].left_center(), vec2(GAP / 2.0, 0.0));
        Shape::from(CubicBezierShape::from_points_stroke(
            [from, from + bend, to - bend, to],
            false,
            Color32::TRANSPARENT,
            Stroke::new(2.0, theme::LINE),
        ))
    };
    let all = nodes.iter().enumerate().flat_map(|(node, it)| it.after.iter().map(move |parent| line(*parent, node)));
    ui.painter().set(lines, Shape::Vec(all.collect()));
}
