//! The one menu, and its pages.

use bevy_egui::egui::{self, Popup, PopupCloseBehavior, RectAlign, Ui};

use super::{
    form::Form, icon_button::IconButton, icons, looks, memory, overlay::Overlay, sound, widgets,
};
use crate::{
    app::{
        command::{
            ClipCommand, Command, CompareCommand, DraftCommand, EditCommand, FileCommand, Framing,
            HistoryCommand, LinkCommand, Pane, PaneCommand, RunCommand, SelectionCommand,
            ShelfCommand, ViewCommand,
        },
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

pub fn button(ui: &mut Ui, overlay: &Overlay) {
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
            memory::remembering(&ui.ctx().clone(), "menu", |page| pages(ui, overlay, page));
        });
}

fn pages(ui: &mut Ui, overlay: &Overlay, page: &mut Page) {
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
            Page::File => file_page(ui, overlay),
            Page::Look => looks::show(ui, overlay),
            Page::Sound => sound::show(ui, overlay),
            Page::View => view_page(ui, overlay),
            Page::Demos => demo_page(ui, overlay),
        }
    });
}

/// Each closes the menu.
fn items<Group: Into<Command>>(
    ui: &mut Ui,
    overlay: &Overlay,
    commands: impl IntoIterator<Item = Group>,
) {
    for command in commands {
        if overlay.menu_item(ui, command).clicked() {
            ui.close();
        }
    }
}

fn file_page(ui: &mut Ui, overlay: &Overlay) {
    items(ui, overlay, [PaneCommand::Toggle(Pane::Shelf)]);
    let ways_back = [
        Command::from(RunCommand::SwitchTo(Mode::EDITOR)),
        ShelfCommand::LeaveSharedRun.into(),
        ShelfCommand::Resume.into(),
    ];
    items(
        ui,
        overlay,
        ways_back
            .into_iter()
            .filter(|back| overlay.allows(back.clone())),
    );
    ui.separator();
    if Form::of(ui.ctx()) == Form::Narrow {
        items(ui, overlay, [ClipCommand::ToggleRecording]);
        items(
            ui,
            overlay,
            [Pane::Studio, Pane::Search, Pane::Help].map(PaneCommand::Toggle),
        );
        ui.separator();
    }
    items(ui, overlay, [LinkCommand::Share]);
    items(
        ui,
        overlay,
        [Purpose::Open, Purpose::Save].map(FileCommand::ChooseFile),
    );
    items(
        ui,
        overlay,
        [ClipCommand::SaveLastSeconds, ClipCommand::SavePicture],
    );
    items(ui, overlay, [DraftCommand::MakeLevel]);
    ui.separator();
    items(ui, overlay, [HistoryCommand::Undo, HistoryCommand::Redo]);
    items(ui, overlay, [SelectionCommand::Copy]);
    items(ui, overlay, [EditCommand::ClearBoard]);
}

fn demo_page(ui: &mut Ui, overlay: &Overlay) {
    for (name, demo) in demos::all() {
        let button = ui.button(demo.title.as_deref().unwrap_or(name));
        if button
            .on_hover_text(demo.description.as_deref().unwrap_or_default())
            .clicked()
        {
            overlay.send(RunCommand::Open(demo.clone().into()));
            ui.close();
        }
    }
}

fn view_page(ui: &mut Ui, overlay: &Overlay) {
    items(
        ui,
        overlay,
        [Framing::Fit, Framing::Follow].map(ViewCommand::Frame),
    );
    items(ui, overlay, [CompareCommand::ToggleComparison]);
    items(
        ui,
        overlay,
        [
            PaneCommand::ToggleFullScreen,
            PaneCommand::Toggle(Pane::Overlay),
        ],
    );
    ui.separator();
    widgets::note(ui, "The size of the overlay");
    for command in [
        PaneCommand::LargerOverlay,
        PaneCommand::SmallerOverlay,
        PaneCommand::UsualOverlay,
    ] {
        overlay.menu_item(ui, command);
    }
}
