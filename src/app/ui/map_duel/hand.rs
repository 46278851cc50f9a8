//! The moves that the player has left: beside the board, or in the timeline's place.

use bevy_egui::egui::{
    Align2, Color32, FontId, Rect, Response, Sense, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType,
    pos2, vec2,
};

use super::{game, mover, own_side};
use crate::{
    app::{
        command::MapDuelCommand,
        modes::map_duel::{Mover, Sideline},
        ui::{
            art::Picture,
            duel::side_colour,
            fonts, form,
            icon_button::{self, Emphasis},
            overlay::Overlay,
            theme::{colour, tint},
            widgets,
        },
    },
    game::{Game, Side, Turn, map_duel::Card},
    paint::Art,
    words::capitalised,
};

/// A card this wide has room to say what it does.
const WIDE: f32 = 130.0;
const WIDEST: f32 = 190.0;
const TALL: f32 = 56.0;
const TALLEST: f32 = 82.0;
const GAP: f32 = 6.0;
const SMALL_PICTURE: f32 = 27.0;

pub fn picture(overlay: &Overlay, card: Card, side: Side) -> Picture {
    let art = match card {
        Card::Strike => Art::Bolt,
        Card::Rally => Art::Standard,
        Card::Raid => Art::Ship,
        Card::Spring => Art::Fountain,
        Card::Freeze => Art::Crystal,
        Card::Blast => Art::Bomb,
    };
    Picture::of(art, side_colour(overlay.colours(), side))
}

/// The hand of the person here who moves next.
struct Hand {
    side: Side,
    /// All that were dealt. One that has been played keeps its slot.
    dealt: Vec<Card>,
    left: Vec<Card>,
    /// There is none while it is not that side's turn.
    picked: Option<usize>,
}

impl Hand {
    fn of(overlay: &Overlay) -> Self {
        let game = game(overlay);
        let is_here = |&side: &Side| mover(overlay, side) == Mover::Here;
        let next = game.bout.mover_in(game.bout.turn());
        let side = [next, next.other()]
            .into_iter()
            .find(is_here)
            .unwrap_or(next);
        let is_to_move = game.turn() == Turn::Awaiting(side) && is_here(&side);
        let left = game.bout.hand_of(side);
        let picked = is_to_move.then(|| overlay.get::<Sideline>().place_in(&left));
        Self {
            side,
            dealt: game.bout.dealt().to_vec(),
            left,
            picked,
        }
    }

    fn place_of(&self, card: Card) -> Option<usize> {
        self.left.iter().position(|&left| left == card)
    }

    fn deal(&self, ui: &mut Ui, overlay: &Overlay, size: Vec2) {
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(GAP);
            for &card in &self.dealt {
                let Some(place) = self.place_of(card) else {
                    paint_absent(ui, overlay, card, self.side, size);
                    continue;
                };
                ui.add_enabled_ui(self.picked.is_some(), |ui| {
                    let emphasis = Emphasis::Lit.only_if(self.picked == Some(place));
                    let response = ui.allocate_response(size, Sense::click());
                    paint_card(ui, overlay, &response, card, self.side, emphasis);
                    if response.clicked() {
                        overlay.send(MapDuelCommand::Pick(place));
                    }
                });
            }
        });
    }
}

/// What picks the card in a slot, unless that has been played.
pub fn pick_of(overlay: &Overlay, slot: usize) -> Option<MapDuelCommand> {
    let hand = Hand::of(overlay);
    let place = hand.place_of(*hand.dealt.get(slot)?);
    place.map(MapDuelCommand::Pick)
}

pub fn row(ui: &mut Ui, overlay: &Overlay) {
    let hand = Hand::of(overlay);
    let height = if form::is_small(ui.ctx()) {
        icon_button::side(ui)
    } else {
        TALL
    };
    ui.set_min_size(vec2(ui.available_width(), height));
    let (room, count) = (ui.available_width() + GAP, hand.dealt.len() as f32);
    let width = (room / count - GAP).floor().min(WIDEST);
    ui.horizontal(|ui| {
        ui.add_space(((room - (width + GAP) * count) / 2.0).floor());
        hand.deal(ui, overlay, vec2(width, height));
    });
}

pub fn column(ui: &mut Ui, overlay: &Overlay) {
    let hand = Hand::of(overlay);
    match own_side(overlay) {
        Some(_) => ui.heading("Your moves"),
        None => ui.heading(format!("{}’s moves", hand.side)),
    };
    hand.deal(ui, overlay, vec2(ui.available_width(), TALLEST));
    widgets::note(ui, "Each is played once in a game. One will be left over.");
}

/// A card that has been played, or cannot be yet.
fn paint_absent(ui: &mut Ui, overlay: &Overlay, card: Card, side: Side, size: Vec2) {
    let (words, strength) = match game(overlay).bout.has_played(side, card) {
        true => ("Played".to_owned(), 0.2),
        false if size.x < WIDE => ("Next move".to_owned(), 0.5),
        false => (format!("{card}: after your first move"), 0.5),
    };
    let (_, rect) = ui.allocate_space(size);
    let faint = tint(overlay.colours(), 0.2);
    let painter = ui.painter();
    painter.rect_stroke(rect, 9.0, (1.0, faint), StrokeKind::Inside);
    let (middle, anchor) = (rect.center(), Align2::CENTER_CENTER);
    let square = Rect::from_center_size(middle - vec2(0.0, 8.0), Vec2::splat(SMALL_PICTURE));
    let dimmed = Color32::WHITE.gamma_multiply(strength);
    picture(overlay, card, side).paint_tinted(painter, square, dimmed);
    painter.text(
        middle + vec2(0.0, 13.0),
        anchor,
        words,
        fonts::bold(11.0),
        tint(overlay.colours(), strength),
    );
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
        let square = Rect::from_center_size(middle - vec2(0.0, 7.0), Vec2::splat(SMALL_PICTURE));
        picture(overlay, card, side).paint(painter, square);
        painter.text(
            middle + vec2(0.0, 13.0),
            Align2::CENTER_CENTER,
            card,
            fonts::bold(11.0),
            ink,
        );
        return;
    }
    let (scale, width) = if rect.height() < TALLEST {
        (1.0, 34.0)
    } else {
        (1.12, 54.0)
    };
    let square = Rect::from_center_size(
        rect.left_center() + vec2(5.0 + width / 2.0, 0.0),
        Vec2::splat(width),
    );
    picture(overlay, card, side).paint(painter, square);
    let left = square.right() + 4.0 * scale;
    let name = painter.layout_no_wrap(card.to_string(), fonts::bold(14.0 * scale), ink);
    let line = painter.layout(
        capitalised(card.line()),
        FontId::proportional(11.0 * scale),
        tint(colours, 0.75),
        rect.right() - left - 4.0,
    );
    let top = rect.center().y - (name.size().y + line.size().y) / 2.0;
    painter.galley(pos2(left, top + name.size().y), line, ink);
    painter.galley(pos2(left, top), name, ink);
}
