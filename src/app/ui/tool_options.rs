//! The options of the tool in hand. They stand in a column or in a row, as the strip does.

use bevy_egui::egui::{Button, Color32, Popup, RichText, Ui, vec2};

use super::{
    game::{Game, explain},
    icon_button::IconButton,
    icons,
    layout::Form,
    theme::{colour, ink_colour},
    widgets,
};
use crate::{
    app::{
        command::{Command, Rising, Tool, ToolOptions},
        tools::{Tools, picked},
    },
    sim::{Action, Cell, Fill, Preset, Probability, Revolution, Seed, Turn, limits},
};

pub fn show(ui: &mut Ui, game: &Game) {
    let tools: &Tools = game.get();
    ui.spacing_mut().button_padding.x = 4.0;
    if Form::of(ui.ctx()) == Form::Wide {
        ui.spacing_mut().interact_size.y = 30.0;
    }
    let changed = widgets::edited(&tools.options, |options| match tools.tool {
        Tool::Revolution => revolution(ui, game, options),
        Tool::Strike => {
            if let Some(rising) = rising_choice(ui, game, Some(options.rising)) {
                options.rising = rising;
            }
            size_field(ui, "Strength", &mut options.strike_strength);
        }
        Tool::Brush | Tool::Line | Tool::Rectangle => drawing(ui, game, options),
        Tool::Select => selection(ui, game),
        Tool::Stamp => stamp(ui, game),
    });
    if let Some(options) = changed {
        game.send(Command::SetToolOptions(options));
    }
}

/// When it is chosen, it is filled with its colour.
fn swatch<'a>(ui: &Ui, label: &str, ink: Color32, is_chosen: bool) -> Button<'a> {
    let button = if is_chosen {
        Button::new(RichText::new(label).color(ui.visuals().panel_fill)).fill(ink)
    } else {
        Button::new(RichText::new(label).color(ink)).frame_when_inactive(false)
    };
    button
        .selected(is_chosen)
        .corner_radius(9)
        .min_size(vec2(54.0, 0.0))
}

pub fn rising_choice(ui: &mut Ui, game: &Game, chosen: Option<Rising>) -> Option<Rising> {
    let colours = game.colours();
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

fn revolution(ui: &mut Ui, game: &Game, options: &mut ToolOptions) {
    let picked = picked(game.grid().world(), game.get());
    let chosen = match picked {
        Some(picked) => Rising::with_share(picked.revolution.blue_share),
        None => Some(options.rising),
    };
    match (rising_choice(ui, game, chosen), picked) {
        (Some(rising), Some(picked)) if chosen != Some(rising) => {
            game.send(Command::Act(Action::Place {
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
}

fn size_field(ui: &mut Ui, name: &str, size: &mut u32) {
    ui.add_space(6.0);
    let name = widgets::note(ui, name);
    ui.add_space(2.0);
    let field = widgets::number(size).range(0..=limits::STRENGTH).speed(0.2);
    explain(ui.add(field).labelled_by(name.id), &Command::Resize(1));
}

fn drawing(ui: &mut Ui, game: &Game, options: &mut ToolOptions) {
    for (ink, label) in [
        (Cell::Blue, "Blue"),
        (Cell::Red, "Red"),
        (Cell::Dead, "Erase"),
    ] {
        let button = swatch(
            ui,
            label,
            ink_colour(game.colours(), ink),
            options.ink == ink,
        );
        if ui.add(button).clicked() {
            options.ink = ink;
        }
    }
    size_field(ui, "Radius", &mut options.brush_radius);
}

fn turn_buttons(ui: &mut Ui, game: &Game) {
    for (glyph, turn) in [
        (icons::ARROW_CLOCKWISE, Turn::Clockwise),
        (icons::FLIP_HORIZONTAL, Turn::LeftRight),
        (icons::FLIP_VERTICAL, Turn::UpDown),
    ] {
        game.icon_button(ui, glyph, Command::Turn(turn));
    }
}

fn selection(ui: &mut Ui, game: &Game) {
    if game.get::<Tools>().selection.is_none() {
        game.icon_button(ui, icons::SELECTION_ALL, Command::SelectAll);
        return;
    }
    turn_buttons(ui, game);
    let more = ui.add(IconButton::new(icons::DOTS_THREE, "More"));
    Popup::menu(&more.on_hover_text("Copy, clear or fill it")).show(|ui| {
        for command in [Command::Copy, Command::Cut, Command::ClearSelection] {
            game.menu_item(ui, command);
        }
        let soup = Fill::Soup(Preset::Article.soup(Probability::HALF), Seed::random());
        for fill in [
            soup,
            Fill::Recolour(Cell::Blue),
            Fill::Recolour(Cell::Red),
            Fill::Swap,
        ] {
            game.menu_item(ui, Command::FillSelection(fill));
        }
    });
}

fn stamp(ui: &mut Ui, game: &Game) {
    let chosen = game.get::<Tools>().held.as_ref().and_then(|held| held.side);
    for side in [Cell::Blue, Cell::Red] {
        let command = Command::ColourHeld(side);
        let ink = ink_colour(game.colours(), side);
        let button = swatch(ui, command.help().label, ink, chosen == Some(side));
        game.control(ui, button, command);
    }
    turn_buttons(ui, game);
    game.icon_button(ui, icons::ARROW_SQUARE_OUT, Command::OpenHeld);
}
