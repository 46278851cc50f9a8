//! Each mode has one open run. One of them is on the board, and the others wait as they were left.
//!
//! Opening a run never replaces another: the one that it follows has been kept, if the player acted in it.

mod keeper;
mod kind;
mod listing;
mod parked;
mod place;
mod saving;

use std::sync::Arc;

use bevy::{prelude::*, state::state::StateTransition};
pub use keeper::{Keeper, begin_entry, catch_up};
pub use kind::{AddKind, AnyRun, BoardCopy, Kind, Kinds, ModeRun, PlacedRun, Seeding};
pub use listing::Labels;
use parked::{Parked, ParkedRun, swap_onto_board};
pub use parked::{grid_of, playback_of};
pub use place::Place;
pub use saving::{PICTURE, stored};

use super::{
    board::View,
    command::{AddHandler, Framing, RunCommand, ShelfCommand},
    dispatch,
    mode::Mode,
    preferences::Preferences,
    simulation::{Grid, Playback},
    staging::RunStaging,
    toasts::{self, Toasts},
};
use crate::{
    history::{Recording, Session},
    scenario::{Owner, Scenario},
    shelf::Origin,
    sim,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Parked>()
        .init_resource::<Kinds>()
        .init_resource::<Labels>()
        .init_resource::<RunStaging>()
        .add_plugins(keeper::plugin)
        .add_handler(handle_runs);
}

fn handle_runs(In(command): In<RunCommand>, world: &mut World) {
    let restart = world
        .resource::<Kinds>()
        .of(Mode::of(world).run_owner())
        .restart;
    match command {
        RunCommand::SwitchTo(mode) => switch_to(world, mode),
        RunCommand::Open(scenario) => {
            open_scenario(world, &scenario);
        }
        RunCommand::Restart => restart(world, Seeding::Same),
        RunCommand::RestartWithNewSeed => restart(world, Seeding::New),
    }
}

/// A tab goes on with its open run, or else with its latest on the shelf, or else begins one.
fn switch_to(world: &mut World, mode: Mode) {
    let kind = world.resource::<Kinds>().of(mode);
    let is_open = mode.is_free_play() || world.resource::<Keeper>().is_open(mode);
    if mode == Mode::of(world) || is_open && (kind.is_worth_returning_to)(world) {
        return show(world, mode);
    }
    let open = world.resource::<Keeper>().id_of(mode);
    let latest = world.resource::<Labels>().of_mode(mode).next();
    match latest.filter(|label| !label.summary.is_finished && Some(label.id) != open) {
        Some(label) => {
            let go_on = ShelfCommand::GoOn(mode, label.id);
            dispatch::send(world, go_on);
        }
        None => (kind.begin)(world),
    }
}

/// Opens a file or a link in the mode that it is for. It gives that mode, unless it could not be opened.
pub fn open_scenario(world: &mut World, scenario: &Scenario) -> Option<Mode> {
    let (run, flaw) = world.resource::<Kinds>().run_of(scenario);
    let mode = run.mode();
    open_with_way_back(world, run.as_ref())?;
    let origin = match scenario.owner {
        Owner::Sender => Origin::Link,
        Owner::Player if mode.is_free_play() => Origin::Own,
        Owner::Player => Origin::File,
    };
    world.resource_mut::<Keeper>().set_origin(mode, origin);
    let mut toasts = world.resource_mut::<Toasts>();
    toasts.warn_of(&scenario.warnings);
    if let Some(flaw) = flaw {
        toasts.complain(format_args!("This is shown as a plain run, since {flaw}."));
    }
    Some(mode)
}

/// Tells the player if it fails, and nothing changes then.
pub fn open(world: &mut World, run: &dyn AnyRun) -> Option<()> {
    let opened = run.open(world);
    let title = run.summary().title;
    toasts::report(
        world,
        opened.map_err(|why| why.context(format!("cannot open {title}"))),
    )
}

/// The same, and it says where the run that this one follows has gone.
pub fn open_with_way_back(world: &mut World, run: &dyn AnyRun) -> Option<()> {
    catch_up(world);
    let left = world.resource::<Keeper>().unfinished(run.mode());
    open(world, run)?;
    if let Some((id, name)) = left {
        let news = format!("“{name}” is kept in My worlds.");
        world
            .resource_mut::<Toasts>()
            .offer(news, ShelfCommand::OpenRun(id));
    }
    Some(())
}

pub fn session_of(world: &World, recording: Recording) -> Result<Session, sim::Error> {
    Session::new(recording, world.resource::<Preferences>().history_budget())
}

/// Makes a new run the open one of its mode, and puts it on the board.
///
/// Call it before the mode's own resources are changed, since the run that it follows is captured from them.
pub fn put_on_board(world: &mut World, mode: Mode, mut session: Session, mut playback: Playback) {
    begin_entry(world, mode);
    if let Some(speed) = session.direction.speed {
        playback.set_speed(speed);
    }
    let run = ParkedRun {
        camera: world.resource::<View>().camera,
        framing: match session.direction.view.take() {
            Some(area) => Framing::Area(area),
            None if session.direction.shots.is_empty() => Framing::Fit,
            None => Framing::Script,
        },
        grid: Grid(session),
        playback,
    };
    world.resource_mut::<Parked>().0.remove(&mode);
    swap_onto_board(world, mode, run);
    enter(world, mode);
}

/// Goes to a mode, with its run as it was left.
pub fn show(world: &mut World, mode: Mode) {
    catch_up(world);
    let owner = mode.run_owner();
    if let Some(mut run) = world.resource_mut::<Parked>().0.remove(&owner) {
        run.playback.restore(run.playback.motion());
        swap_onto_board(world, owner, run);
    }
    enter(world, mode);
}

fn enter(world: &mut World, mode: Mode) {
    if mode != Mode::of(world) {
        world.resource_mut::<NextState<Mode>>().set(mode);
        // The next command must meet the rules of the new mode.
        world.run_schedule(StateTransition);
    }
}

/// The run that Share means now. In the lab it is the sweep.
pub fn capture_shared(world: &World) -> Arc<dyn AnyRun> {
    let mode = Mode::of(world);
    if !mode.shows_board() && world.resource::<Keeper>().is_open(mode) {
        keeper::capture(world, mode, BoardCopy::Fresh)
    } else {
        capture_shown(world)
    }
}

/// The run that Save means now.
pub fn capture_shown(world: &World) -> Arc<dyn AnyRun> {
    let shown = keeper::capture(world, Mode::of(world).run_owner(), BoardCopy::Fresh);
    match shown.kept_by() {
        mode if mode == shown.mode() => shown,
        mode => keeper::capture(world, mode, BoardCopy::Fresh),
    }
}
