//! The bar along the bottom: play, pause, speed, and the whole run to scrub through.

use std::ops::{Range, RangeInclusive};

use bevy_egui::egui::{
    self, Align, Align2, Button, FontId, Layout, Mesh, PointerButton, Popup, Rangef, Rect, Sense,
    Ui, pos2, vec2,
};

use super::{
    fonts,
    game::{Game, explain},
    icon_button::{self, Emphasis, IconButton},
    icons,
    layout::Form,
    theme::colour,
    widgets,
};
use crate::{
    app::{
        command::Command,
        mode::Mode,
        modes::{campaign::Attempt, editor::Workbench},
        simulation::{LEAP_EXPONENTS, Outcomes, Playback, SPEEDS},
    },
    game::duel,
    words::grouped,
};

/// A young run does not fill the bar at once.
const MIN_SPAN: u64 = 100;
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

pub fn show(ui: &mut Ui, game: &Game) {
    ui.horizontal(|ui| {
        buttons(ui, game);
        if Form::of(ui.ctx()) == Form::Wide {
            let text = generation_text(game);
            let size = vec2(
                GENERATION_WIDTH.max(text.len() as f32 * LETTER_WIDTH),
                icon_button::side(ui),
            );
            ui.add_sized(size, egui::Label::new(text).truncate());
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            speed(ui, game);
            bar(ui, game);
        });
    });
}

fn generation_text(game: &Game) -> String {
    format!("Generation {}", grouped(game.grid().world().generation()))
}

fn bar(ui: &mut Ui, game: &Game) {
    let size = vec2(ui.available_width(), icon_button::side(ui));
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
    let rect = rect.shrink(4.0);
    response.widget_info(|| {
        egui::WidgetInfo::labeled(egui::WidgetType::Other, true, Command::Seek(0).help().label)
    });
    let first = game.grid().start();
    let end = game.grid().end();
    let least_span = match game.mode() {
        Mode::Campaign => game.get::<Attempt>().rules().deadline,
        Mode::Editor => game.get::<Workbench>().draft.deadline.max(1),
        Mode::Duel => duel::LAST_GENERATION,
        Mode::Sandbox | Mode::Tides | Mode::Lab => MIN_SPAN,
    };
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
            game.send(Command::Pause);
        } else if response.clicked() || origin.is_some() {
            game.send(Command::Seek(generation));
        }
    }
    let last_marked: Option<Range<u64>> = widgets::remembering(ui.ctx(), "marked", |last| {
        std::mem::replace(last, marked.clone())
    });
    if let Some(stretch) =
        last_marked.filter(|stretch| response.drag_stopped() && !stretch.is_empty())
    {
        game.send(Command::OpenStudioOn(stretch));
    }
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, 6.0, ui.visuals().faint_bg_color);
    paint_counts(&painter, game, scale, 0..=game.grid().cursor());
    paint_actions(&painter, game, scale);
    paint_marks(&painter, game, scale, marked);
    if Form::of(ui.ctx()) == Form::Narrow {
        let generation = grouped(game.grid().world().generation());
        let ink = colour(game.colours().ink);
        let text = painter.layout_no_wrap(generation, fonts::bold(11.0), ink);
        let place =
            Align2::LEFT_CENTER.anchor_size(rect.left_center() + vec2(9.0, 0.0), text.size());
        let ground = colour(game.colours().panel).gamma_multiply(0.85);
        painter.rect_filled(place.expand2(vec2(5.0, 1.0)), 8.0, ground);
        painter.galley(place.min, text, ink);
    }
    explain(response, &Command::Seek(0));
}

fn buttons(ui: &mut Ui, game: &Game) {
    let is_wide = Form::of(ui.ctx()) == Form::Wide;
    let restart = if ui.input(|input| input.modifiers.shift) {
        Command::RestartWithNewSeed
    } else {
        Command::Restart
    };
    let button = IconButton::new(
        icons::ARROW_COUNTER_CLOCKWISE,
        Command::Restart.help().label,
    );
    game.control(ui, button, restart);
    game.icon_button(ui, icons::ARROW_U_UP_LEFT, Command::Undo);
    if is_wide {
        game.icon_button(ui, icons::SKIP_BACK, Command::StepBack);
    }
    play_button(ui, game);
    if is_wide {
        game.icon_button(ui, icons::SKIP_FORWARD, Command::Step);
    }
}

pub fn play_button(ui: &mut Ui, game: &Game) {
    let play = if game.get::<Playback>().is_playing() {
        IconButton::new(icons::PAUSE, Command::Pause.help().label)
    } else {
        IconButton::new(icons::PLAY, Command::Play.help().label)
    };
    game.control(ui, play.with(Emphasis::Lit), Command::TogglePlay);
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
fn speed(ui: &mut Ui, game: &Game) {
    let playback: &Playback = game.get();
    let command = Command::SetSpeed(playback.speed());
    let text = match playback.slower_rate() {
        Some(rate) => egui::RichText::new(rate_text(rate)).color(colour(game.colours().accent)),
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
    Popup::menu(&explain(button, &command))
        .align(egui::RectAlign::TOP_END)
        .gap(12.0)
        .show(|ui| speed_menu(ui, game));
}

fn speed_buttons(ui: &mut Ui, game: &Game, name: &str, speeds: &[f64]) {
    let now = game.get::<Playback>().speed();
    egui::Grid::new(name).spacing([2.0, 2.0]).show(ui, |ui| {
        for row in speeds.chunks(3) {
            for &speed in row {
                let button = Button::selectable(speed == now, rate_text(speed));
                game.control(
                    ui,
                    button.min_size(vec2(84.0, 0.0)),
                    Command::SetSpeed(speed),
                );
            }
            ui.end_row();
        }
    });
}

fn speed_menu(ui: &mut Ui, game: &Game) {
    ui.spacing_mut().button_padding.x = 10.0;
    speed_buttons(ui, game, "speeds", &SPEEDS);
    if game.mode().is_free_play() {
        ui.separator();
        let can_leap = game.get::<Playback>().can_leap;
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
                game,
                "leaps",
                &LEAP_CHOICES.map(|exponent| 2f64.powi(exponent)),
            )
        });
    }
    if Form::of(ui.ctx()) == Form::Narrow {
        ui.separator();
        game.menu_item(ui, Command::Step);
        game.menu_item(ui, Command::StepBack);
    }
}

/// Outside `bright` they are faint.
pub fn paint_counts(
    painter: &egui::Painter,
    game: &Game,
    scale: Scale,
    bright: RangeInclusive<u64>,
) {
    let colours = game.colours();
    let rect = scale.rect;
    let samples = game.grid().series().samples();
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

pub fn paint_actions(painter: &egui::Painter, game: &Game, scale: Scale) {
    let rect = scale.rect;
    let accent = colour(game.colours().accent);
    let events = game.grid().replay().script().events();
    let mut ticks: Vec<f32> = events
        .map(|event| scale.x(event.generation).round())
        .collect();
    ticks.dedup();
    for x in ticks {
        painter.vline(x, Rangef::new(rect.top(), rect.top() + 7.0), (2.0, accent));
    }
}

/// The stretch that is being marked, where the world settled, and the present.
fn paint_marks(painter: &egui::Painter, game: &Game, scale: Scale, marked: Option<Range<u64>>) {
    let rect = scale.rect;
    let ink = colour(game.colours().ink);
    let accent = colour(game.colours().accent);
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
    if let Some(outcome) = game.get::<Outcomes>().latest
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
    painter.vline(scale.x(game.grid().cursor()), rect.y_range(), (2.5, ink));
}
