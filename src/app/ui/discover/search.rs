//! The search: type, pick with the arrows, and press Enter.

use std::sync::Arc;

use bevy_egui::egui::{
    self, Align2, Color32, Event, EventFilter, FontId, Galley, Id, Key, Modifiers, Pos2, Rect,
    Response, RichText, Sense, Ui, vec2,
};

use super::choices::{self, Choice};
use crate::app::{
    command::{HistoryCommand, Keys, Pane, PaneCommand, Shortcut},
    ui::{
        form, icon_button, memory,
        overlay::{Overlay, shortcut_text},
        screen, sheet,
        theme::{colour, tint},
    },
};

const WIDTH: f32 = 580.0;
const MARGIN: f32 = 8.0;
const ROW_HEIGHT: f32 = 48.0;
const INSET: f32 = 12.0;
const BADGE_WIDTH: f32 = 64.0;
const MOST_ROWS: f32 = 8.0;
/// What the field and the line of hints take.
const HEIGHT_BESIDE_ROWS: f32 = 110.0;

#[derive(Clone, Default)]
struct Searching {
    text: String,
    /// The row that Enter takes.
    picked: usize,
    /// The list follows the keys, but never moves under the pointer.
    is_pick_shown: bool,
}

fn field_id() -> Id {
    Id::new("search field")
}

fn is_own_shortcut(event: &Event) -> bool {
    let &Event::Key {
        key,
        pressed: true,
        repeat: false,
        modifiers,
        ..
    } = event
    else {
        return false;
    };
    let shortcut = Shortcut::Once(Keys::pressed(key, modifiers));
    PaneCommand::Toggle(Pane::Search)
        .help()
        .shortcuts
        .contains(&shortcut)
}

pub fn show(context: &egui::Context, overlay: &Overlay, room: Rect) {
    let is_shortcut_pressed = context.input(|input| input.events.iter().any(is_own_shortcut));
    memory::remembering(context, "search", |searching: &mut Searching| {
        if overlay.is_open(Pane::Search) {
            if is_shortcut_pressed || take_presses(context, Key::Escape) > 0 {
                overlay.send(PaneCommand::Close(Pane::Search));
            }
        } else {
            *searching = Searching::default();
            // People type at once, so the field takes the keys in the very frame in which they ask for it.
            let is_opening = is_shortcut_pressed
                && !context.egui_wants_keyboard_input()
                && !egui::Popup::is_any_open(context)
                && overlay.allows(PaneCommand::Toggle(Pane::Search));
            if !is_opening {
                return;
            }
        }
        let window = room.size();
        // It stands high, clear of a phone's keyboard.
        let top = if form::is_small(context) {
            MARGIN
        } else {
            (0.14 * context.content_rect().height()).round()
        };
        let rows = ((window.y - top - HEIGHT_BESIDE_ROWS) / ROW_HEIGHT).floor();
        let modal = screen::modal(context, "search", Align2::CENTER_TOP, room.with_min_y(top))
            .frame(screen::frame(overlay.colours(), MARGIN));
        screen::show(context, overlay, Pane::Search, modal, |ui| {
            ui.set_width(WIDTH.min(window.x - 5.0 * MARGIN).max(1.0));
            contents(
                ui,
                overlay,
                searching,
                rows.clamp(1.0, MOST_ROWS) * ROW_HEIGHT,
            );
        });
    });
}

/// Counts the presses of a key, and keeps them from the field.
fn take_presses(context: &egui::Context, key: Key) -> usize {
    context.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key))
}

fn contents(ui: &mut Ui, overlay: &Overlay, searching: &mut Searching, list_height: f32) {
    let downs = take_presses(ui.ctx(), Key::ArrowDown);
    let ups = take_presses(ui.ctx(), Key::ArrowUp);
    let is_entered = take_presses(ui.ctx(), Key::Enter) > 0;
    ui.spacing_mut().item_spacing.y = 0.0;
    let line = vec2(ui.available_width(), icon_button::side(ui));
    ui.allocate_ui_with_layout(
        line,
        egui::Layout::right_to_left(egui::Align::Center),
        |ui| {
            sheet::close_button(ui, overlay, Pane::Search);
            field(ui, overlay, searching);
        },
    );
    ui.add(egui::Separator::default().spacing(12.0).grow(MARGIN));
    let found = choices::found(overlay, &searching.text);
    if found.is_empty() {
        note(
            ui,
            overlay,
            "Nothing by that name. Try a word for what it does.",
        );
        return;
    }
    let count = found.len();
    searching.picked = (searching.picked + downs + count - ups % count) % count;
    searching.is_pick_shown &= downs + ups == 0;
    if is_entered {
        run(ui.ctx(), overlay, &found[searching.picked]);
    }
    egui::ScrollArea::vertical()
        .max_height(list_height)
        .min_scrolled_height(list_height)
        .animated(false)
        .show(ui, |ui| list(ui, overlay, searching, &found));
    if !form::has_finger(ui.ctx()) {
        ui.add(egui::Separator::default().spacing(12.0).grow(MARGIN));
        note(ui, overlay, "Arrows choose  ·  Enter runs  ·  Esc closes");
    }
}

fn note(ui: &mut Ui, overlay: &Overlay, text: &str) {
    let text = RichText::new(text)
        .size(12.0)
        .color(tint(overlay.colours(), 0.6));
    egui::Frame::new()
        .inner_margin(vec2(12.0, 4.0))
        .show(ui, |ui| ui.label(text));
}

