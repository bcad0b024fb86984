//! A flat picture of cells, which fills the part of the window that the panels leave.

use std::sync::Arc;

use bevy::asset::RenderAssetUsages;
use bevy::image::{ImageFilterMode, ImageSampler, ImageSamplerDescriptor};
use bevy::prelude::{Assets, Handle, Image, Res, ResMut, Resource};
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy_egui::{EguiTextureHandle, EguiUserTextures};
use egui::{Color32, Pos2, Rect, TextureId, Vec2};
use modstead_runtime::content::Color;
use modstead_runtime::view::CellImage;

use crate::Shown;
use crate::controls::Steering;

/// The most points of the screen that a cell can take each way.
const CLOSEST: f32 = 32.0;
const BACKDROP: Color32 = Color32::from_gray(22);

/// The picture as it was last drawn, and how the player looks at it.
#[derive(Resource, Default)]
pub(crate) struct Canvas {
    drawn: Option<Arc<CellImage>>,
    texture: Option<(Handle<Image>, TextureId)>,
    /// From the picture's middle to the cell in the middle of the view.
    offset: Vec2,
    /// 0 shows it all, and each 1 more is closer by a factor of e.
    zoom: f32,
}

/// The picture stays one asset. A texture of egui's own is a new one at each change, and so never ready to be drawn.
pub(crate) fn update(
    shown: Res<Shown>,
    mut canvas: ResMut<Canvas>,
    mut images: ResMut<Assets<Image>>,
    mut textures: ResMut<EguiUserTextures>,
) {
    let Some(image) = &shown.scene.cell_image else { return };
    if canvas.drawn.replace(image.clone()).is_none_or(|drawn| !Arc::ptr_eq(&drawn, image)) {
        let (handle, _) = canvas.texture.get_or_insert_with(|| {
            let handle = images.reserve_handle();
            (handle.clone(), textures.add_image(EguiTextureHandle::Strong(handle)))
        });
        images.insert(&*handle, paint(image)).ok();
    }
}

impl Canvas {
    /// Draws the picture, and gives the point of it that the pointer is on.
    pub(crate) fn show(
        &mut self,
        ui: &egui::Ui,
        frame: Rect,
        steering: &Steering,
        pointer: Option<Pos2>,
    ) -> Option<[f32; 2]> {
        let (image, (_, texture)) = self.drawn.as_ref().zip(self.texture.as_ref())?;
        let size = Vec2::from(image.size.map(|cells| cells as f32));
        let whole = (frame.size() / size).min_elem().max(f32::EPSILON);
        let old_scale = whole * self.zoom.exp();
        self.zoom = (self.zoom + steering.zoom).min((CLOSEST / whole).ln()).max(0.0);
        let scale = whole * self.zoom.exp();
        // The cell under the pointer stays there.
        self.offset += pointer.map_or(Vec2::ZERO, |at| at - frame.center()) * (1.0 / old_scale - 1.0 / scale);
        let slack = ((size - frame.size() / scale) / 2.0).max(Vec2::ZERO);
        self.offset = (self.offset + Vec2::from(steering.pan.to_array()) * ui.ctx().viewport_rect().height() / scale)
            .clamp(-slack, slack);

        let (place, painter) =
            (Rect::from_center_size(frame.center() - self.offset * scale, size * scale), ui.painter_at(frame));
        painter.rect_filled(frame, 0.0, BACKDROP);
        painter.image(*texture, place, Rect::from_min_size(Pos2::ZERO, Vec2::splat(1.0)), Color32::WHITE);
        pointer
            .map(|at| (at - place.min) / scale)
            .filter(|at| at.min_elem() >= 0.0 && (size - *at).min_elem() > 0.0)
            .map(Into::into)
    }
}

fn paint(image: &CellImage) -> Image {
    let shade = |Color(rgb): Color, percent: u32| {
        let [red, green, blue] = rgb.map(|part| (u32::from(part) * percent / 100).min(255) as u8);
        [red, green, blue, 255]
    };
    let shades = image.palette.map(|(color, is_grainy)| {
        [92, 98, 102, 108].map(|percent| shade(color, if is_grainy { percent } else { 100 }))
    });
    let texel = |(at, cell): (usize, &u8)| shades[usize::from(*cell)][usize::from(crate::speckle(at as u32) >> 6)];
    let (mut texels, [width, height]): (Vec<_>, _) = (image.cells.iter().enumerate().map(texel).collect(), image.size);
    for &([x, y], color) in &image.dots {
        texels[y as usize * width as usize + x as usize] = shade(color, 100);
    }
    let (size, format) = (Extent3d { width, height, depth_or_array_layers: 1 }, TextureFormat::Rgba8UnormSrgb);
    let sharp = ImageSamplerDescriptor { mag_filter: ImageFilterMode::Nearest, ..ImageSamplerDescriptor::linear() };
    Image {
        sampler: ImageSampler::Descriptor(sharp),
        ..Image::new(size, TextureDimension::D2, texels.into_flattened(), format, RenderAssetUsages::RENDER_WORLD)
    }
}
