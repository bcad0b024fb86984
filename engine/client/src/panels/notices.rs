//! Notices, which fade, and problems, which stay until they are mended or dismissed.

use std::collections::VecDeque;

use egui::{Align2, Area, Color32, Context, Frame, Order, Rect, RichText, ScrollArea, Stroke, vec2};
use modstead_runtime::Output;
use modstead_runtime::content::Diagnostic;

use super::theme;

const LIFETIME_SECONDS: f64 = 7.0;
const MAX_NOTICES: usize = 5;
/// The terminal has the rest.
const MAX_PROBLEMS: usize = 50;

/// What the game has said lately.
#[derive(bevy::prelude::Resource, Default)]
pub struct Notices {
    /// With each one's colour and the time at which it came.
    recent: VecDeque<(String, Color32, f64)>,
    heading: Option<String>,
    /// With each one's report.
    problems: Vec<(Diagnostic, String)>,
}

impl Notices {
    /// Takes in something that the game said at a time, in seconds.
    pub fn add(&mut self, output: Output, now: f64) {
        match output {
            Output::Print(_) => {}
            Output::Notice(text) => self.recent.push_back((text, Color32::WHITE, now)),
            Output::Reloaded(text) => {
                (self.heading, self.problems) = (None, Vec::new());
                self.recent.push_back((text, theme::GOOD, now));
            }
            Output::ReloadFailed(text) => (self.heading, self.problems) = (Some(text), Vec::new()),
            Output::Problem(problem) if self.problems.len() < MAX_PROBLEMS => {
                self.problems.push((problem.clone(), problem.render(false)))
            }
            Output::Problem(_) => {}
        }
        self.recent.drain(..self.recent.len().saturating_sub(MAX_NOTICES));
    }

    /// Draws them within the part of the window that shows the world. `repeats` has how often some problems happened.
    pub fn show(&mut self, context: &Context, within: Rect, repeats: &[(Diagnostic, u64)], now: f64) {
        self.recent.retain(|(.., time)| now - time < LIFETIME_SECONDS);
        let area = |name: &str, pivot, at| {
            Area::new(egui::Id::new(name)).order(Order::Foreground).pivot(pivot).fixed_pos(at).fade_in(false)
        };
        area("notices", Align2::LEFT_BOTTOM, within.left_bottom() + vec2(10.0, -10.0)).interactable(false).show(
            context,
            |ui| {
                ui.set_max_width(within.width() - 40.0);
                for (text, color, _) in &self.recent {
                    Frame::popup(ui.style()).show(ui, |ui| ui.label(RichText::new(text).color(*color)));
                }
            },
        );
        if self.problems.is_empty() {
            return;
        }
        let room = within.size() * vec2(0.92, 0.6);
        area("problems", Align2::CENTER_TOP, within.center_top() + vec2(0.0, 10.0)).default_size(room).show(
            context,
            |ui| {
                let color = |is_error: bool| if is_error { theme::BAD } else { theme::ACCENT };
                Frame::window(ui.style())
                    .stroke(Stroke::new(1.5, color(self.problems.iter().any(|(problem, _)| problem.is_error()))))
                    .show(ui, |ui| {
                        ui.set_max_size(room);
                        let dismissed = ui
                            .horizontal(|ui| {
                                (ui.button("×").clicked(), ui.strong(self.heading.as_deref().unwrap_or_default())).0
                            })
                            .inner;
                        ScrollArea::both().show(ui, |ui| {
                            for (problem, text) in &self.problems {
                                let (title, rest) = text.split_once('\n').unwrap_or((text, ""));
                                let is_same = |other: &Diagnostic| {
                                    (other.message(), other.origin().line())
                                        == (problem.message(), problem.origin().line())
                                };
                                let count = repeats
                                    .iter()
                                    .find(|(other, _)| is_same(other))
                                    .map(|(_, count)| format!(" (×{count})"));
                                let title = title.to_owned() + &count.unwrap_or_default();
                                ui.label(RichText::new(title).monospace().color(color(problem.is_error())));
                                ui.add(egui::Label::new(RichText::new(rest).monospace()).extend().selectable(true));
                            }
                        });
                        if dismissed {
                            (self.heading, self.problems) = (None, Vec::new());
                        }
                    });
            },
        );
    }
}
