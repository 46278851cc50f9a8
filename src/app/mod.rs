//! The window. This is the only folder that imports Bevy; `ui` inside it is plain egui.

mod display;
mod input;
mod overlay;
mod simulation;
mod sprite;
mod ui;
mod window;

use bevy::{
    log::{Level, LogPlugin},
    prelude::*,
};
pub use display::obstacle;
use simulation::Grid;

use crate::{history::Session, scenario::Scenario};

/// Everything about the window that is not the run itself.
#[derive(Resource, Deref, DerefMut)]
struct Overlay(ui::State);

/// Opens the window, and returns when it has been closed.
pub fn run(
    scenario: Scenario,
    offers_resume: bool,
    is_interrupted: impl Fn() -> bool + Send + Sync + 'static,
) -> anyhow::Result<()> {
    let mut state = ui::State::new(ui::Home::find());
    let mut session = Session::new(
        scenario.recording.clone(),
        state.preferences.history_budget(),
    )?;
    ui::Play {
        session: &mut session,
        state: &mut state,
    }
    .begin(scenario, offers_resume);

    let window = WindowPlugin {
        primary_window: Some(window::describe(&state.preferences)),
        ..default()
    };
    let log = LogPlugin {
        level: Level::ERROR,
        ..default()
    };
    let plugins = DefaultPlugins
        .set(window)
        .set(log)
        .set(ImagePlugin::default_nearest());
    let exit = App::new()
        .add_plugins(
            plugins
                .build()
                .disable::<bevy::app::TerminalCtrlCHandlerPlugin>(),
        )
        .insert_resource(Grid(session))
        .insert_resource(Overlay(state))
        .add_plugins((
            simulation::plugin,
            overlay::plugin,
            input::plugin,
            sprite::plugin,
            window::plugin,
        ))
        .add_systems(Update, move |mut exit: MessageWriter<AppExit>| {
            if is_interrupted() {
                exit.write(AppExit::Success);
            }
        })
        .run();
    anyhow::ensure!(exit.is_success(), "the window failed");
    Ok(())
}
