//! What Tides writes where the player is looking: the works, the charges at the aim, and a word for each raid that is hit.

use std::f32::consts::PI;

use bevy_egui::egui::{Align2, Color32, Painter, Rect, Vec2, vec2};

use super::{boons, flood, game, giving_way, raiders, raids, sites, surge};
use crate::{
    app::{
        board::Pointer,
        modes::{game::Table, tides::Feedback},
        simulation::Playback,
        ui::{
            art::{self, Picture},
            burst, fonts,
            overlay::Overlay,
            projection::Projection,
            theme::{colour, tint},
            widgets,
        },
    },
    game::tides::Tides,
    history::Tint,
    paint::Spot,
};

/// It clears a raider that is still standing.
const CALLOUT_LIFT: f32 = 48.0;
const PIP_RADIUS: f32 = 4.0;
const PIP_PITCH: f32 = 12.0;

pub fn show(painter: &Painter, overlay: &Overlay) {
    flood::show(painter, overlay);
    landmarks(painter, overlay);
    held_boons(painter, overlay);
    surge::show(painter, overlay);
    raiders::leaving(painter, overlay);
    callouts(painter, overlay);
    raids::show(painter, overlay);
    sites::show(painter, overlay);
    banner(painter, overlay);
    aim(painter, overlay);
}

fn callouts(painter: &Painter, overlay: &Overlay) {
    let projection = Projection::of(overlay.get());
    let rise = if overlay.preferences().look.reduced_motion {
        0.0
    } else {
        30.0
    };
    let mut taken: Vec<Rect> = Vec::new();
    for callout in overlay.get::<Feedback>().callouts.iter().rev() {
        let progress = callout.progress(overlay.now());
        let mut painter = painter.clone();
        painter.set_opacity((3.0 * (1.0 - progress)).clamp(0.0, 1.0));
        let middle = projection.position_of(Spot::middle_of(callout.at));
        let ink = colour(overlay.colours().accent);
        if overlay.look().has_moving_effects() {
            burst::paint(
                &painter.with_clip_rect(projection.rect_of(game(overlay).area())),
                projection.token_at(callout.at).expand(8.0),
                ink,
                progress.min(1.0),
            );
        }
        let text = painter.layout_no_wrap(callout.text.clone(), fonts::bold(17.0), ink);
        let wanted = middle - vec2(0.0, CALLOUT_LIFT + rise * progress);
        let middle = widgets::pill_within(projection.stage(), &text, wanted);
        let area = widgets::pill_area(middle, &text);
        // The newest comes first, and takes the place of any that it would cover.
        if !taken.iter().any(|newer| newer.intersects(area)) {
            taken.push(area);
            widgets::pill(&painter, middle, text, overlay.colours());
        }
    }
}

/// Across the board's top, with no card behind it to hide a ring.
fn banner(painter: &Painter, overlay: &Overlay) {
    let Some(banner) = &overlay.get::<Feedback>().banner else {
        return;
    };
    let colours = overlay.colours();
    let board = Projection::of(overlay.get()).rect_of(overlay.get::<Table<Tides>>().area());
    let progress = banner.progress(overlay.now());
    let font = fonts::bold((0.075 * board.width()).clamp(16.0, 44.0).round());
    let middle = board.lerp_inside(vec2(0.5, 0.07));
    let headline = painter.layout_no_wrap(banner.text.clone(), font.clone(), Color32::PLACEHOLDER);
    let line = (banner.line.clone())
        .map(|line| painter.layout_no_wrap(line, fonts::bold(15.0), colour(colours.accent)));
    let below = middle + vec2(0.0, 0.6 * font.size + 16.0);
    let area = (line.iter().map(|line| widgets::pill_area(below, line)))
        .fold(Rect::from_center_size(middle, headline.size()), Rect::union);
    let mut painter = giving_way(painter, overlay, "banner", area);
    painter.multiply_opacity((5.0 * progress.min(1.0 - progress)).clamp(0.0, 1.0));
    let write = |offset, ink| {
        let (text, font) = (&banner.text, font.clone());
        painter.text(
            middle + offset,
            Align2::CENTER_CENTER,
            text,
            font,
            colour(ink),
        );
    };
    for step in 0..8 {
        write(2.5 * Vec2::angled(PI * step as f32 / 4.0), colours.backdrop);
    }
    write(Vec2::ZERO, colours.ink);
    if let Some(line) = line {
        widgets::pill(&painter, below, line, colours);
    }
}

