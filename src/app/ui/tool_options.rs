//! The options of the tool in hand. They stand in a column or in a row, as the strip does.

use std::num::NonZeroU8;

use bevy_egui::egui::{Atom, Button, Color32, RichText, Ui, vec2};

use super::{
    form,
    icon_button::IconButton,
    icons, numbers,
    overlay::{Overlay, explain},
    palette,
    theme::{colour, ink_colour},
    widgets,
};
use crate::{
    app::{
        board::View,
        command::{
            EditCommand, Pane, PaneCommand, PointerCommand, Posture, RevolutionCommand, Rising,
            SelectionCommand, StampCommand, Tool, ToolCommand, ToolOptions,
        },
        tools::{Origin, Tools, picked},
    },
    sim::{Action, Cell, Revolution, Turn, limits},
};

pub fn show(ui: &mut Ui, overlay: &Overlay) {
    let tools: &Tools = overlay.get();
    ui.spacing_mut().button_padding.x = 4.0;
    if !form::has_large_targets(ui.ctx()) {
        ui.spacing_mut().interact_size.y = 30.0;
    }
    let changed = widgets::edited(&tools.options, |options| match tools.tool {
        Tool::Revolution => revolution(ui, overlay, options),
        Tool::Strike => {
            if let Some(rising) = rising_choice(ui, overlay, Some(options.rising)) {
                options.rising = rising;
            }
            size_field(ui, "Strength", &mut options.strike_strength);
        }
        Tool::Route => route(ui, overlay, options),
        Tool::Brush
        | Tool::Line
        | Tool::Rectangle
        | Tool::Ellipse
        | Tool::Fill
        | Tool::Eyedropper => drawing(ui, overlay, options),
        Tool::Stencil => stencil(ui, overlay),
        Tool::Select => selection(ui, overlay),
        Tool::Stamp => stamp(ui, overlay),
    });
    if let Some(options) = changed {
        overlay.send(ToolCommand::SetToolOptions(options));
    }
}

/// When it is chosen, it is filled with its colour.
fn swatch<'a>(ui: &Ui, label: &str, ink: Color32, is_chosen: bool) -> Button<'a> {
    let centred = |ink| (Atom::grow(), RichText::new(label).color(ink), Atom::grow());
    let button = if is_chosen {
        Button::new(centred(ui.visuals().panel_fill)).fill(ink)
    } else {
        Button::new(centred(ink)).frame_when_inactive(false)
    };
    button
        .selected(is_chosen)
        .gap(0.0)
        .corner_radius(9)
        .min_size(vec2(54.0, 0.0))
}

pub fn rising_choice(ui: &mut Ui, overlay: &Overlay, chosen: Option<Rising>) -> Option<Rising> {
    let colours = overlay.colours();
    let mut clicked = None;
    for (rising, label, ink, explanation) in [
        (
            Rising::Both,
            "Both",
            colours.ink,
            "The dead rise on either side",
        ),
        (Rising::Blue, "Blue", colours.blue, "The dead rise blue"),
        (Rising::Red, "Red", colours.red, "The dead rise red"),
    ] {
        let button = swatch(ui, label, colour(ink), chosen == Some(rising));
        if ui.add(button).on_hover_text(explanation).clicked() {
            clicked = Some(rising);
        }
    }
    clicked
}

fn revolution(ui: &mut Ui, overlay: &Overlay, options: &mut ToolOptions) {
    let picked = picked(overlay.grid().world(), overlay.get());
    let chosen = match picked {
        Some(picked) => Rising::with_share(picked.revolution.blue_share),
        None => Some(options.rising),
    };
    match (rising_choice(ui, overlay, chosen), picked) {
        (Some(rising), Some(picked)) if chosen != Some(rising) => {
            overlay.send(EditCommand::Act(Action::Place {
                index: picked.index,
                revolution: Revolution {
                    blue_share: rising.blue_share(),
                    ..picked.revolution
                },
            }));
        }
        (Some(rising), None) => options.rising = rising,
        _ => {}
    }
    let command = ToolCommand::Choose(Tool::Route);
    overlay.control(
        ui,
        IconButton::new(icons::PATH, command.help().label).captioned("Path"),
        command,
    );
}

