//! The parts of Bevy that the window uses. Its default list has more, which every frame and every download would pay for.

use bevy::{
    a11y::AccessibilityPlugin,
    camera::CameraPlugin,
    core_pipeline::CorePipelinePlugin,
    diagnostic::FrameCountPlugin,
    ecs::schedule::SingleThreadedExecutor,
    input::InputPlugin,
    mesh::MeshPlugin,
    prelude::*,
    render::{RenderApp, RenderPlugin},
    sprite::SpritePlugin,
    sprite_render::SpriteRenderPlugin,
    time::TimePlugin,
    winit::WinitPlugin,
};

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

/// Runs each schedule's systems one after another. They are many and brief, so handing them to threads takes longer than they do.
struct SystemsInTurn;

fn run_in_turn(world: &mut World) {
    for (_, schedule) in world.resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
}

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
