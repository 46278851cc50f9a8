//! The keyboard. Which key does what is in `command`.

use bevy_egui::egui::{self, Event};

use super::{
    overlay::Overlay,
    panels::{KeyMeaning, Panels},
    story, studio,
};
use crate::app::{
    command::{Command, HistoryCommand, Keys, SelectionCommand, Shortcut},
    story::Reader,
    studio::Studio,
};

fn command_for(keys: Keys, overlay: &Overlay) -> Option<(Command, Shortcut)> {
    let meaning = match overlay.find::<Studio>() {
        _ if overlay.find::<Reader>().is_some() => story::key_meaning(keys),
        Some(_) => KeyMeaning::Usual,
        None => (Panels::of(overlay).key_meaning)(overlay, keys),
    };
    match meaning {
        KeyMeaning::Usual => {}
        KeyMeaning::Nothing => return None,
        KeyMeaning::Sends(command) => return Some((command, Shortcut::Once(keys))),
    }
    Command::with_shortcuts().into_iter().find_map(|command| {
        let is_own = |shortcut: &Shortcut| {
            [Shortcut::Once(keys), Shortcut::Repeating(keys)].contains(shortcut)
        };
        let shortcut = command.help().shortcuts.into_iter().find(is_own)?;
        Some((command, shortcut))
    })
}

fn send(overlay: &Overlay, command: impl Into<Command>) {
    let command = command.into();
    let meant = match overlay.find() {
        Some(open) => studio::translated(command, open),
        None => Some(command),
    };
    meant.into_iter().for_each(|command| overlay.send(command));
}

pub fn read(context: &egui::Context, overlay: &Overlay) {
    if context.egui_wants_keyboard_input() {
        return;
    }
    if overlay.find::<Studio>().is_none() && overlay.find::<Reader>().is_none() {
        (Panels::of(overlay).read_held_keys)(context, overlay);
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
                let found = command_for(keys, overlay).or_else(|| {
                    command_for(
                        Keys {
                            shift: false,
                            ..keys
                        },
                        overlay,
                    )
                });
                match found {
                    Some((command, Shortcut::Repeating(_))) if repeat => send(overlay, command),
                    Some((command, _)) if !repeat => {
                        overlay.send(HistoryCommand::EndGesture);
                        send(overlay, command);
                    }
                    _ => {}
                }
            }
            Event::Copy => send(overlay, SelectionCommand::Copy),
            Event::Cut => send(overlay, SelectionCommand::Cut),
            Event::Paste(text) => send(overlay, SelectionCommand::Paste(text)),
            _ => {}
        }
    }
}
