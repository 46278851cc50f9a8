//! Looking back on a game: the move that its loser missed, and the replay of the one that decided it.

use bevy::prelude::*;

use super::{Mover, Sideline};
use crate::{
    app::{
        activity::Activity,
        command::{HistoryCommand, PlaybackCommand},
        dispatch,
        modes::game::Table,
        persistence::Host,
        simulation::Grid,
        toasts,
    },
    game::{
        Side,
        map_duel::{BetterMove, MapDuel, TURN_LENGTH},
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
    /// A replay of the deciding move stops at this generation.
    watched_until: Option<u64>,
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
            ..default()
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

pub fn watch_decider(world: &mut World) {
    let table = world.resource::<Table<MapDuel>>();
    if let Some(decider) = table.outcomes.last().and_then(|outcome| outcome.decider) {
        dispatch::send(world, HistoryCommand::Seek(decider.generation));
        dispatch::send(world, PlaybackCommand::Play);
        world.resource_mut::<Sideline>().review.watched_until =
            Some(decider.generation + TURN_LENGTH - 1);
    }
}

/// Before the next move lands on top of it.
pub fn stop_after_decider(world: &mut World) {
    let grid = world.resource::<Grid>();
    let (generation, is_seeking) = (grid.world().generation(), grid.is_seeking());
    let watched_until = &mut world.resource_mut::<Sideline>().review.watched_until;
    let is_there =
        |until: &mut u64| !is_seeking && (*until..*until + TURN_LENGTH).contains(&generation);
    if watched_until.take_if(is_there).is_some() {
        dispatch::send(world, PlaybackCommand::Pause);
    }
}
