//! The computer's play on a map. It tries a fixed number of moves, so that a match repeats on any machine.

use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

use super::{MapDuel, Play, Setup, maps::BOARD};
use crate::{
    game::{Game, Playthrough, Side, Skill, Turn, verify::random_point},
    jobs::{Cancelled, Control, block_on},
    sim::{Cells, World},
};

/// In a guess at who is ahead, a point counts as much as so many cells.
const CELLS_A_POINT: i64 = 150;
/// Half of the moves that are tried lie this near to a place.
const NEAR_PLACE: i64 = 4;

#[derive(Clone, Copy)]
struct Effort {
    tries: usize,
    turns_ahead: usize,
}

impl Skill {
    fn effort(self) -> Effort {
        let (tries, turns_ahead) = match self {
            Self::Random => (1, 0),
            Self::Easy => (4, 2),
            Self::Normal => (14, 3),
            Self::Hard => (200, 4),
        };
        Effort { tries, turns_ahead }
    }
}

impl MapDuel {
    fn random_play(
        &self,
        world: &World,
        side: Side,
        is_aimed: bool,
        random: &mut ChaCha8Rng,
    ) -> Play {
        let hand = self.bout.hand_of(side);
        loop {
            let place = self.map().places.choose(random).expect("a map has places");
            let area = if is_aimed && random.random() {
                place.area().grown(NEAR_PLACE)
            } else {
                BOARD
            };
            let play = Play {
                card: *hand.choose(random).expect("a hand outlasts its game"),
                at: random_point(area, random),
            };
            if self.bout.check(world, side, play).is_ok() {
                return play;
            }
        }
    }

    pub async fn think(
        &self,
        skill: Skill,
        world: &World,
        side: Side,
        control: &Control,
    ) -> Result<Play, Cancelled> {
        let Effort { tries, turns_ahead } = skill.effort();
        let mut random = ChaCha8Rng::seed_from_u64(world.seed().get());
        random.set_stream(world.generation());
        let mut tried = Vec::new();
        for _ in 0..tries {
            control.rest().await?;
            let play = self.random_play(world, side, skill != Skill::Random, &mut random);
            let forecast = self.bout.forecast(world, Some((side, play)), turns_ahead);
            tried.push((
                play,
                CELLS_A_POINT * forecast.points.lead_of(side) + side.lead(forecast.world.census()),
            ));
        }
        Ok(tried
            .into_iter()
            .max_by_key(|&(_, worth)| worth)
            .expect("every skill tries a move")
            .0)
    }
}

impl Playthrough<MapDuel> {
    pub fn of_skills(setup: Setup, blue: Skill, red: Skill) -> anyhow::Result<Self> {
        let control = Control::unstoppable();
        let mut played = Self::begin(setup)?;
        let choose = |played: &Self, side: Side| {
            let skill = if side == Side::Blue { blue } else { red };
            let thought = played.game().think(skill, played.world(), side, &control);
            (played.game().turn() != Turn::Running)
                .then(|| block_on(thought).expect("nothing cancels it"))
        };
        block_on(played.play_out(&control, choose))?;
        Ok(played)
    }
}
