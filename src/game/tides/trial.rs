//! What each boon is worth, by a randomized trial: a player picks at random, and those who took a boon are compared
//! with those who were offered it at the same dawn and took another.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Boon, Player, Setup, Status, players::Picking};

/// One dawn of one game.
#[derive(Clone, Copy, Debug)]
pub struct Pick {
    pub day: u32,
    pub offer: [Boon; 3],
    pub taken: Boon,
    /// What the game went on to score after it.
    pub points_after: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Worth {
    pub boon: Boon,
    pub offers: usize,
    /// The points that taking it adds to a game, beside taking another.
    pub gain: f64,
    /// The standard error of `gain`.
    pub error: f64,
    /// How often a game that took it went on to score more than one that passed it over at the same dawn.
    pub better: f64,
}

/// Plays a game with boons picked at random.
pub fn picks(player: Player, setup: impl Into<Setup>) -> Vec<Pick> {
    let mut picks = Vec::new();
    let mut scores = Vec::new();
    let played = player.play_picking(setup.into(), Picking::AtRandom, |game, taken| {
        if let Status::Choosing(offer) = game.status() {
            scores.push(game.score());
            picks.push(Pick {
                day: game.period().number,
                offer,
                taken,
                points_after: 0,
            });
        }
    });
    for (pick, score) in picks.iter_mut().zip(scores) {
        pick.points_after = played.game().score() - score;
    }
    picks
}

/// The points after one dawn, of the games in which a boon was on offer there.
#[derive(Default)]
struct Arms {
    took: Vec<f64>,
    passed: Vec<f64>,
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

impl Arms {
    /// What its difference of means counts for: the inverse of that difference's variance, but for a common factor.
    fn weight(&self) -> f64 {
        (self.took.len() * self.passed.len()) as f64 / self.count() as f64
    }

    fn count(&self) -> usize {
        self.took.len() + self.passed.len()
    }

    fn variance(&self) -> f64 {
        let all = [self.took.as_slice(), &self.passed].concat();
        let middle = mean(&all);
        let squares: f64 = all.iter().map(|value| (value - middle).powi(2)).sum();
        squares / (all.len() - 1) as f64
    }

    fn share_better(&self) -> f64 {
        let mut passed = self.passed.clone();
        passed.sort_by(f64::total_cmp);
        let beaten = |&points: &f64| {
            let below = passed.partition_point(|&other| other < points);
            let up_to = passed.partition_point(|&other| other <= points);
            (below + up_to) as f64 / (2 * passed.len()) as f64
        };
        mean(&self.took.iter().map(beaten).collect::<Vec<_>>())
    }
}

impl Worth {
    /// There is none unless, at some dawn, one game took the boon and another passed it over.
    pub fn of(boon: Boon, picks: &[Pick]) -> Option<Self> {
        let mut dawns: BTreeMap<u32, Arms> = BTreeMap::new();
        for pick in picks.iter().filter(|pick| pick.offer.contains(&boon)) {
            let arms = dawns.entry(pick.day).or_default();
            let arm = if pick.taken == boon {
                &mut arms.took
            } else {
                &mut arms.passed
            };
            arm.push(pick.points_after as f64);
        }
        dawns.retain(|_, arms| arms.weight() > 0.0);
        let total: f64 = dawns.values().map(Arms::weight).sum();
        let weighted = |measure: fn(&Arms) -> f64| {
            let parts = dawns.values().map(|arms| arms.weight() * measure(arms));
            parts.sum::<f64>() / total
        };
        (!dawns.is_empty()).then(|| Self {
            boon,
            offers: dawns.values().map(Arms::count).sum(),
            gain: weighted(|arms| mean(&arms.took) - mean(&arms.passed)),
            error: (weighted(Arms::variance) / total).sqrt(),
            better: weighted(Arms::share_better),
        })
    }
}
