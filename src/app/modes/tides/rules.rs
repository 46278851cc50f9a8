//! Which commands a game of Tides allows.

use bevy::prelude::*;

use super::Contest;
use crate::{
    app::{
        command::{Command, Effect},
        dispatch::Refusal,
        simulation::Playback,
    },
    game::tides::{Pace, Stage},
};

/// It has no moves but its own, and no way back or ahead until it is over.
pub fn allows(world: &World, command: &Command) -> Result<(), Refusal> {
    use Command::*;
    let contest = world.resource::<Contest>();
    let game = &contest.game;
    let is_too_soon = contest.has_just_stopped(world.resource::<Time<Real>>().elapsed_secs_f64());
    let is_playing = world.resource::<Playback>().is_playing();
    let is_allowed = match command {
        Hold(_) => return Err(Refusal::because("Tides has no moves but its strikes.")),
        Restart if contest.is_under_way() && is_playing => {
            return Err(Refusal::because("Pause first, to give up this game."));
        }
        Restart | NewGame(_) => !is_too_soon,
        TakeOffer(_) => matches!(game.stage(), Stage::Choosing(_)) && !is_too_soon,
        SetPace(Pace::Normal) => !contest.is_under_way(),
        Share if !game.is_over() => {
            return Err(Refusal::because("A game can be shared once it is over."));
        }
        ExportHighlight | CopyResult | SaveGame | WatchAgain | CloseResult => {
            game.is_over() && !is_too_soon
        }
        Step | Faster | Slower | SetSpeed(_) => game.is_over(),
        // A stray turn of the wheel would lose the game.
        Zoom { .. } | Pan(_) | Pinch { .. } => game.is_over(),
        _ => match command.effect() {
            Effect::Edits | Effect::Undoes | Effect::Restarts => false,
            Effect::Rewinds => game.is_over(),
            Effect::None => true,
        },
    };
    is_allowed.then_some(()).ok_or(Refusal::Quiet)
}
