//! Which parts of the overlay are open, and how large it is.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    activity::Activity,
    board::View,
    command::{AddHandler, Pane, PaneCommand, PlaybackCommand, Tool, ToolCommand},
    dispatch::Requests,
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
        self.close(Pane::Shelf);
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

/// The real window observes this, since only it has a screen to fill.
#[derive(Event)]
pub struct FullScreenToggled;

pub fn plugin(app: &mut App) {
    app.insert_resource(Panes(vec![Pane::Overlay]))
        .add_systems(Frame, keep_thumbnails_moving.in_set(Stage::Present))
        .add_handler(handle_panes);
}

fn keep_thumbnails_moving(panes: Res<Panes>, mut activity: ResMut<Activity>) {
    if panes.is_open(Pane::Gallery) {
        activity.keep_awake();
    }
}

/// What the panes' commands reach besides the panes.
#[derive(SystemParam)]
struct Surroundings<'w, 's> {
    preferences: ResMut<'w, Preferences>,
    timings: ResMut<'w, Timings>,
    toasts: ResMut<'w, Toasts>,
    requests: ResMut<'w, Requests>,
    view: Res<'w, View>,
    commands: Commands<'w, 's>,
}

fn handle_panes(
    In(command): In<PaneCommand>,
    mut panes: ResMut<Panes>,
    mut around: Surroundings,
    mut has_explained_hiding: Local<bool>,
) {
    let zoom = around.view.place.zoom;
    match command {
        PaneCommand::Toggle(Pane::Timings) => around.timings.toggle(),
        PaneCommand::Toggle(Pane::Overlay) if panes.is_open(Pane::Overlay) => {
            panes.close(Pane::Overlay);
            if !std::mem::replace(&mut *has_explained_hiding, true) {
                around.toasts.tell("Press H to bring the overlay back.");
            }
        }
        PaneCommand::Toggle(Pane::Overlay) => panes.open(Pane::Overlay),
        PaneCommand::Toggle(pane) if panes.is_open(pane) => panes.close(pane),
        PaneCommand::Toggle(pane) => {
            panes.open(pane);
            around.requests.send(PlaybackCommand::LookAway);
        }
        PaneCommand::Close(pane) => panes.close(pane),
        PaneCommand::OpenStudioOn(_) => panes.open(Pane::Studio),
        PaneCommand::Escape => {
            panes.0 = vec![Pane::Overlay];
            around.requests.send(PlaybackCommand::LookAway);
            around.requests.send(ToolCommand::Choose(Tool::Revolution));
        }
        PaneCommand::ToggleFullScreen => around.commands.trigger(FullScreenToggled),
        PaneCommand::LargerOverlay => around.preferences.set_zoom(zoom + ZOOM_STEP),
        PaneCommand::SmallerOverlay => around.preferences.set_zoom(zoom - ZOOM_STEP),
        PaneCommand::UsualOverlay => around.preferences.set_zoom(1.0),
    }
}
