//! Models' parts to meshes. Each model is one flat-shaded mesh with vertex colours, so all share one material.

use std::sync::Arc;

use bevy::camera::primitives::MeshAabb;
use bevy::prelude::*;
use modstead_runtime::content::{Color as Rgb, OrderedMap, Symbol};
use modstead_runtime::view::{ModelPart, Shape};

/// The meshes made so far, with their heights, for the models that the game now has.
#[derive(Resource, Default)]
pub(crate) struct Library {
    models: Arc<OrderedMap<Symbol, Vec<ModelPart>>>,
    meshes: OrderedMap<Option<Symbol>, (Handle<Mesh>, f32)>,
}

impl Library {
    /// Forgets the meshes of models that a reload changed.
    pub(crate) fn follow(&mut self, models: &Arc<OrderedMap<Symbol, Vec<ModelPart>>>) {
        if !Arc::ptr_eq(models, &self.models) {
            self.meshes.retain(|id, _| id.is_none_or(|id| self.models.get(&id) == models.get(&id)));
            self.models = models.clone();
        }
    }

    /// A model's mesh; a plain box for one that has no parts.
    pub(crate) fn mesh(&mut self, model: Option<Symbol>, meshes: &mut Assets<Mesh>) -> Handle<Mesh> {
        let made = self.meshes.entry(model).or_insert_with(|| {
            let placeholder = ModelPart {
                shape: Shape::Box,
                size: [1.0, 0.6, 1.0],
                at: [0.0; 3],
                turn: [0.0; 3],
                color: Rgb([190, 150, 190]),
            };
            let parts = model.and_then(|id| self.models.get(&id)).into_iter().flatten();
            let whole = parts.map(part_mesh).reduce(|mut whole, part| {
                whole.merge(&part).expect("parts have the same attributes");
                whole
            });
            let whole = whole.unwrap_or_else(|| part_mesh(&placeholder));
            let height = whole.compute_aabb().map_or(1.0, |bounds| bounds.max().y);
            (meshes.add(whole), height)
        });
        made.0.clone()
    }

    pub(crate) fn height(&self, model: Option<Symbol>) -> f32 {
        self.meshes.get(&model).map_or(1.0, |(_, height)| *height)
    }
}

fn part_mesh(part: &ModelPart) -> Mesh {
    // Each is one unit every way, around the origin.
    let unit: Mesh = match part.shape {
        Shape::Box => Cuboid::default().into(),
        Shape::Cylinder => Cylinder::default().mesh().resolution(10).build(),
        Shape::Cone => Cone::default().mesh().resolution(8).build(),
        Shape::Sphere => Sphere::default().mesh().uv(7, 5),
        Shape::Roof => Mesh::from(Extrusion::new(Triangle2d::default(), 1.0))
            .rotated_by(Quat::from_rotation_y(std::f32::consts::FRAC_PI_2)),
    };
    let [x, y, z] = part.turn.map(f32::to_radians);
    let placed = (unit.with_removed_attribute(Mesh::ATTRIBUTE_UV_0).translated_by(Vec3::Y / 2.0))
        .scaled_by(Vec3::from(part.size).abs().clamp(Vec3::splat(0.001), Vec3::splat(1000.0)))
        .rotated_by(Quat::from_euler(EulerRot::YZX, y, z, x))
        .translated_by(part.at.into())
        .with_duplicated_vertices()
        .with_computed_flat_normals();
    let colors = vec![crate::linear(part.color).to_f32_array(); placed.count_vertices()];
    placed.with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors)
}
