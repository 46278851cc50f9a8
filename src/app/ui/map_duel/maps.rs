//! The duel's lobby: whom to play, and each map with its picture and its stars.

use bevy_egui::egui::{Rect, Ui, vec2};

use super::{game, mover, own_side, rivals::Rival};
use crate::{
    app::{
        command::{DuelCommand, MapDuelCommand, Opponent, Pane, PaneCommand},
        modes::{
            campaign::Stars,
            map_duel::{Mover, ladder},
        },
        ui::{
            art::Picture,
            choice::Choose,
            flora::Flora,
            icon_button::Emphasis,
            lobby::{self, Grid, Tile},
            memory,
            miniature::{self, Grain, Sketch},
            overlay::Overlay,
            panels::Lobby,
            region, widgets,
        },
    },
    game::{
        Landscape, Side, Skill,
        map_duel::{BOARD, Map},
    },
    paint::Spot,
    sim::{Seed, World},
    words::count_of,
};

pub const LOBBY: Lobby = Lobby {
    title: "Maps",
    stars: |overlay| {
        let won = Map::all().iter().map(|map| stars_on(overlay, map));
        [won.map(usize::from).sum(), 3 * Map::all().len()]
    },
    width: 980.0,
    body: show,
};

const RIVALS: [(Mover, &str); 5] = [
    (Mover::Computer(Skill::Easy), "Easy"),
    (Mover::Computer(Skill::Normal), "Normal"),
    (Mover::Computer(Skill::Hard), "Hard"),
    (Mover::Here, "Someone beside you"),
    (Mover::Friend, "A friend, by link"),
];

fn stars_on(overlay: &Overlay, map: &Map) -> u8 {
    overlay.get::<Stars>().progress.stars(&map.stars_name())
}

fn sketch(map: &Map) -> Sketch {
    let world = World::open(&map.opening(Seed::default(), 0));
    Sketch {
        grain: Grain::Land,
        walls: (map.landscape == Landscape::Marsh).then_some(region::WATER),
        land: Flora::of(map.landscape).tint,
        ..Sketch::of(&world.expect("the tests set up every map"))
    }
}

fn buildings(ui: &Ui, overlay: &Overlay, map: &Map, picture: Rect) {
    for place in &map.places {
        let Spot { x, y } = Spot::middle_of(place.at);
        let share = vec2(
            x as f32 / BOARD.width as f32,
            y as f32 / BOARD.height as f32,
        );
        let square = Rect::from_center_size(picture.lerp_inside(share), 0.2 * picture.size());
        Picture::of(place.building, overlay.colours().accent).paint(ui.painter(), square);
    }
}

/// The choice holds from the next match on. It begins as the rival of this one.
fn choose_rival(ui: &mut Ui, overlay: &Overlay) -> Mover {
    let is_fresh = widgets::has_just_appeared(ui, "rivals");
    let side = own_side(overlay).map_or(Side::Red, Side::other);
    memory::remembering(&ui.ctx().clone(), "rival", |chosen: &mut Option<Mover>| {
        chosen.take_if(|_| is_fresh);
        let chosen = chosen.get_or_insert(mover(overlay, side));
        ui.horizontal_wrapped(|ui| {
            ui.weak("Play against:");
            for (rival, name) in RIVALS {
                ui.choice_of(chosen, rival, name);
            }
        });
        *chosen
    })
}

fn begin(overlay: &Overlay, map: &'static Map, rival: Mover) {
    lobby::close(overlay);
    overlay.send(PaneCommand::Close(Pane::Details));
    let skill = match rival {
        Mover::Friend => return overlay.send(MapDuelCommand::NewMatch(map, Opponent::ByLink)),
        Mover::Computer(skill) => Some(skill),
        Mover::Here => None,
    };
    overlay.send(DuelCommand::SetPlayer(Side::Blue, None));
    overlay.send(DuelCommand::SetPlayer(Side::Red, skill));
    overlay.send(MapDuelCommand::NewMatch(map, Opponent::AtHand));
}

fn show(ui: &mut Ui, overlay: &Overlay) {
    let rival = choose_rival(ui, overlay);
    if let Mover::Computer(skill) = rival {
        let Rival { art, greeting, .. } = Rival::of(skill);
        Picture::of(*art, overlay.colours().red).say(ui, greeting);
    }
    ui.weak(match rival {
        Mover::Computer(skill) => {
            let stars = count_of(ladder::stars_for(skill).into(), "star");
            format!("Pick a map to begin a match. A win earns {stars} there.")
        }
        Mover::Here => "Pick a map, and take turns at this screen.".to_owned(),
        Mover::Friend => "Pick a map, make your move, and send the link.".to_owned(),
    });
    let tile = |map: &Map| Tile {
        title: map.title.clone(),
        line: Some(map.about.clone()),
        stars: Some(stars_on(overlay, map)),
        emphasis: Emphasis::Open.only_if(map == game(overlay).map()),
    };
    let maps = Map::all();
    let tiles: Vec<_> = maps.iter().map(tile).collect();
    let grid = Grid::fitting(ui, tiles.len(), 1.0);
    let clicked = lobby::tiles(ui, overlay, &tiles, grid, &|ui, room, place| {
        let map = &maps[place];
        let picture = miniature::paint(ui, overlay, room, &map.stars_name(), &|| sketch(map));
        buildings(ui, overlay, map, picture);
    });
    if let Some(place) = clicked {
        begin(overlay, &maps[place], rival);
    }
}
