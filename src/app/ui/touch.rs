//! Tells a finger that acts on the board from the first of two that pinch it.

use bevy_egui::egui::{self, Event};

use super::memory;

/// A second finger lands within so long of the first.
const SECONDS_TO_WAIT: f64 = 0.11;

#[derive(Clone, Default)]
enum Fingers {
    /// None is down, or one that has been let act.
    #[default]
    Plain,
    /// What the first has done so far, which waits.
    Undecided { since: f64, held: Vec<Event> },
    /// Until all have left.
    Pinching,
}

fn is_of_pointer(event: &Event) -> bool {
    matches!(event, Event::PointerButton { .. } | Event::PointerMoved(_))
}

fn is_release(event: &Event) -> bool {
    matches!(event, Event::PointerButton { pressed: false, .. })
}

/// The frame's events for the board. A touch's press comes a little late, and not at all if it begins a pinch.
pub fn events(context: &egui::Context) -> Vec<Event> {
    let (mut events, now) = context.input(|input| (input.events.clone(), input.time));
    let is_touched = context.input(egui::InputState::any_touches);
    let lands = |event: &Event| {
        matches!(
            event,
            Event::Touch {
                phase: egui::TouchPhase::Start,
                ..
            }
        )
    };
    memory::remembering(context, "fingers", |fingers: &mut Fingers| {
        if context.multi_touch().is_some() {
            *fingers = Fingers::Pinching;
        } else if matches!(fingers, Fingers::Plain) && events.iter().any(lands) {
            *fingers = Fingers::Undecided {
                since: now,
                held: Vec::new(),
            };
        }
        match fingers {
            Fingers::Plain => {}
            Fingers::Undecided { since, held } => {
                held.extend(events.extract_if(.., |event| is_of_pointer(event)));
                if !is_touched || now - *since >= SECONDS_TO_WAIT {
                    events.append(held);
                    *fingers = Fingers::Plain;
                }
                context.request_repaint();
            }
            Fingers::Pinching => {
                events.retain(|event| !is_of_pointer(event) || is_release(event));
                if !is_touched {
                    *fingers = Fingers::Plain;
                }
            }
        }
    });
    events
}
