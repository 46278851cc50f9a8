//! What stands beside a match in the window.

use std::collections::VecDeque;

use bevy::prelude::*;
use rustc_hash::FxHashSet;

use super::{
    SNAP,
    forecast::{Aimed, Course},
    review::Review,
};
use crate::{
    game::{
        Side, Turn,
        map_duel::{Card, MapDuel, Play, Points},
    },
    jobs::Job,
    sim::{Point, Rect},
};

/// The points of a turn are shown over their places for so long.
pub(super) const PAYOUT_SECONDS: f64 = 1.3;
/// A move's picture falls onto the board for so long.
const LANDING_SECONDS: f64 = 0.9;

#[derive(Clone, Copy)]
pub struct Landing {
    pub side: Side,
    pub play: Play,
    pub(super) second: f64,
}

impl Landing {
    /// From 0 to 1.
    pub fn progress(self, now: f64) -> f32 {
        ((now - self.second) / LANDING_SECONDS).min(1.0) as f32
    }
}

/// What stands beside the match, and is not stored.
#[derive(Resource, Default)]
pub struct Sideline {
    /// The place in the hand of the card that a click plays.
    pub(super) picked: usize,
    pub aimed: Option<Aimed>,
    pub(super) course: Course,
    /// Where the pointer has lain since the last move. A forecast there would pass for a verdict on that move.
    pub(super) resting_at: Option<Point>,
    /// Where the side that is to move can play a card that needs land.
    pub in_reach: FxHashSet<Point>,
    /// When the places last gave their points, while that is shown.
    pub(super) paid_at: Option<f64>,
    pub landing: Option<Landing>,
    /// A friend's moves that have yet to land.
    pub(super) inbox: VecDeque<Play>,
    /// The turn that is being waited out, and how many moves had been made when it came.
    pub(super) turn: Option<(Turn, usize)>,
    pub(super) beat_ends_at: Option<f64>,
    /// How many games had ended when the match last stopped to show a result.
    pub(super) results_shown: usize,
    /// The number, from 0, of a game whose last moves are made for the player.
    pub(super) skipped_game: Option<usize>,
    pub(super) thinking: Option<Job<Play>>,
    /// The stars that the weakest computer to have moved in this match is worth.
    pub(super) stars_at_stake: Option<u8>,
    pub review: Review,
}

impl Sideline {
    pub fn place_in(&self, hand: &[Card]) -> usize {
        self.picked.min(hand.len().saturating_sub(1))
    }

    /// How far the showing of a turn's points has come, from 0 to 1.
    pub fn payout_progress(&self, now: f64) -> Option<f32> {
        let progress = (now - self.paid_at?) / PAYOUT_SECONDS;
        (progress < 1.0).then_some(progress as f32)
    }

    /// An aim that is a little out of reach means the nearest cell within it.
    pub(super) fn snapped(&self, aim: Point) -> Point {
        let distance = |cell: &Point| {
            let Point { x, y } = *cell - aim;
            x * x + y * y
        };
        let near = Rect::spanning(aim, aim).grown(SNAP).points();
        near.filter(|cell| self.in_reach.contains(cell))
            .min_by_key(distance)
            .unwrap_or(aim)
    }

    pub(super) fn is_skipping(&self, game: &MapDuel) -> bool {
        self.skipped_game == Some(game.outcomes.len()) && game.bout.sure_winner().is_some()
    }

    /// The points of each turn to come, with the move that is being aimed and no other.
    pub fn course(&self) -> &[Points] {
        let foreseen = (self.aimed.as_ref()).and_then(|aimed| aimed.foreseen.as_ref());
        foreseen.map_or(&self.course.takings, |foreseen| &foreseen.course)
    }

    pub fn has_moves_to_land(&self) -> bool {
        !self.inbox.is_empty()
    }
}
