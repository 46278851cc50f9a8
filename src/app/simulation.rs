//! The grid resource, and the four systems that make a generation on the fixed timestep.

use crate::sim::Tally;
use std::time::{Duration, Instant};

use bevy::{
    ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
};

use super::{Overlay, ui::Play};
use crate::{history::Session, sim::Cells};

pub fn plugin(app: &mut App) {
    let mut generation = Schedule::new(Generation);
    generation
        .set_executor(SingleThreadedExecutor::new())
        .set_build_settings(ScheduleBuildSettings {
            ambiguity_detection: LogLevel::Error,
            ..default()
        })
        .add_systems(
            (
                life_step,
                polarization.run_if(has_begun),
                revolution.run_if(has_begun),
                render_sync.run_if(has_begun),
            )
                .chain(),
        );
    app.add_schedule(generation)
        .insert_resource(Time::<Fixed>::from_hz(TICKS_A_SECOND))
        .init_resource::<Progress>()
        .add_systems(First, begin_frame)
        .add_systems(FixedUpdate, run_due_generations);
}

/// A tick runs as many generations as the chosen speed has made due: often none, at speed thousands.
const TICKS_A_SECOND: f64 = 240.0;
/// After this much stepping, a frame goes on to the screen, and the world runs slower than asked.
const FRAME_BUDGET: Duration = Duration::from_millis(12);
/// Counting costs as much as stepping, so a larger or faster world is counted once a frame.
const TILES_ALWAYS_COUNTED: usize = 64;
const SPEED_ALWAYS_COUNTED: f64 = 1000.0;

/// The cells, with their history.
#[derive(Resource, Deref, DerefMut)]
pub struct Grid(pub Session);

/// One generation: life step, polarization, revolution, render sync. It runs only from `FixedUpdate`.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Generation;

#[derive(Resource, Default)]
struct Progress {
    /// Time spent on generations in this frame, and how many there were.
    spent: Duration,
    generations: u64,
    /// Whether the life step of the generation under way was accepted.
    has_begun: bool,
}

fn has_begun(progress: Res<Progress>) -> bool {
    progress.has_begun
}

fn begin_frame(mut progress: ResMut<Progress>, mut overlay: ResMut<Overlay>) {
    overlay.timings.stepping = progress.spent;
    *progress = Progress::default();
}

fn run_due_generations(world: &mut World) {
    let seconds = world.resource::<Time<Fixed>>().delta_secs_f64();
    if world.resource::<Grid>().is_seeking() {
        return;
    }
    world.resource_mut::<Overlay>().transport.pass(seconds);
    while world.resource::<Progress>().spent < FRAME_BUDGET
        && world.resource_mut::<Overlay>().transport.take_due()
    {
        let start = Instant::now();
        world.run_schedule(Generation);
        let mut progress = world.resource_mut::<Progress>();
        progress.spent += start.elapsed();
        progress.generations += 1;
    }
}

fn life_step(mut grid: ResMut<Grid>, mut progress: ResMut<Progress>, mut overlay: ResMut<Overlay>) {
    let is_light = grid.world().tile_count() <= TILES_ALWAYS_COUNTED
        && overlay.transport.speed <= SPEED_ALWAYS_COUNTED;
    let result = grid.life_step(if is_light || progress.generations == 0 {
        Tally::Count
    } else {
        Tally::Skip
    });
    progress.has_begun = result.is_ok();
    overlay.stop_on_error(result);
}

fn polarization(mut grid: ResMut<Grid>) {
    grid.polarize();
}

fn revolution(mut grid: ResMut<Grid>) {
    grid.revolt();
}

/// Hands the new board to the history and the view. The view paints it once a frame.
fn render_sync(mut grid: ResMut<Grid>, mut overlay: ResMut<Overlay>) {
    Play {
        session: &mut grid,
        state: &mut overlay,
    }
    .end_generation();
}

#[cfg(test)]
mod tests {
    use bevy::time::TimeUpdateStrategy;

    use super::*;
    use crate::{app::ui::State, testing::recording};

    #[test]
    fn the_four_systems_give_the_same_board_as_run_at_ten_generations_a_second() {
        let run =
            recording("[[at]]\ngeneration = 20\npolarization = 0.1\ndrag = { to = [50, 20] }");
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, plugin))
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(
                50,
            )))
            .insert_resource(Grid(Session::new(run.clone(), 0).unwrap()))
            .insert_resource(Overlay(State::new(None)));
        // The first update passes no time, so this is five seconds and a twentieth.
        (0..102).for_each(|_| app.update());

        let mut replay = run.replay(0).unwrap();
        (0..50).for_each(|_| replay.step(Tally::Skip).unwrap());
        let world = app.world().resource::<Grid>().world();
        assert_eq!(
            (world.generation(), world.hash()),
            (50, replay.world().hash())
        );
    }
}
