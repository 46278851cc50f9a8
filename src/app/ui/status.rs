//! The generation, the outcome, and how the sides stand.

use bevy_egui::egui::{Align, Layout, RichText, Sense, Ui, vec2};

use super::{game::Game, theme::colour};
use crate::{app::simulation::Outcomes, lab::Outcome, words::grouped};

pub fn show(ui: &mut Ui, game: &Game) {
    let colours = game.colours();
    let census = game.grid().census();
    ui.horizontal(|ui| {
        ui.heading(format!(
            "Generation {}",
            grouped(game.grid().world().generation())
        ));
        if let Some(outcome) = game.get::<Outcomes>().latest
            && outcome != Outcome::Running
        {
            let badge = RichText::new(format!(" {} ", outcome.word()))
                .color(colour(colours.panel))
                .background_color(colour(colours.accent));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.label(badge).on_hover_text(outcome.to_string())
            });
        }
    });
    let share = |count: u64| count as f32 / census.population().max(1) as f32;
    let side = |count, name, side| {
        RichText::new(format!(
            "{} {name}, {:.0}%",
            grouped(count),
            100.0 * share(count)
        ))
        .color(colour(side))
    };
    ui.horizontal(|ui| {
        ui.label(side(census.blue, "blue", colours.blue));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.label(side(census.red, "red", colours.red))
        });
    });
    let (bar, _) = ui.allocate_exact_size(vec2(ui.available_width(), 7.0), Sense::hover());
    for (part, fill) in [
        (bar, colours.backdrop),
        (
            bar.with_max_x(bar.left() + bar.width() * share(census.blue)),
            colours.blue,
        ),
        (
            bar.with_min_x(bar.right() - bar.width() * share(census.red)),
            colours.red,
        ),
    ] {
        if part.width() > 0.0 {
            ui.painter().rect_filled(part, 3.0, colour(fill));
        }
    }
}
