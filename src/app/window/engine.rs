//! The parts of Bevy that the window uses. Its default list has more, which every frame and every download would pay for.

use bevy::{
    a11y::AccessibilityPlugin,
    camera::CameraPlugin,
    core_pipeline::CorePipelinePlugin,
    diagnostic::FrameCountPlugin,
    input::InputPlugin,
    mesh::MeshPlugin,
    prelude::*,
    render::{RenderApp, RenderPlugin},
    sprite::SpritePlugin,
    sprite_render::SpriteRenderPlugin,
    time::TimePlugin,
    winit::WinitPlugin,
};

use crate::app::frame::run_in_turn;

/// Bevy's panic handler is left out, since it would take the place of the one that tells a page what went wrong.
pub fn add(app: &mut App, window: Window) {
    #[cfg(not(browser))]
    app.add_plugins(bevy::log::LogPlugin {
        level: bevy::log::Level::ERROR,
        ..default()
    });
    app.add_plugins((
        TaskPoolPlugin::default(),
        FrameCountPlugin,
        TimePlugin,
        TransformPlugin,
        InputPlugin,
        WindowPlugin {
            primary_window: Some(window),
            ..default()
        },
        AccessibilityPlugin,
        AssetPlugin::default(),
        WinitPlugin::default(),
    ))
    .add_plugins((
        RenderPlugin::default(),
        ImagePlugin::default_nearest(),
        MeshPlugin,
        CameraPlugin,
        #[cfg(not(browser))]
        bevy::render::pipelined_rendering::PipelinedRenderingPlugin,
        CorePipelinePlugin,
        SpritePlugin,
        SpriteRenderPlugin,
        SystemsInTurn,
    ));
}

struct SystemsInTurn;

impl Plugin for SystemsInTurn {
    fn build(&self, _: &mut App) {}

    /// By now every plugin has made its schedules.
    fn finish(&self, app: &mut App) {
        run_in_turn(app.world_mut());
        // macOS makes a surface only on the main thread, and only the other executor can send a system there.
        if let Some(renderer) = app.get_sub_app_mut(RenderApp)
            && !cfg!(target_os = "macos")
        {
            run_in_turn(renderer.world_mut());
        }
    }
}
