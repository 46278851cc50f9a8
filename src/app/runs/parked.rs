//! The runs that wait while another mode has the board.

use bevy::{platform::collections::HashMap, prelude::*};

use crate::{
    app::{
        board::View,
        command::Framing,
        events::WorldEvent,
        mode::Mode,
        simulation::{Grid, Playback},
        staging::RunStaging,
    },
    paint::Camera,
};

pub struct ParkedRun {
    pub grid: Grid,
    pub playback: Playback,
    pub camera: Camera,
    pub framing: Framing,
}

/// The runs that wait, by the modes that own them.
#[derive(Resource, Default)]
pub struct Parked(pub HashMap<Mode, ParkedRun>);

/// Parks the run that was on the board, unless `run` takes its place in its own mode.
pub fn swap_onto_board(world: &mut World, owner: Mode, run: ParkedRun) {
    let mut view = world.resource_mut::<View>();
    let camera = std::mem::replace(&mut view.camera, run.camera);
    let framing = std::mem::replace(&mut view.framing, run.framing);
    let playback = std::mem::replace(&mut *world.resource_mut::<Playback>(), run.playback);
    let last_owner = Mode::of(world).run_owner();
    if let Some(grid) = world.remove_resource::<Grid>()
        && last_owner != owner
    {
        let parked = ParkedRun {
            grid,
            playback,
            camera,
            framing,
        };
        world.resource_mut::<Parked>().0.insert(last_owner, parked);
    }
    world.insert_resource(run.grid);
    world.insert_resource(RunStaging::default());
    world.write_message(WorldEvent::RunChanged);
}

/// A mode's grid, on the board or not.
pub fn grid_of(world: &World, mode: Mode) -> &Grid {
    let parked = world.resource::<Parked>().0.get(&mode.run_owner());
    parked.map_or_else(|| world.resource(), |run| &run.grid)
}

pub fn playback_of(world: &World, mode: Mode) -> &Playback {
    let parked = world.resource::<Parked>().0.get(&mode.run_owner());
    parked.map_or_else(|| world.resource(), |run| &run.playback)
}
