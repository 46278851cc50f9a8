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
        Game, Side, Turn,
        map_duel::{Forecast, MapDuel, Play, Points, Refusal, Shift},
    },
};

/// The land that a move wins is shown as it lies after so many turns.
const SHIFT_TURNS: usize = 2;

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

impl Takings {
    /// What the move adds to this side's lead.
    pub fn gain_of(self, side: Side) -> i64 {
        self.with_move.lead_of(side) - self.without_move.lead_of(side)
    }
}

pub struct Prospect {
    pub in_all: Takings,
    /// For each of the game's places.
    pub by_place: Vec<Takings>,
}

impl Prospect {
    fn of([with, without]: &[Forecast; 2]) -> Self {
        let takings = |(&with_move, &without_move)| Takings {
            with_move,
            without_move,
        };
        Self {
            in_all: takings((&with.points, &without.points)),
            by_place: with
                .by_place
                .iter()
                .zip(&without.by_place)
                .map(takings)
                .collect(),
        }
    }
}

/// What comes if no other move is made.
pub struct Foreseen {
    pub to_the_end: Prospect,
    pub shift: Shift,
    /// The points of each turn that is still to come.
    pub course: Vec<Points>,
}

/// The points of each turn that is still to come, if nobody moves again.
#[derive(Default)]
pub struct Course {
    pub takings: Vec<Points>,
    /// The generation that it was worked out from, and how many moves had been made.
    basis: Option<(u64, usize)>,
}

pub fn follow_course(table: Res<Table<MapDuel>>, grid: Res<Grid>, mut sideline: ResMut<Sideline>) {
    let basis = Some((grid.world().generation(), table.referee.moves().len()));
    if grid.is_seeking() || table.bout.scorings_left() == 0 {
        sideline.course = Course::default();
    } else if sideline.course.basis != basis {
        let takings = table.bout.course(grid.world(), None);
        sideline.course = Course { takings, basis };
    }
}

pub fn forecast(world: &mut World) {
    let pointed_at = world.resource::<Pointer>().aimed_cell();
    let is_running = world.resource::<Table<MapDuel>>().turn() == Turn::Running;
    let mut sideline = world.resource_mut::<Sideline>();
    sideline.resting_at = pointed_at.filter(|_| is_running || pointed_at == sideline.resting_at);
    let pointed_at = pointed_at.filter(|_| sideline.resting_at.is_none());
    let table = world.resource::<Table<MapDuel>>();
    let grid = world.resource::<Grid>();
    let cell = world.resource::<Held>().or(pointed_at);
    let proposal = cell.and_then(|cell| table.move_at(world, cell).ok());
    let aim = proposal.map(|proposal| (proposal.player, proposal.made));
    let aimed = world.resource::<Sideline>().aimed.as_ref();
    if aim == aimed.map(|aimed| (aimed.side, aimed.play)) {
        return;
    }
    let foresee = |side: Side| {
        let both = |turns| [aim, None].map(|play| table.bout.forecast(grid.world(), play, turns));
        let [with, without] = both(SHIFT_TURNS);
        Foreseen {
            shift: Shift::between(&with.world, &without.world, side),
            course: table.bout.course(grid.world(), aim),
            to_the_end: Prospect::of(&both(usize::MAX)),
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
