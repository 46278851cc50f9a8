//! The maps to choose from, each with its picture and the stars that have been won on it.

use bevy_egui::egui::{
    Align2, FontId, Painter, Rect, Sense, Shape, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};

use super::game;
use crate::{
    app::{
        command::{MapDuelCommand, Opponent, Pane, PaneCommand},
        modes::campaign::{Stars, stars_text},
        ui::{
            duel::side_colour,
            overlay::Overlay,
            theme::{colour, tint},
            widgets,
        },
    },
    game::{
        Side,
        map_duel::{BOARD, Map},
    },
    paint::Colours,
    sim::Point,
};

/// Of the card around them.
pub const WIDTH: f32 = 196.0;
const PICTURE: f32 = 76.0;
const CAPTION: f32 = 32.0;

fn picture(painter: &Painter, rect: Rect, map: &Map, colours: Colours) {
    let cell = rect.width() / BOARD.width as f32;
    let spot = |at: Point| rect.min + vec2(at.x as f32 + 0.5, at.y as f32 + 0.5) * cell;
    painter.rect_filled(rect, 6.0, colour(colours.backdrop));
    for wall in map.walls() {
        let radius = (wall.radius as f32 + 0.5) * cell;
        let path: Vec<_> = wall.path.into_iter().map(spot).collect();
        for &bend in &path {
            painter.circle_filled(bend, radius, tint(colours, 0.4));
        }
        painter.add(Shape::line(path, (2.0 * radius, tint(colours, 0.4))));
    }
    for place in &map.places {
        let side = (4.0 + 2.0 * place.worth as f32) * cell;
        let square = Rect::from_center_size(spot(place.at), Vec2::splat(side));
        painter.rect_filled(square, 1.5, colour(colours.accent));
    }
    for &side in Side::ALL {
        painter.circle_filled(
            spot(map.home_of(side)),
            5.0 * cell,
            colour(side_colour(colours, side)),
        );
    }
}

pub fn show(ui: &mut Ui, overlay: &Overlay) {
    let colours = overlay.colours();
    ui.horizontal_wrapped(|ui| {
        for map in Map::all() {
            let (rect, response) =
                ui.allocate_exact_size(vec2(PICTURE, PICTURE + CAPTION), Sense::click());
            let is_current = map == game(overlay).map();
            response.widget_info(|| {
                WidgetInfo::selected(WidgetType::Button, true, is_current, &map.title)
            });
            let square = rect.with_max_y(rect.top() + PICTURE);
            let painter = ui.painter();
            picture(painter, square, map, colours);
            let rim = match () {
                () if is_current => (2.0, colour(colours.accent)),
                () if response.hovered() || response.has_focus() => (2.0, colour(colours.ink)),
                () => (1.0, tint(colours, 0.2)),
            };
            painter.rect_stroke(square, 6.0, rim, StrokeKind::Inside);
            let under = square.center_bottom() + vec2(0.0, 2.0);
            let font = FontId::proportional(12.0);
            painter.text(
                under,
                Align2::CENTER_TOP,
                &map.title,
                font.clone(),
                colour(colours.ink),
            );
            let stars = overlay.get::<Stars>().progress.stars(&map.stars_name());
            let ink = if stars > 0 {
                colour(colours.accent)
            } else {
                tint(colours, 0.5)
            };
            painter.text(
                under + vec2(0.0, 15.0),
                Align2::CENTER_TOP,
                stars_text(stars),
                font,
                ink,
            );
            if response.on_hover_text(&map.about).clicked() {
                overlay.send(PaneCommand::Close(Pane::Details));
                overlay.send(MapDuelCommand::NewMatch(map, Opponent::AtHand));
            }
        }
    });
    widgets::note(
        ui,
        "Beat the easy, the normal and the hard computer for a map’s three stars.",
    );
}
