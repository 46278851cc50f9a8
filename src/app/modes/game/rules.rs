//! Which commands a game allows. It denies whatever its manner and its own moves do not provide for.

use bevy::prelude::*;

use super::{
    mode::{GameMode, Manner},
    moves,
    table::Table,
};
use crate::app::{
    command::{Command, Effect, GameCommand, HistoryCommand, SelectionCommand},
    dispatch::Denial,
};

pub fn allows<G: GameMode>(world: &World, command: &Command) -> Result<(), Denial> {
    let table = world.resource::<Table<G>>();
    let is_puzzle = G::MANNER == Manner::Puzzle;
    let is_allowed = match command.effect() {
        Effect::None | Effect::Restarts | Effect::OfMode(_) => true,
        Effect::OfSandbox => false,
        // In real time, a stray turn of the wheel would lose the game.
        Effect::Paces | Effect::MovesCamera => G::MANNER != Manner::RealTime || table.is_over(),
        Effect::Rewinds => is_puzzle || table.is_over(),
        Effect::Undoes if matches!(command, Command::History(HistoryCommand::Redo)) => {
            !table.taken_back.is_empty()
        }
        Effect::Undoes => is_puzzle && !table.referee.moves().is_empty(),
        Effect::OfGame if matches!(command, Command::Game(GameCommand::TakeBackMove)) => is_puzzle,
        Effect::OfGame => table.is_over(),
        Effect::Edits => return allows_edit::<G>(world, command),
    };
    Denial::unless(is_allowed)?;
    table.allows(world, command)
}

fn allows_edit<G: GameMode>(world: &World, command: &Command) -> Result<(), Denial> {
    match command {
        Command::Edit(edit) => moves::check(world, &G::move_for(world, edit).ok_or(Denial::Quiet)?)
            .map_err(Denial::because),
        Command::Selection(
            SelectionCommand::Hold(_)
            | SelectionCommand::HoldPasted(_)
            | SelectionCommand::HoldPiece(_),
        ) => Err(Denial::because(
            "A pattern can be stamped only in the sandbox.",
        )),
        _ => Err(Denial::Quiet),
    }
}
