//! A slider with its name and value above it, and the thin bars that it shares its look with.

use std::ops::RangeInclusive;

use bevy_egui::egui::{
    Align, Align2, Color32, Direction, DragValue, Layout, Rect, Response, Slider, SliderClamping,
    TextStyle, Ui, UiBuilder, WidgetInfo,
    emath::{Numeric, round_to_decimals},
    pos2,
    response::Flags,
    style::HandleShape,
    vec2,
};

use super::{form, memory, numbers, theme, widgets};
use crate::sim::Probability;

const KNOB_RADIUS: f32 = 6.5;
const TRACK_HEIGHT: f32 = 5.0;
const TEXT_HEIGHT: f32 = 20.0;
const VALUE_WIDTH: f32 = 52.0;
/// A narrower dial has no room for a field that a finger can hit, and only shows its value.
const ROOM_FOR_LARGE_FIELD: f32 = 200.0;
const LEAST_STROKE: f32 = 6.0;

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

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stroke {
    Across,
    Down,
}

/// A finger that lands on a slider may be about to scroll its card. It slides only once it moves across, or lifts.
fn is_meant(ui: &Ui, slider: &Response) -> bool {
    if !form::has_finger(ui.ctx()) || !(slider.dragged() || slider.drag_stopped()) {
        return true;
    }
    let moved = slider.total_drag_delta().unwrap_or_default().abs();
    let stroke = memory::remembering(
        ui.ctx(),
        "stroke on a slider",
        |stroke: &mut Option<Stroke>| {
            if stroke.is_none() && moved.length() > LEAST_STROKE {
                *stroke = Some(if moved.x > moved.y {
                    Stroke::Across
                } else {
                    Stroke::Down
                });
            }
            if slider.drag_stopped() {
                stroke.take()
            } else {
                *stroke
            }
        },
    );
    if stroke == Some(Stroke::Down) {
        widgets::scroll_with_drag(ui, slider);
    }
    stroke.map_or(slider.drag_stopped(), |stroke| stroke == Stroke::Across)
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
    let mut slid = *value;
    let slider = Slider::new(&mut slid, range)
        .show_value(false)
        .clamping(SliderClamping::Edits)
        .step_by(step)
        .max_decimals(2)
        .handle_shape(HandleShape::Rect { aspect_ratio });
    let mut response = unseen.add(slider);
    // egui misses a click that begins and ends within one frame.
    let is_quick_click =
        ui.input(|input| input.pointer.primary_pressed() && input.pointer.primary_clicked());
    if let Some(position) = response
        .hover_pos()
        .filter(|_| is_quick_click && response.enabled())
    {
        let share = (position.x - rect.left() - KNOB_RADIUS) / (rect.width() - 2.0 * KNOB_RADIUS);
        let steps = (f64::from(share.clamp(0.0, 1.0)) * (most - least) / step).round();
        *value = N::from_f64(round_to_decimals(least + steps * step, 2).min(most));
        response.mark_changed();
    } else if is_meant(ui, &response) {
        *value = slid;
    } else {
        response.flags.remove(Flags::CHANGED);
    }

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
    /// Lays out the name, and gives the room of the slider and of the value.
    fn heading(&self, ui: &mut Ui) -> (Rect, ValuePlace) {
        let height = ui.spacing().interact_size.y.max(2.0 * TEXT_HEIGHT);
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), height));
        let line = rect.with_max_y(rect.top() + TEXT_HEIGHT);
        let font = TextStyle::Body.resolve(ui.style());
        let anchor = Align2::LEFT_CENTER;
        let ink = ui.visuals().text_color();
        ui.painter()
            .text(line.left_center(), anchor, self.label, font, ink);
        let right = rect.right() - VALUE_WIDTH;
        if !form::has_large_targets(ui.ctx()) {
            (
                rect.with_min_y(line.bottom()),
                ValuePlace::Above(line.with_min_x(right)),
            )
        } else if rect.width() >= ROOM_FOR_LARGE_FIELD {
            (
                rect.with_max_x(right - 8.0),
                ValuePlace::Beside(rect.with_min_x(right)),
            )
        } else {
            (rect, ValuePlace::Within(line.with_min_x(right)))
        }
    }

    fn describe(&self, ui: &Ui, slider: Response, value: f64) {
        slider.widget_info(|| WidgetInfo::slider(ui.is_enabled(), value, self.label));
        if !self.explanation.is_empty() {
            slider.on_hover_text(self.explanation);
        }
    }

    pub fn chance(self, ui: &mut Ui, chance: &mut Probability) {
        let (whole, place) = self.heading(ui);
        let mut value = chance.get();
        let slider = slide(ui, whole, &mut value, 0.0..=1.0, 0.01);
        let text = chance_text(value);
        let field = numbers::decimal(&mut value)
            .range(0.0..=1.0)
            .speed(0.005)
            .max_decimals(3)
            .custom_formatter(|value, _| chance_text(value));
        if value_field(ui, place, field, text) || slider.changed() {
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
        let (whole, place) = self.heading(ui);
        let slider = slide(ui, whole, &mut amount, range.clone(), 0.1);
        let text = format!("{amount:.1}{unit}");
        let field = numbers::decimal(&mut amount)
            .range(range)
            .clamp_existing_to_range(false)
            .speed(0.02)
            .fixed_decimals(1)
            .suffix(unit);
        let is_changed = value_field(ui, place, field, text) || slider.changed();
        self.describe(ui, slider, amount);
        is_changed.then_some(amount)
    }

    /// Gives the new percentage, if the player has changed it.
    pub fn percent(self, ui: &mut Ui, mut percent: u32, most: u32) -> Option<u32> {
        let (whole, place) = self.heading(ui);
        let slider = slide(ui, whole, &mut percent, 0..=most, 1.0);
        let text = format!("{percent}%");
        let field = numbers::whole(&mut percent)
            .range(0..=most)
            .clamp_existing_to_range(false)
            .speed(0.2)
            .suffix("%");
        let is_changed = value_field(ui, place, field, text) || slider.changed();
        self.describe(ui, slider, percent.into());
        is_changed.then_some(percent)
    }

    /// The slider reaches to `most`, and what is typed to `limit`.
    pub fn count(self, ui: &mut Ui, count: &mut u32, most: u32, limit: u32) {
        self.count_within(ui, count, 0..=most, limit);
    }

    pub fn count_within(
        self,
        ui: &mut Ui,
        count: &mut u32,
        range: RangeInclusive<u32>,
        limit: u32,
    ) {
        let (whole, place) = self.heading(ui);
        let typed = *range.start()..=limit;
        let slider = slide(ui, whole, count, range, 1.0);
        let text = numbers::with_sign((*count).into());
        let field = numbers::whole(count).range(typed).speed(0.2);
        value_field(ui, place, field, text);
        self.describe(ui, slider, f64::from(*count));
    }
}

