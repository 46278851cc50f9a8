//! The one menu, and its pages.

use bevy_egui::egui::{self, Align, Layout, Ui};

use super::{
    choice::Choose,
    form,
    icon_button::IconButton,
    icons, looks, memory,
    overlay::Overlay,
    panels::Panels,
    sheet::{Heading, Length, Sheet},
    sound, widgets,
};
use crate::{
    app::{
        command::{
            ClipCommand, Command, CompareCommand, DraftCommand, EditCommand, FileCommand, Framing,
            HistoryCommand, LinkCommand, Pane, PaneCommand, RunCommand, SandboxCommand,
            SelectionCommand, ShelfCommand, ViewCommand,
        },
        mode::Mode,
    },
    platform::dialog::Purpose,
    scenario::demos,
};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Page {
    #[default]
    File,
    Look,
    Sound,
    View,
    Demos,
}

impl Page {
    pub const ALL: [Self; 5] = [Self::File, Self::Look, Self::Sound, Self::View, Self::Demos];

    pub fn label(self) -> &'static str {
        match self {
            Self::File => "File",
            Self::Look => "Look",
            Self::Sound => "Sound",
            Self::View => "View",
            Self::Demos => "Demos",
        }
    }
}

pub fn sheet() -> Sheet {
    Sheet {
        heading: Heading::Controls(tabs),
        length: Length::Steady,
        width: 336.0,
        ..Sheet::new(Pane::Menu, "Menu", page)
    }
}

fn with_page<R>(context: &egui::Context, with: impl FnOnce(&mut Page) -> R) -> R {
    memory::remembering(context, "menu", with)
}

pub fn turn_to(context: &egui::Context, page: Page) {
    with_page(context, |shown| *shown = page);
}

fn tabs(ui: &mut Ui, _: &Overlay) {
    ui.spacing_mut().item_spacing.x = 0.0;
    ui.spacing_mut().button_padding.x = 0.0;
    let size = egui::vec2(
        ui.available_width() / Page::ALL.len() as f32,
        ui.spacing().interact_size.y,
    );
    with_page(&ui.ctx().clone(), |shown| {
        for page in Page::ALL {
            ui.add_sized(size, |ui: &mut Ui| ui.choice_of(shown, page, page.label()));
        }
    });
}

fn page(ui: &mut Ui, overlay: &Overlay) {
    widgets::as_list(ui);
    match with_page(ui.ctx(), |page| *page) {
        Page::File => as_menu(ui, |ui| file_page(ui, overlay)),
        Page::Look => looks::show(ui, overlay),
        Page::Sound => as_menu(ui, |ui| sound::show(ui, overlay)),
        Page::View => as_menu(ui, |ui| view_page(ui, overlay)),
        Page::Demos => as_menu(ui, |ui| demo_page(ui, overlay)),
    }
}

fn as_menu(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    ui.with_layout(Layout::top_down_justified(Align::Min), add);
}

/// Each closes the menu.
fn items<Group: Into<Command>>(
    ui: &mut Ui,
    overlay: &Overlay,
    commands: impl IntoIterator<Item = Group>,
) {
    for command in commands {
        if overlay.menu_item(ui, command).clicked() {
            overlay.send(PaneCommand::Close(Pane::Menu));
        }
    }
}

/// What a wide window has along its top.
fn shortcuts(ui: &mut Ui, overlay: &Overlay) {
    let shortcuts: [(&str, Command); 5] = [
        (icons::SHARE_NETWORK, LinkCommand::OfferWays.into()),
        (icons::RECORD, ClipCommand::ToggleRecording.into()),
        (icons::FILM_STRIP, PaneCommand::Toggle(Pane::Studio).into()),
        (
            icons::MAGNIFYING_GLASS,
            PaneCommand::Toggle(Pane::Search).into(),
        ),
        (icons::QUESTION, PaneCommand::Toggle(Pane::Help).into()),
    ];
    ui.columns(shortcuts.len(), |columns| {
        for (column, (glyph, command)) in columns.iter_mut().zip(shortcuts) {
            let label = command.help().label;
            let button = IconButton::new(glyph, label).captioned(label);
            if column
                .vertical_centered(|ui| overlay.control(ui, button, command))
                .inner
                .clicked()
            {
                overlay.send(PaneCommand::Close(Pane::Menu));
            }
        }
    });
    ui.separator();
}

fn file_page(ui: &mut Ui, overlay: &Overlay) {
    if form::is_small(ui.ctx()) {
        shortcuts(ui, overlay);
        // A notice may be standing in for the card that has this button.
        if Panels::of(overlay).side.is_some() {
            items(ui, overlay, [PaneCommand::Toggle(Pane::Details)]);
        }
    }
    items(ui, overlay, [SandboxCommand::NewWorld]);
    items(
        ui,
        overlay,
        [Pane::Shelf, Pane::Story].map(PaneCommand::Toggle),
    );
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
    items(
        ui,
        overlay,
        [SelectionCommand::Copy, SelectionCommand::AskForPaste],
    );
    items(ui, overlay, [EditCommand::ClearBoard]);
    items(ui, overlay, [RunCommand::RestartWithNewSeed]);
}

fn demo_page(ui: &mut Ui, overlay: &Overlay) {
    for (name, demo) in demos::all() {
        let button = ui.button(demo.title.as_deref().unwrap_or(name));
        if button
            .on_hover_text(demo.description.as_deref().unwrap_or_default())
            .clicked()
        {
            overlay.send(PaneCommand::Close(Pane::Menu));
            overlay.send(RunCommand::Open(demo.clone().into()));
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
