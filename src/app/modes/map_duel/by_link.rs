//! A friend's link: it is held to the player's own copy of the match, and its new moves then land one by one.

use std::sync::Arc;

use bevy::prelude::*;

use super::Sideline;
use crate::{
    app::{
        command::{MapDuelCommand, Pane, PaneCommand, ShelfCommand},
        dispatch,
        mode::Mode,
        modes::game::{GameRun, Table},
        runs::{self, Keeper},
        toasts::{self, Toasts},
    },
    game::map_duel::{LinkNews, MapDuel, Record},
};

fn is_open(world: &World, record: &Record) -> bool {
    let table = world.get_resource::<Table<MapDuel>>();
    world.resource::<Keeper>().is_open(Mode::MAP_DUEL)
        && table.is_some_and(|table| record.is_of(table))
}

pub fn look_for_copy(world: &mut World, record: Arc<Record>) {
    dispatch::send(world, PaneCommand::Close(Pane::Story));
    let take_in = MapDuelCommand::TakeIn(record.clone());
    if world.resource::<Keeper>().shelf.is_none() {
        return dispatch::send(world, take_in);
    }
    let find = ShelfCommand::OpenTitled {
        title: record.title(),
        then: Box::new(take_in.into()),
    };
    dispatch::send(world, find);
}

/// The player's copy is open by now, if there is one.
pub fn take_in(world: &mut World, record: &Record) {
    if !is_open(world, record) {
        let Some(copy) = toasts::report(world, record.first_copy()) else {
            return;
        };
        runs::open(world, &GameRun::from(copy));
        world.resource_mut::<Keeper>().note_change(Mode::MAP_DUEL);
    }
    runs::show(world, Mode::MAP_DUEL);
    let referee = &world.resource::<Table<MapDuel>>().referee;
    let is_first_move = referee.moves().is_empty();
    match record.news_for(referee) {
        Ok(LinkNews::Moves(plays)) => world.resource_mut::<Sideline>().inbox = plays.into(),
        Ok(LinkNews::Nothing) if is_first_move => {}
        Ok(LinkNews::Nothing) => world
            .resource_mut::<Toasts>()
            .tell("That link has no new move. This is the match as it stands."),
        Err(why) => {
            world
                .resource_mut::<Toasts>()
                .complain(format_args!("The link is refused: {why}."));
        }
    }
}
