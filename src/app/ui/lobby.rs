//! The screen on which a game's levels or maps are chosen, and the tiles that stand for them.

use std::sync::Arc;

use bevy::prelude::World;
use bevy_egui::egui::{
    self, Align, Align2, Button, FontId, Galley, Layout, Rect, Response, RichText, Sense,
    StrokeKind, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};

use super::{
    card, fonts, form,
    icon_button::{self, Emphasis, IconButton},
    icons,
    overlay::Overlay,
    panels::{Lobby, Panels},
    screen::{self, CORNER},
    sheet,
    theme::{self, colour, tint},
    widgets,
};
use crate::app::{
    command::{Command, Pane, PaneCommand},
    dispatch::Denial,
    modes::campaign::stars_text,
};

const GAP: f32 = 8.0;
const PADDING: f32 = 6.0;
const NARROWEST_TILE: f32 = 150.0;
const STARS_HEIGHT: f32 = 17.0;
/// A narrower tile has smaller words.
const ROOM_FOR_LARGE_WORDS: f32 = 140.0;

pub struct Tile {
    pub title: String,
    pub line: Option<String>,
    pub stars: Option<u8>,
    /// The one that is being played is lit.
    pub emphasis: Emphasis,
}

#[derive(Clone, Copy)]
pub struct Grid {
    pub columns: usize,
    /// Of each picture, its width over its height.
    pub aspect: f32,
}

impl Grid {
    /// For so many tiles, in as few rows as have room, and with those evenly filled.
    pub fn fitting(ui: &Ui, tiles: usize, aspect: f32) -> Self {
        let most = ((ui.available_width() + GAP) / (NARROWEST_TILE + GAP)) as usize;
        let rows = tiles.div_ceil(most.max(2));
        Self {
            columns: tiles.div_ceil(rows),
            aspect,
        }
    }
}

/// A tile, with its words set to its width.
struct SetTile<'a> {
    tile: &'a Tile,
    picture: Vec2,
    words: Vec<Arc<Galley>>,
}

impl<'a> SetTile<'a> {
    fn new(ui: &Ui, overlay: &Overlay, tile: &'a Tile, picture: Vec2) -> Self {
        let set = |text: &String, font, share| {
            let ink = tint(overlay.colours(), share);
            ui.painter()
                .layout(text.clone(), font, ink, picture.x - 2.0 * PADDING)
        };
        let is_large = picture.x >= ROOM_FOR_LARGE_WORDS;
        let title = set(
            &tile.title,
            fonts::bold(if is_large { 15.0 } else { 11.0 }),
            1.0,
        );
        let line = tile.line.iter();
        let line = line.map(|line| set(line, FontId::proportional(12.0), 0.68));
        Self {
            tile,
            picture,
            words: [title].into_iter().chain(line).collect(),
        }
    }

    fn height(&self) -> f32 {
        let words: f32 = self.words.iter().map(|words| words.size().y).sum();
        let stars = self.tile.stars.map_or(0.0, |_| STARS_HEIGHT);
        (self.picture.y + words + stars + 2.0 * PADDING).round()
    }

    fn paint(&self, ui: &Ui, overlay: &Overlay, response: &Response, picture: impl FnOnce(Rect)) {
        let colours = overlay.colours();
        let accent = colour(colours.accent);
        let (rect, painter) = (response.rect, ui.painter());
        let is_pointed_at = response.hovered() || response.has_focus();
        let fill = tint(colours, if is_pointed_at { 0.13 } else { 0.06 });
        painter.rect_filled(rect, CORNER, fill);
        let frame = Rect::from_min_size(rect.min, self.picture);
        picture(frame.shrink(3.0));
        let mut corner = frame.left_bottom() + vec2(PADDING, PADDING / 2.0);
        for words in &self.words {
            painter.galley(corner, words.clone(), accent);
            corner.y += words.size().y;
        }
        if let Some(stars) = self.tile.stars {
            painter.text(
                rect.left_bottom() + vec2(PADDING, -PADDING),
                Align2::LEFT_BOTTOM,
                stars_text(stars),
                FontId::proportional(14.0),
                if stars > 0 {
                    accent
                } else {
                    tint(colours, 0.4)
                },
            );
        }
        let rim = match self.tile.emphasis {
            Emphasis::Lit | Emphasis::Open => (2.0, accent),
            Emphasis::Plain if is_pointed_at => (2.0, tint(colours, 0.7)),
            Emphasis::Plain => (1.0, tint(colours, 0.12)),
        };
        painter.rect_stroke(rect, CORNER, rim, StrokeKind::Inside);
    }
}

