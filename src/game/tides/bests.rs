//! The best scores, as they are stored.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Date, Pace, Summary};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct ByPace {
    normal: Option<u64>,
    slow: Option<u64>,
}

impl ByPace {
    fn at(self, pace: Pace) -> Option<u64> {
        match pace {
            Pace::Normal => self.normal,
            Pace::Slow => self.slow,
        }
    }

    /// Tells whether the score is the new best.
    fn record(&mut self, pace: Pace, score: u64) -> bool {
        let best = match pace {
            Pace::Normal => &mut self.normal,
            Pace::Slow => &mut self.slow,
        };
        let is_better = Some(score) > *best;
        *best = Some(score).max(*best);
        is_better
    }

    fn merge(&mut self, other: Self) {
        self.normal = self.normal.max(other.normal);
        self.slow = self.slow.max(other.slow);
    }
}

/// Which bests a game has beaten, each at the game's own pace.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NewBests {
    pub of_all_time: bool,
    pub of_the_day: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Bests {
    best: ByPace,
    daily: BTreeMap<Date, ByPace>,
}

impl Bests {
    pub fn at(&self, pace: Pace) -> Option<u64> {
        self.best.at(pace)
    }

    pub fn daily(&self, date: Date, pace: Pace) -> Option<u64> {
        self.daily.get(&date)?.at(pace)
    }

    pub fn has_daily(&self, date: Date) -> bool {
        self.daily.contains_key(&date)
    }

    pub fn record(&mut self, game: &Summary) -> NewBests {
        let pace = game.options.pace;
        let mut record_daily = |date| self.daily.entry(date).or_default().record(pace, game.score);
        NewBests {
            of_the_day: game.options.daily.is_some_and(&mut record_daily),
            of_all_time: self.best.record(pace, game.score),
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.best.merge(other.best);
        for (&date, &scores) in &other.daily {
            self.daily.entry(date).or_default().merge(scores);
        }
    }
}
