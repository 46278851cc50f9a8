//! The campaign's levels, as stops along a road.

use std::ops::Range;

use bevy_egui::egui::{self, Align2, FontId, Pos2, Rect, Sense, Ui, WidgetInfo, WidgetType, vec2};

use crate::{
    app::{
        command::{LevelCommand, Pane, PaneCommand},
        modes::{
            campaign::{Stars, stars_text},
            game::Table,
        },
        ui::{fonts, overlay::Overlay, theme, widgets},
    },
    game::{
        Attempt,
        campaign::{self, Chapter},
    },
};

/// Of the card around it.
pub const WIDTH: f32 = 226.0;
/// A chapter fills one row.
const COLUMNS: usize = 4;
const ROW_HEIGHT: f32 = 58.0;
const STOP_RADIUS: f32 = 17.0;

/// The room of a level.
fn plot_of(place: usize, map: Rect) -> Rect {
    let size = vec2(map.width() / COLUMNS as f32, ROW_HEIGHT);
    let corner = size * vec2((place % COLUMNS) as f32, (place / COLUMNS) as f32);
    Rect::from_min_size(map.min + corner, size)
}

fn stop_in(plot: Rect) -> Pos2 {
    plot.center_top() + vec2(0.0, STOP_RADIUS + 4.0)
}

pub fn show(ui: &mut Ui, overlay: &Overlay) {
    let progress = &overlay.get::<Stars>().progress;
    let total = progress.stars_in(campaign::road());
    widgets::note(
        ui,
        format!("{total} of {} stars", 3 * campaign::road().len()),
    );
    for (chapter, places) in Chapter::all() {
        ui.strong(chapter.title);
        show_chapter(ui, overlay, places);
    }
}

fn show_chapter(ui: &mut Ui, overlay: &Overlay, places: Range<usize>) {
    let progress = &overlay.get::<Stars>().progress;
    let height = places.len().div_ceil(COLUMNS) as f32 * ROW_HEIGHT;
    let (_, map) = ui.allocate_space(vec2(ui.available_width(), height));
    for (stop, place) in places.clone().enumerate() {
        let level = &campaign::levels()[place];
        let earned = progress.stars(level.name);
        let plot = plot_of(stop, map);
        if place + 1 < places.end && !(stop + 1).is_multiple_of(COLUMNS) {
            let ink = if earned > 0 {
                theme::accent(ui).gamma_multiply(0.6)
            } else {
                ui.visuals().widgets.inactive.bg_fill
            };
            let next = stop_in(plot_of(stop + 1, map));
            ui.painter().line_segment([stop_in(plot), next], (2.5, ink));
        }
        let title = level.scenario.title.as_deref().unwrap_or(level.name);
        let response = ui.interact(plot, ui.id().with(place), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, title));
        paint_stop(ui, overlay, &response, place, earned);
        if response.on_hover_text(title).clicked() {
            overlay.send(PaneCommand::Close(Pane::Map));
            overlay.send(LevelCommand::StartLevel(place));
        }
    }
}

fn paint_stop(ui: &Ui, overlay: &Overlay, response: &egui::Response, place: usize, earned: u8) {
    let accent = theme::accent(ui);
    let visuals = ui.style().interact(response);
    let centre = stop_in(response.rect);
    let painter = ui.painter();
    let rim = if earned > 0 { accent } else { visuals.bg_fill };
    let ink = if overlay.get::<Table<Attempt>>().chosen.place() == Some(place) {
        painter.circle_filled(centre, STOP_RADIUS + 4.0, accent.gamma_multiply(0.25));
        painter.circle_filled(centre, STOP_RADIUS, accent);
        theme::on_accent(ui)
    } else {
        painter.circle(centre, STOP_RADIUS, visuals.bg_fill, (1.5, rim));
        visuals.text_color()
    };
    painter.text(
        centre,
        Align2::CENTER_CENTER,
        campaign::number_of(place),
        fonts::bold(14.0),
        ink,
    );
    painter.text(
        centre + vec2(0.0, STOP_RADIUS + 4.0),
        Align2::CENTER_TOP,
        stars_text(earned),
        FontId::proportional(10.0),
        if earned > 0 {
            accent
        } else {
            ui.visuals().weak_text_color()
        },
    );
}
