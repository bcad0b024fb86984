//! `--screenshot`: waits for the first snapshot to be drawn, writes the frame and closes the window.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};

use bevy::image::ImageFormat;
use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use modstead_runtime::content::Diagnostic;

use crate::Shown;

/// Meshes take a few frames to reach the GPU, and egui a few to settle its layout.
const SETTLING_FRAMES: u32 = 8;

/// Returns where the outcome will be once the app has ended.
pub(crate) fn schedule(app: &mut App, path: PathBuf) -> Receiver<Result<(), Diagnostic>> {
    let (sender, outcome) = channel();
    app.add_systems(Update, move |mut commands: Commands, shown: Res<Shown>, mut frames: Local<u32>| {
        *frames +=
            u32::from(shown.scene.terrain.is_some() || shown.scene.cell_image.is_some() || !shown.panels.is_empty());
        if *frames == SETTLING_FRAMES {
            let (path, sender) = (path.clone(), sender.clone());
            commands.spawn(Screenshot::primary_window()).observe(
                move |captured: On<ScreenshotCaptured>, mut exit: MessageWriter<AppExit>| {
                    let failed = |cause| Diagnostic::error(format!("cannot write `{}`: {cause}", path.display()));
                    sender.send(write(captured.image.clone(), &path).map_err(failed)).ok();
                    exit.write(AppExit::Success);
                },
            );
        }
    });
    outcome
}

fn write(frame: Image, path: &Path) -> std::io::Result<()> {
    let picture = frame.try_into_dynamic().map_err(std::io::Error::other)?.to_rgb8();
    let format = ImageFormat::Png.as_image_crate_format().expect("PNG is enabled");
    modstead_runtime::write_atomically(path, |file| picture.write_to(file, format).map_err(std::io::Error::other))
}
