//! Days and nights, and the settings that make their tides.

use super::{
    Boon, Boons, Shape,
    rules::{FULL_PULL, Rules},
};
use crate::sim::{Action, Cell, Fill, Settings, Tie};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Light {
    Day,
    Night,
}

/// One day, or one night.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    pub light: Light,
    /// From 1. A night has the number of the day before it.
    pub number: u32,
    pub start: u64,
    pub length: u64,
    /// By how many cells blue's land holds the wave back. It follows the board by day, and is fixed at dusk.
    pub(super) held_back: i64,
}

impl Period {
    pub(super) fn day(number: u32, start: u64, rules: &Rules, boons: &Boons) -> Self {
        let usual = if number == 1 {
            rules.tide.first_day
        } else {
            let decline = u64::from(number - 2) * rules.tide.day_decline;
            rules
                .tide
                .day
                .saturating_sub(decline)
                .max(rules.tide.shortest_day)
        };
        Self {
            light: Light::Day,
            number,
            start,
            length: usual + u64::from(boons.rank(Boon::Midsummer)) * rules.boons.midsummer_time,
            held_back: 0,
        }
    }

    /// The first generation of the next one.
    pub fn end(self) -> u64 {
        self.start + self.length
    }

    pub(super) fn next(self, rules: &Rules, boons: &Boons) -> Self {
        match self.light {
            Light::Day => Self {
                light: Light::Night,
                number: self.number,
                start: self.end(),
                length: rules.tide.night + u64::from(self.number - 1) * rules.tide.night_growth,
                held_back: self.held_back,
            },
            Light::Night => Self::day(self.number + 1, self.end(), rules, boons),
        }
    }

    pub(super) fn shore_depth(self, rules: &Rules) -> i64 {
        let depth = rules.tide.shore + i64::from(self.number - 1) * rules.tide.shore_growth;
        let last_night = rules
            .last_night
            .as_ref()
            .filter(|last| last.number == self.number);
        let flood = last_night.map_or(0, |last| last.flood);
        let deepest = i64::from(rules.board.length) - rules.tide.refuge;
        (depth + flood - self.held_back).clamp(rules.tide.shore, deepest)
    }

    pub(super) fn hold_wave_back(&mut self, blue_percent: u64, rules: &Rules) {
        if self.light == Light::Day {
            self.held_back = blue_percent.saturating_sub(50) as i64 * rules.tide.dyke / 10;
        }
    }

    /// What the night's wave does to the board of `generation`, while it is crossing the shore.
    pub(super) fn wave(self, generation: u64, rules: &Rules, shape: Shape) -> Option<Action> {
        let crossed = (generation - self.start) as i64 * rules.tide.wave_speed;
        let depths = crossed..self.shore_depth(rules).min(crossed + rules.tide.wave_speed);
        (self.light == Light::Night && !depths.is_empty()).then(|| Action::Fill {
            area: rules.board.strip(depths, shape),
            fill: Fill::Recolour(Cell::Red),
        })
    }

    /// The settings under which the board of `generation` is stepped. `slack` are those with no tide.
    pub(super) fn tide(
        self,
        generation: u64,
        slack: Settings,
        rules: &Rules,
        boons: &Boons,
    ) -> Settings {
        let age = generation - self.start;
        let rank = |boon| u64::from(boons.rank(boon));
        let is_pulling = |pull: u64| (age + 1) * pull / FULL_PULL > age * pull / FULL_PULL;
        let mut settings = slack;
        match self.light {
            Light::Day => {
                let pull =
                    rules.tide.day_pull + rank(Boon::SpringTide) * rules.boons.spring_tide_pull;
                let is_surging = rank(Boon::Unrest) > 0 && age <= rules.boons.unrest_surge;
                if is_pulling(pull) || is_surging {
                    settings.tie = Tie::Blue;
                }
                if age == 0 && rank(Boon::Unrest) > 0 {
                    settings.polarization = rules.boons.unrest_polarization;
                }
            }
            Light::Night => {
                let growth = u64::from(self.number - 1) * rules.tide.night_pull_growth;
                if is_pulling(rules.tide.night_pull + growth) {
                    settings.tie = Tie::Red;
                }
                if age < rank(Boon::Conviction) * rules.boons.conviction_time {
                    settings.persuasion = rules.boons.conviction_persuasion;
                }
            }
        }
        settings
    }
}
