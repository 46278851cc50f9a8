//! The part of the rule editor that is about how far a cell hears.

use bevy_egui::egui::Ui;

use crate::{
    app::ui::{
        dial::Dial,
        icon_button::{Emphasis, IconButton},
        icons, memory, numbers, widgets,
    },
    sim::{Band, Edges, Outline, Reach, Rule, Settings, Terrain, limits},
};

/// A longer reach can be typed.
const END_OF_SLIDER: u16 = 12;

/// The longest reach that this world can run, or why it can have none but 1.
fn longest(settings: &Settings, terrain: &Terrain) -> Result<u16, &'static str> {
    if !terrain.is_bare() {
        return Err("A longer reach needs a world with no ground.");
    }
    match (
        settings.edges,
        settings.size.width.min(settings.size.height),
    ) {
        (Edges::Wrap, ..4) => Err("A longer reach needs a larger world."),
        (Edges::Wrap, side) => Ok((side / 2).min(limits::RANGE.into()) as u16),
        (Edges::Dead | Edges::Infinite, _) => Ok(limits::RANGE),
        _ => Err("A longer reach needs dead, wrap or infinite edges."),
    }
}

/// Scaling rounds, so each step of the slider starts from the rule that the player last chose in any other way.
fn scaled(ui: &Ui, rule: Rule, range: u16) -> Rule {
    memory::remembering(
        ui.ctx(),
        "rule before scaling",
        |chosen: &mut Option<Rule>| {
            let origin = chosen.filter(|chosen| chosen.with_range(rule.range()) == rule);
            chosen.insert(origin.unwrap_or(rule)).with_range(range)
        },
    )
}

pub fn slider(ui: &mut Ui, settings: &Settings, terrain: &Terrain, rule: &mut Rule) {
    let dial = Dial {
        label: "Reach",
        explanation: "How many cells away a cell still hears its neighbours. The rule is scaled to suit.",
    };
    let longest = longest(settings, terrain);
    let limit = longest.unwrap_or(END_OF_SLIDER);
    let mut range = rule.range().into();
    ui.add_enabled_ui(longest.is_ok(), |ui| {
        dial.count_within(
            ui,
            &mut range,
            1..=limit.min(END_OF_SLIDER).into(),
            limit.into(),
        );
    });
    if let Err(why) = longest {
        widgets::note(ui, why);
    } else if range != u32::from(rule.range()) {
        *rule = scaled(ui, *rule, range as u16);
    }
}

fn band_row(ui: &mut Ui, label: &str, explanation: &str, band: &mut Band, size: u32) {
    widgets::row(ui, label, explanation, |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        numbers::add(
            ui,
            numbers::whole(&mut band.least).range(0..=size).speed(0.2),
        )
        .on_hover_text(explanation);
        band.most = band.most.max(band.least);
        ui.weak("to");
        numbers::add(
            ui,
            numbers::whole(&mut band.most).range(0..=size).speed(0.2),
        )
        .on_hover_text(explanation);
        band.least = band.least.min(band.most);
        ui.weak(format!("of {}", numbers::with_sign(size.into())));
    });
}

fn glyph(outline: Outline) -> &'static str {
    match outline {
        Outline::Square => icons::SQUARE,
        Outline::Diamond => icons::DIAMOND,
        Outline::Round => icons::CIRCLE,
    }
}

pub fn conditions(ui: &mut Ui, reach: &mut Reach) {
    let size = reach.size();
    let explanation = "A dead cell comes to life with this many live cells in reach";
    band_row(ui, "Born with", explanation, &mut reach.birth, size);
    let explanation = if reach.counts_itself {
        "A live cell can survive with this many live cells in reach, itself among them"
    } else {
        "A live cell can survive with this many other live cells in reach"
    };
    band_row(ui, "Survives with", explanation, &mut reach.survival, size);
    widgets::row(
        ui,
        "Neighbours",
        "The shape of all that is in reach",
        |ui| {
            for &outline in Outline::ALL {
                let name = outline.to_string();
                let is_chosen = outline == reach.outline;
                let button =
                    IconButton::new(glyph(outline), &name).with(Emphasis::Open.only_if(is_chosen));
                if ui.add(button).on_hover_text(&name).clicked() && !is_chosen {
                    *reach = reach.scaled(reach.range, outline);
                }
            }
        },
    );
}
