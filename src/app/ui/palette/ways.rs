//! The drawing tools, whether they fill their shapes, and their symmetry.

use bevy_egui::{egui, egui::Ui};

use crate::app::{
    command::{Interior, Symmetry, Tool, ToolCommand, ToolOptions},
    tools::Tools,
    ui::{
        fonts,
        icon_button::{Emphasis, IconButton},
        icons,
        overlay::Overlay,
        widgets,
    },
};

pub fn tool_glyph(tool: Tool) -> &'static str {
    match tool {
        Tool::Revolution => icons::TARGET,
        Tool::Route => icons::PATH,
        Tool::Strike => icons::LIGHTNING,
        Tool::Brush => icons::PAINT_BRUSH,
        Tool::Line => icons::LINE_SEGMENT,
        Tool::Rectangle => icons::SQUARE,
        Tool::Ellipse => icons::CIRCLE,
        Tool::Fill => icons::PAINT_BUCKET,
        Tool::Eyedropper => icons::EYEDROPPER,
        Tool::Stencil => icons::TEXT_AA,
        Tool::Select => icons::SELECTION,
        Tool::Stamp => icons::SHAPES,
    }
}

fn symmetry_glyph(symmetry: Symmetry) -> &'static str {
    match symmetry {
        Symmetry::Single => icons::DOT_OUTLINE,
        Symmetry::Mirror => icons::BUTTERFLY,
        Symmetry::FourWays => icons::CLOVER,
        Symmetry::Kaleidoscope => icons::ASTERISK,
    }
}

fn edit_options(overlay: &Overlay, edit: impl FnOnce(&mut ToolOptions)) {
    if let Some(options) = widgets::edited(&overlay.get::<Tools>().options, edit) {
        overlay.send(ToolCommand::SetToolOptions(options));
    }
}

fn interior_box(ui: &mut Ui, overlay: &Overlay) {
    edit_options(overlay, |options| {
        let mut is_solid = options.interior == Interior::Solid;
        ui.checkbox(&mut is_solid, "Solid shapes")
            .on_hover_text("Fill rectangles and ellipses");
        options.interior = if is_solid {
            Interior::Solid
        } else {
            Interior::Hollow
        };
    });
}

/// All the choices at once, for a palette that stays open.
pub fn rows(ui: &mut Ui, overlay: &Overlay) {
    let tools: &Tools = overlay.get();
    ui.horizontal(|ui| {
        for tool in Tool::DRAWING {
            let command = ToolCommand::Choose(tool);
            let button = IconButton::new(tool_glyph(tool), command.help().label)
                .with(Emphasis::Lit.only_if(tool == tools.tool));
            overlay.control(ui, button, command);
        }
    });
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        edit_options(overlay, |options| {
            for symmetry in Symmetry::ALL {
                let button = IconButton::new(symmetry_glyph(symmetry), symmetry.title())
                    .with(Emphasis::Open.only_if(symmetry == options.symmetry));
                if ui.add(button).on_hover_text(symmetry.title()).clicked() {
                    options.symmetry = symmetry;
                }
            }
        });
        ui.add_space(6.0);
        interior_box(ui, overlay);
    });
}

fn list_item<'a>(glyph: &str, label: &'a str, is_chosen: bool) -> egui::Button<'a> {
    egui::Button::selectable(is_chosen, (fonts::icon(glyph), label)).gap(10.0)
}

fn named(item: egui::Response, label: &str) -> egui::Response {
    item.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, label));
    item
}

pub fn shape_button(ui: &mut Ui, overlay: &Overlay) {
    let in_hand = overlay.get::<Tools>().tool;
    let button = ui.add(IconButton::new(tool_glyph(in_hand), "Shape").captioned("Shape"));
    widgets::list_from(
        &button.on_hover_text("Brush, line, rectangle, ellipse, bucket or eyedropper"),
        |ui| {
            for tool in Tool::DRAWING {
                let command = ToolCommand::Choose(tool);
                let label = command.help().label;
                named(
                    overlay.control(
                        ui,
                        list_item(tool_glyph(tool), label, tool == in_hand),
                        command,
                    ),
                    label,
                );
            }
            interior_box(ui, overlay);
        },
    );
}

pub fn symmetry_button(ui: &mut Ui, overlay: &Overlay) {
    edit_options(overlay, |options| {
        let button = IconButton::new(symmetry_glyph(options.symmetry), "Symmetry")
            .captioned("Mirror")
            .with(Emphasis::Open.only_if(options.symmetry != Symmetry::Single));
        widgets::list_from(
            &ui.add(button)
                .on_hover_text("Repeat what you draw about the middle"),
            |ui| {
                for symmetry in Symmetry::ALL {
                    let item = list_item(
                        symmetry_glyph(symmetry),
                        symmetry.title(),
                        symmetry == options.symmetry,
                    );
                    if named(ui.add(item), symmetry.title()).clicked() {
                        options.symmetry = symmetry;
                    }
                }
            },
        );
    });
}
