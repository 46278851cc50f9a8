//! The sandbox, where everything is allowed: its run, opening a world, and beginning it again.

use std::sync::Arc;

use bevy::prelude::*;

use super::surprise::surprise;
use crate::{
    app::{
        board::View,
        command::{
            AddHandler, BoardPlace, Ink, Pane, PaneCommand, Posture, RevolutionCommand, RunCommand,
            SandboxCommand, Tool, ToolCommand,
        },
        dispatch,
        events::WorldEvent,
        mode::Mode,
        persistence::Host,
        pointing::Pointing,
        runs::{self, AddKind, BoardCopy, Keeper, Kinds, ModeRun, Place, Seeding},
        simulation::{Grid, Playback},
        toasts::{self, Toasts},
    },
    history::{Edits, Recording, Script},
    paint::{Camera, Viewport},
    platform::Venue,
    scenario::{self, Scenario},
    shelf::{StoredWorld, Summary},
    sim::{self, Edges, EvenBirth, GroundName, Opening, Preset, Seed, Size, Snapshot, Start},
    words::grouped,
};

const CELLS_OF_NEW_WORLD: f64 = 11_000.0;

pub fn plugin(app: &mut App) {
    app.add_kind::<WorldRun>().add_handler(handle_sandbox);
}

struct WorldRun {
    scenario: Scenario,
    /// A file or a link has none.
    edits: Option<Edits>,
    /// The generations a second at which it is being played. A link says so, and a save does not.
    speed: Option<f64>,
    /// The first action that failed, and its generation. The window plays on past one, but a link would be refused.
    failure: Option<(u64, sim::Error)>,
}

impl From<Scenario> for WorldRun {
    fn from(scenario: Scenario) -> Self {
        Self {
            scenario: scenario.without_game(),
            edits: None,
            speed: None,
            failure: None,
        }
    }
}

/// What an embed was given to show, at its start.
#[derive(Resource)]
struct AuthorsRun(Scenario);

impl ModeRun for WorldRun {
    const MODE: Mode = Mode::SANDBOX;
    const OLD_FILE_STEM: Option<&'static str> = Some("autosave");
    type Stored = StoredWorld;

    fn capture(world: &World, board: BoardCopy) -> Self {
        let grid = runs::grid_of(world, Self::MODE);
        let recording = match board {
            BoardCopy::Fresh => grid.recording(),
            BoardCopy::AtHand => grid.recording_from_keyframe(),
        };
        let failure = grid.replay().failure();
        Self {
            scenario: Scenario::with_notes(recording, &grid.notes),
            edits: Some(grid.edits.clone()),
            speed: Some(runs::playback_of(world, Self::MODE).speed()),
            failure: failure.map(|(generation, error)| (generation, error.clone())),
        }
    }

    fn open(&self, world: &mut World) -> anyhow::Result<()> {
        let mut session = runs::session_of(world, self.scenario.recording.clone())?;
        session.notes = self.scenario.notes();
        if let Some(edits) = &self.edits {
            session.edits = edits.clone();
        }
        // A world with no speed of its own goes on at the last one's.
        let mut playback = Playback::playing();
        playback.set_speed(runs::playback_of(world, Self::MODE).speed());
        runs::put_on_board(world, Self::MODE, session, playback);
        if world.resource::<Host>().venue == Venue::Embed {
            let mut from_start = self.scenario.clone();
            from_start.recording.now = None;
            world.insert_resource(AuthorsRun(from_start));
        }
        Ok(())
    }

    fn summary(&self) -> Summary {
        let recording = &self.scenario.recording;
        let generation = recording
            .now
            .as_ref()
            .map_or(recording.end, |now| now.generation);
        Summary {
            title: self
                .scenario
                .title
                .clone()
                .unwrap_or_else(|| "My world".to_owned()),
            progress: format!("Generation {}", grouped(generation)),
            is_finished: false,
        }
    }

    fn board(&self) -> Option<Arc<Snapshot>> {
        self.scenario.recording.now.clone()
    }

    fn to_stored(&self) -> anyhow::Result<StoredWorld> {
        StoredWorld::new(
            &self.scenario,
            self.edits.as_ref().unwrap_or(&Edits::default()),
        )
    }

    fn from_stored(stored: StoredWorld, place: Place) -> anyhow::Result<Self> {
        let (mut scenario, edits) = stored.open()?;
        place.extend(&mut scenario.recording);
        Ok(Self {
            edits: Some(edits),
            speed: place.motion.speed,
            ..scenario.into()
        })
    }

    fn to_file(&self) -> anyhow::Result<String> {
        scenario::to_toml(&self.scenario)
    }

    fn to_link(&self) -> anyhow::Result<Scenario> {
        if let Some((generation, error)) = &self.failure {
            let place = format!("A link to this run would not open: at generation {generation}");
            return Err(anyhow::Error::new(error.clone()).context(place));
        }
        let mut scenario = self.scenario.clone();
        scenario.recording.direction.speed = self.speed.filter(|speed| speed.is_finite());
        Ok(scenario)
    }

