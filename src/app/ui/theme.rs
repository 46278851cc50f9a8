//! The overlay's colours and sizes, and the few widgets that its parts share.

use std::fmt::Display;

use bevy_egui::egui::{
    self, Color32, CornerRadius, FontId, Response, RichText, Stroke, TextStyle, Ui, vec2,
};

use super::State;
use crate::{
    paint::{Colours, Frame, Palette, Rgb},
    sim::Probability,
};

pub const SIDEBAR_WIDTH: f32 = 292.0;
/// What the overlay needs, in points.
const MIN_ROOM: egui::Vec2 = vec2(790.0, 520.0);
const SMALLEST_ZOOM: f32 = 0.4;
pub const ZOOMS: std::ops::RangeInclusive<f32> = 0.75..=3.0;

#[derive(Default)]
pub struct Theme {
    applied: Option<Palette>,
    zoom: f32,
}

pub fn colour(Rgb([red, green, blue]): Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

fn style(style: &mut egui::Style, palette: Palette) {
    let colours = palette.colours();
    let tint = |share| colour(colours.panel.towards(colours.ink, share));
    let visuals = &mut style.visuals;
    *visuals = if palette == Palette::Paper {
        egui::Visuals::light()
    } else {
        egui::Visuals::dark()
    };
    (
        visuals.panel_fill,
        visuals.window_fill,
        visuals.extreme_bg_color,
    ) = (tint(0.0), tint(0.03), colour(colours.backdrop));
    (visuals.window_stroke, visuals.weak_text_color) =
        (Stroke::new(1.0, tint(0.18)), Some(tint(0.62)));
    (visuals.window_corner_radius, visuals.menu_corner_radius) =
        (CornerRadius::same(10), CornerRadius::same(8));
    visuals.selection.bg_fill = colour(colours.panel.towards(colours.blue, 0.38));
    visuals.selection.stroke = Stroke::new(1.0, tint(1.0));
    (visuals.slider_trailing_fill, visuals.indent_has_left_vline) = (true, false);
    let widgets = &mut visuals.widgets;
    let states = [
        (&mut widgets.noninteractive, 0.03),
        (&mut widgets.inactive, 0.09),
        (&mut widgets.open, 0.12),
        (&mut widgets.hovered, 0.17),
        (&mut widgets.active, 0.24),
    ];
    for (widget, share) in states {
        (widget.bg_fill, widget.weak_bg_fill, widget.corner_radius) =
            (tint(share + 0.04), tint(share), CornerRadius::same(5));
        (widget.fg_stroke.color, widget.bg_stroke.color) =
            (tint(0.86 + share / 2.0), tint(share + 0.07));
    }
    let spacing = &mut style.spacing;
    (
        spacing.item_spacing,
        spacing.button_padding,
        spacing.interact_size.y,
    ) = (vec2(6.0, 6.0), vec2(8.0, 3.0), 22.0);
    (spacing.slider_width, spacing.indent, spacing.tooltip_width) = (112.0, 12.0, 300.0);
    for (text, size) in [
        (TextStyle::Body, 14.0),
        (TextStyle::Button, 14.0),
        (TextStyle::Small, 12.0),
        (TextStyle::Heading, 19.0),
    ] {
        style.text_styles.insert(text, FontId::proportional(size));
    }
    style.drag_value_text_style = TextStyle::Button;
    style.interaction.selectable_labels = false;
}

impl State {
    pub(super) fn colours(&self) -> Colours {
        self.preferences.look.colours()
    }

    pub(super) fn apply_theme(&mut self, ui: &mut Ui) {
        let (context, palette) = (ui.ctx().clone(), self.preferences.look.palette);
        let before = self.theme.applied.replace(palette);
        // The keys and the menu change egui's zoom. The player's wish is kept, but the overlay never outgrows the window.
        let current = context.zoom_factor();
        if before.is_some() && current != self.theme.zoom {
            self.preferences.zoom = current;
        }
        self.preferences.zoom = self.preferences.zoom.max(*ZOOMS.start()).min(*ZOOMS.end());
        let room = (context.content_rect().size() * current / MIN_ROOM).min_elem();
        self.theme.zoom = self
            .preferences
            .zoom
            .min(((room * 20.0 + 0.01).floor() / 20.0).max(SMALLEST_ZOOM));
        if self.theme.zoom != current {
            context.set_zoom_factor(self.theme.zoom);
        }
        if before != Some(palette) {
            context.all_styles_mut(|styles| style(styles, palette));
            ui.reset_style();
        }
    }
}

/// A labelled row of a settings list. The label carries the explanation.
pub fn row<R>(ui: &mut Ui, label: &str, explanation: &str, add: impl FnOnce(&mut Ui) -> R) -> R {
    let row = ui.horizontal(|ui| {
        let left = ui.cursor().left();
        ui.label(label).on_hover_text(explanation);
        ui.add_space((left + 88.0 - ui.cursor().left()).max(0.0));
        add(ui)
    });
    row.inner
}

pub fn chance_row(
    ui: &mut Ui,
    label: &str,
    explanation: &str,
    chance: &mut Probability,
) -> Response {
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
        response
    })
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
pub fn main_button(ui: &mut Ui, text: &str) -> Response {
    ui.add(egui::Button::new(text).fill(ui.visuals().selection.bg_fill))
}

/// A floating window that fits the screen, however small that is.
pub fn window<'a>(context: &egui::Context, title: &'a str, width: f32) -> egui::Window<'a> {
    let screen = context.content_rect();
    let width = width.min(screen.width() - 40.0).max(100.0);
    let window = egui::Window::new(title)
        .collapsible(false)
        .resizable(false)
        .default_pos([14.0, 84.0]);
    window
        .default_width(width)
        .min_width(width)
        .max_width(width)
}

/// Scrolls the inside of a window that would be taller than the screen.
pub fn scrolled<R>(ui: &mut Ui, reserved: f32, add: impl FnOnce(&mut Ui) -> R) -> R {
    let height = (ui.ctx().content_rect().height() - reserved).max(80.0);
    egui::ScrollArea::vertical()
        .max_height(height)
        .min_scrolled_height(height)
        .auto_shrink([false, true])
        .show(ui, add)
        .inner
}

pub fn image(frame: &Frame) -> egui::ColorImage {
    let size = [frame.viewport().width, frame.viewport().height].map(|side| side as usize);
    egui::ColorImage::from_rgba_premultiplied(size, frame.pixels().as_flattened())
}

/// A line of text on a dark pill, which takes no clicks.
pub fn pill(painter: &egui::Painter, centre: egui::Pos2, text: &str, colours: Colours, ink: Rgb) {
    let galley = painter.layout(
        text.to_owned(),
        FontId::proportional(16.0),
        colour(ink),
        painter.clip_rect().width() - 40.0,
    );
    let rect = egui::Rect::from_center_size(centre, galley.size());
    painter.rect_filled(rect.expand2(vec2(14.0, 7.0)), 16.0, colour(colours.panel));
    painter.galley(rect.min, galley, colour(ink));
}
