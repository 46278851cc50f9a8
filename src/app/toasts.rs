//! Messages to the player.

use std::{fmt::Display, path::PathBuf};

use bevy::prelude::*;

use super::{
    activity::Activity,
    command::{Command, HistoryCommand},
    events::WorldEvent,
    frame::{Frame, Stage},
    mode::Mode,
};
use crate::words::printable;

const MAX_TOASTS: usize = 3;
const SECONDS_TO_READ: f64 = 5.0;
const SECONDS_TO_DECIDE: f64 = 15.0;

#[derive(Clone)]
pub enum Tone {
    Plain,
    Error,
    /// With a button that sends a command.
    Offer {
        label: &'static str,
        command: Command,
    },
    /// With buttons that open this file.
    File(PathBuf),
}

pub struct Toast {
    pub id: u64,
    pub text: String,
    pub tone: Tone,
    shown: Option<Showing>,
}

/// When and where a toast first showed.
#[derive(Clone, Copy)]
struct Showing {
    since: f64,
    mode: Mode,
}

#[derive(Resource, Default)]
pub struct Toasts {
    toasts: Vec<Toast>,
    last_id: u64,
}

impl Toasts {
    pub fn all(&self) -> &[Toast] {
        &self.toasts
    }

    fn push(&mut self, text: impl Display, tone: Tone) -> u64 {
        let text = printable(&format!("{text:#}"));
        self.toasts.retain(|toast| toast.text != text);
        self.last_id += 1;
        self.toasts.push(Toast {
            id: self.last_id,
            text,
            tone,
            shown: None,
        });
        self.toasts
            .drain(..self.toasts.len().saturating_sub(MAX_TOASTS));
        self.last_id
    }

    pub fn tell(&mut self, text: impl Display) {
        self.push(text, Tone::Plain);
    }

    pub fn tell_of_file(&mut self, text: impl Display, path: PathBuf) {
        self.push(text, Tone::File(path));
    }

    pub fn warn_of(&mut self, warnings: &[String]) {
        for warning in warnings {
            self.complain(format_args!("Note: {warning}."));
        }
    }

    /// Returns its id, to dismiss it when it no longer holds.
    pub fn offer(&mut self, text: impl Display, command: impl Into<Command>) -> u64 {
        let command = command.into();
        let label = match command {
            Command::History(HistoryCommand::Undo) => "Undo that",
            _ => command.help().label,
        };
        self.offer_as(text, label, command)
    }

    /// The same, with words of its own on the button.
    pub fn offer_as(
        &mut self,
        text: impl Display,
        label: &'static str,
        command: impl Into<Command>,
    ) -> u64 {
        self.push(
            text,
            Tone::Offer {
                label,
                command: command.into(),
            },
        )
    }

    /// Returns its id, to dismiss it when it no longer holds.
    pub fn complain(&mut self, text: impl Display) -> u64 {
        self.push(text, Tone::Error)
    }

    pub fn dismiss(&mut self, id: u64) {
        self.toasts.retain(|toast| toast.id != id);
    }

    /// Shows an error, or hands on the value.
    pub fn report<T>(&mut self, result: Result<T, impl Display>) -> Option<T> {
        result.map_err(|error| self.complain(error)).ok()
    }
}

/// `Toasts::report`, for a system that has the whole world.
pub fn report<T>(world: &mut World, result: Result<T, impl Display>) -> Option<T> {
    world.resource_mut::<Toasts>().report(result)
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Toasts>()
        .add_systems(Frame, (withdraw_edits, age).chain().after(Stage::Keep));
}

/// An offer to change one run must not change the next. One that has not been shown yet is about the new run.
fn withdraw_edits(mut toasts: ResMut<Toasts>, mut events: MessageReader<WorldEvent>) {
    if WorldEvent::has_run_changed(&mut events) {
        toasts.toasts.retain(|toast| match toast.tone {
            Tone::Offer {
                command: Command::Edit(_) | Command::Ground(_),
                ..
            } => toast.shown.is_none(),
            _ => true,
        });
    }
}

/// A toast goes when it has been read, or when the player leaves for another mode.
fn age(
    mut toasts: ResMut<Toasts>,
    mut activity: ResMut<Activity>,
    mode: Res<State<Mode>>,
    time: Res<Time<Real>>,
) {
    let now = time.elapsed_secs_f64();
    let latest = toasts.toasts.last().map(|toast| toast.id);
    toasts.toasts.retain_mut(|toast| {
        let is_new = toast.shown.is_none();
        let shown = toast.shown.get_or_insert(Showing {
            since: now,
            mode: **mode,
        });
        // A small screen shows only the latest, so an error or an offer waits for its turn.
        if Some(toast.id) != latest && !matches!(toast.tone, Tone::Plain) {
            shown.since = now;
        }
        let seconds = match toast.tone {
            Tone::Plain => SECONDS_TO_READ,
            Tone::Error | Tone::Offer { .. } | Tone::File(_) => SECONDS_TO_DECIDE,
        };
        let stays = now - shown.since < seconds && shown.mode == **mode;
        if is_new || !stays {
            activity.keep_awake();
        }
        stays
    });
}
