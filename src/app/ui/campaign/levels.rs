//! The campaign's lobby: its map, and under that a picture of each level of the side chapter.

use bevy_egui::egui::{RichText, Ui};

use super::journey;
use crate::{
    app::{
        command::LevelCommand,
        modes::{campaign::Stars, game::Table},
        ui::{
            art::Picture,
            fonts,
            icon_button::Emphasis,
            lobby::{self, Grid, Tile},
            miniature::{self, Sketch},
            overlay::Overlay,
            panels::Lobby,
            widgets,
        },
    },
    game::{
        Attempt, ChosenLevel,
        campaign::{self, Chapter},
    },
    paint::Art,
    sim::{Start, World},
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

fn show(ui: &mut Ui, overlay: &Overlay) {
    let on_road = journey::show(ui, overlay);
    if let Some(place) = side_chapter(ui, overlay).or(on_road) {
        lobby::close(overlay);
        overlay.send(LevelCommand::StartLevel(place));
    }
}

fn sketch(place: usize) -> Sketch {
    let chosen = ChosenLevel::of_campaign(place);
    let recording = &chosen.scenario.recording;
    Sketch {
        world: World::open(recording.script.opening()).expect("the tests play every level"),
        country: chosen.country(),
        zones: recording.direction.zones.clone(),
    }
}

/// It gives the place of the level that was clicked.
fn side_chapter(ui: &mut Ui, overlay: &Overlay) -> Option<usize> {
    let (chapter, places) = Chapter::of(campaign::road().end);
    let progress = &overlay.get::<Stars>().progress;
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
    let grid = Grid::fitting(ui, tiles.len(), 4.0 / 3.0);
    let clicked = lobby::tiles(ui, overlay, &tiles, grid, &|ui, room, column| {
        let place = places.start + column;
        miniature::paint(ui, overlay, room, campaign::levels()[place].name, &|| {
            sketch(place)
        });
        if matches!(
            campaign::levels()[place]
                .scenario
                .recording
                .script
                .opening()
                .start,
            Start::Empty
        ) {
            Picture::of(Art::Bolt, overlay.colours().blue)
                .paint(ui.painter(), room.shrink(0.25 * room.height()));
        }
    });
    clicked.map(|column| places.start + column)
}
