//! The few widgets that the panels share.

use std::fmt::Display;

use bevy_egui::egui::{self, Button, Response, RichText, Ui};

use crate::{paint::Frame, sim::Probability};

const LABEL_WIDTH: f32 = 88.0;

/// Lets widgets edit a copy of a value, and gives that back if it has changed.
pub fn edited<T: Clone + PartialEq>(value: &T, edit: impl FnOnce(&mut T)) -> Option<T> {
    let mut copy = value.clone();
    edit(&mut copy);
    (copy != *value).then_some(copy)
}

/// What only one panel cares about, such as half-typed text, is kept by egui between frames.
pub fn remembering<T: Clone + Default + Send + Sync + 'static, R>(
    context: &egui::Context,
    name: impl std::hash::Hash + std::fmt::Debug,
    with: impl FnOnce(&mut T) -> R,
) -> R {
    let id = egui::Id::new(name);
    let mut memory = context
        .data_mut(|data| data.remove_temp(id))
        .unwrap_or_default();
    let result = with(&mut memory);
    context.data_mut(|data| data.insert_temp(id, memory));
    result
}

/// A labelled row of a settings list. The label carries the explanation.
pub fn row<R>(ui: &mut Ui, label: &str, explanation: &str, add: impl FnOnce(&mut Ui) -> R) -> R {
    let row = ui.horizontal(|ui| {
        let left = ui.cursor().left();
        ui.label(label).on_hover_text(explanation);
        ui.add_space((left + LABEL_WIDTH - ui.cursor().left()).max(0.0));
        add(ui)
    });
    row.inner
}

pub fn chance_row(ui: &mut Ui, label: &str, explanation: &str, chance: &mut Probability) {
    row(ui, label, explanation, |ui| {
        let mut value = chance.get();
        let slider = egui::Slider::new(&mut value, 0.0..=1.0)
            .clamping(egui::SliderClamping::Edits)
            .min_decimals(2)
            .max_decimals(3)
            .step_by(0.01);
        let response = ui.add(slider).on_hover_text(explanation);
        response.widget_info(|| egui::WidgetInfo::slider(ui.is_enabled(), value, label));
        if response.changed() {
            *chance = Probability::clamped(value);
        }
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
        for &choice in choices {
            ui.selectable_value(value, choice, choice.to_string())
                .on_hover_text(explanation);
        }
    });
}

pub fn note(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.label(RichText::new(text).small().weak())
}

/// A button that stands out.
pub fn main_button<'a>(ui: &Ui, text: &'a str) -> Button<'a> {
    Button::new(text).fill(ui.visuals().selection.bg_fill)
}

/// A floating window that fits the screen, however small that is.
pub fn window<'a>(context: &egui::Context, title: &'a str, width: f32) -> egui::Window<'a> {
    let width = width.min(context.content_rect().width() - 40.0).max(100.0);
    egui::Window::new(title)
        .collapsible(false)
        .resizable(false)
        .default_pos([14.0, 84.0])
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
