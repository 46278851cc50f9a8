//! The mute button, the volumes, and the choice of instruments.

use bevy_egui::egui::{Button, Ui};

use super::{
    dial::Dial,
    game::{Game, shortcut_text},
    icon_button::IconButton,
    icons, widgets,
};
use crate::{
    app::command::Command,
    sound::{SoundSet, Volume},
};

fn mute_label(game: &Game) -> &'static str {
    if game.preferences().sound.muted {
        "Unmute"
    } else {
        "Mute"
    }
}

pub fn mute_button(ui: &mut Ui, game: &Game) {
    let glyph = if game.preferences().sound.muted {
        icons::SPEAKER_SLASH
    } else {
        icons::SPEAKER_HIGH
    };
    let button = IconButton::new(glyph, mute_label(game));
    game.control(ui, button, Command::ToggleMute);
}

/// The menu's page.
pub fn show(ui: &mut Ui, game: &Game) {
    let shortcut = shortcut_text(ui.ctx(), &Command::ToggleMute);
    let mute = Button::new(mute_label(game)).shortcut_text(shortcut);
    game.control(ui, mute, Command::ToggleMute);
    ui.separator();
    game.edit_preferences(|preferences| {
        let sound = &mut preferences.sound;
        let music = Dial {
            label: "Music",
            explanation: "What the world plays as it runs",
        };
        volume(ui, music, &mut sound.music);
        let effects = Dial {
            label: "Effects",
            explanation: "Strikes, drawing, rewinding, a win and a loss",
        };
        volume(ui, effects, &mut sound.effects);
        ui.separator();
        let explanation = "What the two sides play on, here and in clips";
        widgets::choice_row(ui, "Sound set", explanation, &mut sound.set, SoundSet::ALL);
    });
}

fn volume(ui: &mut Ui, dial: Dial, volume: &mut Volume) {
    let mut percent = volume.percent();
    let most = Volume::FULL.percent();
    dial.count(ui, &mut percent, most, most);
    *volume = i64::from(percent).into();
}
