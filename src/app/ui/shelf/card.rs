//! One run on the shelf: its picture, its name, and what can be done with it.

use std::collections::BTreeMap;

use bevy_egui::egui::{
    self, Align2, Color32, CornerRadius, FontId, Rect, Response, Sense, StrokeKind, TextureHandle,
    TextureOptions, Ui, Vec2, WidgetInfo, WidgetType, text::LayoutJob, vec2,
};
use jiff::Timestamp;

use super::renaming::Renaming;
use crate::{
    app::{
        command::ShelfCommand,
        runs::{Keeper, PICTURE},
        shelf::Pictures,
        ui::{
            fonts, icons,
            overlay::Overlay,
            panels::Panels,
            screen::CORNER,
            theme::{FINGER, colour, tint},
            widgets,
        },
    },
    shelf::{Label, Origin, RunId},
};

const WORDS_HEIGHT: f32 = 80.0;
/// On a narrower card, a run's name and its progress can each take two lines.
const ROOM_FOR_ONE_LINE: f32 = 200.0;
const FURTHER_LINE: f32 = 16.0;
const PADDING: f32 = 10.0;

/// The pictures in view, each with the revision of the run that it shows.
#[derive(Clone, Default)]
pub struct Textures(BTreeMap<RunId, (RunId, TextureHandle)>);

impl Textures {
    pub fn of(
        &mut self,
        context: &egui::Context,
        pictures: &Pictures,
        id: RunId,
    ) -> Option<&TextureHandle> {
        if let Some(picture) = pictures.of(id)
            && let Some(frame) = &picture.frame
            && self
                .0
                .get(&id)
                .is_none_or(|(revision, _)| *revision != picture.revision)
        {
            let texture = context.load_texture(
                id.to_string(),
                widgets::image(frame),
                TextureOptions::LINEAR,
            );
            self.0.insert(id, (picture.revision, texture));
        }
        self.0.get(&id).map(|(_, texture)| texture)
    }

    pub fn keep_only(&mut self, ids: &[RunId]) {
        self.0.retain(|id, _| ids.contains(id));
    }
}

pub fn size(width: f32) -> Vec2 {
    let picture = width * PICTURE.height as f32 / PICTURE.width as f32;
    let further = if width < ROOM_FOR_ONE_LINE {
        FURTHER_LINE
    } else {
        0.0
    };
    vec2(width, picture.round() + WORDS_HEIGHT + further)
}

pub fn show(
    ui: &mut Ui,
    overlay: &Overlay,
    label: &Label,
    texture: Option<&TextureHandle>,
    size: Vec2,
    renaming: &mut Option<Renaming>,
) {
    let (_, rect) = ui.allocate_space(size);
    let id = egui::Id::new(("shelf card", label.id));
    let card = ui
        .interact(rect, id, Sense::click())
        .on_hover_cursor(egui::CursorIcon::PointingHand);
    card.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, label.name()));
    let corner = Align2::RIGHT_BOTTOM.anchor_size(rect.right_bottom(), Vec2::splat(FINGER));
    let more = ui.interact(corner, id.with("more"), Sense::click());
    more.widget_info(|| {
        WidgetInfo::labeled(
            WidgetType::Button,
            true,
            format!("More for {}", label.name()),
        )
    });
    if card.gained_focus() {
        card.scroll_to_me(None);
    }
    if card.clicked() {
        overlay.send(ShelfCommand::OpenRun(label.id));
    }
    paint(ui, overlay, label, texture, &card);
    let share = if more.hovered() || more.has_focus() {
        0.2
    } else {
        0.0
    };
    ui.painter().circle_filled(
        corner.center(),
        16.0,
        colour(overlay.colours().ink).gamma_multiply(share),
    );
    let ink = tint(overlay.colours(), 0.85);
    ui.painter().text(
        corner.center(),
        Align2::CENTER_CENTER,
        icons::DOTS_THREE,
        fonts::icons(22.0),
        ink,
    );
    widgets::list_from(&more, |ui| menu(ui, overlay, label, renaming));
}