/// They are drawn here, and not with the cells, so that they stand upright on a board that is turned.
fn landmarks(painter: &Painter, overlay: &Overlay) {
    let tides: &Tides = overlay.get::<Table<Tides>>();
    let colours = overlay.colours();
    for landmark in tides.landmarks_at(overlay.grid().world().generation()) {
        let square = Projection::of(overlay.get()).rect_of(landmark.area);
        art::shadow(painter, square.shrink(0.1 * square.width()));
        let livery = if landmark.tint == Tint::Red {
            colours.red
        } else {
            colours.blue
        };
        Picture::of(landmark.art, livery).paint(painter, square.shrink(0.1 * square.width()));
    }
}

/// Down the board's left side, where the window has room for them.
fn held_boons(painter: &Painter, overlay: &Overlay) {
    const SIDE: f32 = 44.0;
    let tides = game(overlay);
    let projection = Projection::of(overlay.get());
    let board = projection.rect_of(tides.area());
    let mut square =
        Align2::RIGHT_TOP.anchor_size(board.left_top() - vec2(10.0, 0.0), Vec2::splat(SIDE));
    for boon in tides.boons().held().filter(|&boon| !tides.is_spent(boon)) {
        if projection.stage().expand(1.0).contains_rect(square) && !tides.is_over() {
            boons::picture(overlay, boon).token(painter, square, tint(overlay.colours(), 0.3));
        }
        square = square.translate(vec2(0.0, SIDE + 6.0));
    }
}

/// The charges that are left, and where boons would add to the strike.
fn aim(painter: &Painter, overlay: &Overlay) {
    let tides = overlay.get::<Table<Tides>>().referee.game();
    let cell = overlay.get::<Pointer>().aimed_cell();
    let Some(cell) = cell.filter(|&cell| tides.area().contains(cell)) else {
        return;
    };
    if tides.is_over() || !overlay.get::<Playback>().is_playing() {
        return;
    }
    let colours = overlay.colours();
    let charges = tides.charges();
    let disc = raids::area_of(overlay, tides.aim(cell));
    if charges.ready() == 0 {
        painter.circle_stroke(disc.center(), disc.width() / 2.0, (1.5, tint(colours, 0.6)));
    }
    for companion in tides
        .companions(cell)
        .iter()
        .filter(|_| charges.ready() > 0)
    {
        let disc = raids::area_of(overlay, companion.disc);
        let ink = colour(colours.blue.towards(colours.ink, 0.6));
        painter
            .with_clip_rect(Projection::of(overlay.get()).rect_of(tides.area()))
            .circle_stroke(disc.center(), disc.width() / 2.0, (1.5, ink));
    }
    let size = vec2(PIP_PITCH * charges.most() as f32 + 6.0, 16.0);
    let tray = Align2::CENTER_TOP.anchor_size(disc.center_bottom() + vec2(0.0, 8.0), size);
    painter.rect_filled(tray, 8.0, colour(colours.panel));
    let accent = colour(colours.accent);
    for index in 0..charges.most() {
        let centre = tray.left_center() + vec2(3.0 + PIP_PITCH * (index as f32 + 0.5), 0.0);
        painter.circle_filled(centre, PIP_RADIUS, tint(colours, 0.2));
        if index < charges.ready() {
            painter.circle_filled(centre, PIP_RADIUS, accent);
        } else if index == charges.ready() {
            painter.circle_filled(
                centre,
                PIP_RADIUS * charges.progress(),
                accent.gamma_multiply(0.6),
            );
        }
    }
}
