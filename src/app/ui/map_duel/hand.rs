//! The moves that the player has left, in the timeline's place.

use bevy_egui::egui::{Ui, vec2};

use super::{game, mover};
use crate::{
    app::{
        command::MapDuelCommand,
        modes::map_duel::{Mover, Sideline},
        ui::{
            icon_button::{self, Emphasis, IconButton},
            icons,
            overlay::Overlay,
        },
    },
    game::{Game, Side, Turn, map_duel::Card},
};

fn glyph(card: Card) -> &'static str {
    match card {
        Card::Strike => icons::LIGHTNING,
        Card::Rally => icons::MEGAPHONE,
        Card::Raid => icons::CROSSHAIR,
        Card::Spring => icons::LIGHTHOUSE,
        Card::Wall => icons::WALL,
        Card::Blast => icons::BOMB,
    }
}

pub fn show(ui: &mut Ui, overlay: &Overlay) {
    let game = game(overlay);
    let is_here = |&side: &Side| mover(overlay, side) == Mover::Here;
    let next = game.bout.mover_in(game.bout.turn());
    let side = [next, next.other()]
        .into_iter()
        .find(is_here)
        .unwrap_or(next);
    let is_to_move = game.turn() == Turn::Awaiting(side) && is_here(&side);
    let hand = game.bout.hand_of(side);
    let picked = overlay.get::<Sideline>().place_in(&hand);
    ui.set_min_size(vec2(ui.available_width(), icon_button::side(ui)));
    ui.add_enabled_ui(is_to_move, |ui| {
        ui.columns(hand.len(), |columns| {
            for (place, (ui, card)) in columns.iter_mut().zip(hand).enumerate() {
                let emphasis = Emphasis::Lit.only_if(is_to_move && place == picked);
                let button = IconButton::new(glyph(card), card.word())
                    .captioned(card.word())
                    .with(emphasis);
                if ui
                    .vertical_centered(|ui| ui.add(button))
                    .inner
                    .on_hover_text(format!("{card}: {}", card.line()))
                    .clicked()
                {
                    overlay.send(MapDuelCommand::Pick(place));
                }
            }
        });
    });
}
