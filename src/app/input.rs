//! Mends the input that bevy_egui hands to the overlay.

use bevy::{input::keyboard::Key, prelude::*, window::WindowEvent};
use bevy_egui::{
    EguiInput, EguiInputSet, EguiPreUpdateSet,
    egui::{self, Event},
    input::ModifierKeysState,
};

pub fn plugin(app: &mut App) {
    let chords = keep_chords
        .after(EguiInputSet::InitReading)
        .before(EguiInputSet::FocusContext);
    let events = (drop_repeated_modifiers, recognise_paste)
        .after(EguiPreUpdateSet::ProcessInput)
        .before(EguiPreUpdateSet::BeginPass);
    app.add_systems(
        PreUpdate,
        (chords.in_set(EguiPreUpdateSet::ProcessInput), events),
    );
}

/// bevy_egui gives every press the modifiers that are down at the end of its frame, so a quick Ctrl+Z in a slow
/// frame would be a plain Z. This gives it those that were down at the frame's last press.
fn keep_chords(
    mut events: MessageReader<WindowEvent>,
    mut reported: ResMut<ModifierKeysState>,
    mut held: Local<ModifierKeysState>,
) {
    let mut at_last_press = None;
    for event in events.read() {
        match event {
            WindowEvent::KeyboardFocusLost(_) => *held = default(),
            WindowEvent::KeyboardInput(input) => {
                match (&input.logical_key, input.state.is_pressed()) {
                    (Key::Shift, is_down) => held.shift = is_down,
                    (Key::Control, is_down) => held.ctrl = is_down,
                    (Key::Alt, is_down) => held.alt = is_down,
                    (Key::Super | Key::Meta, is_down) => held.win = is_down,
                    (_, true) => at_last_press = Some(*held),
                    (_, false) => {}
                }
            }
            WindowEvent::MouseButtonInput(input) if input.state.is_pressed() => {
                at_last_press = Some(*held)
            }
            WindowEvent::MouseWheel(_) => at_last_press = Some(*held),
            _ => {}
        }
    }
    let ModifierKeysState {
        shift,
        ctrl,
        alt,
        win,
        ..
    } = at_last_press.unwrap_or(*held);
    (reported.shift, reported.ctrl, reported.alt, reported.win) = (shift, ctrl, alt, win);
}

/// bevy_egui reports the modifier keys in every frame, and egui asks for another frame after any event.
/// Together they would never let the window rest.
fn drop_repeated_modifiers(mut input: Single<&mut EguiInput>, mut known: Local<egui::Modifiers>) {
    input.events.retain(|event| match *event {
        Event::ModifiersChanged(modifiers) => {
            std::mem::replace(&mut *known, modifiers) != modifiers
        }
        _ => true,
    });
}

/// bevy_egui reports the clipboard as typed text, straight after the Ctrl+V.
fn recognise_paste(mut input: Single<&mut EguiInput>) {
    let mut follows_paste_key = false;
    for event in &mut input.events {
        if let (Event::Text(text), true) = (&mut *event, follows_paste_key) {
            *event = Event::Paste(std::mem::take(text));
        }
        follows_paste_key = matches!(event, Event::Key { key: egui::Key::V, pressed: true, modifiers, .. } if modifiers.command);
    }
}
