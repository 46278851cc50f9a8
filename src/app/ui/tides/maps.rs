//! The lobby of Tides: the daily game, each kind of map with its stars, the callings, and the latest games.

use bevy_egui::egui::{Align2, Color32, Rect, Ui, Vec2};

use super::{boons, progress, under_way};
use crate::{
    app::{
        command::{Draw, TidesCommand},
        modes::{game::Table, tides::Records},
        ui::{
            art::Picture,
            fonts, headline,
            icon_button::Emphasis,
            icons,
            lobby::{self, Grid, Tile},
            miniature::{self, Sketch},
            overlay::Overlay,
            panels::Lobby,
            theme::{colour, tint},
        },
    },
    game::{
        Playthrough,
        tides::{
            Calling, Date, MapKind, NIGHTS_FOR_STARS, Options, Pace, Rules, Setup, Shape, Tides,
        },
    },
    paint::Art,
    sim::Seed,
};

pub const LOBBY: Lobby = Lobby {
    title: "Maps",
    stars: |overlay| {
        let history = &overlay.get::<Records>().history;
        let won = MapKind::ALL.iter().map(|&map| history.stars_on(map));
        [won.map(usize::from).sum(), 3 * MapKind::ALL.len()]
    },
    width: 960.0,
    body: show,
};

fn show(ui: &mut Ui, overlay: &Overlay) {
    under_way::show(ui, overlay);
    maps(ui, overlay);
    ui.add_space(4.0);
    callings(ui, overlay);
    ui.add_space(4.0);
    progress::history(ui, overlay);
}

fn picture(ui: &Ui, overlay: &Overlay, room: Rect, seed: Seed) {
    let picture = miniature::paint(ui, overlay, room, &format!("tides {seed}"), &|| {
        let options = Options::free(seed, Shape::Wide, Pace::Normal);
        let played = Playthrough::<Tides>::begin(Setup::new(Rules::newest(), options));
        Sketch {
            world: played.expect("every seed gives a board").world().clone(),
            country: Some(MapKind::of(seed).country(seed)),
            zones: Vec::new(),
        }
    });
    let art = match MapKind::of(seed) {
        MapKind::Passes => Art::Fort,
        MapKind::Lakes => Art::Port,
        MapKind::Valleys => Art::Village,
        MapKind::Highlands => Art::Mountain,
        MapKind::Citadel => Art::Capital,
    };
    let side = Vec2::splat(0.36 * picture.height());
    let corner = |align: Align2| align.align_size_within_rect(side, picture.shrink(2.0));
    let colours = overlay.colours();
    Picture::of(art, colours.blue).paint(ui.painter(), corner(Align2::LEFT_BOTTOM));
    Picture::of(Art::Ship, colours.red).paint(ui.painter(), corner(Align2::RIGHT_TOP).shrink(4.0));
}

fn maps(ui: &mut Ui, overlay: &Overlay) {
    let tides: &Tides = overlay.get::<Table<Tides>>();
    let history = &overlay.get::<Records>().history;
    let [one, two, three] = NIGHTS_FOR_STARS;
    ui.weak(format!(
        "Hold through {one}, {two} and {three} nights for a map’s stars. Each game shapes it anew."
    ));
    let today = Date::today();
    let is_daily = tides.options().daily.is_some();
    let daily = Tile {
        title: "Daily game".to_owned(),
        line: Some(match history.streak(today) {
            0 => "Everyone gets the same one. Play daily for a streak.".to_owned(),
            days => format!("Everyone gets the same one. Your streak is {days}."),
        }),
        stars: None,
        emphasis: Emphasis::Open.only_if(is_daily),
    };
    let tile = |&map: &MapKind| Tile {
        title: map.to_string(),
        line: Some(map.line().to_owned()),
        stars: Some(history.stars_on(map)),
        emphasis: Emphasis::Open.only_if(!is_daily && tides.map() == Some(map)),
    };
    let tiles: Vec<_> = MapKind::ALL.iter().map(tile).chain([daily]).collect();
    let board = &Rules::newest().board;
    let mut grid = Grid::fitting(ui, tiles.len(), board.length as f32 / board.breadth as f32);
    grid.columns = grid.columns.min(3);
    let clicked = lobby::tiles(ui, overlay, &tiles, grid, &|ui, room, place| {
        let seed = match MapKind::ALL.get(place) {
            Some(map) => map.seed_from(Seed::default()),
            None => Options::daily(today, Shape::Wide, Pace::Normal).seed,
        };
        picture(ui, overlay, room, seed);
    });
    if let Some(place) = clicked {
        lobby::close(overlay);
        overlay.send(match MapKind::ALL.get(place) {
            Some(&map) => TidesCommand::ChooseMap(map),
            None => TidesCommand::NewGame(Draw::Daily),
        });
    }
}

fn callings(ui: &mut Ui, overlay: &Overlay) {
    let records: &Records = overlay.get();
    let is_earned = |calling: Calling| records.history.callings.contains(&calling);
    ui.strong("Callings");
    ui.weak("Earn one, and you may begin with its boon. You then hold four charges, not five.");
    let tile = |&calling: &Calling| Tile {
        title: calling.name().to_owned(),
        line: Some(if is_earned(calling) {
            calling.boon().line(Rules::newest(), 1)
        } else {
            format!(
                "{}, to begin with {}.",
                calling.feat(),
                calling.boon().name()
            )
        }),
        stars: None,
        emphasis: Emphasis::Open.only_if(records.calling == Some(calling)),
    };
    let tiles: Vec<_> = Calling::ALL.iter().map(tile).collect();
    let grid = Grid::fitting(ui, tiles.len(), 3.0);
    let clicked = lobby::tiles(ui, overlay, &tiles, grid, &|ui, room, place| {
        let calling = Calling::ALL[place];
        let square = Align2::CENTER_CENTER.align_size_within_rect(Vec2::splat(room.height()), room);
        let picture = boons::picture(overlay, calling.boon());
        if is_earned(calling) {
            let light = colour(overlay.colours().accent);
            headline::rays(&ui.painter_at(room), square.center(), room.height(), light);
            picture.paint(ui.painter(), square);
        } else {
            picture.paint_tinted(ui.painter(), square, Color32::from_white_alpha(130));
            let (font, ink) = (fonts::icons(20.0), tint(overlay.colours(), 0.6));
            ui.painter().text(
                room.right_top(),
                Align2::RIGHT_TOP,
                icons::LOCK_SIMPLE,
                font,
                ink,
            );
        }
    });
    if let Some(calling) = clicked.map(|place| Calling::ALL[place])
        && is_earned(calling)
    {
        let is_followed = records.calling == Some(calling);
        overlay.send(TidesCommand::Follow((!is_followed).then_some(calling)));
    }
}
