//! Keeps a match going: its beat, its stops for a result, and the moves of the computer and of a friend.

use bevy::prelude::*;
use rustc_hash::FxHashSet;

use super::{
    Mover, Sideline, awaits_next_game, is_decider_on_show, ladder,
    sideline::{Landing, PAYOUT_SECONDS},
};
use crate::{
    app::{
        activity::Activity,
        command::PlaybackCommand,
        dispatch,
        mode::Mode,
        modes::game::{self, Happened, Proposal, Table},
        persistence::Host,
        runs::Keeper,
        simulation::{Grid, Playback},
        toasts,
    },
    game::{
        Game, Skill, Turn,
        map_duel::{Card, MapDuel, News, Play},
    },
    jobs::Job,
    sim::Point,
};

/// The match waits this long before and after a move, so that the eye can follow.
const BEAT_SECONDS: f64 = 0.6;
/// Once the player has seen how a game ended, the rest of the interval passes so many times faster.
const HASTE_IN_INTERVAL: f64 = 8.0;
/// A replay slows down to this for the move that decided the match.
const HASTE_OF_DECIDER: f64 = 0.35;

fn in_reach(world: &World) -> FxHashSet<Point> {
    let game: &MapDuel = world.resource::<Table<MapDuel>>();
    let board = world.resource::<Grid>().world();
    match game.turn() {
        Turn::Awaiting(side) if Mover::of(game, world.resource(), side) == Mover::Here => {
            let is_near = |&at: &Point| {
                Play {
                    card: Card::Strike,
                    at,
                }
                .is_in_reach(board, side)
            };
            board
                .settings()
                .soup_area()
                .points()
                .filter(is_near)
                .collect()
        }
        _ => FxHashSet::default(),
    }
}

pub fn stop_for_result(world: &mut World) {
    let game: &MapDuel = world.resource::<Table<MapDuel>>();
    let (awaits, games) = (
        awaits_next_game(game, world.resource()),
        game.outcomes.len(),
    );
    let is_decisive = is_decider_on_show(game, world.resource::<Grid>().world().generation());
    let is_skipping = world.resource::<Sideline>().is_skipping(game);
    let mut sideline = world.resource_mut::<Sideline>();
    let is_news = awaits && std::mem::replace(&mut sideline.results_shown, games) != games;
    if is_news {
        dispatch::send(world, PlaybackCommand::Pause);
    }
    world.resource_mut::<Playback>().haste = if awaits && !is_news || is_skipping {
        HASTE_IN_INTERVAL
    } else if is_decisive {
        HASTE_OF_DECIDER
    } else {
        1.0
    };
}

/// Lets the world run a beat after each move.
pub fn keep_beat(world: &mut World) {
    let now = world.resource::<Time<Real>>().elapsed_secs_f64();
    let table = world.resource::<Table<MapDuel>>();
    let is_running = table.turn() == Turn::Running && !awaits_next_game(table, world.resource());
    let turn = Some((table.turn(), table.referee.moves().len()));
    let hinted = world
        .resource::<Sideline>()
        .review
        .next_in_line(table)
        .and_then(|play| {
            let hand = table.bout.hand_of(table.bout.mover_in(table.bout.turn()));
            hand.iter().position(|&card| card == play.card)
        });
    let mut sideline = world.resource_mut::<Sideline>();
    let was_running = matches!(sideline.turn, Some((Turn::Running, _)));
    let has_turned = std::mem::replace(&mut sideline.turn, turn) != turn;
    if has_turned {
        sideline.beat_ends_at = Some(now + BEAT_SECONDS);
        sideline.thinking = None;
        sideline.picked = hinted.unwrap_or(0);
    }
    let has_ended = sideline
        .beat_ends_at
        .take_if(|ends_at| now >= *ends_at)
        .is_some();
    if sideline.beat_ends_at.is_some() {
        world.resource_mut::<Activity>().keep_awake();
    }
    if has_turned {
        world.resource_mut::<Sideline>().in_reach = in_reach(world);
    }
    // The shelf then says whose move it is.
    if has_turned && was_running {
        world.resource_mut::<Keeper>().note_change(Mode::MAP_DUEL);
    }
    if has_ended && is_running {
        dispatch::send(world, PlaybackCommand::Play);
    }
}

pub fn time_news(
    mut happened: MessageReader<Happened<MapDuel>>,
    time: Res<Time<Real>>,
    mut sideline: ResMut<Sideline>,
    mut activity: ResMut<Activity>,
) {
    let now = time.elapsed_secs_f64();
    for news in happened.read() {
        match news.0 {
            News::Scored => sideline.paid_at = Some(now),
            News::Played(side, play) => {
                sideline.landing = Some(Landing {
                    side,
                    play,
                    second: now,
                })
            }
            News::GameOver | News::MatchOver(_) => {}
        }
    }
    if sideline.paid_at.is_some() || sideline.landing.is_some() {
        activity.keep_awake();
    }
    sideline.paid_at.take_if(|at| now - *at >= PAYOUT_SECONDS);
    sideline
        .landing
        .take_if(|landing| landing.progress(now) >= 1.0);
}

pub fn move_for_others(world: &mut World) {
    let game: &MapDuel = world.resource::<Table<MapDuel>>();
    let Turn::Awaiting(player) = game.turn() else {
        return;
    };
    let mover = Mover::of(game, world.resource(), player);
    let sideline: &Sideline = world.resource();
    let as_before = sideline.review.next_in_line(game);
    let thinker = match mover {
        Mover::Computer(skill) => Some(skill),
        Mover::Here => sideline.is_skipping(game).then_some(Skill::Normal),
        Mover::Friend => None,
    };
    if let (Some(skill), None, None) = (thinker, &sideline.thinking, as_before) {
        let (game, board) = (game.clone(), world.resource::<Grid>().world().clone());
        let think = |control| async move { Ok(game.think(skill, &board, player, &control).await?) };
        world.resource_mut::<Sideline>().thinking =
            Some(Job::start(world.resource::<Host>().runner, think));
    }
    let mut sideline = world.resource_mut::<Sideline>();
    let chosen = match mover {
        _ if sideline.beat_ends_at.is_some() => None,
        Mover::Here if thinker.is_none() => None,
        Mover::Here | Mover::Computer(_) => as_before
            .map(Ok)
            .or_else(|| Job::take_result(&mut sideline.thinking)),
        Mover::Friend => sideline.inbox.pop_front().map(Ok),
    };
    if let Mover::Computer(skill) = mover {
        let stars = ladder::stars_for(skill);
        sideline.stars_at_stake = Some(
            sideline
                .stars_at_stake
                .map_or(stars, |at_stake| at_stake.min(stars)),
        );
    }
    if thinker.is_some() {
        world.resource_mut::<Activity>().keep_awake();
    }
    if let Some(made) = chosen.and_then(|chosen| toasts::report(world, chosen)) {
        game::make::<MapDuel>(world, Proposal { player, made });
    }
}
