//! Fluids as see-through surfaces over the terrain, darker where they are deep. Only chunks that change are rebuilt.

use std::sync::Arc;

use bevy::asset::RenderAssetUsages;
use bevy::light::NotShadowCaster;
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;
use modstead_runtime::content::{OrderedMap, Symbol};
use modstead_runtime::view::{Fluid, Terrain};

use crate::Shown;

/// A fluid's cells along each side of a chunk.
const CHUNK: u32 = 32;
/// The film that a fluid leaves behind is thinner than this, and is not drawn.
const THINNEST: u16 = 5;
/// Keeps a thin sheet from flickering through the ground.
const LIFT: f32 = 0.015;

/// The fluids as they were last drawn.
#[derive(Resource, Default)]
pub(crate) struct Surfaces {
    terrain: Option<Arc<Terrain>>,
    material: Option<Handle<StandardMaterial>>,
    drawn: OrderedMap<Symbol, Surface>,
}

#[derive(Default)]
struct Surface {
    fluid: Arc<Fluid>,
    /// By each one's first cell.
    chunks: OrderedMap<[u32; 2], Entity>,
}

pub(crate) fn update(
    mut commands: Commands,
    shown: Res<Shown>,
    surfaces: ResMut<Surfaces>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let (Some(terrain), surfaces) = (&shown.scene.terrain, surfaces.into_inner()) else { return };
    let is_same_land = surfaces.terrain.replace(terrain.clone()).is_some_and(|old| Arc::ptr_eq(&old, terrain));
    let wet =
        || StandardMaterial { alpha_mode: AlphaMode::Blend, perceptual_roughness: 0.45, reflectance: 0.3, ..default() };
    let material = surfaces.material.get_or_insert_with(|| materials.add(wet()));
    let mut stale = std::mem::take(&mut surfaces.drawn);
    for (name, fluid) in &shown.scene.fluids {
        let look = |it: &Fluid| (it.size, it.color, it.darkest);
        let is_kept = is_same_land && stale.get(name).is_some_and(|old| look(&old.fluid) == look(fluid));
        let Surface { fluid: old, mut chunks } = is_kept.then(|| stale.swap_remove(name)).flatten().unwrap_or_default();
        let starts = |axis: usize| (0..fluid.size[axis]).step_by(CHUNK as usize).filter(|_| !Arc::ptr_eq(&old, fluid));
        for start in starts(1).flat_map(|z| starts(0).map(move |x| [x, z])) {
            if !is_kept || rows_around(&old, start).ne(rows_around(fluid, start)) {
                chunks.swap_remove(&start).into_iter().for_each(|replaced| commands.entity(replaced).despawn());
                if rows_around(fluid, start).flatten().any(|depth| *depth >= THINNEST) {
                    let mesh = Mesh3d(meshes.add(chunk_mesh(terrain, fluid, start)));
                    chunks
                        .insert(start, commands.spawn((mesh, MeshMaterial3d(material.clone()), NotShadowCaster)).id());
                }
            }
        }
        surfaces.drawn.insert(*name, Surface { fluid: fluid.clone(), chunks });
    }
    stale.into_values().flat_map(|surface| surface.chunks).for_each(|(_, chunk)| commands.entity(chunk).despawn());
}

/// The depths that a chunk's mesh depends on.
fn rows_around(fluid: &Fluid, start: [u32; 2]) -> impl Iterator<Item = &[u16]> {
    let [columns, rows] = [0, 1]
        .map(|axis| start[axis].saturating_sub(1) as usize..fluid.size[axis].min(start[axis] + CHUNK + 1) as usize);
    rows.map(move |row| &fluid.depths[row * fluid.size[0] as usize..][columns.clone()])
}

/// A corner's place and colour. It takes the level of the wet cells around it, so a pool stays flat up to its shore.
fn corner(terrain: &Terrain, fluid: &Fluid, at: UVec2) -> (Vec3, [f32; 4]) {
    let cells = [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE]
        .map(|back| at.saturating_sub(back).min(UVec2::from(fluid.size) - 1));
    let (mut wet, mut levels, mut depths) = (0.0, 0.0, 0.0);
    for cell in cells {
        let (depth, middle) =
            (fluid.depths[(cell.y * fluid.size[0] + cell.x) as usize], (cell.as_vec2() + 0.5) * fluid.cell);
        if depth >= THINNEST {
            (wet, depths) = (wet + 1.0, depths + f32::from(depth));
            levels += terrain.height_at(middle.x, middle.y) + f32::from(depth) * fluid.unit;
        }
    }
    let point = (at.as_vec2() * fluid.cell).min(UVec2::from(terrain.size).as_vec2());
    let (ground, deepness) =
        (terrain.height_at(point.x, point.y), (depths / f32::max(wet, 1.0) / f32::from(fluid.darkest)).min(1.0).sqrt());
    // On a slope, the level of a thin sheet's cells says nothing of its edge.
    let level = if wet > 0.0 { (levels / wet).clamp(ground, ground + 2.0 * depths / wet * fluid.unit) } else { ground };
    let color = (crate::linear(fluid.color) * (1.5 - 1.1 * deepness)).with_alpha(if wet > 0.0 {
        0.35 + 0.6 * deepness
    } else {
        0.0
    });
    (Vec3::new(point.x, level + LIFT, point.y), color.to_f32_array())
}

fn chunk_mesh(terrain: &Terrain, fluid: &Fluid, start: [u32; 2]) -> Mesh {
    let [columns, rows] = [0, 1].map(|axis| CHUNK.min(fluid.size[axis] - start[axis]));
    let corners =
        (0..=rows).flat_map(|row| (0..=columns).map(move |column| UVec2::from(start) + UVec2::new(column, row)));
    let (positions, colors): (Vec<_>, Vec<_>) = corners.map(|at| corner(terrain, fluid, at)).unzip();
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_indices(crate::terrain::triangles(columns, rows, |corner| positions[corner].y))
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors)
        .with_computed_smooth_normals()
}
