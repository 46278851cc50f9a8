//! What the pointer does in free play.

mod drawing;
mod figures;
mod mirrors;
mod revolutions;
mod routes;
mod selection;
mod stamps;
mod state;
mod stencil;

use bevy::{ecs::system::SystemParam, prelude::*};
pub use revolutions::picked;
pub use selection::{Clipboard, PasteWanted};
pub use stamps::Stamps;
pub use state::{Drag, Origin, Tools, resized};
pub use stencil::{Cutter, Subject};

use super::{
    board::{Pointer, View},
    command::{AddHandler, Cutting, PointerCommand, StencilCommand, Tool, ToolCommand},
    dispatch::Requests,
    events::WorldEvent,
    frame::{Frame, Stage},
    mode::{Mode, in_free_play},
    simulation::{Editor, Grid},
};
use crate::sim::{Action, Point, Revolution};

pub fn plugin(app: &mut App) {
    app.init_resource::<Tools>()
        .add_plugins((
            revolutions::plugin,
            selection::plugin,
            drawing::plugin,
            stencil::plugin,
            stamps::plugin,
        ))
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
        ToolCommand::Pick(ink) => tools.pick(ink),
    }
}

/// What the tools look at, besides the board.
#[derive(SystemParam)]
struct Surroundings<'w> {
    view: Res<'w, View>,
    pointer: Res<'w, Pointer>,
    cutter: Res<'w, Cutter>,
}

fn use_tool(
    command: On<PointerCommand>,
    mut tools: ResMut<Tools>,
    mut editor: Editor,
    around: Surroundings,
    mut requests: ResMut<Requests>,
) {
    match *command {
        PointerCommand::Press(at, _) => press(&mut tools, &mut editor, &around.view, at.cell()),
        PointerCommand::MoveTo(cell) => drag_to(&mut tools, &mut editor, &around.view, cell),
        PointerCommand::Release => release(&mut tools, &mut editor, &around),
        PointerCommand::Resize(notches) => {
            let tools = &mut *tools;
            let options = &mut tools.options;
            match tools.tool {
                Tool::Strike => options.strike_strength = resized(options.strike_strength, notches),
                Tool::Brush | Tool::Line | Tool::Rectangle | Tool::Ellipse => {
                    options.brush_radius = resized(options.brush_radius, notches)
                }
                Tool::Stencil => {
                    let cutting = around.cutter.cutting;
                    let percent = resized(cutting.percent, notches).min(Cutting::LARGEST_PERCENT);
                    requests.send(StencilCommand::SetCutting(Cutting { percent, ..cutting }));
                }
                Tool::Revolution
                | Tool::Route
                | Tool::Fill
                | Tool::Eyedropper
                | Tool::Select
                | Tool::Stamp => {}
            }
        }
        _ => {}
    }
}

fn press(tools: &mut Tools, editor: &mut Editor, view: &View, cell: Point) {
    let carries = tools.selection.is_some_and(|area| area.contains(cell));
    tools.drag = Some(Drag {
        from: cell,
        to: cell,
        carries,
    });
    tools.trail = vec![cell];
    match (tools.tool, &tools.held) {
        (Tool::Strike, _) => {
            editor.act(Action::Strike(
                tools
                    .options
                    .rising
                    .disc(cell, tools.options.strike_strength),
            ));
        }
        (Tool::Brush, _) => drawing::brush(tools, editor, view),
        (Tool::Stamp, Some(held)) => {
            selection::stamp(editor, &held.piece, cell - held.bounds.centre())
        }
        _ => {}
    }
}

fn drag_to(tools: &mut Tools, editor: &mut Editor, view: &View, cell: Point) {
    let Some(drag) = tools.drag.filter(|drag| drag.to != cell) else {
        return;
    };
    tools.drag = Some(Drag { to: cell, ..drag });
    tools.trail.push(cell);
    if tools.tool == Tool::Brush {
        drawing::brush(tools, editor, view);
    }
}

fn release(tools: &mut Tools, editor: &mut Editor, around: &Surroundings) {
    let Some(drag) = tools.drag.take() else {
        return;
    };
    match tools.tool {
        Tool::Line | Tool::Rectangle | Tool::Ellipse => {
            drawing::end_drag(tools, editor, &around.view, drag)
        }
        Tool::Fill => drawing::fill(tools, editor, &around.view, drag),
        Tool::Eyedropper => drawing::take_up(tools, editor, drag.to),
        Tool::Stencil => around.cutter.lay(tools, editor, Some(drag.to)),
        Tool::Route => routes::end_drag(tools, editor, &around.pointer),
        Tool::Select => selection::end_drag(tools, editor, drag),
        Tool::Revolution | Tool::Strike | Tool::Brush | Tool::Stamp => {}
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
    if WorldEvent::has_run_changed(&mut events) {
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
        Tool::Route | Tool::Fill | Tool::Eyedropper => Some(Revolution::new(cell, 0)),
        Tool::Brush | Tool::Line | Tool::Rectangle | Tool::Ellipse => {
            Some(Revolution::new(cell, tools.options.brush_radius))
        }
        Tool::Stencil | Tool::Select | Tool::Stamp => None,
    });
}
