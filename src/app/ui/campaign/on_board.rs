//! What a level draws on its board: the line in hand, the ghost, each goal's bar, and what went wrong.

use bevy_egui::egui::{Align2, Painter, Rect, StrokeKind, vec2};

use super::goals;
use crate::{
    app::{
        modes::{campaign::Drawing, game::Table},
        ui::{
            fonts, ghost,
            overlay::Overlay,
            projection::Projection,
            theme::{colour, tint},
            widgets,
        },
    },
    game::{Attempt, Verdict, lines},
    paint::Spot,
    sim,
};

fn line_in_hand(painter: &Painter, overlay: &Overlay) {
    let Some(ends) = overlay
        .get::<Drawing>()
        .line
        .as_ref()
        .and_then(lines::ends_of)
    else {
        return;
    };
    let projection = Projection::of(overlay.get());
    let [from, to] = ends.map(|end| projection.position_of(Spot::middle_of(end)));
    let width = projection.rect_of(sim::Rect::new(0, 0, 3, 3)).width();
    let ink = colour(overlay.colours().accent);
    painter.line_segment([from, to], (width, ink.gamma_multiply(0.35)));
    painter.arrow(from, to - from, (1.5, ink));
    let length = format!("{} cells", lines::length_between(ends));
    let words = painter.layout_no_wrap(length, fonts::bold(13.0), ink);
    widgets::pill(
        painter,
        Rect::from_two_pos(from, to).center_top() - vec2(0.0, width + 22.0),
        words,
        overlay.colours(),
    );
}

pub fn show(painter: &Painter, overlay: &Overlay) {
    ghost::show(painter, overlay);
    line_in_hand(painter, overlay);
    let attempt: &Attempt = overlay.get::<Table<Attempt>>();
    let standing = attempt.standing_at(overlay.grid().world().generation());
    let colours = overlay.colours();
    let projection = Projection::of(overlay.get());
    for (index, (goal, &progress)) in attempt
        .rules()
        .goals
        .iter()
        .zip(&standing.goals)
        .enumerate()
    {
        let Some(zone) = goal.zone.map(|zone| projection.rect_of(zone)) else {
            continue;
        };
        if !goal.keep {
            let track = Align2::CENTER_TOP.anchor_size(
                zone.center_bottom() + vec2(0.0, 3.0),
                vec2(zone.width().min(120.0), 4.0),
            );
            painter.rect_filled(track, 2.0, tint(colours, 0.25));
            let filled =
                track.with_max_x(track.left() + goals::share_done(goal, progress) * track.width());
            painter.rect_filled(filled, 2.0, colour(colours.accent));
        }
        let has_failed = match standing.verdict {
            Verdict::Broken(broken) => broken == index,
            Verdict::OutOfTime => !progress.is_met,
            Verdict::Open | Verdict::Won(_) => false,
        };
        if has_failed {
            painter.rect_stroke(
                zone.expand(5.0),
                6.0,
                (3.0, colour(colours.ink)),
                StrokeKind::Outside,
            );
            let words = if goal.keep {
                "Lost here"
            } else {
                "Not reached"
            };
            let words =
                painter.layout_no_wrap(words.to_owned(), fonts::bold(13.0), colour(colours.ink));
            let room = painter
                .clip_rect()
                .shrink2(words.size() / 2.0 + vec2(14.0, 6.0));
            widgets::pill(painter, room.clamp(zone.center()), words, colours);
        }
    }
}
