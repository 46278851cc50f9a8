//! Mends the input that bevy_egui hands to the overlay.

use bevy::{input::keyboard::Key, prelude::*, window::WindowEvent};
use bevy_egui::{
    EguiContext, EguiInput, EguiInputSet, EguiPreUpdateSet,
    egui::{self, Event},
    input::ModifierKeysState,
};

use crate::app::tools::PasteWanted;

pub fn plugin(app: &mut App) {
    let chords = keep_chords
        .after(EguiInputSet::InitReading)
        .before(EguiInputSet::FocusContext);
    let events = (
        drop_repeated_modifiers,
        recognise_paste,
        scale_touchpad,
        report_leaving,
    )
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
    reported.shift = shift;
    reported.ctrl = ctrl;
    reported.alt = alt;
    reported.win = win;
}

/// bevy_egui reports the modifier keys in every frame, and egui asks for another frame after any event.
/// Together they would never let the window rest.
fn drop_repeated_modifiers(mut input: Single<&mut EguiInput>, mut known: Local<egui::Modifiers>) {
    input.events.retain(|event| match *event {
        Event::ModifiersChanged(modifiers) => {
            let is_new = *known != modifiers;
            *known = modifiers;
            is_new
        }
        _ => true,
    });
}

/// bevy_egui reports the clipboard as typed text, straight after the Ctrl+V.
/// Where nothing follows, the clipboard may hold a picture. A page gets that as a file.
fn recognise_paste(mut input: Single<&mut EguiInput>, mut commands: Commands) {
    let mut follows_paste_key = false;
    let mut awaits_text = false;
    for event in &mut input.events {
        if let (Event::Text(text), true) = (&mut *event, follows_paste_key) {
            awaits_text = false;
            *event = Event::Paste(std::mem::take(text));
        }
        follows_paste_key = matches!(event, Event::Key { key: egui::Key::V, pressed: true, modifiers, .. } if modifiers.command);
        awaits_text |= follows_paste_key;
    }
    if awaits_text && !cfg!(browser) {
        commands.trigger(PasteWanted);
    }
}

/// bevy_egui does not say when the mouse leaves the window, so the aiming ring would stay behind.
fn report_leaving(
    mut left: MessageReader<CursorLeft>,
    mut input: Single<&mut EguiInput>,
    window: Single<&Window>,
    buttons: Res<ButtonInput<MouseButton>>,
) {
    let has_left = left.read().count() > 0 && window.cursor_position().is_none();
    // A drag goes on outside.
    if has_left && buttons.get_pressed().len() == 0 {
        input.events.push(Event::PointerGone);
    }
}

/// A touchpad's deltas are physical pixels, and bevy_egui passes them on as points.
fn scale_touchpad(overlay: Single<(&mut EguiInput, &mut EguiContext)>) {
    let (mut input, mut context) = overlay.into_inner();
    let pixels_per_point = context.get_mut().pixels_per_point();
    for event in &mut input.events {
        if let Event::MouseWheel {
            unit: egui::MouseWheelUnit::Point,
            delta,
            ..
        } = event
        {
            *delta /= pixels_per_point;
        }
    }
}

#[cfg(test)]
mod tests {
    use bevy::ecs::system::RunSystemOnce;

    use super::*;

    #[test]
    fn a_touchpad_scrolls_as_far_on_a_dense_screen_and_a_wheel_is_left_alone() {
        let scroll = |unit, y| Event::MouseWheel {
            unit,
            delta: egui::vec2(0.0, y),
            phase: egui::TouchPhase::Move,
            modifiers: egui::Modifiers::NONE,
        };
        let mut context = EguiContext::default();
        context.get_mut().set_pixels_per_point(2.0);
        let mut output = context.get_mut().run_ui(egui::RawInput::default(), |_| {});
        output.textures_delta.clear();
        let events = vec![
            scroll(egui::MouseWheelUnit::Point, 80.0),
            scroll(egui::MouseWheelUnit::Line, 1.0),
        ];
        let mut world = World::new();
        let overlay = world
            .spawn((
                context,
                EguiInput(egui::RawInput {
                    events,
                    ..default()
                }),
            ))
            .id();
        world.run_system_once(scale_touchpad).unwrap();
        let expected = [
            scroll(egui::MouseWheelUnit::Point, 40.0),
            scroll(egui::MouseWheelUnit::Line, 1.0),
        ];
        assert_eq!(world.get::<EguiInput>(overlay).unwrap().events, expected);
    }
}
