//! The duel. A match can be read off its world, so a save of one needs nothing more.

use std::{cmp::Ordering, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{Effects, Game, Playthrough, Side, Turn};
use crate::{
    history::{Recording, Replay, Script},
    jobs::{Control, block_on},
    scenario::Scenario,
    sim::{
        Action, Cell, Cells, Census, Groundwork, Opening, Point, Preset, Probability, Rect,
        Revolution, Run, Seed, Settings, Size, Start, Tie, Unpersuaded, World,
    },
    words::grouped,
};

pub const TITLE: &str = "A duel";
pub const ROUNDS: u64 = 6;
pub const ROUND_LENGTH: u64 = 12;
pub const LAST_GENERATION: u64 = ROUNDS * ROUND_LENGTH;
pub const STRENGTH: u32 = 9;
const SIDE: u32 = 64;
pub const BOARD: Rect = Rect::new(0, 0, SIDE as i64, SIDE as i64);
const DENSITY: Probability = Probability::clamped(0.3);
/// Much more makes it a game of luck.
const POLARIZATION: Probability = Probability::clamped(0.02);

/// The disc that a side places.
pub fn strike(side: Side, centre: Point) -> Revolution {
    let blue_share = match side {
        Side::Blue => Probability::ALWAYS,
        Side::Red => Probability::NEVER,
    };
    Revolution {
        blue_share,
        ..Revolution::new(centre, STRENGTH)
    }
}

/// Whose turn it is on this board. The sides take turns to open a round.
pub fn turn(world: &World) -> Turn {
    let opener = if round(world) % 2 == 1 {
        Side::Blue
    } else {
        Side::Red
    };
    match (world.generation(), world.strikes().len()) {
        (LAST_GENERATION.., _) => Turn::Over,
        (generation, 0) if generation.is_multiple_of(ROUND_LENGTH) => Turn::Awaiting(opener),
        (_, 1) => Turn::Awaiting(opener.other()),
        _ => Turn::Running,
    }
}

/// Counted from 1.
pub fn round(world: &World) -> u64 {
    (world.generation() / ROUND_LENGTH + 1).min(ROUNDS)
}

/// Discs may not overlap: a player could otherwise undo the rival's by copying it.
pub fn may_strike(world: &World, centre: Point) -> bool {
    let is_clear_of = |other: Point| {
        let Point { x, y } = centre - other;
        x * x + y * y > (2 * i64::from(STRENGTH)).pow(2)
    };
    BOARD.contains(centre)
        && world
            .strikes()
            .iter()
            .all(|placed| is_clear_of(placed.revolution.centre()))
}

/// A soup whose right half is the mirror image of its left, with the sides swapped.
pub fn opening(seed: Seed) -> Opening {
    let settings = Settings {
        size: Size {
            width: SIDE,
            height: SIDE,
        },
        tie: Tie::Stays,
        unpersuaded: Unpersuaded::Stays,
        polarization: POLARIZATION,
        ..Preset::Article.settings()
    };
    let start = Start::Soup(Preset::Article.soup(DENSITY));
    let soup = Opening {
        ground: Groundwork::default(),
        patrols: Vec::new(),
        settings,
        revolutions: Vec::new(),
        seed,
        generation: 0,
        start,
    };
    let left = World::open(&soup)
        .expect("the duel's settings are valid")
        .cropped(Rect {
            width: BOARD.width / 2,
            ..BOARD
        });
    let mut cells = left.clone();
    left.for_each_run(|run| {
        let start = Point::new(BOARD.width - run.start.x - run.length, run.start.y);
        let state = if run.state == Cell::Blue {
            Cell::Red
        } else {
            Cell::Blue
        };
        cells.add(Run {
            start,
            state,
            ..run
        });
    });
    Opening {
        start: Start::Cells {
            pattern: Arc::new(cells),
            at: Point::default(),
        },
        ..soup
    }
}

/// How a match ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FinalScore(pub Census);

impl FinalScore {
    /// A draw has none.
    pub fn winner(self) -> Option<Side> {
        match Side::Blue.lead(self.0).cmp(&0) {
            Ordering::Greater => Some(Side::Blue),
            Ordering::Less => Some(Side::Red),
            Ordering::Equal => None,
        }
    }
}

impl std::fmt::Display for FinalScore {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.winner() {
            Some(side) => write!(f, "{side} wins")?,
            None => f.write_str("A draw")?,
        }
        let Census { blue, red } = self.0;
        write!(
            f,
            ", {} to {}",
            grouped(blue.max(red)),
            grouped(blue.min(red))
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    pub seed: Seed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("It is not that side's turn.")]
    OutOfTurn,
    #[error("Strike on the board.")]
    OffTheBoard,
    #[error("The two discs may not overlap. Strike farther away.")]
    Overlaps,
}

#[derive(Clone, Debug)]
pub struct Duel {
    setup: Setup,
    turn: Turn,
    pub round: u64,
    /// There is one once the match is over.
    pub score: Option<FinalScore>,
}

impl Duel {
    /// The match as a save. `recording` is the run of the board that it was played on.
    pub fn save(&self, mut recording: Recording) -> Scenario {
        if let Some(score) = self.score {
            let captions = &mut recording.direction.captions;
            captions
                .entry(LAST_GENERATION)
                .or_insert(score.to_string().into());
        }
        Scenario {
            title: Some(TITLE.to_owned()),
            ..recording.into()
        }
    }
}

impl Game for Duel {
    type Setup = Setup;
    /// The centre of a side's disc.
    type Move = Point;
    type News = FinalScore;
    type Refusal = Refusal;

    fn opening(setup: &Setup) -> Recording {
        Script::new(opening(setup.seed), []).into()
    }

    fn new(setup: Setup, board: &Replay) -> Self {
        Self {
            setup,
            turn: turn(board.world()),
            round: 1,
            score: None,
        }
    }

    fn setup(&self) -> Setup {
        self.setup
    }

    fn turn(&self) -> Turn {
        self.turn
    }

    fn check(&self, board: &Replay, player: Side, &centre: &Point) -> Result<(), Refusal> {
        if self.turn != Turn::Awaiting(player) {
            Err(Refusal::OutOfTurn)
        } else if !BOARD.contains(centre) {
            Err(Refusal::OffTheBoard)
        } else if !may_strike(board.world(), centre) {
            Err(Refusal::Overlaps)
        } else {
            Ok(())
        }
    }

    fn apply(&mut self, board: &Replay, player: Side, &centre: &Point) -> Effects<FinalScore> {
        self.turn = match board.world().strikes() {
            [] => Turn::Awaiting(player.other()),
            _ => Turn::Running,
        };
        Effects {
            actions: vec![Action::Strike(strike(player, centre))],
            news: Vec::new(),
        }
    }

    fn react(&mut self, board: &Replay) -> Effects<FinalScore> {
        let world = board.world();
        self.turn = turn(world);
        self.round = round(world);
        self.score = (self.turn == Turn::Over).then(|| FinalScore(world.census()));
        Effects {
            actions: Vec::new(),
            news: Vec::from_iter(self.score),
        }
    }
}

impl Playthrough<Duel> {
    /// Plays a whole match, with `choose` placing for both sides.
    pub fn of_match(
        seed: Seed,
        mut choose: impl FnMut(&World, Side) -> Point,
    ) -> anyhow::Result<Self> {
        let mut played = Self::begin(Setup { seed })?;
        let place = |played: &Self, side| {
            (played.game().turn != Turn::Running).then(|| choose(played.world(), side))
        };
        block_on(played.play_out(&Control::unstoppable(), place))?;
        Ok(played)
    }

    /// The match that a `duels.toml` holds, as it was stored before there was a shelf: its strikes, in turn.
    pub fn of_old_match(text: &str) -> anyhow::Result<Option<Self>> {
        #[derive(Deserialize)]
        struct Unfinished {
            seed: Seed,
            strikes: Vec<Point>,
        }
        let Some(Unfinished { seed, strikes }) = super::saves::unfinished_in(text)? else {
            return Ok(None);
        };
        let mut played = Self::begin(Setup { seed })?;
        for centre in strikes {
            while played.game().turn == Turn::Running {
                played.step()?;
            }
            match played.game().turn {
                Turn::Awaiting(side) if may_strike(played.world(), centre) => {
                    played.make(side, centre)?
                }
                _ => break,
            };
        }
        Ok(Some(played))
    }
}
