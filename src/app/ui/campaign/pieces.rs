//! A spring's cells look like a spark's, and a turncoat door like a fuse. So each has a token, which says what it is.

use bevy_egui::egui::{Align2, Painter, Rect, Vec2, vec2};

use super::sparks;
use crate::{
    app::{
        board::Pointer,
        modes::campaign::Drawing,
        ui::{
            art::Picture, fonts, icons, overlay::Overlay, projection::Projection, theme::colour,
            widgets,
        },
    },
    game::lines,
    paint::{Art, Colours, Spot},
    sim::{self, GroundName},
};

/// A spring's token grows with the zoom only up to this.
const LARGEST_SPRING: f32 = 96.0;

/// Over a token that is pointed at.
pub fn explain(painter: &Painter, overlay: &Overlay, disc: Rect, words: &str) {
    let projection = Projection::of(overlay.get());
    let aimed = overlay.get::<Pointer>().aimed_cell();
    let position = aimed.map(|cell| projection.position_of(Spot::middle_of(cell)));
    if position.is_some_and(|at| disc.contains(at)) && overlay.get::<Drawing>().line.is_none() {
        let colours = overlay.colours();
        let words =
            painter.layout_no_wrap(words.to_owned(), fonts::bold(13.0), colour(colours.ink));
        let above = disc.center_top() - vec2(0.0, 20.0);
        let middle = widgets::pill_within(projection.stage(), &words, above);
        widgets::pill(painter, middle, words, colours);
    }
}

fn door(painter: &Painter, disc: Rect, colours: Colours) {
    let (middle, radius) = (disc.center(), disc.width() / 2.0);
    let (left, right) = disc.expand(1.0).split_left_right_at_fraction(0.5);
    for (half, side) in [(left, colours.blue), (right, colours.red)] {
        let half = painter.with_clip_rect(half);
        half.circle_filled(middle, radius, colour(side));
    }
    let dark = colour(colours.panel);
    painter.circle_stroke(middle, radius, (2.0, dark));
    let font = fonts::icons(1.3 * radius);
    painter.text(
        middle,
        Align2::CENTER_CENTER,
        icons::ARROWS_LEFT_RIGHT,
        font,
        dark,
    );
}

pub fn show(painter: &Painter, overlay: &Overlay) {
    let grid = overlay.grid();
    let colours = overlay.colours();
    let springs = [
        (GroundName::known("blue-spring"), colours.blue),
        (GroundName::known("red-spring"), colours.red),
    ];
    let mut told = Vec::new();
    for lay in &grid.replay().script().opening().ground.lays {
        let is_there =
            |&middle: &sim::Point| grid.world().terrain().name_at(middle) == Some(lay.ground);
        let Some(middle) = lay.cover.bounds().map(sim::Rect::centre).filter(is_there) else {
            continue;
        };
        let disc = Projection::of(overlay.get()).token_at(middle);
        if lay.ground == lines::turncoat() {
            door(
                &sparks::showing_through(painter, overlay, middle),
                disc,
                colours,
            );
            told.push((disc, "A door: sparks change sides here"));
        } else if let Some(&(_, rim)) = springs.iter().find(|(name, _)| *name == lay.ground) {
            // Its own cells would stick out from under a smaller one.
            let cells =
                Projection::of(overlay.get()).rect_of(sim::Rect::spanning(middle, middle).grown(2));
            let size = cells.size().min(Vec2::splat(LARGEST_SPRING));
            let token = disc.union(Rect::from_center_size(disc.center(), size));
            Picture::of(Art::Fountain, rim).token(painter, token, colour(rim));
            told.push((disc, "A spring: it never stops sending sparks"));
        }
    }
    for (disc, words) in told {
        explain(painter, overlay, disc, words);
    }
}
