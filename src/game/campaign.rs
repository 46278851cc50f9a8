//! The levels that ship inside the program, and a player's progress through them.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::{Deserialize, Serialize};

use crate::scenario::{Scenario, demos};

/// So many of the first levels are the tutorial.
pub const TUTORIAL: usize = 3;

macro_rules! levels {
    ($($name:literal),+) => { &[$(($name, include_str!(concat!("../../assets/levels/", $name, ".toml")))),+] };
}

/// Progress is stored under these names, so they never change.
const LEVELS: &[(&str, &str)] = levels!(
    "spark",
    "shield",
    "discord",
    "flag",
    "ceasefire",
    "calm",
    "two-flags",
    "pincer",
    "turncoat",
    "claim",
    "stubborn",
    "butterfly",
    "coup",
    "crossfire"
);

pub struct BuiltInLevel {
    pub name: &'static str,
    pub scenario: Scenario,
}

/// In the order of play.
pub fn levels() -> &'static [BuiltInLevel] {
    static READ: LazyLock<Vec<BuiltInLevel>> = LazyLock::new(|| {
        LEVELS
            .iter()
            .map(|&(name, text)| BuiltInLevel {
                name,
                scenario: demos::built_in(text),
            })
            .collect()
    });
    &READ
}

/// The most stars that each level has been won with. Levels that this version does not know are kept.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    stars: BTreeMap<String, u8>,
}

impl Progress {
    pub fn stars(&self, name: &str) -> u8 {
        self.stars.get(name).map_or(0, |&stars| stars.min(3))
    }

    pub fn record(&mut self, name: &str, stars: u8) {
        let best = self.stars.entry(name.to_owned()).or_default();
        *best = stars.max(*best);
    }

    pub fn merge(&mut self, other: &Self) {
        for (name, &stars) in &other.stars {
            self.record(name, stars);
        }
    }

    /// The first level that has not been won, or else the first with a star still to earn.
    pub fn next_level(&self) -> usize {
        let first_below = |stars| {
            levels()
                .iter()
                .position(|entry| self.stars(entry.name) < stars)
        };
        first_below(1).or(first_below(3)).unwrap_or(0)
    }
}
