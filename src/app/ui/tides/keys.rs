//! The keys of Tides: the aim glides while they are held, and Enter strikes.

use bevy_egui::egui::{self, Key};

use crate::{
    app::{
        board::View,
        command::{Keys, PointerCommand, Shortcut, TidesCommand},
        modes::game::Table,
        simulation::Playback,
        ui::{overlay::Overlay, panels::KeyMeaning},
    },
    game::tides::Tides,
    paint::Spot,
};

/// Cells a second, and a third of that with Shift.
const STEERING_SPEED: f64 = 55.0;

/// A tap within one frame counts too.
pub fn steer(context: &egui::Context, overlay: &Overlay) {
    if overlay.get::<Table<Tides>>().is_over() {
        return;
    }
    let by = context.input(|input| {
        let held = |keys: [Key; 2]| {
            f64::from(
                keys.iter()
                    .any(|&key| input.key_down(key) || input.key_pressed(key)),
            )
        };
        let care = if input.modifiers.shift { 3.0 } else { 1.0 };
        let cells = STEERING_SPEED / care * f64::from(input.stable_dt.min(0.1));
        (!input.modifiers.command).then(|| Spot {
            x: cells * (held([Key::ArrowRight, Key::D]) - held([Key::ArrowLeft, Key::A])),
            y: cells * (held([Key::ArrowDown, Key::S]) - held([Key::ArrowUp, Key::W])),
        })
    });
    if let Some(by) = by.filter(|&by| by != Spot::default()) {
        let posture = overlay.get::<View>().place.posture;
        overlay.send(PointerCommand::Steer(posture.on_board(by)));
    }
}

pub fn meaning(overlay: &Overlay, keys: Keys) -> KeyMeaning {
    let mut offers = (0..3).map(TidesCommand::TakeOffer);
    let offer = offers.find(|take| take.help().shortcuts.contains(&Shortcut::Once(keys)));
    match (keys.key, offer) {
        _ if keys.command || overlay.get::<Table<Tides>>().is_over() => KeyMeaning::Usual,
        (_, Some(take)) => KeyMeaning::Sends(take.into()),
        (Key::Enter, _) => KeyMeaning::Sends(PointerCommand::StrikeAtAim.into()),
        (Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown, _) => {
            KeyMeaning::Nothing
        }
        // Elsewhere it mutes.
        (Key::S, _) if overlay.get::<Playback>().is_playing() => KeyMeaning::Nothing,
        _ => KeyMeaning::Usual,
    }
}
