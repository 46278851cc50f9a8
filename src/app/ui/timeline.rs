//! The bar along the bottom: play, pause, speed, and the whole run to scrub through.

use std::ops::{Range, RangeInclusive};

use bevy_egui::egui::{
    self, Align, Align2, Button, FontId, Layout, Mesh, PointerButton, Popup, Rangef, Rect, Sense,
    Ui, pos2, vec2,
};

use super::{
    fonts,
    form::Form,
    icon_button::{self, Emphasis, IconButton},
    icons, memory,
    overlay::{Overlay, explain},
    panels::Panels,
    theme::colour,
    widgets,
};
use crate::{
    app::{
        command::{HistoryCommand, PaneCommand, PlaybackCommand, RunCommand},
        simulation::{LEAP_EXPONENTS, Outcomes, Playback, SPEEDS},
    },
    words::grouped,
};

const GENERATION_WIDTH: f32 = 136.0;
/// A long number widens its label a letter at a time, so that the bar beside it does not tremble.
const LETTER_WIDTH: f32 = 7.6;
/// The powers of two that the menu offers.
const LEAP_CHOICES: [i32; 6] = [14, 17, 20, 25, 30, 40];

/// Generations along a bar.
#[derive(Clone, Copy)]
pub struct Scale {
    pub rect: Rect,
    pub first: u64,
    pub span: u64,
}

impl Scale {
    pub fn x(self, generation: u64) -> f32 {
        let along = generation.saturating_sub(self.first) as f64 / self.span as f64;
        self.rect.left() + along as f32 * self.rect.width()
    }

    pub fn generation(self, x: f32) -> u64 {
        let along = f64::from((x - self.rect.left()) / self.rect.width()).clamp(0.0, 1.0);
        self.first + (along * self.span as f64).round() as u64
    }
}

pub fn show(ui: &mut Ui, overlay: &Overlay) {
    ui.horizontal(|ui| {
        buttons(ui, overlay);
        if Form::of(ui.ctx()) == Form::Wide {
            let text = generation_text(overlay);
            let size = vec2(
                GENERATION_WIDTH.max(text.len() as f32 * LETTER_WIDTH),
                icon_button::side(ui),
            );
            ui.add_sized(size, egui::Label::new(text).truncate());
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            speed(ui, overlay);
            bar(ui, overlay);
        });
    });
}

fn generation_text(overlay: &Overlay) -> String {
    format!(
        "Generation {}",
        grouped(overlay.grid().world().generation())
    )
}

fn bar(ui: &mut Ui, overlay: &Overlay) {
    let size = vec2(ui.available_width(), icon_button::side(ui));
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
    let rect = rect.shrink(4.0);
    response.widget_info(|| {
        egui::WidgetInfo::labeled(
            egui::WidgetType::Other,
            true,
            HistoryCommand::Seek(0).help().label,
        )
    });
    let first = overlay.grid().start();
    let end = overlay.grid().end();
    let least_span = (Panels::of(overlay).least_span)(overlay);
    let scale = Scale {
        rect: rect.shrink2(vec2(4.0, 0.0)),
        first,
        span: (end - first).max(least_span),
    };
    let mut marked = None;
    if let Some(pointer) = response.interact_pointer_pos() {
        let generation = scale.generation(pointer.x).min(end);
        let origin = ui.input(|input| input.pointer.press_origin());
        let marks = ui.input(|input| {
            input.modifiers.shift || input.pointer.button_down(PointerButton::Secondary)
        });
        if marks && let Some(origin) = origin {
            let other = scale.generation(origin.x).min(end);
            marked = Some(generation.min(other)..generation.max(other));
            overlay.send(PlaybackCommand::Pause);
        } else if response.clicked() || origin.is_some() {
            overlay.send(HistoryCommand::Seek(generation));
        }
    }
    let last_marked: Option<Range<u64>> = memory::remembering(ui.ctx(), "marked", |last| {
        std::mem::replace(last, marked.clone())
    });
    if let Some(stretch) =
        last_marked.filter(|stretch| response.drag_stopped() && !stretch.is_empty())
    {
        overlay.send(PaneCommand::OpenStudioOn(stretch));
    }
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, 6.0, ui.visuals().faint_bg_color);
    paint_counts(&painter, overlay, scale, 0..=overlay.grid().cursor());
    paint_actions(&painter, overlay, scale);
    paint_marks(&painter, overlay, scale, marked);
    if Form::of(ui.ctx()) == Form::Narrow {
        let generation = grouped(overlay.grid().world().generation());
        let ink = colour(overlay.colours().ink);
        let text = painter.layout_no_wrap(generation, fonts::bold(11.0), ink);
        let place =
            Align2::LEFT_CENTER.anchor_size(rect.left_center() + vec2(9.0, 0.0), text.size());
        let ground = colour(overlay.colours().panel).gamma_multiply(0.85);
        painter.rect_filled(place.expand2(vec2(5.0, 1.0)), 8.0, ground);
        painter.galley(place.min, text, ink);
    }
    explain(response, HistoryCommand::Seek(0));
}

fn buttons(ui: &mut Ui, overlay: &Overlay) {
    let is_wide = Form::of(ui.ctx()) == Form::Wide;
    let restart = if ui.input(|input| input.modifiers.shift) {
        RunCommand::RestartWithNewSeed
    } else {
        RunCommand::Restart
    };
    let button = IconButton::new(
        icons::ARROW_COUNTER_CLOCKWISE,
        RunCommand::Restart.help().label,
    );
    overlay.control(ui, button, restart);
    overlay.icon_button(ui, icons::ARROW_U_UP_LEFT, HistoryCommand::Undo);
    if is_wide {
        overlay.icon_button(ui, icons::SKIP_BACK, HistoryCommand::StepBack);
    }
    play_button(ui, overlay);
    if is_wide {
        overlay.icon_button(ui, icons::SKIP_FORWARD, PlaybackCommand::Step);
    }
}

