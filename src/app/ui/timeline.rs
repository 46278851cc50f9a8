//! The bar along the bottom: play, pause, speed, and the whole run to scrub through.

use std::ops::{Range, RangeInclusive};

use bevy_egui::egui::{
    self, Align, Align2, FontId, Layout, Mesh, PointerButton, Rangef, Rect, Sense, Ui, pos2, vec2,
};

use super::{
    fonts, form,
    icon_button::{self, Emphasis, IconButton},
    icons, memory,
    overlay::{Overlay, explain},
    panels::Panels,
    speed, status,
    theme::colour,
};
use crate::{
    app::{
        command::{HistoryCommand, PaneCommand, PlaybackCommand, RunCommand},
        mode::Mode,
        simulation::{Outcomes, Playback},
    },
    words::grouped,
};

/// From this width on, the bar has buttons for single steps.
const STEPS_FROM: f32 = 480.0;
const GENERATION_WIDTH: f32 = 136.0;
/// A long number widens its label a letter at a time, so that the bar beside it does not tremble.
const LETTER_WIDTH: f32 = 7.6;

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
        if !form::is_small(ui.ctx()) {
            let text = generation_text(overlay);
            let size = vec2(
                GENERATION_WIDTH.max(text.len() as f32 * LETTER_WIDTH),
                icon_button::side(ui),
            );
            ui.add_sized(size, egui::Label::new(text).truncate());
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            speed::button(ui, overlay);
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
    if form::is_small(ui.ctx()) {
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
    let is_wide = ui.available_width() >= STEPS_FROM;
    let restart = if ui.input(|input| input.modifiers.shift) {
        RunCommand::RestartWithNewSeed
    } else {
        RunCommand::Restart
    };
    let button = IconButton::new(icons::ARROWS_CLOCKWISE, RunCommand::Restart.help().label);
    overlay.control(ui, button, restart);
    overlay.icon_button(ui, icons::ARROW_U_UP_LEFT, HistoryCommand::Undo);
    if is_wide {
        overlay.icon_button(ui, icons::SKIP_BACK, HistoryCommand::StepBack);
    }
    play_button(ui, overlay);
    // A level can turn on a single generation.
    if is_wide || overlay.mode() == Mode::CAMPAIGN {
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
    let outcomes: &Outcomes = overlay.get();
    if let Some(outcome) = outcomes.latest
        && let Some(since) = outcomes.settled_at
        && !status::is_blank(overlay)
    {
        let x = scale.x(since);
        painter.vline(x, rect.y_range(), (1.0, accent));
        let (side, offset) = if x > rect.center().x {
            (Align2::RIGHT_TOP, -4.0)
        } else {
            (Align2::LEFT_TOP, 4.0)
        };
        // A small bar has the generation written on it, and the counts say this too.
        if !form::is_small(painter.ctx()) {
            painter.text(
                pos2(x + offset, rect.top()),
                side,
                outcome.word(),
                FontId::proportional(12.0),
                ink,
            );
        }
    }
    painter.vline(scale.x(overlay.grid().cursor()), rect.y_range(), (2.5, ink));
}
