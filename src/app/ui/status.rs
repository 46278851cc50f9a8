//! How the sides stand, and how the world has turned out.

use bevy_egui::egui::{Align, Label, Layout, RichText, Sense, Ui, vec2};

use super::{
    fonts,
    overlay::Overlay,
    theme::{colour, ink_colour},
};
use crate::{app::simulation::Outcomes, lab::Outcome, sim::Cell, words::grouped};

/// A world in which nothing has lived yet has not died out.
pub fn is_blank(overlay: &Overlay) -> bool {
    let samples = overlay.grid().series().samples();
    samples.iter().all(|sample| sample.census.population() == 0)
}

pub fn show(ui: &mut Ui, overlay: &Overlay) {
    let colours = overlay.colours();
    let census = overlay.grid().census();
    let share = |count: u64| count as f32 / census.population().max(1) as f32;
    let count = |ui: &mut Ui, count, name, side| {
        let text = RichText::new(grouped(count)).font(fonts::bold(15.0));
        ui.label(text.color(colour(side))).on_hover_text(format!(
            "{:.0}% of the living are {name}",
            100.0 * share(count)
        ));
    };
    let sides = &overlay.grid().direction.sides;
    let line = vec2(ui.available_width(), 18.0);
    if [&sides.blue, &sides.red]
        .iter()
        .any(|side| !side.given_name().is_empty())
    {
        ui.columns_const(|[left, right]| {
            for (ui, side, align) in [
                (left, Cell::Blue, Align::Min),
                (right, Cell::Red, Align::Max),
            ] {
                fonts::provide_for(ui.ctx(), sides.name_of(side));
                let name = RichText::new(sides.name_of(side)).color(ink_colour(colours, side));
                ui.with_layout(Layout::top_down(align), |ui| {
                    ui.add(Label::new(name).truncate())
                });
            }
        });
    }
    ui.allocate_ui_with_layout(line, Layout::left_to_right(Align::Center), |ui| {
        count(ui, census.blue, "blue", colours.blue);
        if let Some(outcome) = overlay.get::<Outcomes>().latest
            && outcome != Outcome::Running
            && !is_blank(overlay)
        {
            ui.weak(outcome.word()).on_hover_text(outcome.to_string());
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            count(ui, census.red, "red", colours.red);
        });
    });
    let (bar, _) = ui.allocate_exact_size(vec2(ui.available_width(), 8.0), Sense::hover());
    let blue = bar.with_max_x(bar.left() + bar.width() * share(census.blue) - 1.0);
    let red = bar.with_min_x(bar.right() - bar.width() * share(census.red) + 1.0);
    for (part, fill) in [
        (bar, ui.visuals().widgets.inactive.weak_bg_fill),
        (blue, colour(colours.blue)),
        (red, colour(colours.red)),
    ] {
        if part.width() > 0.0 {
            ui.painter().rect_filled(part, 4.0, fill);
        }
    }
}