/// Where a dial's value stands, from its slider.
#[derive(Clone, Copy)]
enum ValuePlace {
    /// It looks like a label until it is pointed at.
    Above(Rect),
    Beside(Rect),
    /// It is only shown, and the slider takes the finger.
    Within(Rect),
}

/// Tells whether the value was changed. `text` is the value as the field writes it.
fn value_field(ui: &mut Ui, place: ValuePlace, field: DragValue<'_>, text: String) -> bool {
    let (rect, layout) = match place {
        ValuePlace::Above(rect) => (rect, Layout::right_to_left(Align::Center)),
        ValuePlace::Beside(rect) => (rect, Layout::centered_and_justified(Direction::LeftToRight)),
        ValuePlace::Within(rect) => {
            let font = TextStyle::Body.resolve(ui.style());
            ui.painter().text(
                rect.right_center(),
                Align2::RIGHT_CENTER,
                text,
                font,
                ui.visuals().text_color(),
            );
            return false;
        }
    };
    let mut ui = ui.new_child(UiBuilder::new().max_rect(rect).layout(layout));
    ui.spacing_mut().button_padding = vec2(2.0, 0.0);
    if matches!(place, ValuePlace::Above(_)) {
        ui.spacing_mut().interact_size = vec2(0.0, rect.height());
        ui.visuals_mut().widgets.inactive.weak_bg_fill = Color32::TRANSPARENT;
    }
    numbers::add(&mut ui, field).changed()
}

fn chance_text(chance: f64) -> String {
    let text = format!("{chance:.3}");
    text.strip_suffix('0').unwrap_or(&text).to_owned()
}
