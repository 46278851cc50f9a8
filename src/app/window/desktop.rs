//! What only a desktop's window has: an icon, a size that is remembered, and the system's own full screen.

use bevy::{
    ecs::system::NonSendMarker,
    prelude::*,
    window::{WindowCreated, WindowMode, WindowResolution},
    winit::WINIT_WINDOWS,
};
use bevy_egui::EguiClipboard;

use crate::{
    app::{
        command::{SelectionCommand, StencilCommand},
        dispatch::Requests,
        panes::FullScreenToggled,
        preferences::Preferences,
        toasts::Toasts,
        tools::PasteWanted,
    },
    library,
    paint::{self, Look, Viewport},
    sim::{Cell, Point},
    stencil::{Bitmap, Stencil},
};

const ICON_SIDE: u32 = 64;

pub fn resolution(preferences: &Preferences) -> WindowResolution {
    preferences
        .window_size
        .map(|side| side.clamp(320, 7680))
        .into()
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (set_icon, remember_size))
        .add_observer(toggle_full_screen)
        .add_observer(paste);
}

fn paste(
    _: On<PasteWanted>,
    mut clipboard: ResMut<EguiClipboard>,
    mut requests: ResMut<Requests>,
    mut toasts: ResMut<Toasts>,
) {
    let text = clipboard.get_text().unwrap_or_default();
    let picture = text
        .is_empty()
        .then(|| arboard::Clipboard::new().ok()?.get_image().ok())
        .flatten();
    let Some(picture) = picture else {
        return requests.send(SelectionCommand::Paste(text));
    };
    if let Some(bitmap) = toasts.report(Bitmap::of_rgba(
        [picture.width, picture.height],
        &picture.bytes,
    )) {
        requests.send(StencilCommand::TakePicture(
            Stencil::of_picture(bitmap).into(),
        ));
    }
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

fn toggle_full_screen(_: On<FullScreenToggled>, mut window: Single<&mut Window>) {
    window.mode = match window.mode {
        WindowMode::Windowed => WindowMode::BorderlessFullscreen(MonitorSelection::Current),
        _ => WindowMode::Windowed,
    };
}

fn remember_size(window: Single<&Window>, mut preferences: ResMut<Preferences>) {
    if window.mode == WindowMode::Windowed && window.width() > 0.0 {
        preferences.window_size = [window.width() as u32, window.height() as u32];
    }
}
