//! Whether a player can still change how an attempt ends, so that the window can hurry through dead time.

use super::{GoalStanding, Spent, Standing, Verdict};
use crate::{
    history::{Moment, Replay},
    lab::{Outcome, Watcher},
    scenario::level::{Challenge, Count, Dial, Goal, Rules},
    sim::{Action, Cells, Change, Point, Probability, Rect, Tally, World},
};

/// The most tiles times generations that are spent on one look ahead, which takes a few milliseconds.
const MOST_WORK: u64 = 10_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Outlook {
    /// A move may yet better the result, or the verdict is already in.
    #[default]
    Open,
    /// No move can better the result, but the board is still changing.
    Decided,
    /// No move can better the result, and the board is dead or only repeats itself.
    Still,
}

/// What was found out about a board that repeats. It holds until the next move.
struct Calm {
    since: Moment,
    /// What comes of waiting, unless that is too far off to see.
    waiting: Option<Verdict>,
    is_proof_against_dials: bool,
}

/// Watches one attempt, through any rewind or undo.
#[derive(Default)]
pub struct Foresight {
    watcher: Watcher,
    calm: Option<Calm>,
}

impl Foresight {
    /// Call it after every generation and every move, with the referee's standing on that board.
    pub fn outlook(&mut self, rules: &Rules, replay: &Replay, standing: &Standing) -> Outlook {
        // Moves that lie ahead on the timeline mean that the player has rewound, to look or to think again.
        if standing.verdict != Verdict::Open || replay.has_events_to_come() {
            return Outlook::Open;
        }
        let world = replay.world();
        let strikes_left = rules.strikes_left(Spent::of(replay));
        let moves_left = rules.moves_left(replay);
        let is_hopeless = |(goal, progress): (&Goal, &GoalStanding)| {
            let is_pending = !goal.keep && !progress.is_met;
            let time_left = rules.deadline.saturating_sub(world.generation());
            is_pending
                && (progress.held + time_left < goal.hold
                    || is_beyond_reach(goal, rules, strikes_left, world, time_left))
        };
        let is_decided = moves_left == 0 && rules.settings.is_empty()
            || rules.goals.iter().zip(&standing.goals).any(is_hopeless);
        let outcome = self.watcher.observe(replay);
        // A glider repeats too, but it is going somewhere.
        let is_moving = outcome
            .displacement()
            .is_some_and(|by| by != Point::default());
        if !outcome.is_final() || is_moving {
            self.calm = None;
            return if is_decided {
                Outlook::Decided
            } else {
                Outlook::Open
            };
        }
        if is_decided {
            return Outlook::Still;
        }
        self.calm
            .take_if(|calm| !calm.since.has_same_past(replay.moment()));
        let calm = self.calm.get_or_insert_with(|| Calm {
            since: replay.moment().clone(),
            waiting: verdict_of_waiting(rules, replay, standing),
            is_proof_against_dials: is_proof_against_dials(rules, replay, outcome),
        });
        let is_best = |verdict| is_best_possible(verdict, rules, world.generation());
        if moves_left == 0 && calm.is_proof_against_dials || calm.waiting.is_some_and(is_best) {
            Outlook::Still
        } else {
            Outlook::Open
        }
    }
}

/// Whether a goal needs life in a zone that none can get to in time. Life spreads by at most a cell a generation.
fn is_beyond_reach(
    goal: &Goal,
    rules: &Rules,
    strikes_left: u32,
    world: &World,
    time_left: u64,
) -> bool {
    let settings = world.settings();
    let may_spring_up = settings.rule.birth.contains(0) || rules.settings.contains(&Dial::Rule);
    let Some(zone) = goal.zone else {
        return false;
    };
    // A stream or a longer reach is faster than that, and a revolution that walks may come from anywhere.
    let has_shortcuts =
        settings.rule.range() > 1 || !world.terrain().is_bare() || !world.patrols().is_empty();
    if goal.accepts(0) || may_spring_up || has_shortcuts || settings.edges.are_joined() {
        return false;
    }
    let near = zone.grown(time_left as i64);
    let touches =
        |centres: Rect, strength: u32| centres.grown(strength.into()).intersection(near).is_some();
    let can_strike_near = rules.strikes.is_some_and(|budget| {
        strikes_left > 0
            && budget
                .zone
                .is_none_or(|centres| touches(centres, budget.strength))
    });
    let mut placed = world.revolutions().iter().chain(world.strikes());
    let is_revolt_near = placed.any(|placed| {
        let centre = placed.revolution.centre();
        touches(Rect::spanning(centre, centre), placed.revolution.strength)
    });
    !can_strike_near && !is_revolt_near && world.cropped(near).tile_count() == 0
}

fn affordable_generations(world: &World) -> u64 {
    MOST_WORK / world.tile_count().max(1) as u64
}

fn verdict_of_waiting(rules: &Rules, replay: &Replay, standing: &Standing) -> Option<Verdict> {
    let mut replay = replay.clone();
    let mut standing = standing.clone();
    for _ in 0..affordable_generations(replay.world()) {
        replay.step(Tally::Skip).ok()?;
        standing = standing.next(rules, &replay);
        if standing.verdict != Verdict::Open {
            return Some(standing.verdict);
        }
    }
    None
}

/// Whether it is a win whose missing stars can no longer be had.
fn is_best_possible(verdict: Verdict, rules: &Rules, now: u64) -> bool {
    let Verdict::Won(met) = verdict else {
        return false;
    };
    let is_gone = |challenge: Challenge| match challenge {
        Challenge::By(last) => now >= last || rules.has_only_kept_goals(),
        Challenge::Strength(_) | Challenge::Strikes(_) | Challenge::Length(_) => true,
        Challenge::Polarized(_)
        | Challenge::AtLeast(_)
        | Challenge::AtMost(_)
        | Challenge::Lantern(_) => false,
    };
    met.into_iter()
        .zip(rules.stars)
        .all(|(is_met, star)| is_met || is_gone(star))
}

/// Whether no setting that the player holds can change a count on this board, which repeats.
fn is_proof_against_dials(rules: &Rules, replay: &Replay, outcome: Outcome) -> bool {
    let Some(period) = outcome.period() else {
        // Only another rule could raise the dead.
        return !rules.settings.contains(&Dial::Rule);
    };
    let only_changes_sides = |dial: &Dial| matches!(dial, Dial::Polarization | Dial::Tie);
    let ignores_sides = |goal: &Goal| goal.count == Count::Population;
    if !rules.settings.iter().all(only_changes_sides) || !rules.goals.iter().all(ignores_sides) {
        return false;
    }
    // Under chance, the watcher proves a repeat only if it holds whatever the sides are.
    let mut stirred = replay.clone();
    let mut watcher = Watcher::default();
    let chance = Action::Set(Change {
        polarization: Some(Probability::HALF),
        ..Change::default()
    });
    let now = replay.world().generation();
    let generations = (2 * period).min(affordable_generations(replay.world()));
    stirred.act(chance).is_ok()
        && (0..=generations).any(|_| {
            let outcome = watcher.observe(&stirred);
            stirred.step(Tally::Skip).is_ok()
                && outcome.is_final()
                && outcome.settled_at() == Some(now)
        })
}
