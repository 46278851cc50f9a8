//! The player's own stamps, at the top of the pattern library.

use std::sync::Arc;

use bevy_egui::{
    egui,
    egui::{Sense, TextureHandle, Ui, WidgetInfo, WidgetType, vec2},
};

use super::{memory, overlay::Overlay, sheet::Sheet, theme, widgets};
use crate::{
    app::{
        command::{Pane, PaneCommand, SelectionCommand, StampCommand},
        tools::{Stamps, Tools},
    },
    history::Look,
    paint,
    paint::Viewport,
    scenario::Piece,
    sim::{Edges, Point, Preset, Seed, Start, World},
};

const PICTURE: Viewport = Viewport {
    width: 184,
    height: 124,
};
const CARD: egui::Vec2 = vec2(92.0, 62.0);

#[derive(Clone)]
struct Picture {
    piece: Arc<Piece>,
    look: Look,
    texture: TextureHandle,
}

/// On a board of its own size.
fn picture_of(piece: &Piece, look: &Look) -> Option<paint::Frame> {
    let frame = piece.bounds()?.grown(1);
    let mut opening = Preset::Conway.opening(Seed::default());
    opening.settings.size = format!("{}x{}", frame.width, frame.height).parse().ok()?;
    opening.settings.edges = Edges::Dead;
    opening.start = Start::Empty;
    let mut world = World::open(&opening).ok()?;
    for action in piece
        .actions(&world, Point::default() - frame.top_left())
        .ok()?
    {
        world.apply(&action).ok()?;
    }
    Some(paint::picture(&world, PICTURE, look))
}

pub fn show(ui: &mut Ui, overlay: &Overlay) {
    let stamps = overlay.get::<Stamps>().all();
    if stamps.is_empty() {
        return;
    }
    widgets::note(ui, "my stamps");
    let look = overlay.preferences().look;
    let held = overlay.get::<Tools>().held.as_ref();
    let context = ui.ctx().clone();
    memory::remembering(&context, "my stamps", |pictures: &mut Vec<Picture>| {
        pictures.retain(|picture| {
            picture.look == look
                && stamps
                    .iter()
                    .any(|piece| Arc::ptr_eq(piece, &picture.piece))
        });
        ui.horizontal_wrapped(|ui| {
            for (number, piece) in (1..).zip(stamps) {
                let (rect, response) = ui.allocate_exact_size(CARD, Sense::click());
                response.widget_info(|| {
                    WidgetInfo::labeled(WidgetType::Button, true, format!("My stamp {number}"))
                });
                let is_own = |picture: &Picture| Arc::ptr_eq(piece, &picture.piece);
                if !pictures.iter().any(is_own)
                    && let Some(frame) = picture_of(piece, &look)
                {
                    let texture =
                        context.load_texture("stamp", widgets::image(&frame), Default::default());
                    pictures.push(Picture {
                        piece: piece.clone(),
                        look,
                        texture,
                    });
                }
                if let Some(picture) = pictures.iter().find(|picture| is_own(picture)) {
                    egui::Image::new(&picture.texture)
                        .corner_radius(5)
                        .paint_at(ui, rect);
                }
                let is_held = held.is_some_and(|held| held.is_made_of(piece));
                let edge = if is_held {
                    theme::accent(ui)
                } else {
                    ui.style().interact(&response).bg_stroke.color
                };
                ui.painter()
                    .rect_stroke(rect, 5.0, (1.5, edge), egui::StrokeKind::Inside);
                if response.clicked() {
                    overlay.send(SelectionCommand::HoldPiece(piece.clone()));
                    if !Sheet::stays_open(Pane::Library, &context) {
                        overlay.send(PaneCommand::Close(Pane::Library));
                    }
                }
            }
        });
    });
    if let Some(piece) = stamps
        .iter()
        .find(|piece| held.is_some_and(|held| held.is_made_of(piece)))
    {
        overlay.button(ui, StampCommand::Remove(piece.clone()));
    }
}
