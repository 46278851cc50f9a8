//! The few widgets that the panels share.

use std::{fmt::Display, sync::Arc};

use bevy_egui::egui::{
    self, Align2, Button, Color32, Response, RichText, Sense, Ui, emath::Numeric, vec2,
};

use super::{fonts, form::Form, icons, memory, theme};
use crate::{
    paint::{Colours, Frame},
    words::grouped,
};

const LABEL_WIDTH: f32 = 94.0;

/// Lets widgets edit a copy of a value, and gives that back if it has changed.
pub fn edited<T: Clone + PartialEq>(value: &T, edit: impl FnOnce(&mut T)) -> Option<T> {
    let mut copy = value.clone();
    edit(&mut copy);
    (copy != *value).then_some(copy)
}

/// A labelled row of a settings list. The label carries the explanation.
pub fn row<R>(ui: &mut Ui, label: &str, explanation: &str, add: impl FnOnce(&mut Ui) -> R) -> R {
    let row = ui.horizontal(|ui| {
        let left = ui.cursor().left();
        ui.weak(label).on_hover_text(explanation);
        ui.add_space((left + LABEL_WIDTH - ui.cursor().left()).max(0.0));
        ui.horizontal_wrapped(add).inner
    });
    row.inner
}

/// A number that may be negative, with its thousands set apart.
pub fn whole(number: i64) -> String {
    let sign = if number < 0 { "-" } else { "" };
    format!("{sign}{}", grouped(number.unsigned_abs()))
}

/// A field for a whole number, written as everywhere else.
pub fn number<N: Numeric>(value: &mut N) -> egui::DragValue<'_> {
    egui::DragValue::new(value)
        .custom_formatter(|value, _| whole(value as i64))
        .custom_parser(|text| text.replace([',', ' '], "").parse().ok())
}

/// A field for a line of text, as tall as a button.
pub fn text_field<'a>(ui: &Ui, text: &'a mut String) -> egui::TextEdit<'a> {
    let line = ui.text_style_height(&egui::TextStyle::Body);
    let padding = (ui.spacing().interact_size.y - line) / 2.0;
    egui::TextEdit::singleline(text).margin(egui::Margin::symmetric(8, padding as i8))
}

/// A line that folds something away or out, with a caret at its end.
pub fn fold(ui: &mut Ui, title: &str, is_open: &mut bool) {
    let size = vec2(ui.available_width(), ui.spacing().interact_size.y);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    *is_open ^= response.clicked();
    response.widget_info(|| {
        egui::WidgetInfo::selected(egui::WidgetType::CollapsingHeader, true, *is_open, title)
    });
    let ink = if *is_open || response.hovered() || response.has_focus() {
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
        caret(*is_open),
        font,
        ink,
    );
}

pub fn caret(is_open: bool) -> &'static str {
    if is_open {
        icons::CARET_UP
    } else {
        icons::CARET_DOWN
    }
}

/// A part of a panel that starts folded away.
pub fn section(ui: &mut Ui, title: &str, add: impl FnOnce(&mut Ui)) {
    memory::remembering(&ui.ctx().clone(), ("section", title), |is_open| {
        fold(ui, title, is_open);
        if *is_open {
            ui.push_id(title, add);
            ui.separator();
        }
    });
}

/// Makes the buttons that follow look like the lines of a menu.
pub fn as_list(ui: &mut Ui) {
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.visuals_mut().widgets.inactive.weak_bg_fill = Color32::TRANSPARENT;
}

/// A line of text after an icon.
pub fn marked(ui: &mut Ui, mark: RichText, text: impl Into<RichText>) {
    ui.horizontal_top(|ui| {
        ui.label(mark);
        ui.add(egui::Label::new(text.into()).wrap());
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
            ui.selectable_value(value, choice, choice.to_string())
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
    let rect = egui::Rect::from_center_size(middle, text.size());
    painter.rect_filled(
        rect.expand2(vec2(12.0, 5.0)),
        16.0,
        theme::colour(colours.panel),
    );
    painter.galley(rect.min, text, theme::colour(colours.ink));
}

/// A button that stands out.
pub fn main_button<'a>(ui: &Ui, text: &'a str) -> Button<'a> {
    let text = RichText::new(text).font(fonts::bold(13.5));
    Button::new(text.color(theme::on_accent(ui))).fill(theme::accent(ui))
}

/// A floating window that fits the screen, however small that is.
pub fn window<'a>(context: &egui::Context, title: &'a str, width: f32) -> egui::Window<'a> {
    let room = context.content_rect().width() - 12.0;
    let (corner, width) = match Form::of(context) {
        Form::Wide => ([144.0, 74.0], width.min(room)),
        Form::Narrow => ([6.0, 68.0], room.max(100.0)),
    };
    egui::Window::new(title)
        .collapsible(false)
        .resizable(false)
        .default_pos(corner)
        .default_width(width)
        .min_width(width)
        .max_width(width)
}

/// Scrolls the inside of a window that would be taller than the screen.
pub fn scrolled(ui: &mut Ui, reserved: f32, add: impl FnOnce(&mut Ui)) {
    let height = (ui.ctx().content_rect().height() - reserved).max(80.0);
    egui::ScrollArea::vertical()
        .max_height(height)
        .min_scrolled_height(height)
        .auto_shrink([false, true])
        .show(ui, add);
}

pub fn image(frame: &Frame) -> egui::ColorImage {
    let size = [
        frame.viewport().width as usize,
        frame.viewport().height as usize,
    ];
    egui::ColorImage::from_rgba_premultiplied(size, frame.pixels().as_flattened())
}
