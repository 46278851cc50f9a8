//! Checks that a level rewards understanding and not luck, by playing it many ways.

use std::fmt;

use anyhow::Context;
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::{
    Attempt, ChosenLevel, LevelOrigin, Logged, Playthrough, Verdict, lines::ends_of, obvious,
};
use crate::{
    history::{Event, Recording},
    jobs::{Control, block_on},
    scenario::{
        Scenario,
        level::{Dial, Level},
    },
    sim::{
        Action, Cells, Change, Counts, NamedRule, Opening, Point, Probability, Rect, Tie,
        Unpersuaded, World,
    },
};

const NUDGE_CELLS: i64 = 2;
const NUDGE_POLARIZATION: f64 = 0.02;

/// Plays the moves, as the level's rules allow them, up to the verdict.
pub(super) async fn play_out(
    level: &ChosenLevel,
    moves: &[Event],
    control: &Control,
) -> anyhow::Result<Playthrough<Attempt>> {
    let mut played = Playthrough::begin(level.clone())?;
    played.schedule(moves.iter().cloned().map(Logged::from))?;
    played.play_out(control, |_, _| None).await?;
    Ok(played)
}

pub(super) fn play(level: &ChosenLevel, moves: &[Event]) -> anyhow::Result<Verdict> {
    let played = block_on(play_out(level, moves, &Control::unstoppable()))?;
    Ok(played.game().standing().verdict)
}

/// Where a strike may go. On the plane, that is taken to be around the first cells.
pub(super) fn field(start: &Recording, level: &Level) -> anyhow::Result<Rect> {
    let replay = start.replay(0)?;
    let zone = level.rules.strikes.and_then(|strikes| strikes.zone);
    let around = replay
        .world()
        .bounds()
        .map_or(Opening::SOUP_ON_PLANE, |bounds| bounds.grown(8));
    Ok(zone.or(replay.world().settings().area()).unwrap_or(around))
}

pub(super) fn random_point(area: Rect, random: &mut impl RngExt) -> Point {
    Point::new(
        random.random_range(area.x..area.right()),
        random.random_range(area.y..area.bottom()),
    )
}

fn random_change(dial: Dial, random: &mut ChaCha8Rng) -> Change {
    let mut change = Change::default();
    match dial {
        Dial::Polarization => change.polarization = Some(Probability::clamped(random.random())),
        Dial::Persuasion => {
            let mut counts = Counts::NONE;
            for count in 0..=8 {
                if random.random() {
                    counts = counts.toggled(count);
                }
            }
            change.persuasion = Some(counts);
        }
        Dial::Tie => change.tie = Tie::ALL.choose(random).copied(),
        Dial::Unpersuaded => change.unpersuaded = Unpersuaded::ALL.choose(random).copied(),
        Dial::Rule => {
            change.rule = NamedRule::plain()
                .choose(random)
                .map(|known| known.rule.into())
        }
    }
    change
}

/// Every strike and line, and as many changes as the solution makes, at random, and no later than the solution's last move.
pub(super) fn random_moves(
    level: &Level,
    board: &World,
    field: Rect,
    latest: u64,
    random: &mut ChaCha8Rng,
) -> Vec<Event> {
    let mut actions = Vec::new();
    if let Some(strikes) = level.rules.strikes {
        for _ in 0..strikes.count {
            let strength = random.random_range(strikes.strength.min(1)..=strikes.strength);
            let centre = random_point(field, random);
            actions.push(Action::Strike(strikes.at(centre, strength)));
        }
    }
    for lines in &level.rules.lines {
        for _ in 0..lines.count {
            let from = random_point(board.settings().soup_area(), random);
            let to = random_point(
                Rect::spanning(from, from).grown(2 * i64::from(lines.length)),
                random,
            );
            actions.extend(lines.towards(board, from, to));
        }
    }
    let changes = level
        .solution
        .iter()
        .filter(|event| matches!(event.action, Action::Set(_)))
        .count();
    let dials = &level.rules.settings;
    for &dial in dials.iter().cycle().take(changes.max(dials.len())) {
        actions.push(Action::Set(random_change(dial, random)));
    }
    let timed = |action| Event {
        generation: random.random_range(0..=latest),
        action,
    };
    let mut moves: Vec<_> = actions.into_iter().map(timed).collect();
    moves.sort_by_key(|event| event.generation);
    moves
}

