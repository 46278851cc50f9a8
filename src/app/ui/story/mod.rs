//! A story's screen: a line of progress, the page's words and its one control, and its worlds in the board's place.

mod bench;
mod crowd;
mod page;

use bevy_egui::egui::{self, Align, Key, Layout, Rect, Sense, Ui, vec2};

use super::{
    card::{self, Space},
    fonts,
    form::Form,
    icon_button::{self, IconButton},
    icons,
    notices::{self, Notice},
    overlay::Overlay,
    panels::KeyMeaning,
    theme::{colour, tint},
    widgets,
};
use crate::{
    app::{
        command::{Keys, Pane, PaneCommand, StoryCommand},
        story::Reader,
    },
    story::{Exhibit, Move},
};

/// In a larger window the story stands in the middle.
const LARGEST: egui::Vec2 = vec2(1180.0, 740.0);
/// Of an upright screen's height, at the most.
const SHARE_OF_WORDS: f32 = 0.56;

/// No key reaches the board behind the story.
pub fn key_meaning(keys: Keys) -> KeyMeaning {
    let sends = |command: StoryCommand| KeyMeaning::Sends(command.into());
    match keys.key {
        Key::Escape | Key::F11 | Key::Plus | Key::Equals | Key::Minus => KeyMeaning::Usual,
        _ if keys != Keys::plain(keys.key) => KeyMeaning::Nothing,
        Key::ArrowRight => sends(StoryCommand::NextPage),
        Key::ArrowLeft => sends(StoryCommand::PreviousPage),
        Key::Space => sends(StoryCommand::Make(Move::Step)),
        _ => KeyMeaning::Nothing,
    }
}

/// Gives the room that is left for the page's worlds.
pub fn deal(context: &egui::Context, overlay: &Overlay, mut space: Space, due: &[Notice]) -> Rect {
    let form = Form::of(context);
    space.rect = Rect::from_center_size(
        space.rect.center(),
        space.rect.size().min(match form {
            Form::Upright => egui::Vec2::INFINITY,
            _ => LARGEST,
        }),
    );
    let mut column = match form {
        Form::Upright => space,
        _ => space.take_right((0.42 * space.width()).clamp(310.0, 400.0)),
    };
    column.at_top("story head", |card| {
        card.bar(context, |ui| head(ui, overlay))
    });
    column.at_foot("story foot", |card| {
        card.bar(context, |ui| foot(ui, overlay))
    });
    let words = |height: f32| {
        move |card: card::Card| card.panel(context, height, |ui| page::show(ui, overlay))
    };
    let has_worlds = !matches!(overlay.get::<Reader>().exhibit, Exhibit::Nothing);
    if form == Form::Upright {
        let share = if has_worlds { SHARE_OF_WORDS } else { 0.8 };
        column.at_foot("story words", words(share * column.height()));
        space = column;
    } else {
        column.at_top("story words", words(column.height()));
    }
    let height = 0.4 * space.height();
    notices::at_foot(context, overlay, &mut space, notices::latest(due), height);
    space.rect
}

pub fn exhibit(ui: &mut Ui, overlay: &Overlay, room: Rect) {
    let reader: &Reader = overlay.get();
    let response = ui.interact(room, "exhibit".into(), Sense::hover());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, "Exhibit"));
    match &reader.exhibit {
        Exhibit::Nothing => {}
        Exhibit::One(shown) => bench::show(ui, overlay, shown, room),
        Exhibit::Many(shown) => crowd::show(ui, overlay, shown, room),
    }
}

/// A row of buttons, whose middle takes what those at its right leave.
fn row(ui: &mut Ui, right: impl FnOnce(&mut Ui), rest: impl FnOnce(&mut Ui)) {
    let size = vec2(ui.available_width(), icon_button::side(ui));
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        right(ui);
        ui.with_layout(Layout::left_to_right(Align::Center), rest);
    });
}

fn head(ui: &mut Ui, overlay: &Overlay) {
    let right = |ui: &mut Ui| {
        if !overlay.is_embedded() {
            overlay.icon_button(ui, icons::X, PaneCommand::Close(Pane::Story));
        }
        overlay.icon_button(ui, icons::SHARE_NETWORK, StoryCommand::CopyLink);
    };
    row(ui, right, |ui| progress(ui, overlay));
}

/// A dash for each page, lit up to this one.
fn progress(ui: &mut Ui, overlay: &Overlay) {
    let reader: &Reader = overlay.get();
    let pages = reader.story.pages.len();
    let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
    let place = format!("Page {} of {pages}", reader.index() + 1);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, &place));
    let line = Rect::from_center_size(rect.center(), vec2(rect.width() - 20.0, 4.0));
    let pitch = line.width() / pages as f32;
    for page in 0..pages {
        let left = line.left() + page as f32 * pitch;
        let ink = if page <= reader.index() {
            colour(overlay.colours().accent)
        } else {
            tint(overlay.colours(), 0.2)
        };
        ui.painter().rect_filled(
            line.with_min_x(left).with_max_x(left + 0.8 * pitch),
            2.0,
            ink,
        );
    }
}

fn foot(ui: &mut Ui, overlay: &Overlay) {
    let reader: &Reader = overlay.get();
    fonts::provide_for(ui.ctx(), &reader.story.text);
    let size = vec2(112.0, icon_button::side(ui));
    let right = |ui: &mut Ui| {
        let command = if reader.is_on_last_page() {
            StoryCommand::FirstPage
        } else {
            StoryCommand::NextPage
        };
        let label = command.help().label;
        let button = if reader.is_page_done() && !reader.is_on_last_page() {
            widgets::main_button(ui, label)
        } else {
            egui::Button::new(label)
        };
        overlay.control(ui, widgets::centred(button, size), command);
    };
    row(ui, right, |ui| {
        ui.add_enabled_ui(reader.index() > 0, |ui| {
            overlay.icon_button(ui, icons::ARROW_LEFT, StoryCommand::PreviousPage);
        });
        if !matches!(reader.exhibit, Exhibit::Nothing) {
            let again = StoryCommand::Make(Move::Again);
            overlay.control(
                ui,
                IconButton::new(icons::ARROWS_CLOCKWISE, again.help().label),
                again,
            );
        }
    });
}
