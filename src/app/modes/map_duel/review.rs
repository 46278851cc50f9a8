//! Looking back on a game: the move that its loser missed, and the replay of the one that decided it.

use bevy::prelude::*;

use super::{Mover, Sideline};
use crate::{
    app::{
        activity::Activity,
        command::{HistoryCommand, PlaybackCommand},
        dispatch,
        modes::game::{self, Table},
        persistence::Host,
        toasts,
    },
    game::{
        Game, Side, Turn,
        map_duel::{BetterMove, MapDuel, Play, TURNS},
    },
    jobs::Job,
};

#[derive(Default)]
pub struct Review {
    /// How many games had ended when the last search began.
    games: usize,
    search: Option<Job<Option<BetterMove>>>,
    /// For the loser of the game that has just ended, if that is a person here.
    pub better_move: Option<BetterMove>,
    /// Once a game has been taken back: all its moves, with the better one in its place.
    better_line: Vec<Play>,
}

impl Review {
    /// For as long as the game keeps to the better line, the computer replies as it did, and the player is shown the way.
    pub fn next_in_line(&self, game: &MapDuel) -> Option<Play> {
        let rest = self.better_line.strip_prefix(game.bout.plays())?;
        rest.first()
            .copied()
            .filter(|_| matches!(game.turn(), Turn::Awaiting(_)))
    }
}

pub fn look_for_better_move(world: &mut World) {
    let game: &MapDuel = world.resource::<Table<MapDuel>>();
    let games = game.outcomes.len();
    if games != world.resource::<Sideline>().review.games {
        let loser = game
            .outcomes
            .last()
            .and_then(|last| last.winner)
            .map(Side::other);
        let is_here = |&side: &Side| Mover::of(game, world.resource(), side) == Mover::Here;
        let loser = loser
            .filter(is_here)
            .filter(|_| game.bout.scorings_left() == 0);
        let search = loser.map(|side| {
            let bout = game.bout.clone();
            let search = |control| async move { Ok(bout.better_move(side, &control).await?) };
            Job::start(world.resource::<Host>().runner, search)
        });
        world.resource_mut::<Sideline>().review = Review {
            games,
            search,
            better_move: None,
            better_line: Vec::new(),
        };
    }
    if world.resource::<Sideline>().review.search.is_none() {
        return;
    }
    world.resource_mut::<Activity>().keep_awake();
    let found = Job::take_result(&mut world.resource_mut::<Sideline>().review.search);
    if let Some(better_move) = found.and_then(|found| toasts::report(world, found)) {
        world.resource_mut::<Sideline>().review.better_move = better_move;
    }
}

/// The better move of a game that has just been lost. A match by link never goes back, since the friend has a copy.
pub(super) fn turn_to_retry(game: &MapDuel, sideline: &Sideline) -> Option<BetterMove> {
    let is_possible = game.seat().is_none() && game.bout.scorings_left() == 0;
    sideline.review.better_move.filter(|_| is_possible)
}

pub fn retry_turn(world: &mut World) {
    let table = world.resource::<Table<MapDuel>>();
    let Some(better) = turn_to_retry(table, world.resource()) else {
        return;
    };
    let games = table.outcomes.len() - 1;
    let mut better_line = table.bout.plays().to_vec();
    better_line[better.turn - 1] = better.play;
    game::branch_off::<MapDuel>(world, games * TURNS + better.turn - 1);
    let mut sideline = world.resource_mut::<Sideline>();
    sideline.results_shown = games;
    sideline.skipped_game = None;
    sideline.stars_at_stake = sideline.stars_at_stake.map(|stars| stars.min(1));
    sideline.review = Review {
        games,
        better_line,
        ..Review::default()
    };
}

pub fn watch_decider(world: &mut World) {
    let table = world.resource::<Table<MapDuel>>();
    if let Some(decider) = table.outcomes.last().and_then(|outcome| outcome.decider) {
        dispatch::send(world, HistoryCommand::Seek(decider.moment().start));
        dispatch::send(world, PlaybackCommand::Play);
    }
}

/// Whether a finished match has been rewound to the move that decided its last game.
pub fn is_decider_on_show(game: &MapDuel, generation: u64) -> bool {
    let decider = game.outcomes.last().and_then(|outcome| outcome.decider);
    game.turn() == Turn::Over
        && decider.is_some_and(|decider| decider.moment().contains(&generation))
}
