//! The bar along the bottom: play, pause, speed, and the whole run to scrub through.

use bevy_egui::egui::{
    self, Align2, Button, FontId, Mesh, PointerButton, Rangef, Rect, Sense, Ui, pos2, vec2,
};

use super::{
    game::{Game, explain},
    theme::colour,
    widgets,
};
use crate::{
    app::{
        command::Command,
        mode::Mode,
        modes::campaign::Attempt,
        recording::Recorder,
        simulation::{Outcomes, Playback, SPEEDS},
    },
    game::duel,
    words::grouped,
};

/// A young run does not fill the bar at once.
const MIN_SPAN: u64 = 100;

/// Generations along a bar.
#[derive(Clone, Copy)]
struct Scale {
    rect: Rect,
    first: u64,
    span: u64,
}

impl Scale {
    fn x(self, generation: u64) -> f32 {
        let along = generation.saturating_sub(self.first) as f64 / self.span as f64;
        self.rect.left() + along as f32 * self.rect.width()
    }

    fn generation(self, x: f32) -> u64 {
        let along = f64::from((x - self.rect.left()) / self.rect.width()).clamp(0.0, 1.0);
        self.first + (along * self.span as f64).round() as u64
    }
}

pub fn show(ui: &mut Ui, game: &Game) {
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        buttons(ui, game);
        speed_slider(ui, game);
    });
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 40.0), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| {
        egui::WidgetInfo::labeled(egui::WidgetType::Other, true, Command::Seek(0).help().label)
    });
    let first = game.grid().start();
    let end = game.grid().end();
    let least_span = match game.mode() {
        Mode::Campaign => game.get::<Attempt>().rules().deadline,
        Mode::Duel => duel::LAST_GENERATION,
        Mode::Sandbox | Mode::Lab => MIN_SPAN,
    };
    let scale = Scale {
        rect: rect.shrink2(vec2(4.0, 0.0)),
        first,
        span: (end - first).max(least_span),
    };
    if let Some(pointer) = response.interact_pointer_pos() {
        let generation = scale.generation(pointer.x).min(end);
        let origin = ui.input(|input| input.pointer.press_origin());
        let marks = ui.input(|input| {
            input.modifiers.shift || input.pointer.button_down(PointerButton::Secondary)
        });
        if marks && let Some(origin) = origin {
            let other = scale.generation(origin.x).min(end);
            let marked = generation.min(other)..generation.max(other);
            game.send(Command::Pause);
            game.send(Command::MarkStretch((!marked.is_empty()).then_some(marked)));
        } else if response.clicked() || origin.is_some() {
            game.send(Command::Seek(generation));
        }
    }
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, 5.0, colour(game.colours().backdrop));
    paint_counts(&painter, game, scale);
    paint_marks(&painter, game, scale);
    explain(response, &Command::Seek(0));
    ui.add_space(2.0);
}

fn buttons(ui: &mut Ui, game: &Game) {
    let label = if game.get::<Playback>().is_playing() {
        "⏸ Pause"
    } else {
        "▶ Play"
    };
    let play = widgets::main_button(ui, label).min_size(vec2(80.0, 0.0));
    game.control(ui, play, Command::TogglePlay);
    game.button(ui, Command::StepBack);
    game.button(ui, Command::Step);
    let restart = if ui.input(|input| input.modifiers.shift) {
        Command::RestartWithNewSeed
    } else {
        Command::Restart
    };
    game.control(ui, Button::new(Command::Restart.help().label), restart);
    game.button(ui, Command::Undo);
}

fn speed_slider(ui: &mut Ui, game: &Game) {
    let playback: &Playback = game.get();
    let speed = playback.speed();
    let command = Command::SetSpeed(speed);
    ui.add_space(10.0);
    ui.label(command.help().label);
    let mut notch = SPEEDS.partition_point(|&notch| notch < speed);
    let slider = egui::Slider::new(&mut notch, 0..=SPEEDS.len() - 1).show_value(false);
    if explain(ui.add(slider), &command).changed() {
        game.send(Command::SetSpeed(SPEEDS[notch]));
    }
    if speed.is_finite() {
        ui.label(format!("{speed} a second"));
    } else {
        ui.label("as fast as possible");
    }
    if let Some(rate) = playback.slower_rate() {
        let rate = if rate < 10.0 {
            format!("{rate:.1}")
        } else {
            grouped(rate as u64)
        };
        ui.colored_label(colour(game.colours().accent), format!("really {rate}"));
    }
}

fn paint_counts(painter: &egui::Painter, game: &Game, scale: Scale) {
    let colours = game.colours();
    let rect = scale.rect;
    let samples = game.grid().series().samples();
    let cursor = game.grid().cursor();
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
        let strength = if sample.generation <= cursor {
            0.7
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
                colour(colours.backdrop.towards(side, strength)),
            );
        }
        left = right;
    }
    painter.add(mesh);
}

/// The actions, the marked stretch, where the world settled, and the present.
fn paint_marks(painter: &egui::Painter, game: &Game, scale: Scale) {
    let rect = scale.rect;
    let ink = colour(game.colours().ink);
    let accent = colour(game.colours().accent);
    let events = game.grid().replay().script().events();
    let mut ticks: Vec<f32> = events
        .map(|event| scale.x(event.generation).round())
        .collect();
    ticks.dedup();
    for x in ticks {
        painter.vline(x, Rangef::new(rect.top(), rect.top() + 7.0), (2.0, accent));
    }
    if let Some(marked) = &game.get::<Recorder>().marked {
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