fn route(ui: &mut Ui, overlay: &Overlay, options: &mut ToolOptions) {
    let world = overlay.grid().world();
    let walker = picked(world, overlay.get()).and_then(|picked| {
        world
            .patrols()
            .into_iter()
            .find(|patrol| patrol.index == picked.index)
    });
    let back = IconButton::new(icons::CHECK, "Done").captioned("Done");
    if ui
        .add(back)
        .on_hover_text("Go back to moving the revolution by hand")
        .clicked()
    {
        overlay.send(ToolCommand::Choose(Tool::Revolution));
    }
    if let Some(patrol) = &walker {
        let command = RevolutionCommand::StopWalking(patrol.index);
        overlay.control(
            ui,
            IconButton::new(icons::STOP, command.help().label).captioned("Stop"),
            command,
        );
    }
    ui.add_space(6.0);
    let name = widgets::note(ui, "Pace");
    let mut pace = walker
        .as_ref()
        .map_or(options.pace, |patrol| patrol.route.pace)
        .get();
    let field = numbers::add(ui, numbers::whole(&mut pace).range(1..=u8::MAX).speed(0.1));
    if field
        .labelled_by(name.id)
        .on_hover_text("Cells a generation")
        .changed()
    {
        options.pace = NonZeroU8::new(pace).unwrap_or(NonZeroU8::MIN);
        if let Some(mut patrol) = walker {
            patrol.route.pace = options.pace;
            overlay.send(EditCommand::Act(Action::Patrol(patrol)));
        }
    }
}

fn size_field(ui: &mut Ui, name: &str, size: &mut u32) {
    ui.add_space(6.0);
    let name = widgets::note(ui, name);
    ui.add_space(2.0);
    let field = numbers::whole(size).range(0..=limits::STRENGTH).speed(0.2);
    explain(
        numbers::add(ui, field).labelled_by(name.id),
        PointerCommand::Resize(1),
    );
}

fn drawing(ui: &mut Ui, overlay: &Overlay, options: &mut ToolOptions) {
    palette::button(ui, overlay);
    if !overlay.is_open(Pane::Palette) || form::has_large_targets(ui.ctx()) {
        palette::shape_button(ui, overlay);
        palette::symmetry_button(ui, overlay);
    }
    size_field(ui, "Radius", &mut options.brush_radius);
}

fn stencil(ui: &mut Ui, overlay: &Overlay) {
    palette::button(ui, overlay);
    let edit =
        IconButton::new(icons::PENCIL_SIMPLE, "Change the words or picture").captioned("Edit");
    overlay.control(ui, edit, PaneCommand::Toggle(Pane::Stencil));
}

fn turn_buttons(ui: &mut Ui, overlay: &Overlay) {
    let (across, down) = match overlay.get::<View>().place.posture {
        Posture::Level => (icons::FLIP_HORIZONTAL, icons::FLIP_VERTICAL),
        Posture::Turned => (icons::FLIP_VERTICAL, icons::FLIP_HORIZONTAL),
    };
    for (glyph, turn) in [
        (icons::ARROW_CLOCKWISE, Turn::Clockwise),
        (across, Turn::LeftRight),
        (down, Turn::UpDown),
    ] {
        overlay.icon_button(ui, glyph, SelectionCommand::Turn(turn));
    }
}

fn selection(ui: &mut Ui, overlay: &Overlay) {
    if overlay.get::<Tools>().selection.is_none() {
        overlay.icon_button(ui, icons::SELECTION_ALL, SelectionCommand::SelectAll);
        overlay.icon_button(ui, icons::CLIPBOARD_TEXT, SelectionCommand::AskForPaste);
        return;
    }
    turn_buttons(ui, overlay);
    let more = ui.add(IconButton::new(icons::DOTS_THREE, "More"));
    widgets::list_from(&more.on_hover_text("Keep, copy, clear or fill it"), |ui| {
        let edits = [
            SelectionCommand::Copy,
            SelectionCommand::Cut,
            SelectionCommand::AskForPaste,
            SelectionCommand::ClearSelection,
        ];
        overlay.menu_item(ui, StampCommand::KeepSelection);
        for command in edits.into_iter().chain(SelectionCommand::fills()) {
            overlay.menu_item(ui, command);
        }
    });
}

fn stamp(ui: &mut Ui, overlay: &Overlay) {
    let held = overlay.get::<Tools>().held.as_ref();
    let chosen = held.and_then(|held| held.side);
    for side in [Cell::Blue, Cell::Red] {
        let command = SelectionCommand::ColourHeld(side);
        let ink = ink_colour(overlay.colours(), side);
        let button = swatch(ui, command.help().label, ink, chosen == Some(side));
        overlay.control(ui, button, command);
    }
    turn_buttons(ui, overlay);
    if held.is_some_and(|held| matches!(held.origin, Origin::File(_))) {
        overlay.icon_button(ui, icons::ARROW_SQUARE_OUT, SelectionCommand::OpenHeld);
    }
}
