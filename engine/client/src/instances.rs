//! Keeps one Bevy entity for each thing that a snapshot places, and glides those that move.

use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use modstead_runtime::ObjectId;
use modstead_runtime::content::OrderedMap;
use modstead_runtime::view::Instance;

use crate::Shown;
use crate::models::Library;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Look {
    Solid,
    /// The outline of what a building site will become.
    Planned,
    Allowed,
    Refused,
    Selected,
}

impl Look {
    fn material(self) -> StandardMaterial {
        let glass = |color: Color| StandardMaterial {
            base_color: color,
            emissive: color.to_linear() * 0.3,
            alpha_mode: AlphaMode::Blend,
            ..default()
        };
        let material = match self {
            Self::Solid => StandardMaterial::default(),
            Self::Planned => glass(Color::srgba(0.75, 0.88, 1.0, 0.35)),
            Self::Allowed => glass(Color::srgba(0.55, 1.0, 0.55, 0.6)),
            Self::Refused => glass(Color::srgba(1.0, 0.25, 0.2, 0.6)),
            Self::Selected => glass(Color::srgba(1.0, 0.85, 0.3, 0.6)),
        };
        StandardMaterial { perceptual_roughness: 1.0, reflectance: 0.1, ..material }
    }
}

/// An object, which of its instances, how it is drawn, and whether this is the patch of ground under it.
type Key = (ObjectId, u8, Look, bool);

#[derive(Resource, Default)]
pub(crate) struct Drawn {
    entities: OrderedMap<Key, (Entity, AssetId<Mesh>, Transform)>,
    materials: OrderedMap<Look, Handle<StandardMaterial>>,
    patch: Option<Handle<Mesh>>,
}

/// Where an entity is on its way to.
#[derive(Component)]
pub(crate) struct Destination(Transform);

fn body(instance: &Instance, height: f32) -> Transform {
    // The placeholder is one cell wide, and is stretched over the ground that the object takes.
    let [x, z] = if instance.model.is_some() { [1.0; 2] } else { instance.extent };
    let yaw = if instance.model.is_some() { instance.yaw } else { 0.0 };
    Transform {
        translation: instance.position.into(),
        rotation: Quat::from_rotation_y(yaw),
        scale: Vec3::new(x, height, z),
    }
}

fn patch(instance: &Instance) -> Transform {
    Transform::from_translation(instance.position.into()).with_scale(Vec3::new(
        instance.extent[0] + 0.2,
        0.16,
        instance.extent[1] + 0.2,
    ))
}

pub(crate) fn update(
    mut commands: Commands,
    shown: Res<Shown>,
    drawn: ResMut<Drawn>,
    mut library: ResMut<Library>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    library.follow(&shown.scene.models);
    let drawn = drawn.into_inner();
    let mut stale = std::mem::take(&mut drawn.entities);
    let mut draw = |instance: &Instance, look: Look, is_patch: bool, height: f32| {
        let (mesh, transform) = if is_patch {
            (drawn.patch.get_or_insert_with(|| meshes.add(Cuboid::default())).clone(), patch(instance))
        } else {
            (library.mesh(instance.model, &mut meshes), body(instance, height))
        };
        let key = (instance.object, instance.slot, look, is_patch);
        let entity = match stale.swap_remove(&key) {
            Some((entity, old_mesh, old_transform)) => {
                commands
                    .entity(entity)
                    .insert_if(Mesh3d(mesh.clone()), || old_mesh != mesh.id())
                    .insert_if(Destination(transform), || old_transform != transform);
                entity
            }
            None => {
                let material = drawn.materials.entry(look).or_insert_with(|| materials.add(look.material())).clone();
                commands
                    .spawn((Mesh3d(mesh.clone()), MeshMaterial3d(material), transform))
                    .insert_if(NotShadowCaster, || look != Look::Solid)
                    .id()
            }
        };
        drawn.entities.insert(key, (entity, mesh.id(), transform));
    };
    for instance in &shown.scene.instances {
        draw(instance, Look::Solid, false, instance.built.max(0.04));
        if instance.built < 1.0 {
            draw(instance, Look::Planned, false, 1.0);
        }
        if shown.selected == Some(instance.object) && instance.slot == 0 {
            draw(instance, Look::Selected, true, 1.0);
        }
    }
    if let Some((ghost, refusal)) =
        shown.preview.as_ref().and_then(|(preview, refusal)| Some((preview.ghost.as_ref()?, refusal)))
    {
        for is_patch in [false, true] {
            draw(ghost, if refusal.is_some() { Look::Refused } else { Look::Allowed }, is_patch, 1.0);
        }
    }
    stale.into_values().for_each(|(entity, ..)| commands.entity(entity).despawn());
}

/// The game moves things thirty times a second, and a screen may be drawn far more often.
pub(crate) fn glide(
    mut commands: Commands,
    time: Res<Time<Real>>,
    mut moving: Query<(Entity, &mut Transform, &Destination)>,
) {
    let share = 1.0 - (-30.0 * time.delta_secs()).exp();
    for (entity, mut transform, Destination(goal)) in &mut moving {
        transform.translation = transform.translation.lerp(goal.translation, share);
        transform.rotation = transform.rotation.slerp(goal.rotation, share);
        transform.scale = goal.scale;
        if transform.translation.distance(goal.translation) < 0.002
            && transform.rotation.angle_between(goal.rotation) < 0.02
        {
            *transform = *goal;
            commands.entity(entity).remove::<Destination>();
        }
    }
}
