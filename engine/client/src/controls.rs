//! Mouse and keyboard. The world is the part of the window that no panel covers, and egui routes input to it.

use bevy::math::bounding::{Aabb3d, RayCast3d};
use bevy::prelude::*;
use bevy_egui::EguiContexts;
use egui::{Key, PointerButton, Sense};
use modstead_runtime::view::{Instance, Terrain};
use modstead_runtime::{Chore, Input, ObjectId};

use crate::camera::Rig;
use crate::cell_image::Canvas;
use crate::models::Library;
use crate::panels::{self, Notices};
use crate::{Connection, Shown};

const SHORTCUTS: [(Key, Input); 11] = [
    (Key::Space, Input::TogglePause),
    (Key::Num1, Input::Speed(1)),
    (Key::Num2, Input::Speed(2)),
    (Key::Num3, Input::Speed(4)),
    (Key::Num4, Input::Speed(16)),
    (Key::R, Input::Rotate),
    (Key::Escape, Input::Cancel),
    (Key::F3, Input::Workbench(Chore::Toggle)),
    (Key::F5, Input::Save),
    (Key::F8, Input::Workbench(Chore::RewindAgain)),
    (Key::F9, Input::Load),
];
const REACH: f32 = 600.0;

#[expect(clippy::too_many_arguments, reason = "a system's parameters are what it uses")]
pub(crate) fn interface(
    mut contexts: EguiContexts,
    connection: Res<Connection>,
    shown: Res<Shown>,
    library: Res<Library>,
    time: Res<Time<Real>>,
    mut notices: ResMut<Notices>,
    mut rig: ResMut<Rig>,
    camera: Single<(&Camera, &GlobalTransform)>,
    mut last_point: Local<Option<[f32; 2]>>,
    mut canvas: ResMut<Canvas>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let builder = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(context.viewport_rect());
    let mut ui = egui::Ui::new(context.clone(), "window".into(), builder);
    let mut inputs = panels::show(&mut ui, &shown.panels);
    let world = ui.interact(ui.available_rect_before_wrap(), "world".into(), Sense::CLICK | Sense::DRAG);
    notices.show(context, world.rect, &shown.repeats, time.elapsed_secs_f64());
    // A focused button would take the space bar for itself.
    context.memory_mut(|memory| memory.stop_text_input());
    let steering = Steering::read(&world, time.delta_secs().min(0.25));

    let pointer = world.hover_pos().or(world.interact_pointer_pos());
    let (ray, ground) = if shown.scene.cell_image.is_some() {
        (None, canvas.show(&ui, world.rect, &steering, pointer))
    } else {
        rig.steer(&steering);
        let ray = pointer
            .and_then(|at| camera.0.viewport_to_world(camera.1, Vec2::new(at.x, at.y) * context.zoom_factor()).ok());
        (ray, ray.zip(shown.scene.terrain.as_ref()).and_then(|(ray, terrain)| ground_point(ray, terrain)))
    };
    if std::mem::replace(&mut *last_point, ground) != ground {
        inputs.push(Input::Point(ground));
    }
    if world.clicked() || world.drag_stopped_by(PointerButton::Primary) {
        inputs.push(Input::Click(ray.and_then(|ray| object_under(ray, &shown.scene.instances, &library))));
    }
    inputs.extend(world.secondary_clicked().then_some(Input::Cancel));
    let is_struck = |key: Key, event: &egui::Event| matches!(event, egui::Event::Key { key: it, pressed: true, repeat: false, .. } if *it == key);
    context.input(|input| {
        inputs.extend(
            SHORTCUTS
                .into_iter()
                .filter(|(key, _)| input.events.iter().any(|event| is_struck(*key, event)))
                .map(|(_, input)| input),
        )
    });
    if let Some((at, reason)) = pointer.zip(shown.preview.as_ref().and_then(|(_, reason)| reason.as_ref())) {
        panels::show_refusal(context, at, reason);
    }
    inputs.into_iter().for_each(|input| connection.link.send(input));
    Ok(())
}

/// How the player moves the view in one frame.
pub(crate) struct Steering {
    /// Right and down the screen, in heights of the window.
    pub pan: Vec2,
    /// A turn and a tilt, in radians.
    pub turn: Vec2,
    /// Closer; 1 is by a factor of e.
    pub zoom: f32,
}

impl Steering {
    fn read(world: &egui::Response, seconds: f32) -> Self {
        let drag = |button| {
            if world.dragged_by(button) { Vec2::new(world.drag_delta().x, world.drag_delta().y) } else { Vec2::ZERO }
        };
        let (pan, turn) =
            (-drag(PointerButton::Middle) / world.ctx.viewport_rect().height(), drag(PointerButton::Secondary) * 0.006);
        let is_hovered = world.hovered();
        world.ctx.input(|input| {
            // A short press may begin and end within one slow frame.
            let held = |keys: &[Key]| f32::from(keys.iter().any(|key| input.key_down(*key) || input.key_pressed(*key)));
            let axis = |less: &[Key], more: &[Key]| (held(more) - held(less)) * seconds;
            Self {
                pan: pan
                    + Vec2::new(
                        axis(&[Key::A, Key::ArrowLeft], &[Key::D, Key::ArrowRight]),
                        axis(&[Key::W, Key::ArrowUp], &[Key::S, Key::ArrowDown]),
                    ),
                turn: turn + Vec2::new(axis(&[Key::Q], &[Key::E]) * 1.8, 0.0),
                zoom: axis(&[Key::PageDown], &[Key::PageUp]) * 1.5
                    + if is_hovered { input.smooth_scroll_delta.y * 0.003 } else { 0.0 },
            }
        })
    }
}

/// Where a ray first meets the ground, as `x` and `z`.
fn ground_point(ray: Ray3d, terrain: &Terrain) -> Option<[f32; 2]> {
    let is_below = |distance: f32| {
        let point = ray.get_point(distance);
        point.y <= terrain.height_at(point.x, point.z)
    };
    let coarse = (1..(REACH * 2.0) as u32).map(|step| step as f32 / 2.0).find(|distance| is_below(*distance))?;
    let fine = (0..=32).map(|step| coarse - 0.5 + step as f32 / 64.0).find(|distance| is_below(*distance))?;
    Some(ray.get_point(fine).xz().into())
}

fn object_under(ray: Ray3d, instances: &[Instance], library: &Library) -> Option<ObjectId> {
    let cast = RayCast3d::from_ray(ray, REACH);
    let hit = |instance: &Instance| {
        let half = Vec3::new(instance.extent[0], library.height(instance.model), instance.extent[1]) / 2.0;
        Some((
            cast.aabb_intersection_at(&Aabb3d::new(Vec3::from(instance.position) + Vec3::Y * half.y, half))?,
            instance.object,
        ))
    };
    instances.iter().filter_map(hit).min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, object)| object)
}
