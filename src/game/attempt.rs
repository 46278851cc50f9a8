//! A level under way, as it is stored while the window is closed.

use anyhow::Context;
use serde::{Deserialize, Serialize};

use super::{Spent, campaign};
use crate::{
    history::{Recording, Replay, Sample, Series},
    scenario::{self, Moves, Recipe, Scenario, Source},
    sim::Tally,
    words::quoted,
};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum WhichLevel {
    /// By its name.
    Campaign(String),
    /// As the text of its file, which may have moved since.
    Own(String),
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct SavedAttempt {
    level: WhichLevel,
    generation: u64,
    #[serde(default)]
    moves: Moves,
}

pub struct ResumedAttempt {
    /// In the campaign, unless it is a player's own level.
    pub place: Option<usize>,
    /// The level before any move, for a retry.
    pub level: Scenario,
    /// The attempt, at the generation where it was left.
    pub recording: Recording,
}

impl SavedAttempt {
    /// An attempt at `level` before any move.
    pub fn at(place: Option<usize>, level: &Scenario) -> anyhow::Result<Self> {
        let level = match place {
            Some(place) => WhichLevel::Campaign(campaign::levels()[place].name.to_owned()),
            None => WhichLevel::Own(scenario::to_toml(level)?),
        };
        Ok(Self {
            level,
            generation: 0,
            moves: Moves::default(),
        })
    }

    /// Takes in the moves that have led to the board of `replay`.
    pub fn follow(&mut self, replay: &Replay) {
        self.generation = replay.world().generation();
        self.moves = replay
            .script()
            .events()
            .take(replay.moment().applied())
            .collect();
    }

    /// Plays the moves again. The level may have changed since, so it stops at the first that is not allowed.
    pub fn resume(&self) -> anyhow::Result<ResumedAttempt> {
        let (place, level) = match &self.level {
            WhichLevel::Campaign(name) => {
                let levels = campaign::levels();
                let place = levels.iter().position(|entry| entry.name == name);
                let place = place.with_context(|| format!("there is no level {}", quoted(name)))?;
                (Some(place), levels[place].scenario.clone())
            }
            WhichLevel::Own(text) => (None, Recipe::default().compose(&Source::parse(text)?)?),
        };
        let rules = &level
            .level
            .as_ref()
            .context("it has no [level] table")?
            .rules;
        let last = self.generation.min(rules.deadline);
        let mut moves = self.moves.events()?.into_iter().peekable();
        let mut replay = level.recording.replay(0)?;
        let mut series = Series::default();
        'playing: loop {
            let now = replay.world().generation();
            series.record(Sample::of(replay.world()));
            while let Some(event) = moves.next_if(|next| next.generation == now) {
                if rules.allows(&event.action, Spent::of(&replay)).is_err() {
                    break 'playing;
                }
                replay.act(event.action)?;
            }
            if now == last {
                break;
            }
            replay.step(Tally::Count)?;
        }
        let recording = Recording {
            script: replay.script().clone(),
            series,
            ..level.recording.clone()
        };
        Ok(ResumedAttempt {
            place,
            recording: recording.played_to(replay.world()),
            level,
        })
    }
}
