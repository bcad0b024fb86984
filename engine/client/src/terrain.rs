//! The ground as chunks of mesh under one texture, which has a texel for each cell and also carries the overlay.

use std::sync::Arc;

use bevy::asset::RenderAssetUsages;
use bevy::light::NotShadowCaster;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use modstead_runtime::content::OrderedMap;
use modstead_runtime::view::{Overlay, Terrain};

use crate::Shown;

/// Cells along each side of a chunk.
const CHUNK: u32 = 32;

/// The terrain as it was last drawn.
#[derive(Resource, Default)]
pub(crate) struct Ground {
    terrain: Option<Arc<Terrain>>,
    overlay: Option<Overlay>,
    material: Option<Handle<StandardMaterial>>,
    /// By each one's first cell.
    chunks: OrderedMap<[u32; 2], Entity>,
    water: Option<Entity>,
}

pub(crate) fn update(
    mut commands: Commands,
    shown: Res<Shown>,
    ground: ResMut<Ground>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let (Some(terrain), ground) = (&shown.scene.terrain, ground.into_inner()) else { return };
    let is_new = ground.terrain.as_ref().is_none_or(|old| !Arc::ptr_eq(old, terrain));
    let matte = || StandardMaterial { perceptual_roughness: 1.0, reflectance: 0.0, ..default() };
    let material = ground.material.get_or_insert_with(|| materials.add(matte())).clone();
    if is_new || ground.overlay != shown.scene.overlay {
        ground.overlay.clone_from(&shown.scene.overlay);
        let base_color_texture = Some(images.add(texture(terrain, ground.overlay.as_ref())));
        materials.insert(&material, StandardMaterial { base_color_texture, ..matte() }).ok();
    }
    if !is_new {
        return;
    }
    let old = ground.terrain.replace(terrain.clone()).filter(|old| old.size == terrain.size);
    if old.is_none() {
        ground.chunks.drain(..).for_each(|(_, chunk)| commands.entity(chunk).despawn());
    }
    let starts = |axis: usize| (0..terrain.size[axis]).step_by(CHUNK as usize);
    for start in starts(1).flat_map(|z| starts(0).map(move |x| [x, z])) {
        // A chunk's normals also depend on the corners just outside it.
        let differs = |old: &Arc<Terrain>| {
            corners(terrain, start, 1).any(|[x, z]| old.height_at(x, z) != terrain.height_at(x, z))
        };
        if old.as_ref().is_none_or(differs) {
            let chunk = commands.spawn((
                Mesh3d(meshes.add(chunk_mesh(terrain, start))),
                MeshMaterial3d(material.clone()),
                NotShadowCaster,
            ));
            ground
                .chunks
                .insert(start, chunk.id())
                .into_iter()
                .for_each(|replaced| commands.entity(replaced).despawn());
        }
    }
    ground.water.take().into_iter().for_each(|water| commands.entity(water).despawn());
    ground.water = terrain.water.map(|(level, color)| {
        let half = UVec2::from(terrain.size).as_vec2() / 2.0;
        let surface = StandardMaterial {
            base_color: crate::linear(color).with_alpha(0.8).into(),
            alpha_mode: AlphaMode::Blend,
            ..matte()
        };
        let (mesh, place) = (meshes.add(Plane3d::new(Vec3::Y, half)), Transform::from_xyz(half.x, level, half.y));
        commands.spawn((Mesh3d(mesh), MeshMaterial3d(materials.add(surface)), place, NotShadowCaster)).id()
    });
}

/// The corners of a chunk's cells and of a border around it, row by row.
fn corners(terrain: &Terrain, start: [u32; 2], border: u32) -> impl Iterator<Item = [f32; 2]> {
    let span =
        |axis: usize| start[axis].saturating_sub(border)..=(start[axis] + CHUNK + border).min(terrain.size[axis]);
    let across = span(0);
    span(1).flat_map(move |z| across.clone().map(move |x| [x as f32, z as f32]))
}

fn chunk_mesh(terrain: &Terrain, start: [u32; 2]) -> Mesh {
    let height = |x, z| terrain.height_at(x, z);
    let positions: Vec<[f32; 3]> = corners(terrain, start, 0).map(|[x, z]| [x, height(x, z), z]).collect();
    let normal = |&[x, _, z]: &[f32; 3]| {
        Vec3::new(height(x - 1.0, z) - height(x + 1.0, z), 2.0, height(x, z - 1.0) - height(x, z + 1.0)).normalize()
    };
    let uv = |&[x, _, z]: &[f32; 3]| [x / terrain.size[0] as f32, z / terrain.size[1] as f32];
    let [columns, rows] = [0, 1].map(|axis| CHUNK.min(terrain.size[axis] - start[axis]));
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, positions.iter().map(normal).collect::<Vec<_>>())
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, positions.iter().map(uv).collect::<Vec<_>>())
        .with_inserted_indices(triangles(columns, rows, |corner| positions[corner][1]))
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
}

/// Two triangles for each cell of a grid whose corners are listed row by row.
pub(crate) fn triangles(columns: u32, rows: u32, height: impl Fn(usize) -> f32) -> Indices {
    let quad = |north_west: u32| {
        let [north_east, south_west, south_east] = [1, columns + 1, columns + 2].map(|step| north_west + step);
        let rise = |one: u32, other: u32| (height(one as usize) - height(other as usize)).abs();
        // Cutting along the shorter diagonal keeps ridges and gullies from turning into saw teeth.
        if rise(north_west, south_east) <= rise(north_east, south_west) {
            [north_west, south_west, south_east, north_west, south_east, north_east]
        } else {
            [north_west, south_west, north_east, north_east, south_west, south_east]
        }
    };
    let indices =
        (0..rows).flat_map(|row| (0..columns).map(move |column| row * (columns + 1) + column)).flat_map(quad).collect();
    Indices::U32(indices)
}

fn texture(terrain: &Terrain, overlay: Option<&Overlay>) -> Image {
    let texel = |(cell, color): (usize, &modstead_runtime::content::Color)| {
        let speckle = 0.96 + f32::from(crate::speckle(cell as u32)) / 255.0 * 0.08;
        let mut rgb = Vec3::from(color.0.map(f32::from)) * speckle;
        if let Some(Overlay { color, strengths }) = overlay {
            // The ground turns grey, so that the tint stands out on any of it.
            let strength = (f32::from(strengths.get(cell).copied().unwrap_or(0)) / 255.0).sqrt();
            rgb = rgb
                .lerp(Vec3::splat(rgb.element_sum() / 3.0), 0.7)
                .lerp(color.0.map(f32::from).into(), strength * 0.95);
        }
        [rgb.x as u8, rgb.y as u8, rgb.z as u8, 255]
    };
    let size = Extent3d { width: terrain.size[0], height: terrain.size[1], depth_or_array_layers: 1 };
    let texels = terrain.colors.iter().enumerate().flat_map(texel).collect();
    Image::new(size, TextureDimension::D2, texels, TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::RENDER_WORLD)
}
