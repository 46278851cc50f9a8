//! Which parts of the overlay are open, and how large it is.

use bevy::prelude::*;

use super::{
    activity::Activity,
    board::View,
    command::{Command, Pane},
    frame::{Frame, Stage},
    preferences::Preferences,
    timings::Timings,
    toasts::Toasts,
};

const ZOOM_STEP: f32 = 0.1;

#[derive(Resource)]
pub struct Panes(Vec<Pane>);

impl Panes {
    pub fn is_open(&self, pane: Pane) -> bool {
        self.0.contains(&pane)
    }

    pub fn shows_only_overlay(&self) -> bool {
        self.0 == [Pane::Overlay]
    }

    /// Whether no window or sheet lies over the board.
    pub fn leaves_board_clear(&self) -> bool {
        self.0.iter().all(|&pane| pane == Pane::Overlay)
    }

    fn close(&mut self, pane: Pane) {
        self.0.retain(|&other| other != pane);
    }

    fn open(&mut self, pane: Pane) {
        // Each of these covers the window, and would hide whatever opens next.
        self.close(Pane::Gallery);
        self.close(Pane::Search);
        if pane == Pane::Studio {
            self.0 = vec![Pane::Overlay];
        }
        // These are two ways into one window.
        if matches!(pane, Pane::Help | Pane::Keys) {
            self.0
                .retain(|other| !matches!(other, Pane::Help | Pane::Keys));
        }
        if !self.is_open(pane) {
            self.0.push(pane);
        }
    }
}

pub fn plugin(app: &mut App) {
    app.insert_resource(Panes(vec![Pane::Overlay]))
        .add_systems(Frame, keep_thumbnails_moving.in_set(Stage::Present))
        .add_observer(obey);
}

fn keep_thumbnails_moving(panes: Res<Panes>, mut activity: ResMut<Activity>) {
    if panes.is_open(Pane::Gallery) {
        activity.keep_awake();
    }
}

fn obey(
    command: On<Command>,
    mut panes: ResMut<Panes>,
    mut preferences: ResMut<Preferences>,
    mut timings: ResMut<Timings>,
    mut toasts: ResMut<Toasts>,
    view: Res<View>,
    mut has_explained_hiding: Local<bool>,
) {
    if let Command::Toggle(Pane::Overlay) = *command
        && panes.is_open(Pane::Overlay)
        && !*has_explained_hiding
    {
        *has_explained_hiding = true;
        toasts.tell("Press H to bring the overlay back.");
    }
    match *command {
        Command::Toggle(Pane::Timings) => timings.toggle(),
        Command::Toggle(pane) if panes.is_open(pane) => panes.close(pane),
        Command::Toggle(pane) => panes.open(pane),
        Command::Close(pane) => panes.close(pane),
        Command::OpenWorld(_) => panes.close(Pane::Gallery),
        Command::OpenStudioOn(_) => panes.open(Pane::Studio),
        Command::Escape => panes.0 = vec![Pane::Overlay],
        Command::LargerOverlay => preferences.set_zoom(view.place.zoom + ZOOM_STEP),
        Command::SmallerOverlay => preferences.set_zoom(view.place.zoom - ZOOM_STEP),
        Command::UsualOverlay => preferences.set_zoom(1.0),
        _ => {}
    }
}
