//! The grid, and the chain of systems that makes a generation of it on the fixed timestep.

mod canvas;
mod editing;
mod grid;
mod outcome;
mod playback;
mod rewinding;
mod twins;

use std::time::Duration;

use bevy::{
    ecs::schedule::{ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
};
pub use canvas::{Canvas, Reading, render_sync};
pub use editing::{Editor, is_classic};
pub use grid::Grid;
pub use outcome::Outcomes;
pub use playback::{LEAP_EXPONENTS, Motion, Playback, SPEEDS};
pub use twins::Twins;

use super::{
    events::WorldEvent,
    frame::{Frame, Stage},
    mode::Mode,
    timings::Timings,
    toasts::Toasts,
};
use crate::{
    platform::clock::Instant,
    sim::{Cells, Leap, Tally},
};

/// A tick runs as many generations as the chosen speed has made due: often none, at speed thousands.
const TICKS_A_SECOND: f64 = 240.0;
/// After this much stepping, a frame goes on to the screen, and the world runs slower than asked.
const FRAME_BUDGET: Duration = Duration::from_millis(12);
/// Counting costs as much as stepping, so a larger or faster world is counted once a frame.
const TILES_ALWAYS_COUNTED: usize = 64;
const SPEED_ALWAYS_COUNTED: f64 = 1000.0;

/// One generation. `FixedUpdate` runs it as often as is due.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Generation;

/// Where a mode looks at each new board. It can set a limit before the next.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Judge;

/// The world waits while a page hides it.
#[derive(Resource, Clone, Copy, Default, PartialEq, Eq)]
pub enum Sight {
    #[default]
    Shown,
    Hidden,
}

pub fn plugin(app: &mut App) {
    let mut generation = Schedule::new(Generation);
    generation.set_executor(SingleThreadedExecutor::new());
    generation.add_systems(
        (
            life_step,
            (polarization, revolution, keep_history)
                .chain()
                .run_if(has_begun),
            render_sync.run_if(will_be_seen),
        )
            .chain(),
    );
    generation.configure_sets(
        Judge
            .after(keep_history)
            .before(render_sync)
            .run_if(has_begun),
    );
    app.add_schedule(generation)
        .insert_resource(Time::<Fixed>::from_hz(TICKS_A_SECOND))
        .init_resource::<Sight>()
        .init_resource::<Stepping>()
        .init_resource::<Canvas>()
        .add_plugins((
            playback::plugin,
            editing::plugin,
            rewinding::plugin,
            outcome::plugin,
            twins::plugin,
        ))
        .add_systems(First, |mut stepping: ResMut<Stepping>| {
            *stepping = Stepping::default()
        })
        .add_systems(FixedUpdate, run_due_generations)
        .add_systems(Frame, allow_leaps.in_set(Stage::Describe));
}

/// The generations of this frame so far.
#[derive(Resource, Default)]
struct Stepping {
    spent: Duration,
    generations: u64,
    /// Whether the life step of the generation under way was accepted.
    has_begun: bool,
}

/// A game judges every generation, and so does the watch for an outcome, which only a speed of leaps overrides.
fn allow_leaps(
    grid: Res<Grid>,
    mode: Res<State<Mode>>,
    outcomes: Res<Outcomes>,
    mut playback: ResMut<Playback>,
) {
    playback.can_leap = mode.is_free_play() && grid.world().can_leap();
    playback.is_leaping =
        playback.can_leap && (playback.is_at_leaping_speed() || outcomes.latest.is_none());
}

fn run_due_generations(world: &mut World) {
    if world.resource::<Grid>().is_seeking() || *world.resource::<Sight>() == Sight::Hidden {
        return;
    }
    let seconds = world.resource::<Time<Fixed>>().delta_secs_f64();
    world.resource_mut::<Playback>().pass(seconds);
    while world.resource::<Stepping>().spent < FRAME_BUDGET {
        let generation = world.resource::<Grid>().world().generation();
        let mut playback = world.resource_mut::<Playback>();
        if playback.stop_at_limit(generation) || !playback.take_due() {
            return;
        }
        let start = Instant::now();
        let painting = world.resource::<Timings>().this_frame.painting;
        world.run_schedule(Generation);
        let times = &mut world.resource_mut::<Timings>().into_inner().this_frame;
        let spent = start.elapsed().saturating_sub(times.painting - painting);
        times.stepping += spent;
        let mut stepping = world.resource_mut::<Stepping>();
        stepping.spent += spent;
        stepping.generations += 1;
    }
}

fn has_begun(stepping: Res<Stepping>) -> bool {
    stepping.has_begun
}

/// Cells are born and die by their neighbours, for one generation or a whole leap. It is refused at a limit.
fn life_step(
    mut grid: ResMut<Grid>,
    mut stepping: ResMut<Stepping>,
    mut playback: ResMut<Playback>,
    mut toasts: ResMut<Toasts>,
) {
    let is_light = grid.world().tile_count() <= TILES_ALWAYS_COUNTED
        && playback.speed() <= SPEED_ALWAYS_COUNTED;
    let tally = if is_light || stepping.generations == 0 {
        Tally::Count
    } else {
        Tally::Skip
    };
    let start = Instant::now();
    let time_left = FRAME_BUDGET.saturating_sub(stepping.spent);
    let leap = grid.leap(playback.longest_leap(), &mut || start.elapsed() < time_left);
    let generations = leap.and_then(|leap| match leap {
        Leap::Made(generations) => Ok(generations),
        Leap::Interrupted => Ok(0),
        Leap::Declined => grid.life_step(tally).map(|()| 1),
    });
    let generations = toasts.report(generations);
    stepping.has_begun = generations > Some(0);
    match generations {
        Some(1) => {}
        Some(generations) => playback.note_leap(generations),
        None => playback.pause(),
    }
}

/// Live cells switch sides at random.
fn polarization(mut grid: ResMut<Grid>) {
    grid.polarize();
}

/// Inside each disc the dead rise and the living die.
fn revolution(mut grid: ResMut<Grid>) {
    grid.revolt();
}

/// Applies what the timeline holds for the new board, notes the board down, and tells of both.
fn keep_history(
    mut grid: ResMut<Grid>,
    mut playback: ResMut<Playback>,
    mut toasts: ResMut<Toasts>,
    mut events: MessageWriter<WorldEvent>,
) {
    let before = grid.replay().moment().applied();
    if toasts.report(grid.end_generation()).is_none() {
        playback.pause();
    }
    events.write(WorldEvent::Stepped);
    let replay = grid.replay();
    for event in
        (before..replay.moment().applied()).filter_map(|index| replay.script().event(index))
    {
        events.write(WorldEvent::Acted(event.action.clone()));
    }
}

/// Only the last board of a frame is ever seen, and only where the camera will be.
fn will_be_seen(playback: Res<Playback>, time: Res<Time<Fixed>>, canvas: Res<Canvas>) -> bool {
    !canvas.is_panning() && !playback.is_due_within(time.overstep().as_secs_f64())
}
