//! How good a run is to watch as a fight.

use std::ops::RangeInclusive;

use crate::{
    history::{Replay, Script},
    jobs::Control,
    sim::{Cell, Cells, Census},
};

/// However long the run.
const MAX_SAMPLES: u64 = 400;
// A lead is the difference of the sides' shares: 0.1 is 55% to 45%.
/// A good fight's winner holds this lead at the end, after it was this far behind.
const CLEAR_LEAD: f64 = 0.1;
const CLEAR_DEFICIT: f64 = 0.05;
/// Of the run.
const LATE: RangeInclusive<f64> = 0.5..=0.88;
const BEST_TURN: f64 = 0.8;
/// A clear lead is also so many standard deviations of what tossed coins would give.
const DEVIATIONS: f64 = 4.0;

#[derive(Clone, Copy, Debug)]
pub struct Fight {
    pub end: Census,
    /// The generation from which the winner is never behind again, if it ever was clearly behind.
    pub turn: Option<u64>,
    /// Close, with a late turn and a clear end.
    pub is_good: bool,
    worth: f64,
}

/// The side with more cells.
pub fn leader(census: Census) -> Option<Cell> {
    (census.blue != census.red).then_some(if census.blue > census.red {
        Cell::Blue
    } else {
        Cell::Red
    })
}

impl Fight {
    /// Plays so many generations from one on.
    pub async fn play(
        script: Script,
        from: u64,
        generations: u64,
        control: &Control,
    ) -> anyhow::Result<Self> {
        let mut replay = Replay::new(script, None, 0)?;
        let samples = generations.min(MAX_SAMPLES);
        let generation_of = |sample: u64| {
            from + (u128::from(generations) * u128::from(sample) / u128::from(samples)) as u64
        };
        let mut counts = Vec::new();
        control.rest().await?;
        for sample in 0..=samples {
            super::seek(&mut replay, generation_of(sample), control).await?;
            counts.push(replay.world().census());
        }
        Ok(Self::of(&counts, |index| generation_of(index as u64)))
    }

    fn of(counts: &[Census], generation_of: impl Fn(usize) -> u64) -> Self {
        let end = counts[counts.len() - 1];
        let sign = if leader(end) == Some(Cell::Red) {
            -1.0
        } else {
            1.0
        };
        let lead = |census: &Census| {
            sign * (census.blue as f64 - census.red as f64) / census.population().max(1) as f64
        };
        let leads: Vec<f64> = counts.iter().map(lead).collect();
        // A lead counts only as far as it is held for a while.
        let a_while = leads.len().div_ceil(20);
        let held = |leads: &[f64], sign: f64| {
            leads
                .iter()
                .map(|lead| sign * lead)
                .fold(f64::INFINITY, f64::min)
        };
        let margin = held(&leads[leads.len() - a_while..], 1.0);
        let deficits = leads[leads.len() / 5..]
            .windows(a_while)
            .map(|leads| held(leads, -1.0));
        let deficit = deficits.fold(0.0, f64::max);
        let turn = leads
            .iter()
            .rposition(|&lead| lead <= 0.0)
            .map_or(0, |last| last + 1);
        let lateness = turn as f64 / leads.len() as f64;
        let has_turned = deficit > 0.0 && turn < leads.len();
        Self {
            end,
            turn: has_turned.then(|| generation_of(turn)),
            is_good: margin >= CLEAR_LEAD.max(DEVIATIONS / (end.population() as f64).sqrt())
                && deficit >= CLEAR_DEFICIT
                && LATE.contains(&lateness),
            worth: 1.5 * margin.min(0.4) + deficit.min(0.45 - deficit)
                - (lateness - BEST_TURN).abs(),
        }
    }

    pub fn is_better_than(&self, other: &Self) -> bool {
        (self.is_good, self.worth) > (other.is_good, other.worth)
    }
}
