//! The strikes that have just landed, whoever made them.

use bevy::prelude::*;

use crate::{
    app::{
        events::WorldEvent,
        frame::{Frame, Stage},
        simulation::Grid,
    },
    paint::STRIKE_SECONDS,
    sim::{Action, Revolution},
};

struct Landed {
    revolution: Revolution,
    second: f64,
    /// The events that the run had applied by then. With fewer, it has been rewound or undone.
    applied: usize,
}

/// The oldest first.
#[derive(Resource, Default)]
pub struct Strikes {
    landed: Vec<Landed>,
    now: f64,
}

impl Strikes {
    /// The latest first, each with its age in seconds.
    pub fn with_ages(&self) -> impl Iterator<Item = (Revolution, f64)> {
        self.landed
            .iter()
            .rev()
            .map(|landed| (landed.revolution, self.now - landed.second))
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Strikes>()
        .add_systems(Frame, listen.in_set(Stage::Follow));
}

fn listen(
    mut events: MessageReader<WorldEvent>,
    mut strikes: ResMut<Strikes>,
    grid: Res<Grid>,
    time: Res<Time<Real>>,
) {
    let second = time.elapsed_secs_f64();
    let applied = grid.replay().moment().applied();
    strikes.now = second;
    strikes
        .landed
        .retain(|landed| second - landed.second < STRIKE_SECONDS && landed.applied <= applied);
    for event in events.read() {
        match *event {
            WorldEvent::RunChanged | WorldEvent::Restarted => strikes.landed.clear(),
            WorldEvent::Acted(Action::Strike(revolution)) => strikes.landed.push(Landed {
                revolution,
                second,
                applied,
            }),
            _ => {}
        }
    }
}
