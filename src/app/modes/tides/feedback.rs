//! Tells the player what has just happened: with a word on the spot, and a line of advice.

use bevy::prelude::*;

use crate::{
    app::{activity::Activity, modes::game::Happened},
    game::tides::{Happening, RaidKind, Tides},
    sim::Point,
};

const CALLOUT_SECONDS: f64 = 1.1;
const ADVICE_SECONDS: f64 = 4.5;

/// A word that rises from a place on the board.
pub struct Callout {
    pub text: &'static str,
    pub at: Point,
    second: f64,
}

impl Callout {
    /// From 0 to 1.
    pub fn progress(&self, now: f64) -> f32 {
        ((now - self.second) / CALLOUT_SECONDS) as f32
    }
}

struct Advice {
    text: String,
    second: f64,
}

#[derive(Resource, Default)]
pub struct Feedback {
    pub callouts: Vec<Callout>,
    advice: Option<Advice>,
    /// The kinds of raid that this game has explained.
    explained: Vec<RaidKind>,
}

impl Feedback {
    pub fn advice(&self) -> Option<&str> {
        self.advice.as_ref().map(|advice| advice.text.as_str())
    }

    fn advice_on(&mut self, happening: &Happening) -> Option<String> {
        match happening {
            Happening::RaidWarned(raid) if !self.explained.contains(&raid.kind) => {
                self.explained.push(raid.kind);
                Some(format!("{}! {}", raid.kind, raid.kind.line()))
            }
            Happening::Reversed => Some("Reversal! Every cell has changed sides.".to_owned()),
            _ => None,
        }
    }
}

fn callout_of(happening: &Happening, second: f64) -> Option<Callout> {
    let (text, disc) = match happening {
        Happening::Built(work) => {
            return Some(Callout {
                text: "Built",
                at: work.at,
                second,
            });
        }
        Happening::RaidBroken { disc, .. } => ("Broken", disc),
        Happening::RaidWeakened { disc, .. } => ("Again!", disc),
        _ => return None,
    };
    Some(Callout {
        text,
        at: disc.centre(),
        second,
    })
}

pub fn listen(
    mut feedback: ResMut<Feedback>,
    mut happened: MessageReader<Happened<Tides>>,
    mut activity: ResMut<Activity>,
    time: Res<Time<Real>>,
) {
    let second = time.elapsed_secs_f64();
    if !feedback.callouts.is_empty() {
        activity.keep_awake();
    }
    feedback
        .callouts
        .retain(|callout| callout.progress(second) < 1.0);
    feedback
        .advice
        .take_if(|advice| second > advice.second + ADVICE_SECONDS);
    for Happened(happening) in happened.read() {
        feedback.callouts.extend(callout_of(happening, second));
        if let Some(text) = feedback.advice_on(happening) {
            feedback.advice = Some(Advice { text, second });
        }
    }
}
