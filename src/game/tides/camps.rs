//! Red's camps, under rules 2. Each is pitched at dawn, and sends a raid that night unless it is struck by day.

use super::{
    Period, RaidKind,
    board::WideView,
    draws::{Draws, Purpose},
    raids::Planned,
    rules::{CampRules, RaidRules},
};
use crate::sim::{Cell, Point, Rect, Seed};

/// From the middle of a camp to its edge.
const REACH: i64 = 5;
/// Camps keep so far from the board's edges, and twice as far from all else if they can.
const GAP: i64 = 10;
/// A camp that would stand nearer than this to anything else is not pitched.
const LEAST_ROOM: u64 = 2 * REACH as u64 + 2;
const TRIES: usize = 12;
/// The index of a night's first raid from a camp. It is past those that can turn.
const FIRST_INDEX: u32 = 1000;

#[derive(Clone, Copy, Debug)]
pub struct Camp {
    pub at: Point,
    pub(super) raid: Planned,
}

impl Camp {
    pub fn area(&self) -> Rect {
        Rect::spanning(self.at, self.at).grown(REACH)
    }

    pub fn raid_kind(&self) -> RaidKind {
        self.raid.rules.kind
    }
}

impl CampRules {
    fn count_on(&self, day: u32) -> u32 {
        day.checked_sub(self.first_day).map_or(0, |days| {
            (self.at_first + days / self.days_for_another).min(self.most)
        })
    }

    /// The camps of the day before `night`. They lie in blue's land, where a strike wins none, and clear of what is `taken`.
    pub(super) fn pitch(
        &self,
        raids: &'static RaidRules,
        night: Period,
        board: WideView<'_>,
        mut taken: Vec<Point>,
        seed: Seed,
    ) -> Vec<Camp> {
        let mut draws = Draws::new(seed, Purpose::Camps, night.number.into());
        let pitch_one = |index| {
            let room = |at: &Point| {
                let nearest = taken.iter().map(|other| other.moves_to(*at)).min();
                nearest.unwrap_or(u64::MAX).min(2 * GAP as u64)
            };
            let places = (0..TRIES).map(|_| {
                board
                    .shape
                    .orient(board.place_among(Cell::Blue, GAP, &mut draws))
            });
            let at = places
                .max_by_key(room)
                .filter(|at| room(at) >= LEAST_ROOM)?;
            taken.push(at);
            let raid = raids.plan_one(night, FIRST_INDEX + index, &mut draws);
            Some(Camp { at, raid })
        };
        (0..self.count_on(night.number))
            .filter_map(pitch_one)
            .collect()
    }
}
