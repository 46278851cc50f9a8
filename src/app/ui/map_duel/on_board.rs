//! What a duel draws on its board: the moves that matter, and each turn's points.

use bevy_egui::egui::{Align2, Color32, Painter, Rect, Stroke, Vec2, vec2};

use super::{
    aiming, forecast, game, hand,
    move_marks::{Work, area_of, dashed_outline, label, outline, token_of, trace},
    mover,
    rivals::owner,
};
use crate::{
    app::{
        modes::{
            game::Table,
            map_duel::{Mover, Sideline, is_decider_on_show},
        },
        ui::{
            burst, duel::side_colour, fonts, overlay::Overlay, projection::Projection,
            theme::colour, widgets,
        },
    },
    game::{
        Game, Turn,
        map_duel::{BOARD, BetterMove, Card, Decider, LEAST_GARRISON, MapDuel, Play},
    },
    sim::Cells,
};

/// Rallies and springs lie under the cells, so each is marked for as long as it works.
fn lasting_moves(painter: &Painter, overlay: &Overlay) {
    for Work { side, play, token } in Work::all(overlay) {
        let ink = colour(side_colour(overlay.colours(), side));
        // Its ground takes the colour of whoever stands on it.
        if play.card == Card::Rally {
            let pale = ink.lerp_to_gamma(Color32::WHITE, 0.25);
            dashed_outline(painter, overlay, play, Stroke::new(2.5, pale));
        }
        hand::picture(overlay, play.card, side).token(painter, token, ink);
    }
}

/// What the other side has played since the last move of the side whose turn it is.
fn rivals_moves(painter: &Painter, overlay: &Overlay) {
    let game = game(overlay);
    let Turn::Awaiting(side) = game.turn() else {
        return;
    };
    let rival = side.other();
    let latest_first = game.bout.plays().iter().enumerate().rev();
    for (_, &play) in latest_first.take_while(|&(turn, _)| game.bout.mover_in(turn) == rival) {
        let colours = overlay.colours();
        let ink = side_colour(colours, rival);
        if !play.is_at_work(overlay.grid().world(), rival) {
            trace(painter, overlay, play, ink.towards(colours.ink, 0.4));
            let words = format!("{} {}", owner(overlay, rival), play.card);
            label(painter, overlay, play, ink, words);
        }
    }
}

/// A bar under each place that is fought over, or not yet taken. A side holds the place once it is past the mark.
fn balances(painter: &Painter, overlay: &Overlay) {
    let colours = overlay.colours();
    for place in &game(overlay).map().places {
        let census = overlay.grid().world().cropped(place.area()).census();
        let is_garrisoned = census.blue.max(census.red) >= LEAST_GARRISON;
        if census.population() == 0 || is_garrisoned && census.blue.min(census.red) == 0 {
            continue;
        }
        let frame = Projection::of(overlay.get()).rect_of(place.area());
        let bar = Rect::from_center_size(frame.center_bottom(), vec2(frame.width() - 8.0, 6.0));
        let whole = if is_garrisoned {
            census.population()
        } else {
            2 * LEAST_GARRISON
        };
        painter.rect_filled(bar.expand(2.0), 3.0, colour(colours.backdrop));
        for (cells, end, ink) in [
            (census.blue, Align2::LEFT_TOP, colours.blue),
            (census.red, Align2::RIGHT_TOP, colours.red),
        ] {
            let size = bar.size() * vec2(cells as f32 / whole as f32, 1.0);
            painter.rect_filled(end.align_size_within_rect(size, bar), 0.0, colour(ink));
        }
        painter.vline(
            bar.center().x,
            bar.expand(2.0).y_range(),
            (1.5, colour(colours.ink)),
        );
    }
}

/// The points of the turn that has just ended rise from their places.
fn payout(painter: &Painter, overlay: &Overlay) {
    let Some(progress) = overlay.get::<Sideline>().payout_progress(overlay.now()) else {
        return;
    };
    let colours = overlay.colours();
    let mut painter = painter.clone();
    painter.multiply_opacity((3.0 * (1.0 - progress)).min(1.0));
    let is_still = overlay.preferences().look.reduced_motion;
    let risen = if is_still {
        0.0
    } else {
        16.0 * progress.sqrt()
    };
    let game = game(overlay);
    let board = Projection::of(overlay.get()).rect_of(BOARD);
    for (place, holder) in game.bout.places.iter().zip(&game.bout.paid) {
        let Some(side) = *holder else { continue };
        let ink = colour(side_colour(colours, side).towards(colours.ink, 0.3));
        let words = painter.layout_no_wrap(format!("+{}", place.worth), fonts::bold(15.0), ink);
        let coin = Projection::of(overlay.get())
            .rect_of(place.area())
            .left_top();
        widgets::pill(
            &painter,
            widgets::pill_within(board, &words, coin + vec2(40.0, -risen)),
            words,
            colours,
        );
    }
}

