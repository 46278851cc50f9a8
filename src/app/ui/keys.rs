//! The keyboard. Which key does what is in `command`.

use bevy_egui::egui::{self, Event};

use super::game::Game;
use crate::app::command::{Command, Keys, Shortcut};

fn command_for(keys: Keys) -> Option<(Command, Shortcut)> {
    Command::with_shortcuts().into_iter().find_map(|command| {
        let is_own = |shortcut: &Shortcut| {
            [Shortcut::Once(keys), Shortcut::Repeating(keys)].contains(shortcut)
        };
        let shortcut = command.help().shortcuts.into_iter().find(is_own)?;
        Some((command, shortcut))
    })
}

pub fn read(context: &egui::Context, game: &Game) {
    if context.egui_wants_keyboard_input() {
        return;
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
                let found = command_for(keys).or_else(|| {
                    command_for(Keys {
                        shift: false,
                        ..keys
                    })
                });
                match found {
                    Some((command, Shortcut::Repeating(_))) if repeat => game.send(command),
                    Some((command, _)) if !repeat => {
                        game.send(Command::EndGesture);
                        game.send(command);
                    }
                    _ => {}
                }
            }
            Event::Copy => game.send(Command::Copy),
            Event::Cut => game.send(Command::Cut),
            Event::Paste(text) => game.send(Command::Paste(text)),
            _ => {}
        }
    }
}
