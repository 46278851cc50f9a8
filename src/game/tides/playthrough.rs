//! A game together with its board: to begin one, to play it with no window, and to get it back from a save.

use std::sync::Arc;

use super::{Effects, Move, Options, Record, Refusal, Stage, Tides, rules::Rules};
use crate::{
    history::{Recording, Replay, Sample, Script, Series},
    scenario::Scenario,
    sim::{Tally, World},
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
}

#[derive(Clone)]
pub struct Playthrough {
    game: Tides,
    replay: Replay,
    series: Series,
}

impl Playthrough {
    pub fn begin(options: Options) -> Self {
        Self::begin_by(Rules::newest(), options)
    }

    fn begin_by(rules: &'static Rules, options: Options) -> Self {
        let script = Script::new(rules.board.opening(options), []);
        let replay = Replay::new(script, None, 0).expect("the game's opening is valid");
        Self {
            game: Tides::new(rules, options, replay.world()),
            series: Series::from_iter([Sample::of(replay.world())]),
            replay,
        }
    }

    pub fn game(&self) -> &Tides {
        &self.game
    }

    pub fn into_game(self) -> Tides {
        self.game
    }

    pub fn world(&self) -> &World {
        self.replay.world()
    }

    /// The game as a save, and as the run to put on the window's board.
    pub fn scenario(&self) -> Scenario {
        let recording = Recording {
            series: self.series.clone(),
            ..self.replay.script().clone().into()
        };
        self.game.save(recording.played_to(self.world()))
    }

    fn apply(&mut self, effects: Effects) -> Effects {
        for action in &effects.actions {
            let applied = self.replay.act(action.clone());
            applied.expect("the game's actions are within the limits");
        }
        effects
    }

    /// Runs one generation, unless the game is over or waits for a choice. The effects have been applied.
    pub fn step(&mut self) -> Effects {
        if self.game.stage() != Stage::Running {
            return Effects::default();
        }
        let stepped = self.replay.step(Tally::Skip);
        stepped.expect("a finite world can always be stepped");
        self.series.record(Sample::of(self.world()));
        let effects = self.game.after_generation(self.replay.world());
        self.apply(effects.expect("the game sees every generation"))
    }

    /// The effects have been applied.
    pub fn make(&mut self, chosen: Move) -> Result<Effects, Refusal> {
        let effects = match chosen {
            Move::Strike(centre) => self.game.strike(centre),
            Move::Take(boon) => self.game.take_boon(boon),
        }?;
        Ok(self.apply(effects))
    }

    /// Plays the game again. `watch` is shown its start, and what each generation and each move did.
    pub(super) fn relive(&self, mut watch: impl FnMut(&Tides, Effects)) {
        let mut again = Self::begin_by(self.game.rules(), self.game.options());
        let mut moves = self.game.record().moves.into_iter().peekable();
        for generation in 0..=self.game.generation() {
            let effects = match generation {
                0 => Effects::default(),
                _ => again.step(),
            };
            watch(&again.game, effects);
            while let Some(timed) = moves.next_if(|timed| timed.generation == generation) {
                let effects = again.make(timed.made).expect("it has been made once");
                watch(&again.game, effects);
            }
        }
    }

    #[cfg(test)]
    pub(super) fn pass_dawn(&mut self) {
        let effects = self.game.begin_day();
        drop(self.apply(effects));
    }

    fn run_to(&mut self, generation: u64) -> Result<(), Flaw> {
        while self.game.generation() < generation {
            match self.game.stage() {
                Stage::Running => drop(self.step()),
                Stage::Choosing(_) => return Err(Flaw::NoBoon(self.game.generation())),
                Stage::Over => return Err(Flaw::PastTheEnd(self.game.generation())),
            }
        }
        Ok(())
    }

    /// Plays the moves again, and holds the record to the rules and to its score.
    pub fn of_record(record: &Record) -> Result<Self, Flaw> {
        let rules = Rules::of_version(record.rules).ok_or(Flaw::UnknownRules(record.rules))?;
        if record.daily.is_some_and(|date| date.seed() != record.seed) {
            return Err(Flaw::NotTheDaily);
        }
        let mut played = Self::begin_by(rules, record.options());
        for (number, timed) in (1..).zip(&record.moves) {
            let generation = timed.generation;
            if !(played.game.generation()..=record.generation).contains(&generation) {
                return Err(Flaw::MisplacedMove { number, generation });
            }
            played.run_to(generation)?;
            if let Err(why) = played.make(timed.made) {
                return Err(Flaw::ImpossibleMove {
                    number,
                    generation,
                    why,
                });
            }
        }
        played.run_to(record.generation)?;
        if played.game.score() != record.score {
            return Err(Flaw::ForgedScore {
                claimed: record.score,
                real: played.game.score(),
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
        if shown.end != played.game.generation() {
            return Err(Flaw::OtherTimeline(shown.end.min(played.game.generation())));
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

impl Tides {
    /// The game as a save. `recording` is the run of the board that it was played on.
    pub fn save(&self, mut recording: Recording) -> Scenario {
        let summary = self.summary();
        recording.direction.speed = Some(self.options().pace.speed());
        if self.is_over() {
            let captions = &mut recording.direction.captions;
            captions.insert(self.generation(), summary.to_string().into());
        }
        Scenario {
            title: Some(summary.title()),
            tides: Some(Arc::new(self.record())),
            ..recording.into()
        }
    }
}
