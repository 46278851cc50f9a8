//! What a level draws on its board: the line in hand, the ghost, each goal's bar, and what went wrong.

use bevy_egui::egui::{Align2, Id, Painter, Rect, StrokeKind, vec2};

use super::{currents, goals, lanterns, pieces, sparks, towns, trail};
use crate::{
    app::{
        modes::{
            campaign::{Drawing, Stop},
            game::Table,
        },
        ui::{
            burst, fonts, ghost, icons,
            overlay::Overlay,
            projection::Projection,
            theme::{colour, tint},
            widgets,
        },
    },
    game::{Attempt, Side, Spent, Standing, Verdict, lines},
    paint::Spot,
    scenario::level::{Challenge, Count, Goal},
    sim::{self, Cell, Cells},
    words::count_of,
};

fn line_in_hand(painter: &Painter, overlay: &Overlay) {
    let drawing: &Drawing = overlay.get();
    let Some(ends) = drawing.line.as_ref().and_then(lines::ends_of) else {
        return;
    };
    let projection = Projection::of(overlay.get());
    let [from, to] = ends.map(|end| projection.position_of(Spot::middle_of(end)));
    let width = projection.rect_of(sim::Rect::new(0, 0, 3, 3)).width();
    let ink = colour(overlay.colours().accent);
    let dark = colour(overlay.colours().backdrop);
    // The dark rim sets it off from sand and snow.
    for (width, ink) in [(width, dark), (width - 5.0, dark.lerp_to_gamma(ink, 0.85))] {
        painter.line_segment([from, to], (width, ink));
        for end in [from, to] {
            painter.circle_filled(end, width / 2.0, ink);
        }
    }
    let cells = lines::length_between(ends);
    if cells == 0 {
        return;
    }
    painter.arrow(from, to - from, (2.0, dark));
    let in_all = Spent::of(overlay.grid().replay()).length + u64::from(cells);
    let is_missed =
        |&challenge: &Challenge| matches!(challenge, Challenge::Length(most) if in_all > most);
    let costs_star = (overlay.get::<Table<Attempt>>().rules().stars.iter()).any(is_missed);
    let length = count_of(cells as usize, "cell");
    let length = match drawing.stop {
        None | Some(Stop::AtLongest) if costs_star => format!("{length}: too long for a star"),
        None => length,
        Some(Stop::AtLongest) => format!("{length}: its longest"),
        Some(Stop::Blocked) => format!("{length}: it cannot cross that"),
    };
    let words = painter.layout_no_wrap(length, fonts::bold(13.0), ink);
    widgets::pill(
        painter,
        Rect::from_two_pos(from, to).center_top() - vec2(0.0, width + 22.0),
        words,
        overlay.colours(),
    );
}

/// A flag flies over each place that has been taken, and a shield over those that were only to be kept.
fn flags(painter: &Painter, overlay: &Overlay, attempt: &Attempt, standing: &Standing) {
    let colours = overlay.colours();
    let rules = attempt.rules();
    for (index, (goal, progress)) in rules.goals.iter().zip(&standing.goals).enumerate() {
        let Some(zone) = goal.zone else { continue };
        let is_won = if goal.keep {
            rules.has_only_kept_goals() && standing.verdict.stars() > 0
        } else {
            progress.is_met
        };
        let place = Projection::of(overlay.get()).rect_of(zone);
        burst::show(painter, overlay, Id::new(("goal", index)), place, is_won);
        if !is_won {
            continue;
        }
        let top = sim::Point::new(zone.right() - 1, zone.y);
        let projection = Projection::of(overlay.get());
        let with_margin = projection.kept_on_stage(projection.token_at(top).expand(6.0));
        let glyph = if goal.keep {
            icons::SHIELD_CHECK
        } else {
            icons::FLAG
        };
        widgets::token(
            painter,
            with_margin.shrink(2.0),
            glyph,
            colour(colours.accent),
            colours,
        );
    }
}

/// Around the red cells that have got into a zone which was to be kept free of them.
fn breach(overlay: &Overlay, goal: &Goal) -> Option<sim::Rect> {
    let zone = goal
        .zone
        .filter(|_| goal.keep && goal.count == Count::Red && goal.at_most == Some(0))
        .filter(|zone| zone.area() <= super::MOST_CELLS_A_FRAME)?;
    let mut red: Option<sim::Rect> = None;
    overlay.grid().world().cropped(zone).for_each_run(|run| {
        let cells = sim::Rect::new(run.start.x, run.start.y, run.length, 1);
        if run.state == Cell::Red {
            red = Some(red.map_or(cells, |red| red.union(cells)));
        }
    });
    red
}

pub fn show(painter: &Painter, overlay: &Overlay) {
    let attempt: &Attempt = overlay.get::<Table<Attempt>>();
    trail::show(painter, overlay);
    currents::show(painter, overlay);
    let standing = attempt.standing_at(overlay.grid().world().generation());
    if standing.verdict.stars() == 0 {
        sparks::show(painter, overlay);
    }
    if attempt.chosen.is_on_road() {
        sparks::flames(painter, overlay);
    }
    towns::show(painter, overlay, attempt);
    pieces::show(painter, overlay);
    ghost::show(painter, overlay);
    line_in_hand(painter, overlay);
    let has_risen = attempt.chosen.is_finale() && standing.verdict.stars() > 0;
    if !has_risen {
        lanterns::show(painter, overlay, attempt.rules(), standing);
    }
    flags(painter, overlay, attempt, standing);
    if standing.verdict.stars() > 0 {
        return;
    }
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
        let is_town = attempt.chosen.is_about_town(goal);
        // A town is seen to fill.
        if !goal.keep && !progress.is_met && !is_town && goals::share_done(goal, progress) > 0.0 {
            let track = Align2::CENTER_BOTTOM.anchor_size(
                zone.center_bottom() - vec2(0.0, 3.0),
                vec2((zone.width() - 8.0).clamp(0.0, 120.0), 3.0),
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
            let marked = breach(overlay, goal).map_or(zone, |cells| projection.rect_of(cells));
            // A town has a rim of its own.
            if !is_town {
                let rim = (3.0, colour(colours.ink));
                painter.rect_stroke(marked.expand(5.0), 6.0, rim, StrokeKind::Outside);
            }
            let words = match towns::taker(overlay, attempt, goal) {
                _ if goal.keep => "Lost here",
                Some(Side::Red) => "Lost here",
                Some(Side::Blue) => "Just too late",
                None => "Not reached",
            };
            let words =
                painter.layout_no_wrap(words.to_owned(), fonts::bold(13.0), colour(colours.ink));
            let beside = if is_town { zone } else { marked };
            let under = beside.center_bottom() + vec2(0.0, 26.0);
            let middle = widgets::pill_within(projection.stage(), &words, under);
            widgets::pill(painter, middle, words, colours);
        }
    }
}
