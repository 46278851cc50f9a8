//! The few widgets that the panels share.

use std::{fmt::Display, sync::Arc};

use bevy_egui::egui::{self, Align2, Button, Color32, Response, RichText, Sense, Ui, vec2};

use super::{choice::Choose, fonts, form, icons, memory, theme};
use crate::paint::{Colours, Frame};

const LABEL_WIDTH: f32 = 94.0;
const ROOM_FOR_LARGE_ROW: f32 = 440.0;

/// Lets widgets edit a copy of a value, and gives that back if it has changed.
pub fn edited<T: Clone + PartialEq>(value: &T, edit: impl FnOnce(&mut T)) -> Option<T> {
    let mut copy = value.clone();
    edit(&mut copy);
    (copy != *value).then_some(copy)
}

/// A labelled row of a settings list. The label carries the explanation.
pub fn row<R>(ui: &mut Ui, label: &str, explanation: &str, add: impl FnOnce(&mut Ui) -> R) -> R {
    // Large controls need all of a narrow card's width.
    if form::has_large_targets(ui.ctx()) && ui.available_width() < ROOM_FOR_LARGE_ROW {
        note(ui, label).on_hover_text(explanation);
        ui.add_space(2.0 - ui.spacing().item_spacing.y);
        return ui.horizontal_wrapped(add).inner;
    }
    let row = ui.horizontal(|ui| {
        let left = ui.cursor().left();
        ui.weak(label).on_hover_text(explanation);
        ui.add_space((left + LABEL_WIDTH - ui.cursor().left()).max(0.0));
        ui.horizontal_wrapped(add).inner
    });
    row.inner
}

/// A field for a line of text, as tall as a button.
pub fn text_field<'a>(ui: &Ui, text: &'a mut String) -> egui::TextEdit<'a> {
    egui::TextEdit::singleline(text).margin(field_margin(ui))
}

/// What makes a field of one line as tall as a button.
pub fn field_margin(ui: &Ui) -> egui::Margin {
    let line = ui.text_style_height(&egui::TextStyle::Body);
    egui::Margin::symmetric(
        8,
        ((ui.spacing().interact_size.y - line) / 2.0).round() as i8,
    )
}

/// Whether what has this name is shown now, and was not in the last pass.
pub fn has_just_appeared(ui: &Ui, name: &str) -> bool {
    let pass = ui.ctx().cumulative_pass_nr();
    !ui.is_sizing_pass()
        && memory::remembering(ui.ctx(), ("last shown", name), |last: &mut Option<u64>| {
            last.replace(pass).is_none_or(|last| last + 1 < pass)
        })
}

/// A line that folds something away or out, with a caret at its end.
pub fn fold(ui: &mut Ui, title: &str, is_open: bool) -> Response {
    let size = vec2(ui.available_width(), ui.spacing().interact_size.y);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| {
        egui::WidgetInfo::selected(egui::WidgetType::CollapsingHeader, true, is_open, title)
    });
    ui.ctx()
        .accesskit_node_builder(response.id, |node| node.set_expanded(is_open));
    let ink = if is_open || response.hovered() || response.has_focus() {
        ui.visuals().strong_text_color()
    } else {
        ui.visuals().weak_text_color()
    };
    let font = egui::TextStyle::Body.resolve(ui.style());
    let painter = ui.painter();
    painter.text(rect.left_center(), Align2::LEFT_CENTER, title, font, ink);
    let font = fonts::icons(15.0);
    painter.text(
        rect.right_center(),
        Align2::RIGHT_CENTER,
        caret(is_open),
        font,
        ink,
    );
    response
}

