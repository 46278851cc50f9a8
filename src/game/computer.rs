//! The duel's computer player. It tries a fixed number of places, so that a match repeats on any machine.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{
    Playthrough, Side,
    duel::{self, Duel},
    verify::random_point,
};
use crate::{
    jobs::{Cancelled, Control, block_on},
    sim::{Action, Cells, Point, Seed, World, named_values},
};

const LOOK_AHEAD: u64 = 2 * duel::ROUND_LENGTH;

named_values! {
    pub enum Skill {
        Random = "random",
        Easy = "easy",
        Normal = "normal",
        Hard = "hard",
    }
}

struct Candidate {
    centre: Point,
    /// The sum over all its tries.
    lead: i64,
}

impl Skill {
    /// How many places stay in the running at each stage. Each stage tries them all once more, with other draws.
    fn stages(self) -> &'static [usize] {
        match self {
            Self::Random => &[1],
            Self::Easy => &[3, 1],
            Self::Normal => &[16, 1],
            Self::Hard => &[192, 32, 16, 8, 8, 4, 4, 1],
        }
    }

    pub fn choose(self, world: &World, side: Side) -> Point {
        block_on(self.think(world, side, &Control::unstoppable())).expect("nothing cancels it")
    }

    pub async fn think(
        self,
        world: &World,
        side: Side,
        control: &Control,
    ) -> Result<Point, Cancelled> {
        let mut random = ChaCha8Rng::seed_from_u64(world.seed().get());
        random.set_stream(2 * world.generation() + side as u64);
        let places = std::iter::repeat_with(|| random_point(duel::BOARD, &mut random));
        let allowed = places.filter(|&centre| duel::may_strike(world, centre));
        let mut tried: Vec<_> = allowed
            .take(self.stages()[0])
            .map(|centre| Candidate { centre, lead: 0 })
            .collect();
        for &kept in &self.stages()[1..] {
            // Draws of its own: the match's coming ones would let it see the future.
            let imagined = world.reseeded(Seed::new(random.random()));
            for candidate in &mut tried {
                control.rest().await?;
                candidate.lead += lead_after(imagined.clone(), side, candidate.centre);
            }
            tried.sort_by_key(|candidate| -candidate.lead);
            tried.truncate(kept);
        }
        Ok(tried[0].centre)
    }
}

impl Playthrough<Duel> {
    pub fn of_computers(seed: Seed, blue: Skill, red: Skill) -> anyhow::Result<Self> {
        Self::of_match(seed, |world, side| match side {
            Side::Blue => blue.choose(world, side),
            Side::Red => red.choose(world, side),
        })
    }
}

fn lead_after(mut world: World, side: Side, centre: Point) -> i64 {
    let generations = LOOK_AHEAD.min(duel::LAST_GENERATION - world.generation());
    let played = world
        .apply(&Action::Strike(duel::strike(side, centre)))
        .and_then(|()| (0..generations).try_for_each(|_| world.step()));
    played.expect("a finite world takes any strike on its board");
    side.lead(world.census())
}
