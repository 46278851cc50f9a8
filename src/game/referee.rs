//! Runs any game beside a board, and keeps its log of moves. The window, the commands and the computer players all use it.

use serde::{Deserialize, Serialize};

use super::{Effects, Game, Side, Turn};
use crate::{
    history::{Replay, Session},
    sim::{Action, Error},
    video::CueAt,
};

/// What a game is played on.
pub trait Board {
    fn replay(&self) -> &Replay;

    fn apply(&mut self, action: Action) -> Result<(), Error>;
}

impl Board for Replay {
    fn replay(&self) -> &Replay {
        self
    }

    fn apply(&mut self, action: Action) -> Result<(), Error> {
        self.act(action)
    }
}

impl Board for Session {
    fn replay(&self) -> &Replay {
        self.replay()
    }

    fn apply(&mut self, action: Action) -> Result<(), Error> {
        self.act_for_good(action)
    }
}

/// A move, who made it, and the generation that was on the board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Logged<Move> {
    pub generation: u64,
    pub player: Side,
    #[serde(rename = "move")]
    pub made: Move,
}

/// Why a game cannot go on as it was asked to. A move's `number` counts from 1.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Foul<Refusal> {
    #[error("the move at generation {generation}: {why}")]
    Refused {
        number: usize,
        generation: u64,
        why: Refusal,
    },
    #[error("move {number}, at generation {generation}, is out of order or past the end")]
    Misplaced { number: usize, generation: u64 },
    #[error("the game waits for a move at generation {0}")]
    MoveMissing(u64),
    #[error("the game was over at generation {0}")]
    PastTheEnd(u64),
    #[error("the board is at generation {board}, but the game waits at {game}")]
    OutOfStep { board: u64, game: u64 },
    #[error(transparent)]
    World(#[from] Error),
}

pub(super) type Ruling<G> = Result<Effects<<G as Game>::News>, Foul<<G as Game>::Refusal>>;

#[derive(Clone)]
pub struct Referee<G: Game> {
    pub(super) game: G,
    /// The last generation that the game has seen.
    generation: u64,
    /// The moves that have been made, and after them those that are scheduled.
    log: Vec<Logged<G::Move>>,
    made: usize,
    /// All that has happened, each with its generation.
    news: Vec<(u64, G::News)>,
}

impl<G: Game> Referee<G> {
    pub fn new(setup: G::Setup, board: &Replay) -> Self {
        Self {
            game: G::new(setup, board),
            generation: board.world().generation(),
            log: Vec::new(),
            made: 0,
            news: Vec::new(),
        }
    }

    pub fn game(&self) -> &G {
        &self.game
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The moves that have been made.
    pub fn moves(&self) -> &[Logged<G::Move>] {
        &self.log[..self.made]
    }

    /// All that was heard on the game's way, if `cue` says how each piece of news sounds.
    pub fn cues(&self, cue: impl Fn(&G::News) -> Option<crate::sound::Cue>) -> Vec<CueAt> {
        let heard = |&(generation, ref news): &(u64, G::News)| {
            Some(CueAt {
                generation,
                cue: cue(news)?,
            })
        };
        self.news.iter().filter_map(heard).collect()
    }

    /// Takes a move for a generation that is still to come, or for this one. It is checked when `follow` makes it.
    pub fn schedule(&mut self, logged: Logged<G::Move>) -> Result<(), Foul<G::Refusal>> {
        let generation = logged.generation;
        if generation < self.generation {
            let number = self.log.len() + 1;
            return Err(Foul::Misplaced { number, generation });
        }
        let place = self
            .log
            .partition_point(|other| other.generation <= generation);
        self.log.insert(place, logged);
        Ok(())
    }

    /// Makes a move now. One that is refused changes nothing.
    pub fn make(&mut self, board: &mut impl Board, player: Side, made: G::Move) -> Ruling<G> {
        let generation = self.generation;
        let on_board = board.replay().world().generation();
        if on_board != generation {
            return Err(Foul::OutOfStep {
                board: on_board,
                game: generation,
            });
        }
        if let Err(why) = self.game.check(board.replay(), player, &made) {
            let number = self.made + 1;
            return Err(Foul::Refused {
                number,
                generation,
                why,
            });
        }
        let effects = self.game.apply(board.replay(), player, &made);
        self.carry_out(board, &effects)?;
        self.log.insert(
            self.made,
            Logged {
                generation,
                player,
                made,
            },
        );
        self.made += 1;
        Ok(effects)
    }

    /// Shows the game a board that has stepped, and makes the moves that are due. A board from its past changes nothing.
    pub fn follow(&mut self, board: &mut impl Board) -> Ruling<G> {
        let on_board = board.replay().world().generation();
        let mut effects = Effects::default();
        if on_board > self.generation {
            if on_board > self.generation + 1 || self.game.turn() != Turn::Running {
                return Err(Foul::OutOfStep {
                    board: on_board,
                    game: self.generation,
                });
            }
            self.generation = on_board;
            effects = self.game.react(board.replay());
            self.carry_out(board, &effects)?;
        }
        while self.game.turn() != Turn::Over
            && self
                .log
                .get(self.made)
                .is_some_and(|next| next.generation == on_board)
        {
            let Logged { player, made, .. } = self.log.remove(self.made);
            let more = self.make(board, player, made)?;
            effects.actions.extend(more.actions);
            effects.news.extend(more.news);
        }
        Ok(effects)
    }

    /// Drops the moves that were scheduled and have not been made.
    pub(super) fn forget_schedule(&mut self) {
        self.log.truncate(self.made);
    }

    fn carry_out(
        &mut self,
        board: &mut impl Board,
        effects: &Effects<G::News>,
    ) -> Result<(), Error> {
        for action in &effects.actions {
            board.apply(action.clone())?;
        }
        let news = effects
            .news
            .iter()
            .map(|news| (self.generation, news.clone()));
        self.news.extend(news);
        Ok(())
    }
}
