//! The controls for exporting.

use bevy_egui::egui::{self, Ui};

use super::{captions, game::Game, widgets};
use crate::{
    app::{
        command::{Command, Pane},
        files::output_folder,
        preferences::{ClipOptions, Preferences, Resolution},
        recording::Recorder,
        simulation::Playback,
    },
    paint::Layer,
    video::Container,
};

pub fn window(context: &egui::Context, game: &Game) {
    game.pane(context, Pane::Clips, "Export a clip", 400.0, |ui| {
        widgets::scrolled(ui, 240.0, |ui| {
            game.edit_preferences(|preferences| options(ui, game, &mut preferences.clips));
            widgets::note(ui, about_sound(game.preferences()));
            ui.separator();
            ui.horizontal_wrapped(|ui| {
                game.main_button(ui, Command::SaveLastSeconds);
                game.button(ui, Command::SavePicture);
            });
            ui.separator();
            stretch(ui, game);
            widgets::section(ui, "Captions and camera", |ui| captions::show(ui, game));
        });
    });
}

fn about_sound(preferences: &Preferences) -> &'static str {
    let container = preferences.clips.container;
    match preferences.clip_mix(container) {
        Some(_) => "The clip will have sound. Mute the game for a silent one.",
        None if container.can_hold_sound() => "The sound is off, so the clip will be silent.",
        None => "Only an MP4 has sound.",
    }
}

fn options(ui: &mut Ui, game: &Game, options: &mut ClipOptions) {
    widgets::row(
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
    let explanation = "A clip is painted anew at any size, whatever the window's";
    widgets::choice_row(
        ui,
        "Size",
        explanation,
        &mut options.resolution,
        Resolution::ALL,
    );
    widgets::row(ui, "Show", "What a clip shows besides the cells", |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for &layer in Layer::ALL {
            let is_shown = options.layers.contains(&layer);
            if !ui.selectable_label(is_shown, layer.word()).clicked() {
                continue;
            }
            if is_shown {
                options.layers.retain(|&other| other != layer);
            } else {
                options.layers.push(layer);
            }
        }
    });
    widgets::row(
        ui,
        "Folder",
        "Each clip gets a new name there, so nothing is overwritten",
        |ui| {
            let mut folder = output_folder(game.get(), game.preferences())
                .display()
                .to_string();
            if ui.add(widgets::text_field(ui, &mut folder)).changed() {
                options.folder = Some(folder.into());
            }
        },
    );
}

fn stretch(ui: &mut Ui, game: &Game) {
    let whole = game.grid().start()..game.grid().end();
    let mut stretch = match &game.get::<Recorder>().marked {
        Some(marked) if whole.start <= marked.start && marked.end <= whole.end => marked.clone(),
        _ => whole.clone(),
    };
    widgets::row(
        ui,
        "Generations",
        "Or hold Shift and drag along the timeline",
        |ui| {
            let from = ui.add(
                widgets::number(&mut stretch.start)
                    .range(whole.start..=stretch.end)
                    .prefix("from "),
            );
            let to = ui.add(
                widgets::number(&mut stretch.end)
                    .range(stretch.start..=whole.end)
                    .prefix("to "),
            );
            if from.changed() || to.changed() {
                game.send(Command::MarkStretch(Some(stretch.clone())));
            }
            let seconds =
                (stretch.end - stretch.start) as f64 / game.get::<Playback>().clip_speed();
            widgets::note(ui, format!("{seconds:.1} seconds at this speed"));
        },
    );
    game.main_button(ui, Command::ExportStretch(stretch));
}
