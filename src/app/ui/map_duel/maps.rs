//! The duel's lobby: whom to play, and each map with its picture and its stars, and the daily duel.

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
            headline,
            icon_button::Emphasis,
            lobby::{self, Grid, Tile},
            memory,
            miniature::{self, Sketch},
            overlay::Overlay,
            panels::Lobby,
            theme::colour,
            widgets,
        },
    },
    game::{
        Game, Side, Skill,
        map_duel::{BOARD, Map, Setup},
        tides::Date,
    },
    paint::{Art, Spot},
    sim::{Seed, World},
    words::count_of,
};

pub const LOBBY: Lobby = Lobby {
    title: "Maps",
    stars: |overlay| {
        let won = Map::all().iter().map(|map| stars_on(overlay, map));
        [won.map(usize::from).sum(), 3 * Map::all().len()]
    },
    width: 1140.0,
    body: show,
};

const RIVALS: [(Mover, &str); 5] = [
    (Mover::Computer(Skill::Easy), "Pip, easy"),
    (Mover::Computer(Skill::Normal), "Brand, normal"),
    (Mover::Computer(Skill::Hard), "Morrow, hard"),
    (Mover::Here, "Someone beside you"),
    (Mover::Friend, "A friend, by link"),
];

fn stars_on(overlay: &Overlay, map: &Map) -> u8 {
    overlay.get::<Stars>().progress.stars(&map.stars_name())
}

fn sketch(map: &Map) -> Sketch {
    let world = World::open(&map.opening(Seed::default(), 0));
    Sketch {
        world: world.expect("the tests set up every map"),
        country: Some(map.country()),
        zones: Vec::new(),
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

pub fn is_daily(overlay: &Overlay) -> bool {
    game(overlay).setup() == Setup::daily(Date::today())
}

fn daily_tile(overlay: &Overlay) -> Tile {
    let (progress, today) = (&overlay.get::<Stars>().progress, Date::today());
    let rival = Rival::of(ladder::DAILY_RIVAL).name;
    Tile {
        title: "Daily duel".to_owned(),
        line: Some(match ladder::streak(progress, today) {
            0 => format!("Everyone gets this match against {rival}."),
            days => format!("You have beaten {rival} {} running.", count_of(days, "day")),
        }),
        stars: None,
        emphasis: Emphasis::Open.only_if(is_daily(overlay)),
    }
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
        emphasis: Emphasis::Open.only_if(map == game(overlay).map() && !is_daily(overlay)),
    };
    let maps = Map::all();
    let daily = matches!(rival, Mover::Computer(_)).then(|| daily_tile(overlay));
    let tiles: Vec<_> = maps.iter().map(tile).chain(daily).collect();
    let grid = Grid::fitting(ui, tiles.len(), 1.0);
    let clicked = lobby::tiles(ui, overlay, &tiles, grid, &|ui, room, place| {
        let map = maps.get(place).unwrap_or(Setup::daily(Date::today()).map);
        let picture = miniature::paint(ui, overlay, room, &map.stars_name(), &|| sketch(map));
        if place < maps.len() {
            return buildings(ui, overlay, map, picture);
        }
        let gold = overlay.colours().accent;
        headline::rays(
            &ui.painter_at(picture),
            picture.center(),
            picture.width(),
            colour(gold),
        );
        Picture::of(Art::Sun, gold).paint(ui.painter(), picture.scale_from_center(0.6));
    });
    match clicked.map(|place| maps.get(place)) {
        Some(Some(map)) => begin(overlay, map, rival),
        Some(None) => {
            lobby::close(overlay);
            overlay.send(MapDuelCommand::PlayDaily);
        }
        None => {}
    }
}
