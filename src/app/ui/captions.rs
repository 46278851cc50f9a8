//! The list of a run's captions and camera moves.

use bevy_egui::egui::Ui;

use super::{game::Game, widgets};
use crate::{
    app::{
        board::View,
        command::{Command, Framing},
        recording::Recorder,
        simulation::Playback,
    },
    history::{Direction, Shot},
    words::grouped,
};

/// Each field is the generation of a caption.
#[derive(Clone, Copy, Default)]
struct Typing {
    /// It was just added, and is to take the keys.
    new: Option<u64>,
    /// It is being typed. All its letters are one step of undo.
    under_way: Option<u64>,
}

/// How a change goes into undo.
#[derive(PartialEq)]
enum Edit {
    NewStep,
    MoreLetters,
}

pub fn show(ui: &mut Ui, game: &Game) {
    let cursor = game.grid().cursor();
    let now = match &game.get::<Recorder>().marked {
        Some(marked) if !(marked.start..=marked.end).contains(&cursor) => marked.start,
        _ => cursor,
    };
    widgets::note(
        ui,
        format!(
            "Each lasts until the next. New ones begin at generation {}.",
            grouped(now)
        ),
    );
    let mut edit = Edit::NewStep;
    let changed = widgets::edited(&game.grid().direction, |direction| {
        widgets::remembering(&ui.ctx().clone(), "typing", |typing: &mut Typing| {
            edit = captions(ui, direction, typing);
            shots(ui, direction);
            ui.horizontal_wrapped(|ui| {
                if ui.button("Add a caption").clicked() {
                    direction.captions.entry(now).or_default();
                    typing.new = Some(now);
                }
                shot_buttons(ui, game, direction, now);
            });
        });
    });
    match changed {
        Some(direction) if edit == Edit::MoreLetters => game.send(Command::Retype(direction)),
        Some(direction) => game.send(Command::Direct(direction)),
        None => {}
    }
}

fn captions(ui: &mut Ui, direction: &mut Direction, typing: &mut Typing) -> Edit {
    let before = std::mem::take(typing);
    let mut edit = Edit::NewStep;
    direction.captions.retain(|&generation, text| {
        widgets::row(
            ui,
            &format!("At {}", grouped(generation)),
            "A caption",
            |ui| {
                let is_removed = ui.button("Remove").clicked();
                let field = ui.add(
                    widgets::text_field(ui, text)
                        .hint_text("no caption")
                        .desired_width(ui.available_size_before_wrap().x),
                );
                if before.new == Some(generation) {
                    field.request_focus();
                }
                let has_begun = [before.new, before.under_way].contains(&Some(generation));
                if has_begun && field.changed() {
                    edit = Edit::MoreLetters;
                }
                if field.has_focus() && (has_begun || field.changed()) {
                    typing.under_way = Some(generation);
                }
                !is_removed
            },
        )
    });
    edit
}

fn shots(ui: &mut Ui, direction: &mut Direction) {
    direction.shots.retain(|generation, shot| {
        let what = match shot {
            Shot { follow: true, .. } => "follow the live cells",
            Shot { area: Some(_), .. } => "move to a view",
            _ => "show everything",
        };
        widgets::row(
            ui,
            &format!("At {}", grouped(*generation)),
            "A camera move",
            |ui| {
                let is_removed = ui.button("Remove").clicked();
                ui.label(what);
                !is_removed
            },
        )
    });
}

fn shot_buttons(ui: &mut Ui, game: &Game, direction: &mut Direction, generation: u64) {
    let view: &View = game.get();
    let over = game.get::<Playback>().clip_speed().max(1.0) as u32;
    let to_view = Shot {
        area: Some(view.camera.cells_in(view.viewport())),
        follow: false,
        over,
    };
    for (label, shot) in [
        ("Move to this view", to_view),
        (
            "Follow",
            Shot {
                over,
                ..Shot::FOLLOW
            },
        ),
    ] {
        if ui.button(label).clicked() {
            direction.shots.insert(generation, shot);
            game.send(Command::Frame(Framing::Script));
        }
    }
}
