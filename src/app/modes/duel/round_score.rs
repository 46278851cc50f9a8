//! What a round of a duel, or one strike, does to the sides' numbers.

use crate::{
    app::simulation::Grid,
    game::{Side, duel},
    sim::{self, Action, Cells, Census, Revolution, Tally},
};

#[derive(Clone, Copy)]
pub struct RoundScore {
    before: Census,
    after: Census,
}

impl RoundScore {
    /// Those that have ended by the generation on the board.
    pub fn so_far(grid: &Grid) -> Vec<Self> {
        let census_after = |rounds: u64| {
            let generation = rounds * duel::ROUND_LENGTH;
            Some(
                grid.series()
                    .between(generation, generation)
                    .first()?
                    .census,
            )
        };
        (0..grid.world().generation() / duel::ROUND_LENGTH)
            .map_while(|earlier| {
                Some(Self {
                    before: census_after(earlier)?,
                    after: census_after(earlier + 1)?,
                })
            })
            .collect()
    }

    /// What a strike changes in the next generation, against there being none. It leaves out polarization, so it
    /// tells nothing of the draws.
    pub(super) fn of_strike(world: &sim::World, strike: Revolution) -> Option<Self> {
        let census_after = |mut world: sim::World| {
            world.life_step(Tally::Skip).ok()?;
            world.revolt();
            Some(world.census())
        };
        let mut struck = world.clone();
        struck.apply(&Action::Strike(strike)).ok()?;
        Some(Self {
            before: census_after(world.clone())?,
            after: census_after(struck)?,
        })
    }

    pub fn gain(self, side: Side) -> i64 {
        let count = |census: Census| match side {
            Side::Blue => census.blue as i64,
            Side::Red => census.red as i64,
        };
        count(self.after) - count(self.before)
    }

    pub fn is_won_by(self, side: Side) -> bool {
        self.gain(side) > self.gain(side.other())
    }
}
