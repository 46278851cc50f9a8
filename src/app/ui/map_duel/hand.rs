//! The moves that the player has left, in the timeline's place.

use bevy_egui::egui::{
    Align2, FontId, Response, Sense, StrokeKind, Ui, WidgetInfo, WidgetType, vec2,
};

use super::{game, mover};
use crate::{
    app::{
        command::MapDuelCommand,
        modes::map_duel::{Mover, Sideline},
        ui::{
            duel::side_colour,
            fonts, form,
            icon_button::{self, Emphasis},
            icons,
            overlay::Overlay,
            theme::{colour, tint},
        },
    },
    game::{Game, Side, Turn, map_duel::Card},
    words::capitalised,
};

/// A card this wide has room to say what it does.
const WIDE: f32 = 130.0;
const WIDEST: f32 = 190.0;
const TALL: f32 = 56.0;

pub fn glyph(card: Card) -> &'static str {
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
    let height = if form::is_small(ui.ctx()) {
        icon_button::side(ui)
    } else {
        TALL
    };
    ui.set_min_size(vec2(ui.available_width(), height));
    let gap = 6.0;
    let width = ((ui.available_width() + gap) / hand.len() as f32 - gap)
        .floor()
        .min(WIDEST);
    let spare = ui.available_width() + gap - (width + gap) * hand.len() as f32;
    ui.add_enabled_ui(is_to_move, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = gap;
            ui.add_space((spare / 2.0).floor());
            for (place, card) in hand.into_iter().enumerate() {
                let emphasis = Emphasis::Lit.only_if(is_to_move && place == picked);
                let response = ui.allocate_response(vec2(width, height), Sense::click());
                paint_card(ui, overlay, &response, card, side, emphasis);
                if response.clicked() {
                    overlay.send(MapDuelCommand::Pick(place));
                }
            }
        });
    });
}

fn paint_card(
    ui: &Ui,
    overlay: &Overlay,
    response: &Response,
    card: Card,
    side: Side,
    emphasis: Emphasis,
) {
    let is_picked = emphasis == Emphasis::Lit;
    response.widget_info(|| {
        WidgetInfo::selected(WidgetType::Button, ui.is_enabled(), is_picked, card.word())
    });
    let colours = overlay.colours();
    let own = side_colour(colours, side);
    let (share, rim) = match () {
        () if is_picked => (0.34, (2.0, colour(own))),
        () if response.hovered() || response.has_focus() => (0.18, (1.0, colour(own))),
        () => (0.07, (1.0, tint(colours, 0.2))),
    };
    let rect = response.rect;
    let painter = ui.painter();
    painter.rect(
        rect,
        9.0,
        colour(colours.panel.towards(own, share)),
        rim,
        StrokeKind::Inside,
    );
    let ink = colour(colours.ink);
    if rect.width() < WIDE || rect.height() < TALL {
        let middle = rect.center();
        painter.text(
            middle - vec2(0.0, 7.0),
            Align2::CENTER_CENTER,
            glyph(card),
            fonts::icons(20.0),
            ink,
        );
        painter.text(
            middle + vec2(0.0, 11.0),
            Align2::CENTER_CENTER,
            card,
            fonts::bold(11.0),
            ink,
        );
        return;
    }
    let icon_at = rect.left_center() + vec2(20.0, 0.0);
    painter.text(
        icon_at,
        Align2::CENTER_CENTER,
        glyph(card),
        fonts::icons(24.0),
        colour(own.towards(colours.ink, 0.4)),
    );
    let corner = rect.left_top() + vec2(39.0, 5.0);
    painter.text(corner, Align2::LEFT_TOP, card, fonts::bold(14.0), ink);
    let room = rect.right() - corner.x - 4.0;
    let line = painter.layout(
        capitalised(card.line()),
        FontId::proportional(11.0),
        tint(colours, 0.75),
        room,
    );
    painter.galley(corner + vec2(0.0, 18.0), line, ink);
}
