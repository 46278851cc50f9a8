//! Making a level from a sandbox world: a draft is edited, checked, won once by its author, and finished.

mod goals;
mod problems;
mod stars;
mod stored;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use goals::GoalKind;
pub use problems::Problem;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
pub use stored::StoredDraft;

use super::{
    ChosenLevel, LevelOrigin, Spent,
    verify::{self, play_out},
};
use crate::{
    history::{Event, Recording, Script, Zone},
    jobs::{Cancelled, Control},
    scenario::{
        Moves, Scenario,
        level::{Challenge, Dial, Goal, Lines, Rules, Strikes},
    },
    sim::{Cells, Opening, Patrol, Point, Revolution, Start, World},
};

const USUAL_DEADLINE: u64 = 120;
const USUAL_STRIKES: u32 = 3;
/// The quick search makes at most so many attempts, and spends at most so many tiles times generations.
const SEARCH_ATTEMPTS: u64 = 400;
const SEARCH_WORK: u64 = 1_000_000;

/// What is known of a draft.
#[derive(Clone)]
pub enum Review {
    Flawed(Problem),
    /// Chance can win it, but its author has yet to.
    Untried,
    Finished,
}

/// The sandbox's board, as a level opens on it.
#[derive(Clone)]
struct FirstBoard(Arc<World>);

impl std::ops::Deref for FirstBoard {
    type Target = World;

    fn deref(&self) -> &World {
        &self.0
    }
}

/// No edit changes it.
impl PartialEq for FirstBoard {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(Clone, PartialEq)]
pub struct Draft {
    pub title: String,
    pub description: String,
    pub hint: String,
    /// One with no text is given its `wording`.
    pub goals: Vec<Goal>,
    pub strikes: Strikes,
    pub lines: Vec<Lines>,
    /// The settings that the player may change.
    pub settings: Vec<Dial>,
    pub deadline: u64,
    /// Generations a second.
    pub speed: Option<f64>,
    opening: Arc<Opening>,
    first_board: FirstBoard,
}

fn unless_blank(text: &str) -> Option<String> {
    Some(text.trim().to_owned()).filter(|text| !text.is_empty())
}

impl Draft {
    /// A draft with no goal yet, which opens on this board with the revolutions that are still to act.
    pub fn of(world: &World) -> Self {
        let cells = world.to_pattern();
        let start = if cells.tile_count() == 0 {
            Start::Empty
        } else {
            Start::Cells {
                pattern: Arc::new(cells),
                at: Point::default(),
            }
        };
        let to_act = world
            .revolutions()
            .iter()
            .filter(|placed| placed.acts_after(world.generation()));
        let mut revolutions = Vec::new();
        let mut patrols = Vec::new();
        for (index, placed) in to_act.enumerate() {
            revolutions.push(placed.revolution);
            patrols.extend(placed.walk.clone().map(|walk| Patrol {
                index,
                route: walk.route,
            }));
        }
        Self {
            title: "My level".to_owned(),
            description: String::new(),
            hint: String::new(),
            goals: Vec::new(),
            strikes: Strikes {
                count: USUAL_STRIKES,
                strength: Revolution::USUAL_STRENGTH,
                blue_share: None,
                lasts: None,
                zone: None,
            },
            lines: Vec::new(),
            settings: Vec::new(),
            deadline: USUAL_DEADLINE,
            speed: None,
            opening: Arc::new(Opening {
                settings: *world.settings(),
                revolutions,
                patrols,
                ground: world.terrain().groundwork(),
                seed: world.seed(),
                generation: 0,
                start,
            }),
            first_board: FirstBoard(Arc::new(world.clone())),
        }
    }

    /// The first board as a run, with the draft's zones marked on it. It can be shown whatever is wrong with the draft.
    pub fn preview(&self) -> Recording {
        let mut recording = self.start();
        recording.direction.zones = self.zones();
        recording
    }

    pub fn first_board(&self) -> &World {
        &self.first_board
    }

    /// What the level marks on its board.
    pub fn zones(&self) -> Vec<Zone> {
        self.rules().zones()
    }

    /// The level for its author to win. Until then it has no solution, and any win has three stars.
    pub fn playable(&self) -> Result<Scenario, Problem> {
        self.scenario(self.rules())
    }

    /// `won` is the author's last win, which counts for as long as the edits since then leave it one.
    pub async fn review(
        &self,
        won: Option<&Script>,
        control: &Control,
    ) -> Result<Review, Cancelled> {
        if let Some(won) = won
            && self.finish(won, control).await?.is_ok()
        {
            return Ok(Review::Finished);
        }
        Ok(self
            .examine(control)
            .await?
            .map_or(Review::Untried, Review::Flawed))
    }

