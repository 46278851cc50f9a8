//! What would come of the move that is being aimed.

use bevy::prelude::*;

use super::Sideline;
use crate::{
    app::{
        board::Pointer,
        modes::game::{GameMode, Held, Table},
        simulation::Grid,
    },
    game::{
        Game, Side,
        map_duel::{MapDuel, Play, Points, Refusal, Shift},
    },
};

/// The forecast looks so many turns ahead.
pub const FORECAST_TURNS: usize = 2;

pub struct Aimed {
    pub side: Side,
    pub play: Play,
    /// There is none where the move is too far from its side's land.
    pub foreseen: Option<Foreseen>,
}

/// The points of some turns.
#[derive(Clone, Copy)]
pub struct Takings {
    pub with_move: Points,
    pub without_move: Points,
}

/// What comes if no other move is made.
pub struct Foreseen {
    pub soon: Takings,
    pub to_the_end: Takings,
    pub shift: Shift,
}

pub fn forecast(world: &mut World) {
    let table = world.resource::<Table<MapDuel>>();
    let grid = world.resource::<Grid>();
    let cell = world
        .resource::<Held>()
        .or(world.resource::<Pointer>().aimed_cell());
    let proposal = cell.and_then(|cell| table.move_at(world, cell).ok());
    let aim = proposal.map(|proposal| (proposal.player, proposal.made));
    let aimed = world.resource::<Sideline>().aimed.as_ref();
    if aim == aimed.map(|aimed| (aimed.side, aimed.play)) {
        return;
    }
    let foresee = |side: Side| {
        let both = |turns| [aim, None].map(|play| table.bout.forecast(grid.world(), play, turns));
        let [with, without] = both(FORECAST_TURNS);
        let [with_move, without_move] = both(usize::MAX).map(|forecast| forecast.points);
        Foreseen {
            soon: Takings {
                with_move: with.points,
                without_move: without.points,
            },
            to_the_end: Takings {
                with_move,
                without_move,
            },
            shift: Shift::between(&with.world, &without.world, table.map(), side),
        }
    };
    let aimed = aim.and_then(|(side, play)| {
        let foreseen = match table.check(grid.replay(), side, &play) {
            Ok(()) => Some(foresee(side)),
            Err(Refusal::OutOfReach) => None,
            Err(_) => return None,
        };
        Some(Aimed {
            side,
            play,
            foreseen,
        })
    });
    world.resource_mut::<Sideline>().aimed = aimed;
}
