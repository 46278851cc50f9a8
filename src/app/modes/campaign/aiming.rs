//! Drawing a line of ground in a level, and the ghost of the move that is being aimed.

use bevy::prelude::*;

use super::{LevelControls, proposal};
use crate::{
    app::{
        board::Pointer,
        command::PointerCommand,
        modes::game::{self, Ghost, Table},
        simulation::{Grid, Playback},
        toasts::Toasts,
    },
    game::{Attempt, lines},
    scenario::level::Lines,
    sim::{Action, Point},
};

/// So far that the way of a spark shows, and not so far that the level solves itself.
const GENERATIONS_AHEAD: u64 = 16;
/// A shorter drag is a slip, and must not cost a line.
const LEAST_LENGTH: u32 = 2;

/// Why a line ends before the pointer.
#[derive(Clone, Copy)]
pub enum Stop {
    AtLongest,
    Blocked,
}

/// The line that is being dragged.
#[derive(Resource, Default)]
pub struct Drawing {
    from: Option<Point>,
    /// As much of it as is allowed.
    pub line: Option<Action>,
    pub stop: Option<Stop>,
}

fn finish(world: &mut World, lines: Lines) {
    let Drawing { from, line, .. } = std::mem::take(&mut *world.resource_mut::<Drawing>());
    let is_long_enough = |line: &Action| {
        lines::ends_of(line)
            .is_some_and(|ends| lines::length_between(ends) >= LEAST_LENGTH.min(lines.length))
    };
    match (from, line) {
        (None, _) => {}
        (_, Some(line)) if is_long_enough(&line) => game::make(world, proposal(line)),
        (_, Some(_)) => world.resource_mut::<Toasts>().tell("Drag to draw a line."),
        (_, None) => world
            .resource_mut::<Toasts>()
            .tell("A line cannot lie on a spring or a wall."),
    }
}

pub fn draw(command: On<PointerCommand>, mut commands: Commands) {
    let command = command.clone();
    commands.queue(move |world: &mut World| {
        let Some(lines) = world.resource::<LevelControls>().lines_in_hand(world) else {
            return;
        };
        let held = world.resource::<Drawing>().from;
        let (from, to) = match (command, held) {
            (PointerCommand::Press(at, _), _) => (at.cell(), at.cell()),
            (PointerCommand::MoveTo(to), Some(from)) => (from, to),
            (PointerCommand::Release, _) => return finish(world, lines),
            _ => return,
        };
        let board = world.resource::<Grid>().world();
        if board
            .settings()
            .area()
            .is_some_and(|area| area.contains(from))
        {
            let line = lines.dragged(board, from, to);
            let ends = line.as_ref().and_then(lines::ends_of);
            // A slanting line grows by more than a cell at a time.
            let stop = ends.filter(|&[_, end]| end != to).map(|ends| {
                if lines::length_between(ends) + 1 >= lines.length {
                    Stop::AtLongest
                } else {
                    Stop::Blocked
                }
            });
            world.insert_resource(Drawing {
                from: Some(from),
                line,
                stop,
            });
        }
    });
}

pub fn show_ghost(
    pointer: Res<Pointer>,
    drawing: Res<Drawing>,
    grid: Res<Grid>,
    playback: Res<Playback>,
    table: Res<Table<Attempt>>,
    mut ghost: ResMut<Ghost>,
) {
    let aimed = drawing.line.clone().or(pointer.aim.map(Action::Strike));
    let aimed = aimed.filter(|_| !playback.is_playing() && !table.shows_result);
    ghost.show(grid.world(), Vec::from_iter(aimed), GENERATIONS_AHEAD);
}
