//! The `[level]` table, which makes a scenario a puzzle. `docs/game.md` explains its keys.

use std::num::NonZeroU32;

use anyhow::{Context, ensure};
use serde::Deserialize;

use super::{file::At, timeline::Timeline};
use crate::{
    history::{Event, Recording, Tint, Zone},
    sim::{Probability, Rect, limits, named_values},
};

const LATEST_DEADLINE: u64 = 10_000;
const MAX_GOALS: usize = 16;

named_values! {
    /// What a goal counts.
    #[derive(Default)]
    pub enum Count {
        #[default]
        Population = "population",
        Blue = "blue",
        Red = "red",
        BlueLead = "blue-lead",
        RedLead = "red-lead",
    }
}

named_values! {
    /// A setting that a level can hand to the player.
    pub enum Dial {
        Polarization = "polarization",
        Persuasion = "persuasion",
        Tie = "tie",
        Unpersuaded = "unpersuaded",
        Rule = "rule",
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Goal {
    pub text: String,
    #[serde(default)]
    pub count: Count,
    /// Where to count. Without it, everywhere.
    pub zone: Option<Rect>,
    /// What the board calls the zone.
    #[serde(default)]
    pub label: String,
    pub at_least: Option<i64>,
    pub at_most: Option<i64>,
    /// The first generation that counts.
    #[serde(default)]
    pub from: u64,
    /// For how many generations in a row the count must be right.
    #[serde(default = "one")]
    pub hold: u64,
    /// The count must stay right, or the level is lost.
    #[serde(default)]
    pub keep: bool,
}

fn one() -> u64 {
    1
}

/// The revolutions that the player may place.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Strikes {
    pub count: u32,
    /// The most for each one.
    pub strength: u32,
    pub blue_share: Option<Probability>,
    pub lasts: Option<NonZeroU32>,
    /// Where their centres may lie.
    pub zone: Option<Rect>,
}

/// What a win must also achieve, for one more star.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Challenge {
    /// Win by this generation.
    By(u64),
    /// Spend no more strength than this, in all.
    Strength(u64),
    /// Use no more strikes than this.
    Strikes(u32),
    /// Win with the first goal's count this high, or this low.
    #[serde(rename = "at_least")]
    AtLeast(i64),
    #[serde(rename = "at_most")]
    AtMost(i64),
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    #[serde(default)]
    pub hint: String,
    pub deadline: u64,
    pub strikes: Option<Strikes>,
    #[serde(default)]
    pub settings: Vec<Dial>,
    pub goals: Vec<Goal>,
    pub stars: [Challenge; 2],
    /// Finding the very cell is the point, so a nudged solution need not win.
    #[serde(default)]
    pub exact: bool,
    #[serde(default)]
    solution: Vec<At>,
}

pub struct Level {
    pub rules: Rules,
    pub solution: Vec<Event>,
}

impl Goal {
    pub fn accepts(&self, count: i64) -> bool {
        self.at_least.is_none_or(|least| count >= least)
            && self.at_most.is_none_or(|most| count <= most)
    }

    fn check(&self, deadline: u64) -> anyhow::Result<()> {
        let bound = self
            .at_least
            .or(self.at_most)
            .context("give `at_least` or `at_most`")?;
        ensure!(self.accepts(bound), "`at_least` is above `at_most`");
        ensure!(self.hold > 0, "`hold` is 0: expected 1 or more");
        ensure!(
            self.from.saturating_add(self.hold - 1) <= deadline,
            "`from` and `hold` reach past the deadline"
        );
        Ok(())
    }
}

impl Rules {
    /// Checks the table against the run that it belongs to, and puts its zones on that run's board.
    pub(super) fn level_for(&self, recording: &mut Recording) -> anyhow::Result<Level> {
        let Self {
            deadline,
            ref goals,
            strikes,
            ..
        } = *self;
        ensure!(
            (1..=LATEST_DEADLINE).contains(&deadline),
            "`deadline` is {deadline}: expected 1 to the limit of {LATEST_DEADLINE}"
        );
        ensure!(
            (1..=MAX_GOALS).contains(&goals.len()),
            "expected 1 to the limit of {MAX_GOALS} goals"
        );
        for (number, goal) in (1..).zip(goals) {
            goal.check(deadline)
                .with_context(|| format!("goal number {number}"))?;
        }
        ensure!(
            strikes.is_some_and(|strikes| strikes.count > 0) || !self.settings.is_empty(),
            "the player has no move: give `strikes` or `settings`"
        );
        if let Some(Strikes {
            count, strength, ..
        }) = strikes
        {
            ensure!(
                count as usize <= limits::REVOLUTIONS,
                crate::sim::Error::TooManyRevolutions
            );
            ensure!(
                strength <= limits::STRENGTH,
                crate::sim::Error::TooStrong(strength)
            );
        }
        ensure!(
            recording.script.events().len() == 0
                && recording.now.is_none()
                && recording.script.opening().generation == 0,
            "a level has no `start` and no [now], and its [[at]] tables hold only captions and camera moves"
        );

        let zones = &mut recording.direction.zones;
        if let Some(area) = strikes.and_then(|strikes| strikes.zone) {
            zones.push(Zone {
                area,
                label: "Strike here".to_owned(),
                tint: Tint::Plain,
            });
        }
        for goal in goals {
            if let Some(area) = goal.zone {
                let label = goal.label.clone();
                let tint = if goal.keep { Tint::Blue } else { Tint::Gold };
                zones.push(Zone { area, label, tint });
            }
        }
        recording.end = 0;
        let mut solution = Timeline::default();
        for table in &self.solution {
            solution.add(table.clone()).context("solution")?;
        }
        Ok(Level {
            rules: self.clone(),
            solution: solution.events(),
        })
    }
}
