//! Tells the player what has just happened: with a word on the spot, and a line of advice.

use bevy::prelude::*;

use super::Raider;
use crate::{
    app::{
        activity::Activity,
        modes::game::{Happened, Table},
    },
    game::tides::{Happening, RaidKind, Tides},
    sim::Point,
};

const CALLOUT_SECONDS: f64 = 1.1;
const BANNER_SECONDS: f64 = 1.6;
const ADVICE_SECONDS: f64 = 4.5;
const DOUBLE_CLICK_SECONDS: f64 = 0.3;

/// A word that rises from a place on the board.
pub struct Callout {
    pub text: String,
    pub at: Point,
    second: f64,
}

impl Callout {
    /// From 0 to 1.
    pub fn progress(&self, now: f64) -> f32 {
        ((now - self.second) / CALLOUT_SECONDS) as f32
    }
}

/// Large words for a turn of the game.
pub struct Banner {
    pub text: String,
    /// Smaller words under them.
    pub line: Option<String>,
    second: f64,
}

impl Banner {
    fn of(happening: &Happening, tides: &Tides, second: f64) -> Option<Self> {
        let text = match *happening {
            Happening::Dusk { night } if Some(night) == tides.last_night() => {
                "The last night".to_owned()
            }
            Happening::Dusk { .. }
                if tides
                    .raids()
                    .iter()
                    .any(|raid| raid.kind == RaidKind::Warlord) =>
            {
                "The warlord comes!".to_owned()
            }
            Happening::Dusk { night } => format!("Night {night}"),
            Happening::RaidBroken {
                kind: RaidKind::Warlord,
                ..
            } => "The warlord falls!".to_owned(),
            Happening::RaidBroken {
                kind: RaidKind::Great,
                ..
            } => "The great raid falls!".to_owned(),
            Happening::RaidLanded { kind, .. } if kind.is_great() => "Too late!".to_owned(),
            Happening::Won => "The tide has turned!".to_owned(),
            _ => return None,
        };
        let harvest = tides.latest_night().harvest;
        let line = (matches!(happening, Happening::Dusk { .. }) && harvest > 0)
            .then(|| format!("Harvest from your land: +{harvest}"));
        Some(Self { text, line, second })
    }

    /// From 0 to 1.
    pub fn progress(&self, now: f64) -> f32 {
        ((now - self.second) / BANNER_SECONDS) as f32
    }
}

struct Advice {
    text: String,
    second: f64,
}

#[derive(Resource, Default)]
pub struct Feedback {
    pub callouts: Vec<Callout>,
    pub banner: Option<Banner>,
    pub raiders: Vec<Raider>,
    advice: Option<Advice>,
    /// The kinds of raid that this game has explained.
    explained: Vec<RaidKind>,
    has_told_of_surge: bool,
    boon_taken_at: Option<f64>,
}

impl Feedback {
    pub fn advice(&self) -> Option<&str> {
        self.advice.as_ref().map(|advice| advice.text.as_str())
    }

    /// The works have the keys that the boons had, and a double press must not choose one.
    pub fn has_just_taken_boon(&self, now: f64) -> bool {
        self.boon_taken_at
            .is_some_and(|at| now < at + DOUBLE_CLICK_SECONDS)
    }

    fn advice_on(&mut self, happening: &Happening) -> Option<String> {
        match happening {
            Happening::RaidWarned(raid) if !self.explained.contains(&raid.kind) => {
                self.explained.push(raid.kind);
                Some(format!("{}! {}", raid.kind, raid.kind.line()))
            }
            Happening::RaidBroken { .. } if !self.has_told_of_surge => {
                self.has_told_of_surge = true;
                Some("Break five rings in a row, and blue surges".to_owned())
            }
            Happening::Reversed => Some("Reversal! Every cell has changed sides.".to_owned()),
            _ => None,
        }
    }
}

/// Rings that break together get one word, at the first of them.
fn callouts_of(happenings: &[&Happening], second: f64) -> Vec<Callout> {
    let mut broken = Vec::new();
    let mut callouts = Vec::new();
    let mut call = |text: &str, at| {
        let text = text.to_owned();
        callouts.push(Callout { text, at, second });
    };
    for happening in happenings {
        match happening {
            Happening::Built(work) => call("Built", work.at),
            &&Happening::CampRazed(at) => call("Razed", at),
            Happening::RaidWeakened { disc, .. } => call("Again!", disc.centre()),
            Happening::RaidBroken { disc, .. } => broken.push(disc.centre()),
            _ => {}
        }
    }
    match broken[..] {
        [] => {}
        [at, ..] if happenings.contains(&&Happening::Surged) => call("Blue surges!", at),
        [at] => call("Broken", at),
        [at, _] => call("Double!", at),
        [at, _, _] => call("Triple!", at),
        [at, ..] => call("A rout!", at),
    }
    let prize = |happening: &&Happening| match happening {
        Happening::Prize(points) => *points,
        _ => 0,
    };
    if let (points @ 1.., Some(last)) = (
        happenings.iter().map(prize).sum::<u64>(),
        callouts.last_mut(),
    ) {
        last.text = format!("{}  +{points}", last.text);
    }
    callouts
}

pub fn listen(
    mut feedback: ResMut<Feedback>,
    mut happened: MessageReader<Happened<Tides>>,
    mut activity: ResMut<Activity>,
    table: Res<Table<Tides>>,
    time: Res<Time<Real>>,
) {
    let second = time.elapsed_secs_f64();
    let is_showing =
        !feedback.callouts.is_empty() || !feedback.raiders.is_empty() || feedback.banner.is_some();
    feedback
        .raiders
        .retain(|raider| raider.progress(second) < 1.0);
    feedback
        .banner
        .take_if(|banner| banner.progress(second) >= 1.0);
    if is_showing || feedback.has_just_taken_boon(second) {
        activity.keep_awake();
    }
    feedback
        .callouts
        .retain(|callout| callout.progress(second) < 1.0);
    feedback
        .advice
        .take_if(|advice| second > advice.second + ADVICE_SECONDS);
    let happenings: Vec<&Happening> = happened.read().map(|news| &news.0).collect();
    feedback.callouts.extend(callouts_of(&happenings, second));
    for happening in happenings {
        feedback.raiders.extend(Raider::all_of(happening, second));
        if matches!(happening, Happening::BoonTaken(_)) {
            feedback.boon_taken_at = Some(second);
            activity.keep_awake();
        }
        if let Some(banner) = Banner::of(happening, &table, second) {
            feedback.banner = Some(banner);
            activity.keep_awake();
        }
        if let Some(text) = feedback.advice_on(happening) {
            feedback.advice = Some(Advice { text, second });
        }
    }
}
