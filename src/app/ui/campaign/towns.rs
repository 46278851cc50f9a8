//! A built-in level's towns: a building whose roofs take the colour of its holder, and a sign.

use bevy_egui::egui::{Align2, Painter, Rect, StrokeKind, vec2};

use crate::{
    app::ui::{
        art::{self, Picture},
        duel::side_colour,
        fonts,
        overlay::Overlay,
        projection::Projection,
        theme::colour,
    },
    game::{Attempt, Side, Town},
    paint::{Art, Rgb},
    scenario::level::{Count, Goal},
    sim::Cells,
};

/// A level is won before its last town has filled, so that is shown whole.
fn is_taken(overlay: &Overlay, attempt: &Attempt, town: &Town) -> bool {
    let standing = attempt.standing_at(overlay.grid().world().generation());
    let is_to_take = |goal: &Goal| {
        goal.zone == Some(town.area) && goal.count == Count::Blue && goal.at_least.is_some()
    };
    standing.verdict.stars() > 0 && attempt.rules().goals.iter().any(is_to_take)
}

/// Who holds the town that this goal was to take for blue.
pub fn taker(overlay: &Overlay, attempt: &Attempt, goal: &Goal) -> Option<Side> {
    let is_its_town = |town: &Town| goal.zone == Some(town.area) && goal.count == Count::Blue;
    holder(
        overlay,
        &attempt.chosen.towns().into_iter().find(is_its_town)?,
    )
}

fn holder(overlay: &Overlay, town: &Town) -> Option<Side> {
    let census = overlay.grid().world().cropped(town.area).census();
    Side::ALL.iter().copied().find(|side| side.lead(census) > 0)
}

/// On the town's lower edge, and within the board.
fn sign(painter: &Painter, overlay: &Overlay, town: &Town, square: Rect, rim: Rgb) {
    let colours = overlay.colours();
    let size = (0.16 * square.width()).clamp(10.5, 15.0).round();
    let words = painter.layout_no_wrap(town.sign.clone(), fonts::bold(size), colour(colours.ink));
    let board = overlay.grid().world().settings().soup_area();
    let board = Projection::of(overlay.get()).rect_of(board);
    let half = words.size() / 2.0 + vec2(7.0, 2.0);
    // At the board's foot it would be pushed up over the building.
    let has_room = square.bottom() + half.y <= board.bottom();
    let edge = if has_room {
        square.center_bottom()
    } else {
        square.center_top() - vec2(0.0, 0.6 * half.y)
    };
    let middle = edge.min(board.max - half).max(board.min + half);
    let plate = Rect::from_center_size(middle, 2.0 * half);
    let rim = (1.0, colour(rim));
    painter.rect(plate, 5.0, colour(colours.panel), rim, StrokeKind::Inside);
    let corner = Align2::CENTER_CENTER.anchor_size(middle, words.size()).min;
    painter.galley(corner, words, colour(colours.ink));
}

pub fn show(painter: &Painter, overlay: &Overlay, attempt: &Attempt) {
    let colours = overlay.colours();
    for town in attempt.chosen.towns() {
        let square = Projection::of(overlay.get()).rect_of(town.area);
        let holder = holder(overlay, &town);
        let livery = holder.map_or(colours.accent, |side| side_colour(colours, side));
        let is_taken = is_taken(overlay, attempt, &town);
        let ground = if is_taken {
            colour(colours.blue.towards(colours.panel, 0.45))
        } else {
            colour(colours.panel).gamma_multiply(0.35)
        };
        let corner = 0.08 * square.width();
        painter.rect(
            square,
            corner,
            ground,
            (2.0, colour(livery)),
            StrokeKind::Outside,
        );
        let building = square
            .shrink(0.07 * square.width())
            .translate(vec2(0.0, -0.05 * square.height()));
        art::shadow(painter, building);
        Picture::of(town.art, livery).paint(painter, building);
        // A sign that names no building tells what is still to do.
        let is_done = is_taken || holder == Some(Side::Blue) && town.sign.parse::<Art>().is_err();
        if !town.sign.is_empty() && !is_done {
            sign(painter, overlay, &town, square, livery);
        }
    }
}
