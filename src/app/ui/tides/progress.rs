//! What carries over between games of Tides: what a game has earned, the streak and the latest games. Also a race's two results.

use bevy_egui::egui::{self, Button, RichText, Ui};

use crate::{
    app::{
        command::TidesCommand,
        modes::{campaign::stars_text, tides::Records},
        ui::{art, fonts, form, overlay::Overlay, results::sentence, theme, widgets},
    },
    game::tides::{Calling, Date, MapKind, NIGHTS_FOR_STARS, Rival, Summary, Tides, stars_for},
    words::grouped,
};

const GAMES_SHOWN: usize = 6;

pub fn streak(ui: &mut Ui, overlay: &Overlay) {
    if let days @ 1.. = overlay.get::<Records>().history.streak(Date::today()) {
        widgets::note(
            ui,
            format!(
                "Daily streak: {days} day{}",
                if days == 1 { "" } else { "s" }
            ),
        );
    }
}

/// After a game: its map's stars, what the next one takes, and any new callings.
pub fn gains(ui: &mut Ui, overlay: &Overlay, tides: &Tides) {
    let records: &Records = overlay.get();
    if let Some(map) = tides.map() {
        let stars = records.history.stars_on(map);
        let standing = format!("{map} {}", stars_text(stars));
        match NIGHTS_FOR_STARS.get(usize::from(stars)) {
            Some(nights) => {
                let button = Button::new(format!("{standing}: try for {nights} nights"));
                overlay.control(ui, button, TidesCommand::ChooseMap(map));
            }
            None => sentence(ui, standing),
        }
    }
    new_callings(ui, overlay, &records.gains.callings);
}

/// After a win: the way to the map with the fewest stars.
pub fn next_map(ui: &mut Ui, overlay: &Overlay, tides: &Tides) {
    let history = &overlay.get::<Records>().history;
    let others = MapKind::ALL.iter().filter(|&&map| Some(map) != tides.map());
    if let Some(&map) = others.min_by_key(|&&map| history.stars_on(map)) {
        let label = format!("Next map: {map}");
        let button = widgets::main_button(ui, &label);
        overlay.control(ui, button, TidesCommand::ChooseMap(map));
    }
}

/// At dawn: the star and the callings that the night has brought.
pub fn milestones(ui: &mut Ui, overlay: &Overlay, tides: &Tides) {
    let nights = tides.summary().nights();
    if tides.map().is_some() && NIGHTS_FOR_STARS.contains(&nights) {
        art::stars(ui, overlay, stars_for(nights));
    }
    new_callings(ui, overlay, &overlay.get::<Records>().latest_callings);
}

fn new_callings(ui: &mut Ui, overlay: &Overlay, callings: &[Calling]) {
    let names: Vec<_> = callings.iter().map(|calling| calling.name()).collect();
    let words = match callings {
        [] => return,
        [calling] => format!(
            "New calling: as {}, begin a game with {}",
            calling.name(),
            calling.boon().name()
        ),
        _ => format!("New callings to begin a game as: {}", names.join(", ")),
    };
    if form::is_small(ui.ctx()) {
        sentence(ui, RichText::new(words).color(theme::accent(ui)));
    } else {
        super::boons::picture(overlay, callings[0].boon()).say(ui, &words);
    }
}

fn table<const COLUMNS: usize>(ui: &mut Ui, rows: impl IntoIterator<Item = [RichText; COLUMNS]>) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for row in rows {
            ui.columns(COLUMNS, |columns| {
                for (ui, cell) in columns.iter_mut().zip(row) {
                    ui.vertical_centered(|ui| ui.add(egui::Label::new(cell).wrap()));
                }
            });
        }
    });
}

pub fn history(ui: &mut Ui, overlay: &Overlay) {
    let games = &overlay.get::<Records>().history.games;
    if games.is_empty() {
        return;
    }
    ui.strong("Your last games");
    let rows = games.iter().rev().take(GAMES_SHOWN).map(|game| {
        let end = if game.won {
            "★ Won".to_owned()
        } else {
            format!("Night {}", game.nights + 1)
        };
        [
            game.date.0.strftime("%-d %b").to_string(),
            game.map.to_string(),
            end,
            format!("{} points", grouped(game.score)),
        ]
        .map(RichText::new)
    });
    table(ui, rows);
}

pub fn side_by_side(ui: &mut Ui, own: &Summary, rival: &Rival) {
    let games = [own, &rival.summary];
    let accent = theme::accent(ui);
    let row = |name: &str, count: fn(&Summary) -> u64| {
        let [own, other] = games.map(count);
        let cell = |count: u64, against: u64| match RichText::new(grouped(count)) {
            text if count > against => text.font(fonts::bold(14.0)).color(accent),
            text => text,
        };
        [
            RichText::new(name).weak(),
            cell(own, other),
            cell(other, own),
        ]
    };
    let rows = [
        ["", "You", "Your friend"].map(|name| RichText::new(name).strong()),
        row("Points", |game| game.score),
        row("Nights", |game| game.nights() as u64),
        row("Rings broken", |game| game.rings_broken.into()),
    ];
    table(ui, rows);
}
