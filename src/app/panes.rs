//! Which parts of the overlay are open, and how large it is.

use bevy::{ecs::system::SystemParam, prelude::*, state::state::StateTransitionSystems};

use super::{
    activity::Activity,
    board::View,
    command::{
        AddHandler, Command, Pane, PaneCommand, PlaybackCommand, RunCommand, SandboxCommand, Tool,
        ToolCommand,
    },
    dispatch::{AddRule, Denial, Requests},
    frame::{Frame, Stage},
    mode::Mode,
    persistence::Host,
    pointing::Pointing,
    preferences::Preferences,
    simulation::Sight,
    timings::Timings,
    toasts::Toasts,
};
use crate::platform::Venue;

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

    /// The sheet that is open, if one is.
    pub fn sheet(&self) -> Option<Pane> {
        Pane::SHEETS.into_iter().find(|&pane| self.is_open(pane))
    }

    /// Whether a screen covers the window.
    pub fn is_covered(&self) -> bool {
        Pane::SCREENS.into_iter().any(|pane| self.is_open(pane))
    }

    fn close(&mut self, pane: Pane) {
        self.0.retain(|&other| other != pane);
    }

    fn open(&mut self, pane: Pane) {
        if pane != Pane::Overlay {
            self.0
                .retain(|other| !Pane::SCREENS.contains(other) && !Pane::SHEETS.contains(other));
        }
        if matches!(pane, Pane::Studio | Pane::Story) {
            self.0 = vec![Pane::Overlay];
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
        .init_resource::<Pointing>()
        .add_systems(
            Frame,
            (follow_with_sight, keep_thumbnails_moving).in_set(Stage::Present),
        )
        .add_systems(
            StateTransition,
            close_panes_of_mode
                .run_if(state_changed::<Mode>)
                .after(StateTransitionSystems::EnterSchedules),
        )
        .add_rule(suits_venue)
        .add_observer(close_stencil_with_its_tool)
        .add_handler(handle_panes);
}

/// An embed shows the author's run, and its reader may type a letter by chance.
fn suits_venue(world: &World, command: &Command) -> Result<(), Denial> {
    let leaves_run = matches!(
        command,
        Command::Pane(
            PaneCommand::Toggle(
                Pane::Studio
                    | Pane::Gallery
                    | Pane::Shelf
                    | Pane::Search
                    | Pane::Library
                    | Pane::Palette
                    | Pane::Stencil
            ) | PaneCommand::Open(_)
                | PaneCommand::OpenStudioOn(_)
        ) | Command::Run(RunCommand::SwitchTo(_))
            | Command::Sandbox(SandboxCommand::NewWorld)
    );
    Denial::unless(!leaves_run || world.resource::<Host>().venue != Venue::Embed)
}

fn close_panes_of_mode(mut panes: ResMut<Panes>) {
    for pane in [Pane::Details, Pane::Modes, Pane::Lobby, Pane::Speed]
        .into_iter()
        .chain(Pane::OF_TOOLS)
    {
        panes.close(pane);
    }
}

fn close_stencil_with_its_tool(command: On<ToolCommand>, mut panes: ResMut<Panes>) {
    if matches!(*command, ToolCommand::Choose(tool) if tool != Tool::Stencil) {
        panes.close(Pane::Stencil);
    }
}

fn follow_with_sight(panes: Res<Panes>, mode: Res<State<Mode>>, mut sight: ResMut<Sight>) {
    *sight = if mode.shows_board() && !panes.is_open(Pane::Story) {
        Sight::Shown
    } else {
        Sight::Hidden
    };
}

fn keep_thumbnails_moving(panes: Res<Panes>, mut activity: ResMut<Activity>) {
    if [Pane::Gallery, Pane::Palette, Pane::Stencil]
        .into_iter()
        .any(|pane| panes.is_open(pane))
    {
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
    pointing: Res<'w, Pointing>,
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
            // A finger gets a button instead.
            if *around.pointing == Pointing::Mouse
                && !std::mem::replace(&mut *has_explained_hiding, true)
            {
                around.toasts.tell("Press H to bring the overlay back.");
            }
        }
        PaneCommand::Toggle(Pane::Overlay) => panes.open(Pane::Overlay),
        PaneCommand::Toggle(pane) if panes.is_open(pane) => panes.close(pane),
        PaneCommand::Toggle(pane) | PaneCommand::Open(pane) => {
            panes.open(pane);
            if pane == Pane::Stencil {
                around.requests.send(ToolCommand::Choose(Tool::Stencil));
            }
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
