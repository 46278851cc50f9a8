//! The sandbox, where everything is allowed: opening a world, and beginning it again.

use bevy::{ecs::system::RunSystemOnce, prelude::*};

use super::surprise::surprise;
use crate::{
    app::{
        command::Command,
        dispatch::Requests,
        events::WorldEvent,
        mode::{Mode, in_free_play},
        persistence::{Autosave, Host},
        preferences::Preferences,
        runs::Runs,
        simulation::Grid,
    },
    history::{Recording, Script, Session},
    platform::Venue,
    scenario::Scenario,
    sim::{Opening, Preset, Seed, Start},
};

pub fn plugin(app: &mut App) {
    if app.world().resource::<Host>().venue == Venue::Embed {
        app.add_observer(keep_authors_run);
    }
    app.add_observer(open)
        .add_observer(obey.run_if(in_free_play));
}

/// What an embed was given to show, at its start.
#[derive(Resource)]
struct AuthorsRun(Scenario);

fn keep_authors_run(command: On<Command>, mut commands: Commands) {
    if let Command::Open(scenario) = &*command
        && !is_game(scenario)
    {
        let mut run = Scenario::clone(scenario);
        run.recording.now = None;
        commands.insert_resource(AuthorsRun(run));
    }
}

fn titled(opening: Opening, title: &str) -> Scenario {
    Scenario {
        title: Some(title.to_owned()),
        ..Recording::from(Script::new(opening, [])).into()
    }
}

pub fn preset_world(preset: Preset, title: &str) -> Scenario {
    titled(preset.opening(Seed::random()), title)
}

/// What the sandbox holds when it is given nothing else.
pub fn usual_world() -> Scenario {
    preset_world(Preset::Article, "Article")
}

/// Such a file opens in its own mode.
fn is_game(scenario: &Scenario) -> bool {
    scenario.level.is_some() || scenario.tides.is_some()
}

/// Gives the sandbox its first run.
pub fn begin(world: &mut World, mut scenario: Scenario) -> anyhow::Result<()> {
    if is_game(&scenario) {
        scenario.recording.replay(0)?;
        // The game gets a run of its own, and the usual world waits in the sandbox.
        let game = std::mem::replace(&mut scenario, usual_world());
        world
            .resource_mut::<Requests>()
            .send(Command::Open(game.into()));
    }
    let budget = world.resource::<Preferences>().history_budget();
    let mut grid = Grid::new(Session::new(scenario.recording.clone(), budget)?);
    if let Some(autosave) = world.get_resource::<Autosave>() {
        grid.save_on_drop(autosave.last_save());
    }
    world.insert_resource(grid);
    let adopted = world.run_system_once(move |mut runs: Runs| {
        runs.adopt(&scenario);
        runs.playback.play();
    });
    adopted.map_err(|error| anyhow::anyhow!("{error}"))
}

fn open(command: On<Command>, mut runs: Runs, mut requests: ResMut<Requests>) {
    match &*command {
        Command::SwitchTo(mode) if mode.is_free_play() => runs.resume(*mode),
        Command::Open(scenario) if !is_game(scenario) => runs.open_in_sandbox(scenario),
        Command::OpenWorld(world) => {
            requests.send(Command::Open(world.scenario.clone().into()));
            requests.send(Command::SwitchTo(Mode::Sandbox));
            // Its line on what to try speaks of a click, which moves the first revolution.
            requests.send(Command::PickRevolution(0));
        }
        Command::OpenSurprise => runs.open_in_sandbox(&titled(surprise(), "A surprise")),
        _ => {}
    }
}

fn obey(command: On<Command>, mut runs: Runs, authors: Option<Res<AuthorsRun>>) {
    // An embed has no Undo to bring the run back with.
    if let (Command::Restart, Some(authors)) = (&*command, authors) {
        return runs.open_in_sandbox(&authors.0);
    }
    let end = runs.grid.end();
    match &*command {
        Command::Restart if is_untouched_script(&runs.grid) => runs.grid.seek(0),
        Command::Restart => restart(&mut runs, None, None),
        Command::RestartWithNewSeed => restart(&mut runs, Some(Seed::random()), None),
        Command::RestartFrom { seed, start } => return restart(&mut runs, *seed, start.clone()),
        _ => return,
    }
    // One stray key can do this, so say how to get the run back.
    if runs.grid.end() < end {
        runs.toasts.tell("Restarted. Undo brings the run back.");
    }
}

/// Such a run just goes back to its start, so that its script plays again.
fn is_untouched_script(grid: &Grid) -> bool {
    let last = grid.replay().script().moment(u64::MAX);
    last.applied() > 0 && grid.about.scripted == Some(last)
}

/// Begins again with the settings and revolutions as they are now, and the same captions, camera moves and zones.
fn restart(runs: &mut Runs, seed: Option<Seed>, start: Option<Start>) {
    let mut opening = runs.grid.opening_now(start);
    opening.seed = seed.unwrap_or(opening.seed);
    let recording = Recording {
        direction: runs.grid.direction.clone(),
        ..Script::new(opening, []).into()
    };
    runs.grid.about.speed = Some(runs.playback.speed());
    if runs.toasts.report(runs.grid.open(recording)).is_some() {
        runs.events.write(WorldEvent::Restarted);
    }
}
