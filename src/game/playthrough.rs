//! A game with a board of its own: to play it with no window, and to get it back from its moves.

use super::{Foul, Game, Logged, Referee, Side, Turn, referee::Ruling};
use crate::{
    history::{Direction, Recording, Replay, Sample, Series},
    jobs::Control,
    sim::{Error, Tally, World},
};

#[derive(Clone)]
pub struct Playthrough<G: Game> {
    pub(super) referee: Referee<G>,
    pub(super) replay: Replay,
    series: Series,
    direction: Direction,
}

impl<G: Game> Playthrough<G> {
    pub fn begin(setup: G::Setup) -> Result<Self, Error> {
        let opening = G::opening(&setup);
        let replay = opening.replay(0)?;
        Ok(Self {
            referee: Referee::new(setup, &replay),
            series: Series::from_iter([Sample::of(replay.world())]),
            direction: opening.direction,
            replay,
        })
    }

    /// The game at `generation`, or as far as its moves still lead. A level may have changed since they were made.
    pub fn resume(
        setup: G::Setup,
        moves: &[Logged<G::Move>],
        generation: u64,
    ) -> Result<Self, Error> {
        let mut played = Self::begin(setup)?;
        if let Err(Foul::World(error)) = played.play_moves(moves, generation) {
            return Err(error);
        }
        played.referee.forget_schedule();
        Ok(played)
    }

    pub fn game(&self) -> &G {
        self.referee.game()
    }

    pub fn referee(&self) -> &Referee<G> {
        &self.referee
    }

    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    pub fn world(&self) -> &World {
        self.replay.world()
    }

    /// The run so far.
    pub fn recording(&self) -> Recording {
        let recording = Recording {
            series: self.series.clone(),
            direction: self.direction.clone(),
            ..self.replay.script().clone().into()
        };
        recording.played_to(self.world())
    }

    pub fn make(&mut self, player: Side, made: G::Move) -> Ruling<G> {
        self.referee.make(&mut self.replay, player, made)
    }

    /// Runs one generation, if the game allows it.
    pub fn step(&mut self) -> Ruling<G> {
        match self.game().turn() {
            Turn::Running => {}
            Turn::Awaiting(_) => return Err(Foul::MoveMissing(self.referee.generation())),
            Turn::Over => return Err(Foul::PastTheEnd(self.referee.generation())),
        }
        self.replay.step(Tally::Skip)?;
        self.series.record(Sample::of(self.world()));
        self.referee.follow(&mut self.replay)
    }

    /// Takes moves to be made at their generations, and makes those that are due now.
    pub fn schedule(&mut self, moves: impl IntoIterator<Item = Logged<G::Move>>) -> Ruling<G> {
        for logged in moves {
            self.referee.schedule(logged)?;
        }
        self.referee.follow(&mut self.replay)
    }

    /// Plays a log from the start up to `generation`. Every move must be in order, and be made.
    pub fn play_moves(
        &mut self,
        moves: &[Logged<G::Move>],
        generation: u64,
    ) -> Result<(), Foul<G::Refusal>> {
        let misplaced = |index: usize| Foul::Misplaced {
            number: index + 1,
            generation: moves[index].generation,
        };
        if let Some(index) = moves
            .windows(2)
            .position(|pair| pair[1].generation < pair[0].generation)
        {
            return Err(misplaced(index + 1));
        }
        self.schedule(moves.iter().cloned())?;
        while self.referee.generation() < generation {
            self.step()?;
        }
        match self.referee.moves().len() {
            made if made < moves.len() => Err(misplaced(made)),
            _ => Ok(()),
        }
    }

    /// Plays to the end. `choose` is asked before each generation, and again for as long as a move is awaited.
    pub async fn play_out(
        &mut self,
        control: &Control,
        mut choose: impl FnMut(&Self, Side) -> Option<G::Move>,
    ) -> anyhow::Result<()> {
        loop {
            control.rest().await?;
            let player = match self.game().turn() {
                Turn::Over => return Ok(()),
                Turn::Awaiting(player) => player,
                Turn::Running => Side::Blue,
            };
            let chosen = choose(self, player);
            let has_moved = chosen.is_some();
            if let Some(made) = chosen {
                self.make(player, made)?;
            }
            if !has_moved || self.game().turn() == Turn::Running {
                self.step()?;
            }
        }
    }
}
