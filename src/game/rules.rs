//! What the rules of every game must say.

use std::sync::Arc;

use serde::{Serialize, de::DeserializeOwned};

use crate::{
    history::{Recording, Replay},
    paint::Marker,
    sim::{Action, Census, named_values},
    sound::Cue,
};

named_values! {
    /// Who moves. In a game for one, the player is blue.
    pub enum Side {
        Blue = "Blue",
        Red = "Red",
    }
}

impl Side {
    pub fn other(self) -> Self {
        match self {
            Self::Blue => Self::Red,
            Self::Red => Self::Blue,
        }
    }

    pub fn lead(self, census: Census) -> i64 {
        let blue_lead = census.blue as i64 - census.red as i64;
        match self {
            Self::Blue => blue_lead,
            Self::Red => -blue_lead,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// The board may step. Some games take moves meanwhile.
    Running,
    /// The board must wait for this side's move.
    Awaiting(Side),
    Over,
}

/// A game's answer to a move or a generation.
#[derive(Debug, PartialEq)]
pub struct Effects<News> {
    /// These are applied to the board at once, in order.
    pub actions: Vec<Action>,
    pub news: Vec<News>,
}

impl<News> Default for Effects<News> {
    fn default() -> Self {
        Self {
            actions: Vec::new(),
            news: Vec::new(),
        }
    }
}

/// A game's rules, and the state that they keep beside the board.
///
/// The state follows from the setup and the moves alone, so those two are all that is ever stored.
pub trait Game: Clone + Send + Sync + 'static {
    /// What is settled before the first move, such as the seed.
    type Setup: Clone + Serialize + DeserializeOwned + Send + Sync;
    type Move: Clone + PartialEq + Serialize + DeserializeOwned + Send + Sync;
    /// What happens that is worth showing or sounding.
    type News: Clone + Send + Sync;
    /// Why a move is not allowed, in words for the player.
    type Refusal: std::error::Error + Send + Sync;

    /// The run before any move.
    fn opening(setup: &Self::Setup) -> Recording;

    /// The game on the first board of that run.
    fn new(setup: Self::Setup, board: &Replay) -> Self;

    fn setup(&self) -> Self::Setup;

    fn turn(&self) -> Turn;

    fn check(&self, board: &Replay, player: Side, made: &Self::Move) -> Result<(), Self::Refusal>;

    /// Makes a move that `check` has allowed.
    fn apply(&mut self, board: &Replay, player: Side, made: &Self::Move) -> Effects<Self::News>;

    /// Is shown the board after each generation, once.
    fn react(&mut self, board: &Replay) -> Effects<Self::News>;

    /// What the game draws on its board, in the window and in clips.
    fn marker(&self) -> Option<Arc<dyn Marker>> {
        None
    }

    /// What is done to the board sounds by itself, and needs no cue.
    fn cue(_news: &Self::News) -> Option<Cue> {
        None
    }
}
