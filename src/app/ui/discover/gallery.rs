//! The gallery: a card for each world.

use std::sync::Arc;

use bevy_egui::egui::{
    self, Align, CornerRadius, FontFamily, FontId, Galley, Layout, Rect, Response, RichText, Sense,
    StrokeKind, TextStyle, Ui, Vec2, vec2,
};

use super::thumbnails::{ASPECT, Thumbnails};
use crate::{
    app::{
        command::{Pane, PaneCommand, SandboxCommand},
        ui::{
            form, memory,
            overlay::Overlay,
            screen::{self, CORNER},
            sheet,
            theme::{colour, tint},
        },
    },
    scenario::worlds::{self, Entry},
};

const NARROWEST_CARD: f32 = 190.0;
/// A card that is wider than this has larger text.
const USUAL_CARD: f32 = 270.0;
/// With this much width, all the worlds are set in the rows that a window can show at once.
const ROOM_FOR_ALL: f32 = 1500.0;
const ROWS_IN_VIEW: usize = 4;
const HEADING: f32 = 44.0;

/// The sizes that follow from the window's, in points.
#[derive(Clone, Copy)]
struct Measures {
    /// The most that the sheet's contents may take.
    room: Vec2,
    margin: f32,
    gap: f32,
    columns: usize,
    card_width: f32,
    text_scale: f32,
}

impl Measures {
    /// A notice may leave it less than the window's height, and changes nothing else.
    fn fitting(window: Vec2, height: f32) -> Self {
        let margin = (window.min_elem() / 45.0).clamp(10.0, 36.0).round();
        let gap = (margin * 0.55).max(8.0).round();
        let mut room = window - Vec2::splat(3.0 * margin);
        // Wider than this, the last row would leave the window.
        room.x = room.x.min((room.y * 1.9).max(900.0));
        let columns = if room.x >= ROOM_FOR_ALL {
            worlds::all().len().div_ceil(ROWS_IN_VIEW)
        } else {
            ((room.x / NARROWEST_CARD) as usize).max(2)
        };
        let card_width = ((room.x + gap) / columns as f32 - gap).floor().max(1.0);
        room.x = (card_width + gap) * columns as f32 - gap;
        room.y -= window.y - height;
        Self {
            room,
            margin,
            gap,
            columns,
            card_width,
            text_scale: (card_width / USUAL_CARD).max(1.0).powf(0.8),
        }
    }

    fn padding(self) -> f32 {
        (8.0 * self.text_scale).round()
    }

    fn picture(self) -> Vec2 {
        vec2(self.card_width, (self.card_width / ASPECT).round())
    }
}

/// A world, with its words set to fit its card.
struct Card {
    entry: &'static Entry,
    title: Arc<Galley>,
    description: Arc<Galley>,
}

fn heading_font(ui: &Ui, size: f32) -> FontId {
    FontId::new(size, TextStyle::Heading.resolve(ui.style()).family)
}

impl Card {
    fn new(ui: &Ui, overlay: &Overlay, entry: &'static Entry, measures: Measures) -> Self {
        let width = measures.card_width - 2.0 * measures.padding();
        let set = |text: &str, font, share| {
            ui.painter()
                .layout(text.to_owned(), font, tint(overlay.colours(), share), width)
        };
        let small = FontId::new(12.0 * measures.text_scale, FontFamily::Proportional);
        Self {
            entry,
            title: set(
                entry.title(),
                heading_font(ui, 15.0 * measures.text_scale),
                1.0,
            ),
            description: set(&form::worded(ui.ctx(), entry.description()), small, 0.68),
        }
    }

    fn height(&self, measures: Measures) -> f32 {
        let words = self.title.size().y + self.description.size().y;
        (measures.picture().y + words + 2.2 * measures.padding()).round()
    }

