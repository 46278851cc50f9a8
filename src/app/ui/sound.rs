//! The mute button, the volumes, and the choice of instruments.

use bevy_egui::egui::{Button, Ui};

use super::{
    dial::Dial,
    icon_button::IconButton,
    icons,
    overlay::{Overlay, shortcut_text},
    widgets,
};
use crate::{
    app::command::PreferenceCommand,
    sound::{SoundSet, Volume},
};

fn mute_label(overlay: &Overlay) -> &'static str {
    if overlay.preferences().sound.muted {
        "Unmute"
    } else {
        "Mute"
    }
}

pub fn mute_button(ui: &mut Ui, overlay: &Overlay) {
    let glyph = if overlay.preferences().sound.muted {
        icons::SPEAKER_SLASH
    } else {
        icons::SPEAKER_HIGH
    };
    let button = IconButton::new(glyph, mute_label(overlay));
    overlay.control(ui, button, PreferenceCommand::ToggleMute);
}

/// The menu's page.
pub fn show(ui: &mut Ui, overlay: &Overlay) {
    let shortcut = shortcut_text(ui.ctx(), &PreferenceCommand::ToggleMute.into());
    let mute = Button::new(mute_label(overlay)).shortcut_text(shortcut);
    overlay.control(ui, mute, PreferenceCommand::ToggleMute);
    ui.separator();
    overlay.edit_preferences(|preferences| {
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