fn caret(is_open: bool) -> &'static str {
    if is_open {
        icons::CARET_UP
    } else {
        icons::CARET_DOWN
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Fold {
    #[default]
    Closed,
    Open,
    /// It has been searched for, and is yet to be scrolled to.
    Sought,
}

/// A part of a panel that starts folded away.
pub fn section(ui: &mut Ui, title: &str, add: impl FnOnce(&mut Ui)) {
    memory::remembering(&ui.ctx().clone(), ("section", title), |state: &mut Fold| {
        let line = fold(ui, title, *state != Fold::Closed);
        let was_closed = *state == Fold::Closed;
        *state = match *state {
            Fold::Closed if line.clicked() => Fold::Open,
            Fold::Open if line.clicked() => Fold::Closed,
            Fold::Sought if !ui.is_sizing_pass() => {
                line.scroll_to_me(Some(egui::Align::Min));
                Fold::Open
            }
            same => same,
        };
        if *state != Fold::Closed {
            let body = ui.push_id(title, add).response;
            // Below the foot of its card, it would seem not to have opened.
            if was_closed {
                let at_once = egui::style::ScrollAnimation::none();
                ui.scroll_to_rect_animation(line.rect.union(body.rect), None, at_once);
            }
            ui.separator();
        }
    });
}

/// Opens a section, and brings it into view when it is next shown.
pub fn unfold(context: &egui::Context, title: &str) {
    memory::remembering(context, ("section", title), |state| *state = Fold::Sought);
}

/// Makes the buttons that follow look like the lines of a menu.
pub fn as_list(ui: &mut Ui) {
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.visuals_mut().widgets.inactive.weak_bg_fill = Color32::TRANSPARENT;
}

/// The list that a button brings up. It scrolls if the screen is too short for it.
pub fn list_from(button: &Response, add: impl FnOnce(&mut Ui)) {
    let height = button.ctx.content_rect().height() - 4.0 * form::MARGIN;
    egui::Popup::menu(button)
        .style(egui::style::StyleModifier::default())
        .show(|ui| {
            as_list(ui);
            egui::ScrollArea::vertical()
                .max_height(height)
                .show(ui, add);
        });
}

/// Scrolls the card around a control that has taken a finger's drag.
pub fn scroll_with_drag(ui: &Ui, control: &Response) {
    let by = vec2(0.0, control.drag_delta().y);
    ui.scroll_with_delta_animation(by, egui::style::ScrollAnimation::none());
}

/// A line of text after an icon.
pub fn marked(ui: &mut Ui, mark: RichText, text: impl Into<RichText>) {
    ui.horizontal_top(|ui| {
        ui.label(mark);
        ui.add(egui::Label::new(text.into()).wrap());
    });
}

/// Labels side by side, in rows that are no higher than their text. One breaks only if it is longer than a row.
pub fn in_rows(ui: &mut Ui, labels: Vec<egui::WidgetText>) {
    let width = ui.available_width();
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 0.0;
        ui.spacing_mut().item_spacing = vec2(12.0, 3.0);
        ui.horizontal_wrapped(|ui| {
            for label in labels {
                let wrap = Some(egui::TextWrapMode::Wrap);
                let text = label.into_galley(ui, wrap, width, egui::TextStyle::Body);
                ui.label(text);
            }
        });
    });
}

pub fn choice_row<T: Copy + PartialEq + Display>(
    ui: &mut Ui,
    label: &str,
    explanation: &str,
    value: &mut T,
    choices: &[T],
) {
    row(ui, label, explanation, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 8.0;
        for &choice in choices {
            ui.choice_of(value, choice, choice.to_string())
                .on_hover_text(explanation);
        }
    });
}

pub fn note(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.label(RichText::new(text).small().weak())
}

/// Text on the board, on a pill that takes no clicks.
pub fn pill(
    painter: &egui::Painter,
    middle: egui::Pos2,
    text: Arc<egui::Galley>,
    colours: Colours,
) {
    painter.rect_filled(pill_area(middle, &text), 16.0, theme::colour(colours.panel));
    painter.galley(middle - text.size() / 2.0, text, theme::colour(colours.ink));
}

pub fn pill_area(middle: egui::Pos2, text: &egui::Galley) -> egui::Rect {
    egui::Rect::from_center_size(middle, text.size()).expand2(vec2(12.0, 5.0))
}

/// The nearest middle to `wanted` at which a pill of this text stays in `room`, as far as it can.
pub fn pill_within(room: egui::Rect, text: &egui::Galley, wanted: egui::Pos2) -> egui::Pos2 {
    let half = text.size() / 2.0 + vec2(14.0, 6.0);
    wanted.min(room.max - half).max(room.min + half)
}

/// An icon on the board, on a disc with a coloured rim.
pub fn token(
    painter: &egui::Painter,
    disc: egui::Rect,
    glyph: &str,
    rim: egui::Color32,
    colours: Colours,
) {
    let radius = disc.width() / 2.0;
    painter.circle(
        disc.center(),
        radius,
        theme::colour(colours.panel),
        (2.0, rim),
    );
    painter.text(
        disc.center(),
        egui::Align2::CENTER_CENTER,
        glyph,
        fonts::icons(1.25 * radius),
        theme::colour(colours.ink),
    );
}

/// Scrolls a card back to its top whenever it turns to another subject.
pub fn start_at_top(ui: &Ui, subject: impl std::hash::Hash + std::fmt::Debug) {
    let subject = Some(egui::Id::new(subject));
    let last = memory::remembering(ui.ctx(), "the card's subject", |last| {
        std::mem::replace(last, subject)
    });
    if last != subject {
        let top = ui.min_rect().with_max_y(ui.min_rect().top());
        ui.scroll_to_rect_animation(
            top,
            Some(egui::Align::TOP),
            egui::style::ScrollAnimation::none(),
        );
    }
}

/// A button that stands out.
pub fn main_button<'a>(ui: &Ui, text: &'a str) -> Button<'a> {
    let text = RichText::new(text).font(fonts::bold(13.5));
    Button::new(text.color(theme::on_accent(ui))).fill(theme::accent(ui))
}

/// A button of this size, with its label in the middle.
pub fn centred(button: Button<'_>, size: egui::Vec2) -> impl egui::Widget {
    move |ui: &mut Ui| ui.add_sized(size, button)
}

pub fn image(frame: &Frame) -> egui::ColorImage {
    let size = [
        frame.viewport().width as usize,
        frame.viewport().height as usize,
    ];
    egui::ColorImage::from_rgba_premultiplied(size, frame.pixels().as_flattened())
}
