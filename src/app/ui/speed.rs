//! The button that shows the speed, and the speeds to choose from.

use bevy_egui::egui::{self, Button, Popup, Ui, vec2};

use super::{
    form, icon_button,
    overlay::{Overlay, explain},
    theme::colour,
    widgets,
};
use crate::{
    app::{
        command::{HistoryCommand, Pane, PaneCommand, PlaybackCommand},
        simulation::{LEAP_EXPONENTS, Playback, SPEEDS},
    },
    words::grouped,
};

/// The powers of two that the menu offers.
const LEAP_CHOICES: [i32; 6] = [14, 17, 20, 25, 30, 40];
const LIST_WIDTH: f32 = 256.0;

/// From a million on, it is the power of two that has been reached.
fn rate_text(rate: f64) -> String {
    let exponent = rate.log2().floor() as i32;
    match rate {
        f64::INFINITY => "Max".to_owned(),
        ..10.0 => format!("{} / s", (rate * 10.0).round() / 10.0),
        _ if exponent >= *LEAP_EXPONENTS.start() && (rate >= 1e6 || rate.log2().fract() == 0.0) => {
            format!("2{} / s", raised(exponent))
        }
        _ => format!("{} / s", grouped(rate as u64)),
    }
}

fn raised(exponent: i32) -> String {
    const DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    exponent
        .to_string()
        .chars()
        .filter_map(|digit| Some(DIGITS[digit.to_digit(10)? as usize]))
        .collect()
}

/// It shows the speed that is reached, in the accent if that is less than was asked.
pub fn button(ui: &mut Ui, overlay: &Overlay) {
    let playback: &Playback = overlay.get();
    let command = PlaybackCommand::SetSpeed(playback.speed());
    let text = match playback.slower_rate() {
        Some(rate) => egui::RichText::new(rate_text(rate)).color(colour(overlay.colours().accent)),
        None => egui::RichText::new(rate_text(playback.speed())),
    };
    let button = Button::new(text)
        .frame_when_inactive(false)
        .corner_radius(9)
        .min_size(vec2(60.0, icon_button::side(ui)));
    let button = ui.add(button);
    button.widget_info(|| {
        egui::WidgetInfo::labeled(egui::WidgetType::Button, true, command.help().label)
    });
    let button = explain(button, command);
    if !form::is_small(ui.ctx()) {
        Popup::menu(&button)
            .align(egui::RectAlign::TOP_END)
            .gap(12.0)
            .show(|ui| {
                ui.set_width(LIST_WIDTH);
                choices(ui, overlay)
            });
    } else if button.clicked() {
        overlay.send(PaneCommand::Toggle(Pane::Speed));
    }
}

fn speed_buttons(ui: &mut Ui, overlay: &Overlay, speeds: &[f64]) {
    let now = overlay.get::<Playback>().speed();
    let count = if ui.available_width() > LIST_WIDTH {
        4
    } else {
        3
    };
    for row in speeds.chunks(count) {
        ui.columns(count, |columns| {
            for (column, &speed) in columns.iter_mut().zip(row) {
                let button = Button::selectable(speed == now, rate_text(speed));
                column.vertical_centered_justified(|ui| {
                    overlay.control(ui, button, PlaybackCommand::SetSpeed(speed))
                });
            }
        });
    }
}

pub fn choices(ui: &mut Ui, overlay: &Overlay) {
    ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
    ui.spacing_mut().button_padding.x = 0.0;
    // The bar of a small screen has no room for these.
    if form::is_small(ui.ctx()) {
        ui.columns_const(|[left, right]| {
            left.vertical_centered_justified(|ui| {
                overlay.control(ui, Button::new("One step back"), HistoryCommand::StepBack)
            });
            right.vertical_centered_justified(|ui| {
                overlay.control(ui, Button::new("One step on"), PlaybackCommand::Step)
            });
        });
        ui.separator();
    }
    speed_buttons(ui, overlay, &SPEEDS);
    if overlay.mode().is_free_play() {
        ui.separator();
        let can_leap = overlay.get::<Playback>().can_leap;
        widgets::note(
            ui,
            match (can_leap, form::has_finger(ui.ctx())) {
                (true, false) => "Leaps. Faster (+) doubles them.",
                (true, true) => "Leaps",
                (false, _) => "Leaps need a polarization of 0.",
            },
        );
        ui.add_enabled_ui(can_leap, |ui| {
            speed_buttons(
                ui,
                overlay,
                &LEAP_CHOICES.map(|exponent| 2f64.powi(exponent)),
            )
        });
    }
}
