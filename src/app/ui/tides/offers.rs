//! The three boons to choose from at dawn: side by side as cards, or one under another on a narrow screen.

use bevy_egui::egui::{
    Align, Align2, FontId, Response, Sense, StrokeKind, TextFormat, Ui, Vec2, WidgetInfo,
    WidgetType, text::LayoutJob, vec2,
};

use super::{boons, game};
use crate::{
    app::{
        command::{Command, TidesCommand},
        modes::game::Table,
        ui::{
            fonts,
            form::Form,
            headline, memory,
            overlay::{Overlay, shortcut_text},
            theme::{colour, tint},
        },
    },
    game::tides::{Boon, Tides},
};

const GAP: f32 = 10.0;
/// Offers can be taken once nothing has been pressed for so long.
const QUIET_SECONDS: f64 = 0.7;

/// In points.
struct Measures {
    height: f32,
    picture: f32,
    name: f32,
}

impl Measures {
    fn of(form: Form) -> Self {
        let (height, picture, name) = match form {
            Form::Wide => (216.0, 112.0, 21.0),
            Form::Upright => (96.0, 72.0, 17.0),
            Form::Sideways => (158.0, 62.0, 17.0),
        };
        Self {
            height,
            picture,
            name,
        }
    }
}

/// Its name, its gist, and its numbers.
fn words(overlay: &Overlay, boon: Boon, name: &str, size: f32) -> LayoutJob {
    let (tides, colours) = (game(overlay), overlay.colours());
    let line = boon.line(tides.rules(), tides.boons().rank(boon) + 1);
    let mut job = LayoutJob::default();
    for (text, font, ink) in [
        (format!("{name}\n"), fonts::bold(size), tint(colours, 1.0)),
        (
            format!("{}\n", boon.gist()),
            fonts::bold(13.5),
            colour(colours.accent),
        ),
        (line, FontId::proportional(12.5), tint(colours, 0.72)),
    ] {
        job.append(&text, 0.0, TextFormat::simple(font, ink));
    }
    job
}

fn offered(ui: &mut Ui, overlay: &Overlay, boon: Boon, width: f32, key: String) -> Response {
    let (form, colours) = (Form::of(ui.ctx()), overlay.colours());
    let measures = Measures::of(form);
    let name = boons::ranked_name(boon, game(overlay).boons().rank(boon) + 1);
    let (rect, response) = ui.allocate_exact_size(vec2(width, measures.height), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, ui.is_enabled(), &name));
    let is_pointed_at = response.hovered() || response.has_focus();
    let (glow, rim) = if is_pointed_at {
        (colours.accent, (2.5, colour(colours.accent)))
    } else {
        (
            colours.blue,
            (1.5, colour(colours.blue).gamma_multiply(0.5)),
        )
    };
    let painter = ui.painter();
    let fill = colour(colours.panel.towards(glow, 0.12));
    painter.rect(rect, 14.0, fill, rim, StrokeKind::Inside);

    let mut job = words(overlay, boon, &name, measures.name);
    let side = Vec2::splat(measures.picture);
    let inside = rect.shrink(GAP);
    let (square, room) = if form == Form::Upright {
        let square = Align2::LEFT_CENTER.align_size_within_rect(side, inside);
        (square, inside.with_min_x(square.right() + GAP))
    } else {
        job.halign = Align::Center;
        let square = Align2::CENTER_TOP.align_size_within_rect(side, inside);
        (square, inside.with_min_y(square.bottom() + GAP / 2.0))
    };
    let within = painter.with_clip_rect(rect.shrink(3.0));
    headline::rays(&within, square.center(), 0.85 * side.x, colour(glow));
    boons::picture(overlay, boon).paint(painter, square);
    job.wrap.max_width = room.width();
    let words = painter.layout_job(job);
    let start = if form == Form::Upright {
        room.left_center() - vec2(0.0, words.size().y / 2.0)
    } else {
        room.center_top()
    };
    painter.galley(start, words, tint(colours, 1.0));
    if !key.is_empty() {
        let cap = Align2::RIGHT_TOP.align_size_within_rect(Vec2::splat(20.0), inside);
        painter.rect_filled(cap, 5.0, tint(colours, 0.16));
        let (font, ink) = (fonts::bold(12.0), tint(colours, 0.8));
        painter.text(cap.center(), Align2::CENTER_CENTER, key, font, ink);
    }
    response
}

/// The offers come up under a pointer that is still striking, and it must not choose blind.
fn is_still_striking(ui: &Ui, overlay: &Overlay) -> bool {
    let has_just_come = overlay
        .get::<Table<Tides>>()
        .has_just_stopped(overlay.now());
    let is_pressed = ui.input(|input| input.pointer.any_pressed());
    let is_striking = memory::remembering(ui.ctx(), "strikes at dawn", |until: &mut f64| {
        if is_pressed && (has_just_come || overlay.now() < *until) {
            *until = overlay.now() + QUIET_SECONDS;
        }
        overlay.now() < *until
    });
    if is_striking {
        ui.ctx().request_repaint();
    }
    is_striking
}

pub fn show(ui: &mut Ui, overlay: &Overlay, offer: [Boon; 3]) {
    let is_open = !is_still_striking(ui, overlay);
    let deal = |ui: &mut Ui, width: f32| {
        for (place, boon) in offer.into_iter().enumerate() {
            let command = Command::from(TidesCommand::TakeOffer(place));
            let key = shortcut_text(ui.ctx(), &command);
            let card = |ui: &mut Ui| offered(ui, overlay, boon, width, key);
            if ui
                .add_enabled(is_open && overlay.allows(command.clone()), card)
                .clicked()
            {
                overlay.send(command);
            }
        }
    };
    let width = ui.available_width();
    if Form::of(ui.ctx()) == Form::Upright {
        return deal(ui, width);
    }
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = GAP;
        deal(ui, ((width - 2.0 * GAP) / 3.0).floor());
    });
}
