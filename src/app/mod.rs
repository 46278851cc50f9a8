//! The window: the only folder that imports Bevy. Each feature is a plugin. `docs/architecture.md` has the map.

mod activity;
mod audio;
mod board;
mod celebration;
mod charts;
mod command;
mod dispatch;
mod events;
mod files;
mod first_run;
mod frame;
mod mode;
mod modes;
mod panes;
mod persistence;
mod pointing;
mod preferences;
mod recording;
mod runs;
mod sharing;
mod shelf;
mod simulation;
mod staging;
mod story;
mod studio;
#[cfg(test)]
mod tests;
mod timings;
mod toasts;
mod tools;
mod ui;
mod window;

use bevy::prelude::*;
pub use shelf::Start;
#[cfg(not(browser))]
pub use window::obstacle;

use crate::{platform::Platform, scenario::Scenario};

/// The whole game, with no window and no run yet.
fn assemble(platform: Platform) -> App {
    let mut app = App::new();
    app.insert_resource(persistence::Host(platform))
        .add_plugins((
            bevy::state::app::StatesPlugin,
            frame::plugin,
            events::plugin,
            activity::plugin,
        ))
        .add_plugins((
            toasts::plugin,
            celebration::plugin,
            dispatch::plugin,
            timings::plugin,
            persistence::plugin,
        ))
        .add_plugins((
            simulation::plugin,
            board::plugin,
            runs::plugin,
            tools::plugin,
            panes::plugin,
        ))
        .add_plugins((
            recording::plugin,
            studio::plugin,
            files::plugin,
            charts::plugin,
            modes::plugin,
            sharing::plugin,
            story::plugin,
            shelf::plugin,
            audio::plugin,
            first_run::plugin,
            ui::plugin,
        ));
    app
}

fn begin(mut app: App, scenario: Scenario, start: Start) -> anyhow::Result<App> {
    modes::begin(app.world_mut(), scenario)?;
    shelf::begin(app.world_mut(), start);
    Ok(app)
}

/// Opens the window, and returns when it has been closed.
#[cfg(not(browser))]
pub fn run(
    scenario: Scenario,
    document: Option<crate::link::Document>,
    start: Start,
    is_interrupted: impl Fn() -> bool + Send + Sync + 'static,
) -> anyhow::Result<()> {
    crate::platform::release_own_console();
    let mut app = begin(assemble(Platform::find()), scenario, start)?;
    if let Some(document) = document {
        dispatch::send(app.world_mut(), document);
    }
    app.add_plugins((window::plugin, audio::speaker));
    app.add_systems(Update, move |mut exit: MessageWriter<AppExit>| {
        if is_interrupted() {
            exit.write(AppExit::Success);
        }
    });
    anyhow::ensure!(app.run().is_success(), "the window failed");
    Ok(())
}

/// Hands the game to the browser, which runs its frames from here on.
#[cfg(browser)]
pub fn run_in_page() -> anyhow::Result<()> {
    use crate::platform::page;

    let start = match page::take_bookmark() {
        Some(bookmark) => Start::Reloaded(bookmark),
        None if page::has_fragment() || page::wants_story() => Start::WithWorld,
        None => Start::Plain,
    };
    begin(assemble(Platform::find()), modes::usual_world(), start)?
        .add_plugins((window::plugin, audio::speaker))
        .run();
    Ok(())
}
