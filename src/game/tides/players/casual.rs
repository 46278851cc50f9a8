//! A player with a person's limits: it decides on what it sees, and its strike falls later and a little off.

use super::{Survey, blocks, strength};
use crate::{
    game::tides::{Light, Tides, board::WideView, draws::Draws},
    sim::Point,
};

/// Generations from a look to its strike, at least and at most.
const QUICKEST: u64 = 6;
const SLOWEST: u64 = 12;
/// A strike is off by the sum of two draws of up to so many cells, each way.
const TREMOR: i64 = 2;
/// In the last so many generations of a day, it keeps some charges for the night.
const EVENING: u64 = 36;
const KEPT_FOR_NIGHT: u32 = 2;

struct Intent {
    place: Point,
    due: u64,
}

#[derive(Default)]
pub struct Casual {
    intent: Option<Intent>,
}

impl Casual {
    pub fn target(
        &mut self,
        game: &Tides,
        board: WideView<'_>,
        draws: &mut Draws,
    ) -> Option<Point> {
        let now = game.generation();
        if self.intent.is_some() {
            let intent = self.intent.take_if(|intent| intent.due <= now)?;
            return game.area().contains(intent.place).then_some(intent.place);
        }
        let aim = look(game, board)?;
        let mut slip = || draws.offset(TREMOR) + draws.offset(TREMOR);
        let place = aim + board.shape.orient(Point::new(slip(), slip()));
        let due = now + QUICKEST + draws.below(SLOWEST - QUICKEST + 1);
        self.intent = Some(Intent { place, due });
        None
    }
}

/// Break the next ring, or else raze a camp, or else clear a pocket, or else by day strike deep.
fn look(game: &Tides, board: WideView<'_>) -> Option<Point> {
    if let Some(&place) = blocks(game).first() {
        return Some(place);
    }
    if let Some(camp) = game.camps().first() {
        return Some(camp.at);
    }
    let period = game.period();
    let charges = game.charges();
    let is_thrifty = period.light == Light::Night || period.end() - game.generation() < EVENING;
    if is_thrifty && charges.ready() <= KEPT_FOR_NIGHT {
        return None;
    }
    let survey = Survey::of(board, strength(game));
    let pocket = survey.pockets().next();
    let deepest = survey.deepest_red().next();
    match period.light {
        Light::Day => deepest,
        Light::Night => pocket.or(deepest),
    }
}
