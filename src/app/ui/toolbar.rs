//! The strip of tools, with the options of the one in hand beside it.

use bevy_egui::egui::{self, Align2, Ui};

use super::{
    card::{self, Card, Space},
    form::GAP,
    icon_button::{Emphasis, IconButton},
    icons, memory,
    overlay::Overlay,
    palette::tool_glyph,
    tool_options,
};
use crate::app::{
    command::{Command, Pane, PaneCommand, SandboxCommand, Tool, ToolCommand},
    tools::Tools,
};

/// Of the column of options, whichever tool is in hand.
pub const COLUMN_WIDTH: f32 = 66.0;

/// How many rows or columns there is room for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lines {
    /// It shows either the tools, or the one in hand with its options.
    One,
    Two,
}

/// What a single line shows.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Face {
    #[default]
    Tools,
    Options,
}

/// Tells whether a tool was clicked.
fn tools(ui: &mut Ui, overlay: &Overlay) -> bool {
    let tools: &Tools = overlay.get();
    // These have no place of their own.
    let in_hand = match tools.tool {
        Tool::Route => Tool::Revolution,
        Tool::Eyedropper => tools.drawing_tool(),
        tool => tool,
    };
    let mut is_clicked = false;
    for tool in [
        Tool::Revolution,
        Tool::Strike,
        tools.drawing_tool(),
        Tool::Stencil,
        Tool::Select,
        Tool::Stamp,
    ] {
        let command = match tool {
            Tool::Stamp => Command::from(PaneCommand::Toggle(Pane::Library)),
            Tool::Stencil => PaneCommand::Toggle(Pane::Stencil).into(),
            tool => ToolCommand::Choose(tool).into(),
        };
        let button = IconButton::new(tool_glyph(tool), command.help().label)
            .with(Emphasis::Lit.only_if(tool == in_hand));
        is_clicked |= overlay.control(ui, button, command).clicked();
    }
    let command = SandboxCommand::NewWorld;
    let label = command.help().label;
    is_clicked
        | overlay
            .control(
                ui,
                IconButton::new(icons::FILE_PLUS, label).captioned(label),
                command,
            )
            .clicked()
}

/// Taking a tool brings its options, and its own button then brings the tools back.
fn tools_or_options(ui: &mut Ui, overlay: &Overlay) {
    let in_hand = overlay.get::<Tools>().tool;
    let context = ui.ctx().clone();
    let is_new = memory::remembering(&context, "last tool", |last: &mut Tool| {
        std::mem::replace(last, in_hand) != in_hand
    });
    memory::remembering(&context, "tool line", |face: &mut Face| {
        if is_new {
            *face = Face::Options;
        }
        match face {
            Face::Tools if tools(ui, overlay) => *face = Face::Options,
            Face::Tools => {}
            Face::Options => {
                let back = IconButton::new(tool_glyph(in_hand), "All the tools")
                    .with(Emphasis::Lit)
                    .captioned("Tools");
                if ui.add(back).clicked() {
                    *face = Face::Tools;
                }
                tool_options::show(ui, overlay);
            }
        }
    });
}

/// Down the left of `space`.
pub fn upright(context: &egui::Context, overlay: &Overlay, space: &mut Space, lines: Lines) {
    let column = |name, corner, pivot| Card::new(name, pivot, corner).width(COLUMN_WIDTH);
    let left = space.rect.left_center();
    if lines == Lines::One {
        space.take_left(COLUMN_WIDTH);
        column("tools", left, Align2::LEFT_CENTER).bar(context, |ui| {
            ui.vertical_centered(|ui| tools_or_options(ui, overlay));
        });
        return;
    }
    space.take_left(card::bar_thickness(context) + GAP + COLUMN_WIDTH);
    let strip = Card::new("tools alone", Align2::LEFT_CENTER, left).bar(context, |ui| {
        tools(ui, overlay);
    });
    column(
        "options",
        strip.right_top() + egui::vec2(GAP, 0.0),
        Align2::LEFT_TOP,
    )
    .bar(context, |ui| {
        ui.vertical_centered(|ui| tool_options::show(ui, overlay));
    });
}

/// Across the foot of `space`.
pub fn level(context: &egui::Context, overlay: &Overlay, space: &mut Space, lines: Lines) {
    let mut row = |name, add: fn(&mut Ui, &Overlay)| {
        let foot = space
            .take_foot(card::bar_thickness(context))
            .rect
            .center_bottom();
        Card::new(name, Align2::CENTER_BOTTOM, foot).bar(context, |ui| {
            ui.horizontal(|ui| add(ui, overlay));
        });
    };
    match lines {
        Lines::One => row("tools in a row", tools_or_options),
        Lines::Two => {
            row("tools in a row", |ui, overlay| {
                tools(ui, overlay);
            });
            row("options in a row", tool_options::show);
        }
    }
}
