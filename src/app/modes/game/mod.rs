//! Runs any game in the window. A game's mode says the few things that differ, and calls `add_game`.

mod ghost;
mod holding;
mod mode;
mod moves;
mod rules;
mod run;
mod table;

use bevy::{platform::collections::HashMap, prelude::*};
pub use ghost::{Change, Ghost};
pub use holding::Held;
pub use mode::{GameMode, Manner, Proposal};
pub use moves::{branch_off, make};
pub use run::{GameRun, begin, begin_with_way_back};
pub use table::{Happened, Table};

use crate::app::{
    command::{
        AddHandler, ClipCommand, Command, EditCommand, GameCommand, HistoryCommand,
        PlaybackCommand, PointerCommand,
    },
    dispatch::{self, AddRule, Denial},
    events::WorldEvent,
    files,
    frame::{Frame, Stage},
    mode::Mode,
    runs::{self, AddKind},
    simulation::{Generation, Grid, Judge},
};

/// The handler of each game, by its mode.
#[derive(Resource, Default)]
struct Games(HashMap<Mode, fn(&mut World, GameCommand)>);

/// The runner's own systems. A mode's systems that read its table come after them.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Refereeing;

pub fn plugin(app: &mut App) {
    app.init_resource::<Games>()
        .init_resource::<Ghost>()
        .init_resource::<Held>()
        .add_systems(Frame, forget_aim.in_set(Stage::Seek))
        .add_rule(needs_a_game)
        .add_handler(|In(command): In<GameCommand>, world: &mut World| {
            let handle = world.resource::<Games>().0[&Mode::of(world)];
            handle(world, command);
        });
}

fn forget_aim(
    mut events: MessageReader<WorldEvent>,
    mut held: ResMut<Held>,
    mut ghost: ResMut<Ghost>,
) {
    let is_new_board = |event: &&WorldEvent| {
        matches!(
            event,
            WorldEvent::RunChanged | WorldEvent::Restarted | WorldEvent::Acted(_)
        )
    };
    if events.read().filter(is_new_board).count() > 0 {
        *held = Held::default();
        *ghost = Ghost::default();
    }
}

fn needs_a_game(world: &World, command: &Command) -> Result<(), Denial> {
    let is_in_game = world.resource::<Games>().0.contains_key(&Mode::of(world));
    Denial::unless(is_in_game || !matches!(command, Command::Game(_)))
}

pub fn add_game<G: GameMode>(app: &mut App) {
    let here = || in_state(G::MODE);
    app.world_mut()
        .resource_mut::<Games>()
        .0
        .insert(G::MODE, handle_game::<G>);
    app.add_kind::<GameRun<G>>()
        .add_message::<Happened<G>>()
        .add_mode_rule(G::MODE, rules::allows::<G>)
        .add_systems(
            Generation,
            moves::follow_generation::<G>
                .in_set(Judge)
                .in_set(Refereeing)
                .run_if(here()),
        )
        .add_systems(
            Frame,
            (table::follow_board::<G>, moves::aim::<G>)
                .chain()
                .in_set(Stage::Conduct)
                .in_set(Refereeing)
                .run_if(here()),
        )
        .add_observer(on_pointer::<G>.run_if(here()))
        .add_observer(on_edit::<G>.run_if(here()))
        .add_observer(on_history::<G>.run_if(here()));
}

fn on_pointer<G: GameMode>(command: On<PointerCommand>, mut commands: Commands) {
    if let PointerCommand::Press(at, _) = *command {
        commands.queue(move |world: &mut World| moves::press::<G>(world, at.cell()));
    }
}

fn on_edit<G: GameMode>(command: On<EditCommand>, mut commands: Commands) {
    let command = command.clone();
    commands.queue(move |world: &mut World| {
        if let Some(proposal) = G::move_for(world, &command) {
            make::<G>(world, proposal);
        }
    });
}

fn on_history<G: GameMode>(command: On<HistoryCommand>, mut commands: Commands) {
    match *command {
        HistoryCommand::Undo => commands.queue(moves::take_back::<G>),
        HistoryCommand::Redo => commands.queue(moves::make_again::<G>),
        _ => {}
    }
}

fn handle_game<G: GameMode>(world: &mut World, command: GameCommand) {
    let table = world.resource::<Table<G>>();
    match command {
        GameCommand::TakeBackMove if table.referee.moves().is_empty() => {
            dispatch::send(world, HistoryCommand::GoToStart)
        }
        GameCommand::TakeBackMove => dispatch::send(world, HistoryCommand::Undo),
        GameCommand::CloseResult => world.resource_mut::<Table<G>>().shows_result = false,
        GameCommand::WatchAgain => {
            dispatch::send(world, HistoryCommand::GoToStart);
            dispatch::send(world, PlaybackCommand::Play);
        }
        GameCommand::SaveGame => {
            let stem = format!(
                "{}-{}",
                G::MODE.word,
                world.resource::<Grid>().world().seed()
            );
            let run = runs::capture_shown(world);
            files::write_run(world, &stem, run);
        }
        GameCommand::ExportGame => {
            let export = ClipCommand::ExportToResult {
                end: table.referee.generation(),
                caption: table.result_caption(),
            };
            dispatch::send(world, export);
        }
    }
}
