//! The campaign's lobby: each chapter, with a picture of each of its levels.

use std::ops::Range;

use bevy_egui::egui::{Align2, Color32, Rect, RichText, Ui, Vec2};

use super::scenery;
use crate::{
    app::{
        command::LevelCommand,
        modes::{campaign::Stars, game::Table},
        ui::{
            fonts,
            icon_button::Emphasis,
            icons,
            lobby::{self, Grid, Tile},
            miniature::{self, Sketch},
            overlay::Overlay,
            panels::Lobby,
            theme::colour,
            widgets,
        },
    },
    game::{
        Attempt,
        campaign::{self, Chapter},
    },
    sim::World,
};

pub const LOBBY: Lobby = Lobby {
    title: "Levels",
    stars: |overlay| {
        let won = overlay.get::<Stars>().progress.stars_in(campaign::road());
        [won, 3 * campaign::road().len()]
    },
    width: 1140.0,
    body: show,
};

/// A chapter fills one row.
const ROW: Grid = Grid {
    columns: 4,
    aspect: 4.0 / 3.0,
};
/// From this width on, two chapters stand side by side.
const ROOM_FOR_TWO: f32 = 760.0;
const BETWEEN_CHAPTERS: f32 = 26.0;

fn show(ui: &mut Ui, overlay: &Overlay) {
    let abreast = 1 + usize::from(ui.available_width() >= ROOM_FOR_TWO);
    let chapters: Vec<_> = Chapter::all().collect();
    ui.spacing_mut().item_spacing.x = BETWEEN_CHAPTERS;
    for row in chapters.chunks(abreast) {
        // A chapter that stands alone has the whole width.
        let grid = Grid {
            columns: ROW.columns * abreast / row.len(),
            ..ROW
        };
        ui.columns(row.len(), |columns| {
            for (ui, (chapter, places)) in columns.iter_mut().zip(row) {
                show_chapter(ui, overlay, chapter, places.clone(), grid);
            }
        });
        ui.add_space(4.0);
    }
}

fn sketch(chapter: &Chapter, place: usize) -> Sketch {
    let scenario = &campaign::levels()[place].scenario;
    let opening = scenario.recording.script.opening();
    // On open ground there may be nothing else to see.
    let zones = scenario.recording.direction.zones.iter();
    let zones = zones.filter(|_| chapter.landscape.is_none());
    Sketch {
        places: zones.map(|zone| zone.area).collect(),
        land: chapter.landscape.map_or(Color32::GRAY, scenery::tint_of),
        ..Sketch::of(&World::open(opening).expect("the tests play every level"))
    }
}

/// The land that has been won turns blue, and flies a flag.
fn mark_as_won(ui: &Ui, overlay: &Overlay, picture: Rect) {
    let colours = overlay.colours();
    let blue = colour(colours.blue);
    ui.painter()
        .rect_filled(picture, miniature::CORNER, blue.gamma_multiply(0.3));
    let disc = Align2::RIGHT_TOP.align_size_within_rect(Vec2::splat(20.0), picture.shrink(3.0));
    widgets::token(ui.painter(), disc, icons::FLAG, blue, colours);
}

fn show_chapter(
    ui: &mut Ui,
    overlay: &Overlay,
    chapter: &Chapter,
    places: Range<usize>,
    grid: Grid,
) {
    let progress = &overlay.get::<Stars>().progress;
    ui.spacing_mut().item_spacing.x = 8.0;
    ui.horizontal(|ui| {
        ui.label(
            RichText::new(chapter.title)
                .font(fonts::bold(16.0))
                .strong(),
        );
        let [won, all] = [progress.stars_in(places.clone()), 3 * places.len()];
        widgets::note(ui, format!("★ {won} of {all}"));
    });
    let played = overlay.get::<Table<Attempt>>().chosen.place();
    let tile = |place: usize| Tile {
        title: campaign::title_of(place),
        line: None,
        stars: Some(progress.stars(campaign::levels()[place].name)),
        emphasis: Emphasis::Lit.only_if(played == Some(place)),
    };
    let tiles: Vec<_> = places.clone().map(tile).collect();
    let clicked = lobby::tiles(ui, overlay, &tiles, grid, &|ui, room, column| {
        let place = places.start + column;
        let name = campaign::levels()[place].name;
        let picture = miniature::paint(ui, overlay, room, name, &|| sketch(chapter, place));
        if progress.stars(name) > 0 {
            mark_as_won(ui, overlay, picture);
        }
    });
    if let Some(column) = clicked {
        lobby::close(overlay);
        overlay.send(LevelCommand::StartLevel(places.start + column));
    }
}