    /// Plays the level with no move, and then at random. What the draft alone shows is found first.
    async fn examine(&self, control: &Control) -> Result<Option<Problem>, Cancelled> {
        problem_of(self.search(control).await).map(Result::err)
    }

    /// The level as a file holds it, with the moves of `won` as its solution and its stars set by them.
    pub async fn finish(
        &self,
        won: &Script,
        control: &Control,
    ) -> Result<Result<Scenario, Problem>, Cancelled> {
        let moves: Vec<_> = won.events().cloned().collect();
        problem_of(self.with_solution(&moves, control).await)
    }

    fn start(&self) -> Recording {
        let mut recording = Recording::from(Script::new(Opening::clone(&self.opening), []));
        recording.direction.speed = self.speed;
        recording
    }

    fn rules(&self) -> Rules {
        let worded = |goal: &Goal| Goal {
            text: unless_blank(&goal.text).unwrap_or_else(|| goal.wording()),
            ..goal.clone()
        };
        Rules {
            hint: self.hint.trim().to_owned(),
            deadline: self.deadline,
            strikes: Some(self.strikes).filter(|strikes| strikes.count > 0),
            lines: self.lines.clone(),
            idea: String::new(),
            settings: self.settings.clone(),
            goals: self.goals.iter().map(worded).collect(),
            stars: [
                Challenge::By(self.deadline),
                Challenge::Strikes(self.strikes.count),
            ],
            exact: false,
            solution: Moves::default(),
        }
    }

    fn scenario(&self, rules: Rules) -> Result<Scenario, Problem> {
        if let Some(problem) = self.problems().into_iter().next() {
            return Err(problem);
        }
        let mut recording = self.start();
        let level = rules.level_for(&mut recording).map_err(Problem::invalid)?;
        Ok(Scenario {
            title: unless_blank(&self.title),
            description: unless_blank(&self.description),
            level: Some(Arc::new(level)),
            ..recording.into()
        })
    }

    /// The level, once it is known to need a move.
    async fn contested(&self, control: &Control) -> anyhow::Result<ChosenLevel> {
        let level = ChosenLevel::new(LevelOrigin::Draft, self.playable()?)?;
        let idle = play_out(&level, &[], control).await?;
        let idle = idle.game().standing();
        if idle.verdict.stars() > 0 {
            return Err(Problem::SelfWinning {
                generation: idle.generation,
            }
            .into());
        }
        Ok(level)
    }

    async fn search(&self, control: &Control) -> anyhow::Result<()> {
        let chosen = self.contested(control).await?;
        let field = verify::field(&self.start(), &chosen.level)?;
        let work = self
            .deadline
            .saturating_mul(self.first_board.tile_count().max(1) as u64);
        let attempts = (SEARCH_WORK / work).clamp(1, SEARCH_ATTEMPTS);
        for attempt in 0..attempts {
            // Some levels need their moves at once, and some at the last moment.
            let latest = [0, self.deadline / 4, self.deadline - 1][attempt as usize % 3];
            let mut random = ChaCha8Rng::seed_from_u64(attempt);
            let moves =
                verify::random_moves(&chosen.level, &self.first_board, field, latest, &mut random);
            match play_out(&chosen, &moves, control).await {
                Ok(played) if played.game().standing().verdict.stars() > 0 => return Ok(()),
                Err(error) if error.is::<Cancelled>() => return Err(error),
                // A random setting may be one that this world refuses.
                _ => {}
            }
        }
        Err(Problem::NoWinFound { attempts }.into())
    }

    async fn with_solution(&self, moves: &[Event], control: &Control) -> anyhow::Result<Scenario> {
        let chosen = self.contested(control).await?;
        let won = match play_out(&chosen, moves, control).await {
            Ok(played) if played.game().standing().verdict.stars() > 0 => played,
            Err(error) if error.is::<Cancelled>() => return Err(error),
            _ => return Err(Problem::NotWon.into()),
        };
        let rules = &chosen.level.rules;
        Ok(self.scenario(Rules {
            stars: stars::set_by(rules, won.game().standing(), Spent::of(won.replay())),
            solution: won.replay().script().events().collect(),
            ..rules.clone()
        })?)
    }
}

/// Tells apart what stopped the work: its caller, or something about the level.
fn problem_of<T>(result: anyhow::Result<T>) -> Result<Result<T, Problem>, Cancelled> {
    match result {
        Ok(value) => Ok(Ok(value)),
        Err(error) if error.is::<Cancelled>() => Err(Cancelled),
        Err(error) => Ok(Err(error.downcast().unwrap_or_else(Problem::invalid))),
    }
}
