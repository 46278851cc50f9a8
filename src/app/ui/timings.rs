//! The program's own work per frame, shown by F3.

use std::{collections::VecDeque, time::Duration};

use bevy_egui::egui::{self, Align2, vec2};

use super::State;
use crate::words::tell;

const FRAMES: usize = 600;

#[derive(Default)]
pub struct Timings {
    /// With counting and history.
    pub stepping: Duration,
    pub painting: Duration,
    pub is_shown: bool,
    /// Stepping, painting, the overlay, and their sum.
    frames: VecDeque<[Duration; 4]>,
}

impl Timings {
    fn table(&self) -> String {
        let mut table = format!("ms, {:>3} frames  median   99%", self.frames.len());
        for (part, name) in ["step and history", "paint", "overlay", "all"]
            .into_iter()
            .enumerate()
        {
            let mut times: Vec<_> = self.frames.iter().map(|frame| frame[part]).collect();
            times.sort_unstable();
            let [median, worst] =
                [50, 99].map(|percent| times[times.len() * percent / 100].as_secs_f64() * 1e3);
            table += &format!("\n{name:<16}{median:>6.1}{worst:>6.1}");
        }
        table
    }
}

impl State {
    pub(super) fn show_timings(&mut self, context: &egui::Context, overlay: Duration) {
        let timings = &mut self.timings;
        if !timings.is_shown {
            // The last figures go to standard error, from where they can be copied.
            if !timings.frames.is_empty() {
                tell(timings.table());
            }
            return timings.frames.clear();
        }
        let Timings {
            stepping,
            painting,
            ref mut frames,
            ..
        } = *timings;
        frames.push_back([stepping, painting, overlay, stepping + painting + overlay]);
        frames.drain(..frames.len().saturating_sub(FRAMES));
        let area = egui::Area::new("timings".into())
            .pivot(Align2::LEFT_TOP)
            .fixed_pos(self.view.rect.left_top() + vec2(10.0, 10.0));
        area.interactable(false).show(context, |ui| {
            egui::Frame::popup(ui.style()).show(ui, |ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                ui.monospace(timings.table());
            });
        });
    }
}