fn field(ui: &mut Ui, overlay: &Overlay, searching: &mut Searching) {
    let font = FontId::proportional(17.0);
    let hint = RichText::new("Search for anything").font(font.clone());
    let field = egui::TextEdit::singleline(&mut searching.text)
        .id(field_id())
        .hint_text(hint)
        .font(font)
        .text_color(colour(overlay.colours().ink))
        .frame(egui::Frame::new().inner_margin(vec2(12.0, 12.0)))
        .desired_width(f32::INFINITY);
    let response = ui.add(field);
    if response.changed() {
        searching.picked = 0;
        searching.is_pick_shown = false;
    }
    // While the field has the focus, no key is a shortcut. So it keeps that through Escape and Tab too.
    if !response.has_focus() {
        response.request_focus();
    }
    let every_key = EventFilter {
        tab: true,
        horizontal_arrows: true,
        vertical_arrows: true,
        escape: true,
    };
    ui.memory_mut(|memory| memory.set_focus_lock_filter(field_id(), every_key));
}

fn run(context: &egui::Context, overlay: &Overlay, choice: &Choice) {
    overlay.send(PaneCommand::Close(Pane::Search));
    overlay.send(HistoryCommand::EndGesture);
    choice.deed.carry_out(context, overlay);
}

fn list(ui: &mut Ui, overlay: &Overlay, searching: &mut Searching, found: &[Choice]) {
    let has_pointer_moved = ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO);
    for (place, choice) in found.iter().enumerate() {
        let words = Words::of(ui, overlay, choice);
        let size = vec2(ui.available_width(), ROW_HEIGHT.max(words.height() + 12.0));
        let response = ui.allocate_response(size, Sense::CLICK);
        response.widget_info(|| {
            egui::WidgetInfo::labeled(egui::WidgetType::Button, true, &choice.label)
        });
        if response.hovered() && has_pointer_moved {
            searching.picked = place;
        }
        if response.clicked() {
            run(ui.ctx(), overlay, choice);
        }
        if place == searching.picked {
            highlight(ui, overlay, &response);
            if !searching.is_pick_shown {
                response.scroll_to_me(None);
            }
        }
        if ui.is_rect_visible(response.rect) {
            words.paint(ui, response.rect);
            badge(
                ui,
                overlay,
                response.rect.right_center() - vec2(INSET, 0.0),
                choice,
            );
        }
    }
    searching.is_pick_shown = true;
}

fn highlight(ui: &Ui, overlay: &Overlay, row: &Response) {
    let colours = overlay.colours();
    ui.painter().rect_filled(row.rect, 9.0, tint(colours, 0.09));
    let bar = Rect::from_center_size(row.rect.left_center() + vec2(1.5, 0.0), vec2(3.0, 24.0));
    ui.painter().rect_filled(bar, 1.5, colour(colours.accent));
}

/// A choice's label and what it does, set to fit its row.
struct Words {
    label: Arc<Galley>,
    detail: Arc<Galley>,
}

impl Words {
    fn of(ui: &Ui, overlay: &Overlay, choice: &Choice) -> Self {
        let colours = overlay.colours();
        let width = ui.available_width() - 2.0 * INSET - BADGE_WIDTH;
        let set = |text: String, size, ink| {
            ui.painter()
                .layout(text, FontId::proportional(size), ink, width)
        };
        Self {
            label: set(choice.label.clone(), 14.5, colour(colours.ink)),
            detail: set(
                form::worded(ui.ctx(), choice.detail),
                12.0,
                tint(colours, 0.62),
            ),
        }
    }

    fn height(&self) -> f32 {
        self.label.size().y + self.detail.size().y
    }

    fn paint(self, ui: &Ui, row: Rect) {
        let corner = row.left_center() + vec2(INSET, -self.height() / 2.0);
        ui.painter().galley(
            corner + vec2(0.0, self.label.size().y),
            self.detail,
            Color32::PLACEHOLDER,
        );
        ui.painter()
            .galley(corner, self.label, Color32::PLACEHOLDER);
    }
}

/// Shows the shortcut as a key, or else the kind of the choice.
fn badge(ui: &Ui, overlay: &Overlay, right: Pos2, choice: &Choice) {
    let colours = overlay.colours();
    let painter = ui.painter();
    let font = FontId::proportional(12.0);
    let shortcut = choice
        .deed
        .command()
        .map(|command| shortcut_text(ui.ctx(), command))
        .unwrap_or_default();
    if shortcut.is_empty() {
        let ink = tint(colours, 0.55);
        painter.text(right, Align2::RIGHT_CENTER, choice.kind, font, ink);
        return;
    }
    let ink = tint(colours, 0.85);
    let galley = painter.layout_no_wrap(shortcut, font, ink);
    let size = vec2((galley.size().x + 14.0).max(24.0), 24.0);
    let key = Align2::RIGHT_CENTER.anchor_size(right, size);
    let edge = (1.0, tint(colours, 0.22));
    painter.rect(
        key,
        6.0,
        tint(colours, 0.06),
        edge,
        egui::StrokeKind::Inside,
    );
    painter.galley(key.center() - galley.size() / 2.0, galley, ink);
}
