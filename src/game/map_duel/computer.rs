//! The computer's play on a map. It tries a fixed number of moves, so that a match repeats on any machine.

use std::cmp::Reverse;

use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

use super::{Bout, Card, MapDuel, Play, Points, Setup, TURNS, bout::Forecast, maps::BOARD};
use crate::{
    game::{Game, Playthrough, Side, Skill, Turn, verify::random_point},
    jobs::{Cancelled, Control, block_on},
    sim::{Cells, Rect, World},
};

/// In a guess at who is ahead, a point counts as much as so many cells.
const CELLS_A_POINT: i64 = 150;
/// So many of the moves that are tried are aimed, and lie this near to a place.
const AIMED_SHARE: f64 = 0.6;
const NEAR_PLACE: i64 = 4;
/// A move that is plainly wasted is drawn again, at most so many times.
const REDRAWS: usize = 12;
/// A blast is the only answer to what a rival builds. So it is worth this many points for each turn that it could wait.
const BLAST_IN_HAND: i64 = 1;
/// So many moves are tried for the turn that follows a finalist.
const SEQUELS: usize = 30;

#[derive(Clone, Copy)]
struct Effort {
    tries: usize,
    turns_ahead: usize,
    /// So many of the best tries are judged again, by what the next turn could make of them.
    finalists: usize,
}

impl Skill {
    fn effort(self) -> Effort {
        let (tries, turns_ahead, finalists) = match self {
            Self::Random => (1, 0, 0),
            Self::Easy => (5, 2, 0),
            Self::Normal => (30, 3, 0),
            Self::Hard => (200, 4, 12),
        };
        Effort {
            tries,
            turns_ahead,
            finalists,
        }
    }
}

#[derive(Clone, Copy)]
struct Tried {
    play: Play,
    /// A guess at its maker's lead in the end, in cells.
    worth: i64,
}

struct Thinker<'a> {
    skill: Skill,
    random: ChaCha8Rng,
    control: &'a Control,
}

/// Whether it lands deep in its own side's land, or freezes the rival's.
fn is_wasted(play: Play, world: &World, side: Side) -> bool {
    let around = Rect::spanning(play.at, play.at).grown(NEAR_PLACE);
    let census = world.cropped(around).census();
    let is_all_held_by =
        |holder: Side| census.population() > 0 && holder.lead(census) == census.population() as i64;
    match play.card {
        Card::Strike | Card::Raid | Card::Blast => is_all_held_by(side),
        Card::Freeze => is_all_held_by(side.other()),
        Card::Rally | Card::Spring => false,
    }
}

/// Whether it freezes anything but a place of its own side.
fn is_pointless(play: Play, bout: &Bout, side: Side) -> bool {
    let mut places = bout.places.iter().zip(&bout.holders);
    play.card == Card::Freeze
        && !places.any(|(place, &holder)| holder == Some(side) && place.area().contains(play.at))
}

/// What a person would think of first: each card on each place, and a blast on each of the rival's works.
fn plain_plays(bout: &Bout, world: &World, side: Side) -> Vec<Play> {
    let places = bout.places.iter().map(|place| place.at);
    let on_places = places.flat_map(|at| Card::ALL.iter().map(move |&card| Play { card, at }));
    let works = bout.plays().iter().enumerate().filter(|&(turn, play)| {
        bout.mover_in(turn) != side && play.is_at_work(world, side.other())
    });
    let blasts = works.map(|(_, &Play { at, .. })| Play {
        card: Card::Blast,
        at,
    });
    let is_worth_trying =
        |&play: &Play| bout.check(world, side, play).is_ok() && !is_wasted(play, world, side);
    blasts.chain(on_places).filter(is_worth_trying).collect()
}

