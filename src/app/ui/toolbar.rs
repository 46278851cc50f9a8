//! The strip of tools, with the options of the one in hand beside it.

use bevy_egui::egui::{self, Align2, Pos2, Ui, vec2};

use super::{
    card::Card,
    icon_button::{Emphasis, IconButton},
    icons,
    overlay::Overlay,
    tool_options,
};
use crate::app::{
    command::{Command, Pane, PaneCommand, Tool, ToolCommand},
    tools::Tools,
};

const GAP: f32 = 6.0;
/// The room that the strip and the options take, whichever tool is in hand.
pub const UPRIGHT_WIDTH: f32 = 124.0;
pub const LEVEL_HEIGHT: f32 = 116.0;

fn glyph(tool: Tool) -> &'static str {
    match tool {
        Tool::Revolution => icons::TARGET,
        Tool::Strike => icons::LIGHTNING,
        Tool::Brush => icons::PAINT_BRUSH,
        Tool::Line => icons::LINE_SEGMENT,
        Tool::Rectangle => icons::SQUARE,
        Tool::Select => icons::SELECTION,
        Tool::Stamp => icons::SHAPES,
    }
}

fn tools(ui: &mut Ui, overlay: &Overlay) {
    let in_hand = overlay.get::<Tools>().tool;
    for tool in Tool::ON_TOOLBAR.into_iter().chain([Tool::Stamp]) {
        let command = match tool {
            Tool::Stamp => Command::from(PaneCommand::Toggle(Pane::Library)),
            tool => ToolCommand::Choose(tool).into(),
        };
        let button = IconButton::new(glyph(tool), command.help().label)
            .with(Emphasis::Lit.only_if(tool == in_hand));
        overlay.control(ui, button, command);
    }
}

/// Down the left edge, with its middle at `left`.
pub fn upright(context: &egui::Context, overlay: &Overlay, left: Pos2) {
    let strip = Card::new("tools", Align2::LEFT_CENTER, left).bar(context, |ui| tools(ui, overlay));
    Card::new(
        "options",
        Align2::LEFT_TOP,
        strip.right_top() + vec2(GAP, 0.0),
    )
    .width(UPRIGHT_WIDTH - strip.width() - GAP)
    .bar(context, |ui| {
        ui.vertical_centered_justified(|ui| tool_options::show(ui, overlay));
    });
}

/// Across a phone, with its foot at `bottom`.
pub fn level(context: &egui::Context, overlay: &Overlay, bottom: Pos2) {
    let strip = Card::new("tools in a row", Align2::CENTER_BOTTOM, bottom).bar(context, |ui| {
        ui.horizontal(|ui| tools(ui, overlay));
    });
    let above = strip.center_top() - vec2(0.0, 4.0);
    Card::new("options in a row", Align2::CENTER_BOTTOM, above).bar(context, |ui| {
        ui.horizontal(|ui| tool_options::show(ui, overlay));
    });
}