    fn paint(
        &self,
        ui: &Ui,
        overlay: &Overlay,
        response: &Response,
        thumbnails: &Thumbnails,
        measures: Measures,
    ) {
        let colours = overlay.colours();
        let rect = response.rect;
        let painter = ui.painter();
        let is_pointed_at = response.hovered() || response.has_focus();
        let lit = ui.ctx().animate_bool(response.id, is_pointed_at);
        painter.rect_filled(rect, CORNER, tint(colours, 0.05 + 0.06 * lit));

        let picture = Rect::from_min_size(rect.min, measures.picture());
        let top_corners = CornerRadius {
            sw: 0,
            se: 0,
            ..CornerRadius::same(CORNER)
        };
        painter.rect_filled(picture, top_corners, colour(colours.backdrop));
        if let Some(texture) = thumbnails.texture(self.entry) {
            egui::Image::new(texture)
                .corner_radius(top_corners)
                .paint_at(ui, picture);
        }

        let padding = measures.padding();
        let title_at = picture.left_bottom() + vec2(padding, 0.9 * padding);
        let description_at = title_at + vec2(0.0, self.title.size().y + 0.2 * padding);
        let ink = colour(colours.ink);
        painter.galley(title_at, self.title.clone(), ink);
        painter.galley(description_at, self.description.clone(), ink);

        let is_on_board = overlay.grid().notes.name.as_deref() == Some(self.entry.title());
        let gold = if is_on_board { lit.max(0.6) } else { lit };
        let edge = tint(colours, 0.12).lerp_to_gamma(colour(colours.accent), gold);
        painter.rect_stroke(rect, CORNER, (1.0 + gold, edge), StrokeKind::Inside);
    }
}

pub fn show(context: &egui::Context, overlay: &Overlay, room: Rect) {
    memory::remembering(context, "gallery", |thumbnails: &mut Thumbnails| {
        if !overlay.is_open(Pane::Gallery) {
            *thumbnails = Thumbnails::default();
            return;
        }
        let measures = Measures::fitting(context.content_rect().size(), room.height());
        let frame = screen::frame(overlay.colours(), measures.margin);
        let modal =
            screen::modal(context, "gallery", egui::Align2::CENTER_CENTER, room).frame(frame);
        screen::show(context, overlay, Pane::Gallery, modal, |ui| {
            ui.set_width(measures.room.x);
            ui.spacing_mut().item_spacing = Vec2::splat(measures.gap);
            header(ui, overlay, measures);
            let height = (measures.room.y - ui.min_rect().height() - measures.gap).max(1.0);
            egui::ScrollArea::vertical()
                .max_height(height)
                .min_scrolled_height(height)
                .show(ui, |ui| grid(ui, overlay, thumbnails, measures));
        });
    });
}

fn header(ui: &mut Ui, overlay: &Overlay, measures: Measures) {
    let colours = overlay.colours();
    let size = vec2(measures.room.x, HEADING * measures.text_scale);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        sheet::close_button(ui, overlay, Pane::Gallery);
        let shelf = PaneCommand::Toggle(Pane::Shelf);
        if overlay.allows(shelf.clone()) {
            overlay.button(ui, shelf);
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let font = heading_font(ui, 24.0 * measures.text_scale);
            ui.label(
                RichText::new("Pick a world")
                    .font(font)
                    .color(colour(colours.ink)),
            );
            if measures.columns > 3 {
                let line =
                    RichText::new("Each has its own rules, and a revolution for you to move.");
                ui.label(
                    line.size(14.0 * measures.text_scale)
                        .color(tint(colours, 0.6)),
                );
            }
        });
    });
}

fn grid(ui: &mut Ui, overlay: &Overlay, thumbnails: &mut Thumbnails, measures: Measures) {
    let mut visible = Vec::new();
    for row in worlds::all().chunks(measures.columns) {
        let cards: Vec<_> = row
            .iter()
            .map(|entry| Card::new(ui, overlay, entry, measures))
            .collect();
        let heights = cards.iter().map(|card| card.height(measures));
        let size = vec2(measures.card_width, heights.fold(0.0, f32::max));
        ui.horizontal_top(|ui| {
            for card in &cards {
                let response = button(ui, overlay, card.entry, size);
                if ui.is_rect_visible(response.rect) {
                    card.paint(ui, overlay, &response, thumbnails, measures);
                    visible.push(card.entry);
                }
            }
        });
    }
    thumbnails.advance(
        ui.ctx(),
        visible,
        overlay.preferences().look,
        measures.card_width,
    );
}

fn button(ui: &mut Ui, overlay: &Overlay, entry: &'static Entry, size: Vec2) -> Response {
    let response = ui.allocate_response(size, Sense::click());
    response
        .widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, entry.title()));
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    if response.clicked() {
        overlay.send(SandboxCommand::OpenWorld(entry));
    }
    response.on_hover_cursor(egui::CursorIcon::PointingHand)
}
