//! The real window: the engine's plugins, its size and icon, full screen, and resting when idle.

mod controls;
#[cfg(not(browser))]
mod display;
mod input;
#[cfg(browser)]
mod page;

use std::time::Duration;

use bevy::{
    asset::AssetEventSystems,
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    ecs::system::NonSendMarker,
    log::{Level, LogPlugin},
    prelude::*,
    window::{WindowCreated, WindowMode},
    winit::{UpdateMode, WINIT_WINDOWS, WinitSettings},
};
use bevy_egui::{EguiContext, EguiPlugin, EguiPostUpdateSet, EguiPrimaryContextPass, egui};
#[cfg(not(browser))]
pub use display::obstacle;

use super::{
    activity::Activity, command::Command, persistence::Host, preferences::Preferences,
    simulation::Playback, ui,
};
use crate::{
    library,
    paint::{self, Look, Viewport},
    platform::Venue,
    sim::{Cell, Point},
};

/// An idle window still wakes this often, to save and to notice Ctrl-C or a file that a page was handed.
const IDLE_WAIT: Duration = Duration::from_millis(if cfg!(browser) { 300 } else { 1000 });
const ICON_SIDE: u32 = 64;

pub fn plugin(app: &mut App) {
    let [width, height] = app.world().resource::<Preferences>().window_size;
    let window = Window {
        title: "Uprising".to_owned(),
        name: Some("uprising".to_owned()),
        resolution: (width.clamp(320, 7680), height.clamp(320, 7680)).into(),
        canvas: Some("#board".to_owned()),
        fit_canvas_to_parent: true,
        // Taking the focus would scroll an article to its frame.
        focused: app.world().resource::<Host>().venue != Venue::Embed,
        // Or a page could never be pasted into. It holds back the browser's own shortcuts itself.
        prevent_default_event_handling: false,
        ..default()
    };
    let engine = DefaultPlugins
        .set(WindowPlugin {
            primary_window: Some(window),
            ..default()
        })
        .set(LogPlugin {
            level: Level::ERROR,
            ..default()
        })
        .set(ImagePlugin::default_nearest())
        .disable::<bevy::state::app::StatesPlugin>();
    #[cfg(not(browser))]
    let engine = engine.disable::<bevy::app::TerminalCtrlCHandlerPlugin>();
    #[cfg(browser)]
    app.add_plugins(page::plugin);
    app.add_plugins((
        engine,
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
    .add_systems(Update, (set_icon, remember_size, follow_look))
    .add_systems(Last, rest_when_idle)
    .add_observer(toggle_full_screen);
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

fn set_icon(mut created: MessageReader<WindowCreated>, _main_thread: NonSendMarker) {
    for &WindowCreated { window } in created.read() {
        let Ok(glider) = library::find("glider") else {
            return;
        };
        let mut cells = (*glider.cells).clone();
        cells.add_cell(Point::new(0, 0), Cell::Red);
        let picture = paint::thumbnail(
            &cells,
            Viewport {
                width: ICON_SIDE,
                height: ICON_SIDE,
            },
            &Look::flat(),
        );
        let icon = winit::window::Icon::from_rgba(picture.into_bytes(), ICON_SIDE, ICON_SIDE).ok();
        WINIT_WINDOWS.with_borrow(|windows| {
            if let Some(window) = windows.get_window(window) {
                window.set_window_icon(icon);
            }
        });
    }
}

fn toggle_full_screen(command: On<Command>, mut window: Single<&mut Window>) {
    if let Command::ToggleFullScreen = *command {
        window.mode = match window.mode {
            WindowMode::Windowed => WindowMode::BorderlessFullscreen(MonitorSelection::Current),
            _ => WindowMode::Windowed,
        };
    }
}

fn remember_size(window: Single<&Window>, mut preferences: ResMut<Preferences>) {
    if !cfg!(browser) && window.mode == WindowMode::Windowed && window.width() > 0.0 {
        preferences.window_size = [window.width() as u32, window.height() as u32];
    }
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
