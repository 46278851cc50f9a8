//! The revolution tool: placing, carrying, adding and picking.

use bevy::prelude::*;

use super::state::{Tools, resized};
use crate::{
    app::{
        board::{Pointer, View},
        command::{AddHandler, PointerCommand, Pressing, RevolutionCommand, Rising, Tool},
        mode::in_free_play,
        simulation::{Editor, Playback},
    },
    paint::Spot,
    sim::{self, Action, Point, Revolution},
};

/// A click this many points from a revolution's centre picks it.
const PICK_DISTANCE: f64 = 14.0;

#[derive(Clone, Copy)]
pub struct Picked {
    pub index: usize,
    pub revolution: Revolution,
}

/// The revolution that a click moves, if there are any.
pub fn picked(world: &sim::World, pointer: &Pointer) -> Option<Picked> {
    let index = pointer
        .picked
        .min(world.revolutions().len().checked_sub(1)?);
    Some(Picked {
        index,
        revolution: world.revolutions()[index].revolution,
    })
}

pub fn plugin(app: &mut App) {
    app.add_handler(handle_revolutions)
        .add_observer(use_tool.run_if(in_free_play));
}

fn handle_revolutions(
    In(command): In<RevolutionCommand>,
    mut editor: Editor,
    mut pointer: ResMut<Pointer>,
    mut tools: ResMut<Tools>,
    view: Res<View>,
) {
    match command {
        RevolutionCommand::Add => {
            add(
                &mut editor,
                &mut pointer,
                tools.options.rising,
                view.camera.centre.cell(),
            );
            tools.choose(Tool::Revolution);
        }
        RevolutionCommand::Pick(index) => {
            pointer.picked = index;
            tools.choose(Tool::Revolution);
        }
        RevolutionCommand::StopWalking(index) => {
            if let Some(placed) = editor.world().revolutions().get(index) {
                editor.act(Action::Drag {
                    index,
                    to: placed.revolution.centre(),
                });
            }
        }
        RevolutionCommand::Remove(index) => {
            if let Some(picked) = picked(editor.world(), &pointer) {
                let is_removed = editor.act(Action::Remove { index });
                pointer.picked = picked.index - usize::from(is_removed && index < picked.index);
            }
        }
    }
}

fn use_tool(
    command: On<PointerCommand>,
    mut editor: Editor,
    mut pointer: ResMut<Pointer>,
    tools: Res<Tools>,
    view: Res<View>,
    playback: Res<Playback>,
    mut last_cell: Local<Point>,
) {
    let picked = picked(editor.world(), &pointer);
    let is_in_hand = tools.tool == Tool::Revolution;
    let rising = tools.options.rising;
    // A stray click on the surroundings must not take the revolution off the board.
    let strength = picked.map_or(Revolution::USUAL_STRENGTH, |picked| {
        picked.revolution.strength
    });
    let area = editor.world().settings().area();
    let is_in_reach = |cell| area.is_none_or(|area| area.grown(strength.into()).contains(cell));
    let middle = view.camera.centre.cell();
    match (&*command, picked) {
        (&PointerCommand::Press(at, pressing), _) if is_in_hand && is_in_reach(at.cell()) => {
            *last_cell = at.cell();
            press(&mut editor, &mut pointer, &view, rising, at, pressing);
        }
        (&PointerCommand::MoveTo(cell), Some(picked))
            if is_in_hand && tools.drag.is_some() && cell != *last_cell && is_in_reach(cell) =>
        {
            *last_cell = cell;
            carry(&mut editor, &playback, picked, cell);
        }
        (PointerCommand::Nudge(nudge), Some(picked)) => {
            carry(
                &mut editor,
                &playback,
                picked,
                picked.revolution.centre() + nudge.step(),
            );
        }
        (PointerCommand::Nudge(nudge), None) => {
            add(&mut editor, &mut pointer, rising, middle + nudge.step())
        }
        (&PointerCommand::Resize(notches), Some(Picked { index, revolution })) if is_in_hand => {
            let strength = resized(revolution.strength, notches);
            if strength != revolution.strength {
                editor.act(Action::Place {
                    index,
                    revolution: Revolution {
                        strength,
                        ..revolution
                    },
                });
            }
        }
        _ => {}
    }
}

/// The new one has the strength and the side of the one that was picked.
fn add(editor: &mut Editor, pointer: &mut Pointer, rising: Rising, centre: Point) {
    let revolution = match picked(editor.world(), pointer) {
        Some(like) => Revolution {
            blue_share: like.revolution.blue_share,
            ..Revolution::new(centre, like.revolution.strength)
        },
        None => rising.disc(centre, Revolution::USUAL_STRENGTH),
    };
    let index = editor.world().revolutions().len();
    if editor.act(Action::Place { index, revolution }) {
        pointer.picked = index;
    }
}

/// While the world runs, the revolution sweeps all that it passes. While it is paused, it is only carried.
fn carry(
    editor: &mut Editor,
    playback: &Playback,
    Picked { index, revolution }: Picked,
    to: Point,
) {
    if playback.is_playing() {
        editor.act(Action::Drag { index, to });
    } else {
        editor.act(Action::Place {
            index,
            revolution: revolution.at(to),
        });
    }
}

fn press(
    editor: &mut Editor,
    pointer: &mut Pointer,
    view: &View,
    rising: Rising,
    at: Spot,
    pressing: Pressing,
) {
    let reach = PICK_DISTANCE * f64::from(view.place.pixels_per_point) / view.camera.scale;
    let near = editor.world().revolutions().iter().position(|placed| {
        let centre = Spot::middle_of(placed.revolution.centre());
        (centre.x - at.x).hypot(centre.y - at.y) < reach
    });
    let (Some(picked), Pressing::Plain) = (picked(editor.world(), pointer), pressing) else {
        add(editor, pointer, rising, at.cell());
        return;
    };
    match near {
        Some(other) if other != picked.index => pointer.picked = other,
        _ => {
            let revolution = Revolution {
                on: true,
                ..picked.revolution.at(at.cell())
            };
            editor.act(Action::Place {
                index: picked.index,
                revolution,
            });
        }
    }
}
