//! The settings of the block that is picked.

use bevy_egui::egui::{
    self, Align, Layout, RichText, Ui,
    text::{CCursor, CCursorRange},
    text_edit::TextEditOutput,
};

use super::edit;
use crate::{
    app::{
        command::{Command, Lane, Picked, StudioCommand},
        studio::{Studio, blocks_of},
        ui::{
            choice::Choose, dial::Dial, fonts, form, icons, memory, numbers, overlay::Overlay,
            widgets,
        },
    },
    history::{Entrance, Lettering, Pause, Shot, SpeedFactor, TextSize, Timing, Words},
    paint::MAX_LETTERS,
};

/// Stands for no text, which would end the block.
const NOTHING: &str = " ";
const PLACEHOLDERS: &str =
    "{blue} and {red} stand for the sides’ names, and {verdict} for who is ahead.";
const NEW_HOLD: Pause = Pause::clamped(1.5);

/// By its first generation. Undo may have taken it away.
pub fn picked(overlay: &Overlay) -> Option<Picked> {
    let studio: &Studio = overlay.get();
    let picked = studio.picked?;
    let mut blocks = blocks_of(&studio.direction, picked.lane).into_iter();
    let block = blocks.find(|block| block.generations.contains(&picked.generation))?;
    Some(Picked {
        generation: block.generations.start,
        ..picked
    })
}

/// Tells whether there is one.
pub fn show(ui: &mut Ui, overlay: &Overlay) -> bool {
    let picked = picked(overlay);
    let is_new = memory::remembering(&ui.ctx().clone(), "inspected", |last| {
        std::mem::replace(last, picked) != picked
    });
    let Some(Picked { lane, generation }) = picked else {
        return false;
    };
    ui.horizontal(|ui| {
        ui.label(RichText::new(lane.name()).font(fonts::bold(15.0)));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let done = egui::Button::new("Done");
            overlay.control(ui, done, Command::Studio(StudioCommand::Pick(None)));
            overlay.button(ui, Command::Studio(StudioCommand::RemovePicked));
        });
    });
    let speed = overlay.get::<Studio>().pacing.speed_at(generation);
    edit(overlay, |direction| match lane {
        Lane::Words(role) => {
            if let Some(own) = direction.words_mut(role).get_mut(&generation) {
                let mut field = text_field(ui, own);
                if is_new && own.text == lane.name() {
                    select_all(ui, &mut field, &own.text);
                }
                if own.text.contains('{') {
                    widgets::note(ui, PLACEHOLDERS);
                }
                lettering(ui, &mut own.lettering);
            }
        }
        Lane::Camera => direction
            .shots
            .get_mut(&generation)
            .into_iter()
            .for_each(|own| shot(ui, own, speed)),
        Lane::Speed => direction
            .speeds
            .get_mut(&generation)
            .into_iter()
            .for_each(|own| timing(ui, own)),
    });
    if let (Lane::Words(_), Some(warning)) = (lane, &overlay.get::<Studio>().warning) {
        widgets::marked(
            ui,
            fonts::icon(icons::WARNING),
            RichText::new(format!("Note: {warning}.")).small(),
        );
    }
    true
}

/// So that typing replaces a new block's own word.
fn select_all(ui: &Ui, field: &mut TextEditOutput, text: &str) {
    field.response.request_focus();
    let all = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
    field.state.cursor.set_char_range(Some(all));
    field.state.clone().store(ui.ctx(), field.response.id);
}

fn text_field(ui: &mut Ui, words: &mut Words) -> TextEditOutput {
    let mut text = if words.text == NOTHING {
        String::new()
    } else {
        words.text.clone()
    };
    let field = egui::TextEdit::multiline(&mut text)
        .desired_rows(1)
        .desired_width(f32::INFINITY)
        .char_limit(MAX_LETTERS)
        .margin(widgets::field_margin(ui))
        .return_key(egui::KeyboardShortcut::new(
            egui::Modifiers::SHIFT,
            egui::Key::Enter,
        ))
        .hint_text("Your words");
    let shown = field.show(ui);
    let response = &shown.response.response;

    if response.has_focus()
        && ui.input(|input| input.key_pressed(egui::Key::Enter) && !input.modifiers.shift)
    {
        response.surrender_focus();
    }
    if response.changed() {
        words.text = if text.is_empty() {
            NOTHING.to_owned()
        } else {
            text
        };
    }
    shown
}

fn lettering(ui: &mut Ui, lettering: &mut Lettering) {
    let size = Dial {
        label: "Size",
        explanation: &form::worded(ui.ctx(), "Or turn the wheel over the words"),
    };
    if let Some(size) = size.amount(ui, lettering.size.get(), TextSize::RANGE, "×") {
        lettering.size = TextSize::clamped(size);
    }
    let fade = Dial {
        label: "Fade",
        explanation: "In and out, but not at the clip's own ends",
    };
    if let Some(seconds) = fade.amount(ui, lettering.fade.get(), 0.0..=2.0, " s") {
        lettering.fade = Pause::clamped(seconds);
    }
    widgets::choice_row(
        ui,
        "Entrance",
        "How the words come in",
        &mut lettering.entrance,
        Entrance::ALL,
    );
    widgets::note(ui, "Drag the words on the picture to place them.");
}

fn shot(ui: &mut Ui, shot: &mut Shot, speed: f64) {
    let glide = Dial {
        label: "Glide",
        explanation: "How long the camera takes to get there",
    };
    if let Some(seconds) = glide.amount(ui, f64::from(shot.over) / speed, 0.0..=4.0, " s") {
        shot.over = (seconds * speed).round() as u32;
    }
    ui.visuals_mut().widgets.inactive.corner_radius = 4.into();
    // Without an area, it would be no block at all.
    ui.add_enabled(
        shot.area.is_some(),
        egui::Checkbox::new(&mut shot.follow, "Follow the live cells"),
    );
    widgets::note(
        ui,
        form::worded(
            ui.ctx(),
            "Drag the picture to aim, and turn the wheel over it to zoom.",
        ),
    );
}

fn timing(ui: &mut Ui, timing: &mut Timing) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for choice in [0.25, 0.5, 2.0, 4.0] {
            ui.choice_of(
                timing,
                Timing::Speed(SpeedFactor::clamped(choice)),
                format!("{choice}×"),
            );
        }
        if ui
            .choice(matches!(timing, Timing::Hold(_)), "Hold")
            .on_hover_text("Stay on the block's first board")
            .clicked()
        {
            *timing = Timing::Hold(NEW_HOLD);
        }
        ui.choice_of(timing, Timing::Cut, "Cut")
            .on_hover_text("Leave these generations out");
    });
    match timing {
        Timing::Speed(factor) => widgets::row(ui, "Speed", "Times the clip's own", |ui| {
            let mut value = factor.get();
            let field = numbers::decimal(&mut value)
                .range(SpeedFactor::RANGE)
                .speed(0.02)
                .max_decimals(2)
                .suffix("×");
            // The usual speed would end the block under the pointer.
            if numbers::add(ui, field.update_while_editing(false)).changed() && value != 1.0 {
                *factor = SpeedFactor::clamped(value);
            }
        }),
        Timing::Hold(pause) => {
            let dial = Dial {
                label: "Stay for",
                explanation: "How long the board stands still",
            };
            if let Some(seconds) = dial.amount(ui, pause.get(), 0.0..=10.0, " s") {
                *pause = Pause::clamped(seconds);
            }
        }
        Timing::Cut => {}
    }
}
