//! The ways in which a move is marked on the board: its outline, its token and its words.

use bevy_egui::egui::{Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use super::game;
use crate::{
    app::ui::{fonts, form, overlay::Overlay, projection::Projection, theme::colour, widgets},
    game::{
        Side,
        map_duel::{BOARD, Play},
    },
    paint::Rgb,
};

/// Between a move's outline and the middle of its words.
pub const WORDS_GAP: f32 = 18.0;
/// Each point between a move and its words is as bad as so many square points that they hide.
const FAR_COST: f32 = 40.0;

pub fn area_of(overlay: &Overlay, play: Play) -> Rect {
    Projection::of(overlay.get()).rect_of(play.area())
}

/// Round a move, in so many steps.
fn circle(overlay: &Overlay, play: Play, steps: u8) -> Vec<Pos2> {
    let area = area_of(overlay, play);
    (0..=steps)
        .map(|step| Vec2::angled(std::f32::consts::TAU * f32::from(step) / f32::from(steps)))
        .map(|way| area.center() + way * area.width() / 2.0)
        .collect()
}

/// Leaves out what lies off the board, or where `is_kept_clear`.
fn rim(
    painter: &Painter,
    overlay: &Overlay,
    play: Play,
    stroke: Stroke,
    is_kept_clear: impl Fn(Rect, Pos2) -> bool,
) {
    let projection = Projection::of(overlay.get());
    let places = &game(overlay).map().places;
    let frames: Vec<_> = places
        .iter()
        .map(|place| projection.rect_of(place.area()))
        .collect();
    let points = circle(overlay, play, 120);
    let painter = painter.with_clip_rect(projection.rect_of(BOARD));
    for arc in points.split(|&at| frames.iter().any(|&frame| is_kept_clear(frame, at))) {
        painter.line(arc.to_vec(), stroke);
    }
}

fn is_on_coin(frame: Rect, at: Pos2) -> bool {
    at.distance(frame.lerp_inside(Vec2::splat(0.04))) < 0.2 * frame.width()
}

pub fn outline(painter: &Painter, overlay: &Overlay, play: Play, ink: Rgb) {
    rim(
        painter,
        overlay,
        play,
        Stroke::new(2.0, colour(ink)),
        is_on_coin,
    );
}

/// For a move that has been made. It passes behind the places, and its dark edge sets it off from land of its own colour.
pub fn trace(painter: &Painter, overlay: &Overlay, play: Play, ink: Rgb) {
    let is_on_place = |frame: Rect, at| frame.expand(3.0).contains(at) || is_on_coin(frame, at);
    let edge = colour(overlay.colours().backdrop).gamma_multiply(0.6);
    for stroke in [Stroke::new(5.0, edge), Stroke::new(2.0, colour(ink))] {
        rim(painter, overlay, play, stroke, is_on_place);
    }
}

pub fn dashed_outline(painter: &Painter, overlay: &Overlay, play: Play, stroke: Stroke) {
    let rim = circle(overlay, play, 48);
    let board = Projection::of(overlay.get()).rect_of(BOARD);
    painter
        .with_clip_rect(board)
        .extend(Shape::dashed_line(&rim, stroke, 6.0, 5.0));
}

/// A rally, a spring or ice, for as long as it works.
pub struct Work {
    pub side: Side,
    pub play: Play,
    pub token: Rect,
}

impl Work {
    pub fn all(overlay: &Overlay) -> Vec<Self> {
        let bout = &game(overlay).bout;
        let mut works = Vec::new();
        for (turn, &play) in bout.plays().iter().enumerate() {
            let side = bout.mover_in(turn);
            if play.is_at_work(overlay.grid().world(), side) {
                let token = token_of(overlay, play, &works);
                works.push(Self { side, play, token });
            }
        }
        works
    }
}

/// Where the move's picture stands: at its middle, or just clear of the places' coins and of `others`.
pub fn token_of(overlay: &Overlay, play: Play, others: &[Work]) -> Rect {
    let projection = Projection::of(overlay.get());
    let mut disc = projection.token_at(play.at).scale_from_center(1.3);
    let places = game(overlay)
        .map()
        .places
        .iter()
        .map(|place| projection.rect_of(place.area()));
    // It would hide a building, so it stands on the frame's corner.
    if let Some(place) = places
        .clone()
        .find(|place| place.expand(4.0).contains(disc.center()))
    {
        disc.set_center(place.right_top());
    }
    for taken in places
        .map(|place| place.left_top())
        .chain(others.iter().map(|work| work.token.center()))
    {
        let away = disc.center() - taken;
        if away.length() < disc.width() {
            let way = if away == Vec2::ZERO {
                Vec2::DOWN
            } else {
                away.normalized()
            };
            disc.set_center(taken + way * disc.width());
        }
    }
    projection.kept_on_stage(disc)
}

/// Above or below the move, wherever they hide less of it and of the places.
pub fn label(painter: &Painter, overlay: &Overlay, play: Play, ink: Rgb, words: String) {
    let projection = Projection::of(overlay.get());
    let colours = overlay.colours();
    let words = painter.layout_no_wrap(words, fonts::bold(13.5), colour(ink));
    let size = words.size() + vec2(28.0, 12.0);
    let within = |wanted| widgets::pill_within(projection.stage(), &words, wanted);
    let area = area_of(overlay, play);
    let above = within(area.center_top() - vec2(0.0, WORDS_GAP));
    let below = within(area.center_bottom() + vec2(0.0, WORDS_GAP));
    let tokens: Vec<Rect> = Work::all(overlay)
        .iter()
        .map(|work| work.token.expand(8.0))
        .collect();
    let hidden = |middle: Pos2| -> f32 {
        let pill = Rect::from_center_size(middle, size);
        let places = game(overlay).map().places.iter();
        let places = places.map(|place| projection.rect_of(place.area().grown(1)));
        // The room round a coin counts again, since its number must stay in sight.
        let coins = places
            .clone()
            .map(|place| Rect::from_center_size(place.left_top(), place.size() / 2.0));
        let parts = places
            .chain(coins)
            .chain([area])
            .chain(tokens.iter().copied());
        parts
            .map(|covered| covered.intersect(pill))
            .filter(Rect::is_positive)
            .map(|part| part.area())
            .sum()
    };
    let farther = vec2(0.0, 2.0 * size.y);
    let choices = [
        below,
        above,
        within(below + farther),
        within(above - farther),
    ];
    // A finger would hide words under it.
    let is_in_sight = |middle: &Pos2| {
        !form::has_finger(painter.ctx()) || above.y >= area.top() || middle.y < area.top()
    };
    let best = choices
        .into_iter()
        .filter(is_in_sight)
        .min_by_key(|&middle| (hidden(middle) + FAR_COST * area.distance_to_pos(middle)) as u32);
    widgets::pill(painter, best.unwrap_or(above), words, colours);
}
