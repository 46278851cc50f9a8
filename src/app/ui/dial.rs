//! A slider with its name and value above it, and the thin bars that it shares its look with.

use std::ops::RangeInclusive;

use bevy_egui::egui::{
    Align, Align2, Color32, DragValue, Layout, Rect, Response, Slider, SliderClamping, TextStyle,
    Ui, UiBuilder, WidgetInfo, emath::Numeric, pos2, style::HandleShape, vec2,
};

use super::{theme, widgets};
use crate::sim::Probability;

const KNOB_RADIUS: f32 = 6.5;
const TRACK_HEIGHT: f32 = 5.0;
const TEXT_HEIGHT: f32 = 20.0;
const VALUE_WIDTH: f32 = 52.0;

/// A bar that is filled so far, across the middle of `rect`.
pub fn paint_track(ui: &Ui, rect: Rect, share: f32) {
    let track = Rect::from_center_size(rect.center(), vec2(rect.width(), TRACK_HEIGHT));
    let filled = track.with_max_x(track.left() + track.width() * share.clamp(0.0, 1.0));
    ui.painter()
        .rect_filled(track, 3.0, ui.visuals().widgets.inactive.bg_fill);
    if share > 0.0 {
        ui.painter().rect_filled(filled, 3.0, theme::accent(ui));
    }
}

pub fn progress(ui: &mut Ui, share: f32) {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), TRACK_HEIGHT));
    paint_track(ui, rect, share);
}

/// egui's slider takes the pointer and the keys anywhere in `rect`, unseen. Ours is painted along its foot.
fn slide<N: Numeric>(
    ui: &mut Ui,
    rect: Rect,
    value: &mut N,
    range: RangeInclusive<N>,
    step: f64,
) -> Response {
    let least = range.start().to_f64();
    let most = range.end().to_f64();
    let mut unseen = ui.new_child(UiBuilder::new().max_rect(rect));
    unseen.set_opacity(0.0);
    unseen.spacing_mut().slider_width = rect.width();
    unseen.spacing_mut().interact_size.y = rect.height();
    // This makes its travel the same as our knob's.
    let aspect_ratio = KNOB_RADIUS / (rect.height() / 2.5);
    let slider = Slider::new(value, range)
        .show_value(false)
        .clamping(SliderClamping::Edits)
        .step_by(step)
        .max_decimals(2)
        .handle_shape(HandleShape::Rect { aspect_ratio });
    let response = unseen.add(slider);

    let share = ((value.to_f64() - least) / (most - least)).clamp(0.0, 1.0) as f32;
    let foot = rect.with_min_y(rect.bottom() - TEXT_HEIGHT);
    let x = rect.left() + KNOB_RADIUS + share * (rect.width() - 2.0 * KNOB_RADIUS);
    paint_track(ui, foot, (x - rect.left()) / rect.width());
    let is_held = response.hovered() || response.dragged() || response.has_focus();
    let knob = pos2(x, foot.center().y);
    if is_held {
        let halo = theme::accent(ui).gamma_multiply(0.25);
        ui.painter().circle_filled(knob, KNOB_RADIUS + 3.0, halo);
    }
    ui.painter()
        .circle_filled(knob, KNOB_RADIUS, theme::accent(ui));
    response
}

pub struct Dial<'a> {
    pub label: &'a str,
    pub explanation: &'a str,
}

impl Dial<'_> {
    /// Lays out the name, and gives the room of the whole and of the value.
    fn heading(&self, ui: &mut Ui) -> [Rect; 2] {
        let height = ui.spacing().interact_size.y.max(2.0 * TEXT_HEIGHT);
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), height));
        let line = rect.with_max_y(rect.top() + TEXT_HEIGHT);
        let font = TextStyle::Body.resolve(ui.style());
        let anchor = Align2::LEFT_CENTER;
        let ink = ui.visuals().text_color();
        ui.painter()
            .text(line.left_center(), anchor, self.label, font, ink);
        [rect, line.with_min_x(line.right() - VALUE_WIDTH)]
    }

    fn describe(&self, ui: &Ui, slider: Response, value: f64) {
        slider.widget_info(|| WidgetInfo::slider(ui.is_enabled(), value, self.label));
        slider.on_hover_text(self.explanation);
    }

    pub fn chance(self, ui: &mut Ui, chance: &mut Probability) {
        let [whole, place] = self.heading(ui);
        let mut value = chance.get();
        let slider = slide(ui, whole, &mut value, 0.0..=1.0, 0.01);
        let field = DragValue::new(&mut value)
            .range(0.0..=1.0)
            .speed(0.005)
            .max_decimals(3)
            .custom_formatter(|value, _| {
                let text = format!("{value:.3}");
                text.strip_suffix('0').unwrap_or(&text).to_owned()
            });
        if value_field(ui, place, field).changed() || slider.changed() {
            *chance = Probability::clamped(value);
        }
        self.describe(ui, slider, value);
    }

    /// Gives the new amount, if the player has changed it.
    pub fn amount(
        self,
        ui: &mut Ui,
        mut amount: f64,
        range: RangeInclusive<f64>,
        unit: &str,
    ) -> Option<f64> {
        let [whole, place] = self.heading(ui);
        let slider = slide(ui, whole, &mut amount, range.clone(), 0.1);
        let field = DragValue::new(&mut amount)
            .range(range)
            .clamp_existing_to_range(false)
            .speed(0.02)
            .fixed_decimals(1)
            .suffix(unit);
        let is_changed = value_field(ui, place, field).changed() || slider.changed();
        self.describe(ui, slider, amount);
        is_changed.then_some(amount)
    }

    /// The slider reaches to `most`, and what is typed to `limit`.
    pub fn count(self, ui: &mut Ui, count: &mut u32, most: u32, limit: u32) {
        let [whole, place] = self.heading(ui);
        let slider = slide(ui, whole, count, 0..=most, 1.0);
        let field = widgets::number(count).range(0..=limit).speed(0.2);
        value_field(ui, place, field);
        self.describe(ui, slider, f64::from(*count));
    }
}

/// It looks like a label until it is pointed at.
fn value_field(ui: &mut Ui, place: Rect, field: DragValue<'_>) -> Response {
    let builder = UiBuilder::new()
        .max_rect(place)
        .layout(Layout::right_to_left(Align::Center));
    let mut ui = ui.new_child(builder);
    ui.spacing_mut().interact_size = vec2(0.0, place.height());
    ui.spacing_mut().button_padding = vec2(2.0, 0.0);
    ui.visuals_mut().widgets.inactive.weak_bg_fill = Color32::TRANSPARENT;
    ui.add(field)
}
