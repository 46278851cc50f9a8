//! One game of a match: its turns, its hands and its points.

use std::{
    ops::{Add, Range},
    sync::Arc,
};

use super::{
    Card, Outcome, Play, Refusal, Setup,
    maps::{BOARD, Place},
};
use crate::{
    game::Side,
    sim::{Cells, World},
};

/// Each side has half of them.
pub const TURNS: usize = 8;
/// The world runs for so many generations after each move, and then the places score.
pub const TURN_LENGTH: u64 = 12;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Points {
    pub blue: u32,
    pub red: u32,
}

impl Points {
    pub fn of(self, side: Side) -> u32 {
        match side {
            Side::Blue => self.blue,
            Side::Red => self.red,
        }
    }

    pub fn lead_of(self, side: Side) -> i64 {
        i64::from(self.of(side)) - i64::from(self.of(side.other()))
    }

    /// What the places on a board give.
    pub fn on(world: &World, places: &[Place]) -> Self {
        let mut points = Self::default();
        for place in places {
            match place.holder(world) {
                Some(Side::Blue) => points.blue += place.worth,
                Some(Side::Red) => points.red += place.worth,
                None => {}
            }
        }
        points
    }
}

impl Add for Points {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            blue: self.blue + other.blue,
            red: self.red + other.red,
        }
    }
}

/// The last move that changed who would win if no other followed. It can be the loser's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decider {
    pub side: Side,
    pub play: Play,
    /// Counted from 1.
    pub turn: usize,
    pub generation: u64,
}

impl Decider {
    /// From just before it lands to the end of its turn.
    pub fn moment(&self) -> Range<u64> {
        let lead_in = if self.turn > 1 { TURN_LENGTH / 3 } else { 0 };
        self.generation - lead_in..self.generation + TURN_LENGTH
    }
}

/// How the board would stand some turns on, if no other move were made.
pub struct Forecast {
    pub world: World,
    /// Of all those turns.
    pub points: Points,
    /// The same, for each of the game's places.
    pub by_place: Vec<Points>,
}

#[derive(Clone)]
pub struct Bout {
    pub places: Arc<[Place]>,
    opener: Side,
    first_board: Arc<World>,
    hand: Vec<Card>,
    plays: Vec<Play>,
    pub points: Points,
    /// Of each of the map's places, on the latest board.
    pub holders: Vec<Option<Side>>,
    /// Who was given the points of each, when they last scored.
    pub paid: Vec<Option<Side>>,
    /// The same, a turn earlier.
    pub paid_before: Vec<Option<Side>>,
    /// What each scoring so far has given.
    pub takings: Vec<Points>,
}

const VALID: &str = "a finite world takes every move on its board";

fn make(world: &mut World, side: Side, play: Play) {
    for action in play.actions(world, side) {
        world.apply(&action).expect(VALID);
    }
}

fn run_turn(world: &mut World, play: Option<(Side, Play)>) {
    if let Some((side, play)) = play {
        make(world, side, play);
    }
    for _ in 0..TURN_LENGTH {
        world.step().expect(VALID);
    }
}

impl Bout {
    pub(super) fn begin(setup: Setup, number: usize, opener: Side, board: World) -> Self {
        Self {
            places: setup.map.places_in(number).into(),
            opener,
            hand: Card::hand(setup.seed, number),
            plays: Vec::new(),
            points: Points::default(),
            holders: setup
                .map
                .places
                .iter()
                .map(|place| place.holder(&board))
                .collect(),
            paid: Vec::new(),
            paid_before: Vec::new(),
            takings: Vec::new(),
            first_board: board.into(),
        }
    }

    /// The same game before its first move, and its board.
    pub(super) fn restarted(&self) -> (Self, World) {
        let first = Self {
            plays: Vec::new(),
            points: Points::default(),
            takings: Vec::new(),
            ..self.clone()
        };
        (first, World::clone(&self.first_board))
    }

    /// After the opener's one move, each side has two in a row. That is fairer than taking turns.
    pub fn mover_in(&self, turn: usize) -> Side {
        match turn % 4 {
            0 | 3 => self.opener,
            _ => self.opener.other(),
        }
    }

    /// The turn that is awaited or running, from 0.
    pub fn turn(&self) -> usize {
        self.takings.len().min(TURNS - 1)
    }

    pub fn plays(&self) -> &[Play] {
        &self.plays
    }

    pub fn last_generation(&self) -> u64 {
        self.first_board.generation() + TURNS as u64 * TURN_LENGTH
    }

    pub fn scorings_left(&self) -> usize {
        TURNS - self.takings.len()
    }

    /// Of all the places together.
    pub fn points_a_turn(&self) -> u32 {
        self.places.iter().map(|place| place.worth).sum()
    }

    /// The side whose lead is more than all the points that are still to come.
    pub fn sure_winner(&self) -> Option<Side> {
        let to_come = i64::from(self.points_a_turn()) * self.scorings_left() as i64;
        let is_out_of_reach = |&side: &Side| self.points.lead_of(side) > to_come;
        Side::ALL.iter().copied().find(is_out_of_reach)
    }

