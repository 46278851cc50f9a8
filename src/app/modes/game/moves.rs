//! Passes the player's moves and the board's generations to the referee, and takes moves back.

use bevy::prelude::*;

use super::{
    holding::{self, Held},
    mode::{GameMode, Manner, Proposal},
    table::{Table, TakenBack, announce},
};
use crate::{
    app::{
        board::Pointer,
        command::PlaybackCommand,
        dispatch::{self, Denial},
        events::WorldEvent,
        runs::{self, Keeper},
        simulation::{Grid, Playback},
        toasts::{self, Toasts},
    },
    game::{Foul, Logged, Playthrough, Turn},
    sim::Point,
};

pub fn follow_generation<G: GameMode>(world: &mut World) {
    let ruling = world.resource_scope(|world, mut table: Mut<Table<G>>| {
        table.referee.follow(&mut world.resource_mut::<Grid>().0)
    });
    match toasts::report(world, ruling) {
        Some(effects) => announce::<G>(world, effects),
        None => dispatch::send(world, PlaybackCommand::Pause),
    }
}

pub fn check<G: GameMode>(world: &World, proposal: &Proposal<G>) -> Result<(), G::Refusal> {
    let board = world.resource::<Grid>().replay();
    world
        .resource::<Table<G>>()
        .check(board, proposal.player, &proposal.made)
}

/// Makes a move on the board as it is shown. On a rewound board, that drops all that came later.
pub fn make<G: GameMode>(world: &mut World, proposal: Proposal<G>) {
    let grid = world.resource::<Grid>();
    // Half way through a seek, the player cannot see what they would act on.
    if grid.is_seeking() {
        return;
    }
    if let Err(why) = check(world, &proposal) {
        return G::tell_refusal(world, why);
    }
    let table = world.resource::<Table<G>>();
    let generation = grid.world().generation();
    if generation < table.referee.generation() {
        let stands = |logged: &&Logged<G::Move>| {
            logged.generation <= generation
                && table.still_stands(grid.replay(), &logged.made, &proposal.made)
        };
        let moves: Vec<_> = table
            .referee
            .moves()
            .iter()
            .filter(stands)
            .cloned()
            .collect();
        if G::MANNER != Manner::Puzzle || replay::<G>(world, &moves, generation).is_none() {
            return;
        }
    }
    let ruling = world.resource_scope(|world, mut table: Mut<Table<G>>| {
        table.taken_back.clear();
        table.referee.make(
            &mut world.resource_mut::<Grid>().0,
            proposal.player,
            proposal.made,
        )
    });
    match ruling {
        Ok(effects) => {
            world.resource_mut::<Keeper>().note_change(G::MODE);
            announce::<G>(world, effects);
        }
        Err(Foul::Refused { why, .. }) => G::tell_refusal(world, why),
        Err(foul) => {
            world.resource_mut::<Toasts>().complain(foul);
        }
    }
}

/// A game in real time takes no moves while it is paused.
fn is_waiting_for_play<G: GameMode>(world: &World) -> bool {
    G::MANNER == Manner::RealTime && !world.resource::<Playback>().is_playing()
}

/// A press beside the board is a slip, and must not cost a move.
fn is_on_board(world: &World, cell: Point) -> bool {
    let area = world.resource::<Grid>().world().settings().area();
    area.is_none_or(|area| area.contains(cell))
}

pub fn press<G: GameMode>(world: &mut World, cell: Point) {
    let table = world.resource::<Table<G>>();
    if is_waiting_for_play::<G>(world) {
        let takes_move = table.takes_move_in_pause(cell);
        if table.turn() == Turn::Running && (takes_move || !table.offers_choice()) {
            dispatch::send(world, PlaybackCommand::Play);
        }
        if !takes_move {
            return;
        }
    }
    let table = world.resource::<Table<G>>();
    if !is_on_board(world, cell) {
        return;
    }
    let is_allowed = table
        .move_at(world, cell)
        .is_ok_and(|proposal| check(world, &proposal).is_ok());
    let cell = if is_allowed && table.holds_taps(world) {
        holding::confirmed(world, cell)
    } else {
        Some(cell)
    };
    let Some(cell) = cell else {
        return;
    };
    match world.resource::<Table<G>>().move_at(world, cell) {
        Ok(proposal) => make(world, proposal),
        Err(Denial::Because(reason)) => world.resource_mut::<Toasts>().tell(reason),
        Err(Denial::Quiet) => {}
    }
}

pub fn aim<G: GameMode>(world: &mut World) {
    let table = world.resource::<Table<G>>();
    let cell = world
        .resource::<Held>()
        .or(world.resource::<Pointer>().aimed_cell())
        .filter(|&cell| is_on_board(world, cell) && !is_waiting_for_play::<G>(world));
    let proposal = cell.and_then(|cell| table.move_at(world, cell).ok());
    let aim = proposal
        .filter(|proposal| check(world, proposal).is_ok())
        .and_then(|proposal| table.disc(&proposal));
    world.resource_mut::<Pointer>().aim = aim;
}

/// Puts the game that these moves lead to in the place of the one on the board. Its captions and camera moves stay.
fn replay<G: GameMode>(
    world: &mut World,
    moves: &[Logged<G::Move>],
    generation: u64,
) -> Option<()> {
    let table = world.resource::<Table<G>>();
    let is_settled = table.is_settled();
    let replayed = Playthrough::<G>::resume(table.setup(), moves, generation).and_then(|played| {
        Ok((
            runs::session_of(world, played.recording())?,
            played.referee().clone(),
        ))
    });
    let (mut session, referee) = toasts::report(world, replayed)?;
    if is_settled {
        runs::begin_entry(world, G::MODE);
    }
    let mut grid = world.resource_mut::<Grid>();
    session.direction = std::mem::take(&mut grid.direction);
    session.notes = std::mem::take(&mut grid.notes);
    grid.0 = session;
    let mut table = world.resource_mut::<Table<G>>();
    table.referee = referee;
    let limit = table.limit();
    world.resource_mut::<Playback>().limit = limit;
    world.resource_mut::<Keeper>().note_change(G::MODE);
    world.write_message(WorldEvent::Restarted);
    Some(())
}

pub fn take_back<G: GameMode>(world: &mut World) {
    let referee = &world.resource::<Table<G>>().referee;
    let before = TakenBack::<G> {
        moves: referee.moves().to_vec(),
        generation: referee.generation(),
    };
    let kept = before
        .moves
        .len()
        .saturating_sub(G::moves_in_last_step(&before.moves));
    if let Some(first_taken) = before.moves.get(kept)
        && replay::<G>(world, &before.moves[..kept], first_taken.generation).is_some()
    {
        world.resource_mut::<Table<G>>().taken_back.push(before);
    }
}

/// Goes back to where only so many moves had been made. A finished game stays on the shelf as it was.
pub fn branch_off<G: GameMode>(world: &mut World, kept: usize) {
    let table = world.resource::<Table<G>>();
    let moves = table.referee.moves().to_vec();
    if table.is_over() {
        runs::begin_entry(world, G::MODE);
    }
    if let Some(first_dropped) = moves.get(kept) {
        replay::<G>(world, &moves[..kept], first_dropped.generation);
    }
}

pub fn make_again<G: GameMode>(world: &mut World) {
    if let Some(TakenBack { moves, generation }) = world.resource_mut::<Table<G>>().taken_back.pop()
    {
        replay::<G>(world, &moves, generation);
    }
}
