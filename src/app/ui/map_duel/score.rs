//! The card beside a duel on a map.

use bevy_egui::egui::{Align2, Button, FontId, Rect, Sense, Ui, WidgetInfo, WidgetType, vec2};

use super::game;
use crate::{
    app::{
        command::{MapDuelCommand, Opponent, Pane, PaneCommand},
        ui::{
            duel::{self, side_colour},
            fonts,
            overlay::Overlay,
            theme::{colour, tint},
            widgets,
        },
    },
    game::{
        Side,
        map_duel::{Card, GAMES_TO_WIN, Map, Points, TURNS},
    },
};

/// Each side's points and games, and a dash for each turn in its mover's colour.
pub fn summary(ui: &mut Ui, overlay: &Overlay) {
    let game = game(overlay);
    let colours = overlay.colours();
    let points = game.bout.points;
    let number = game.outcomes.len() + usize::from(game.bout.scorings_left() > 0);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 62.0), Sense::hover());
    let words = format!("Game {number}: blue {}, red {}", points.blue, points.red);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, &words));
    let painter = ui.painter();
    for (side, anchor, inwards) in [
        (Side::Blue, Align2::LEFT_TOP, 1.0),
        (Side::Red, Align2::RIGHT_TOP, -1.0),
    ] {
        let ink = colour(side_colour(colours, side));
        let corner = anchor.pos_in_rect(&rect);
        painter.text(corner, anchor, points.of(side), fonts::bold(26.0), ink);
        for won in 0..GAMES_TO_WIN {
            let centre = corner + vec2(inwards * (6.0 + 14.0 * won as f32), 40.0);
            let fill = if won < game.games_won_by(side) {
                ink
            } else {
                tint(colours, 0.0)
            };
            painter.circle(centre, 4.5, fill, (1.5, ink));
        }
    }
    painter.text(
        rect.center_top() + vec2(0.0, 4.0),
        Align2::CENTER_TOP,
        format!("Game {number}"),
        fonts::bold(14.0),
        tint(colours, 1.0),
    );
    let turn = match game.bout.turn() + 1 {
        TURNS => "The last turn scores twice".to_owned(),
        turn => format!("Turn {turn} of {TURNS}"),
    };
    painter.text(
        rect.center_top() + vec2(0.0, 24.0),
        Align2::CENTER_TOP,
        turn,
        FontId::proportional(12.0),
        tint(colours, 0.64),
    );
    let pitch = rect.width() / TURNS as f32;
    for turn in 0..TURNS {
        let dash = Rect::from_min_size(
            rect.left_bottom() + vec2(pitch * turn as f32, -6.0),
            vec2(pitch - 3.0, 5.0),
        );
        let ink = colour(side_colour(colours, game.bout.mover_in(turn)));
        painter.rect_filled(
            dash,
            2.5,
            ink.gamma_multiply(if turn <= game.bout.turn() { 1.0 } else { 0.25 }),
        );
    }
}

/// What each side's places now give, and which moves it has left.
fn standing(ui: &mut Ui, overlay: &Overlay) {
    let game = game(overlay);
    let income = Points::on(overlay.grid().world(), game.map());
    for &side in Side::ALL {
        let hand: Vec<_> = game
            .bout
            .hand_of(side)
            .iter()
            .map(Card::to_string)
            .collect();
        let ink = colour(side_colour(overlay.colours(), side));
        let gain = format!("{side} gains {} a turn", income.of(side));
        ui.colored_label(ink, gain);
        ui.add_space(-ui.spacing().item_spacing.y);
        widgets::note(ui, format!("Moves left: {}", hand.join(", ")));
    }
}

pub fn details(ui: &mut Ui, overlay: &Overlay) {
    let game = game(overlay);
    if game.bout.plays().is_empty() && game.outcomes.is_empty() {
        ui.weak(
            "Hold the framed places: they score after every turn. Play each of your moves at most once. \
             After the first turn, each side has two in a row. Win two games to win the match.",
        );
    } else {
        standing(ui, overlay);
    }
    let by_link = MapDuelCommand::NewMatch(game.map(), Opponent::ByLink);
    if ui
        .vertical_centered_justified(|ui| overlay.button(ui, by_link))
        .inner
        .clicked()
    {
        overlay.send(PaneCommand::Close(Pane::Details));
    }
    widgets::section(ui, &format!("Map: {}", game.map().title), |ui| {
        maps(ui, overlay)
    });
    match game.seat() {
        Some(seat) => drop(widgets::note(
            ui,
            format!(
                "This match is by link, and you are {}.",
                seat.word().to_lowercase()
            ),
        )),
        None => widgets::section(ui, "Who plays", |ui| {
            Side::ALL
                .iter()
                .for_each(|&side| duel::player_row(ui, overlay, side))
        }),
    }
}

fn maps(ui: &mut Ui, overlay: &Overlay) {
    ui.horizontal_wrapped(|ui| {
        for map in Map::all() {
            let button = Button::new(&map.title).selected(map == game(overlay).map());
            if ui.add(button).on_hover_text(&map.about).clicked() {
                overlay.send(PaneCommand::Close(Pane::Details));
                overlay.send(MapDuelCommand::NewMatch(map, Opponent::AtHand));
            }
        }
    });
}
