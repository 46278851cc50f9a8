//! What the pointer does in free play.

mod revolutions;
mod selection;
mod state;

use bevy::prelude::*;
pub use revolutions::picked;
pub use selection::{Clipboard, PasteWanted};
pub use state::{Drag, Tools, resized};

use super::{
    board::Pointer,
    command::{AddHandler, PointerCommand, Tool, ToolCommand},
    events::WorldEvent,
    frame::{Frame, Stage},
    mode::{Mode, in_free_play},
    simulation::{Editor, Grid},
};
use crate::sim::{Action, Point, Revolution};

pub fn plugin(app: &mut App) {
    app.init_resource::<Tools>()
        .add_plugins((revolutions::plugin, selection::plugin))
        .add_systems(
            Frame,
            (forget_other_runs, aim.run_if(in_free_play))
                .chain()
                .in_set(Stage::Follow),
        )
        .add_handler(handle_tool)
        .add_observer(use_tool.run_if(in_free_play));
}

fn handle_tool(In(command): In<ToolCommand>, mut tools: ResMut<Tools>) {
    match command {
        ToolCommand::Choose(tool) => tools.choose(tool),
        ToolCommand::SetToolOptions(options) => tools.options = options,
    }
}

fn use_tool(command: On<PointerCommand>, mut tools: ResMut<Tools>, mut editor: Editor) {
    match *command {
        PointerCommand::Press(at, _) => press(&mut tools, &mut editor, at.cell()),
        PointerCommand::MoveTo(cell) => drag_to(&mut tools, &mut editor, cell),
        PointerCommand::Release => release(&mut tools, &mut editor),
        PointerCommand::Resize(notches) => {
            let tools = &mut *tools;
            let options = &mut tools.options;
            match tools.tool {
                Tool::Strike => options.strike_strength = resized(options.strike_strength, notches),
                Tool::Brush | Tool::Line | Tool::Rectangle => {
                    options.brush_radius = resized(options.brush_radius, notches)
                }
                Tool::Revolution | Tool::Select | Tool::Stamp => {}
            }
        }
        _ => {}
    }
}

fn draw(tools: &Tools, editor: &mut Editor, path: Vec<Point>) {
    editor.act(Action::Paint {
        path,
        radius: tools.options.brush_radius,
        state: tools.options.ink,
    });
}

fn press(tools: &mut Tools, editor: &mut Editor, cell: Point) {
    let carries = tools.selection.is_some_and(|area| area.contains(cell));
    tools.drag = Some(Drag {
        from: cell,
        to: cell,
        carries,
    });
    match (tools.tool, &tools.held) {
        (Tool::Strike, _) => {
            editor.act(Action::Strike(
                tools
                    .options
                    .rising
                    .disc(cell, tools.options.strike_strength),
            ));
        }
        (Tool::Brush, _) => draw(tools, editor, vec![cell]),
        (Tool::Stamp, Some(held)) => {
            editor.act(Action::Stamp {
                pattern: held.cells.clone(),
                at: cell - held.bounds.centre(),
            });
        }
        _ => {}
    }
}

fn drag_to(tools: &mut Tools, editor: &mut Editor, cell: Point) {
    let Some(drag) = tools.drag else {
        return;
    };
    tools.drag = Some(Drag { to: cell, ..drag });
    if tools.tool == Tool::Brush && drag.to != cell {
        draw(tools, editor, vec![drag.to, cell]);
    }
}

fn release(tools: &mut Tools, editor: &mut Editor) {
    let Some(drag) = tools.drag.take() else {
        return;
    };
    match tools.tool {
        Tool::Line | Tool::Rectangle => draw(tools, editor, tools.stroke(drag)),
        Tool::Select => selection::end_drag(tools, editor, drag),
        _ => {}
    }
}

fn forget_other_runs(
    mut events: MessageReader<WorldEvent>,
    mut tools: ResMut<Tools>,
    mode: Res<State<Mode>>,
) {
    if !mode.is_free_play() {
        tools.choose(Tool::Revolution);
    }
    for _ in events
        .read()
        .filter(|event| **event == WorldEvent::RunChanged)
    {
        tools.selection = None;
        tools.drag = None;
    }
}

fn aim(mut pointer: ResMut<Pointer>, tools: Res<Tools>, grid: Res<Grid>) {
    let picked = picked(grid.world(), &pointer);
    pointer.aim = pointer.aimed_cell().and_then(|cell| match tools.tool {
        Tool::Revolution => Some(match picked {
            Some(picked) => picked.revolution.at(cell),
            None => tools.options.rising.disc(cell, Revolution::USUAL_STRENGTH),
        }),
        Tool::Strike => Some(
            tools
                .options
                .rising
                .disc(cell, tools.options.strike_strength),
        ),
        Tool::Brush | Tool::Line | Tool::Rectangle => {
            Some(Revolution::new(cell, tools.options.brush_radius))
        }
        Tool::Select | Tool::Stamp => None,
    });
}
