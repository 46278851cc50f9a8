//! The pointer on the board, and what it aims at.

use bevy::prelude::*;

use super::view::View;
use crate::{
    app::{
        command::{AddHandler, PointerCommand, Pressing},
        dispatch::Requests,
        events::WorldEvent,
        frame::{Frame, Stage},
        mode::Mode,
        simulation::Grid,
    },
    paint::Spot,
    sim::{Point, Revolution},
};

#[derive(Clone, Copy)]
pub struct Click {
    pub at: Spot,
    pub second: f64,
}

#[derive(Resource, Default)]
pub struct Pointer {
    pub at: Option<Spot>,
    /// The ring that follows it. The mode says what a click would place.
    pub aim: Option<Revolution>,
    /// The revolution that a click would move.
    pub picked: usize,
    pub last_click: Option<Click>,
    /// Where the keyboard aims, in a game.
    keyboard_aim: Option<Spot>,
}

impl Pointer {
    pub fn aimed_cell(&self) -> Option<Point> {
        self.keyboard_aim.or(self.at).map(Spot::cell)
    }

    /// Moves the keyboard's aim by so many cells, and keeps it on the board.
    fn steer(&mut self, by: Spot, view: &View, grid: &Grid) {
        let from = self.keyboard_aim.unwrap_or(view.camera.centre);
        let mut to = Spot {
            x: from.x + by.x,
            y: from.y + by.y,
        };
        if let Some(area) = grid.world().settings().area() {
            to.x = to.x.clamp(0.0, area.width as f64 - 0.5);
            to.y = to.y.clamp(0.0, area.height as f64 - 0.5);
        }
        self.keyboard_aim = Some(to);
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Pointer>()
        .add_systems(Frame, listen.in_set(Stage::Seek))
        .add_handler(handle_pointer);
}

fn handle_pointer(
    In(command): In<PointerCommand>,
    mut pointer: ResMut<Pointer>,
    mut requests: ResMut<Requests>,
    view: Res<View>,
    grid: Res<Grid>,
    mode: Res<State<Mode>>,
    time: Res<Time<Real>>,
) {
    match command {
        PointerCommand::Hover(at) => pointer.at = at,
        PointerCommand::MoveTo(_) => pointer.keyboard_aim = None,
        PointerCommand::Press(at, _) => {
            pointer.last_click = Some(Click {
                at,
                second: time.elapsed_secs_f64(),
            })
        }
        PointerCommand::Nudge(nudge) if !mode.is_free_play() => {
            pointer.steer(Spot::corner_of(nudge.step()), &view, &grid)
        }
        PointerCommand::Steer(by) => pointer.steer(by, &view, &grid),
        PointerCommand::StrikeAtAim => {
            if let Some(cell) = pointer.aimed_cell().filter(|_| !mode.is_free_play()) {
                requests.send(PointerCommand::Press(
                    Spot::middle_of(cell),
                    Pressing::Plain,
                ));
            }
        }
        PointerCommand::Nudge(_) | PointerCommand::Release | PointerCommand::Resize(_) => {}
    }
}

fn listen(mut events: MessageReader<WorldEvent>, mut pointer: ResMut<Pointer>) {
    for event in events.read() {
        if *event == WorldEvent::RunChanged {
            pointer.picked = 0;
            pointer.keyboard_aim = None;
        }
    }
}
