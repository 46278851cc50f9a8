//! What a duel draws on its board: where a move can be played, the moves that matter, and each turn's points.

use bevy_egui::egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use super::{clear_of_coins, forecast, game, hand, mover, territory};
use crate::{
    app::{
        modes::{
            game::Table,
            map_duel::{Aimed, Mover, Sideline, is_decider_on_show},
        },
        ui::{
            burst, duel::side_colour, fonts, form, overlay::Overlay, projection::Projection,
            region::Shading, theme::colour, widgets,
        },
    },
    game::{
        Game, Side, Turn,
        map_duel::{self, BOARD, BetterMove, Card, Decider, MapDuel, Play},
    },
    paint::Rgb,
    sim::{self, Cells},
};

/// Between a move's outline and the middle of its words.
const WORDS_GAP: f32 = 18.0;
/// Each point between a move and its words is as bad as so many square points that they hide.
const FAR_COST: f32 = 40.0;
const ICE: Shading = Shading {
    fill: Color32::from_rgba_premultiplied(84, 120, 134, 120),
    border: Color32::TRANSPARENT,
};

fn area_of(overlay: &Overlay, play: Play) -> Rect {
    let cells = sim::Rect::spanning(play.at, play.at).grown(play.card.radius().into());
    Projection::of(overlay.get()).rect_of(cells)
}

fn outline(painter: &Painter, overlay: &Overlay, play: Play, ink: Rgb) {
    let area = area_of(overlay, play);
    painter.circle_stroke(area.center(), area.width() / 2.0, (2.0, colour(ink)));
}

fn dashed_outline(painter: &Painter, overlay: &Overlay, play: Play, stroke: Stroke) {
    let area = area_of(overlay, play);
    let rim: Vec<Pos2> = (0..=48)
        .map(|step| Vec2::angled(std::f32::consts::TAU * step as f32 / 48.0))
        .map(|way| area.center() + way * area.width() / 2.0)
        .collect();
    let board = Projection::of(overlay.get()).rect_of(BOARD);
    painter
        .with_clip_rect(board)
        .extend(Shape::dashed_line(&rim, stroke, 6.0, 5.0));
}

/// Each move is aimed in the look that it has once it lands.
fn aim(painter: &Painter, overlay: &Overlay, side: Side, play: Play) {
    let colours = overlay.colours();
    let own = side_colour(colours, side);
    let area = area_of(overlay, play);
    let (fill, rim) = match play.card {
        Card::Strike | Card::Raid | Card::Spring => (colour(own).gamma_multiply(0.3), colours.ink),
        Card::Rally => (Color32::TRANSPARENT, colours.ink),
        Card::Freeze => (ICE.fill, colours.ink),
        Card::Blast => (colour(colours.accent).gamma_multiply(0.14), colours.accent),
    };
    let board = Projection::of(overlay.get()).rect_of(BOARD);
    painter
        .with_clip_rect(board)
        .circle_filled(area.center(), area.width() / 2.0, fill);
    if play.card == Card::Rally {
        dashed_outline(painter, overlay, play, Stroke::new(2.5, colour(rim)));
    } else {
        outline(painter, overlay, play, rim);
    }
}

/// The move's picture, at its middle or just clear of the places' coins and of `others`. It gives its middle.
fn token(
    painter: &Painter,
    overlay: &Overlay,
    play: Play,
    side: Side,
    ink: Rgb,
    others: &[Pos2],
) -> Pos2 {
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
        .chain(others.iter().copied())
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
    let room = projection.stage().shrink(disc.width() / 2.0);
    disc.set_center(disc.center().min(room.max).max(room.min));
    hand::picture(overlay, play.card, side).token(painter, disc, colour(ink));
    disc.center()
}

