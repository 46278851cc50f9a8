//! The `[level]` table, which makes a scenario a puzzle. `docs/game.md` explains its keys.

use std::num::NonZeroU32;

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use super::Moves;
use crate::{
    history::{Event, Recording, Tint, Zone},
    sim::{Error, GroundName, Opening, Point, Probability, Rect, Terrain, limits, named_values},
};

pub const LATEST_DEADLINE: u64 = 10_000;
pub const MAX_GOALS: usize = 16;
pub const MAX_KINDS_OF_LINE: usize = 4;
pub const MAX_LINES: u32 = 20;
pub const LONGEST_LINE: u32 = 100;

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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Goal {
    pub text: String,
    #[serde(default)]
    pub count: Count,
    /// Where to count. Without it, everywhere.
    pub zone: Option<Rect>,
    /// What the board calls the zone.
    #[serde(default, skip_serializing_if = "String::is_empty")]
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
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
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

/// Straight lines of one ground that the player may lay. Laying `open` digs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lines {
    pub ground: GroundName,
    pub count: u32,
    /// The most for each one, in cells.
    pub length: u32,
}

/// What a win must also achieve, for one more star.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Challenge {
    /// Win by this generation.
    By(u64),
    /// Spend no more strength than this, in all.
    Strength(u64),
    /// Use no more strikes than this.
    Strikes(u32),
    /// Lay no more than so many cells of line, in all.
    Length(u64),
    /// Have polarization above 0 in no more generations than this.
    Polarized(u64),
    /// Win with the first goal's count this high, or this low.
    #[serde(rename = "at_least")]
    AtLeast(i64),
    #[serde(rename = "at_most")]
    AtMost(i64),
    /// Bring blue to this cell, if only for a moment.
    Lantern(Point),
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub hint: String,
    /// What the player must see in order to win. It is told after a win.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub idea: String,
    pub deadline: u64,
    pub strikes: Option<Strikes>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lines: Vec<Lines>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub settings: Vec<Dial>,
    pub goals: Vec<Goal>,
    pub stars: [Challenge; 2],
    /// Finding the very cell is the point, so a nudged solution need not win.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub exact: bool,
    #[serde(default)]
    pub solution: Moves,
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

    /// The first generation in which it can be met. It is `None` for a `hold` of 0.
    pub fn earliest(&self) -> Option<u64> {
        Some(self.from.saturating_add(self.hold.checked_sub(1)?))
    }

    fn check(&self, deadline: u64) -> anyhow::Result<()> {
        let bound = self
            .at_least
            .or(self.at_most)
            .context("give `at_least` or `at_most`")?;
        ensure!(self.accepts(bound), "`at_least` is above `at_most`");
        let earliest = self.earliest().context("`hold` is 0: expected 1 or more")?;
        ensure!(
            earliest <= deadline,
            "`from` and `hold` reach past the deadline"
        );
        Ok(())
    }
}

impl Rules {
    pub fn lanterns(&self) -> impl Iterator<Item = Point> {
        self.stars.into_iter().filter_map(|star| match star {
            Challenge::Lantern(cell) => Some(cell),
            _ => None,
        })
    }

    /// Checks the table against the run that it belongs to, and puts its zones on that run's board.
    pub fn level_for(&self, recording: &mut Recording) -> anyhow::Result<Level> {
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
            strikes.is_some_and(|strikes| strikes.count > 0)
                || !self.settings.is_empty()
                || !self.lines.is_empty(),
            "the player has no move: give `strikes`, `lines` or `settings`"
        );
        self.check_lines(recording.script.opening())
            .context("`lines`")?;
        let board = recording.script.opening().settings.area();
        ensure!(
            self.lanterns()
                .all(|cell| board.is_some_and(|board| board.contains(cell))),
            "a `lantern` must lie on a board that has edges"
        );
        if let Some(Strikes {
            count, strength, ..
        }) = strikes
        {
            ensure!(
                count as usize <= limits::REVOLUTIONS,
                Error::TooManyRevolutions
            );
            ensure!(strength <= limits::STRENGTH, Error::TooStrong(strength));
        }
        ensure!(
            recording.script.events().len() == 0
                && recording.now.is_none()
                && recording.script.opening().generation == 0,
            "a level has no `start` and no [now], and its [[at]] tables hold only captions and camera moves"
        );

        recording.direction.zones.extend(self.zones());
        recording.end = 0;
        Ok(Level {
            rules: self.clone(),
            solution: self.solution.events().context("solution")?,
        })
    }

    fn check_lines(&self, opening: &Opening) -> anyhow::Result<()> {
        ensure!(
            self.lines.len() <= MAX_KINDS_OF_LINE,
            "there are more than the limit of {MAX_KINDS_OF_LINE} kinds"
        );
        for (
            index,
            &Lines {
                ground,
                count,
                length,
            },
        ) in self.lines.iter().enumerate()
        {
            ensure!(opening.settings.area().is_some(), Error::GroundNeedsEdges);
            if ground != GroundName::open() {
                Terrain::of(&opening.ground, &opening.settings)?.find(ground)?;
            }
            ensure!(
                self.lines[..index]
                    .iter()
                    .all(|other| other.ground != ground),
                "{ground} is given twice"
            );
            ensure!(
                (1..=MAX_LINES).contains(&count) && (1..=LONGEST_LINE).contains(&length),
                "expected a `count` from 1 to the limit of {MAX_LINES}, and a `length` from 1 to the limit of {LONGEST_LINE}"
            );
        }
        Ok(())
    }

    /// What the level marks on its board.
    pub fn zones(&self) -> Vec<Zone> {
        let mut zones = Vec::new();
        if let Some(area) = self.strikes.and_then(|strikes| strikes.zone) {
            zones.push(Zone {
                area,
                label: "Strike here".to_owned(),
                tint: Tint::Plain,
            });
        }
        for goal in &self.goals {
            if let Some(area) = goal.zone {
                let label = goal.label.clone();
                let tint = if goal.keep { Tint::Blue } else { Tint::Gold };
                zones.push(Zone { area, label, tint });
            }
        }
        zones
    }

    /// Such a level is won by lasting to its deadline.
    pub fn has_only_kept_goals(&self) -> bool {
        self.goals.iter().all(|goal| goal.keep)
    }
}
