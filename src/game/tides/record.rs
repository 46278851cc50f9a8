//! A game as the `[tides]` table of a save, and the check that a save is a true game.

use std::sync::Arc;

use super::{Move, Options, Record, Refusal, Setup, Tides, rules::Rules};
use crate::{
    game::{Foul, Logged, Playthrough, Referee, Side, saves},
    history::{Recording, Script},
    scenario::{Scenario, tides::TimedMove},
    sim::World,
};

/// Why a save is no true game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("it is no game of Tides: it has no [tides] table")]
    NoGame,
    #[error(
        "it was played by version {0} of the rules, which this version of Uprising does not know"
    )]
    UnknownRules(u32),
    #[error("its seed is not that of the daily game of its date")]
    NotTheDaily,
    #[error("it has a calling, which its rules or its being a daily game do not allow")]
    NoCallings,
    #[error("move {number}, at generation {generation}, is impossible: {why}")]
    ImpossibleMove {
        number: usize,
        generation: u64,
        why: Refusal,
    },
    #[error("move {number}, at generation {generation}, is out of order or past the end")]
    MisplacedMove { number: usize, generation: u64 },
    #[error("it takes no boon at the dawn of generation {0}")]
    NoBoon(u64),
    #[error("it goes on after the game was over, at generation {0}")]
    PastTheEnd(u64),
    #[error("it claims a score of {claimed}, but its moves score {real}")]
    ForgedScore { claimed: u64, real: u64 },
    #[error("its first board or settings are not those of its seed")]
    OtherOpening,
    #[error("its timeline differs from what its moves give, at generation {0}")]
    OtherTimeline(u64),
    #[error("its [now] board is not what its moves give")]
    OtherBoard,
    #[error("it cannot be played: {0}")]
    Unplayable(String),
}

impl From<Foul<Refusal>> for Flaw {
    fn from(foul: Foul<Refusal>) -> Self {
        match foul {
            Foul::Refused {
                number,
                generation,
                why,
            } => Self::ImpossibleMove {
                number,
                generation,
                why,
            },
            Foul::Misplaced { number, generation } => Self::MisplacedMove { number, generation },
            Foul::MoveMissing(generation) => Self::NoBoon(generation),
            Foul::PastTheEnd(generation) => Self::PastTheEnd(generation),
            Foul::OutOfStep { .. } | Foul::World(_) => Self::Unplayable(foul.to_string()),
        }
    }
}

impl Playthrough<Tides> {
    pub fn of_options(setup: impl Into<Setup>) -> Self {
        Self::begin(setup.into()).expect("the game's opening is valid")
    }

    /// The game that a `tides.toml` holds, as it was stored before there was a shelf.
    pub fn of_old_game(text: &str) -> anyhow::Result<Option<Self>> {
        let record: Option<Record> = saves::unfinished_in(text)?;
        Ok(record.as_ref().map(Self::of_record).transpose()?)
    }

    /// The game as a save.
    pub fn scenario(&self) -> Scenario {
        self.referee().save(self.recording())
    }

    /// Plays the moves again, and holds the record to the rules and to its score.
    pub fn of_record(record: &Record) -> Result<Self, Flaw> {
        let rules = Rules::of_version(record.rules).ok_or(Flaw::UnknownRules(record.rules))?;
        if record.daily.is_some_and(|date| date.seed() != record.seed) {
            return Err(Flaw::NotTheDaily);
        }
        if record.calling.is_some() && (rules.works.is_none() || record.daily.is_some()) {
            return Err(Flaw::NoCallings);
        }
        let options = record.options();
        let logged = |&TimedMove { generation, made }: &TimedMove| Logged::<Move> {
            generation,
            player: Side::Blue,
            made,
        };
        let moves: Vec<_> = record.moves.iter().map(logged).collect();
        let mut played = Self::begin(Setup::new(rules, options)).map_err(Foul::World)?;
        played.play_moves(&moves, record.generation)?;
        if played.game().score() != record.score {
            return Err(Flaw::ForgedScore {
                claimed: record.score,
                real: played.game().score(),
            });
        }
        Ok(played)
    }

    /// As `of_record`, and the run that the save shows must be the one that its moves give.
    pub fn of_scenario(scenario: &Scenario) -> Result<Self, Flaw> {
        let played = Self::of_record(scenario.tides.as_ref().ok_or(Flaw::NoGame)?)?;
        let shown = &scenario.recording;
        let real = played.replay.script();
        let first_board =
            |script: &Script| World::open(script.opening()).map(|world| world.snapshot());
        // The settings come first, since they say how much memory a board takes.
        if shown.script.opening().settings != real.opening().settings
            || first_board(&shown.script) != first_board(real)
        {
            return Err(Flaw::OtherOpening);
        }
        for index in 0..shown.script.events().len().max(real.events().len()) {
            let pair = [shown.script.event(index), real.event(index)];
            if pair[0] != pair[1] {
                let generations = pair.into_iter().flatten().map(|event| event.generation);
                return Err(Flaw::OtherTimeline(generations.min().unwrap_or_default()));
            }
        }
        if shown.end != played.game().generation() {
            return Err(Flaw::OtherTimeline(
                shown.end.min(played.game().generation()),
            ));
        }
        if let Some(now) = &shown.now {
            let mut replay = played.replay.clone();
            let reached = replay.seek(now.generation, || true);
            if reached.is_err() || replay.world().snapshot() != **now {
                return Err(Flaw::OtherBoard);
            }
        }
        Ok(played)
    }
}

impl Referee<Tides> {
    /// Marks the game as slow, for good. The pace changes nothing on the board, so this is no move.
    pub fn slow_down(&mut self) {
        self.game.slow_down();
    }

    pub fn record(&self) -> Record {
        let game = self.game();
        let Options {
            seed,
            shape,
            pace,
            daily,
            calling,
        } = game.options();
        let timed = |&Logged {
                         generation, made, ..
                     }: &Logged<Move>| TimedMove { generation, made };
        Record {
            rules: game.rules().version,
            seed,
            shape,
            pace,
            daily,
            calling,
            generation: game.generation(),
            score: game.score(),
            moves: self.moves().iter().map(timed).collect(),
        }
    }

    /// The game as a save. `recording` is the run of the board that it was played on.
    pub fn save(&self, mut recording: Recording) -> Scenario {
        let game = self.game();
        let summary = game.summary();
        recording.direction.speed = Some(game.options().pace.speed());
        if game.is_over() {
            let captions = &mut recording.direction.captions;
            captions.insert(game.generation(), summary.to_string().into());
        }
        Scenario {
            title: Some(summary.title()),
            tides: Some(Arc::new(self.record())),
            ..recording.into()
        }
    }
}