/// Above or below the move, wherever they hide less of it and of the places.
fn label(painter: &Painter, overlay: &Overlay, play: Play, ink: Rgb, words: String) {
    let projection = Projection::of(overlay.get());
    let colours = overlay.colours();
    let words = painter.layout_no_wrap(words, fonts::bold(13.5), colour(ink));
    let size = words.size() + vec2(28.0, 12.0);
    let within = |wanted| widgets::pill_within(projection.stage(), &words, wanted);
    let area = area_of(overlay, play);
    let above = within(area.center_top() - vec2(0.0, WORDS_GAP));
    let below = within(area.center_bottom() + vec2(0.0, WORDS_GAP));
    let hidden = |middle: Pos2| -> f32 {
        let pill = Rect::from_center_size(middle, size);
        let places = game(overlay).map().places.iter();
        let places = places.map(|place| projection.rect_of(place.area().grown(1)));
        // The room round a coin counts again, since its number must stay in sight.
        let coins = places
            .clone()
            .map(|place| Rect::from_center_size(place.left_top(), place.size() / 2.0));
        let parts = places.chain(coins).chain([area]);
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

/// Darkens where a move that needs land cannot be played.
fn dim_beyond_reach(painter: &Painter, overlay: &Overlay) {
    let sideline: &Sideline = overlay.get();
    let Turn::Awaiting(side) = game(overlay).turn() else {
        return;
    };
    let hand = game(overlay).bout.hand_of(side);
    if sideline.in_reach.is_empty() || !hand[sideline.place_in(&hand)].needs_land() {
        return;
    }
    let colours = overlay.colours();
    let projection = Projection::of(overlay.get());
    let own = side_colour(colours, side);
    let light = Shading {
        fill: colour(own).gamma_multiply(0.08),
        border: colour(own.towards(colours.ink, 0.6)),
    };
    let shade = Shading {
        fill: colour(colours.backdrop).gamma_multiply(0.22),
        border: Color32::TRANSPARENT,
    };
    let beyond = BOARD
        .points()
        .filter(|cell| !sideline.in_reach.contains(cell))
        .filter(|&cell| {
            !game(overlay)
                .map()
                .places
                .iter()
                .any(|place| place.area().contains(cell))
        });
    light.paint(painter, projection, &sideline.in_reach);
    shade.paint(painter, projection, &clear_of_coins(overlay, beyond));
}

fn ice(painter: &Painter, overlay: &Overlay) {
    let terrain = overlay.grid().world().terrain();
    let frozen = BOARD
        .points()
        .filter(|&cell| terrain.name_at(cell) == Some(map_duel::ice()));
    let projection = Projection::of(overlay.get());
    ICE.paint(painter, projection, &clear_of_coins(overlay, frozen));
}

/// Rallies and springs lie under the cells, so each is marked for as long as it works.
fn lasting_moves(painter: &Painter, overlay: &Overlay) {
    let bout = &game(overlay).bout;
    let mut tokens = Vec::new();
    for (turn, &play) in bout.plays().iter().enumerate() {
        let side = bout.mover_in(turn);
        if !play.is_at_work(overlay.grid().world(), side) {
            continue;
        }
        if play.card == Card::Rally {
            let colours = overlay.colours();
            let ink = side_colour(colours, side).towards(colours.ink, 0.6);
            dashed_outline(painter, overlay, play, Stroke::new(1.5, colour(ink)));
        }
        let ink = side_colour(overlay.colours(), side);
        tokens.push(token(painter, overlay, play, side, ink, &tokens));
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
        outline(painter, overlay, play, ink.towards(colours.ink, 0.5));
        if !play.is_at_work(overlay.grid().world(), rival) {
            label(painter, overlay, play, ink, play.card.to_string());
        }
    }
}

/// A bar of the two sides' cells in each place where both have some.
fn balances(painter: &Painter, overlay: &Overlay) {
    let colours = overlay.colours();
    for place in &game(overlay).map().places {
        let census = overlay.grid().world().cropped(place.area()).census();
        if census.blue.min(census.red) == 0 {
            continue;
        }
        let frame = Projection::of(overlay.get()).rect_of(place.area());
        let bar = Rect::from_center_size(frame.center_bottom(), vec2(frame.width() - 8.0, 6.0));
        let share = census.blue as f32 / census.population() as f32;
        let (blue, red) = bar.split_left_right_at_fraction(share);
        painter.rect_filled(bar.expand(2.0), 3.0, colour(colours.backdrop));
        painter.rect_filled(blue, 0.0, colour(colours.blue));
        painter.rect_filled(red, 0.0, colour(colours.red));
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
            token(painter, overlay, play, side, ink, &[]);
        }
        label(painter, overlay, play, ink, words);
    };
    let better = overlay.get::<Sideline>().review.better_move;
    let better = better.filter(|_| !is_watched);
    let decider = table.outcomes.last().and_then(|last| last.decider);
    // Where they meet, only the lesson is shown.
    let is_clear = |decider: &Decider| {
        better.is_none_or(|better| {
            !area_of(overlay, better.play).intersects(area_of(overlay, decider.play))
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
    territory::show(painter, overlay);
    dim_beyond_reach(painter, overlay);
    ice(painter, overlay);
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
    match aimed {
        Some(Aimed {
            side,
            play,
            foreseen: Some(foreseen),
        }) => {
            let words = forecast::in_words(overlay, *side, play.card, foreseen);
            let colours = overlay.colours();
            aim(painter, overlay, *side, *play);
            forecast::stakes(painter, overlay, *side, *play, foreseen);
            let gainer = forecast::gainer(overlay, *side, foreseen);
            label(painter, overlay, *play, side_colour(colours, gainer), words);
        }
        Some(Aimed { play, .. }) => {
            let colours = overlay.colours();
            let words = painter.layout_no_wrap(
                "Too far from your land".to_owned(),
                fonts::bold(13.5),
                colour(colours.accent),
            );
            let projection = Projection::of(overlay.get());
            let above = projection.token_at(play.at).center_top() - vec2(0.0, WORDS_GAP);
            let middle = widgets::pill_within(projection.stage(), &words, above);
            widgets::pill(painter, middle, words, colours);
        }
        None => {}
    }
    review(painter, overlay);
}
