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
        toasts,
    },
    game::{
        Game, Side, Turn,
        map_duel::{BetterMove, MapDuel},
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
