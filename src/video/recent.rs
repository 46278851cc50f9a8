//! The marks of what a script has just done: its strikes, and the clicks that a player would have made.

use super::pacing::{Pacing, Position};
use crate::{
    history::Replay,
    paint::{Mark, RIPPLE_SECONDS, STRIKE_SECONDS, Scene, Spot},
    sim::{Action, Point},
};

/// Clicks that follow each other sooner than this are the steps of one drag.
const DRAG_SECONDS: f64 = 0.25;

struct Click {
    at: Spot,
    /// In seconds.
    age: f64,
}

/// Where a player would have clicked, to do this.
fn clicked_at(action: &Action) -> Option<Point> {
    match action {
        Action::Place { revolution, .. } | Action::Strike(revolution) => Some(revolution.centre()),
        Action::Drag { to, .. } => Some(*to),
        _ => None,
    }
}

pub fn add_actions(scene: &mut Scene, replay: &Replay, pacing: &Pacing, now: Position) {
    // The newest first, each with its age.
    let within = |seconds: f64| {
        let past = replay
            .script()
            .events()
            .take(replay.moment().applied())
            .rev();
        past.map(|event| (&event.action, pacing.age_of(event.generation, now)))
            .take_while(move |&(_, age)| age < seconds)
    };
    scene.add_strikes(
        within(STRIKE_SECONDS).filter_map(|(action, age)| match action {
            Action::Strike(revolution) => Some((*revolution, age)),
            _ => None,
        }),
    );
    let clicks: Vec<Click> = within(2.0 * RIPPLE_SECONDS)
        .filter_map(|(action, age)| {
            Some(Click {
                at: Spot::middle_of(clicked_at(action)?),
                age,
            })
        })
        .collect();
    // The steps of one drag make one ripple, at its start.
    for drag in clicks.chunk_by(|later, earlier| earlier.age - later.age < DRAG_SECONDS) {
        let start = &drag[drag.len() - 1];
        scene.add_ripple(start.at, start.age);
    }
    if let Some(latest) = clicks.first().filter(|click| click.age >= 0.0) {
        scene.add(Mark::Pointer(latest.at));
    }
}