    pub(super) fn awaited(&self) -> Option<Side> {
        (self.plays.len() == self.takings.len() && self.takings.len() < TURNS)
            .then(|| self.mover_in(self.takings.len()))
    }

    pub(super) fn is_over(&self) -> bool {
        self.takings.len() == TURNS
    }

    /// What each side began with.
    pub fn dealt(&self) -> &[Card] {
        &self.hand
    }

    /// What a side can play next.
    pub fn hand_of(&self, side: Side) -> Vec<Card> {
        let mut hand = self.hand.clone();
        hand.retain(|&card| !self.has_played(side, card));
        // As a first move it could wipe out a home before its side had moved.
        if hand == self.hand {
            hand.retain(|&card| card != Card::Blast);
        }
        hand
    }

    pub fn has_played(&self, side: Side, card: Card) -> bool {
        let mut plays = self.plays.iter().enumerate();
        plays.any(|(turn, play)| self.mover_in(turn) == side && play.card == card)
    }

    pub(super) fn check(&self, world: &World, side: Side, play: Play) -> Result<(), Refusal> {
        if !BOARD.contains(play.at) {
            Err(Refusal::OffTheBoard)
        } else if !self.hand_of(side).contains(&play.card) {
            Err(Refusal::NotInHand)
        } else if !play.is_in_reach(world, side) {
            Err(Refusal::OutOfReach)
        } else {
            Ok(())
        }
    }

    pub(super) fn note(&mut self, play: Play) {
        self.plays.push(play);
    }

    /// Is shown each new board. It gives the points that were scored, if a turn has ended.
    pub(super) fn follow(&mut self, world: &World) -> Option<Points> {
        self.holders = self
            .places
            .iter()
            .map(|place| place.holder(world))
            .collect();
        let age = world.generation() - self.first_board.generation();
        let scored = age
            .is_multiple_of(TURN_LENGTH)
            .then(|| Points::on(world, &self.places))?;
        self.points = self.points + scored;
        self.paid_before = std::mem::replace(&mut self.paid, self.holders.clone());
        self.takings.push(scored);
        Some(scored)
    }

    /// With no move, it is what would happen anyway.
    pub fn forecast(&self, world: &World, play: Option<(Side, Play)>, turns: usize) -> Forecast {
        let mut world = world.clone();
        let mut by_place = vec![Points::default(); self.places.len()];
        for turn in 0..turns.min(self.scorings_left()) {
            run_turn(&mut world, play.filter(|_| turn == 0));
            for (points, &place) in by_place.iter_mut().zip(self.places.iter()) {
                *points = *points + Points::on(&world, &[place]);
            }
        }
        Forecast {
            world,
            points: by_place
                .iter()
                .copied()
                .fold(Points::default(), Points::add),
            by_place,
        }
    }

    /// What the scorings that are still to come would give, with this move and no other.
    pub fn course(&self, world: &World, play: Option<(Side, Play)>) -> Vec<Points> {
        let mut world = world.clone();
        if let Some((side, play)) = play {
            make(&mut world, side, play);
        }
        let mut takings = Vec::new();
        while world.generation() < self.last_generation() {
            world.step().expect(VALID);
            if (self.last_generation() - world.generation()).is_multiple_of(TURN_LENGTH) {
                takings.push(Points::on(&world, &self.places));
            }
        }
        takings
    }

    /// The same game one turn on. The board is brought along.
    pub(super) fn after(&self, world: &mut World, side: Side, play: Play) -> Self {
        let mut next = self.clone();
        next.note(play);
        run_turn(world, Some((side, play)));
        next.follow(world);
        next
    }

    /// The points of the same game, had only so many of its moves been made.
    fn points_after(&self, moves: usize) -> Points {
        let mut world = World::clone(&self.first_board);
        let mut points = Points::default();
        for turn in 0..TURNS {
            let play = self.plays.get(turn).filter(|_| turn < moves);
            let play = play.map(|&play| (self.mover_in(turn), play));
            run_turn(&mut world, play);
            points = points + Points::on(&world, &self.places);
        }
        points
    }

    /// With equal points, the side with more cells wins.
    pub(super) fn outcome(&self, world: &World) -> Outcome {
        let wins = |&&side: &&Side| (self.points.lead_of(side), side.lead(world.census())) > (0, 0);
        let winner = Side::ALL.iter().find(wins).copied();
        let decider_of = |winner: Side| {
            let lead_after = |moves: usize| self.points_after(moves).lead_of(winner);
            let turn = (0..TURNS).rfind(|&turn| lead_after(turn) <= 0)?;
            Some(Decider {
                side: self.mover_in(turn),
                play: self.plays[turn],
                turn: turn + 1,
                generation: self.first_board.generation() + turn as u64 * TURN_LENGTH,
            })
        };
        Outcome {
            winner,
            points: self.points,
            census: world.census(),
            decider: winner
                .filter(|&winner| self.points.lead_of(winner) > 0)
                .and_then(decider_of),
        }
    }
}
