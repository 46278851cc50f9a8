//! The real window: the engine's plugins, the overlay, and resting when idle.

mod controls;
#[cfg(not(browser))]
mod desktop;
#[cfg(not(browser))]
mod display;
mod engine;
mod input;
#[cfg(browser)]
mod page;

use std::time::Duration;

use bevy::{
    asset::AssetEventSystems,
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    ecs::system::NonSendMarker,
    prelude::*,
    winit::{UpdateMode, WINIT_WINDOWS, WinitSettings},
};
use bevy_egui::{EguiContext, EguiPlugin, EguiPostUpdateSet, EguiPrimaryContextPass, egui};
#[cfg(not(browser))]
pub use display::obstacle;

use super::{
    activity::Activity, persistence::Host, preferences::Preferences, simulation::Playback, ui,
};
use crate::platform::Venue;

/// An idle window still wakes this often, to save and to notice Ctrl-C or a file that a page was handed.
const IDLE_WAIT: Duration = Duration::from_millis(if cfg!(browser) { 300 } else { 1000 });

pub fn plugin(app: &mut App) {
    #[cfg(browser)]
    let resolution = page::resolution();
    #[cfg(not(browser))]
    let resolution = desktop::resolution(app.world().resource::<Preferences>());
    let window = Window {
        title: "Uprising".to_owned(),
        name: Some("uprising".to_owned()),
        resolution,
        canvas: Some("#board".to_owned()),
        fit_canvas_to_parent: true,
        // Taking the focus would scroll an article to its frame.
        focused: app.world().resource::<Host>().venue != Venue::Embed,
        // Or a page could never be pasted into. It holds back the browser's own shortcuts itself.
        prevent_default_event_handling: false,
        ..default()
    };
    engine::add(app, window);
    app.add_plugins((
        #[cfg(browser)]
        page::plugin,
        #[cfg(not(browser))]
        desktop::plugin,
        EguiPlugin::default(),
        super::board::lit_cells::shader_plugin,
        input::plugin,
        controls::plugin,
    ))
    // Otherwise a picture that the overlay has just changed is missing for a frame.
    .configure_sets(
        PostUpdate,
        EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems),
    )
    .add_systems(Startup, spawn_camera)
    .add_systems(EguiPrimaryContextPass, show_overlay)
    .add_systems(Update, follow_look)
    .add_systems(Last, rest_when_idle);
}

fn spawn_camera(mut commands: Commands) {
    commands.spawn((
        Camera2d,
        Msaa::Off,
        Tonemapping::None,
        DebandDither::Disabled,
    ));
}

fn show_overlay(world: &mut World, contexts: &mut QueryState<&mut EguiContext>) {
    // There is no context in the frame after the window has closed.
    let Ok(mut context) = contexts.single_mut(world) else {
        return;
    };
    let context = context.get_mut().clone();
    let builder = egui::UiBuilder::new()
        .layer_id(egui::LayerId::background())
        .max_rect(context.viewport_rect());
    ui::show(&mut egui::Ui::new(context, "window".into(), builder), world);
}

fn follow_look(preferences: Res<Preferences>, mut clear: ResMut<ClearColor>) {
    let [red, green, blue] = preferences.look.colours().backdrop.0;
    clear.0 = Color::srgb_u8(red, green, blue);
}

fn rest_when_idle(
    window: Single<Entity, With<Window>>,
    activity: Res<Activity>,
    mut playback: ResMut<Playback>,
    mut winit: ResMut<WinitSettings>,
    _main_thread: NonSendMarker,
) {
    // Wayland never tells.
    let is_minimised =
        WINIT_WINDOWS.with_borrow(|windows| windows.get_window(*window)?.is_minimized());
    playback.is_unseen = is_minimised == Some(true);
    let mode = if activity.is_busy() && !playback.is_unseen {
        UpdateMode::Continuous
    } else {
        UpdateMode::reactive_low_power(IDLE_WAIT)
    };
    winit.focused_mode = mode;
    winit.unfocused_mode = mode;
}
