//! The window itself: its size and icon, full screen, resting when idle, and closing in good order.

use std::time::Duration;

use bevy::{
    ecs::system::NonSendMarker,
    prelude::*,
    window::{ExitSystems, WindowCreated, WindowMode},
    winit::{UpdateMode, WINIT_WINDOWS, WinitSettings},
};

use super::{
    Grid, Overlay,
    ui::{Play, Preferences},
};
use crate::{
    library,
    paint::{self, Look, Viewport},
    sim::Cell,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (set_icon, follow_overlay))
        .add_systems(Last, (rest_when_idle, finish.after(ExitSystems)));
}

/// An idle window still wakes this often, to save and to notice Ctrl-C.
const IDLE_WAIT: Duration = Duration::from_secs(1);

pub fn describe(preferences: &Preferences) -> Window {
    let [width, height] = preferences.window_size.map(|side| side.clamp(320, 7680));
    Window {
        title: "Uprising".to_owned(),
        name: Some("uprising".to_owned()),
        resolution: (width, height).into(),
        ..default()
    }
}

fn set_icon(mut created: MessageReader<WindowCreated>, _main_thread: NonSendMarker) {
    const SIDE: u32 = 64;
    for &WindowCreated { window } in created.read() {
        let Ok(glider) = library::find("glider") else {
            return;
        };
        let mut cells = (*glider.cells).clone();
        cells.add_cell(crate::sim::Point::new(0, 0), Cell::Red);
        let pixels = paint::thumbnail(
            &cells,
            Viewport {
                width: SIDE,
                height: SIDE,
            },
            &Look::default(),
        )
        .into_bytes();
        let icon = winit::window::Icon::from_rgba(pixels, SIDE, SIDE).ok();
        WINIT_WINDOWS.with_borrow(|windows| {
            windows
                .get_window(window)
                .map(|window| window.set_window_icon(icon))
        });
    }
}

fn follow_overlay(mut window: Single<&mut Window>, mut overlay: ResMut<Overlay>) {
    let is_windowed = window.mode == WindowMode::Windowed;
    if std::mem::take(&mut overlay.toggles_full_screen) {
        window.mode = if is_windowed {
            WindowMode::BorderlessFullscreen(MonitorSelection::Current)
        } else {
            WindowMode::Windowed
        };
    } else if is_windowed && window.width() > 0.0 {
        overlay.preferences.window_size = [window.width(), window.height()].map(|side| side as u32);
    }
}

fn rest_when_idle(
    window: Single<Entity, With<Window>>,
    grid: Res<Grid>,
    mut overlay: ResMut<Overlay>,
    mut winit: ResMut<WinitSettings>,
    _main_thread: NonSendMarker,
) {
    let is_minimised = WINIT_WINDOWS.with_borrow(|windows| {
        windows
            .get_window(*window)
            .and_then(|window| window.is_minimized())
    });
    overlay.transport.is_unseen = is_minimised == Some(true);
    let is_busy = !overlay.transport.is_unseen && (overlay.is_busy() || grid.is_seeking());
    let mode = if is_busy {
        UpdateMode::Continuous
    } else {
        UpdateMode::reactive_low_power(IDLE_WAIT)
    };
    winit.focused_mode = mode;
    winit.unfocused_mode = mode;
}

fn finish(mut exits: MessageReader<AppExit>, mut grid: ResMut<Grid>, mut overlay: ResMut<Overlay>) {
    if exits.read().count() > 0 {
        Play {
            session: &mut grid,
            state: &mut overlay,
        }
        .finish();
    }
}
