//! The bar along the bottom: play, pause, speed, and the whole run to scrub through.

use bevy_egui::egui::{
    self, Align2, Button, FontId, Mesh, PointerButton, Rangef, Rect, Sense, Ui, pos2, vec2,
};

use super::{Play, theme, transport::SPEEDS};
use crate::{game::duel, words::grouped};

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
        self.rect.left()
            + (generation.saturating_sub(self.first) as f64 / self.span as f64) as f32
                * self.rect.width()
    }

    fn generation(self, x: f32) -> u64 {
        self.first
            + (f64::from((x - self.rect.left()) / self.rect.width()).clamp(0.0, 1.0)
                * self.span as f64)
                .round() as u64
    }
}

impl Play<'_> {
    pub(super) fn timeline(&mut self, ui: &mut Ui) {
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            self.transport_buttons(ui);
            self.speed_slider(ui);
        });
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), 40.0), Sense::CLICK | Sense::DRAG);
        response
            .widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, "Timeline"));
        let (first, end) = (self.session.start(), self.session.end());
        let deadline = self
            .modes
            .attempt
            .as_ref()
            .map(|attempt| attempt.rules().deadline);
        let least_span = deadline
            .or(self.modes.bout.as_ref().map(|_| duel::LAST_GENERATION))
            .unwrap_or(MIN_SPAN);
        let scale = Scale {
            rect: rect.shrink2(vec2(4.0, 0.0)),
            first,
            span: (end - first).max(least_span),
        };
        if let Some(pointer) = response.interact_pointer_pos() {
            let generation = scale.generation(pointer.x).min(end);
            let (origin, marks) = ui.input(|input| {
                (
                    input.pointer.press_origin(),
                    input.modifiers.shift || input.pointer.button_down(PointerButton::Secondary),
                )
            });
            if let Some(origin) = origin.filter(|_| marks) {
                let other = scale.generation(origin.x).min(end);
                self.transport.pause();
                self.studio.marked = Some(generation.min(other)..generation.max(other))
                    .filter(|marked| !marked.is_empty());
                self.studio.is_open |= self.studio.marked.is_some();
            } else if response.clicked() || origin.is_some() {
                self.seek(generation);
            }
        }
        self.paint_timeline(&ui.painter_at(rect), scale);
        response
            .on_hover_text("Click or drag to rewind. Shift and drag marks a stretch to export.");
        ui.add_space(2.0);
    }

    fn transport_buttons(&mut self, ui: &mut Ui) {
        let label = if self.transport.is_playing() {
            "⏸ Pause"
        } else {
            "▶ Play"
        };
        if ui
            .add(
                Button::new(label)
                    .min_size(vec2(80.0, 0.0))
                    .fill(ui.visuals().selection.bg_fill),
            )
            .on_hover_text("Space")
            .clicked()
        {
            self.transport.toggle();
        }
        if ui
            .add_enabled(!self.is_mid_bout(), Button::new("Back"))
            .on_hover_text("One generation back (Left)")
            .clicked()
        {
            self.seek(self.session.cursor().saturating_sub(1));
        }
        if ui
            .button("Step")
            .on_hover_text("One generation forward (Right)")
            .clicked()
        {
            self.transport.step();
        }
        if ui
            .button("Restart")
            .on_hover_text(
                "From the start, with the settings as they are now (R). With Shift, a new seed.",
            )
            .clicked()
        {
            self.restart(
                ui.input(|input| input.modifiers.shift)
                    .then(crate::sim::Seed::random),
                None,
            );
        }
        if ui
            .add_enabled(self.can_undo(), Button::new("Undo"))
            .on_hover_text("Ctrl+Z")
            .clicked()
        {
            self.undo();
        }
    }

    fn speed_slider(&mut self, ui: &mut Ui) {
        ui.add_space(10.0);
        ui.label("Speed");
        let mut notch = self.transport.notch();
        if ui
            .add(egui::Slider::new(&mut notch, 0..=SPEEDS.len() - 1).show_value(false))
            .on_hover_text("Generations a second (+ and -)")
            .changed()
        {
            self.transport.set_notch(notch);
        }
        let speed = self.transport.speed;
        ui.label(if speed.is_finite() {
            format!("{speed} a second")
        } else {
            "as fast as possible".to_owned()
        });
        if let Some(rate) = self.transport.slower_rate() {
            let rate = if rate < 10.0 {
                format!("{rate:.1}")
            } else {
                grouped(rate as u64)
            };
            ui.colored_label(
                theme::colour(self.colours().accent),
                format!("really {rate}"),
            );
        }
    }

    fn paint_timeline(&self, painter: &egui::Painter, scale: Scale) {
        let (colours, rect, samples) =
            (self.colours(), scale.rect, self.session.series().samples());
        let [ink, accent] = [colours.ink, colours.accent].map(theme::colour);
        painter.rect_filled(painter.clip_rect(), 5.0, theme::colour(colours.backdrop));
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
            if right - left >= 1.0 {
                let strength = if sample.generation <= self.session.cursor() {
                    0.7
                } else {
                    0.3
                };
                let [middle, top] = [sample.census.blue, sample.census.population()].map(y);
                for (ys, colour) in [
                    (middle..=rect.bottom(), colours.blue),
                    (top..=middle, colours.red),
                ] {
                    mesh.add_colored_rect(
                        Rect::from_x_y_ranges(left..=right, ys),
                        theme::colour(colours.backdrop.towards(colour, strength)),
                    );
                }
                left = right;
            }
        }
        painter.add(mesh);

        let mut marks: Vec<f32> = self
            .session
            .replay()
            .script()
            .events()
            .map(|event| scale.x(event.generation).round())
            .collect();
        marks.dedup();
        for x in marks {
            painter.vline(x, Rangef::new(rect.top(), rect.top() + 7.0), (2.0, accent));
        }
        if let Some(marked) = &self.studio.marked {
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
        if let Some((outcome, since)) = self
            .outcome()
            .and_then(|outcome| Some((outcome, outcome.settled_at()?)))
        {
            painter.vline(scale.x(since), rect.y_range(), (1.0, accent));
            let (side, offset) = if scale.x(since) > rect.center().x {
                (Align2::RIGHT_TOP, -4.0)
            } else {
                (Align2::LEFT_TOP, 4.0)
            };
            painter.text(
                pos2(scale.x(since) + offset, rect.top()),
                side,
                outcome.word(),
                FontId::proportional(12.0),
                ink,
            );
        }
        painter.vline(scale.x(self.session.cursor()), rect.y_range(), (2.5, ink));
    }
}
