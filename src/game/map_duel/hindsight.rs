//! After a game: the move that would have served a side best, had all the others stayed as they were.

use super::{Bout, Play, Points, TURNS, maps::BOARD};
use crate::{
    game::Side,
    jobs::{Cancelled, Control},
    sim::{Point, World},
};

/// A move is tried at every so many cells.
const PITCH: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BetterMove {
    pub side: Side,
    /// Counted from 1.
    pub turn: usize,
    pub play: Play,
    /// How the game would have ended.
    pub points: Points,
}

fn cells_tried() -> impl Iterator<Item = Point> {
    let steps = |length: i64| (PITCH as i64 / 2..length).step_by(PITCH);
    steps(BOARD.height).flat_map(move |y| steps(BOARD.width).map(move |x| Point::new(x, y)))
}

impl Bout {
    /// The points at the end, if these moves follow and each is allowed.
    pub(super) fn played_out(
        &self,
        world: &World,
        plays: impl IntoIterator<Item = Play>,
    ) -> Option<Points> {
        let (mut bout, mut world) = (self.clone(), world.clone());
        for play in plays {
            let side = bout.awaited()?;
            bout.check(&world, side, play).ok()?;
            bout = bout.after(&mut world, side, play);
        }
        Some(bout.points + bout.forecast(&world, None, usize::MAX).points)
    }

    /// The game must be over. There is none if no other move would have gained anything.
    pub async fn better_move(
        &self,
        side: Side,
        control: &Control,
    ) -> Result<Option<BetterMove>, Cancelled> {
        let (mut bout, mut world) = self.restarted();
        let mut best: Option<BetterMove> = None;
        // Of moves that win, the latest is the surest, since the fewest replies could change.
        let merit = |turn: usize, points: Points| {
            let lead = points.lead_of(side);
            (if lead > 0 { turn } else { 0 }, lead)
        };
        for turn in 0..TURNS {
            let (made, later) = (self.plays()[turn], &self.plays()[turn + 1..]);
            let mover = self.mover_in(turn);
            // The other cards were needed in other turns.
            let cards = self.hand_of(side).into_iter().chain([made.card]);
            for card in cards.filter(|_| mover == side) {
                for at in cells_tried() {
                    control.rest().await?;
                    let play = Play { card, at };
                    let to_beat =
                        best.map_or(merit(0, self.points), |best| merit(best.turn, best.points));
                    if let Some(points) =
                        bout.played_out(&world, [play].into_iter().chain(later.iter().copied()))
                        && merit(turn + 1, points) > to_beat
                    {
                        best = Some(BetterMove {
                            side,
                            turn: turn + 1,
                            play,
                            points,
                        });
                    }
                }
            }
            bout = bout.after(&mut world, mover, made);
        }
        Ok(best)
    }
}
