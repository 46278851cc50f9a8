//! The controls for recording and exporting.

use std::path::PathBuf;

use bevy_egui::egui::{self, Align2, RichText, Ui, vec2};
use serde::{Deserialize, Serialize};

use super::{Play, studio::LAST_SECONDS, theme, view::Framing};
use crate::{
    history::Shot,
    paint::{Look, Viewport},
    sim::named_values,
    video::{Clip, Container, Layer, Style},
};

named_values! {
    pub enum Resolution {
        Hd = "720p",
        FullHd = "1080p",
        UltraHd = "4K",
        Square = "square",
        Vertical = "vertical",
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ClipOptions {
    pub container: Container,
    resolution: Resolution,
    layers: Vec<Layer>,
    pub folder: Option<PathBuf>,
}

impl Default for ClipOptions {
    fn default() -> Self {
        let layers = vec![Layer::Rings, Layer::Pointer, Layer::Counts, Layer::Captions];
        Self {
            container: Container::Mp4,
            resolution: Resolution::FullHd,
            layers,
            folder: None,
        }
    }
}

impl ClipOptions {
    pub fn style(&self, container: Container, look: Look) -> Style {
        let (width, height) = match self.resolution {
            Resolution::Hd => (1280, 720),
            Resolution::FullHd => (1920, 1080),
            Resolution::UltraHd => (3840, 2160),
            Resolution::Square => (1080, 1080),
            Resolution::Vertical => (1080, 1920),
        };
        Style {
            viewport: Viewport { width, height },
            fps: if container == Container::Gif { 20 } else { 30 },
            look,
            layers: self.layers.clone(),
        }
    }
}

impl Play<'_> {
    pub(super) fn clip_buttons(&mut self, ui: &mut Ui) {
        self.studio.is_open ^= ui
            .button("Clip")
            .on_hover_text("Export what has already happened, as a video")
            .clicked();
        let label = if self.studio.recording_since.is_some() {
            "⏹ Stop"
        } else {
            "⏺ Record"
        };
        if ui
            .button(RichText::new(label).color(theme::colour(self.colours().red)))
            .on_hover_text("Record what you see, as a video (F9)")
            .clicked()
        {
            self.toggle_recording();
        }
    }

    /// The recording light and the exports under way. They show even when the overlay is hidden.
    pub(super) fn clip_status(&mut self, context: &egui::Context) {
        if !self.studio.is_busy() {
            return;
        }
        let area = egui::Area::new("exports".into())
            .pivot(Align2::RIGHT_TOP)
            .fixed_pos(self.view.rect.right_top() + vec2(-10.0, 10.0));
        area.show(context, |ui| {
            egui::Frame::popup(ui.style()).show(ui, |ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                if let Some(since) = self.studio.recording_since {
                    let seconds = (self.now - since) as u64;
                    ui.colored_label(
                        theme::colour(self.colours().red),
                        format!(
                            "⏺ Recording {}:{:02}. F9 stops.",
                            seconds / 60,
                            seconds % 60
                        ),
                    );
                }
                for export in &self.studio.exports {
                    ui.horizontal(|ui| {
                        ui.add(
                            egui::ProgressBar::new(export.progress())
                                .desired_width(150.0)
                                .text(format!("Exporting {:.0}%", 100.0 * export.progress())),
                        );
                        if ui.button("Cancel").clicked() {
                            export.cancel();
                        }
                    });
                }
            });
        });
    }

    pub(super) fn clips_window(&mut self, context: &egui::Context) {
        let mut is_open = self.studio.is_open;
        theme::window(context, "Export a clip", 400.0)
            .open(&mut is_open)
            .show(context, |ui| {
                theme::scrolled(ui, 240.0, |ui| {
                    self.clip_options(ui);
                    ui.separator();
                    ui.horizontal(|ui| {
                        if theme::main_button(ui, &format!("Save the last {LAST_SECONDS} seconds"))
                            .on_hover_text("Just as you saw them (F10)")
                            .clicked()
                        {
                            self.save_last_seconds();
                        }
                        if ui.button("Save a picture").on_hover_text("F12").clicked() {
                            self.save_picture();
                        }
                    });
                    ui.separator();
                    self.stretch(ui);
                    ui.collapsing("Captions and camera", |ui| self.direct(ui));
                });
            });
        self.studio.is_open = is_open;
        self.studio.marked.take_if(|_| !is_open);
    }

    fn clip_options(&mut self, ui: &mut Ui) {
        let mut folder = self.clips_folder().display().to_string();
        let options = &mut self.preferences.clips;
        theme::row(
            ui,
            "Format",
            "A folder of PNG frames is the lossless one",
            |ui| {
                for (container, label) in [
                    (Container::Mp4, "MP4"),
                    (Container::Gif, "GIF"),
                    (Container::Frames, "PNG frames"),
                ] {
                    ui.selectable_value(&mut options.container, container, label);
                }
            },
        );
        theme::choice_row(
            ui,
            "Size",
            "A clip is painted anew at any size, whatever the window's",
            &mut options.resolution,
            Resolution::ALL,
        );
        theme::row(ui, "Show", "What a clip shows besides the cells", |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for &layer in Layer::ALL {
                let is_shown = options.layers.contains(&layer);
                if ui.selectable_label(is_shown, layer.word()).clicked() {
                    options.layers.retain(|&other| other != layer);
                    options.layers.extend((!is_shown).then_some(layer));
                }
            }
        });
        if theme::row(
            ui,
            "Folder",
            "Each clip gets a new name there, so nothing is overwritten",
            |ui| ui.text_edit_singleline(&mut folder),
        )
        .changed()
        {
            options.folder = Some(folder.into());
        }
    }

    /// The speed of a clip from the timeline: that of play, where that has a number.
    pub(super) fn clip_speed(&self) -> f64 {
        if self.transport.speed.is_finite() {
            self.transport.speed
        } else {
            1000.0
        }
    }

    fn stretch(&mut self, ui: &mut Ui) {
        let (whole, speed) = (self.session.start()..self.session.end(), self.clip_speed());
        let mut stretch = self
            .studio
            .marked
            .clone()
            .filter(|marked| whole.start <= marked.start && marked.end <= whole.end)
            .unwrap_or(whole.clone());
        theme::row(
            ui,
            "Generations",
            "Or hold Shift and drag along the timeline",
            |ui| {
                let from = ui.add(
                    egui::DragValue::new(&mut stretch.start)
                        .range(whole.start..=stretch.end)
                        .prefix("from "),
                );
                let to = ui.add(
                    egui::DragValue::new(&mut stretch.end)
                        .range(stretch.start..=whole.end)
                        .prefix("to "),
                );
                if from.changed() || to.changed() {
                    self.studio.marked = Some(stretch.clone());
                }
                theme::note(
                    ui,
                    format!(
                        "{:.1} seconds at this speed",
                        (stretch.end - stretch.start) as f64 / speed
                    ),
                );
            },
        );
        if theme::main_button(ui, "Export this stretch").clicked() {
            self.export(
                Clip::Timeline {
                    from: stretch.start,
                    to: stretch.end,
                    speed,
                    rest: 0.0,
                },
                self.preferences.clips.container,
            );
        }
    }

    fn direct(&mut self, ui: &mut Ui) {
        let (cursor, in_view) = (
            self.session.cursor(),
            self.view.camera.cells_in(self.view.viewport),
        );
        let elsewhere = self
            .studio
            .marked
            .as_ref()
            .filter(|marked| !(marked.start..=marked.end).contains(&cursor));
        let now = elsewhere.map_or(cursor, |marked| marked.start);
        let (over, mut direction) = (
            self.clip_speed().max(1.0) as u32,
            self.session.direction.clone(),
        );
        theme::note(
            ui,
            format!("Each lasts until the next. New ones begin at generation {now}."),
        );
        let (new, typed) = (
            self.studio.new_caption.take(),
            self.studio.typed_caption.take(),
        );
        let mut goes_on_typing = false;
        direction.captions.retain(|&generation, text| {
            theme::row(ui, &format!("At {generation}"), "A caption", |ui| {
                let is_removed = ui.button("Remove").clicked();
                let field = ui.add(
                    egui::TextEdit::singleline(text)
                        .hint_text("no caption")
                        .desired_width(f32::INFINITY),
                );
                if new == Some(generation) {
                    field.request_focus();
                }
                let has_begun = [new, typed].contains(&Some(generation));
                goes_on_typing |= has_begun && field.changed();
                if field.has_focus() && (has_begun || field.changed()) {
                    self.studio.typed_caption = Some(generation);
                }
                !is_removed
            })
        });
        direction.shots.retain(|generation, shot| {
            let what = if shot.follow {
                "follow the live cells"
            } else if shot.area.is_some() {
                "move to a view"
            } else {
                "show everything"
            };
            theme::row(ui, &format!("At {generation}"), "A camera move", |ui| {
                !(ui.button("Remove").clicked(), ui.label(what)).0
            })
        });
        ui.horizontal_wrapped(|ui| {
            if ui.button("Add a caption").clicked() {
                direction.captions.entry(now).or_default();
                self.studio.new_caption = Some(now);
            }
            for (label, shot) in [
                (
                    "Move to this view",
                    Shot {
                        area: Some(in_view),
                        over,
                        follow: false,
                    },
                ),
                (
                    "Follow",
                    Shot {
                        area: None,
                        over,
                        follow: true,
                    },
                ),
            ] {
                if ui.button(label).clicked() {
                    direction.shots.insert(now, shot);
                    self.state.view.framing = Framing::Script;
                }
            }
        });
        if goes_on_typing {
            self.session.direction = direction;
        } else if direction != self.session.direction {
            self.state.toasts.report(self.session.direct(direction));
        }
    }
}