/// The move that decided the game, and the one that its loser missed.
fn review(painter: &Painter, overlay: &Overlay) {
    let table: &Table<MapDuel> = overlay.get();
    let is_watched = is_decider_on_show(table, overlay.grid().world().generation());
    if !table.shows_result && !table.is_between_games() && !is_watched {
        return;
    }
    let colours = overlay.colours();
    let mark = |play: Play, side, ink, words| {
        outline(painter, overlay, play, ink);
        // One that lasts has its token already.
        if !play.is_at_work(overlay.grid().world(), side) {
            let token = token_of(overlay, play, &Work::all(overlay));
            hand::picture(overlay, play.card, side).token(painter, token, colour(ink));
        }
        label(painter, overlay, play, ink, words);
    };
    let better = overlay.get::<Sideline>().review.better_move;
    let better = better.filter(|_| !is_watched);
    let decider = table.outcomes.last().and_then(|last| last.decider);
    // Where they or their words would meet, only the lesson is shown.
    let is_clear = |decider: &Decider| {
        better.is_none_or(|better| {
            let room = area_of(overlay, better.play).expand2(vec2(70.0, 50.0));
            !room.intersects(area_of(overlay, decider.play))
        })
    };
    if let Some(Decider {
        side, play, turn, ..
    }) = decider.filter(is_clear)
    {
        mark(
            play,
            side,
            side_colour(colours, side),
            format!("Decisive in turn {turn}: {}", play.card),
        );
    }
    if let Some(BetterMove {
        play, turn, side, ..
    }) = better
    {
        mark(
            play,
            side,
            colours.accent,
            format!("Better in turn {turn}: {}", play.card),
        );
    }
}

/// In a game that is being tried again, the next move of the better line waits on the board.
fn hint(painter: &Painter, overlay: &Overlay) {
    let sideline: &Sideline = overlay.get();
    let is_here = mover(
        overlay,
        game(overlay).bout.mover_in(game(overlay).bout.turn()),
    ) == Mover::Here;
    if let Some(play) = sideline
        .review
        .next_in_line(game(overlay))
        .filter(|_| is_here)
    {
        let gold = overlay.colours().accent;
        dashed_outline(painter, overlay, play, Stroke::new(2.5, colour(gold)));
        if sideline.aimed.is_none() {
            label(
                painter,
                overlay,
                play,
                gold,
                format!("Try {} here", play.card),
            );
        }
    }
}

/// The picture of a move that has just been played falls onto its place, and bursts there.
fn landing(painter: &Painter, overlay: &Overlay) {
    /// The share of its time for which it falls.
    const FALL: f32 = 0.3;
    let landing = overlay.get::<Sideline>().landing;
    let Some(landing) = landing.filter(|_| overlay.look().has_moving_effects()) else {
        return;
    };
    let progress = landing.progress(overlay.now());
    let area = area_of(overlay, landing.play);
    let height = (1.0 - progress / FALL).max(0.0).powi(2);
    let since_impact = ((progress - FALL) / (1.0 - FALL)).max(0.0);
    if since_impact > 0.0 {
        let colours = overlay.colours();
        let ink = side_colour(colours, landing.side).towards(colours.ink, 0.5);
        burst::paint(painter, area, colour(ink), since_impact);
    }
    let side = area.width().clamp(48.0, 96.0) * (1.0 + 0.7 * height);
    let square =
        Rect::from_center_size(area.center() - vec2(0.0, side * height), Vec2::splat(side));
    let opacity = (1.0 - height).min(2.5 * (1.0 - since_impact));
    hand::picture(overlay, landing.play.card, landing.side).paint_tinted(
        painter,
        square,
        Color32::WHITE.gamma_multiply(opacity),
    );
}

pub fn show(painter: &Painter, overlay: &Overlay) {
    let painter = &painter.with_clip_rect(Projection::of(overlay.get()).stage());
    aiming::dim_beyond_reach(painter, overlay);
    let aimed = overlay.get::<Sideline>().aimed.as_ref();
    if let Some(aimed) = aimed
        && let Some(foreseen) = &aimed.foreseen
    {
        forecast::show(painter, overlay, aimed.side, &foreseen.shift);
    }
    balances(painter, overlay);
    lasting_moves(painter, overlay);
    if aimed.is_none() {
        rivals_moves(painter, overlay);
    }
    hint(painter, overlay);
    payout(painter, overlay);
    landing(painter, overlay);
    if let Some(aimed) = aimed {
        aiming::show(painter, overlay, aimed);
    }
    review(painter, overlay);
}
