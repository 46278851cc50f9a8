//! The one menu, and its pages.

use bevy_egui::egui::{self, Button, Popup, PopupCloseBehavior, RectAlign, Ui};

use super::{game::Game, icon_button::IconButton, icons, layout::Form, looks, sound, widgets};
use crate::{
    app::{
        command::{Command, Framing, Pane},
        mode::Mode,
    },
    platform::dialog::Purpose,
    scenario::demos,
};

const WIDTH: f32 = 298.0;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Page {
    #[default]
    File,
    Look,
    Sound,
    View,
    Demos,
}

pub fn button(ui: &mut Ui, game: &Game) {
    let button = ui
        .add(IconButton::new(icons::LIST, "Menu"))
        .on_hover_text("Files, themes, sound, the view and demos");
    Popup::menu(&button)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .align(RectAlign::BOTTOM_END)
        .align_alternatives(&[])
        .anchor(button.rect.expand(6.0))
        .gap(8.0)
        .style(egui::style::StyleModifier::default())
        .show(|ui| {
            ui.set_width(WIDTH);
            widgets::remembering(&ui.ctx().clone(), "menu", |page| pages(ui, game, page));
        });
}

fn pages(ui: &mut Ui, game: &Game, page: &mut Page) {
    let tabs = [
        (Page::File, "File"),
        (Page::Look, "Look"),
        (Page::Sound, "Sound"),
        (Page::View, "View"),
        (Page::Demos, "Demos"),
    ];
    ui.columns(tabs.len(), |columns| {
        for (column, (choice, label)) in columns.iter_mut().zip(tabs) {
            column.vertical_centered_justified(|ui| {
                ui.spacing_mut().button_padding.x = 0.0;
                ui.selectable_value(page, choice, label)
            });
        }
    });
    ui.separator();
    widgets::scrolled(ui, 160.0, |ui| {
        widgets::as_list(ui);
        match page {
            Page::File => file_page(ui, game),
            Page::Look => looks::show(ui, game),
            Page::Sound => sound::show(ui, game),
            Page::View => view_page(ui, game),
            Page::Demos => demo_page(ui, game),
        }
    });
}

/// Each closes the menu.
fn items(ui: &mut Ui, game: &Game, commands: impl IntoIterator<Item = Command>) {
    for command in commands {
        if game.menu_item(ui, command).clicked() {
            ui.close();
        }
    }
}

fn file_page(ui: &mut Ui, game: &Game) {
    if Form::of(ui.ctx()) == Form::Narrow {
        items(ui, game, [Command::ToggleRecording]);
        items(
            ui,
            game,
            [Pane::Studio, Pane::Search, Pane::Help].map(Command::Toggle),
        );
        ui.separator();
    }
    items(
        ui,
        game,
        [
            Command::Share,
            Command::ChooseFile(Purpose::Open),
            Command::ChooseFile(Purpose::Save),
        ],
    );
    items(
        ui,
        game,
        [
            Command::SaveLastSeconds,
            Command::SavePicture,
            Command::MakeLevel,
        ],
    );
    let ways_back = [Command::SwitchTo(Mode::Editor), Command::LeaveSharedRun];
    items(
        ui,
        game,
        ways_back.into_iter().filter(|back| game.allows(back)),
    );
    let resume = Button::new("Resume the last session");
    if game.control(ui, resume, Command::Resume).clicked() {
        ui.close();
    }
    ui.separator();
    items(
        ui,
        game,
        [
            Command::Undo,
            Command::Redo,
            Command::Copy,
            Command::ClearBoard,
        ],
    );
}

fn demo_page(ui: &mut Ui, game: &Game) {
    for (name, demo) in demos::all() {
        let button = ui.button(demo.title.as_deref().unwrap_or(name));
        if button
            .on_hover_text(demo.description.as_deref().unwrap_or_default())
            .clicked()
        {
            game.send(Command::Open(demo.clone().into()));
            ui.close();
        }
    }
}

fn view_page(ui: &mut Ui, game: &Game) {
    items(
        ui,
        game,
        [
            Command::Frame(Framing::Fit),
            Command::Frame(Framing::Follow),
            Command::ToggleComparison,
            Command::ToggleFullScreen,
            Command::Toggle(Pane::Overlay),
        ],
    );
    ui.separator();
    widgets::note(ui, "The size of the overlay");
    for command in [
        Command::LargerOverlay,
        Command::SmallerOverlay,
        Command::UsualOverlay,
    ] {
        game.menu_item(ui, command);
    }
}
