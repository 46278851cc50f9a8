//! A game's rules, or the way to the story; the keys or the gestures; the glossary.

use bevy_egui::egui::{self, RichText, Ui};

use super::{
    choice::Choose,
    fonts, form, memory,
    overlay::Overlay,
    panels::{Lesson, Panels},
    sheet::{Length, Sheet},
    theme, widgets,
};
use crate::{
    app::command::{Command, Pane, PaneCommand},
    library,
};

const GESTURES: [(&str, &str); 6] = [
    ("Tap or drag", "Use the tool in hand, or strike in a game"),
    ("Two fingers", "Pinch to zoom, and drag to move the view"),
    ("Touch and hold", "Read what a button or a setting does"),
    (
        "The timeline",
        "Drag it to rewind, and to come forward again",
    ),
    ("Swipe down", "Close a sheet. So does a tap outside it"),
    ("Search", "It is in the menu, and finds any command by name"),
];
const KEY_COLUMN: f32 = 120.0;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Page {
    #[default]
    Rules,
    Controls,
    Glossary,
}

pub fn sheet(pane: Pane) -> Sheet {
    Sheet {
        length: Length::Steady,
        width: 420.0,
        ..Sheet::new(pane, "How to play", contents)
    }
}

fn contents(ui: &mut Ui, overlay: &Overlay) {
    let context = ui.ctx().clone();
    let lessons = Panels::of(overlay).lessons;
    let has_rules = overlay.is_open(Pane::Help) && !lessons.is_empty();
    if overlay.is_open(Pane::Help) && !has_rules {
        ui.label("New here? The story shows how this world works, in five minutes of play.");
        ui.vertical_centered_justified(|ui| {
            overlay.main_button(ui, PaneCommand::Toggle(Pane::Story))
        });
        ui.separator();
    }
    let has_finger = form::has_finger(&context);
    memory::remembering(
        &context,
        ("help", overlay.is_open(Pane::Help), has_rules),
        |page: &mut Page| {
            ui.horizontal(|ui| {
                if has_rules {
                    ui.choice_of(page, Page::Rules, "Rules");
                } else if *page == Page::Rules {
                    *page = Page::Controls;
                }
                ui.choice_of(
                    page,
                    Page::Controls,
                    if has_finger { "Gestures" } else { "Keys" },
                );
                ui.choice_of(page, Page::Glossary, "Glossary");
            });
            ui.separator();
            match page {
                Page::Rules => teach(ui, lessons),
                Page::Controls if has_finger => gestures(ui),
                Page::Controls => keys(ui),
                Page::Glossary => glossary(ui),
            }
        },
    );
}

pub fn teach(ui: &mut Ui, lessons: &[Lesson]) {
    for Lesson { glyph, text } in lessons {
        let mark = fonts::icon(glyph).color(theme::accent(ui));
        widgets::marked(ui, mark, form::worded(ui.ctx(), text));
    }
}

fn control(ui: &mut Ui, name: &str, meaning: &str) {
    ui.horizontal_top(|ui| {
        ui.vertical(|ui| {
            ui.set_width(KEY_COLUMN);
            ui.strong(name);
        });
        ui.add(egui::Label::new(RichText::new(meaning).weak()).wrap());
    });
}

fn gestures(ui: &mut Ui) {
    for (gesture, meaning) in GESTURES {
        control(ui, gesture, meaning);
    }
}

fn keys(ui: &mut Ui) {
    for help in Command::with_shortcuts().iter().map(Command::help) {
        let shortcuts: Vec<String> = help
            .shortcuts
            .iter()
            .map(|shortcut| shortcut.text(ui.ctx().os()))
            .collect();
        control(ui, &shortcuts.join(", "), help.tooltip);
    }
}

fn glossary(ui: &mut Ui) {
    for term in library::glossary() {
        ui.strong(term.name.replace('-', " "));
        ui.weak(&term.meaning);
    }
}