/// `picture` paints that of the tile with some place. It gives the place of the one that was clicked.
pub fn tiles(
    ui: &mut Ui,
    overlay: &Overlay,
    tiles: &[Tile],
    Grid { columns, aspect }: Grid,
    picture: &dyn Fn(&Ui, Rect, usize),
) -> Option<usize> {
    let width = ((ui.available_width() + GAP) / columns as f32 - GAP).floor();
    let size = vec2(width, (width / aspect).round());
    let set: Vec<_> = tiles
        .iter()
        .map(|tile| SetTile::new(ui, overlay, tile, size))
        .collect();
    let mut clicked = None;
    for (first, row) in (0..).step_by(columns).zip(set.chunks(columns)) {
        let height = row.iter().map(SetTile::height).fold(0.0, f32::max);
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing.x = GAP;
            for (place, set) in (first..).zip(row) {
                let response = ui.allocate_response(vec2(width, height), Sense::click());
                let is_lit = set.tile.emphasis == Emphasis::Lit;
                response.widget_info(|| {
                    WidgetInfo::selected(WidgetType::Button, true, is_lit, &set.tile.title)
                });
                if response.gained_focus() || is_lit && widgets::has_just_appeared(ui, "lit tile") {
                    response.scroll_to_me_animation(None, egui::style::ScrollAnimation::none());
                }
                if ui.is_rect_visible(response.rect) {
                    set.paint(ui, overlay, &response, |rect| picture(ui, rect, place));
                }
                clicked = clicked.or(response.clicked().then_some(place));
            }
        });
    }
    clicked
}

/// Only a mode that has a lobby can open one.
pub fn is_there(world: &World, command: &Command) -> Result<(), Denial> {
    let opens_it = matches!(
        command,
        Command::Pane(PaneCommand::Toggle(Pane::Lobby) | PaneCommand::Open(Pane::Lobby))
    );
    Denial::unless(!opens_it || Panels::of(&Overlay::new(world)).lobby.is_some())
}

pub fn close(overlay: &Overlay) {
    overlay.send(PaneCommand::Close(Pane::Lobby));
}

fn title(overlay: &Overlay) -> &'static str {
    let lobby = Panels::of(overlay).lobby.as_ref();
    lobby.map_or("", |lobby| lobby.title)
}

/// The button that opens it.
pub fn button(ui: &mut Ui, overlay: &Overlay) {
    let title = title(overlay);
    let button = Button::new((fonts::icon(icons::MAP_TRIFOLD), title));
    overlay
        .control(ui, button, PaneCommand::Toggle(Pane::Lobby))
        .widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, title));
}

/// The same, where there is no room for its name.
pub fn icon(ui: &mut Ui, overlay: &Overlay) {
    let button = IconButton::new(icons::MAP_TRIFOLD, title(overlay));
    overlay.control(ui, button, PaneCommand::Toggle(Pane::Lobby));
}

fn header(ui: &mut Ui, overlay: &Overlay, lobby: &Lobby) {
    let size = vec2(ui.available_width(), icon_button::side(ui));
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        sheet::close_button(ui, overlay, Pane::Lobby);
        let [won, all] = (lobby.stars)(overlay);
        let stars = RichText::new(format!("★ {won} of {all}")).font(fonts::bold(15.0));
        ui.label(stars.color(theme::accent(ui)));
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.label(RichText::new(lobby.title).font(fonts::bold(24.0)).strong());
        });
    });
}

pub fn show(context: &egui::Context, overlay: &Overlay, room: Rect) {
    let lobby = Panels::of(overlay).lobby.as_ref();
    let Some(lobby) = lobby.filter(|_| overlay.is_open(Pane::Lobby)) else {
        return;
    };
    let margin = if form::is_small(context) { 10.0 } else { 18.0 };
    let inside = room.size() - Vec2::splat(3.0 * margin);
    let frame = screen::frame(overlay.colours(), margin);
    let modal = screen::modal(context, "lobby", Align2::CENTER_CENTER, room).frame(frame);
    screen::show(context, overlay, Pane::Lobby, modal, |ui| {
        ui.set_width(inside.x.min(lobby.width));
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        header(ui, overlay, lobby);
        let height = inside.y - ui.min_rect().height() - GAP;
        ui.push_id(overlay.mode().word, |ui| {
            card::scrolled(ui, height, |ui| (lobby.body)(ui, overlay))
        });
    });
}
