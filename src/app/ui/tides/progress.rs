//! What carries over between games of Tides: the maps' stars, the callings, the streak and the latest games. Also a race's two results.

use bevy_egui::egui::{self, Button, RichText, Ui};

use crate::{
    app::{
        command::TidesCommand,
        modes::{campaign::stars_text, tides::Records},
        ui::{fonts, overlay::Overlay, results::sentence, theme, widgets},
    },
    game::tides::{Calling, Date, MapKind, NIGHTS_FOR_STARS, Rival, Summary, Tides},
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

/// A button for each kind of map, with its stars.
pub fn maps(ui: &mut Ui, overlay: &Overlay, tides: &Tides) {
    let history = &overlay.get::<Records>().history;
    let total: u8 = MapKind::ALL.iter().map(|&map| history.stars_on(map)).sum();
    let title = format!("Maps: {total} of {} stars", 3 * MapKind::ALL.len());
    widgets::section(ui, &title, |ui| {
        let [one, two, three] = NIGHTS_FOR_STARS;
        let rule = format!("Each gives a star for {one}, {two} and {three} nights.");
        sentence(ui, RichText::new(rule).small().weak());
        for row in MapKind::ALL.chunks(2) {
            ui.columns(2, |columns| {
                for (column, &map) in columns.iter_mut().zip(row) {
                    let label = format!("{map} {}", stars_text(history.stars_on(map)));
                    let button = Button::new(label).selected(tides.map() == Some(map));
                    column.vertical_centered_justified(|ui| {
                        overlay.control(ui, button, TidesCommand::ChooseMap(map))
                    });
                }
            });
        }
    });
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
    let with_boon =
        |calling: &Calling| format!("{}, with {}", calling.name(), calling.boon().name());
    let names: Vec<String> = records.gains.callings.iter().map(with_boon).collect();
    if !names.is_empty() {
        let words = format!("You can now begin as {}.", names.join("; or as "));
        sentence(ui, RichText::new(words).color(theme::accent(ui)));
    }
}

pub fn callings(ui: &mut Ui, overlay: &Overlay, tides: &Tides) {
    let earned = &overlay.get::<Records>().history.callings;
    let chosen = tides.options().calling;
    widgets::section(
        ui,
        &format!("Callings: {} of {}", earned.len(), Calling::ALL.len()),
        |ui| {
            sentence(
                ui,
                RichText::new("Earn one, and you may begin with its boon, for one charge fewer.")
                    .small()
                    .weak(),
            );
            for &calling in Calling::ALL {
                if !earned.contains(&calling) {
                    sentence(
                        ui,
                        RichText::new(format!(
                            "{}: {}.",
                            calling.name(),
                            calling.feat().to_lowercase()
                        ))
                        .weak(),
                    );
                    continue;
                }
                if ui
                    .add(Button::new(calling.name()).selected(chosen == Some(calling)))
                    .clicked()
                {
                    overlay.send(TidesCommand::Follow(
                        Some(calling).filter(|_| chosen != Some(calling)),
                    ));
                }
                sentence(
                    ui,
                    RichText::new(calling.boon().line(tides.rules(), 1))
                        .small()
                        .weak(),
                );
            }
        },
    );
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
    widgets::section(ui, "Your last games", |ui| {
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
                grouped(game.score),
            ]
            .map(|cell| RichText::new(cell).small())
        });
        table(ui, rows);
    });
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