pub fn play_button(ui: &mut Ui, overlay: &Overlay) {
    let play = if overlay.get::<Playback>().is_playing() {
        IconButton::new(icons::PAUSE, PlaybackCommand::Pause.help().label)
    } else {
        IconButton::new(icons::PLAY, PlaybackCommand::Play.help().label)
    };
    overlay.control(ui, play.with(Emphasis::Lit), PlaybackCommand::TogglePlay);
}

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
fn speed(ui: &mut Ui, overlay: &Overlay) {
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
    Popup::menu(&explain(button, command))
        .align(egui::RectAlign::TOP_END)
        .gap(12.0)
        .show(|ui| speed_menu(ui, overlay));
}

fn speed_buttons(ui: &mut Ui, overlay: &Overlay, name: &str, speeds: &[f64]) {
    let now = overlay.get::<Playback>().speed();
    egui::Grid::new(name).spacing([2.0, 2.0]).show(ui, |ui| {
        for row in speeds.chunks(3) {
            for &speed in row {
                let button = Button::selectable(speed == now, rate_text(speed));
                overlay.control(
                    ui,
                    button.min_size(vec2(84.0, 0.0)),
                    PlaybackCommand::SetSpeed(speed),
                );
            }
            ui.end_row();
        }
    });
}

fn speed_menu(ui: &mut Ui, overlay: &Overlay) {
    ui.spacing_mut().button_padding.x = 10.0;
    speed_buttons(ui, overlay, "speeds", &SPEEDS);
    if overlay.mode().is_free_play() {
        ui.separator();
        let can_leap = overlay.get::<Playback>().can_leap;
        ui.set_max_width(256.0);
        widgets::note(
            ui,
            if can_leap {
                "Leaps. Faster (+) doubles them."
            } else {
                "Leaps need a polarization of 0."
            },
        );
        ui.add_enabled_ui(can_leap, |ui| {
            speed_buttons(
                ui,
                overlay,
                "leaps",
                &LEAP_CHOICES.map(|exponent| 2f64.powi(exponent)),
            )
        });
    }
    if Form::of(ui.ctx()) == Form::Narrow {
        ui.separator();
        overlay.menu_item(ui, PlaybackCommand::Step);
        overlay.menu_item(ui, HistoryCommand::StepBack);
    }
}

/// Outside `bright` they are faint.
pub fn paint_counts(
    painter: &egui::Painter,
    overlay: &Overlay,
    scale: Scale,
    bright: RangeInclusive<u64>,
) {
    let colours = overlay.colours();
    let rect = scale.rect;
    let samples = overlay.grid().series().samples();
    let most = samples
        .iter()
        .map(|sample| sample.census.population())
        .max()
        .unwrap_or(0)
        .max(1);
    let y = |count: u64| rect.bottom() - count as f32 / most as f32 * (rect.height() - 9.0);
    let mut mesh = Mesh::default();
    let mut left = samples
        .first()
        .map_or(0.0, |sample| scale.x(sample.generation));
    for sample in samples {
        let right = scale.x(sample.generation);
        if right - left < 1.0 {
            continue;
        }
        let strength = if bright.contains(&sample.generation) {
            0.8
        } else {
            0.3
        };
        let middle = y(sample.census.blue);
        let top = y(sample.census.population());
        for (ys, side) in [
            (middle..=rect.bottom(), colours.blue),
            (top..=middle, colours.red),
        ] {
            mesh.add_colored_rect(
                Rect::from_x_y_ranges(left..=right, ys),
                colour(colours.panel.towards(side, strength)),
            );
        }
        left = right;
    }
    painter.add(mesh);
}

pub fn paint_actions(painter: &egui::Painter, overlay: &Overlay, scale: Scale) {
    let rect = scale.rect;
    let accent = colour(overlay.colours().accent);
    let events = overlay.grid().replay().script().events();
    let mut ticks: Vec<f32> = events
        .map(|event| scale.x(event.generation).round())
        .collect();
    ticks.dedup();
    for x in ticks {
        painter.vline(x, Rangef::new(rect.top(), rect.top() + 7.0), (2.0, accent));
    }
}

/// The stretch that is being marked, where the world settled, and the present.
fn paint_marks(
    painter: &egui::Painter,
    overlay: &Overlay,
    scale: Scale,
    marked: Option<Range<u64>>,
) {
    let rect = scale.rect;
    let ink = colour(overlay.colours().ink);
    let accent = colour(overlay.colours().accent);
    if let Some(marked) = marked {
        let stretch =
            Rect::from_x_y_ranges(scale.x(marked.start)..=scale.x(marked.end), rect.y_range());
        painter.rect(
            stretch,
            2.0,
            accent.gamma_multiply(0.2),
            (1.0, accent),
            egui::StrokeKind::Inside,
        );
    }
    if let Some(outcome) = overlay.get::<Outcomes>().latest
        && let Some(since) = outcome.settled_at()
    {
        let x = scale.x(since);
        painter.vline(x, rect.y_range(), (1.0, accent));
        let (side, offset) = if x > rect.center().x {
            (Align2::RIGHT_TOP, -4.0)
        } else {
            (Align2::LEFT_TOP, 4.0)
        };
        painter.text(
            pos2(x + offset, rect.top()),
            side,
            outcome.word(),
            FontId::proportional(12.0),
            ink,
        );
    }
    painter.vline(scale.x(overlay.grid().cursor()), rect.y_range(), (2.5, ink));
}