fn menu(ui: &mut Ui, overlay: &Overlay, label: &Label, renaming: &mut Option<Renaming>) {
    let id = label.id;
    ui.set_width(170.0);
    if ui
        .button(ShelfCommand::RenameRun(id, String::new()).help().label)
        .clicked()
    {
        *renaming = Some(Renaming::of(label));
    }
    for command in [
        ShelfCommand::CopyRun,
        ShelfCommand::ShareRun,
        ShelfCommand::DownloadRun,
    ] {
        overlay.button(ui, command(id));
    }
    ui.separator();
    overlay.button(ui, ShelfCommand::DeleteRun(id));
}

/// Writes a text from `at` down, and gives where it ends. A player's own name can be too long even for two lines.
fn lines(
    ui: &Ui,
    text: &str,
    font: FontId,
    ink: Color32,
    at: egui::Pos2,
    width: f32,
) -> egui::Pos2 {
    let mut job = LayoutJob::simple(text.to_owned(), font, ink, width);
    job.wrap.max_rows = 2;
    let words = ui.painter().layout_job(job);
    let below = at + vec2(0.0, words.size().y + 1.0);
    ui.painter().galley(at, words, ink);
    below
}

/// Writes a word in a corner of the picture.
fn badge(ui: &Ui, overlay: &Overlay, text: &str, ink: Color32, side: Align2, picture: Rect) {
    let words = ui
        .painter()
        .layout_no_wrap(text.to_owned(), fonts::bold(11.5), ink);
    let place = side.align_size_within_rect(words.size(), picture.shrink2(vec2(14.0, 10.0)));
    let ground = colour(overlay.colours().panel).gamma_multiply(0.92);
    ui.painter()
        .rect_filled(place.expand2(vec2(7.0, 3.0)), 9.0, ground);
    ui.painter().galley(place.min, words, ink);
}

fn paint(
    ui: &Ui,
    overlay: &Overlay,
    label: &Label,
    texture: Option<&TextureHandle>,
    card: &Response,
) {
    let colours = overlay.colours();
    let rect = card.rect;
    let painter = ui.painter();
    let lit = ui
        .ctx()
        .animate_bool(card.id, card.hovered() || card.has_focus());
    painter.rect_filled(rect, CORNER, tint(colours, 0.05 + 0.06 * lit));

    let picture = rect.with_max_y(rect.bottom() - WORDS_HEIGHT);
    let top_corners = CornerRadius {
        sw: 0,
        se: 0,
        ..CornerRadius::same(CORNER)
    };
    painter.rect_filled(picture, top_corners, colour(colours.backdrop));
    if let Some(texture) = texture {
        egui::Image::new(texture)
            .corner_radius(top_corners)
            .paint_at(ui, picture);
    }
    let panels = Panels::all(overlay)
        .iter()
        .find(|panels| panels.mode.word == label.mode);
    let kind = panels.map_or("Unknown", |panels| panels.mode.kind);
    let kind = match label.origin {
        Origin::Link => format!("{kind}, by link"),
        Origin::Own | Origin::File | Origin::Copy => kind.to_owned(),
    };
    badge(
        ui,
        overlay,
        &kind,
        colour(colours.ink),
        Align2::LEFT_TOP,
        picture,
    );
    let is_on_board = overlay.get::<Keeper>().id_of(overlay.mode().run_owner()) == Some(label.id);
    if is_on_board {
        badge(
            ui,
            overlay,
            "On the board",
            colour(colours.accent),
            Align2::LEFT_BOTTOM,
            picture,
        );
    }

    fonts::provide_for(ui.ctx(), label.name());
    let width = rect.width() - 2.0 * PADDING;
    let beside_button = rect.width() - PADDING - FINGER + 12.0;
    let small = FontId::proportional(12.0);
    let at = picture.left_bottom() + vec2(PADDING, 6.0);
    let at = lines(
        ui,
        label.name(),
        fonts::bold(14.5),
        colour(colours.ink),
        at,
        width,
    );
    let at = lines(
        ui,
        &label.summary.progress,
        small.clone(),
        tint(colours, 0.78),
        at,
        beside_button,
    );
    lines(
        ui,
        &label.age(Timestamp::now()),
        small,
        tint(colours, 0.6),
        at,
        beside_button,
    );

    let gold = if is_on_board { lit.max(0.6) } else { lit };
    let edge = tint(colours, 0.12).lerp_to_gamma(colour(colours.accent), gold);
    painter.rect_stroke(rect, CORNER, (1.0 + gold, edge), StrokeKind::Inside);
}
