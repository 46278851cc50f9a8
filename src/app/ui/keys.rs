//! The keyboard. Which key does what is in `command`.

use bevy_egui::egui::{self, Event, Key};

use super::{game::Game, studio};
use crate::{
    app::{
        command::{Command, Keys, Shortcut},
        mode::Mode,
        modes::tides::Contest,
        simulation::Playback,
        studio::Studio,
    },
    paint::Spot,
};

/// Cells a second, and a third of that with Shift.
const STEERING_SPEED: f64 = 55.0;

fn is_steering(game: &Game) -> bool {
    game.mode() == Mode::Tides
        && !game.get::<Contest>().game.is_over()
        && game.find::<Studio>().is_none()
}

/// In a game of Tides the aim glides while keys are held. A tap within one frame counts too.
fn steer(context: &egui::Context, game: &Game) {
    let by = context.input(|input| {
        let held = |keys: [Key; 2]| {
            f64::from(
                keys.iter()
                    .any(|&key| input.key_down(key) || input.key_pressed(key)),
            )
        };
        let care = if input.modifiers.shift { 3.0 } else { 1.0 };
        let cells = STEERING_SPEED / care * f64::from(input.stable_dt.min(0.1));
        (!input.modifiers.command).then(|| Spot {
            x: cells * (held([Key::ArrowRight, Key::D]) - held([Key::ArrowLeft, Key::A])),
            y: cells * (held([Key::ArrowDown, Key::S]) - held([Key::ArrowUp, Key::W])),
        })
    });
    if let Some(by) = by.filter(|&by| by != Spot::default()) {
        game.send(Command::Steer(by));
    }
}

fn command_for(keys: Keys, game: &Game) -> Option<(Command, Shortcut)> {
    let mut commands = Command::with_shortcuts();
    if is_steering(game) {
        if keys == Keys::plain(Key::Enter) {
            return Some((Command::StrikeAtAim, Shortcut::Once(keys)));
        }
        commands.retain(|command| !matches!(command, Command::Nudge(_) | Command::Choose(_)));
        if game.get::<Playback>().is_playing() {
            // Its key is one of those that steer.
            commands.retain(|command| !matches!(command, Command::ToggleMute));
        }
        commands.extend((0..3).map(Command::TakeOffer));
    }
    commands.into_iter().find_map(|command| {
        let is_own = |shortcut: &Shortcut| {
            [Shortcut::Once(keys), Shortcut::Repeating(keys)].contains(shortcut)
        };
        let shortcut = command.help().shortcuts.into_iter().find(is_own)?;
        Some((command, shortcut))
    })
}

fn send(game: &Game, command: Command) {
    let meant = match game.find() {
        Some(open) => studio::translated(command, open),
        None => Some(command),
    };
    meant.into_iter().for_each(|command| game.send(command));
}

pub fn read(context: &egui::Context, game: &Game) {
    if context.egui_wants_keyboard_input() {
        return;
    }
    if is_steering(game) {
        steer(context, game);
    }
    for event in context.input(|input| input.events.clone()) {
        match event {
            Event::Key {
                key,
                pressed: true,
                repeat,
                modifiers,
                ..
            } => {
                let keys = Keys::pressed(key, modifiers);
                // Some keyboards need Shift for a digit or a sign.
                let found = command_for(keys, game).or_else(|| {
                    command_for(
                        Keys {
                            shift: false,
                            ..keys
                        },
                        game,
                    )
                });
                match found {
                    Some((command, Shortcut::Repeating(_))) if repeat => send(game, command),
                    Some((command, _)) if !repeat => {
                        game.send(Command::EndGesture);
                        send(game, command);
                    }
                    _ => {}
                }
            }
            Event::Copy => send(game, Command::Copy),
            Event::Cut => send(game, Command::Cut),
            Event::Paste(text) => send(game, Command::Paste(text)),
            _ => {}
        }
    }
}