/// The moves with each strike and line a cell or two off, and each polarization a little off.
pub(super) fn nudged(moves: &[Event], field: Rect, random: &mut ChaCha8Rng) -> Vec<Event> {
    let mut moves = moves.to_vec();
    for event in &mut moves {
        let is_line = ends_of(&event.action).is_some();
        match &mut event.action {
            Action::Lay(lay) if is_line => {
                let near = Point::default()
                    .with_neighbours()
                    .grown(NUDGE_CELLS - 1)
                    .points();
                let steps: Vec<_> = near.filter(|&step| step != Point::default()).collect();
                lay.cover = lay
                    .cover
                    .moved(steps.choose(random).copied().unwrap_or_default());
            }
            Action::Strike(strike) => {
                let centre = strike.centre();
                let near = Rect::spanning(centre, centre).grown(NUDGE_CELLS).points();
                let near: Vec<_> = near
                    .filter(|&point| point != centre && field.contains(point))
                    .collect();
                *strike = strike.at(near.choose(random).copied().unwrap_or(centre));
            }
            Action::Set(Change {
                polarization: Some(chance),
                ..
            }) => {
                *chance = Probability::clamped(
                    chance.get() + random.random_range(-1.0..=1.0) * NUDGE_POLARIZATION,
                );
            }
            _ => {}
        }
    }
    moves
}

#[derive(Clone, Copy, Debug)]
pub struct Report {
    pub solution: Verdict,
    pub idle: Verdict,
    /// Whether any of the obvious plans wins.
    pub is_obvious: bool,
    /// The shares of attempts that win.
    pub random: f64,
    pub nudged: f64,
}

impl Report {
    pub fn of(scenario: &Scenario, attempts: u64) -> anyhow::Result<Self> {
        let chosen = ChosenLevel::new(LevelOrigin::File, scenario.clone())?;
        let level = &chosen.level;
        let solution = play(&chosen, &level.solution).context("the solution")?;
        let field = field(&scenario.recording, level)?;
        let first = scenario.recording.replay(0)?;
        let board = first.world();
        let is_win =
            |moves: &Vec<Event>| play(&chosen, moves).is_ok_and(|verdict| verdict.stars() > 0);
        let latest = level.solution.last().map_or(0, |event| event.generation);
        let share_won = |moves: &(dyn Fn(&mut ChaCha8Rng) -> Vec<Event> + Sync)| {
            let wins = |&attempt: &u64| is_win(&moves(&mut ChaCha8Rng::seed_from_u64(attempt)));
            (0..attempts).into_par_iter().filter(wins).count() as f64 / attempts as f64
        };
        Ok(Self {
            solution,
            idle: play(&chosen, &[])?,
            is_obvious: obvious::attempts(&level.rules, board, field)
                .iter()
                .any(is_win),
            random: share_won(&|random| random_moves(level, board, field, latest, random)),
            nudged: share_won(&|random| nudged(&level.solution, field, random)),
        })
    }

    pub fn is_sound(&self) -> bool {
        self.solution.stars() == 3 && self.idle.stars() == 0
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let result = |verdict: Verdict| match verdict.stars() {
            0 => "loses".to_owned(),
            1 => "wins 1 star".to_owned(),
            stars => format!("wins {stars} stars"),
        };
        let solution = result(self.solution);
        let idle = result(self.idle);
        let obvious = if self.is_obvious { "wins" } else { "loses" };
        let random = 100.0 * self.random;
        let nudged = 100.0 * self.nudged;
        write!(
            f,
            "solution {solution}, idle {idle}, random wins {random:4.1}%, nudged wins {nudged:5.1}%, obvious {obvious}"
        )
    }
}
