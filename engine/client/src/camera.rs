//! A camera that orbits a point on the ground, and the light.

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::light::CascadeShadowConfigBuilder;
use bevy::prelude::*;

use crate::Shown;
use crate::controls::Steering;

const DISTANCES: std::ops::RangeInclusive<f32> = 6.0..=140.0;
const PITCHES: std::ops::RangeInclusive<f32> = 0.35..=1.5;

/// Where the camera is, as the player steers it.
#[derive(Resource)]
pub(crate) struct Rig {
    /// The point it looks at, as `x` and `z`; `None` until there is a map.
    focus: Option<Vec2>,
    yaw: f32,
    pitch: f32,
    distance: f32,
    /// The last of the panels' summons that it has followed.
    summons: u64,
}

impl Default for Rig {
    fn default() -> Self {
        Self { focus: None, yaw: 0.45, pitch: 0.8, distance: 27.0, summons: 0 }
    }
}

impl Rig {
    pub(crate) fn steer(&mut self, &Steering { pan, turn, zoom }: &Steering) {
        self.focus = self.focus.map(|focus| focus + Vec2::from_angle(-self.yaw).rotate(pan) * self.distance);
        self.yaw -= turn.x;
        self.pitch = (self.pitch + turn.y).clamp(*PITCHES.start(), *PITCHES.end());
        self.distance = (self.distance * (-zoom).exp()).clamp(*DISTANCES.start(), *DISTANCES.end());
    }
}

pub(crate) fn set_up(mut commands: Commands) {
    let ambient = AmbientLight { color: Color::srgb(0.85, 0.9, 1.0), brightness: 520.0, ..default() };
    commands.spawn((Camera3d::default(), Tonemapping::None, ambient));
    commands.spawn((
        DirectionalLight {
            color: Color::srgb(1.0, 0.95, 0.85),
            illuminance: 2900.0,
            shadow_maps_enabled: true,
            ..default()
        },
        CascadeShadowConfigBuilder {
            num_cascades: 2,
            first_cascade_far_bound: 45.0,
            maximum_distance: 160.0,
            ..default()
        }
        .build(),
        Transform::default().looking_to(Vec3::new(0.55, -1.0, -0.45), Vec3::Y),
    ));
}

pub(crate) fn follow(
    shown: Res<Shown>,
    time: Res<Time<Real>>,
    mut rig: ResMut<Rig>,
    mut height: Local<Option<f32>>,
    mut camera: Single<&mut Transform, With<Camera3d>>,
) {
    let Some(terrain) = &shown.scene.terrain else { return };
    let size = UVec2::from(terrain.size).as_vec2();
    if std::mem::replace(&mut rig.summons, shown.summons) < shown.summons {
        let selected = shown.scene.instances.iter().find(|instance| Some(instance.object) == shown.selected);
        rig.focus = selected.map(|instance| Vec3::from(instance.position).xz()).or(rig.focus);
    }
    let focus = rig.focus.or(shown.scene.home.map(Vec2::from)).unwrap_or(size / 2.0).clamp(Vec2::ZERO, size);
    rig.focus = Some(focus);
    let ground = terrain.height_at(focus.x, focus.y);
    let height = height.get_or_insert(ground);
    height.smooth_nudge(&ground, 6.0, time.delta_secs());
    let target = Vec3::new(focus.x, *height, focus.y);
    let back = Quat::from_euler(EulerRot::YXZ, rig.yaw, -rig.pitch, 0.0) * Vec3::Z;
    **camera = Transform::from_translation(target + back * rig.distance).looking_at(target, Vec3::Y);
}
