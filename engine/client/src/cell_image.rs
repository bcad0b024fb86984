//! A flat picture of cells, which fills the part of the window that the panels leave.

use std::sync::Arc;

use egui::{Color32, ColorImage, Pos2, Rect, TextureFilter, TextureHandle, TextureOptions, Vec2};
use modstead_runtime::content::Color;
use modstead_runtime::view::CellImage;

use crate::controls::Steering;

/// The most points of the screen that a cell can take each way.
const CLOSEST: f32 = 32.0;
const BACKDROP: Color32 = Color32::from_gray(22);

/// The picture as it was last drawn, and how the player looks at it.
#[derive(Default)]
pub(crate) struct Canvas {
    drawn: Option<Arc<CellImage>>,
    texture: Option<TextureHandle>,
    /// From the picture's middle to the cell in the middle of the view.
    offset: Vec2,
    /// 0 shows it all, and each 1 more is closer by a factor of e.
    zoom: f32,
}

impl Canvas {
    /// Draws a picture, and gives the point of it that the pointer is on.
    pub(crate) fn show(
        &mut self,
        ui: &egui::Ui,
        frame: Rect,
        image: &Arc<CellImage>,
        steering: &Steering,
        pointer: Option<Pos2>,
    ) -> Option<[f32; 2]> {
        let options = TextureOptions { magnification: TextureFilter::Nearest, ..TextureOptions::LINEAR };
        // Loading holds a picture to the least size that any device allows; setting one does not.
        let texture =
            self.texture.get_or_insert_with(|| ui.ctx().load_texture("cells", ColorImage::example(), options));
        if self.drawn.replace(image.clone()).is_none_or(|drawn| !Arc::ptr_eq(&drawn, image)) {
            texture.set(paint(image), options);
        }
        let size = Vec2::from(image.size.map(|cells| cells as f32));
        let whole = (frame.size() / size).min_elem().max(f32::EPSILON);
        self.zoom = (self.zoom + steering.zoom).min((CLOSEST / whole).ln()).max(0.0);
        let scale = whole * self.zoom.exp();
        let slack = ((size - frame.size() / scale) / 2.0).max(Vec2::ZERO);
        self.offset = (self.offset + Vec2::from(steering.pan.to_array()) * ui.ctx().viewport_rect().height() / scale)
            .clamp(-slack, slack);

        let (place, painter) =
            (Rect::from_center_size(frame.center() - self.offset * scale, size * scale), ui.painter_at(frame));
        painter.rect_filled(frame, 0.0, BACKDROP);
        painter.image(texture.id(), place, Rect::from_min_size(Pos2::ZERO, Vec2::splat(1.0)), Color32::WHITE);
        pointer
            .map(|at| (at - place.min) / scale)
            .filter(|at| at.min_elem() >= 0.0 && (size - *at).min_elem() > 0.0)
            .map(Into::into)
    }
}

fn paint(image: &CellImage) -> ColorImage {
    let shade = |Color(rgb): Color, percent: u32| {
        let [red, green, blue] = rgb.map(|part| (u32::from(part) * percent / 100).min(255) as u8);
        Color32::from_rgb(red, green, blue)
    };
    let shades = image.palette.map(|(color, is_grainy)| {
        [92, 98, 102, 108].map(|percent| shade(color, if is_grainy { percent } else { 100 }))
    });
    let pixel = |(cell, at): (&u8, u32)| shades[usize::from(*cell)][usize::from(crate::speckle(at) >> 6)];
    let mut picture =
        ColorImage::new(image.size.map(|cells| cells as usize), image.cells.iter().zip(0..).map(pixel).collect());
    for &([x, y], color) in &image.dots {
        picture[(x as usize, y as usize)] = shade(color, 100);
    }
    picture
}
