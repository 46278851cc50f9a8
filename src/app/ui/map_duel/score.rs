//! The card beside a duel on a map.

use bevy_egui::egui::{
    Align, Align2, FontId, Layout, Rect, Sense, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};

use super::{
    game, ledger,
    lessons::{BASICS, LESSONS},
    mover, own_side,
    rivals::{self, Rival},
};
use crate::{
    app::{
        command::{MapDuelCommand, Opponent, Pane, PaneCommand},
        modes::map_duel::{Mover, Sideline},
        ui::{
            duel::{self, side_colour},
            fonts, form, help, lobby,
            overlay::Overlay,
            theme::{colour, tint},
            widgets,
        },
    },
    game::{
        Game, Side,
        map_duel::{Card, GAMES_TO_WIN, TURNS},
    },
};

const FACE: f32 = 40.0;

/// Each side's points and games, and a dash for each turn in its mover's colour.
pub fn summary(ui: &mut Ui, overlay: &Overlay) {
    let game = game(overlay);
    let colours = overlay.colours();
    let is_replay = super::is_replay(overlay);
    let points = if is_replay {
        game.points_at(overlay.grid().world().generation())
    } else {
        game.bout.points
    };
    let number = game.outcomes.len() + usize::from(game.bout.scorings_left() > 0);
    let height = if is_replay { 32.0 } else { 62.0 };
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let words = format!("Game {number}: blue {}, red {}", points.blue, points.red);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, &words));
    let painter = ui.painter();
    for (side, anchor, inwards) in [
        (Side::Blue, Align2::LEFT_TOP, 1.0),
        (Side::Red, Align2::RIGHT_TOP, -1.0),
    ] {
        let ink = colour(side_colour(colours, side));
        let corner = anchor.pos_in_rect(&rect);
        let face = anchor.anchor_size(corner, Vec2::splat(FACE.min(height)));
        rivals::portrait(overlay, side).paint(painter, face);
        let beside_face = corner + vec2(inwards * (face.width() + 4.0), 0.0);
        painter.text(beside_face, anchor, points.of(side), fonts::bold(26.0), ink);
        if is_replay {
            continue;
        }
        let player = match mover(overlay, side) {
            Mover::Here if own_side(overlay) == Some(side) => "You".to_owned(),
            Mover::Here => side.to_string(),
            Mover::Computer(skill) => Rival::of(skill).name.to_owned(),
            Mover::Friend => "Friend".to_owned(),
        };
        painter.text(
            face.center_bottom(),
            Align2::CENTER_TOP,
            player,
            FontId::proportional(11.0),
            ink,
        );
        for won in 0..GAMES_TO_WIN {
            let centre = beside_face + vec2(inwards * (6.0 + 14.0 * won as f32), 40.0);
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
        if is_replay {
            "Replay".to_owned()
        } else {
            format!("Game {number}")
        },
        fonts::bold(14.0),
        tint(colours, 1.0),
    );
    if is_replay {
        return;
    }
    let turn = match game.bout.turn() + 1 {
        _ if game.bout.scorings_left() == 0 => "Final score".to_owned(),
        TURNS => "The last turn".to_owned(),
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

/// The points that each side will end with if nobody moves again, and which moves it has left.
fn standing(ui: &mut Ui, overlay: &Overlay) {
    let game = game(overlay);
    let course = overlay.get::<Sideline>().course().iter();
    let end = course.fold(game.bout.points, |sum, &takings| sum + takings);
    let aimed = overlay.get::<Sideline>().aimed.as_ref();
    let premise = match aimed.and_then(|aimed| aimed.foreseen.as_ref()) {
        Some(_) => "With only this move",
        None => "With no more moves",
    };
    let outlook = format!("{premise}: {} to {}", end.blue, end.red);
    let leader = Side::ALL.iter().find(|&&side| end.lead_of(side) > 0);
    let colours = overlay.colours();
    let ink = leader.map_or(colours.ink, |&side| side_colour(colours, side));
    ui.colored_label(colour(ink), outlook);
    // A player's own are in the hand.
    for &side in Side::ALL
        .iter()
        .filter(|&&side| own_side(overlay) != Some(side))
    {
        let hand: Vec<_> = (game.bout.dealt().iter())
            .filter(|&&card| !game.bout.has_played(side, card))
            .map(Card::to_string)
            .collect();
        let holder = rivals::name(overlay, side);
        widgets::note(ui, format!("{holder} holds: {}", hand.join(", ")));
    }
}

fn has_begun(overlay: &Overlay) -> bool {
    let game = game(overlay);
    !game.bout.plays().is_empty() || !game.outcomes.is_empty()
}

fn other_matches(ui: &mut Ui, overlay: &Overlay) {
    let game = game(overlay);
    ui.horizontal_wrapped(|ui| {
        lobby::button(ui, overlay);
        let by_link = MapDuelCommand::NewMatch(game.map(), Opponent::ByLink);
        if game.seat().is_none() && !has_begun(overlay) && overlay.button(ui, by_link).clicked() {
            overlay.send(PaneCommand::Close(Pane::Details));
        }
    });
}

pub fn details(ui: &mut Ui, overlay: &Overlay) {
    let game = game(overlay);
    widgets::start_at_top(ui, game.setup().seed.get());
    let has_begun = has_begun(overlay);
    let is_live = !super::is_replay(overlay);
    // On a phone only the first lines are in sight, so the way to the maps stands beside the rival.
    let has_maps_first = has_begun && form::is_small(ui.ctx());
    if overlay.allows(MapDuelCommand::FinishGame) {
        overlay.main_button(ui, MapDuelCommand::FinishGame);
    }
    let row = vec2(ui.available_width(), 0.0);
    ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Min), |ui| {
        if has_maps_first {
            lobby::icon(ui, overlay);
        }
        if is_live {
            rivals::remark(ui, overlay);
        }
    });
    if has_begun {
        ledger::show(ui, overlay);
    }
    if has_begun && game.bout.scorings_left() > 0 {
        standing(ui, overlay);
    }
    if !has_maps_first {
        other_matches(ui, overlay);
    }
    if !has_begun {
        help::teach(ui, &LESSONS[..BASICS]);
    }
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
                .for_each(|&side| duel::player_row(ui, overlay, side));
        }),
    }
    let unsaid = if has_begun { 0 } else { BASICS };
    let title = if has_begun { "Rules" } else { "More rules" };
    widgets::section(ui, title, |ui| help::teach(ui, &LESSONS[unsaid..]));
}