    fn restart(world: &mut World, seeding: Seeding) {
        match (seeding, world.get_resource::<AuthorsRun>()) {
            // An embed has no Undo to bring the author's run back with.
            (Seeding::Same, Some(AuthorsRun(scenario))) => {
                let run = Self::from(scenario.clone());
                runs::open(world, &run);
            }
            (Seeding::Same, None) if world.resource::<Grid>().is_untouched_script() => {
                world.resource_mut::<Grid>().seek(0)
            }
            (Seeding::Same, None) => restart(world, None, None),
            (Seeding::New, _) => restart(world, Some(Seed::random()), None),
        }
    }

    fn of_scenario(scenario: &Scenario) -> Option<anyhow::Result<Self>> {
        Some(Ok(scenario.clone().into()))
    }

    fn of_old_file(text: &str) -> anyhow::Result<Option<Self>> {
        let scenario = scenario::from_toml(text)?;
        scenario.recording.replay(0)?;
        Ok(Some(scenario.into()))
    }

    fn take_name(&mut self, name: &str) {
        self.scenario.title = Some(name.to_owned());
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

/// Gives the sandbox its first run. A game gets a run of its own, and the usual world waits in the sandbox.
pub fn begin(world: &mut World, scenario: Scenario) -> anyhow::Result<()> {
    let (run, flaw) = world.resource::<Kinds>().run_of(&scenario);
    if run.mode().is_free_play() && flaw.is_none() {
        run.open(world)?;
        world.resource_mut::<Toasts>().warn_of(&scenario.warnings);
    } else {
        scenario.recording.replay(0)?;
        WorldRun::from(usual_world()).open(world)?;
        dispatch::send(world, RunCommand::Open(scenario.into()));
    }
    Ok(())
}

/// Life with two sides, in the shape of the room that the board has now.
fn blank_world(place: BoardPlace) -> Opening {
    let Viewport { width, height } = place.stage.size;
    let pixels = match place.posture {
        Posture::Level => [width, height],
        Posture::Turned => [height, width],
    };
    let pixels_a_cell = (f64::from(width) * f64::from(height) / CELLS_OF_NEW_WORLD)
        .sqrt()
        .round()
        .max(1.0);
    // With both sides odd, the kaleidoscope's diagonals run through the middle cell.
    let [width, height] = pixels.map(|side| {
        ((f64::from(side) * Camera::FRAMED_SHARE / pixels_a_cell) as u32)
            .max(24)
            .div_ceil(2)
            * 2
            - 1
    });
    let mut opening = Preset::Immigration.opening(Seed::random());
    opening.settings.size = Size { width, height };
    opening.settings.edges = Edges::Dead;
    opening.settings.even_birth = EvenBirth::Fair;
    opening.start = Start::Empty;
    opening
}

fn handle_sandbox(In(command): In<SandboxCommand>, world: &mut World) {
    match command {
        SandboxCommand::RestartFrom { seed, start } => restart(world, seed, start),
        SandboxCommand::OpenSurprise => {
            runs::open_scenario(world, &titled(surprise(), "A surprise"));
        }
        SandboxCommand::NewWorld => {
            let opening = blank_world(world.resource::<View>().place);
            runs::open_scenario(world, &Recording::from(Script::new(opening, [])).into());
            runs::show(world, Mode::SANDBOX);
            dispatch::send(world, ToolCommand::Choose(Tool::Brush));
            dispatch::send(
                world,
                ToolCommand::Pick(Ink::Ground(GroundName::known("city"))),
            );
            // Under a finger, the sheet would be in the way of the first stroke.
            if *world.resource::<Pointing>() == Pointing::Mouse {
                dispatch::send(world, PaneCommand::Open(Pane::Palette));
            }
        }
        SandboxCommand::OpenWorld(entry) => {
            runs::open_scenario(world, &entry.scenario);
            runs::show(world, Mode::SANDBOX);
            dispatch::send(world, PaneCommand::Close(Pane::Gallery));
            // Its line on what to try speaks of a click, which moves the first revolution.
            dispatch::send(world, RevolutionCommand::Pick(0));
        }
    }
}

/// Begins again from `start`, or else from what the player built, or else from the run's own start. The settings and
/// revolutions stay as they are now, and so do the captions, camera moves and zones.
fn restart(world: &mut World, seed: Option<Seed>, start: Option<Start>) {
    runs::catch_up(world);
    let is_only_watching =
        seed.is_none() && start.is_none() && !world.resource::<Keeper>().is_kept(Mode::SANDBOX);
    let mut grid = world.resource_mut::<Grid>();
    let had_actions = grid.replay().script().events().len() > 0;
    let end = grid.end();
    let restarted = match grid.edits.built_at.filter(|_| start.is_none()) {
        Some(generation) => grid.cut_back_to(generation, seed),
        None => {
            let mut opening = grid.opening_now(start);
            opening.seed = seed.unwrap_or(opening.seed);
            let direction = grid.direction.clone();
            grid.open(Recording {
                direction,
                ..Script::new(opening, []).into()
            })
        }
    };
    if is_only_watching && !had_actions {
        grid.take_change();
    }
    let is_shorter = grid.end() < end;
    if toasts::report(world, restarted).is_none() {
        return;
    }
    world.write_message(WorldEvent::Restarted);
    // One stray key can do this, so say how to get the run back.
    if is_shorter {
        world
            .resource_mut::<Toasts>()
            .tell("Restarted. Undo brings the run back.");
    }
}
