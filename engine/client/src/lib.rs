//! The window. It draws a session's snapshots and sends back the player's inputs, and knows no mechanism.
#![expect(clippy::disallowed_methods, reason = "nothing here is part of the simulation")]

mod camera;
mod cell_image;
mod controls;
mod fluids;
mod instances;
mod models;
pub mod panels;
mod screenshot;
mod terrain;

use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::mpsc::Receiver;

use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy_egui::{EguiPlugin, EguiPrimaryContextPass};
use modstead_runtime::content::Diagnostic;
use modstead_runtime::view::Snapshot;
use modstead_runtime::{Link, Output};

use crate::panels::Notices;

/// What the window is to show.
pub struct Client {
    /// The running game.
    pub link: Link,
    /// What the game says.
    pub output: Receiver<Output>,
    /// If given, one frame is written to this PNG file and the window closes.
    pub screenshot: Option<PathBuf>,
}

#[derive(Resource)]
struct Connection {
    link: Link,
    output: Mutex<Receiver<Output>>,
}

/// The newest snapshot.
#[derive(Resource, Default, Deref)]
struct Shown(Snapshot);

impl Client {
    /// Opens the window, and returns when it closes. It must be called on the main thread.
    pub fn run(self) -> Result<(), Diagnostic> {
        let mut app = open_window(self.screenshot.is_some())?;
        app.insert_resource(Connection { link: self.link, output: Mutex::new(self.output) })
            .insert_resource(ClearColor(Color::srgb_u8(44, 48, 50)))
            .init_resource::<Shown>()
            .init_resource::<Notices>()
            .init_resource::<camera::Rig>()
            .init_resource::<models::Library>()
            .init_resource::<instances::Drawn>()
            .init_resource::<terrain::Ground>()
            .init_resource::<fluids::Surfaces>()
            .init_resource::<cell_image::Canvas>()
            .add_systems(Startup, camera::set_up)
            .add_systems(
                Update,
                (
                    receive,
                    (terrain::update, fluids::update, instances::update, cell_image::update)
                        .run_if(resource_changed::<Shown>),
                    instances::glide,
                    camera::follow,
                )
                    .chain(),
            )
            .add_systems(EguiPrimaryContextPass, controls::interface);
        let written = self.screenshot.map(|path| screenshot::schedule(&mut app, path));
        // Bevy counts Ctrl-C as an error.
        if ![AppExit::Success, AppExit::from_code(130)].contains(&app.run()) {
            return Err(Diagnostic::error("the window stopped with an error"));
        }
        written.map_or(Ok(()), |written| {
            written.try_recv().unwrap_or_else(|_| Err(Diagnostic::error("the window closed before its screenshot")))
        })
    }
}

/// Bevy reports a missing display, library or driver only by panicking while its plugins are built.
fn open_window(for_screenshot: bool) -> Result<App, Diagnostic> {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let built = panic::catch_unwind(AssertUnwindSafe(|| {
        let window = Window { title: "Modstead".into(), resolution: (1280, 720).into(), ..default() };
        let plugins = DefaultPlugins
            .set(WindowPlugin { primary_window: Some(window), ..default() })
            .set(LogPlugin { level: Level::ERROR, ..default() })
            .set(RenderPlugin { synchronous_pipeline_compilation: for_screenshot, ..default() });
        let mut app = App::new();
        app.add_plugins((plugins, EguiPlugin::default()));
        app
    }));
    panic::set_hook(usual_hook);
    built.map_err(|cause| {
        let cause = cause
            .downcast_ref::<String>()
            .map(String::as_str)
            .or_else(|| cause.downcast_ref::<&str>().copied())
            .unwrap_or_default();
        let error = match cause {
            _ if cause.contains("find a GPU") => {
                Diagnostic::error("cannot open a window: there is no graphics driver for Vulkan, Metal or DirectX 12")
            }
            _ if cause.contains("event loop") => {
                Diagnostic::error("cannot open a window: there is no display to connect to")
            }
            _ => Diagnostic::error(format!("cannot open a window: {cause}")),
        };
        error.help("`modstead run` runs the game without one")
    })
}

fn receive(connection: Res<Connection>, time: Res<Time<Real>>, mut shown: ResMut<Shown>, mut notices: ResMut<Notices>) {
    if let Some(snapshot) = connection.link.take_snapshot() {
        shown.0 = snapshot;
    }
    if let Ok(output) = connection.output.lock() {
        output.try_iter().for_each(|output| notices.add(output, time.elapsed_secs_f64()));
    }
}

fn linear(color: modstead_runtime::content::Color) -> LinearRgba {
    let [red, green, blue] = color.0;
    Color::srgb_u8(red, green, blue).into()
}

/// A byte that looks random and is fixed for each cell. A little of it keeps a wide field from looking painted.
fn speckle(cell: u32) -> u8 {
    (cell.wrapping_pow(2).wrapping_mul(0x9e37_79b9) >> 24) as u8
}
