//! The command palette: type, pick with the arrows, and press Enter.

use bevy_egui::egui::{
    self, Align2, Color32, Event, EventFilter, FontId, Id, Key, Modifiers, Pos2, Rect, Response,
    RichText, Sense, Ui,
    text::{LayoutJob, TextWrapping},
    vec2,
};

use super::choices::{self, Choice};
use crate::app::{
    command::{HistoryCommand, Keys, Pane, PaneCommand, Shortcut},
    ui::{
        memory,
        overlay::{Overlay, shortcut_text},
        sheet,
        theme::{colour, tint},
    },
};

const WIDTH: f32 = 580.0;
const MARGIN: f32 = 8.0;
const ROW_HEIGHT: f32 = 48.0;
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
    Id::new("palette field")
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

pub fn show(context: &egui::Context, overlay: &Overlay) {
    let is_shortcut_pressed = context.input(|input| input.events.iter().any(is_own_shortcut));
    memory::remembering(context, "palette", |searching: &mut Searching| {
        if overlay.is_open(Pane::Search) {
            if is_shortcut_pressed || take_presses(context, Key::Escape) > 0 {
                overlay.send(PaneCommand::Close(Pane::Search));
            }
        } else {
            *searching = Searching::default();
            // People type at once, so the field takes the keys in the very frame in which they ask for it.
            let is_opening = is_shortcut_pressed
                && !context.egui_wants_keyboard_input()
                && !egui::Popup::is_any_open(context);
            if !is_opening {
                return;
            }
        }
        let window = context.content_rect().size();
        let top = (0.14 * window.y).min(0.15 * window.x).round();
        let rows = ((window.y - top - HEIGHT_BESIDE_ROWS) / ROW_HEIGHT).floor();
        let id = Id::new("palette sheet");
        let modal = egui::Modal::new(id)
            .area(egui::Modal::default_area(id).anchor(Align2::CENTER_TOP, [0.0, top]))
            .frame(sheet::frame(overlay.colours(), MARGIN));
        sheet::show(context, overlay, Pane::Search, modal, |ui| {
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
    field(ui, overlay, searching);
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
        run(overlay, &found[searching.picked]);
    }
    egui::ScrollArea::vertical()
        .max_height(list_height)
        .min_scrolled_height(list_height)
        .animated(false)
        .show(ui, |ui| list(ui, overlay, searching, &found));
    ui.add(egui::Separator::default().spacing(12.0).grow(MARGIN));
    note(ui, overlay, "Arrows choose  ·  Enter runs  ·  Esc closes");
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
    let hint = RichText::new("Search commands and worlds").font(font.clone());
    let field = egui::TextEdit::singleline(&mut searching.text)
        .id(field_id())
        .hint_text(hint)
        .font(font)
        .text_color(colour(overlay.colours().ink))
        .frame(egui::Frame::new().inner_margin(vec2(12.0, 9.0)))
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

fn run(overlay: &Overlay, choice: &Choice) {
    overlay.send(PaneCommand::Close(Pane::Search));
    overlay.send(HistoryCommand::EndGesture);
    overlay.send(choice.command.clone());
}

fn list(ui: &mut Ui, overlay: &Overlay, searching: &mut Searching, found: &[Choice]) {
    let has_pointer_moved = ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO);
    for (place, choice) in found.iter().enumerate() {
        let response = ui.allocate_response(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
        response.widget_info(|| {
            egui::WidgetInfo::labeled(egui::WidgetType::Button, true, choice.label)
        });
        if response.hovered() && has_pointer_moved {
            searching.picked = place;
        }
        if response.clicked() {
            run(overlay, choice);
        }
        if place == searching.picked {
            highlight(ui, overlay, &response);
            if !searching.is_pick_shown {
                response.scroll_to_me(None);
            }
        }
        if ui.is_rect_visible(response.rect) {
            describe(ui, overlay, response.rect, choice);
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

fn describe(ui: &Ui, overlay: &Overlay, row: Rect, choice: &Choice) {
    let colours = overlay.colours();
    let row = row.shrink2(vec2(12.0, 0.0));
    let width = row.width() - badge(ui, overlay, row.right_center(), choice) - 12.0;
    let line = |text: &str, size: f32, ink: Color32, top: f32| {
        let mut job =
            LayoutJob::simple_singleline(text.to_owned(), FontId::proportional(size), ink);
        job.wrap = TextWrapping::truncate_at_width(width);
        let galley = ui.painter().layout_job(job);
        ui.painter().galley(row.min + vec2(0.0, top), galley, ink);
    };
    line(choice.label, 14.5, colour(colours.ink), 7.0);
    line(choice.detail, 12.0, tint(colours, 0.62), 26.0);
}

/// Shows the shortcut as a key, or else the kind of the choice. Returns its width.
fn badge(ui: &Ui, overlay: &Overlay, right: Pos2, choice: &Choice) -> f32 {
    let colours = overlay.colours();
    let painter = ui.painter();
    let font = FontId::proportional(12.0);
    let shortcut = shortcut_text(ui.ctx(), &choice.command);
    if shortcut.is_empty() {
        let ink = tint(colours, 0.55);
        return painter
            .text(right, Align2::RIGHT_CENTER, choice.kind, font, ink)
            .width();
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
    size.x
}