impl Thinker<'_> {
    fn plausible_play(&mut self, bout: &Bout, world: &World, side: Side) -> Play {
        let mut play = self.random_play(bout, world, side);
        for _ in 0..REDRAWS {
            // It tries so few moves that it would often be left with such a one.
            let is_pointless = self.skill == Skill::Easy && is_pointless(play, bout, side);
            if self.skill == Skill::Random || !is_wasted(play, world, side) && !is_pointless {
                break;
            }
            play = self.random_play(bout, world, side);
        }
        play
    }

    fn random_play(&mut self, bout: &Bout, world: &World, side: Side) -> Play {
        let random = &mut self.random;
        let hand = bout.hand_of(side);
        loop {
            let place = bout.places.choose_weighted(random, |place| place.worth);
            let area = if self.skill != Skill::Random && random.random_bool(AIMED_SHARE) {
                place.expect("a map has places").area().grown(NEAR_PLACE)
            } else {
                BOARD
            };
            let play = Play {
                card: *hand.choose(random).expect("a hand outlasts its game"),
                at: random_point(area, random),
            };
            if bout.check(world, side, play).is_ok() {
                return play;
            }
        }
    }

    /// With the best first.
    async fn try_moves(
        &mut self,
        bout: &Bout,
        world: &World,
        side: Side,
        count: usize,
    ) -> Result<Vec<Tried>, Cancelled> {
        let turns_ahead = self.skill.effort().turns_ahead;
        let unseen = bout.scorings_left().saturating_sub(turns_ahead) as i64;
        let mut plain = match self.skill {
            Skill::Random | Skill::Easy => Vec::new(),
            Skill::Normal | Skill::Hard => plain_plays(bout, world, side),
        };
        let later_turns = (bout.turn() + 1..TURNS).filter(|&turn| bout.mover_in(turn) == side);
        let blast_in_hand = CELLS_A_POINT * BLAST_IN_HAND * later_turns.count() as i64;
        let mut tried = Vec::new();
        for _ in 0..count {
            self.control.rest().await?;
            let play = plain
                .pop()
                .unwrap_or_else(|| self.plausible_play(bout, world, side));
            let Forecast { world, points, .. } =
                bout.forecast(world, Some((side, play)), turns_ahead);
            // A place that is then held is taken to stay so for half of the rest.
            let later = unseen * Points::on(&world, &bout.places).lead_of(side);
            let half_points = 2 * (bout.points.lead_of(side) + points.lead_of(side)) + later;
            let worth = CELLS_A_POINT * half_points / 2 + side.lead(world.census());
            let spent = if play.card == Card::Blast {
                blast_in_hand
            } else {
                0
            };
            tried.push(Tried {
                play,
                worth: worth - spent,
            });
        }
        tried.sort_by_key(|tried| Reverse(tried.worth));
        Ok(tried)
    }

    /// What a move is worth once the best that is found has been played in the next turn, by either side.
    async fn with_sequel(
        &mut self,
        bout: &Bout,
        world: &World,
        side: Side,
        tried: Tried,
    ) -> Result<Tried, Cancelled> {
        let mut world = world.clone();
        let bout = bout.after(&mut world, side, tried.play);
        let Some(next) = bout.awaited() else {
            return Ok(tried);
        };
        let best = self.try_moves(&bout, &world, next, SEQUELS).await?[0].worth;
        let worth = if next == side { best } else { -best };
        Ok(Tried { worth, ..tried })
    }
}

impl MapDuel {
    pub async fn think(
        &self,
        skill: Skill,
        world: &World,
        side: Side,
        control: &Control,
    ) -> Result<Play, Cancelled> {
        let Effort {
            tries, finalists, ..
        } = skill.effort();
        let mut random = ChaCha8Rng::seed_from_u64(world.seed().get());
        random.set_stream(world.generation());
        let mut thinker = Thinker {
            skill,
            random,
            control,
        };
        let tried = thinker.try_moves(&self.bout, world, side, tries).await?;
        let mut judged = Vec::new();
        for &finalist in &tried[..finalists] {
            judged.push(
                thinker
                    .with_sequel(&self.bout, world, side, finalist)
                    .await?,
            );
        }
        let best = judged.into_iter().max_by_key(|judged| judged.worth);
        // Among moves that are as good as each other it picks by chance, so that it cannot be learnt by heart.
        let is_as_good = |other: &Tried| other.worth + CELLS_A_POINT / 2 > tried[0].worth;
        let as_good = &tried[..tried.partition_point(is_as_good)];
        let any = || {
            *as_good
                .choose(&mut thinker.random)
                .expect("the best is among them")
        };
        Ok(best.unwrap_or_else(any).play)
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
